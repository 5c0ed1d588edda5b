#include "tools/amiga/encode/still.h"

#include "tools/amiga/encode/list.h"
#include "tools/amiga/format.h"

// Returns whether the Copper leaves the list after line 255.
static bool add_lines(GByteArray *list, GByteArray *slots, const LinePlan *plans, const ScreenSetup *setup,
                      const Timing *timing)
{
    Rect place = setup->layer;
    int last = place.height;
    while (last >= 0 && plans[last].line.count == 0 && !setup_colour_writes(setup, place.y + last))
        last--;
    bool passes = last >= 0 && place.y + last >= 255;
    if (passes && place.y > 255)
        list_add(list, line_255_ending(&(CopperLine){0}, timing), WAIT_MASK);
    for (int y = 0; y <= last; y++) {
        list_add_colour_writes(list, slots, setup, timing, place.y + y);
        list_add_line(list, &plans[y].line, timing, place.y + y);
        uint16_t ending = place.y + y == 255 ? line_255_ending(&plans[y].line, timing) : 0;
        if (ending)
            list_add(list, ending, WAIT_MASK);
    }
    return passes;
}

// Each run of lines that uses the channel is a sprite of its own. DMA reads the next one's control words on
// the line between.
static void add_dma_sprites(GByteArray *chip, const LinePlan *plans, Rect place, int channel)
{
    for (int y = 0; y < place.height; y++) {
        int lines = 0;
        while (plans[y + lines].first[channel].x != UNUSED)
            lines++;
        if (lines)
            append_be(chip, 4, sprite_control_words(plans[y].first[channel].x, place.y + y, lines));
        for (; lines; lines--)
            append_be(chip, 4, plans[y++].first[channel].words);
    }
    append_be(chip, 4, 0);
}

// A sprite that never starts: DMA still sets its x, at the top of the frame.
static void add_control_words(GByteArray *chip, const LinePlan *plans, int height, int channel)
{
    int y = 0;
    while (y < height && plans[y].first[channel].x == UNUSED)
        y++;
    append_be(chip, 4, sprite_control_words(MAX(plans[y].first[channel].x, 0), 0, 0));
}

bool still_add_buffers(Asset *asset, AmigaLayout *layout, const SpriteLayer *layer, const LinePlan *plans,
                       const ScreenSetup *setup, const Timing *timing, GError **error)
{
    GByteArray *chip = list_new(layer->colours[0]);
    g_autoptr(GByteArray) slots = g_byte_array_new();
    layout->passes_line_255 = add_lines(chip, slots, plans, setup, timing);
    list_add_end(chip);
    layout->list_bytes = (int)chip->len;

    GByteArray *relocations = g_byte_array_new();
    for (int channel = 0; channel < CHANNELS; channel++) {
        unsigned pointer = 8 * (unsigned)channel + 2;
        list_set_address(chip, pointer, chip->len);
        append_be(relocations, 4, pointer);
        if (channel < setup->dma_channels)
            add_dma_sprites(chip, plans, setup->layer, channel);
        else
            add_control_words(chip, plans, layer->height, channel);
    }
    append_be(relocations, 4, 0);
    layout->chip_ram_bytes = (int)chip->len;
    g_autoptr(GBytes) chip_bytes = g_byte_array_free_to_bytes(chip);
    g_autoptr(GBytes) relocation_bytes = g_byte_array_free_to_bytes(relocations);
    return asset_add_raw(asset, "chip", chip_bytes, error) &&
           asset_add_raw(asset, "relocations", relocation_bytes, error) &&
           list_add_slots(asset, slots, error);
}
