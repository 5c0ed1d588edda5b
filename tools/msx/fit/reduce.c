// The sprites, and then the foreground's different characters, are each laid out as a sheet for the engine.
// That first chooses colours for the palette's free entries, and then shows the sheet in those.
#include "tools/msx/fit/reduce.h"

#include "lib/palette.h"
#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "lib/reduce/repaintings.h"

enum {
    SHEET_COLUMNS = 32, // of characters
    SPRITES_SHARE = 8   // of the palette, if their colours have to be chosen
};

typedef struct {
    Colour colours[PALETTE_ENTRIES];
    int count;
} ColourList;

static int place_in(const ColourList *list, Colour colour)
{
    for (int at = 0; at < list->count; at++)
        if (list->colours[at] == colour)
            return at;
    return ENTRY_STRAY;
}

static void list_add(ColourList *list, Colour colour, int most)
{
    if (list->count < most && place_in(list, colour) == ENTRY_STRAY)
        list->colours[list->count++] = colour;
}

static Colour nearest_ink(Colour colour)
{
    return ink_colour(ink_from_colour(colour));
}

// Adds the art's own colours if all but slips find room, and otherwise the best of the V9938's, up to `share`
// in all.
static bool choose_colours(const SharedSettings *settings, const Art *art, Dither dither, int room, int share,
                           ColourList *list, GError **error)
{
    ColourList own = *list;
    int left_out = 0;
    for (const ColourUse *use = art->colours; use < art->colours + art->colour_count; use++) {
        list_add(&own, nearest_ink(use->colour), room);
        left_out += place_in(&own, nearest_ink(use->colour)) == ENTRY_STRAY ? use->count : 0;
    }
    if (reduce_is_slight(art, left_out) || list->count >= room) {
        *list = own;
        return true;
    }
    Colour inks[INK_COUNT];
    for (int ink = 0; ink < INK_COUNT; ink++)
        inks[ink] = ink_colour((Ink)ink);
    ColourRules rules = {inks, INK_COUNT, 1, CLAMP(share, list->count + 1, room), list->count};
    for (int at = 0; at < list->count; at++)
        rules.given[at] = ink_from_colour(list->colours[at]);
    g_autoptr(Image) trial = reduce_fit(
        art->picture, &rules, dither == DITHER_SEARCH ? DITHER_ORDERED : dither, settings->effort, error);
    for (int at = 0; trial && at < trial->width * trial->height; at++)
        if (trial->pixels[at])
            list_add(list, trial->pixels[at], room);
    return trial != NULL;
}

typedef struct {
    const char *name;
    ColourRules rules;  // without the palette
    ColourList colours; // that are there already
    int room, share;
} SheetTask;

// Takes the sheet, and returns it as it is to be shown.
static Image *reduce_sheet(const Host *host, SharedSettings settings, SheetTask *task, Image *sheet,
                           GError **error)
{
    g_autoptr(Art) art = sheet ? art_new(host, sheet, &(Import){.has_many_colours = true}, error) : NULL;
    g_autoptr(Image) shown = NULL;
    if (!art || !repainting_recall(host, task->name, art->picture, &shown, error))
        return NULL;
    if (!shown) {
        Dither dither = reduce_choose_dither(&settings, &task->rules, art->picture);
        if (!choose_colours(&settings, art, dither, task->room, task->share, &task->colours, error))
            return NULL;
        if (task->colours.count == 0 && art->colour_count)
            return fail_null(error, "the palette has no entry for the %s", task->name);
        g_autofree int *entries = g_new(int, (size_t)art->colour_count + 1);
        for (int number = 0; number < art->colour_count; number++)
            entries[number] = place_in(&task->colours, nearest_ink(art->colours[number].colour));
        task->rules.palette = task->colours.colours;
        task->rules.palette_size = MAX(task->colours.count, 1);
        shown = reduce_art(host, &settings, art, entries, &task->rules, error);
    }
    return shown && repainting_keep(host, task->name, art->picture, shown, error) ? g_steal_pointer(&shown)
                                                                                  : NULL;
}

// Entry 0 is transparent, so it can only be the backdrop.
static ColourList list_taken(const LevelPalette *palette, Ink but)
{
    ColourList list = {0};
    for (int entry = 1; entry < PALETTE_ENTRIES; entry++)
        if (palette->taken >> entry & 1 && palette->inks[entry] != but)
            list_add(&list, ink_colour(palette->inks[entry]), PALETTE_ENTRIES);
    return list;
}

// They lie side by side.
static Image *draw_sprites(const Level *level, GError **error)
{
    Image *sheet = image_new(SHAPE_SIDE * (int64_t)level->sprites->len, SHAPE_SIDE, false, error);
    for (int at = 0; sheet && at < sheet->width * SHAPE_SIDE; at++) {
        const ParallaxSprite *sprite = level_sprite(level, at % sheet->width / SHAPE_SIDE);
        sheet->pixels[at] = sprite->pixels[at / sheet->width][at % SHAPE_SIDE];
    }
    return sheet;
}

static bool has_sprite_in(const Level *level, Ink ink)
{
    for (int at = 0; at < (int)level->sprites->len * SHAPE_SIDE; at++)
        if (level_sprite(level, at / SHAPE_SIDE)->inks[at % SHAPE_SIDE] == ink)
            return true;
    return false;
}

