// Aseprite's own files, and the sheets that it exports with a JSON file.
#pragma once

#include "lib/film.h"
#include "lib/host.h"
#include "lib/layer_choice.h"

bool is_aseprite_file(GBytes *file);

// The frames have indices if the file has and nothing is blended.
Film *aseprite_file_read(GBytes *file, const LayerChoice *layers, GError **error);

bool is_sheet_description(GBytes *file);

// `file` is the content of `path`. The picture that it names is read too.
Film *sheet_description_read(const Host *host, const char *path, GBytes *file, GError **error);
