// Counts the blocks that Sparkle will make of a bundle, by filling each with the cheapest parse.
//
// Where the bundle begins in a block and on a track depends on the rest of the disk. Here it begins in the
// middle of a block, and the count is the mean of two places on a track.
#include "lib/pack/sparkle.h"

enum {
    FAR_REACH = 2048,
    TRACK_REACH = UINT16_MAX, // into the tracks before
    LONGEST_TOKEN = 255,
    // A block has room for 2,031. Sparkle parses for the whole file and cuts that where the block is full,
    // which loses about 10.
    BLOCK_BITS = 2021,
    UNDER_IO_BITS = 8, // in a block that touches the RAM there
    NEXT_FILE_BITS = 24,
    BOUNDARY_BITS = 40, // where two bundles share a block
    TRACK_BLOCKS = 20,  // from 21 on the outer tracks to 17 on the inner
    SOURCES_TRIED = 512,
    UNREACHED = 1 << 28,
    NO_PLACE = -1
};

// The fewest bits to a place since the start of its block, by what the last token was.
typedef struct {
    int after_literals, after_match;
} Arrival;

// Places count in the order of packing.
typedef struct {
    const uint8_t *data;
    const int *same_pair; // for each place, the last one before it where the same two bytes stand
    Arrival *arrivals;
    int file_start, file_end;
    int first_source; // in this file, that the block may copy from
    int track_start;  // all before it has been loaded by the time the block arrives
} Packing;

static int match_bits(int offset, int length)
{
    if (offset <= SPARKLE_SHORT_REACH && length <= SPARKLE_LONGEST_SHORT_MATCH)
        return 8;
    if (offset > SPARKLE_NEAR_REACH && length == 2)
        return UNREACHED;
    return (offset <= SPARKLE_NEAR_REACH ? 16 : 24) + (length >= SPARKLE_LONG_MATCH ? 8 : 0);
}

static int literal_bits(int length)
{
    return 8 * length + (length == 1 ? 2 : length < SPARKLE_LONG_LITERALS ? 6 : 14);
}

static void offer_matches(const Packing *packing, int place, int bits)
{
    const uint8_t *here = packing->data + place;
    int longest = MIN(packing->file_end - place, LONGEST_TOKEN);
    int covered = 1;
    for (int source = packing->same_pair[place], tries = SOURCES_TRIED;
         source >= MAX(place - TRACK_REACH, 0) && tries && covered < longest;
         source = packing->same_pair[source], tries--) {
        const uint8_t *there = packing->data + source;
        bool is_in_block = source >= packing->first_source && place - source <= FAR_REACH;
        int most = is_in_block ? longest : MIN(longest, packing->track_start - source);
        if (most <= covered || here[covered] != there[covered])
            continue;
        int length = 2;
        while (length < most && here[length] == there[length])
            length++;
        int offset = source < packing->file_start ? TRACK_REACH : place - source;
        for (; covered < length; covered++) {
            int *arrival = &packing->arrivals[place + covered + 1].after_match;
            *arrival = MIN(*arrival, bits + match_bits(offset, covered + 1));
        }
    }
}

// Returns the farthest place that `room` bits reach from `start`, and sets the bits that it takes.
static int fill_block(const Packing *packing, int start, int room, int *used)
{
    Arrival *arrivals = packing->arrivals;
    arrivals[start] = (Arrival){UNREACHED, -1}; // a block opens with literals, which need no flag
    int farthest = start;
    int long_run = UNREACHED; // past its last step, a run of literals costs only its bytes
    *used = 0;
    for (int place = start, cleared = start; place <= MIN(farthest + LONGEST_TOKEN, packing->file_end);
         place++) {
        while (cleared < MIN(place + LONGEST_TOKEN, packing->file_end))
            arrivals[++cleared] = (Arrival){UNREACHED, UNREACHED};
        long_run += 8;
        for (int length = 1; length <= MIN(place - start, SPARKLE_LONG_LITERALS); length++) {
            int *best = length < SPARKLE_LONG_LITERALS ? &arrivals[place].after_literals : &long_run;
            *best = MIN(*best, arrivals[place - length].after_match + literal_bits(length));
        }
        int bits = MIN(MIN(arrivals[place].after_literals, long_run), arrivals[place].after_match + 1);
        if (bits > room)
            continue;
        farthest = place;
        *used = bits;
        if (place > start && place < packing->file_end)
            offer_matches(packing, place, bits);
    }
    return farthest;
}

static int *link_pairs(const uint8_t *data, int size)
{
    g_autofree int *last = g_new(int, UINT16_MAX + 1);
    for (int pair = 0; pair <= UINT16_MAX; pair++)
        last[pair] = NO_PLACE;
    int *same_pair = g_new(int, size);
    for (int place = 0; place < size; place++) {
        int *head = &last[data[place] << 8 | data[MIN(place + 1, size - 1)]];
        same_pair[place] = *head;
        *head = place;
    }
    return same_pair;
}

typedef struct {
    int blocks; // that are full
    int bits;   // in the one after them
    int first_track_blocks;
} DiskPlace;

static void pack_file(Packing *packing, const SparkleFile *file, DiskPlace *disk)
{
    packing->first_source = packing->file_start = packing->file_end;
    packing->file_end += file->size;
    for (int start = packing->file_start, used = 0;;) {
        int end = fill_block(packing, start, BLOCK_BITS - disk->bits, &used);
        if (packing->file_end - end < file->io_end && packing->file_end - start > file->io_start) {
            disk->bits += UNDER_IO_BITS;
            end = fill_block(packing, start, BLOCK_BITS - disk->bits, &used);
        }
        disk->bits += used;
        if (end == packing->file_end)
            return;
        start = end;
        disk->blocks++;
        disk->bits = 0;
        // A bundle's second block, and the first on a track, come after all those before them.
        bool begins_track = disk->blocks % TRACK_BLOCKS == disk->first_track_blocks;
        packing->first_source = begins_track || disk->blocks == 1 ? packing->file_start : start;
        packing->track_start = begins_track ? start : packing->track_start;
    }
}

static int64_t bundle_bits(Packing packing, const SparkleFile *files, int count, int first_track_blocks)
{
    DiskPlace disk = {0, BLOCK_BITS / 2, first_track_blocks};
    while (count--) {
        pack_file(&packing, &files[count], &disk);
        disk.bits += count ? NEXT_FILE_BITS : BOUNDARY_BITS;
    }
    return (int64_t)disk.blocks * BLOCK_BITS + disk.bits - BLOCK_BITS / 2;
}

int sparkle_predict_bundle(const SparkleFile *files, int count)
{
    int size = 0;
    for (int at = 0; at < count; at++)
        size += files[at].size;
    g_autofree uint8_t *data = g_malloc0((size_t)size + 1);
    for (int at = 0, place = size; at < count; at++)
        for (int byte = 0; byte < files[at].size; byte++)
            data[--place] = files[at].bytes[byte];
    g_autofree int *same_pair = link_pairs(data, size);
    g_autofree Arrival *arrivals = g_new(Arrival, size + 1);

    Packing packing = {data, same_pair, arrivals};
    int64_t bits = bundle_bits(packing, files, count, TRACK_BLOCKS / 5) +
                   bundle_bits(packing, files, count, TRACK_BLOCKS * 4 / 5);
    return (int)(bits / 2 * DISK_BLOCK / BLOCK_BITS);
}
