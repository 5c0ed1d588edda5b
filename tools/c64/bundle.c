#include "tools/c64/bundle.h"

#include "lib/pack/sparkle.h"
#include "tools/c64/model/still.h"

// A file cannot copy from its neighbour in the block, so they lie farther apart than the search counts on.
enum {
    FILE_GAP = 512
};

typedef struct {
    BitmapPart part;
    int address;
} PlacedPart;

typedef struct {
    C64Layout parts;
    int file_count;
    int starts[PART_COUNT]; // of the files, in `parts`
    SparkleFile files[PART_COUNT];
} Bundle;

static int lowest_first(const void *left, const void *right)
{
    const PlacedPart *a = left;
    const PlacedPart *b = right;
    return a->address != b->address ? a->address - b->address : (int)a->part - (int)b->part;
}

// A part with no address is taken to be a file of its own, but the background to be left out.
static int list_parts(const StillLayout *layout, PlacedPart *parts)
{
    const int *addresses = layout->addresses.of;
    BitmapPart colour = addresses[PART_COLOUR_PAIRS] == NO_ADDRESS ? PART_COLOUR : PART_COLOUR_PAIRS;
    int count = 0;
    parts[count++] = (PlacedPart){PART_BITMAP, addresses[PART_BITMAP]};
    parts[count++] = (PlacedPart){PART_SCREEN, addresses[PART_SCREEN]};
    if (layout->mode->has_colour_ram)
        parts[count++] = (PlacedPart){colour, addresses[colour]};
    if (addresses[PART_BACKGROUND] != NO_ADDRESS)
        parts[count++] = (PlacedPart){PART_BACKGROUND, addresses[PART_BACKGROUND]};
    qsort(parts, (size_t)count, sizeof *parts, lowest_first);
    return count;
}

static Bundle bundle_of(const StillLayout *layout)
{
    Bundle bundle = {{C64_ABSENT, C64_ABSENT, C64_ABSENT, C64_ABSENT, C64_ABSENT}};
    C64Layout *all = &bundle.parts;
    int *const offsets[] = {&all->bitmap, &all->screen, &all->colour, &all->colour, &all->background};
    PlacedPart parts[PART_COUNT];
    int count = list_parts(layout, parts);
    int end = NO_ADDRESS; // of the part before
    bool was_io = false;
    for (const PlacedPart *part = parts; part < parts + count; part++) {
        bool is_io = part_is_for_io(part->part, part->address);
        if (end == NO_ADDRESS || end != part->address || is_io != was_io) {
            all->size += bundle.file_count ? FILE_GAP : 0;
            bundle.starts[bundle.file_count] = all->size;
            bundle.files[bundle.file_count++] = (SparkleFile){.io_start = IO_START - part->address,
                                                              .io_end = is_io ? 0 : IO_END - part->address};
        }
        C64Layout own = part_layout(part->part, layout->columns * layout->rows);
        *offsets[part->part] = all->size;
        all->pairs_colours |= own.pairs_colours;
        all->size += own.size;
        bundle.files[bundle.file_count - 1].size += own.size;
        end = part->address == NO_ADDRESS ? NO_ADDRESS : part->address + own.size;
        was_io = is_io;
    }
    return bundle;
}

C64Layout bundle_layout(const StillLayout *layout, const Packer *packer)
{
    if (packer == &sparkle_packer && addresses_are_given(&layout->addresses))
        return bundle_of(layout).parts;
    if (layout->addresses.of[PART_COLOUR_PAIRS] == NO_ADDRESS || packer->codes_pixels)
        return layout->parts;
    // The column layout's sizes, with the bitmap in the order of cells.
    C64Layout parts = c64_layout_in_order(layout->columns * layout->rows, layout->mode, true);
    parts.by_columns = false;
    parts.pairs_colours = true;
    return parts;
}

int bundle_predict(const Asset *asset, const Buffer *buffer)
{
    StillLayout layout = still_layout_of(asset);
    // A damaged asset is refused when it is played.
    g_autoptr(C64Bitmap) picture = addresses_are_given(&layout.addresses) ? still_unpack(asset, NULL) : NULL;
    if (!picture)
        return asset->packer->predict(buffer->raw);
    Bundle bundle = bundle_of(&layout);
    g_autoptr(GBytes) bytes = c64_bitmap_scatter(picture, &bundle.parts);
    for (int at = 0; at < bundle.file_count; at++)
        bundle.files[at].bytes = (const uint8_t *)g_bytes_get_data(bytes, NULL) + bundle.starts[at];
    return sparkle_predict_bundle(bundle.files, bundle.file_count);
}
