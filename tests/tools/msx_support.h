// Random levels, converted without the command line.
#pragma once

#include "tests/support.h"
#include "tools/msx/compare/composite.h"
#include "tools/msx/encode/game.h"

typedef struct {
    Game *game;
    Level *level;
    Demand *demand;
    UploadSchedule *schedule;
    Asset *asset;
    GameLayout layout;
    StoredLevel stored;
    Gameplay *gameplay;
} MsxSample;

// Blocks with ragged edges, in one colour.
static inline void draw_foreground(Random *random, Level *level)
{
    int block = 5 + random_below(random, 20);
    uint32_t salt = random_next(random);
    g_autofree Ink *pixels = g_new(Ink, (size_t)(level->area.width * level->area.height));
    for (int at = 0; at < level->area.width * level->area.height; at++) {
        int x = at % level->area.width + random_one_in(random, 40);
        Random cell = {salt + (uint32_t)(x / block * 1000 + at / level->area.width / block)};
        pixels[at] = random_one_in(&cell, 3) ? 0777 : NO_INK;
    }
    level_set_foreground(level, pixels);
}

// Two to a row of the screen, so that they keep the rules while the camera stays within 8 lines.
static inline void add_sprites(Random *random, Level *level)
{
    static const int rows[] = {-6, 20, 46, 72, 104, 130, 156, 184};
    for (int number = 0; number < 16; number++) {
        ParallaxSprite sprite = {g_strdup("a sprite"),
                                 number,
                                 {random_below(random, random_one_in(random, 2) ? 20 : 300),
                                  rows[number / 2] + random_below(random, 8)},
                                 MILLION / 4 * (int64_t)random_below(random, 4),
                                 MILLION / 2 * (int64_t)random_below(random, 3)};
        unsigned columns = 0xffffU >> random_below(random, 6) << random_below(random, 4);
        for (int row = 0; row < SHAPE_SIDE; row++) {
            sprite.shape.rows[row] =
                (uint16_t)(random_one_in(random, 4) ? random_next(random) & columns : columns);
            sprite.inks[row] = sprite.shape.rows[row] ? (Ink)(1 + random_below(random, 7)) : NO_INK;
        }
        g_array_append_val(level->sprites, sprite);
    }
}

static inline Level *random_level(Random *random, int frames)
{
    Level *level = level_new(random_one_in(random, 2) ? SHORT_SCREEN : TALL_SCREEN);
    level->split = 96;
    level->frames = frames;
    level->camera = g_new(Point, (size_t)frames);
    level->area = (Rect){0, 0, 1024, 224};
    Point camera = {0, 0};
    Point speed = {2, 0};
    for (int frame = 0; frame < frames; frame++) {
        level->camera[frame] = camera;
        if (random_one_in(random, 30))
            speed = (Point){random_below(random, 12) - 4, random_below(random, 3) - 1};
        camera = (Point){CLAMP(camera.x + speed.x, 0, 1024 - SCREEN_WIDTH), CLAMP(camera.y + speed.y, 0, 8)};
    }
    draw_foreground(random, level);
    add_sprites(random, level);
    return level;
}

// Spreads four times as many along the level, so close together that some overlap.
static inline void make_landmarks(Random *random, Level *level)
{
    for (int more = 0; more < 3; more++)
        add_sprites(random, level);
    for (int number = 0; number < (int)level->sprites->len; number++) {
        ParallaxSprite *sprite = level_sprite(level, number);
        sprite->is_landmark = true;
        sprite->place.x = number / 16 * 180 + random_below(random, 24);
        sprite->parallax_x = MILLION / 2 + MILLION / 16 * (int64_t)random_below(random, 3);
    }
}

typedef struct {
    bool is_reversible, has_landmarks;
    MapperKind mapper;
    bool is_planned_for_forwards; // whatever is written
} SampleKind;

static inline MsxSample sample_of_kind(int seed, int frames, SampleKind kind)
{
    Random random = {(uint64_t)seed};
    MsxSample sample = {game_new(&(SpriteSetup){0}), random_level(&random, frames)};
    sample.game->mapper = kind.mapper;
    SpriteSetup *setup = &sample.game->setup;
    Gameplay *gameplay = sample.gameplay = g_new(Gameplay, 1);
    *setup = (SpriteSetup){sample.level->lines,
                           6 * random_below(&random, 3),
                           {8, 8},
                           4,
                           {2 + 2 * random_below(&random, 8), 2 + 2 * random_below(&random, 8)},
                           8 + random_below(&random, 32),
                           1 + seed % 2,
                           seed % 3 == 2,
                           kind.is_reversible};
    if (kind.has_landmarks) {
        make_landmarks(&random, sample.level);
        *setup =
            (SpriteSetup){setup->lines, 0, {16, 16}, 8, {8, 8}, 8, setup->phases, false, kind.is_reversible};
    }
    *gameplay = (Gameplay){3, setup->phases, {{{{1}}, {{2}}, {{3}}}, {{{1}}, {{4}}, {{5}}}}};

    GError *error = NULL;
    Violation violation;
    LevelPalette palette = standard_palette;
    g_autoptr(ForegroundMask) mask = mask_new(sample.level);
    sample.demand = demand_new(sample.level, mask, setup, &violation, &error);
    ck_assert_msg(sample.demand && palette_fit(&palette, sample.level, &error), "%s", error->message);
    SpriteSetup planned = *setup;
    planned.is_reversible &= !kind.is_planned_for_forwards;
    sample.schedule = schedule_find(sample.demand, &planned, EFFORT_FAST, &error);
    Repainting repainting = repaint_foreground(sample.level, &palette);
    LevelDesign design = {setup,       gameplay,      sample.level,   &palette,
                          &repainting, sample.demand, sample.schedule};
    ck_assert_msg(sample.schedule && game_add_level(sample.game, &design, &error), "%s", error->message);
    g_free(repainting.entries);
    sample.asset = game_asset(sample.game, 0, 1, &no_packer, NULL);
    ck_assert(game_layout_read(sample.asset, &sample.layout, NULL));
    ck_assert(stored_level_open(sample.asset, &sample.layout, 0, &sample.stored, NULL));
    return sample;
}

static inline MsxSample sample_new(int seed, int frames)
{
    return sample_of_kind(seed, frames, (SampleKind){0});
}

static inline void sample_clear(MsxSample *sample)
{
    game_free(sample->game);
    g_free(sample->gameplay);
    level_free(sample->level);
    demand_free(sample->demand);
    schedule_free(sample->schedule);
    asset_free(sample->asset);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsxSample, sample_clear)
