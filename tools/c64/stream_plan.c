#include "tools/c64/stream_plan.h"

#include "lib/transfer.h"

const int plane_extents[PLANE_COUNT][AXIS_COUNT] = {
    [PLANE_COLOUR] = {2, 4, BITMAP_COLUMNS / 2, 1},
    [PLANE_BITMAP] = {2, 4, BITMAP_COLUMNS, 8},
    [PLANE_SCREEN] = {2, 4, BITMAP_COLUMNS, 1},
    [PLANE_SPRITES] = {2, 4, SPRITE_COLUMNS, 8},
};

int plan_section_at(const StreamPlan *plan, int row)
{
    int number = plan->section_count - 1;
    while (number > 0 && plan->sections[number].first_row > row)
        number--;
    return number;
}

static void transfer_layout(Transfer *way, StreamLayout *layout)
{
    static const char *const planes[] = {"colour", "bitmap", "screen", "sprite"};
    static const char *const steps[] = {"_half_step", "_row_step", "_column_step", "_line_step"};
    layout->size = transfer(way, layout->size, 1, UINT16_MAX, "buffer_size");
    layout->has_sprites = transfer(way, layout->has_sprites, 0, 1, "has_sprites");
    for (int name = 0; name < (layout->has_sprites ? PLANE_COUNT : PLANE_SPRITES); name++) {
        StreamPlane *plane = &layout->planes[name];
        int lowest = 0;
        int highest = 0;
        for (int axis = 0; axis < (plane_extents[name][AXIS_LINE] > 1 ? AXIS_COUNT : AXIS_LINE); axis++) {
            int step = transfer(way, plane->steps[axis], -layout->size, layout->size, "%s%s", planes[name],
                                steps[axis]);
            plane->steps[axis] = step;
            *(step < 0 ? &lowest : &highest) += step * (plane_extents[name][axis] - 1);
        }
        plane->offset = transfer(way, plane->offset, -lowest, layout->size - 1 - highest, "%s%s",
                                 planes[name], "_offset");
    }
}

static void transfer_sprites(Transfer *way, const char *prefix, SpriteColours *sprites)
{
    uint8_t *own = sprites->own;
    sprites->code_01 = (uint8_t)transfer(way, sprites->code_01, 0, 15, "%ssprite_colour_01", prefix);
    own[0] = (uint8_t)transfer(way, own[0], 0, 15, "%ssprite_colour_10", prefix);
    sprites->code_11 = (uint8_t)transfer(way, sprites->code_11, 0, 15, "%ssprite_colour_11", prefix);
    for (int sprite = 1; sprite < BORDER_SPRITES; sprite++)
        own[sprite] = (uint8_t)transfer_optional(way, own[sprite], own[0], 0, 15, "%ssprite_%d_colour_10",
                                                 prefix, sprite);
}

static void transfer_plan(Transfer *way, StreamPlan *plan)
{
    plan->rows = transfer(way, plan->rows, 1, MAX_STREAM_ROWS, "rows");
    transfer(way, plan_buffer_count(plan), plan_buffer_count(plan), plan_buffer_count(plan), "buffers");
    plan->border = transfer(way, plan->border, 0, 15, "border");
    transfer_layout(way, &plan->layout);
    plan->section_count = transfer(way, plan->section_count, 1, MAX_SECTIONS, "sections");
    for (int number = 0; number < plan->section_count; number++) {
        SectionPlan *section = &plan->sections[number];
        g_autofree char *prefix = g_strdup_printf("section_%d_", number);
        int earliest = number ? section[-1].first_row + 1 : 0;
        section->first_row = transfer(way, section->first_row, earliest, number ? plan->rows - 1 : 0, "%s%s",
                                      prefix, "first_row");
        section->mode = c64_mode_with(
            transfer(way, section->mode && section->mode->mcm, 0, 1, "%s%s", prefix, "multicolour"));
        section->background = transfer(way, section->background, 0, 15, "%s%s", prefix, "background");
        if (plan->layout.has_sprites)
            transfer_sprites(way, prefix, &section->sprites);
    }
    plan->opens_borders =
        transfer_optional(way, plan->opens_borders, 0, 0, plan->layout.has_sprites, "open_borders");
    plan->music_checksum =
        transfer_optional(way, plan->music_checksum, NO_MUSIC, 0, INT_MAX, "music_checksum");
}

void plan_write(const StreamPlan *plan, Asset *asset)
{
    StreamPlan copy = *plan;
    transfer_plan(&(Transfer){.to = asset}, &copy);
}

StreamPlan plan_of(const Asset *asset)
{
    StreamPlan plan = {0};
    transfer_plan(&(Transfer){.from = asset}, &plan);
    return plan;
}

bool plan_read(const Asset *asset, StreamPlan *plan, GError **error)
{
    *plan = (StreamPlan){0};
    Transfer way = {.from = asset};
    transfer_plan(&way, plan);
    if (!transfer_check(&way, error))
        return false;
    bool fits = (int)asset->buffers->len == plan_buffer_count(plan) && asset->palette_size == C64_COLOURS;
    for (guint at = 0; fits && at < asset->buffers->len; at++)
        fits = (int)g_bytes_get_size(asset_buffer(asset, at)->raw) == plan->layout.size;
    return fits || fail(error, "the asset is damaged: it needs 16 colours and %d buffers of %d bytes",
                        plan_buffer_count(plan), plan->layout.size);
}
