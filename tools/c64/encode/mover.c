#include "tools/c64/encode/mover.h"

static const Shuffle no_shuffle = {0, 1, 2, 3};

int mover_pick(const Mover *mover, uint32_t set)
{
    if (set & (set - 1))
        for (int skip = mover_roll(mover, count_bits(set)); skip; skip--)
            set &= set - 1;
    return lowest_bit(set);
}

// Pixels take the code that the shuffle gives them if that has their colour, or else any that has.
static bool recolour(const Mover *mover, int number, const uint8_t *colours, const Shuffle shuffle)
{
    const CellGrid *grid = mover->grid;
    const CellSite *site = &grid->sites[number];
    if (!site_takes(site, colours))
        return false;
    BitmapCell old = cell_read(grid, mover->move->draft->data, number);
    if (shuffle == no_shuffle && memcmp(old.colours, colours, MAX_CODES) == 0)
        return true;
    BitmapCell new = {0};
    memcpy(new.colours, colours, MAX_CODES);
    for (int code = 0; code < grid_code_count(grid); code++) {
        uint64_t pixels = pixels_with_code(grid, old.bitmap, code);
        uint32_t choices = pixels ? codes_for_colour(site, colours, old.colours[code]) : 1U << shuffle[code];
        new.bitmap |=
            pixels *(uint64_t)(choices >> shuffle[code] & 1 ? shuffle[code] : mover_pick(mover, choices));
    }
    cell_write(grid, mover->move->draft, number, &new);
    return true;
}

static bool fill_spare_slot(const CellSite *site, uint8_t *colours, int code, uint8_t colour)
{
    uint8_t old = colours[code];
    colours[code] = colour;
    bool fits = site_takes(site, colours);
    colours[code] = fits ? colour : old;
    return fits;
}

void cell_shuffle(const Mover *mover, int number, const Shuffle shuffle, int source)
{
    const CellGrid *grid = mover->grid;
    uint8_t old[MAX_CODES];
    uint8_t colours[MAX_CODES];
    mover_read_colours(mover, number, old);
    for (int code = 0; code < MAX_CODES; code++)
        colours[shuffle[code]] = old[code];
    if (source != NOWHERE) {
        mover_read_colours(mover, source, old);
        for (int code = grid_first_own_code(grid); code < grid_code_count(grid); code++)
            fill_spare_slot(&grid->sites[number], colours, code, old[code]);
    }
    recolour(mover, number, colours, shuffle);
}

bool cell_put_colour(const Mover *mover, int number, int code, uint8_t colour, bool may_swap)
{
    uint8_t colours[MAX_CODES];
    mover_read_colours(mover, number, colours);
    if (!fill_spare_slot(&mover->grid->sites[number], colours, code, colour)) {
        uint32_t holders = codes_with(colours, colour) & UINT32_MAX << grid_first_own_code(mover->grid);
        if (!may_swap || !holders)
            return false;
        colours[lowest_bit(holders)] = colours[code];
        colours[code] = colour;
    }
    return recolour(mover, number, colours, no_shuffle);
}

bool cell_take_colours(const Mover *mover, int number, uint8_t *colours, uint32_t required)
{
    const CellGrid *grid = mover->grid;
    const CellSite *site = &grid->sites[number];
    uint8_t old[MAX_CODES];
    mover_read_colours(mover, number, old);

    uint32_t missing = site_loose_colours(grid, site);
    for (uint32_t left = required; left; left &= left - 1)
        missing &= ~(1U << colours[lowest_bit(left)]);
    uint32_t spare = 0;
    for (int code = grid_first_own_code(grid); code < grid_code_count(grid); code++) {
        if (required >> code & 1)
            continue;
        bool is_held = site->held[code] != NO_COLOUR;
        colours[code] = is_held ? site->held[code] : colours[code];
        spare |= (~missing >> colours[code] & !is_held) << code;
        missing &= ~(1U << colours[code]);
    }
    if (count_bits(missing) > count_bits(spare))
        return false;
    for (; missing; missing &= missing - 1) {
        uint32_t where_it_was = codes_with(old, lowest_bit(missing)) & spare;
        int code = mover_pick(mover, where_it_was && mover_chance(mover, 50) ? where_it_was : spare);
        colours[code] = (uint8_t)lowest_bit(missing);
        spare &= ~(1U << code);
    }
    return recolour(mover, number, colours, no_shuffle);
}

bool cell_copy_colours(const Mover *mover, int number, int screen_source, int colour_source,
                       uint32_t required)
{
    uint8_t colours[MAX_CODES];
    uint8_t other[MAX_CODES];
    mover_read_colours(mover, screen_source, colours);
    mover_read_colours(mover, colour_source, other);
    colours[mover_colour_ram_code(mover)] = other[mover_colour_ram_code(mover)];
    return cell_take_colours(mover, number, colours, required);
}

// Gives nibbles that show the same pixels the same number. False if the cell has no such choice.
static bool classify_nibbles(const Mover *mover, int number, uint8_t classes[16])
{
    const CellSite *site = &mover->grid->sites[number];
    uint8_t colours[MAX_CODES];
    mover_read_colours(mover, number, colours);
    int first_alike[MAX_CODES] = {0, 1, 2, 3};
    bool has_choice = false;
    for (int code = 1; code < grid_code_count(mover->grid); code++) {
        uint32_t alike = codes_for_colour(site, colours, colours[code]);
        first_alike[code] = alike >> code & 1 ? lowest_bit(alike) : code;
        has_choice |= first_alike[code] != code && site->used >> colours[code] & 1;
    }
    // With two codes, a choice means that both show the same, and so does every nibble.
    for (int nibble = 0; has_choice && nibble < 16; nibble++)
        classes[nibble] = (uint8_t)(mover->grid->mode.pixel_width == 1
                                        ? 0
                                        : first_alike[nibble >> 2] << 2 | first_alike[nibble & 3]);
    return has_choice;
}

void cell_respell(const Mover *mover, int number)
{
    uint8_t classes[16];
    const CellSite *site = &mover->grid->sites[number];
    if (ABS(site->line_step) == 1 && mover_may_change(mover, number) &&
        classify_nibbles(mover, number, classes))
        move_respell(mover->move, MIN(site->bitmap, site_line(site, CELL_LINES - 1)), classes);
}

void cell_respell_byte(const Mover *mover, int number, int place, uint8_t value)
{
    uint8_t classes[16];
    uint8_t old = mover->move->draft->data[place];
    if (classify_nibbles(mover, number, classes) && classes[old >> 4] == classes[value >> 4] &&
        classes[old & 15] == classes[value & 15])
        draft_write(mover->move->draft, place, value);
}
