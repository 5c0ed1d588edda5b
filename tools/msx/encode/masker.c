#include "tools/msx/encode/masker.h"

struct ForegroundMask {
    Rect area; // with the margins
    int lines;
    int stride;
    uint8_t *bits;
};

typedef struct {
    int sprite, half;
    Point place;
    SpriteShape shape;
    DontCare dont_care;
} Cutout;

// The sprites that can be seen on one frame, front to back.
typedef struct {
    int frame;
    int count;
    Cutout cutouts[MAX_SPRITES];
} FrameCutouts;

Point sprite_on_screen(const ParallaxSprite *sprite, Point camera)
{
    int x = sprite->place.x + SHAPE_SIDE - floor_divide(camera.x * sprite->parallax_x, MILLION);
    int laps = sprite->is_landmark ? 0 : floor_divide(x, WRAP_WIDTH);
    return (Point){x - laps * WRAP_WIDTH - SHAPE_SIDE,
                   sprite->place.y - floor_divide(camera.y * sprite->parallax_y, MILLION)};
}

ForegroundMask *mask_new(const Level *level)
{
    Rect area = level->area;
    ForegroundMask *mask = g_new(ForegroundMask, 1);
    *mask = (ForegroundMask){
        {area.x - SHAPE_SIDE, area.y - SHAPE_SIDE, area.width + 3 * SHAPE_SIDE, area.height + 2 * SHAPE_SIDE},
        level->lines};
    mask->stride = mask->area.width / 8;
    mask->bits = g_new0(uint8_t, (size_t)(mask->stride * mask->area.height));
    for (int y = 0; y < area.height; y++) {
        uint8_t *line = mask->bits + (y + SHAPE_SIDE) * mask->stride + SHAPE_SIDE / 8;
        for (int byte = 0; byte < area.width / 8; byte++) {
            const Ink *pixels = level_pixels(level, 8 * byte, y);
            unsigned bits = 0;
            for (int bit = 0; bit < 8; bit++)
                bits = bits << 1 | (pixels[bit] != NO_INK);
            line[byte] = (uint8_t)bits;
        }
    }
    return mask;
}

void mask_free(ForegroundMask *mask)
{
    g_free(mask->bits);
    g_free(mask);
}

static bool row_is_on_screen(int lines, Point place, int row)
{
    return place.y + row >= 0 && place.y + row < lines;
}

bool mask_cut(const ForegroundMask *mask, const ParallaxSprite *sprite, Point camera, Point place,
              SpriteShape *left)
{
    if (place.y <= -SHAPE_SIDE || place.y >= mask->lines || place.x <= -SHAPE_SIDE || place.x >= SCREEN_WIDTH)
        return false;
    int x = camera.x + place.x - mask->area.x;
    const uint8_t *bytes = mask->bits + (camera.y + place.y - mask->area.y) * mask->stride + x / 8;
    for (int row = 0; row < SHAPE_SIDE; row++, bytes += mask->stride) {
        unsigned foreground = (unsigned)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]) >> (8 - x % 8);
        left->rows[row] =
            row_is_on_screen(mask->lines, place, row) ? (uint16_t)(sprite->shape.rows[row] & ~foreground) : 0;
    }
    return shape_columns(left) & columns_on_screen(place.x);
}

// The scene holds the sprites in front of this one.
static DontCare find_dont_care(const FrameCutouts *scene, const Cutout *cutout, int lines)
{
    SpriteShape unseen;
    for (int row = 0; row < SHAPE_SIDE; row++)
        unseen.rows[row] = row_is_on_screen(lines, cutout->place, row)
                               ? (uint16_t)~columns_on_screen(cutout->place.x)
                               : 0xffff;
    for (const Cutout *front = scene->cutouts; front < scene->cutouts + scene->count; front++) {
        Point offset = {cutout->place.x - front->place.x, cutout->place.y - front->place.y};
        if (ABS(offset.x) >= SHAPE_SIDE)
            continue;
        for (int row = MAX(-offset.y, 0); row < MIN(SHAPE_SIDE - offset.y, SHAPE_SIDE); row++)
            unseen.rows[row] |= row_moved_left(front->shape.rows[row + offset.y], offset.x);
    }
    DontCare dont_care = {cutout->place.x};
    for (int word = 0; word < SHAPE_WORDS; word++) {
        dont_care.required.words[word] = cutout->shape.words[word] & ~unseen.words[word];
        dont_care.allowed.words[word] = cutout->shape.words[word] | unseen.words[word];
    }
    return dont_care;
}

static void cut_scene(const Level *level, const ForegroundMask *mask, FrameCutouts *scene)
{
    scene->count = 0;
    Point camera = level->camera[scene->frame];
    for (int number = 0; number < (int)level->sprites->len; number++) {
        const ParallaxSprite *sprite = level_sprite(level, number);
        Cutout *cutout = &scene->cutouts[scene->count];
        cutout->sprite = number;
        cutout->place = sprite_on_screen(sprite, camera);
        cutout->half = cutout->place.y < level->split ? UPPER : LOWER;
        if (!mask_cut(mask, sprite, camera, cutout->place, &cutout->shape))
            continue;
        cutout->dont_care = find_dont_care(scene, cutout, level->lines);
        if (shape_columns(&cutout->dont_care.required))
            scene->count++;
    }
}

static bool covers_line(const Cutout *cutout, int line)
{
    return cutout->place.y <= line && line < cutout->place.y + SHAPE_SIDE;
}

