#include "tools/c64/encode/builder.h"

#include "formats/bytes.h"
#include "tools/c64/encode/moves.h"
#include "tools/c64/encode/start.h"
#include "tools/c64/fit/join.h"

enum {
    FIRST_HEAT = 70,
    LAST_HEAT = 4
};

// The rows that one section has in one buffer.
typedef struct {
    const Builder *builder;
    const StreamLayout *layout; // as the search sees it
    int section_number;
    const Section *section;
    const SectionRegisters *registers;
    int buffer_row, section_row, rows;
} BufferPart;

static bool find_join(const Builder *builder, int section, SectionRegisters registers, Join *join)
{
    return join_find(builder->sections->pdata[section], builder->registers[section - 1], registers, join);
}

bool builder_allows(const Builder *builder, int section, SectionRegisters registers)
{
    Join join;
    return section == 0 || !builder->plan.opens_borders || find_join(builder, section, registers, &join);
}

void builder_choose(Builder *builder, int section, SectionRegisters registers)
{
    SectionPlan *plan = &builder->plan.sections[section];
    builder->registers[section] = registers;
    plan->background = plan->mode->has_background ? registers.background : 0;
    plan->sprites = registers.sprites;
    if (section + 1 < builder->plan.section_count)
        builder_choose_first(builder, section + 1);
}

void builder_choose_first(Builder *builder, int section)
{
    const GArray *choices = ((const Section *)builder->sections->pdata[section])->choices;
    const SectionRegisters *choice = &g_array_index(choices, SectionRegisters, 0);
    while (!builder_allows(builder, section, *choice))
        choice++;
    builder_choose(builder, section, *choice);
}

// The join at the part's top or bottom. False if there is none.
static bool part_join(const BufferPart *part, bool is_below, Join *join)
{
    const Builder *builder = part->builder;
    int lower = part->section_number + is_below;
    bool is_at_end =
        is_below ? part->section_row + part->rows == section_rows(part->section) : part->section_row == 0;
    return builder->plan.opens_borders && is_at_end && lower > 0 && lower < builder->plan.section_count &&
           find_join(builder, lower, builder->registers[lower], join);
}

static void paint_sprites(const BufferPart *part, uint8_t *data)
{
    const Section *section = part->section;
    Join joins[2];
    const bool has_join[] = {part_join(part, false, &joins[0]), part_join(part, true, &joins[1])};
    for (int y = 0; section->whole && y < 8 * part->rows; y++) {
        for (int column = 0; column < SPRITE_COLUMNS; column++) {
            bool is_right = column >= LEFT_COLUMNS;
            const uint8_t *pixels = section_border(section, 8 * part->section_row + y, column);
            data[plane_place(&part->layout->planes[PLANE_SPRITES], part->buffer_row + y / 8, column, y % 8)] =
                has_join[is_right] && y == (is_right ? 8 * part->rows - 1 : 0)
                    ? joins[is_right].sprites[column]
                    : (uint8_t)section_sprite_byte(pixels, column, section->mode, *part->registers);
        }
    }
}

static bool must_be_neutral(const BufferPart *part, int row)
{
    const StreamPlan *plan = &part->builder->plan;
    int later = plan_section_at(plan, plan->sections[part->section_number].first_row + row + NEUTRAL_ROWS);
    return part->builder->hides_mode_change && plan->sections[later].mode != part->section->mode;
}

// What the stream asks of a cell, beyond the user's rules.
static void hold_slots(const BufferPart *part, int row, int column, CellSite *site)
{
    const Section *section = part->section;
    int paper = part->registers->background;
    const uint8_t *code_of = section->mode->code_of;
    // Whatever code 0 holds may give way.
    bool is_free = codes_with(site->held, NO_COLOUR) >> 1 == 7;
    if (!section->mode->has_background && column == BITMAP_COLUMNS - 1 &&
        section_row_shows(section, row, paper)) {
        site->held[code_of[SLOT_SCREEN_LOW]] = (uint8_t)paper;
    } else if (is_free && count_bits(site->used) == 1 && must_be_neutral(part, row)) {
        // With its one colour in both screen nibbles, a cell that reads only those shows the same in either
        // mode.
        memset(site->held, NO_COLOUR, MAX_CODES);
        site->held[code_of[SLOT_SCREEN_HIGH]] = site->held[code_of[SLOT_SCREEN_LOW]] =
            (uint8_t)lowest_bit(site->used);
    }
}

