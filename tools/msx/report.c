#include "tools/msx/commands.h"

#include "tools/msx/compare.h"

typedef struct {
    LevelCosts costs;
    int bound;
    int rom_bytes, banks; // without the foregrounds
} GameCosts;

static void add_level(GameCosts *totals, const LevelCosts *costs, int bound, int stream_bytes)
{
    LevelCosts *all = &totals->costs;
    all->frames += costs->frames;
    all->uploads += costs->uploads;
    all->tstates += costs->tstates;
    all->peak_uploads = MAX(all->peak_uploads, costs->peak_uploads);
    all->worst_tstates = MAX(all->worst_tstates, costs->worst_tstates);
    all->worst_blank_tstates = MAX(all->worst_blank_tstates, costs->worst_blank_tstates);
    all->worst_single_tstates = MAX(all->worst_single_tstates, costs->worst_single_tstates);
    all->worst_jump_tstates = MAX(all->worst_jump_tstates, costs->worst_jump_tstates);
    all->moves += costs->moves;
    totals->bound = MAX(totals->bound, bound);
    totals->rom_bytes += stream_bytes;
    totals->banks += banks_of((size_t)stream_bytes);
}

static double percent(int part, int whole)
{
    int tenths = (1000 * part + whole / 2) / whole;
    return tenths / 10.0;
}

static void describe(int patterns, const GameCosts *totals, Report *report)
{
    const LevelCosts *costs = &totals->costs;
    int rom_bytes = totals->rom_bytes + patterns * PATTERN_BYTES;
    int banks = totals->banks + MAX(banks_of((size_t)patterns * PATTERN_BYTES), 1);
    int mean = (int)(costs->tstates / MAX(costs->frames, 1));
    g_string_append_printf(report->text,
                           "  T-states a frame: mean %d, worst %d (%.1f%% at 50 Hz, %.1f%% at 60 Hz); "
                           "in the blank, worst %d\n"
                           "  ROM: %d patterns; with the streams, %d bytes in %d banks\n",
                           mean, costs->worst_tstates, percent(costs->worst_tstates, FRAME_TSTATES_50_HZ),
                           percent(costs->worst_tstates, FRAME_TSTATES_60_HZ), costs->worst_blank_tstates,
                           patterns, rom_bytes, banks);
    json_object_update_new(report->figures,
                           json_pack("{si si si si si si si si si si si}", "peak_uploads",
                                     costs->peak_uploads, "peak_lower_bound", totals->bound, "total_uploads",
                                     costs->uploads, "tstates_mean", mean, "tstates_worst",
                                     costs->worst_tstates, "tstates_blank", costs->worst_blank_tstates,
                                     "tstates_free_50hz", FRAME_TSTATES_50_HZ - costs->worst_tstates,
                                     "tstates_free_60hz", FRAME_TSTATES_60_HZ - costs->worst_tstates,
                                     "patterns", patterns, "rom_bytes", rom_bytes, "banks", banks));
}

static void describe_steering(const LevelCosts *costs, Report *report)
{
    g_string_append_printf(
        report->text,
        "  reversible, checked over %d moves: with single steps the worst frame is %d T-states; "
        "a jump takes at most %d (%.2f s)\n",
        costs->moves, costs->worst_single_tstates, costs->worst_jump_tstates,
        costs->worst_jump_tstates / (double)TSTATES_A_SECOND);
    json_object_update_new(
        report->figures, json_pack("{si si si}", "tstates_worst_single", costs->worst_single_tstates,
                                   "tstates_jump", costs->worst_jump_tstates, "moves_checked", costs->moves));
}

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error)
{
    GameLayout layout;
    if (!game_layout_read(asset, &layout, error))
        return false;
    GameCosts totals = {0};
    json_int_t repainted = 0;
    for (int number = 0; number < costs->level_count; number++) {
        const LevelCosts *played = &costs->levels[number].played;
        add_level(&totals, played, costs->levels[number].bound, layout.levels[number].streams_bytes);
        g_string_append_printf(report->text,
                               "  %s: peak uploads a frame %d (lower bound %d), %d in %d frames\n",
                               costs->levels[number].name, played->peak_uploads, costs->levels[number].bound,
                               played->uploads, played->frames);
        if (played->repainted_pixels)
            g_string_append_printf(report->text,
                                   "    %d pixels of its foreground are repainted for SCREEN 4\n",
                                   played->repainted_pixels);
        repainted += played->repainted_pixels;
    }
    describe(layout.patterns, &totals, report);
    if (layout.reversible)
        describe_steering(&totals.costs, report);
    json_object_set_new(report->figures, "repainted_pixels", json_integer(repainted));
    return totals.costs.peak_uploads <= settings->max_uploads ||
           fail(error, "a frame has %d uploads, and --max-uploads allows %d", totals.costs.peak_uploads,
                settings->max_uploads);
}
