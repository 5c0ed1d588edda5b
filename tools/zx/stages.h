// The tool's core, which lib/stages.h explains.
#pragma once

#include "tools/zx/artwork.h"

extern const Stages zx_stages;

Artwork *zx_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error);
bool zx_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error);
void zx_free_artwork(Artwork *artwork);
bool zx_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
Asset *zx_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
bool zx_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                Comparison *comparison, GError **error);
bool zx_play(const Settings *settings, const Asset *asset, int first, Viewer *viewer, void *context,
             GError **error);
Asset *zx_open_native(const Host *host, const Settings *settings, const char *path, GBytes *file,
                      GError **error);

// Whether the scene's tiles and maps fit the banks.
bool zx_has_room(const Host *host, const Settings *settings, const Artwork *artwork);
