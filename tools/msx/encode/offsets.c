// Moves are picked by how many patterns a group of sprites adds to those of the rest, and then proved by
// scheduling the moved level.
#include "tools/msx/encode/offsets.h"

#include <string.h>

enum {
    REACH = 8, // pixels
    SAMPLED_FRAMES = 4096,
    LEAST_GAIN_SHARE = 50 // a move must save this part of its group's patterns
};

typedef struct {
    const SpriteSetup *setup;
    const ForegroundMask *mask;
    Level level; // with sprites of its own
} MovedLevel;

static bool sprites_touch(const ParallaxSprite *one, const ParallaxSprite *other)
{
    return one->parallax_x == other->parallax_x && one->parallax_y == other->parallax_y &&
           ABS(one->place.x - other->place.x) <= SHAPE_SIDE &&
           ABS(one->place.y - other->place.y) <= SHAPE_SIDE;
}

// Sprites that touch are one figure, and move together.
static void gather_group(const Level *level, int sprite, SpriteChoice *group)
{
    group->has[sprite] = true;
    const ParallaxSprite *one = level_sprite(level, sprite);
    for (int other = 0; other < (int)level->sprites->len; other++)
        if (!group->has[other] && (sprites_touch(one, level_sprite(level, other)) ||
                                   one->object == level_sprite(level, other)->object))
            gather_group(level, other, group);
}

static void move_group(const Level *level, const SpriteChoice *group, int x, int y)
{
    for (int sprite = 0; sprite < (int)level->sprites->len; sprite++) {
        level_sprite(level, sprite)->place.x += group->has[sprite] ? x : 0;
        level_sprite(level, sprite)->place.y += group->has[sprite] ? y : 0;
    }
}

// Those of the group's patterns that `known`, which may be NULL, lacks.
static RecordSet *patterns_of(const MovedLevel *moved, const SpriteChoice *group, const RecordSet *known)
{
    const Level *level = &moved->level;
    RecordSet *patterns = record_set_new(sizeof(SpriteShape));
    int stride = (level->frames / SAMPLED_FRAMES) | 1; // odd, so that it meets every phase of the tiles
    for (int number = 0; number < (int)level->sprites->len; number++) {
        const ParallaxSprite *sprite = level_sprite(level, number);
        for (int frame = 0; group->has[number] && frame < level->frames; frame += stride) {
            SpriteShape shape;
            Point camera = level->camera[frame];
            if (!mask_cut(moved->mask, sprite, camera, sprite_on_screen(sprite, camera), &shape))
                continue;
            shape = shape_moved_left(&shape, shape_left_margin(&shape));
            if (!known || record_set_find(known, &shape) < 0)
                record_set_intern(patterns, &shape);
        }
    }
    return patterns;
}

static int count_new_patterns(const MovedLevel *moved, const SpriteChoice *group, const RecordSet *known)
{
    g_autoptr(RecordSet) patterns = patterns_of(moved, group, known);
    return patterns->count;
}

static Demand *demand_of(const MovedLevel *moved)
{
    Violation violation;
    return demand_new(&moved->level, moved->mask, moved->setup, &violation, NULL);
}

// Makes the best legal move along one axis, and returns its length.
static int move_along(const MovedLevel *moved, const SpriteChoice *group, const RecordSet *known, Point axis)
{
    int counts[2 * REACH + 1];
    for (int distance = -REACH; distance <= REACH; distance++) {
        move_group(&moved->level, group, distance * axis.x, distance * axis.y);
        counts[distance + REACH] = count_new_patterns(moved, group, known);
        move_group(&moved->level, group, -distance * axis.x, -distance * axis.y);
    }
    counts[REACH] -= counts[REACH] / LEAST_GAIN_SHARE;
    for (;;) {
        int best = 0;
        for (int distance = -REACH; distance <= REACH; distance++)
            best = counts[distance + REACH] < counts[best + REACH] ? distance : best;
        if (best == 0)
            return 0;
        move_group(&moved->level, group, best * axis.x, best * axis.y);
        g_autoptr(Demand) legal = demand_of(moved);
        if (legal)
            return best;
        move_group(&moved->level, group, -best * axis.x, -best * axis.y);
        counts[best + REACH] = INT_MAX;
    }
}

static void move_groups(const MovedLevel *moved, GString *moves)
{
    int sprites = (int)moved->level.sprites->len;
    g_autofree SpriteChoice *groups = g_new0(SpriteChoice, (size_t)sprites + 1);
    SpriteChoice grouped = {0};
    int count = 0;
    for (int sprite = sprites - 1; sprite >= 0; sprite--) {
        if (grouped.has[sprite])
            continue;
        gather_group(&moved->level, sprite, &groups[count++]);
        gather_group(&moved->level, sprite, &grouped);
    }
    for (const SpriteChoice *group = groups; group < groups + count; group++) {
        SpriteChoice others = {0};
        for (int sprite = 0; sprite < sprites; sprite++)
            others.has[sprite] = !group->has[sprite];
        g_autoptr(RecordSet) known = patterns_of(moved, &others, NULL);
        int y = move_along(moved, group, known, (Point){0, 1});
        int x = move_along(moved, group, known, (Point){1, 0});
        g_autofree char *objects = list_objects(&moved->level, group);
        if (x || y)
            g_string_append_printf(moves, "  %+d,%+d  object%s %s\n", x, y, strchr(objects, ',') ? "s" : "",
                                   objects);
    }
}

void advise_offsets(const LevelDesign *design, const ForegroundMask *mask, GString *text)
{
    const GArray *originals = design->level->sprites;
    g_autoptr(GArray) sprites = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ParallaxSprite)),
                                                    originals->data, originals->len);
    MovedLevel moved = {design->setup, mask, *design->level};
    moved.level.sprites = sprites;
    g_autoptr(GString) moves = g_string_new(NULL);
    move_groups(&moved, moves);
    g_autoptr(Demand) demand = moves->len ? demand_of(&moved) : NULL;
    g_autoptr(UploadSchedule) after =
        demand ? schedule_find(demand, design->setup, design->effort, NULL) : NULL;
    const UploadSchedule *now = design->schedule;
    if (after && (after->peak < now->peak || (after->peak == now->peak && after->total < now->total)))
        g_string_append_printf(text, "These moves together give peak %d, %d uploads:\n%s", after->peak,
                               after->total, moves->str);
    else
        g_string_append_printf(text, "No moves of up to %d pixels were found that help.\n", REACH);
}
