#include "tools/msx/convert.h"

#include "formats/explanation.h"
#include "lib/cli/batch.h"
#include "lib/self_check.h"
#include "tools/msx/advice.h"
#include "tools/msx/compare.h"
#include "tools/msx/delivery.h"
#include "tools/msx/verify.h"

const Option msx_options[] = {
    EFFORT_OPTION,
    {"packer", "none|zx0|lz4|zstd", "what packs the buffers (default: none, which the player needs)",
     .recorded = true},
    {"palette", "FILE", "the game's 16 colours, as .gpl (default: each level gets its own)", .recorded = true,
     .may_be_path = true},
    GAMEPLAY_OPTION,
    MAX_UPLOADS_OPTION,
    {"advice", "FILE", "write what costs most and which moves would help; - is standard output"},
    SYNTAX_OPTION("sjasm|sjasmplus|pasmo|sdasz80|z88dk"),
    {0},
};

bool check_convert(const Settings *settings, GError **error)
{
    Setup setup;
    guint levels = g_strv_length(settings->inputs);
    if (levels > MAX_LEVELS)
        return fail_usage(error, "%u levels are named, and the limit is %d", levels, MAX_LEVELS);
    if (levels > 1 && !names_each_level(settings_text(settings, "explain", "%")))
        return fail_usage(error, "with several levels, --explain needs a %% in its name");
    return setup_parse(settings, NULL, &setup, error);
}

// The frame with the sprites in front, so that all can be seen, and those that break a rule marked.
static bool explain(Job *job, const Level *level, Breach breach, GError **error)
{
    if (!settings_has(job->settings, "explain"))
        return !breach.sprites;
    g_autoptr(Image) picture = image_new(SCREEN_WIDTH, level->lines, false, NULL);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    Point camera = level->camera[breach.frame];
    for (int at = 0; at < SCREEN_WIDTH * level->lines; at++) {
        Ink ink = level_line(level, camera, at / SCREEN_WIDTH)[at % SCREEN_WIDTH];
        picture->pixels[at] = ink_colour(ink == NO_INK ? level->background : ink);
    }
    for (int number = (int)level->sprites->len - 1; number >= 0; number--) {
        const Sprite *sprite = level_sprite(level, number);
        Point place = sprite_on_screen(sprite, camera);
        Rect mark = {place.x, place.y, SHAPE_SIDE, SHAPE_SIDE};
        if (breach.sprites >> number & 1)
            g_array_append_val(marks, mark);
        for (int y = MAX(place.y, 0); y < MIN(place.y + SHAPE_SIDE, level->lines); y++)
            for (int x = MAX(place.x, 0); x < MIN(place.x + SHAPE_SIDE, SCREEN_WIDTH); x++)
                if (sprite->shape.rows[y - place.y] << (x - place.x) & 0x8000)
                    picture->pixels[y * SCREEN_WIDTH + x] = ink_colour(sprite->inks[y - place.y]);
    }
    return breach.sprites ? explanation_refuse(job, picture, marks, error)
                          : explanation_write(job, picture, marks, error);
}

static void note_unseen_sprites(Job *job, const Level *level, const Demand *demand)
{
    uint32_t unseen = (uint32_t)(((uint64_t)1 << level->sprites->len) - 1);
    for (guint need = 0; need < demand->needs->len; need++)
        unseen &= ~(1U << demand_need(demand, (int)need)->sprite);
    g_autofree char *objects = list_objects(level, unseen);
    if (unseen)
        job_note(job,
                 "sprites of these objects are never seen: %s; if the sky is painted, see --layers and "
                 "--transparent",
                 objects);
}

static bool write_advice(Job *job, GString *advice, GError **error)
{
    g_autofree char *path = job_expand(job, settings_text(job->settings, "advice", NULL));
    g_autoptr(GBytes) text = g_bytes_new(advice->str, advice->len);
    g_string_truncate(advice, 0);
    return job_add_file(job, path, text, error);
}

// A build that fails writes no files, so its advice goes with the messages.
static bool check_peak(Job *job, const Design *design, const char *advice, GError **error)
{
    const Schedule *schedule = design->schedule;
    int most = settings_number(job->settings, "max-uploads", INT_MAX);
    job_note(job, "peak uploads a frame: %d (lower bound %d); %d in %d frames", schedule->peak,
             schedule->bound, schedule->total, design->level->frames);
    if (schedule->peak <= most)
        return true;
    g_string_append(job->messages, advice);
    Stretch stretch = busiest_stretch(design, NULL);
    return fail(
        error,
        "the peak is %d uploads a frame, and --max-uploads allows %d; frames %d to %d need most (%d); "
        "--advice says what would help",
        schedule->peak, most, stretch.first, stretch.last, stretch.uploads);
}

