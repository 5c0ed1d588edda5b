// Masking each level's sprites, scheduling their uploads, and gathering the levels in one asset.
#include "tools/msx/stages.h"

#include "tools/msx/encode/advice.h"
#include "tools/msx/encode/checks.h"
#include "tools/msx/format.h"

// A build that fails writes no files, so its advice goes with the message.
static bool check_peak(const Host *host, const LevelDesign *design, int most, const GString *advice,
                       GError **error)
{
    const UploadSchedule *schedule = design->schedule;
    host_detail(host, "peak uploads a frame: %d (lower bound %d); %d in %d frames", schedule->peak,
                schedule->bound, schedule->total, design->level->frames);
    if (schedule->peak <= most)
        return true;
    Stretch stretch = busiest_stretch(design, NULL);
    g_autofree char *remedy = g_strchomp(advice ? g_strconcat("\n", advice->str, NULL)
                                                : g_strdup("; --advice says what would help"));
    return fail(
        error,
        "the peak is %d uploads a frame, and --max-uploads allows %d; frames %d to %d need most (%d)%s",
        schedule->peak, most, stretch.first, stretch.last, stretch.uploads, remedy);
}

// The demand is large, and so is made here, where it lasts for only one level.
static bool encode_level(const Host *host, const Settings *settings, Artwork *artwork, LevelWork *work,
                         GError **error)
{
    Effort effort = settings->shared.effort;
    g_autoptr(ForegroundMask) mask = mask_new(work->level);
    Violation violation;
    g_autoptr(Demand) demand = demand_new(work->level, mask, &artwork->setup, &violation, error);
    explain_violation(host, work->level, &violation);
    if (!demand || !check_what_is_seen(host, work->level, demand, error))
        return false;
    g_autoptr(UploadSchedule) schedule = schedule_find(demand, &artwork->setup, effort, error);
    if (!schedule)
        return false;
    LevelDesign design = {&artwork->setup, &artwork->gameplay, work->level, &work->palette, &work->repainting,
                          demand,          schedule,           effort};
    if (settings->advice) {
        work->level->map = tiled_map_read(host, work->path, work->level->map_file, error);
        if (!work->level->map)
            return false;
        g_autofree char *name = g_filename_display_basename(work->path);
        work->advice = g_string_new(NULL);
        advise(&design, mask, name, work->advice);
        g_clear_pointer(&work->level->map, tiled_map_free);
    }
    host_progress(host, work->number + 1, artwork->level_count);
    return check_peak(host, &design, settings->max_uploads, work->advice, error) &&
           game_add_level(artwork->game, &design, error);
}

static bool check_levels(const Artwork *artwork, GError **error)
{
    int failures = 0;
    for (int number = 0; number < artwork->level_count; number++)
        failures += artwork->levels[number].has_failed;
    return !failures ||
           fail(error, "%d of %d levels failed; they share their patterns, so nothing is written", failures,
                artwork->level_count);
}

Asset *msx_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Game *game = artwork->game = game_new(&artwork->setup);
    game->holes_filled = settings->fills_holes;
    game->reduced = settings->shared.reduces;
    game->mapper = settings->mapper;
    if (!for_each_level(host, settings, artwork, encode_level, error) || !check_levels(artwork, error))
        return NULL;
    int banks = banks_of((size_t)game->patterns->count * PATTERN_BYTES);
    if (banks > mappers[game->mapper].banks)
        host_note(host, "the patterns take %d banks, and the player reaches only %d", banks,
                  mappers[game->mapper].banks);
    return game_asset(game, 0, artwork->level_count, settings->shared.packer, error);
}

// It holds one level and all the patterns.
Asset *msx_encode_part(const Settings *settings, const Artwork *artwork, int source, GError **error)
{
    return game_asset(artwork->game, source, 1, settings->shared.packer, error);
}