static bool reduce_sprites(const Host *host, SharedSettings settings, const LevelPalette *palette,
                           Level *level, GError **error)
{
    SheetTask task = {"sprites",
                      {.pixel_width = 1, .own_colours = 1, .cell_width = SHAPE_SIDE, .cell_height = 1},
                      list_taken(palette, level->background),
                      PALETTE_ENTRIES - 1,
                      SPRITES_SHARE};
    // A row that took the backdrop's colour would vanish, so only art that has that colour may.
    if (palette->is_fixed && has_sprite_in(level, level->background))
        task.colours = list_taken(palette, NO_INK);
    task.room = palette->is_fixed ? task.colours.count : task.room;
    int rows = (int)level->sprites->len * SHAPE_SIDE;
    for (int at = 0; at < rows; at++) {
        const ParallaxSprite *sprite = level_sprite(level, at / SHAPE_SIDE);
        if (sprite->entries[at % SHAPE_SIDE] != ANY_ENTRY)
            list_add(&task.colours, ink_colour(sprite->inks[at % SHAPE_SIDE]), task.room);
    }
    settings.dither = DITHER_NONE; // a row has nothing to mix
    g_autoptr(Image) shown = reduce_sheet(host, settings, &task, draw_sprites(level, error), error);
    for (int at = 0; shown && at < shown->width * SHAPE_SIDE; at++)
        if (shown->pixels[at] & OPAQUE)
            level_sprite(level, at % shown->width / SHAPE_SIDE)->inks[at / shown->width] =
                ink_from_colour(shown->pixels[at]);
    return shown != NULL;
}

static Colour *sheet_pixel(const Image *sheet, int character, int at)
{
    int columns = sheet->width / CHARACTER_SIDE;
    return sheet->pixels + (character / columns * CHARACTER_SIDE + at / CHARACTER_SIDE) * sheet->width +
           character % columns * CHARACTER_SIDE + at % CHARACTER_SIDE;
}

// Paint in the backdrop's colour is shown as clear pixels are, so it is left clear here.
static Image *draw_characters(const Level *level, GError **error)
{
    int count = level->characters->count;
    int columns = MAX(MIN(count, SHEET_COLUMNS), count / (MAX_IMAGE_SIDE / CHARACTER_SIDE) + 1);
    Image *sheet =
        image_new(CHARACTER_SIDE * columns, CHARACTER_SIDE * ((count + columns - 1) / columns), false, error);
    for (int number = 0; sheet && number < count; number++) {
        const Ink *inks = record_set_get(level->characters, number);
        for (int at = 0; at < CHARACTER_PIXELS; at++)
            *sheet_pixel(sheet, number, at) =
                inks[at] == NO_INK || inks[at] == level->background ? 0 : ink_colour(inks[at]);
    }
    return sheet;
}

static void take_characters(Level *level, const Image *shown)
{
    g_autoptr(RecordSet) drawn = level->characters;
    level->characters = record_set_new(drawn->record_bytes);
    int cells = level->area.width * level->area.height / CHARACTER_PIXELS;
    for (int *cell = level->cells; cell < level->cells + cells; cell++) {
        Ink inks[CHARACTER_PIXELS];
        memcpy(inks, record_set_get(drawn, *cell), sizeof inks);
        for (int at = 0; at < CHARACTER_PIXELS; at++)
            if (inks[at] != NO_INK && *sheet_pixel(shown, *cell, at) & OPAQUE)
                inks[at] = ink_from_colour(*sheet_pixel(shown, *cell, at));
        *cell = record_set_intern(level->characters, inks);
    }
}

static bool reduce_foreground(const Host *host, const SharedSettings *settings, LevelPalette palette,
                              Level *level, GError **error)
{
    if (!palette_reserve_sprites(&palette, level, error))
        return false;
    SheetTask task = {MAIN_REPAINTING,
                      {.pixel_width = 1,
                       .own_colours = 2,
                       .cell_width = CHARACTER_SIDE,
                       .cell_height = 1,
                       .clear_takes_a_colour = true,
                       .is_tiled = true},
                      list_taken(&palette, level->background)};
    task.room = task.share =
        task.colours.count + (palette.is_fixed ? 0 : PALETTE_ENTRIES - count_bits(palette.taken));
    g_autoptr(Image) shown = reduce_sheet(host, *settings, &task, draw_characters(level, error), error);
    if (shown)
        take_characters(level, shown);
    return shown != NULL;
}

static void fit_backdrop_to(const Host *host, const LevelPalette *palette, Level *level)
{
    Colour wanted = ink_colour(level->background);
    Ink nearest = palette->inks[0];
    for (int entry = 1; entry < PALETTE_ENTRIES; entry++)
        if (palette->taken >> entry & 1 && colour_distance(wanted, ink_colour(palette->inks[entry])) <
                                               colour_distance(wanted, ink_colour(nearest)))
            nearest = palette->inks[entry];
    if (nearest != level->background)
        host_note(host, "--reduce shows the backdrop, %06x, as %06x", colour_rgb(wanted),
                  colour_rgb(ink_colour(nearest)));
    level->background = nearest;
}

bool reduce_level(const Host *host, const SharedSettings *settings, const LevelPalette *palette, Level *level,
                  GError **error)
{
    if (palette->is_fixed)
        fit_backdrop_to(host, palette, level);
    return (level->sprites->len == 0 || reduce_sprites(host, *settings, palette, level, error)) &&
           reduce_foreground(host, settings, *palette, level, error);
}