static bool play_last_level(const Game *game, const Level *level, GError **error)
{
    Stage stage;
    Costs costs = {0};
    g_autoptr(Asset) asset = game_asset(game, (int)game->levels->len - 1, 1, &no_packer, error);
    if (!asset)
        return false;
    if (stage_open(asset, 0, &stage, error) && compare_level(&stage, level, &game->gameplay, &costs, error))
        return true;
    return self_check_failed(error);
}

static bool convert_level(Job *job, Game *game, Palette palette, GString *advice, GError **error)
{
    const Setup *setup = &game->setup;
    g_autoptr(Level) level = level_read(job, job->input, setup, palette.inks, NULL, error);
    if (!level)
        return false;
    Breach breach;
    g_autoptr(Mask) mask = mask_new(level);
    g_autoptr(Demand) demand = demand_new(level, mask, setup, &breach, error);
    g_autoptr(GString) reason = g_string_new(NULL);
    if (!explain(job, level, breach, error) || !palette_fit(&palette, level, reason, error))
        return false;
    if (reason->len)
        job_note(job, "the foreground is shown as a silhouette, because SCREEN 4 cannot colour it: %s",
                 reason->str);
    note_unseen_sprites(job, level, demand);
    Effort effort = settings_effort(job->settings);
    g_autoptr(Schedule) schedule = schedule_find(demand, setup, effort, error);
    Design design = {setup, &game->gameplay, level, &palette, demand, schedule, effort};
    if (!schedule)
        return false;
    const char *advice_path = settings_text(job->settings, "advice", NULL);
    g_autofree char *name = g_filename_display_basename(job->input);
    size_t advised = advice->len;
    if (advice_path)
        advise(&design, mask, name, advice);
    return check_peak(job, &design, advice->str + advised, error) && game_add_level(game, &design, error) &&
           play_last_level(game, level, error) &&
           (!advice_path || !names_each_level(advice_path) || write_advice(job, advice, error));
}

// A bad level does not keep the others from being checked, but nothing is written, since all share the
// patterns.
static bool convert_levels(Job *job, Game *game, const Palette *palette, GString *advice, GError **error)
{
    int failures = 0;
    for (int number = 0; number < job->input_count; number++) {
        Job of_level = *job;
        of_level.input = of_level.subject = job->inputs[number];
        g_autofree char *explanation = job_expand(&of_level, settings_text(job->settings, "explain", ""));
        if (number > 0 && *explanation && !batch_claim_output(job->batch, explanation, error))
            return false;
        g_autoptr(GError) cause = NULL;
        if (convert_level(&of_level, game, *palette, advice, job->input_count == 1 ? error : &cause)) {
            job_progress(job, number + 1, job->input_count);
            continue;
        }
        if (!cause)
            return false;
        g_string_append_printf(job->messages, "%s: error: %s\n", of_level.subject, cause->message);
        failures++;
    }
    if (job->input_count > 1)
        job->subject = job->tool->name;
    return !failures ||
           fail(error, "%d of %d levels failed; they share their patterns, so nothing is written", failures,
                job->input_count);
}

bool run_convert(Job *job, GError **error)
{
    g_autoptr(Game) game = game_new();
    Palette palette = standard_palette;
    const char *palette_path = settings_text(job->settings, "palette", NULL);
    if (!setup_parse(job->settings, NULL, &game->setup, error) ||
        !gameplay_read(job, &game->setup, &game->gameplay, error) ||
        (palette_path && !palette_read(job, palette_path, &palette, error)))
        return false;
    game->setup.phases = game->gameplay.phases;
    g_autoptr(GString) advice = g_string_new(NULL);
    if (!convert_levels(job, game, &palette, advice, error))
        return false;
    int banks = banks_of((size_t)game->patterns->count * PATTERN_BYTES);
    if (banks > CARTRIDGE_BANKS)
        job_note(job, "the patterns take %d banks, and the player reaches only %d", banks, CARTRIDGE_BANKS);
    return (advice->len == 0 || write_advice(job, advice, error)) && deliver(job, game, error);
}
