#include "tools/amiga/model/playback.h"

#include "formats/bytes.h"
#include "tools/amiga/format.h"
#include "tools/amiga/model/beam.h"

enum {
    SCREEN_ADDRESS = 0x400,
    LAYER_ADDRESS = 0x18000,
    LIST_ALLOWANCE = 512, // what the article adds to each list for the rest of the display
    STALE_WORD = 0xa5c3
};

static void load(Amiga *amiga, uint32_t address, const uint8_t *bytes, size_t size,
                 const uint8_t *relocations, size_t relocation_bytes)
{
    memcpy(amiga->ram + address, bytes, size);
    for (size_t at = 0; at + 4 <= relocation_bytes && read_be(relocations + at, 4); at += 4) {
        uint32_t place = address + read_be(relocations + at, 4);
        chip_set_address(amiga, place,
                         address + ((uint32_t)chip_word(amiga, place) << 16 | chip_word(amiga, place + 4)));
    }
}

static bool load_still_layer(Playback *playback, const Asset *asset, uint32_t holes, GError **error)
{
    GBytes *chip = asset_find(asset, "chip");
    GBytes *relocations = asset_find(asset, "relocations");
    int list_bytes = playback->layout.list_bytes;
    size_t size = chip ? g_bytes_get_size(chip) : 0;
    size_t table_bytes = relocations ? g_bytes_get_size(relocations) : 0;
    if (table_bytes < 4 || table_bytes % 4 || (size_t)playback->layout.chip_ram_bytes != size ||
        read_be(g_bytes_get_region(relocations, 4, table_bytes - 4, 1), 4) != 0)
        return fail(error,
                    "the asset is damaged: its list or its relocations are missing or have the wrong size");
    load(&playback->amiga, LAYER_ADDRESS, g_bytes_get_data(chip, NULL), size,
         g_bytes_get_data(relocations, NULL), table_bytes);
    link_list(&playback->amiga, LAYER_ADDRESS, (uint32_t)list_bytes, holes);
    playback->counted_bytes = (int)size - LIST_LINES - JUMP_BYTES + LIST_ALLOWANCE;
    return true;
}

static void move_on(Playback *playback)
{
    while (playback->leg_frames_done == playback->tour.legs[playback->leg].frames) {
        playback->leg = (playback->leg + 1) % TOUR_LEGS;
        playback->leg_frames_done = 0;
    }
    playback->leg_frames_done++;
    playback->position = scroller_move(playback->scroller, playback->tour.legs[playback->leg].speed);
}

static bool load_scrolling_layer(Playback *playback, const Asset *asset, uint32_t holes, GError **error)
{
    const AmigaLayout *layout = &playback->layout;
    Scroller *scroller = playback->scroller =
        scroller_new(asset, layout, &playback->amiga, LAYER_ADDRESS, holes, error);
    if (!scroller)
        return false;
    const PatchSchedule *schedule = &scroller->schedule;
    playback->tour = tour_of(layout);
    playback->frames = playback->tour.frames;
    int list = layout->list_bytes - LIST_LINES - JUMP_BYTES + LIST_ALLOWANCE;
    playback->counted_bytes = schedule->banks * (2 * list + schedule->area_bytes) +
                              (schedule->shows_ring ? schedule->ring_bytes : 0);
    for (int frame = 0; frame < playback->tour.warm_up; frame++)
        move_on(playback);
    return true;
}

Playback *amiga_playback_new(const Asset *asset, ShownParts parts, GError **error)
{
    g_autoptr(Playback) playback = g_new0(Playback, 1);
    const AmigaLayout *layout = &playback->layout;
    if (!amiga_layout_read(&playback->layout, asset, error))
        return NULL;
    if (layout->chip_ram_bytes > CHIP_RAM - LAYER_ADDRESS)
        return fail_null(error, "the asset is damaged: it needs more chip RAM than any layer can");
    g_autoptr(Screen) screen = screen_new(asset, layout, parts & SHOW_FOREGROUND, error);
    if (!screen)
        return NULL;
    playback->window = amiga_layout_window(layout);
    playback->frames = 1;
    Amiga *amiga = &playback->amiga;
    load(amiga, SCREEN_ADDRESS, screen->bytes->data, screen->bytes->len, screen->relocations->data,
         screen->relocations->len);
    amiga->first_list = SCREEN_ADDRESS;
    amiga->is_ntsc = layout->is_ntsc;
    // Nothing clears the channels between frames, so a list must not count on what they hold.
    for (int channel = 0; channel < CHANNELS; channel++)
        amiga->channels[channel].data = amiga->channels[channel].datb = STALE_WORD;
    playback->shown = g_new0(Ink, (size_t)(playback->window.width * playback->window.height));
    uint32_t holes = SCREEN_ADDRESS + (uint32_t)screen->holes;
    bool loaded = !(parts & SHOW_LAYER) ||
                  (layout->period ? load_scrolling_layer : load_still_layer)(playback, asset, holes, error);
    return loaded ? g_steal_pointer(&playback) : NULL;
}

void amiga_playback_free(Playback *playback)
{
    g_clear_pointer(&playback->scroller, scroller_free);
    g_free(playback->shown);
    g_free(playback);
}

// Returns whether the slots were idle MOVEs.
static bool fill_slots(Playback *playback, uint32_t list, uint32_t offset, Ink ink)
{
    uint32_t writes = (uint32_t)playback->layout.colour_writes;
    if (offset % 4 || (int64_t)offset + 4 * writes > playback->layout.list_bytes)
        return false;
    for (uint32_t at = list + offset; writes--; at += 4) {
        if (chip_word(&playback->amiga, at) != NO_REGISTER)
            return false;
        chip_set_word(&playback->amiga, at, COLOR00);
        chip_set_word(&playback->amiga, at + 2, ink ^ writes);
    }
    return true;
}

bool amiga_playback_write_colours(Playback *playback, const Asset *asset, const Ink *inks, GError **error)
{
    const Scroller *scroller = playback->scroller;
    GBytes *slots = asset_find(asset, "slots");
    int lines = playback->layout.colour_lines;
    bool is_sound = slots && g_bytes_get_size(slots) == 4 * (size_t)lines;
    for (int list = 0; list < (scroller ? 2 * scroller->schedule.banks : 1); list++)
        for (int line = 0; is_sound && line < lines; line++)
            is_sound = fill_slots(playback, scroller ? scroller_list_address(scroller, list) : LAYER_ADDRESS,
                                  read_be(g_bytes_get_region(slots, 4, 4 * (size_t)line, 1), 4), inks[line]);
    return is_sound || fail(error, "the asset is damaged: its slots do not fit its list");
}

void amiga_playback_advance(Playback *playback)
{
    playback->frames_done++;
    if (playback->scroller)
        move_on(playback);
}

bool amiga_playback_show(Playback *playback, GError **error)
{
    return beam_run_frame(&playback->amiga, playback->window, playback->shown, error);
}
