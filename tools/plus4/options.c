#include "tools/plus4/commands.h"

static bool parse_inks(const char *text, void *inks, GError **error)
{
    return ted_inks_parse(text, inks, error);
}

const Option packing_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    {0},
};

const Option reading_options[] = {
    SHEET_PICTURE_OPTIONS,
    {"mode", "hires|multicolour", "the TED's mode (default: hires for up to two colours)", SETTING(mode),
     .recorded = true},
    {"colours", "LIST", "[RRGGBB=]TED for paper and ink, or for the pairs 00 to 11 (default: the nearest)",
     SETTING(inks), parse_inks, .recorded = true},
    KEY_OPTION(IMPORT_OPTION),
    {0},
};

const Option encode_options[] = {
    {"compile", "FRAMES", "turn these frames into code as well: all, or a list such as 0,4-7,walk",
     SETTING(compile), .recorded = true},
    {"address", "ADDRESS", "where a bank with compiled frames will lie (default: 0x2000)", SETTING(address),
     .least = BANK_ADDRESS, .most = BANK_END - PAGE, .recorded = true},
    {"skip", "empty|row", "skip every empty character, or just an unneeded last row (default: empty)",
     SETTING(row_test), .recorded = true},
    {"bank", "N", "the bank that a .prg shows, if the frames fill several (default: 0)",
     SETTING(program_bank), .most = MAX_FRAMES - 1, .outputs = "prg"},
    SYNTAX_OPTION("acme", "64tass|ca65|kick", "inc"),
    {0},
};

const Option budget_options[] = {
    {"max-characters", "N", "fail if a frame can need more than N characters", SETTING(max_characters),
     .most = INT_MAX},
    {"max-cycles", "N", "fail if a frame can take more than N cycles to draw", SETTING(max_cycles),
     .most = INT_MAX},
    {0},
};

static bool settle_mode(Settings *settings, TedMode mode, const char *cause, GError **error)
{
    if (settings->mode != MODE_FROM_ART && settings->mode != mode)
        return fail_usage(error, "%s is for %s, which another option rules out", cause,
                          mode == MODE_HIRES ? "hires" : "multicolour");
    settings->mode = mode;
    return true;
}

bool check_reading(const CommandLine *line, Settings *settings, GError **error)
{
    settings->wide = settings->shared.import.geometry.is_wide;
    if (settings->wide && settings->shared.cutting.cell.width > MAX_CELL_SIDE / 2)
        return fail_usage(error, "--cell takes WxH, from 1x1 to %dx%d with --scale wide", MAX_CELL_SIDE / 2,
                          MAX_CELL_SIDE);
    if (settings->wide && !settle_mode(settings, MODE_MULTICOLOUR, "--scale wide", error))
        return false;
    return !settings->inks.count ||
           settle_mode(settings, settings->inks.count == 2 ? MODE_HIRES : MODE_MULTICOLOUR,
                       "that number of --colours", error);
}

bool check_convert(const CommandLine *line, Settings *settings, GError **error)
{
    if (settings->compile && settings->row_test)
        return fail_usage(error, "compiled frames skip every empty character, so --skip row has no effect");
    if (!settings->compile &&
        !refuse_option(GIVEN(line, address), "without --compile: tables may lie at any page", error))
        return false;
    if (settings->address % PAGE)
        return fail_usage(error, "--address takes a multiple of 256");
    return check_reading(line, settings, error);
}
