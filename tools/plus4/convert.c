#include "tools/plus4/convert.h"

#include "lib/cli/commands.h"
#include "tools/plus4/check.h"
#include "tools/plus4/encode.h"
#include "tools/plus4/players.h"

enum {
    MAX_COMPILED_SIDE = 32
};

const Option encode_options[] = {
    {"compile", "FRAMES", "turn these frames into code as well: all, or a list such as 0,4-7",
     .recorded = true},
    {"address", "ADDRESS", "where a bank with compiled frames will lie (default: 0x2000)",
     .least = BANK_ADDRESS, .most = BANK_END - PAGE, .recorded = true},
    {"skip", "empty|row", "skip every empty character, or just an unneeded last row (default: empty)",
     .recorded = true},
    SYNTAX_OPTION("acme|64tass|ca65|kick"),
    {0},
};

static bool parse_frames(const char *text, int frames, bool *chosen, GError **error)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    bool sound = *ranges;
    for (char **range = ranges; sound && *range; range++) {
        g_auto(GStrv) ends = g_strsplit(*range, "-", 2);
        int first = 0;
        int last = frames - 1;
        sound = g_ascii_strcasecmp(*range, "all") == 0 ||
                (*ends && parse_number(ends[0], 0, frames - 1, &first) &&
                 parse_number(ends[ends[1] != NULL], first, frames - 1, &last));
        for (; sound && first <= last; first++)
            chosen[first] = true;
    }
    return sound || fail_usage(error, "--compile takes all, or frames from 0 to %d as in 0,4-7, not '%s'",
                               frames - 1, text);
}

static bool uses_row_test(const Settings *settings)
{
    return g_str_equal(settings_text(settings, "skip", "empty"), "row");
}

bool check_convert(const Settings *settings, GError **error)
{
    const char *compile = settings_text(settings, "compile", NULL);
    bool chosen[MAX_FRAMES];
    if (compile && uses_row_test(settings))
        return fail_usage(error, "compiled frames skip every empty character, so --skip row has no effect");
    if (!compile && settings_has(settings, "address"))
        return fail_usage(error, "--address has no effect without --compile: tables may lie at any page");
    if (settings_number(settings, "address", BANK_ADDRESS) % PAGE)
        return fail_usage(error, "--address takes a multiple of 256");
    return (!compile || parse_frames(compile, MAX_FRAMES, chosen, error)) &&
           check_search_options(settings, error) && reading_check_options(settings, error);
}

static bool plan_compiling(const Settings *settings, const Sheet *sheet, bool *compiled, GError **error)
{
    const char *compile = settings_text(settings, "compile", NULL);
    if (!compile)
        return true;
    if (!flags_player_size)
        return fail(error, "this build cannot compile frames, because 64tass was missing when it was built");
    if (sheet->width * sheet->bits > MAX_COMPILED_SIDE || sheet->height > MAX_COMPILED_SIDE)
        return fail(error, "--compile takes frames of up to %dx%d hires pixels, and these have %dx%d",
                    MAX_COMPILED_SIDE, MAX_COMPILED_SIDE, sheet->width * sheet->bits, sheet->height);
    return parse_frames(compile, sheet->frames, compiled, error);
}

static void note_colours(Job *job, const Inks *inks)
{
    if (settings_has(job->settings, "colours"))
        return;
    g_autofree char *colours = inks_describe(inks);
    const char *name = inks->count == 2 ? "the ink" : "pair 11";
    job_note(job, "taken as %s, with --colours %s", inks->count == 2 ? "hires" : "multicolour", colours);
    if (inks->art[inks->count - 1])
        job_note(job, "%s is each cell's own colour, which sprites share with the background", name);
}

bool run_convert(Job *job, GError **error)
{
    Reading reading;
    if (!reading_parse(job->settings, NULL, &reading, error))
        return false;
    g_autoptr(Sheet) sheet = sheet_read(job, job->input, &reading, error);
    bool compiled[MAX_FRAMES] = {false};
    if (!sheet || !plan_compiling(job->settings, sheet, compiled, error))
        return false;
    if (sheet->frames > 1 && !settings_has(job->settings, "cell"))
        job_note(job, "taken as %d frames of %dx%d; --cell overrides that", sheet->frames, reading.cell_width,
                 reading.cell_height);
    note_colours(job, &sheet->inks);
    Plan plan = plan_for(sheet);
    plan.row_test = uses_row_test(job->settings);
    plan.compiled = settings_has(job->settings, "compile") ? compiled : NULL;
    plan.address = settings_number(job->settings, "address", BANK_ADDRESS);
    plan.effort = settings_effort(job->settings);
    plan.masks = plan.effort == EFFORT_FAST ? MASKS_OUTLINE : MASKS_SMOOTHEST;
    g_autoptr(Asset) asset = encode_sheet(&plan, settings_packer(job->settings, &zx0_packer), job, error);
    if (!asset)
        return false;
    if (asset->buffers->len > 1)
        job_note(job,
                 "the frames fill %u banks of up to %d bytes; a .prg or a preview shows the first, with %d",
                 asset->buffers->len, BANK_END - plan.address, asset_constant(asset, "bank0_frames", 0));
    Costs costs;
    return sprites_compare(asset, sheet, job->threads, &costs, error) && job_make_outputs(job, asset, error);
}
