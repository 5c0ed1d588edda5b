#include "tools/c64/encode/sprites.h"

#include "formats/source.h"
#include "lib/tiles/record_set.h"
#include "tools/c64/fit/layers.h"

enum {
    OWN_CODE = 2
};

typedef enum {
    TABLE_NUMBERS,
    TABLE_COLOURS,
    TABLE_X,
    TABLE_Y,
    TABLES
} SpriteTable;

typedef struct {
    const Layering *layering;
    RecordSet *sprites;
    uint8_t *tables[TABLES];
    int next;  // piece, counted through all the frames
    int own;   // the last colour that a multicolour sprite had
    int kinds; // of sprites so far: 1 for hires and 2 for multicolour
} Pieces;

static void add_piece(Pieces *pieces, const uint8_t *sprite, int colour, int x, int y)
{
    const int values[TABLES] = {record_set_intern(pieces->sprites, sprite), colour, x, y};
    for (int table = 0; table < TABLES; table++)
        pieces->tables[table][pieces->next] = (uint8_t)values[table];
    pieces->next++;
}

static void add_hires(Pieces *pieces, const Block *block, int colour)
{
    uint8_t sprite[SPRITE_BYTES] = {0};
    for (int at = 0; at < SPRITE_LINES * SPRITE_PIXELS; at++)
        sprite[at / 8] |=
            (uint8_t)((block->pixels[at / SPRITE_PIXELS][at % SPRITE_PIXELS] == colour) << (7 - at % 8));
    add_piece(pieces, sprite, colour, block->x, block->y);
    pieces->kinds |= 1;
}

// It draws its own colour and, if it is the hindmost, the shared ones.
static void add_multicolour(Pieces *pieces, const Block *block, bool is_hindmost)
{
    const int *shared = pieces->layering->shared;
    uint8_t sprite[SPRITE_BYTES] = {0};
    for (int at = 0; at < SPRITE_LINES * SPRITE_PIXELS; at++) {
        int colour = block->pixels[at / SPRITE_PIXELS][at % SPRITE_PIXELS];
        int code = colour == shared[0]   ? is_hindmost
                   : colour == shared[1] ? 3 * is_hindmost
                                         : OWN_CODE * (colour == pieces->own);
        sprite[at / 8] |= (uint8_t)((block->hires >> colour & 1 ? 0 : code) << (6 - at % 8 / 2 * 2));
    }
    add_piece(pieces, sprite, pieces->own | MULTICOLOUR_PIECE, block->x, block->y);
    pieces->kinds |= 2;
}

static void add_block(Pieces *pieces, const Block *block)
{
    for (uint32_t left = block->hires; left; left &= left - 1)
        add_hires(pieces, block, lowest_bit(left));
    uint32_t own = block_own_colours(block, pieces->layering->shared);
    if (!own && block->colours != block->hires)
        add_multicolour(pieces, block, true);
    for (; own; own &= own - 1) {
        pieces->own = lowest_bit(own);
        add_multicolour(pieces, block, !(own & (own - 1)));
    }
}

// A frame with pieces to spare gets blank ones, in the colour and mode of the piece before.
static void add_frames(Pieces *pieces, int frames)
{
    const GArray *blocks = pieces->layering->blocks;
    const uint8_t blank[SPRITE_BYTES] = {0};
    guint next = 0;
    for (int frame = 0; frame < frames && pieces->sprites->count <= MAX_SPRITE_FRAMES; frame++) {
        for (; next < blocks->len && g_array_index(blocks, Block, next).frame == frame; next++)
            add_block(pieces, &g_array_index(blocks, Block, next));
        while (pieces->next < (frame + 1) * pieces->layering->most_pieces)
            add_piece(pieces, blank, pieces->next ? pieces->tables[TABLE_COLOURS][pieces->next - 1] : 0, 0,
                      0);
    }
}

