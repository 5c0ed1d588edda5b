#include "tools/zx/encode/tables/tables.h"

#include "formats/bytes.h"
#include "tools/zx/encode/tables/map_row.h"
#include "tools/zx/encode/tables/pattern.h"
#include "tools/zx/encode/tables/shift_banks.h"
#include "tools/zx/encode/tables/tile_sources.h"
#include "tools/zx/players.h"

enum {
    ROOM_STEP = 128,
    MOST_PATTERN_BYTES = 4096,
    // In a map, these take the place of a page.
    MASKED_PATTERN = 1,
    OPAQUE_PATTERN = 2
};

typedef struct {
    const SceneTiles *tileset;
    Banks *banks;
    GArray *rows; // of MapRow: the distinct rows of each layer in turn
    int first_rows[LAYERS];
    int pattern_bytes; // at the start of each shift bank
} Builder;

// Each of these gives up a little more speed for room.
typedef enum {
    SAVE_NOTHING,
    SAVE_HOLE_LISTS,
    SAVE_PATTERNS,
    SAVINGS
} Saving;

static void make_rows(Builder *builder, Saving saving, bool as_code)
{
    g_array_set_size(builder->rows, 0);
    builder->pattern_bytes = 0;
    int pattern_room = as_code && saving < SAVE_PATTERNS ? MOST_PATTERN_BYTES : 0;
    for (int layer = FRONT; layer >= BACK; layer--) {
        const LayerMaps *maps = &builder->tileset->maps[layer];
        builder->first_rows[layer] = (int)builder->rows->len;
        for (int number = 0; number < maps->distinct_rows->count; number++) {
            MapRow row = map_row_new(builder->tileset, layer, number, saving >= SAVE_HOLE_LISTS);
            int size = pattern_size(builder->tileset, row.tiles, row.columns);
            if (size && builder->pattern_bytes + size <= pattern_room) {
                row.pattern_offset = builder->pattern_bytes;
                builder->pattern_bytes += size;
            }
            g_array_append_val(builder->rows, row);
        }
    }
}

// Rows go after the tiles first, so that small scenes leave whole banks to the program.
static bool place_rows(Builder *builder, int tile_bytes)
{
    g_autoptr(Space) space = space_new(ZX_BANK_BYTES);
    for (int at = 0; at < PAGED_BANKS; at++)
        banks_offer(builder->banks, builder->banks->order[at], at < PHASES ? tile_bytes : 0, space);
    banks_offer(builder->banks, ZX_SCREEN_BANK, 0, space);
    for (guint at = 0; at < builder->rows->len; at++) {
        MapRow *row = &g_array_index(builder->rows, MapRow, at);
        if (map_row_size(row) && (row->place = space_take(space, map_row_size(row), 1)) < 0)
            return false;
    }
    return true;
}

// What the maps leave of each shift bank.
static int room_for_tiles(Builder *builder)
{
    int room = ZX_BANK_BYTES;
    while (room > 0 && !place_rows(builder, room))
        room -= ROOM_STEP;
    return room;
}

