#include "tools/plus4/check.h"

#include "formats/manifest.h"
#include "lib/parallel.h"
#include "tools/plus4/model/machine.h"

enum {
    FRAMES_IN_TRIAL = 16,
    LISTED_IN_LINE = 32
};

const Option budget_options[] = {
    {"max-characters", "N", "fail if a frame can need more than N characters", .most = INT_MAX},
    {"max-cycles", "N", "fail if a frame can take more than N cycles to draw", .most = INT_MAX},
    {0},
};

static int numbered_constant(const Asset *asset, const char *kind, int number, const char *what)
{
    g_autofree char *name = g_strdup_printf("%s%d_%s", kind, number, what);
    return asset_constant(asset, name, -1);
}

// A game budgets with the manifest's numbers, so they must be the bank's.
static bool check_numbers(const Asset *asset, const Machine *machine, int bank, int first, int *most,
                          GError **error)
{
    bool agree = numbered_constant(asset, "bank", bank, "first_frame") == first &&
                 numbered_constant(asset, "bank", bank, "frames") == machine->frames;
    for (int frame = 0; agree && frame < machine->frames; frame++) {
        agree =
            numbered_constant(asset, "frame", first + frame, "characters") == machine_budget(machine, frame);
        *most = MAX(*most, machine_budget(machine, frame));
    }
    return agree ||
           fail(error, "the asset is damaged: bank %d and the manifest differ on frames or characters", bank);
}

static bool plan_trials(const Asset *asset, const Sheet *sheet, GArray *trials, GError **error)
{
    int first = 0;
    int most = 0;
    for (guint bank = 0; first <= MAX_FRAMES && (bank == 0 || bank < asset->buffers->len); bank++) {
        g_autoptr(Machine) machine = machine_new(asset, bank, error);
        if (!machine || !check_numbers(asset, machine, (int)bank, first, &most, error))
            return false;
        if (machine->width != sheet->width * sheet->bits || machine->height != sheet->height ||
            machine->multicolour != (sheet->bits == 2))
            return fail(error, "the asset's frames are %dx%d in %s, and the art's are not", machine->width,
                        machine->height, machine->multicolour ? "multicolour" : "hires");
        for (int from = 0; from < machine->frames; from += FRAMES_IN_TRIAL) {
            Trial trial = {asset, sheet, bank, first, from, MIN(from + FRAMES_IN_TRIAL, machine->frames)};
            g_array_append_val(trials, trial);
        }
        first += machine->frames;
    }
    if (first != asset_constant(asset, "frames", 0) || most != asset_constant(asset, "characters", -1) ||
        (int)asset->buffers->len != asset_constant(asset, "banks", 0))
        return fail(error, "the asset is damaged: the manifest's totals are not those of its banks");
    return first == sheet->frames ||
           fail(error, "the asset has %d frames, and the art has %d", first, sheet->frames);
}

static void run_trial(void *trials, int number)
{
    trial_run((Trial *)trials + number);
}

bool sprites_compare(const Asset *asset, const Sheet *sheet, int threads, Costs *costs, GError **error)
{
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    if (!plan_trials(asset, sheet, trials, error))
        return false;
    parallel_for((int)trials->len, threads, run_trial, trials->data);
    *costs = (Costs){0};
    bool sound = true;
    for (guint at = 0; at < trials->len; at++) {
        Trial *trial = &g_array_index(trials, Trial, at);
        if (sound && trial->error)
            sound = fail(error, "%s", trial->error->message);
        g_clear_error(&trial->error);
        costs->draws += trial->costs.draws;
        tally_add(&costs->characters, trial->costs.characters);
        tally_add(&costs->draw_cycles, trial->costs.draw_cycles);
        tally_add(&costs->erase_cycles, trial->costs.erase_cycles);
    }
    return sound;
}

static void report_tally(Findings *findings, const char *key, const char *title, Tally tally, int draws)
{
    double mean = (double)tally.sum / draws;
    g_autofree char *mean_key = g_strconcat(key, "_mean", NULL);
    g_autofree char *worst_key = g_strconcat(key, "_worst", NULL);
    json_object_set_new(findings->figures, mean_key, json_real(mean));
    json_object_set_new(findings->figures, worst_key, json_integer(tally.worst));
    g_string_append_printf(findings->text, "  %-16s mean %8.2f, worst %5d\n", title, mean, tally.worst);
}

static void report(Findings *findings, const Asset *asset, int frames, const Costs *costs)
{
    findings->frames = costs->draws;
    json_object_set_new(findings->figures, "sprite_frames", json_integer(frames));
    g_string_append_printf(findings->text, "  %d x %d phases\n", frames, costs->draws / frames);
    report_tally(findings, "characters", "characters drawn", costs->characters, costs->draws);
    if (costs->draw_cycles.worst) {
        report_tally(findings, "cycles", "cycles to draw", costs->draw_cycles, costs->draws);
        report_tally(findings, "erase_cycles", "cycles to erase", costs->erase_cycles, costs->draws);
    } else {
        g_string_append(findings->text, "  no cycles: 64tass was missing when this program was built\n");
    }
    json_t *list = json_array();
    g_string_append(findings->text, "  characters that each frame can need:");
    for (int frame = 0; frame < frames; frame++) {
        int characters = numbered_constant(asset, "frame", frame, "characters");
        json_array_append_new(list, json_integer(characters));
        g_string_append_printf(findings->text, "%s %d", frame % LISTED_IN_LINE ? "" : "\n   ", characters);
    }
    g_string_append_c(findings->text, '\n');
    json_object_set_new(findings->figures, "frame_characters", list);
}

static bool check_budgets(const Settings *settings, const Asset *asset, const Costs *costs, GError **error)
{
    int characters = asset_constant(asset, "characters", 0);
    int max_characters = settings_number(settings, "max-characters", INT_MAX);
    int max_cycles = settings_number(settings, "max-cycles", INT_MAX);
    if (characters > max_characters)
        return fail(error, "a frame can need %d characters, and --max-characters allows %d", characters,
                    max_characters);
    if (!costs->draw_cycles.worst && settings_has(settings, "max-cycles"))
        return fail(error, "this build cannot count cycles, because 64tass was missing when it was built");
    return costs->draw_cycles.worst <= max_cycles ||
           fail(error, "a frame can take %d cycles, and --max-cycles allows %d", costs->draw_cycles.worst,
                max_cycles);
}

bool sprites_check(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    g_autofree char *path = job_source(job, asset, error);
    Reading reading;
    if (!path || !reading_parse(job->settings, asset, &reading, error))
        return false;
    size_t said = job->messages->len;
    g_autoptr(Sheet) sheet = sheet_read(job, path, &reading, error);
    Costs costs;
    if (!sheet || !sprites_compare(asset, sheet, job->threads, &costs, error))
        return false;
    g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    report(findings, asset, sheet->frames, &costs);
    return check_budgets(job->settings, asset, &costs, error);
}
