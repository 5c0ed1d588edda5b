// Every packer, behind one interface.
#pragma once

#include "lib/error.h"
#include "lib/pack/cost.h"

enum {
    MAX_UNPACKED_BYTES = 16 << 20,
    DISK_BLOCK = 256
};

typedef struct {
    const char *name;      // as --packer takes it
    const char *extension; // of a file that it packed
    GBytes *(*pack)(GBytes *plain, GError **error);
    // Refuses damaged data, and data that would unpack to more than `limit` bytes.
    GBytes *(*unpack)(GBytes *packed, size_t limit, GError **error);
    const CostModel *cost_model; // NULL unless it is an LZ packer
    // For a loader that packs when the disk is built: the share of the disk that a buffer will take,
    // in DISK_BLOCK parts of a block. Buffers then share their boundary blocks.
    int (*predict)(GBytes *plain);
    bool is_only_aimed_at; // another program will pack the bytes, to a size that is not known here
    bool codes_pixels;     // it takes only a C64 picture that was arranged for it
} Packer;

extern const Packer zx0_packer, lz4_packer, zstd_packer, sparkle_packer, no_packer;
extern const Packer exomizer_packer, exomizer_forward_packer, tscrunch_packer;

// See pixel/pixel.h. The first unpacks to the same pixels, but with each cell's colours in the order of their
// first use. The second keeps every bit that the VIC-II sees.
extern const Packer pixel_packer, pixel_quick_packer;

GBytes *pack_nothing(GBytes *plain, GError **error);
GBytes *unpack_nothing(GBytes *packed, size_t limit, GError **error);

// Both give NULL for a stranger.
const Packer *packer_named(const char *name);
const Packer *packer_of_file(const char *path);
