// The options of the commands for characters, sprites, interlace, FLI and animation.
#include "tools/c64/commands.h"

#include "tools/c64/sprites.h"

static bool parse_given_colours(const char *text, void *setting, GError **error)
{
    GivenColours *given = setting;
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    bool is_good = *names && g_strv_length(names) <= G_N_ELEMENTS(given->colours);
    for (given->count = 0; is_good && names[given->count]; given->count++) {
        int colour = NO_COLOUR;
        is_good = g_str_equal(names[given->count], "any") || colour_parse(names[given->count], &colour);
        given->colours[given->count] = (uint8_t)colour;
    }
    return is_good ||
           fail_usage(error, "--colours takes up to five colours, or any, with commas between them, not '%s'",
                      text);
}

static bool parse_codes(const char *text, void *setting, GError **error)
{
    CodeSet *codes = setting;
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    bool is_good = *ranges != NULL;
    for (char **range = ranges; is_good && *range; range++) {
        int ends[2];
        int count = parse_numbers(*range, "-", 0, MAX_CHARACTERS - 1, ends, 2);
        is_good = count > 0 && ends[0] <= ends[count - 1];
        for (int code = is_good ? ends[0] : 0; is_good && code <= ends[count - 1]; code++)
            codes->has[code] = true;
    }
    return is_good ||
           fail_usage(error, "--reserve-codes takes codes from 0 to 255 and ranges, as in 0-31,255, not '%s'",
                      text);
}

static bool parse_delays(const char *text, void *setting, GError **error)
{
    Delays *delays = setting;
    delays->count = parse_numbers(text, ",", 1, LONGEST_DELAY, delays->of, MAX_GIVEN_DELAYS);
    return delays->count ||
           fail_usage(error, "--delay takes video frames from 1 to %d, as in 4 or 50,4,4, not '%s'",
                      LONGEST_DELAY, text);
}

const Option delay_options[] = {
    {"delay", "LIST",
     "video frames that each frame stays; the last holds for the rest (default: the file's, or 8)",
     SETTING(delays), parse_delays, .recorded = true},
    VIDEO_OPTION,
    {0},
};

const Option viewer_options[] = {
    {"music", "FILE.sid", "a tune that the .prg plays", SETTING(music), .outputs = "prg",
     .names_file = always},
    {0},
};

const Option character_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    // The layout records it. Among the options, verify would take it for a bitmap's.
    {"mode", CHARACTER_MODE_NAMES, "the character mode (default: the first of those that can show the art)",
     SETTING(characters.mode)},
    {"order", "free|first-use|cells",
     "how characters are numbered; cells gives each its own, for a font (default: free)",
     SETTING(characters.order), .recorded = true},
    {"join", NULL, "give all the pictures one character set, and one asset", FRAME_SETTING(joins)},
    {0},
};

const Option character_rule_options[] = {
    {"colours", "LIST", "$D021 and the mode's other registers, and then colour RAM; any leaves one free",
     SETTING(characters.given), parse_given_colours, .recorded = true},
    {"reserve-codes", "LIST", "leave these codes to your program, as in 0-31,255; repeats",
     SETTING(characters.reserved), parse_codes, .repeats = true, .recorded = true},
    {"fewest", NULL, "take the fewest characters, even if more would pack smaller",
     SETTING(characters.wants_fewest), .recorded = true},
    {0},
};

const Option character_set_options[] = {
    {"set", "FILE", "an existing character set to take the characters from", SETTING(characters.set),
     .recorded = true, .names_file = always},
    {0},
};

bool check_characters(const CommandLine *line, Settings *settings, GError **error)
{
    const CharacterRules *rules = &settings->characters;
    settings->kind = KIND_CHARACTERS;
    settings->reading.framing.has_narrow_pixels =
        rules->mode != CHARACTER_MODES && !character_modes[rules->mode].mcm;
    if (rules->set && !refuse_option(GIVEN(line, characters.order), "with --set", error))
        return false;
    bool is_settled = rules->set || rules->order == CODES_BY_CELL;
    return (!is_settled ||
            refuse_option(GIVEN(line, characters.wants_fewest), "with --set or --order cells", error)) &&
           check_reading(line, settings, error);
}