// Sets `crowd` to the sprites that break the rule.
static bool check_cutout(const Level *level, const SpriteSetup *setup, const FrameCutouts *scene,
                         const Cutout *cutout, SpriteChoice *crowd, GError **error)
{
    const char *name = level_sprite(level, cutout->sprite)->name;
    int top = cutout->place.y;
    if (top < level->split && top + SHAPE_SIDE > level->split) {
        crowd->has[cutout->sprite] = true;
        return fail(
            error,
            "%s lies across the split on frame %d: it covers lines %d to %d, and the lower half begins "
            "at %d; move it or the split",
            name, scene->frame, top, top + SHAPE_SIDE - 1, level->split);
    }
    // The most crowded line is always some sprite's first.
    int line = MAX(top, 0);
    int in_half = 0;
    int on_line = 0;
    const Cutout *end = scene->cutouts + scene->count;
    for (const Cutout *other = scene->cutouts; other < end; other++) {
        in_half += other->half == cutout->half;
        on_line += covers_line(other, line);
    }
    bool line_is_full = on_line > setup->sprites_on_a_line;
    if (!line_is_full && in_half <= setup->sprites[cutout->half])
        return true;
    for (const Cutout *other = scene->cutouts; other < end; other++)
        crowd->has[other->sprite] = line_is_full ? covers_line(other, line) : other->half == cutout->half;
    g_autofree char *objects = list_objects(level, crowd);
    const char *half = cutout->half == UPPER ? "upper" : "lower";
    if (line_is_full)
        return fail(
            error,
            "%s is one of %d sprites on line %d of frame %d (objects %s), and --line-sprites allows %d", name,
            on_line, line, scene->frame, objects, setup->sprites_on_a_line);
    return fail(error,
                "%s is one of %d sprites in the %s half of frame %d (objects %s), and --%s-sprites allows %d",
                name, in_half, half, scene->frame, objects, half, setup->sprites[cutout->half]);
}

static void add_need(Demand *demand, const Cutout *cutout)
{
    const DontCare *dont_care = &cutout->dont_care;
    int margin = shape_left_margin(&cutout->shape);
    SpriteShape pattern = shape_moved_left(&cutout->shape, margin);
    bool is_exact = shape_is_within(&dont_care->allowed, &dont_care->required);
    Need need = {record_set_intern(demand->patterns, &pattern),
                 is_exact ? EXACT : (int)demand->dont_cares->len, (int16_t)(cutout->place.x + margin),
                 (int16_t)cutout->place.y, (uint16_t)cutout->sprite};
    g_array_append_val(demand->needs, need);
    if (!is_exact)
        g_array_append_vals(demand->dont_cares, dont_care, 1);
}

// A half may hold several layers. The one whose sprites are shown most often stands for them all.
static void find_drifts(const Level *level, int half, Demand *demand)
{
    int needs[MAX_SPRITES] = {0};
    for (int view = half; view < HALVES * level->frames; view += HALVES)
        for (int at = demand->first[view]; at < demand->first[view + 1]; at++)
            needs[demand_need(demand, at)->sprite]++;
    int64_t factor = 0;
    for (int sprite = 0, most = 0; sprite < (int)level->sprites->len; sprite++) {
        int count = 0;
        for (int other = 0; other < (int)level->sprites->len; other++)
            if (level_sprite(level, other)->parallax_x == level_sprite(level, sprite)->parallax_x)
                count += needs[other];
        factor = count > most ? level_sprite(level, sprite)->parallax_x : factor;
        most = MAX(most, count);
    }
    for (int frame = 0; frame < level->frames; frame++) {
        int x = level->camera[frame].x;
        demand->drifts[HALVES * frame + half] = x - floor_divide(x * factor, MILLION);
    }
}

Demand *demand_new(const Level *level, const ForegroundMask *mask, const SpriteSetup *setup,
                   Violation *violation, GError **error)
{
    g_autoptr(Demand) demand = g_new(Demand, 1);
    *demand = (Demand){level->frames, g_new0(int, (size_t)(HALVES * level->frames + 1)),
                       g_array_new(FALSE, FALSE, sizeof(Need)), g_array_new(FALSE, FALSE, sizeof(DontCare)),
                       record_set_new(sizeof(SpriteShape))};
    g_autofree FrameCutouts *scene = g_new(FrameCutouts, 1);
    *violation = (Violation){0};
    for (int frame = 0; frame < level->frames; frame++) {
        scene->frame = violation->frame = frame;
        cut_scene(level, mask, scene);
        for (int at = 0; at < scene->count; at++)
            if (!check_cutout(level, setup, scene, &scene->cutouts[at], &violation->sprites, error))
                return NULL;
        for (int half = 0; half < HALVES; half++) {
            for (int at = 0; at < scene->count; at++)
                if (scene->cutouts[at].half == half)
                    add_need(demand, &scene->cutouts[at]);
            demand->first[HALVES * frame + half + 1] = (int)demand->needs->len;
        }
    }
    demand->drifts = g_new(int, (size_t)(HALVES * level->frames));
    find_drifts(level, UPPER, demand);
    find_drifts(level, LOWER, demand);
    violation->frame = 0;
    return g_steal_pointer(&demand);
}

void demand_free(Demand *demand)
{
    g_free(demand->first);
    g_free(demand->drifts);
    g_array_unref(demand->needs);
    g_array_unref(demand->dont_cares);
    record_set_free(demand->patterns);
    g_free(demand);
}
