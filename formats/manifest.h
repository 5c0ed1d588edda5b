// The asset on disk: a JSON manifest and, beside it, a file for each buffer. See docs/formats.md.
#pragma once

#include "lib/asset.h"
#include "lib/reduce/repaintings.h"

#include <jansson.h>

// What an asset was made from. Paths are relative to the manifest's folder.
typedef struct {
    json_t *sources;      // an array of paths
    json_t *options;      // from a name to its value, or to an array of them
    json_t *option_files; // from an option's name to an array of the paths that it named; may be NULL
    json_t *also_read;    // an array of every other path that was read, such as tilesets; may be NULL
    json_t *repainted;    // an array of the pictures that --reduce made; may be NULL
} Provenance;

void provenance_clear(Provenance *provenance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Provenance, provenance_clear)

// All its paths in one array, as they are from the current folder.
GPtrArray *provenance_paths(const Provenance *provenance, const char *manifest_path);

bool provenance_add_repainted(Provenance *provenance, const RepaintedPicture *repainted, GError **error);
bool provenance_recall_repainted(const Provenance *provenance, Repaintings *repaintings, GError **error);

char *manifest_buffer_path(const char *manifest_path, const Asset *asset, const Buffer *buffer);
GBytes *manifest_write(const char *path, const char *tool, const Asset *asset, const Provenance *provenance,
                       GError **error);

// Whether a file is meant as a manifest, whatever is in it.
bool is_manifest(const char *path, GBytes *file);

// Reads, checks and unpacks the files that it names.
Asset *manifest_read(const Host *host, const char *path, GBytes *file, const char *tool,
                     Provenance *provenance, GError **error);

// For a file that is about to be replaced: whether it is a manifest of any tool and version, even one that is
// cut short. If so, this adds what can be made out: its provenance, and in `buffers` the checksum for each
// path of a buffer that is named after it.
bool manifest_inspect(const char *path, GBytes *file, Provenance *provenance, GHashTable *buffers);
