#include "tools/c64/encode/grid.h"

CellGrid *grid_new_unplaced(const Image *picture, const Rules *rules, const BitmapMode *mode, int background,
                            int size)
{
    int columns = picture->width / 8;
    int count = columns * (picture->height / 8);
    CellGrid *grid = g_new(CellGrid, 1);
    *grid = (CellGrid){picture,
                       *mode,
                       background,
                       .columns = columns,
                       .count = count,
                       .size = size,
                       .surround = g_malloc0((size_t)size),
                       .sites = g_new0(CellSite, count),
                       .cell_at = g_new(int, size)};
    memset(grid->blank + mode->code_count, NO_COLOUR, (size_t)(MAX_CODES - mode->code_count));
    if (mode->has_background)
        grid->blank[mode->code_of[SLOT_BACKGROUND]] = (uint8_t)background;
    for (int place = 0; place < size; place++)
        grid->cell_at[place] = NOWHERE;
    for (int number = 0; number < count; number++) {
        CellSite *site = &grid->sites[number];
        site->used = cell_colours_used(picture, number);
        rules_hold_slots(rules, mode, background, site->used, site->held);
    }
    return grid;
}

void grid_place(CellGrid *grid, int number, CellPlaces places)
{
    CellSite *site = &grid->sites[number];
    site->bitmap = places.bitmap;
    site->line_step = places.line_step;
    site->screen = places.screen;
    site->colour = grid->mode.has_colour_ram ? places.colour : NOWHERE;
    site->colour_shift = places.colour_shift;
    for (int line = 0; line < CELL_LINES; line++)
        grid->cell_at[site_line(site, line)] = number;
    grid->cell_at[site->screen] = number;
    if (grid->mode.has_colour_ram)
        grid->cell_at[site->colour] = number;
}

CellGrid *grid_new(const Image *picture, const Rules *rules, const BitmapMode *mode, int background,
                   const C64Layout *layout, bool backwards)
{
    int columns = picture->width / 8;
    int rows = picture->height / 8;
    int first = backwards ? layout->size - 1 : 0;
    int step = backwards ? -1 : 1;
    bool has_pairs = c64_layout_has_pairs(layout);
    CellGrid *grid = grid_new_unplaced(picture, rules, mode, background, layout->size);
    for (int number = 0; number < grid->count; number++) {
        int stored = layout->by_columns ? number % columns * rows + number / columns : number;
        grid_place(grid, number,
                   (CellPlaces){first + step * (layout->bitmap + CELL_LINES * stored), step,
                                first + step * (layout->screen + number),
                                first + step * (layout->colour + (has_pairs ? number / 2 : number)),
                                has_pairs && number % 2 == 0 ? 4 : 0});
    }
    if (layout->background != C64_ABSENT)
        grid->surround[first + step * layout->background] = (uint8_t)background;
    return grid;
}

void grid_free(CellGrid *grid)
{
    g_free(grid->surround);
    g_free(grid->sites);
    g_free(grid->cell_at);
    g_free(grid);
}

static BitmapCell paint_cell(const CellGrid *grid, int number, const uint8_t *colours)
{
    BitmapCell cell = {0};
    memcpy(cell.colours, colours, MAX_CODES);
    uint8_t code_of[C64_COLOURS] = {0};
    for (uint32_t left = grid->sites[number].used; left; left &= left - 1)
        code_of[lowest_bit(left)] =
            (uint8_t)lowest_bit(codes_for_colour(&grid->sites[number], colours, lowest_bit(left)));

    const Image *picture = grid->picture;
    int corner = number / grid->columns * 8 * picture->width + number % grid->columns * 8;
    int width = grid->mode.pixel_width;
    for (int line = 0; line < CELL_LINES; line++)
        for (int x = 0; x < 8; x += width)
            cell.bitmap |= (uint64_t)code_of[picture->indices[corner + line * picture->width + x]]
                           << (8 * line + 8 - width - x);
    return cell;
}

uint8_t *grid_paint(const CellGrid *grid, CellColours *colours)
{
    Draft draft = {.data = g_memdup2(grid->surround, (size_t)grid->size)};
    for (int number = 0; number < grid->count; number++, draft.count = 0) {
        BitmapCell cell = paint_cell(grid, number, colours[number]);
        cell_write(grid, &draft, number, &cell);
    }
    return draft.data;
}

bool grid_is_obeyed(const CellGrid *grid, const uint8_t *data)
{
    for (int number = 0; number < grid->count; number++) {
        const CellSite *site = &grid->sites[number];
        BitmapCell cell = cell_read(grid, data, number);
        if (!site_takes(site, cell.colours))
            return false;
        for (int code = 0; code < grid_code_count(grid); code++)
            if (pixels_with_code(grid, cell.bitmap, code) &&
                !(codes_for_colour(site, cell.colours, cell.colours[code]) >> code & 1))
                return false;
    }
    return true;
}
