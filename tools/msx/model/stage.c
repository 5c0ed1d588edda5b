#include "tools/msx/model/stage.h"

int stage_count(const Asset *asset, GError **error)
{
    int levels = asset_constant(asset, "levels", 0);
    if (levels < 1 || levels > MAX_LEVELS || (int)asset->buffers->len != 1 + 2 * levels)
        return damaged(error, "it needs a buffer of patterns and two buffers a level");
    return levels;
}

int stage_constant(const Asset *asset, int number, const char *name)
{
    g_autofree char *key = level_key(number, asset_constant(asset, "levels", 0), name);
    return asset_constant(asset, key, -1);
}

static bool take_span(const Asset *asset, int buffer, int64_t size, Span *span, GError **error)
{
    size_t whole;
    span->bytes = g_bytes_get_data(asset_buffer(asset, (guint)buffer)->raw, &whole);
    span->size = (int)size;
    return (size >= 0 && size <= (int64_t)whole && whole % BANK_BYTES == 0) ||
           damaged(error, "buffer %d is not whole banks, or is shorter than its layout says", buffer);
}

static bool read_header(Stage *stage, GError **error)
{
    const uint8_t *header = stage->streams.bytes;
    if (stage->streams.size < HEADER_BYTES)
        return damaged(error, "the streams have no header");
    stage->first_entry = header[HEADER_FIRST_ENTRY];
    stage->sprites = header[HEADER_SPRITES];
    stage->split = header[HEADER_SPLIT];
    stage->lines = header[HEADER_LINES];
    stage->backdrop = header[HEADER_BACKDROP];
    stage->frames = (int)read_le(header + HEADER_FRAMES, 2);
    for (int entry = 0; entry < PALETTE_ENTRIES; entry++) {
        const uint8_t *bytes = header + HEADER_PALETTE + 2 * entry; // 0RRR0BBB, 00000GGG
        stage->inks[entry] = (Ink)((bytes[1] & 7) << 6 | (bytes[0] >> 4 & 7) << 3 | (bytes[0] & 7));
    }
    return (stage->first_entry + stage->sprites <= SAT_ENTRIES && stage->backdrop < PALETTE_ENTRIES &&
            (stage->lines == SHORT_SCREEN || stage->lines == TALL_SCREEN) && stage->split >= 2 &&
            stage->split < stage->lines && stage->frames > 0) ||
           damaged(error, "the streams' header has a value out of range");
}

static bool read_foreground(const Asset *asset, int number, Stage *stage, GError **error)
{
    stage->columns = stage_constant(asset, number, "map_columns");
    stage->rows = stage_constant(asset, number, "map_rows");
    int64_t cells = (int64_t)stage->columns * stage->rows;
    int map = stage_constant(asset, number, "map_offset");
    int characters = stage_constant(asset, number, "characters_offset");
    if (stage->columns < 1 || stage->rows < 1 || cells > MAX_IMAGE_PIXELS / CHARACTER_SIDE / CHARACTER_SIDE ||
        map != stage->frames * CAMERA_BYTES || characters != map + cells * CELL_BYTES ||
        characters > stage->foreground.size)
        return damaged(error, "the foreground's parts do not have the sizes that the layout gives");
    stage->map = stage->foreground.bytes + map;
    stage->characters = stage->foreground.bytes + characters;
    for (int cell = 0; cell < cells; cell++)
        if (stage_cell(stage, cell, 0) >= (stage->foreground.size - characters) / CHARACTER_BYTES)
            return damaged(error, "the map names a character that is not there");
    for (int frame = 0; frame < stage->frames; frame++)
        if (stage_camera(stage, frame, 0) + SCREEN_WIDTH > stage->columns * CHARACTER_SIDE ||
            stage_camera(stage, frame, 1) + stage->lines > stage->rows * CHARACTER_SIDE)
            return damaged(error, "the camera leaves the map on frame %d", frame);
    return true;
}

bool stage_open(const Asset *asset, int number, Stage *stage, GError **error)
{
    int levels = stage_count(asset, error);
    *stage = (Stage){.first_pat = asset_constant(asset, "first_pat", -1),
                     .gameplay_patterns = asset_constant(asset, "gameplay_patterns", -1)};
    if (!levels ||
        !take_span(asset, 0, (int64_t)asset_constant(asset, "patterns", -1) * PATTERN_BYTES, &stage->patterns,
                   error) ||
        !take_span(asset, 1 + number, stage_constant(asset, number, "streams_bytes"), &stage->streams,
                   error) ||
        !take_span(asset, 1 + levels + number, stage_constant(asset, number, "foreground_bytes"),
                   &stage->foreground, error) ||
        !read_header(stage, error))
        return false;
    if (stage->first_pat < 0 || stage->first_pat >= VRAM_BYTES / PAT_BYTES || stage->gameplay_patterns < 0 ||
        stage->gameplay_patterns >= PAT_SLOTS || stage_constant(asset, number, "frames") != stage->frames)
        return damaged(error, "its PATs, gameplay patterns or frames are out of range");
    return read_foreground(asset, number, stage, error);
}
