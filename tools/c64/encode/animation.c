#include "tools/c64/encode/animation.h"

#include "tools/c64/animation.h"
#include "tools/c64/encode/characters.h"
#include "tools/c64/encode/reel.h"
#include "tools/c64/encode/still.h"

static bool check_size(const Reel *reel, int cell_bytes, int other_bytes, GError **error)
{
    int size = (int)reel->pool->len * cell_bytes + (int)reel->steps->len + other_bytes;
    return size <= MAX_ANIMATION_BYTES || fail(error,
                                               "the animation takes %d bytes unpacked, and a C64 has room "
                                               "for %d; take some frames with --frames",
                                               size, MAX_ANIMATION_BYTES);
}

// The pool's cells in rows, as on the screen. The last one fills its row.
static Image *draw_pool(const Image *frames, const GArray *pool, GError **error)
{
    int rows = ((int)pool->len + C64_SCREEN_COLUMNS - 1) / C64_SCREEN_COLUMNS;
    Image *picture = image_new_ground(frames, C64_WIDTH, 8 * (int64_t)rows, frames->pixels[0], error);
    for (int place = 0; picture && place < rows * C64_SCREEN_COLUMNS; place++) {
        int cell = g_array_index(pool, int, MIN(place, (int)pool->len - 1));
        image_paste(picture, place % C64_SCREEN_COLUMNS * 8, place / C64_SCREEN_COLUMNS * 8, frames,
                    (Rect){cell % C64_SCREEN_COLUMNS * 8, cell / C64_SCREEN_COLUMNS * 8, 8, 8}, false);
    }
    return picture;
}

static GByteArray *arrange_bitmap(const Host *host, const Settings *settings, const Artwork *artwork,
                                  const Reel *reel, AnimationLayout *layout, GError **error)
{
    const Picture *frames = artwork_picture(artwork, 0);
    g_autoptr(Image) pool = draw_pool(frames->indexed, reel->pool, error);
    if (!pool)
        return NULL;
    Picture picture = {.columns = C64_SCREEN_COLUMNS, .rows = pool->height / 8, .indexed = pool};
    g_autoptr(C64Bitmap) bitmap = still_arrange(host, settings, &picture, artwork->fit, error);
    if (!bitmap)
        return NULL;
    C64Bitmap in_one_row = *bitmap;
    in_one_row.columns = (int)reel->pool->len;
    in_one_row.rows = 1;
    layout->bitmap =
        (StillLayout){C64_SCREEN_COLUMNS, C64_SCREEN_ROWS,
                      bitmap->mode,       c64_layout_in_order(in_one_row.columns, bitmap->mode, false),
                      bitmap->background, MAX(picture_border(frames, settings->border), 0)};
    return g_bytes_unref_to_array(c64_bitmap_scatter(&in_one_row, &layout->bitmap.parts));
}

static GByteArray *arrange_characters(const Host *host, const Settings *settings, const Artwork *artwork,
                                      CellList cells, const GArray *plans, const Reel *reel,
                                      AnimationLayout *layout, GError **error)
{
    g_autoptr(GArray) pool = g_array_copy(reel->pool);
    for (guint place = 0; place < pool->len; place++)
        g_array_index(pool, int, place) = g_array_index(cells.numbers, int, g_array_index(pool, int, place));
    cells.numbers = pool;
    GByteArray *bytes =
        characters_arrange(host, settings, artwork, &cells, plans, &layout->characters, error);
    layout->characters.maps->columns = C64_SCREEN_COLUMNS;
    layout->characters.maps->rows = C64_SCREEN_ROWS;
    return bytes;
}

Asset *animation_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    AnimationLayout layout = {settings->animates_characters, .frames = (int)artwork->delays->len,
                              .is_for_ntsc = settings->shared.is_for_ntsc};
    g_auto(CellList) cells = cell_list_of(artwork->pictures, artwork->character_set);
    g_autoptr(GArray) plans =
        layout.is_of_characters ? characters_plan(host, settings, artwork, &cells, error) : NULL;
    if (layout.is_of_characters && !plans)
        return NULL;
    int cell_bytes = plans ? 2 : GLYPH_BYTES + 1 + artwork->fit.mode->has_colour_ram;
    g_auto(Reel) reel = reel_make(cells.numbers, cells.arts->count, artwork->delays, cell_bytes);
    if (!check_size(&reel, cell_bytes, plans ? MAX_CHARACTERS * GLYPH_BYTES + MAX_REGISTERS : 1, error))
        return NULL;
    GByteArray *bytes = plans
                            ? arrange_characters(host, settings, artwork, cells, plans, &reel, &layout, error)
                            : arrange_bitmap(host, settings, artwork, &reel, &layout, error);
    if (!bytes)
        return NULL;
    layout.cells = (int)reel.pool->len;
    layout.steps = (int)bytes->len;
    Asset *asset = artwork_new_asset(artwork, settings);
    animation_layout_write(&layout, asset);
    return artwork_fill_asset(artwork, asset, "animation",
                              g_byte_array_append(bytes, reel.steps->data, reel.steps->len), error);
}
