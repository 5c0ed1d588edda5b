// From a file to the art that every tool reads.
#pragma once

#include "formats/tiled/tiled.h"
#include "lib/art.h"
#include "lib/film.h"

// `file` is the content of `path`. Errors of these blame it.

// Whether it has the signature of a picture, or begins as a map or a sheet's JSON does.
bool is_art_file(GBytes *file);

// A map with the chosen layers visible, and no others.
TiledMap *import_map(const Host *host, const char *path, GBytes *file, const LayerChoice *layers,
                     GError **error);

// The file's frames, or a map's layers as one picture. Of the import, only the layers are applied.
Film *import_film(const Host *host, const char *path, GBytes *file, const Import *import, GError **error);

// Reads the files, and joins their frames in order.
Film *import_films(const Host *host, const GPtrArray *paths, const Import *import, GError **error);

// The one frame that the file has or the import picks.
Image *import_picture(const Host *host, const char *path, GBytes *file, const Import *import, GError **error);

// Reads the file too.
Art *import_art(const Host *host, const char *path, const Import *import, GError **error);