static CellGrid *grid_of(const BufferPart *part, const Image *picture)
{
    const StreamPlane *planes = part->layout->planes;
    const Section *section = part->section;
    CellGrid *grid = grid_new_unplaced(picture, &section->rules, section->mode, part->registers->background,
                                       part->layout->size);
    for (int number = 0; number < grid->count; number++) {
        int row = part->buffer_row + number / BITMAP_COLUMNS;
        int column = number % BITMAP_COLUMNS;
        grid_place(grid, number,
                   (CellPlaces){plane_place(&planes[PLANE_BITMAP], row, column, 0),
                                planes[PLANE_BITMAP].steps[AXIS_LINE],
                                plane_place(&planes[PLANE_SCREEN], row, column, 0),
                                plane_place(&planes[PLANE_COLOUR], row, column / 2, 0), column % 2 * 4});
        hold_slots(part, part->section_row + number / BITMAP_COLUMNS, column, &grid->sites[number]);
    }
    Join join;
    bool has_join = part_join(part, true, &join);
    for (int column = 0; has_join && column < BITMAP_COLUMNS; column++)
        if (join.is_held[column])
            memcpy(grid->sites[grid->count - BITMAP_COLUMNS + column].held, join.held[column], MAX_CODES);
    return grid;
}

static void fill_part(const BufferPart *part, BufferEffort effort, uint8_t *data)
{
    const CostModel *model = part->builder->model;
    size_t size = (size_t)part->layout->size;
    // A view of the section's rows, which owns nothing.
    Image picture = {8 * BITMAP_COLUMNS, 8 * part->rows,
                     .indices = part->section->bitmap->indices + 64 * BITMAP_COLUMNS * part->section_row};
    g_autoptr(CellGrid) grid = grid_of(part, &picture);
    paint_sprites(part, data);
    memcpy(grid->surround, data, size);
    g_autofree uint8_t *arranged = start_find(grid, model, effort.start_tries, 1).data;
    if (effort.work_per_cell)
        cells_anneal(grid, model, &(Schedule){effort.work_per_cell, FIRST_HEAT, LAST_HEAT, .threads = 1}, 1,
                     arranged);
    memcpy(data, arranged, size);
}

GBytes *builder_fill(const Builder *builder, int number, BufferEffort effort, int *bits)
{
    const StreamPlan *plan = &builder->plan;
    StreamLayout layout = builder->model->backwards ? layout_reversed(plan->layout) : plan->layout;
    uint8_t *data = g_malloc0((size_t)layout.size);
    int top = number * BUFFER_ROWS;
    for (int row = top; row < MIN(top + BUFFER_ROWS, plan->rows);) {
        int at = plan_section_at(plan, row);
        BufferPart part = {builder,
                           &layout,
                           at,
                           builder->sections->pdata[at],
                           &builder->registers[at],
                           row - top,
                           row - plan->sections[at].first_row};
        part.rows = MIN(BUFFER_ROWS - part.buffer_row, section_rows(part.section) - part.section_row);
        fill_part(&part, effort, data);
        row += part.rows;
    }
    if (!builder->packer->predict)
        *bits = estimate_bits(builder->model, data, layout.size);
    if (builder->model->backwards)
        reverse_bytes(data, layout.size);
    GBytes *buffer = g_bytes_new_take(data, (size_t)layout.size);
    if (builder->packer->predict)
        *bits = 8 * builder->packer->predict(buffer);
    return buffer;
}
