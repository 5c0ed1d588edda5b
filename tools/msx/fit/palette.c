#include "tools/msx/fit/palette.h"

enum {
    NO_ENTRY = -1
};

const LevelPalette standard_palette = {
    {0000, 0000, 0611, 0733, 0117, 0327, 0151, 0627, 0171, 0373, 0661, 0664, 0411, 0265, 0555, 0777}};

// Entry 0 is transparent, so it can only be the backdrop.
static int find_entry(const LevelPalette *palette, Ink ink)
{
    for (int entry = 1; entry < PALETTE_ENTRIES; entry++)
        if (palette->inks[entry] == ink && (!palette->is_fixed || palette->taken >> entry & 1))
            return entry;
    return NO_ENTRY;
}

// A bit for each entry that already has an ink that is in use.
static unsigned entries_in_use(const LevelPalette *palette, const int *uses)
{
    unsigned entries = 0;
    for (int ink = 0; ink < INK_COUNT; ink++) {
        int entry = uses[ink] ? find_entry(palette, (Ink)ink) : NO_ENTRY;
        if (entry != NO_ENTRY)
            entries |= 1U << entry;
    }
    return entries;
}

// Returns an ink that finds no room, or NO_INK. Those that the palette already has keep their numbers, and
// the others take a `reserved` entry only if no other is free.
static Ink take_entries(LevelPalette *palette, const int *uses, unsigned reserved)
{
    palette->taken |= entries_in_use(palette, uses);
    for (int ink = 0; ink < INK_COUNT; ink++) {
        if (!uses[ink] || find_entry(palette, (Ink)ink) != NO_ENTRY)
            continue;
        int entry = lowest_bit(~(palette->taken | reserved));
        entry = entry < PALETTE_ENTRIES ? entry : lowest_bit(~palette->taken);
        if (palette->is_fixed || entry == PALETTE_ENTRIES)
            return (Ink)ink;
        palette->inks[entry] = (Ink)ink;
        palette->taken |= 1U << entry;
    }
    return NO_INK;
}

static bool fit_backdrop(LevelPalette *palette, Ink background, GError **error)
{
    if (!palette->is_fixed)
        palette->inks[0] = background;
    palette->taken |= 1;
    palette->backdrop = palette->inks[0] == background ? 0 : find_entry(palette, background);
    return palette->backdrop != NO_ENTRY ||
           fail(error, "the map's background colour, %06x, is not in --palette",
                colour_rgb(ink_colour(background)));
}

static bool fit_sprites(LevelPalette *palette, const Level *level, unsigned reserved, GError **error)
{
    int uses[INK_COUNT] = {0};
    int rows = (int)level->sprites->len * SHAPE_SIDE;
    for (int at = 0; at < rows; at++) {
        const ParallaxSprite *sprite = level_sprite(level, at / SHAPE_SIDE);
        palette->taken |= 1U << sprite->entries[at % SHAPE_SIDE];
        if (sprite->inks[at % SHAPE_SIDE] != NO_INK)
            uses[sprite->inks[at % SHAPE_SIDE]]++;
    }
    Ink unplaced = take_entries(palette, uses, reserved);
    for (int at = 0; at < rows; at++) {
        ParallaxSprite *sprite = level_sprite(level, at / SHAPE_SIDE);
        Ink ink = sprite->inks[at % SHAPE_SIDE];
        if (ink != NO_INK && ink == unplaced)
            return fail(error, "%s: its colour %06x %s", sprite->name, colour_rgb(ink_colour(ink)),
                        palette->is_fixed ? "is not among entries 1 to 15 of --palette"
                                          : "finds no room among the palette's 15 colours");
        if (ink != NO_INK && sprite->entries[at % SHAPE_SIDE] == ANY_ENTRY)
            sprite->entries[at % SHAPE_SIDE] = (uint8_t)find_entry(palette, ink);
    }
    return true;
}

static void count_foreground(const Level *level, int *uses)
{
    for (int number = 0; number < level->characters->count; number++) {
        const Ink *pixels = record_set_get(level->characters, number);
        for (int at = 0; at < CHARACTER_PIXELS; at++)
            if (pixels[at] != NO_INK && pixels[at] != level->background)
                uses[pixels[at]] += level->characters->uses[number];
    }
}

// Where there are too many colours, the rarest go without an entry.
static void fit_foreground(LevelPalette *palette, int *uses)
{
    LevelPalette whole = *palette;
    while (take_entries(&whole, uses, 0) != NO_INK) {
        int rarest = NO_INK;
        for (int ink = 0; ink < INK_COUNT; ink++) {
            int entry = find_entry(palette, (Ink)ink);
            bool has_entry = entry != NO_ENTRY && palette->taken >> entry & 1;
            if (uses[ink] && !has_entry && (rarest == NO_INK || uses[ink] < uses[rarest]))
                rarest = ink;
        }
        uses[rarest] = 0;
        whole = *palette;
    }
    *palette = whole;
}

// Art that is mostly in other colours was not drawn for this palette, and meets its entries only by chance.
static bool is_drawn_for(const LevelPalette *palette, const int *uses)
{
    int lead = 0;
    for (int ink = 0; ink < INK_COUNT; ink++)
        lead += find_entry(palette, (Ink)ink) == NO_ENTRY ? -uses[ink] : uses[ink];
    return lead > 0;
}

bool palette_fit(LevelPalette *palette, Level *level, GError **error)
{
    int uses[INK_COUNT] = {0};
    count_foreground(level, uses);
    unsigned reserved = is_drawn_for(palette, uses) ? entries_in_use(palette, uses) : 0;
    if (!fit_backdrop(palette, level->background, error) || !fit_sprites(palette, level, reserved, error))
        return false;
    fit_foreground(palette, uses);
    return true;
}

bool palette_reserve_sprites(LevelPalette *palette, const Level *level, GError **error)
{
    g_autoptr(GArray) sprites = g_array_copy(level->sprites); // whose entries may be set
    return fit_backdrop(palette, level->background, error) &&
           fit_sprites(palette, &(Level){.sprites = sprites}, 0, error);
}