const Option sprite_options[] = {
    PACKER_OPTION(PACKERS, "zx0"),
    {"mode", "multicolour|hires", "make every sprite so (default: whichever takes the fewest)",
     SETTING(rules.mode), .recorded = true},
    {"colours", "LIST", "those of the bit pairs 01 ($D025), 10 and 11 ($D026); any leaves one free",
     SETTING(sprite_colours), parse_given_colours, .recorded = true},
    {"background", "COLOUR",
     "the colour that stands for clear in a sheet with no clear pixels (default: its commonest)",
     SETTING(rules), parse_background, .recorded = true},
    {"most-sprites", "N", "refuse a frame that needs more than N sprites (default: 8)", SETTING(most_sprites),
     .least = 1, .most = MAX_PIECES},
    PALETTE_OPTION,
    SHEET_PICTURE_OPTIONS,
    EFFORT_OPTION,
    SYNTAX_OPTION("acme", "64tass|ca65|kick", "inc"),
    {0},
};

bool check_sprites(const CommandLine *line, Settings *settings, GError **error)
{
    settings->kind = KIND_SPRITES;
    if (settings->sprite_colours.count > MAX_CODES - 1)
        return fail_usage(error, "--colours takes up to three colours for sprites");
    return (settings->rules.mode != C64_HIRES ||
            refuse_option(GIVEN(line, sprite_colours), "in hires", error)) &&
           (settings->shared.reduces ||
            refuse_option(GIVEN(line, shared.effort), "on sprites without --reduce", error)) &&
           check_reading(line, settings, error);
}

// These come before reading_options, whose --frames picks one.
const Option interlace_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    {"background", "COLOUR", "a number from 0 to 15, or a name (default: the one that packs best)",
     SETTING(rules), parse_background, .recorded = true},
    FRAME_LIST_OPTION,
    {0},
};

const Option shift_options[] = {
    {"shift", "0|1", "hires pixels by which the second frame lies to the right (default: 1)", SETTING(shifts),
     .recorded = true},
    {0},
};

bool check_interlace(const CommandLine *line, Settings *settings, GError **error)
{
    settings->kind = KIND_INTERLACE;
    return check_reading(line, settings, error);
}

const Option fli_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    {"background", "COLOUR", "that of every line (default: one for all if that can be, or else each its own)",
     SETTING(rules), parse_background, .recorded = true},
    SYNTAX_OPTION("acme", "64tass|ca65|kick", "inc"),
    {0},
};

bool check_fli(const CommandLine *line, Settings *settings, GError **error)
{
    settings->kind = KIND_FLI;
    return check_reading(line, settings, error);
}

// Its modes are those of a bitmap, and then those of characters.
const Option animation_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    {"mode", "bitmap|multicolour|hires|characters|hires-characters|multicolour-characters|mixed|ecm",
     "bitmap and characters each take the first of their modes that can show the art (default: bitmap)",
     SETTING(animation_mode)},
    FRAME_LIST_OPTION,
    {0},
};

bool check_animate(const CommandLine *line, Settings *settings, GError **error)
{
    settings->kind = KIND_ANIMATION;
    int first_of_characters = 1 + C64_MODE_COUNT;
    settings->animates_characters = settings->animation_mode >= first_of_characters;
    int mode = settings->animation_mode - (settings->animates_characters ? first_of_characters : 0) - 1;
    if (mode >= 0)
        *(settings->animates_characters ? &settings->characters.mode : &settings->rules.mode) = mode;
    settle_ordering(settings);
    if (settings->animates_characters)
        return refuse_options(line, rule_options, "on characters; see --colours", error) &&
               (!settings->characters.set ||
                refuse_option(GIVEN(line, characters.wants_fewest), "with --set", error)) &&
               check_reading(line, settings, error);
    return refuse_options(line, character_rule_options, "on a bitmap; see --mode", error) &&
           refuse_options(line, character_set_options, "on a bitmap; see --mode", error) &&
           check_reading(line, settings, error);
}
