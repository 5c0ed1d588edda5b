#include "tools/amiga/model/schedule.h"

#include "formats/bytes.h"
#include "tools/amiga/format.h"

enum {
    MAX_SCREEN_COLUMNS = 32,
    MAX_WORLD_COLUMNS = 8192,
    MAX_PERIOD = 8,
    MAX_WORDS_A_FRAME = LINE_CLOCKS * FRAME_LINES / BLIT_WORD_CYCLES
};

static int word_at(const uint8_t *bytes, int offset)
{
    return (int)read_be(bytes + offset, 2);
}

static bool is_within(int value, int least, int most)
{
    return value >= least && value <= most;
}

static bool read_header(Scroller *scroller, const Asset *asset, size_t template_bytes)
{
    const uint8_t *header = scroller->schedule;
    scroller->list_bytes = (int)MIN(read_be(header + SCHEDULE_LIST_BYTES, 4), CHIP_RAM);
    scroller->area_bytes = (int)MIN(read_be(header + SCHEDULE_AREA_BYTES, 4), CHIP_RAM);
    scroller->lines = word_at(header, SCHEDULE_LINES);
    scroller->screen_columns = word_at(header, SCHEDULE_COLUMNS);
    scroller->world_columns = word_at(header, SCHEDULE_WORLD);
    scroller->period = word_at(header, SCHEDULE_PERIOD);
    scroller->banks = word_at(header, SCHEDULE_BANKS);
    scroller->lead = word_at(header, SCHEDULE_LEAD);
    scroller->buffers = word_at(header, SCHEDULE_BUFFERS);
    if (!is_within(scroller->buffers - scroller->screen_columns, 0, 1) ||
        !is_within(scroller->lines, 1, FRAME_LINES) ||
        !is_within(scroller->screen_columns, 1, MAX_SCREEN_COLUMNS) ||
        !is_within(scroller->world_columns, 1, MAX_WORLD_COLUMNS) ||
        !is_within(scroller->period, 1, MAX_PERIOD) || !is_within(scroller->banks, 1, 2) ||
        scroller->lead > 1)
        return false;
    scroller->ring_bytes = scroller->buffers * column_bytes(scroller);
    int needed = scroller->banks * (2 * scroller->list_bytes + scroller->area_bytes) + scroller->ring_bytes;
    return (size_t)scroller->list_bytes == template_bytes &&
           scroller->list_bytes >= LIST_LINES + JUMP_BYTES &&
           (scroller->list_bytes | scroller->area_bytes) % 4 == 0 &&
           needed <= CHIP_RAM - (int)scroller->address &&
           needed == asset_constant(asset, "chip_ram_bytes", 0) &&
           scroller->period == asset_constant(asset, "period", 0) &&
           scroller->world_columns == asset_constant(asset, "columns", 0);
}

static bool read_channels(Scroller *scroller)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        const uint8_t *entry = scroller->schedule + SCHEDULE_CHANNELS + CHANNEL_BYTES * channel;
        int place = word_at(entry, 6);
        scroller->shows_ring |= place == IN_RING;
        if (word_at(entry, 0) >= scroller->screen_columns ||
            (place != IN_RING && (place % 2 || place + CONTROL_BYTES > scroller->area_bytes)))
            return false;
    }
    return true;
}

static bool is_sound_patch(const Scroller *scroller, Group group, const uint8_t *patch)
{
    int lines = word_at(patch, 6) >> 6;
    int64_t end = read_be(patch, 4) + (int64_t)(lines - 1) * (word_at(patch, 4) + 2) + 2;
    if (lines == 0 || (word_at(patch, 6) & 63) != 1 || word_at(patch, 4) > INT16_MAX ||
        end > (group == SPRITE_COPIES ? scroller->area_bytes : scroller->list_bytes))
        return false;
    return group == FILLS || (word_at(patch, 8) < scroller->screen_columns &&
                              word_at(patch, 10) + 4 * lines - 2 <= column_bytes(scroller));
}

static bool has_sound_patches(const Scroller *scroller, GBytes *schedule)
{
    size_t at = SCHEDULE_PATCHES;
    int words = 0;
    for (int number = 0; number < scroller->period * GROUPS; number++) {
        Group group = (Group)(number % GROUPS);
        size_t size = group == FILLS ? FILL_BYTES : COPY_BYTES;
        const uint8_t *count = g_bytes_get_region(schedule, 2, at, 1);
        if (!count || !g_bytes_get_region(schedule, size, at + 2, read_be(count, 2)))
            return false;
        at += 2;
        words = group == FILLS ? 0 : words;
        for (int left = word_at(count, 0); left > 0; left--, at += size) {
            words += word_at(scroller->schedule + at, 6) >> 6;
            if (words > MAX_WORDS_A_FRAME || !is_sound_patch(scroller, group, scroller->schedule + at))
                return false;
        }
    }
    return at == g_bytes_get_size(schedule);
}

static bool read_tiles(Scroller *scroller, GBytes *tiles, GBytes *map)
{
    int entries = scroller->world_columns * ((scroller->lines + TILE_LINES - 1) / TILE_LINES);
    if (!tiles || !map || g_bytes_get_size(map) != 2 * (size_t)entries)
        return false;
    scroller->tiles = g_bytes_get_data(tiles, NULL);
    scroller->map = g_bytes_get_data(map, NULL);
    for (int at = 0; at < entries; at++)
        if ((size_t)word_at(scroller->map, 2 * at) >= g_bytes_get_size(tiles) / TILE_BYTES)
            return false;
    return true;
}

static bool read_column_buffers(Scroller *scroller, const Asset *asset, int per_buffer)
{
    size_t size = SPRITE_LINE_BYTES * (size_t)scroller->lines;
    GBytes *buffer = NULL;
    for (int column = 0; column < scroller->world_columns; column++) {
        if (column % per_buffer == 0) {
            g_autofree char *name = g_strdup_printf("columns%d", column / per_buffer);
            buffer = asset_find(asset, name);
        }
        const void *words =
            buffer ? g_bytes_get_region(buffer, size, size * (size_t)(column % per_buffer), 1) : NULL;
        if (!words)
            return false;
        g_ptr_array_add(scroller->columns, (void *)words);
    }
    return true;
}

bool schedule_read(Scroller *scroller, const Asset *asset, GError **error)
{
    GBytes *chip = asset_find(asset, "chip");
    GBytes *schedule = asset_find(asset, "schedule");
    scroller->schedule = schedule ? g_bytes_get_region(schedule, SCHEDULE_PATCHES, 0, 1) : NULL;
    if (!chip || !scroller->schedule || !read_header(scroller, asset, g_bytes_get_size(chip)) ||
        !read_channels(scroller) || !has_sound_patches(scroller, schedule))
        return fail(error, "the asset is damaged: its schedule does not fit its list and its layout");
    int per_buffer = asset_constant(asset, "buffer_columns", 0);
    if (per_buffer > 0 ? !read_column_buffers(scroller, asset, per_buffer)
                       : !read_tiles(scroller, asset_find(asset, "tiles"), asset_find(asset, "map")))
        return fail(error, "the asset is damaged: a column or a tile is missing");
    return true;
}
