#include "tools/amiga/encode/plan/freeze.h"

static int last_column(const Pattern *pattern, int channel)
{
    int column = pattern->columns - 1;
    while (column >= 0 && pattern->channel[column] != channel)
        column--;
    return column;
}

static void fix_values(const Pattern *frozen, CopperLine *line)
{
    for (CopperOp *op = line->ops; op < line->ops + line->count; op++) {
        op->value = pattern_value(op, pattern_x(frozen, op->column), 0, NULL);
        op->column = FROZEN;
    }
}

// The channels move before the beam can meet any of them in its scrolling place.
static void add_freezing(CopperLine *line, const Pattern *frozen, const Pattern *scrolling)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        if (frozen->first_column[channel] >= 0)
            line_add(line, SPR0POS + SPRITE_REGISTERS * channel, 0, LINE_START, scrolling->left,
                     frozen->first_column[channel]);
}

// Each goes back once the beam has passed both its places. One that the next line moves back anyway can be
// left, if it stands well to the right of where it is to go.
static void add_thawing(CopperLine *line, const Pattern *frozen, const Pattern *scrolling)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        int home = scrolling->first_column[channel];
        int last = last_column(frozen, channel);
        if (last >= 0 && (last_column(scrolling, channel) == home || last <= home + 1))
            line_add(line, SPR0POS + SPRITE_REGISTERS * channel, 0, pattern_x(frozen, MAX(last, home)),
                     NEXT_LINE, home);
    }
}

bool freeze_plan(Freeze *freeze, const Pattern *scrolling)
{
    // The sprites stand where pair 0 has them. The margin covers bit 0 of x.
    ScreenSetup setup = *scrolling->setup;
    if (setup.channel_layout == LAYOUT_ARTICLE || setup.dma_channels < CHANNELS)
        return false;
    int left = scrolling->left + pair_shift(0).least;
    setup.layer.width += setup.layer.x - left;
    setup.layer.x = left;
    setup.period = 0;
    setup.margin++;
    Pattern frozen;
    pattern_find_for(&frozen, &setup, NEED_RETURN | NEED_REUSE);
    for (int column = 0; column < frozen.columns; column++)
        if (scrolling->first_column[frozen.channel[column]] < 0) // DMA gives it no words
            return false;

    pattern_list_writes(&frozen, NEED_REUSE, &freeze->first);
    add_freezing(&freeze->first, &frozen, scrolling);
    fix_values(&frozen, &freeze->first);
    pattern_list_writes(&frozen, NEED_RETURN | NEED_REUSE, &freeze->middle);
    fix_values(&frozen, &freeze->middle);
    freeze->last = freeze->middle;
    add_thawing(&freeze->last, &frozen, scrolling);
    freeze->thawed = freeze->last.count - freeze->middle.count;
    return frozen.columns && line_schedule(&freeze->first, &frozen.timing, (Shift){0}) &&
           line_schedule(&freeze->middle, &frozen.timing, (Shift){0}) &&
           line_schedule(&freeze->last, &frozen.timing, (Shift){0});
}