// The user's, or else one that the sprites stand out from.
static int background_for(const Artwork *artwork, const Layering *layering)
{
    static const uint8_t calmest_first[C64_COLOURS] = {0, 11, 6, 12, 9, 2, 14, 15, 5, 4, 8, 10, 3, 13, 7, 1};
    uint32_t used = 0;
    for (guint at = 0; at < layering->blocks->len; at++)
        used |= g_array_index(layering->blocks, Block, at).colours;
    int at = 0;
    while (at + 1 < C64_COLOURS && used >> calmest_first[at] & 1)
        at++;
    return artwork->clear_colour == NO_COLOUR ? calmest_first[at] : artwork->clear_colour;
}

static int append_table(GByteArray *buffer, const Pieces *pieces, SpriteTable table)
{
    int offset = (int)buffer->len;
    g_byte_array_append(buffer, pieces->tables[table], (guint)pieces->next);
    return offset;
}

static Asset *asset_of(const Settings *settings, const Artwork *artwork, const Pieces *pieces, GError **error)
{
    const Frames *frames = artwork->frames;
    const int *shared = pieces->layering->shared;
    SpriteLayout layout = {frames->size.width,
                           frames->size.height,
                           frames->count,
                           pieces->layering->most_pieces,
                           pieces->sprites->count,
                           .shared = {shared[0], shared[1]},
                           .background = background_for(artwork, pieces->layering)};
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), pieces->sprites->records,
                                            SPRITE_BYTES * (guint)layout.sprites);
    bool has_places = layout.width > SPRITE_PIXELS || layout.height > SPRITE_LINES;
    layout.numbers = append_table(bytes, pieces, TABLE_NUMBERS);
    layout.colours = append_table(bytes, pieces, TABLE_COLOURS);
    layout.x = has_places ? append_table(bytes, pieces, TABLE_X) : C64_ABSENT;
    layout.y = has_places ? append_table(bytes, pieces, TABLE_Y) : C64_ABSENT;
    layout.delays = artwork->delays ? (int)bytes->len : C64_ABSENT;
    for (int frame = 0; artwork->delays && frame < frames->count; frame++)
        g_byte_array_append(bytes, &(uint8_t){(uint8_t)g_array_index(artwork->delays, int, frame)}, 1);
    layout.registers = (int)bytes->len;
    g_byte_array_append(bytes, (uint8_t[]){(uint8_t)shared[0], (uint8_t)shared[1]}, 2);
    Asset *asset = artwork_new_asset(artwork, settings);
    sprite_layout_write(&layout, asset);
    add_frame_constants(asset, frames, settings->shared.cutting.mirrors);
    return artwork_fill_asset(artwork, asset, "sprites", bytes, error);
}

static Asset *encode_layers(const Host *host, const Settings *settings, const Artwork *artwork,
                            const Layering *layering, GError **error)
{
    static const char *const kinds[] = {"hires", "hires", "multicolour", "hires and multicolour"};
    int count = artwork->frames->count * layering->most_pieces;
    g_autoptr(RecordSet) sprites = record_set_new(SPRITE_BYTES);
    g_autofree uint8_t *tables = g_malloc0_n(TABLES, (size_t)count);
    const GivenColours *given = &settings->sprite_colours;
    Pieces pieces = {layering,
                     sprites,
                     {tables, tables + count, tables + 2 * count, tables + 3 * count},
                     .own = given->count > 1 ? given->colours[1] % NO_COLOUR : 0};
    add_frames(&pieces, artwork->frames->count);
    if (sprites->count > MAX_SPRITES)
        return fail_null(
            error, "the frames need %s%d different sprites, and a bank holds %d; take some with --frames",
            pieces.next < count ? "over " : "", sprites->count, MAX_SPRITES);
    if (settings->rules.mode == MODE_GUESS || layering->most_pieces > 1)
        host_note(host, "taken as %s sprites, %d to a frame", kinds[pieces.kinds], layering->most_pieces);
    return asset_of(settings, artwork, &pieces, error);
}

Asset *sprites_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    Layering layering = {0};
    Asset *asset =
        layering_find(host, settings, artwork->frames, artwork_picture(artwork, 0)->indexed, &layering, error)
            ? encode_layers(host, settings, artwork, &layering, error)
            : NULL;
    g_array_unref(layering.blocks);
    return asset;
}
