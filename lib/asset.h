// What a conversion makes: buffers for the target machine, and the numbers that say what is where in them.
#pragma once

#include "lib/image.h"
#include "lib/pack/packer.h"

typedef struct {
    char *name;
    GBytes *raw, *packed;
    int disk_bytes, blocks; // set by asset_count_blocks
} Buffer;

// A size, an offset or a register's value. It goes into the manifest and into generated source.
typedef struct {
    char *name;
    int value;
} Constant;

typedef struct {
    const Packer *packer;
    GPtrArray *buffers;          // of Buffer
    GPtrArray *constants;        // of Constant
    GHashTable *constant_index;  // the same by name
    Colour palette[MAX_PALETTE]; // how previews draw the machine's colours
    int palette_size;
} Asset;

Asset *asset_new(const Packer *packer);
void asset_free(Asset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Asset, asset_free)

// Packs the bytes, and keeps what unpacking them gives, so that the model plays what the target would get.
bool asset_add_raw(Asset *asset, const char *name, GBytes *raw, GError **error);
bool asset_add_packed(Asset *asset, const char *name, GBytes *packed, size_t raw_size, GError **error);

// Packs some bytes and proves that they unpack, unless the asset already holds just those.
GBytes *asset_pack_like(const Asset *asset, const Packer *packer, GBytes *raw, GError **error);

static inline const Buffer *asset_buffer(const Asset *asset, guint number)
{
    return asset->buffers->pdata[number];
}

// The unpacked bytes of the buffer with this name, or NULL.
GBytes *asset_find(const Asset *asset, const char *name);

// Stands in for the packer's `predict`, where a buffer does not go to the disk as it is.
typedef int Predictor(const Asset *asset, const Buffer *buffer);

// `predict` may be NULL.
void asset_count_blocks(Asset *asset, int block_bytes, Predictor *predict);

// Tools reach the constants through transfer.h.
void asset_add_constant(Asset *asset, const char *name, int value);
const Constant *asset_find_constant(const Asset *asset, const char *name);

void asset_set_palette(Asset *asset, const Colour *palette, int size);