static void write_rows(const Builder *builder, const ShiftBanks *tiles, const Assembly *renderer)
{
    int count = builder->tileset->tiles->count;
    g_autofree int *addresses = g_new(int, (size_t)count);
    for (int tile = 0; tile < count; tile++)
        addresses[tile] = tile == EMPTY_TILE
                              ? renderer_step_address(renderer, 1)
                              : zx_bank_address(0) + builder->pattern_bytes + tiles->offsets[tile];
    for (guint at = 0; at < builder->rows->len; at++) {
        const MapRow *row = &g_array_index(builder->rows, MapRow, at);
        for (int shift = 0; shift < PHASES && row->pattern_offset != NO_PATTERN; shift++) {
            int place = builder->banks->order[shift] * ZX_BANK_BYTES + row->pattern_offset;
            g_autoptr(GByteArray) code =
                pattern_compile(builder->tileset, row->tiles, shift, place_address(place), addresses);
            banks_put(builder->banks, place, code->data, code->len);
        }
        if (!map_row_size(row))
            continue;
        g_autoptr(GBytes) bytes = map_row_bytes(row, addresses, renderer);
        banks_put(builder->banks, row->place, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
}

// A map's pages, low bytes and high bytes lie a page of memory apart, and several maps may share those three.
static void write_map(const Builder *builder, int layer, int shift, Space *space, Layout *layout)
{
    const LayerMaps *maps = &builder->tileset->maps[layer];
    int place = space_take(space, maps->rows, 1);
    for (int at = 0; at < maps->rows; at++) {
        int number = maps->row_numbers[PHASES * at + shift];
        const MapRow *row =
            &g_array_index(builder->rows, MapRow, builder->first_rows[layer] + MAX(number, 0));
        uint8_t pointer[FAR_POINTER_BYTES] = {0};
        if (row->pattern_offset != NO_PATTERN) {
            pointer[0] = pattern_is_opaque(builder->tileset, row->tiles) ? OPAQUE_PATTERN : MASKED_PATTERN;
            write_le(pointer + 1, 2, (uint32_t)(zx_bank_address(0) + row->pattern_offset));
        } else if (map_row_size(row)) {
            banks_point_at(builder->banks, row->place + map_row_header_size(row), pointer);
        }
        for (int byte = 0; byte < FAR_POINTER_BYTES; byte++)
            banks_put(builder->banks, place + byte * ZX_PAGE_BYTES + at, &pointer[byte], 1);
    }
    layout->maps[layer][shift] = place_address(place);
}

static void write_maps(const Builder *builder, Layout *layout)
{
    g_autoptr(Space) space = space_new(ZX_PAGE_BYTES);
    int page = (ZX_CODE_BANK * ZX_BANK_BYTES + builder->banks->end[ZX_CODE_BANK] + ZX_PAGE_BYTES - 1) /
               ZX_PAGE_BYTES;
    for (int map = 0; map < LAYERS * PHASES; map++, page += FAR_POINTER_BYTES)
        space_add(space, page * ZX_PAGE_BYTES, (page + 1) * ZX_PAGE_BYTES);
    for (int layer = 0; layer < LAYERS; layer++) {
        layout->columns[layer] = builder->tileset->maps[layer].columns;
        for (int shift = 0; shift < PHASES; shift++)
            write_map(builder, layer, shift, space, layout);
    }
}

static void write_all(const Builder *builder, const ShiftBanks *tiles, const Assembly *renderer,
                      Layout *layout)
{
    for (int shift = 0; shift < PHASES; shift++) {
        int bank = builder->banks->order[shift];
        banks_put(builder->banks, bank * ZX_BANK_BYTES + builder->pattern_bytes, tiles->bytes[shift],
                  (size_t)tiles->size);
        layout->shift_banks[shift] = bank;
    }
    write_rows(builder, tiles, renderer);
    write_maps(builder, layout);

    int masked = 0;
    for (int tile = 0; tile < builder->tileset->tiles->count; tile++)
        masked += cell_classify(tileset_tile(builder->tileset, tile)->shifts, PHASES) == CELL_MASKED;
    layout->tiles = builder->tileset->tiles->count - 1;
    layout->masked_tiles = masked;
    layout->compiled_tiles = tiles->compiled;
    layout->tile_bytes = builder->pattern_bytes + tiles->size;
    if (tiles->masked_offset)
        layout->masked_page = (zx_bank_address(0) + tiles->masked_offset) / ZX_PAGE_BYTES;
}

// Names the layer whose rows take the most. Returns the bytes of all three.
static int describe_rows(const Scene *scene, const Builder *builder, GString *text)
{
    int bytes[LAYERS] = {0};
    for (guint at = 0; at < builder->rows->len; at++) {
        const MapRow *row = &g_array_index(builder->rows, MapRow, at);
        bytes[row->layer] += map_row_size(row);
    }
    int largest = BACK;
    for (int layer = MIDDLE; layer < LAYERS; layer++)
        largest = bytes[layer] > bytes[largest] ? layer : largest;
    int total = bytes[BACK] + bytes[MIDDLE] + bytes[FRONT];
    g_string_append_printf(
        text,
        "the %s layer's map takes %d of the maps' %d bytes: its height of %d pixels gives %d "
        "different rows, each %d cells wide\n  make it lower or narrower, or repeat its rows",
        layer_name(largest), bytes[largest], total, scene->layers[largest].height,
        builder->tileset->maps[largest].distinct_rows->count, builder->tileset->maps[largest].columns);
    return total;
}

static void describe_banks(const Banks *banks, int tile_bytes, GString *text)
{
    for (int at = 0; at <= PAGED_BANKS; at++) {
        int bank = at < PAGED_BANKS ? banks->order[at] : ZX_SCREEN_BANK;
        int room = ZX_BANK_BYTES - banks->start[bank];
        int needed = at < PHASES ? tile_bytes : 0;
        g_string_append_printf(text, "\n  bank %d: %d bytes, of which tiles need %d, leaving %d for map rows",
                               bank, room, needed, MAX(room - needed, 0));
    }
}

// Tiles are the cause if they overflow their banks. Otherwise the map rows found no room, and the tiles are
// named after them only if they take more.
static bool refuse(const Host *host, const Scene *scene, const Builder *builder, int tile_bytes, bool as_code,
                   GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int map_bytes = tile_bytes > ZX_BANK_BYTES ? 0 : describe_rows(scene, builder, text);
    if (PHASES * tile_bytes > map_bytes) {
        if (map_bytes)
            g_string_append(text, "\n  or leave more room for maps: ");
        tile_sources_describe(host, scene, builder->tileset, text);
        g_string_append(text, "\n  --reduce merges the cells that differ least until they fit");
        if (as_code)
            g_string_append(text, "\n  --renderer article holds about three times the tiles");
    }
    describe_banks(builder->banks, tile_bytes, text);
    return fail(error, "the art does not fit: %s", text->str);
}

bool tables_build(const Host *host, const Scene *scene, const Assembly *renderer, Banks *banks,
                  Layout *layout, GError **error)
{
    bool as_code = layout->renderer == RENDERER_SPANS;
    g_autoptr(SceneTiles) tileset = tileset_cut(scene);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(MapRow));
    g_array_set_clear_func(rows, map_row_clear);
    Builder builder = {tileset, banks, rows};
    int tile_bytes = 0;
    for (Saving saving = SAVE_NOTHING; saving < SAVINGS; saving++) {
        make_rows(&builder, saving, as_code);
        int room = room_for_tiles(&builder);
        g_autoptr(ShiftBanks) tiles =
            as_code ? shift_banks_compile(tileset, room - builder.pattern_bytes, renderer)
                    : shift_banks_overlap(tileset, room);
        tile_bytes = tiles->size;
        if (tile_bytes > ZX_BANK_BYTES)
            break;
        tile_bytes += builder.pattern_bytes;
        // First fit can fail with more space where it succeeded with less.
        if (tile_bytes <= room && (place_rows(&builder, tile_bytes) || place_rows(&builder, room))) {
            write_all(&builder, tiles, renderer, layout);
            return true;
        }
    }
    return refuse(host, scene, &builder, tile_bytes, as_code, error);
}
