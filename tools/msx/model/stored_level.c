#include "tools/msx/model/stored_level.h"

static bool take_span(const Asset *asset, int buffer, int size, Span *span, GError **error)
{
    size_t whole;
    span->bytes = g_bytes_get_data(asset_buffer(asset, (guint)buffer)->raw, &whole);
    span->size = size;
    return ((size_t)size <= whole && whole % BANK_BYTES == 0) ||
           damaged(error, "buffer %d is not whole banks, or is shorter than its layout says", buffer);
}

static bool read_header(StoredLevel *stored, GError **error)
{
    const uint8_t *header = stored->streams.bytes;
    if (stored->streams.size < HEADER_BYTES)
        return damaged(error, "the streams have no header");
    stored->first_entry = header[HEADER_FIRST_ENTRY];
    stored->sprites = header[HEADER_SPRITES];
    stored->split = header[HEADER_SPLIT];
    stored->lines = header[HEADER_LINES];
    stored->backdrop = header[HEADER_BACKDROP];
    stored->frames = (int)read_le(header + HEADER_FRAMES, 2);
    for (int entry = 0; entry < PALETTE_ENTRIES; entry++) {
        const uint8_t *bytes = header + HEADER_PALETTE + 2 * entry; // 0RRR0BBB, 00000GGG
        stored->inks[entry] = (Ink)((bytes[1] & 7) << 6 | (bytes[0] >> 4 & 7) << 3 | (bytes[0] & 7));
    }
    return (stored->first_entry + stored->sprites <= SAT_ENTRIES && stored->backdrop < PALETTE_ENTRIES &&
            (stored->lines == SHORT_SCREEN || stored->lines == TALL_SCREEN) && stored->split >= 2 &&
            stored->split < stored->lines && stored->frames > 0) ||
           damaged(error, "the streams' header has a value out of range");
}

static bool read_foreground(StoredLevel *stored, GError **error)
{
    const LevelLayout *layout = &stored->layout;
    int cells = layout->map_columns * layout->map_rows;
    int map = layout->map_offset;
    int characters = layout->characters_offset;
    if (stored->frames != layout->frames || map != stored->frames * CAMERA_BYTES ||
        characters != map + cells * CELL_BYTES)
        return damaged(error, "the foreground's parts do not have the sizes that the layout gives");
    stored->map = stored->foreground.bytes + map;
    stored->characters = stored->foreground.bytes + characters;
    for (int cell = 0; cell < cells; cell++)
        if (stored_cell(stored, cell, 0) >= (stored->foreground.size - characters) / CHARACTER_BYTES)
            return damaged(error, "the map names a character that is not there");
    for (int frame = 0; frame < stored->frames; frame++)
        if (stored_camera(stored, frame, 0) + SCREEN_WIDTH > layout->map_columns * CHARACTER_SIDE ||
            stored_camera(stored, frame, 1) + stored->lines > layout->map_rows * CHARACTER_SIDE)
            return damaged(error, "the camera leaves the map on frame %d", frame);
    return true;
}

bool stored_level_open(const Asset *asset, const GameLayout *layout, int number, StoredLevel *stored,
                       GError **error)
{
    const LevelLayout *level = &layout->levels[number];
    *stored = (StoredLevel){.layout = *level,
                            .first_pat = layout->first_pat,
                            .gameplay_patterns = layout->gameplay_patterns,
                            .gameplay_phases = layout->gameplay_phases,
                            .is_reversible = layout->reversible,
                            .mapper = layout->mapper};
    return take_span(asset, 0, layout->patterns * PATTERN_BYTES, &stored->patterns, error) &&
           take_span(asset, 1 + number, level->streams_bytes, &stored->streams, error) &&
           take_span(asset, 1 + layout->level_count + number, level->foreground_bytes, &stored->foreground,
                     error) &&
           read_header(stored, error) && read_foreground(stored, error);
}
