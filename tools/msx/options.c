#include "tools/msx/commands.h"

#include "cli/files.h"
#include "tools/msx/layout.h"
#include "tools/msx/read/camera.h"

enum {
    MAX_HOLE_SIZE = 64
};

static bool parse_speed(const char *text, void *speed, GError **error)
{
    return speed_parse(text, "--speed", speed, error);
}

static bool parse_lines(const char *text, void *lines, GError **error)
{
    return parse_number(text, SHORT_SCREEN, TALL_SCREEN, lines);
}

// In sprite mode 2 the colours lie in the 200h bytes before it, from a multiple of 400h.
static bool parse_sat(const char *text, void *address, GError **error)
{
    return (parse_number(text, 0, VRAM_BYTES - 1, address) && *(int *)address % 0x400 == 0x200) ||
           fail_usage(error,
                      "takes an address in VRAM that is 0x200 past a multiple of 0x400, such as 0x7600");
}

#define NUMBER(name, help, member, low, high)                                                                \
    {                                                                                                        \
        name, "N", help, SETTING(member), .least = (low), .most = (high), .recorded = true                   \
    }

const Option encode_options[] = {
    EFFORT_OPTION,
    {"packer", "none|zx0|lz4|zstd", "what packs the buffers (default: none, which the player needs)",
     SHARED_SETTING(packer), parse_packer, .recorded = true},
    {"advice", "FILE", "write what costs most and which moves would help; - is standard output",
     SETTING(advice), .writes = &advice_output},
    {"reversible", NULL, "let the game stop, go back, take two steps in a frame, and jump to any frame",
     SETTING(setup.is_reversible), .recorded = true},
    {"mapper", "ascii16|ascii8|konami-scc", "the cartridge that the player pages (default: ascii16)",
     SETTING(mapper), .recorded = true},
    {"sat", "ADDRESS", "the VRAM address of the sprite attribute table (default: 0x7600)",
     SETTING(sat_address), parse_sat, .outputs = "asm"},
    SYNTAX_OPTION("sjasm", "sjasmplus|pasmo|sdasz80|z88dk", "inc asm"),
    {0},
};

const Option file_options[] = {
    {"palette", "FILE",
     "the game's 16 colours: a palette file or a picture (default: each level gets its own)",
     SETTING(palette), .recorded = true, .names_file = always},
    {"gameplay", "SHEET", "16x16 gameplay patterns, a column for each slot and a row for each phase",
     SETTING(gameplay), .recorded = true, .names_file = always},
    {"path", "FILE", "the camera's x and y on each frame; % is the level's stem (default: its camera_path)",
     SETTING(camera_paths), .recorded = true, .names_file = always, .has_stem = true},
    {0},
};

const Option budget_options[] = {
    {"max-uploads", "N", "fail if a frame has more than N uploads", SETTING(max_uploads), .most = INT_MAX},
    {0},
};

const Option setup_options[] = {
    {"speed", "PIXELS", "how far the camera moves a frame (default: the map's camera_speed, or 2)",
     SETTING(speed), parse_speed, .recorded = true},
    {"camera-y", "Y", "the map's line at the top of the screen (default: the map's camera_y, or 0)",
     SETTING(camera_y), .least = -MAX_COORDINATE, .most = MAX_COORDINATE, .recorded = true},
    NUMBER("split", "the lower half's first line (default: the map's split_line, or the middle)", split, 2,
           TALL_SCREEN - 2),
    {"lines", "192|212", "the height of the screen (default: 192)", SETTING(setup.lines), parse_lines,
     .recorded = true},
    {"layers", "NAME,...", "the layers or groups of the foreground, or none (default: all without parallax)",
     SETTING(layers), .recorded = true},
    WITHOUT_LAYERS_OPTION(IMPORT_OPTION),
    IMPORT_OPTION("scale", "SCALE", "the art's pixels to one of the screen: N or NxM", parse_scale),
    KEY_OPTION(IMPORT_OPTION),
    {"colours", "CLASS=COLOUR,...;...", "colour tables by class (default: the map's colours_CLASS)",
     SETTING(colour_tables), .recorded = true},
    {"fill-holes", NULL, "make lonely transparent pixels of the foreground opaque", SETTING(fills_holes)},
    NUMBER("hole-size", "the most pixels in a hole that is filled (default: 4)", hole_size, 1, MAX_HOLE_SIZE),
    NUMBER("gameplay-sprites", "the first SAT entries, which are the game's (default: 6)",
           setup.gameplay_sprites, 0, SAT_ENTRIES - 1),
    NUMBER("upper-sprites", "parallax sprites above the split (default: 13)", setup.sprites[UPPER], 0,
           SAT_ENTRIES),
    NUMBER("lower-sprites", "parallax sprites below the split (default: 13)", setup.sprites[LOWER], 0,
           SAT_ENTRIES),
    NUMBER("line-sprites", "parallax sprites on one line (default: 4)", setup.sprites_on_a_line, 1,
           SPRITES_ON_A_LINE),
    NUMBER("upper-pats", "PATs for the upper half (default: 16)", setup.pats[UPPER], 1, MAX_PATS - 1),
    NUMBER("lower-pats", "PATs for the lower half (default: 16)", setup.pats[LOWER], 1, MAX_PATS - 1),
    NUMBER("gameplay-patterns", "the first slots of every PAT, which are the game's (default: 16)",
           setup.gameplay_patterns, 0, PAT_SLOTS - 1),
    {"pat-choice", "free|rotate", "either half shows any PAT, or its own in turn (default: free)",
     SETTING(setup.rotates), .recorded = true},
    {0},
};

bool check_setup(const CommandLine *line, Settings *settings, GError **error)
{
    const SpriteSetup *setup = &settings->setup;
    int sprites = setup->gameplay_sprites + setup->sprites[UPPER] + setup->sprites[LOWER];
    if (sprites > SAT_ENTRIES)
        return fail_usage(
            error, "--gameplay-sprites, --upper-sprites and --lower-sprites come to %d, and the SAT has %d",
            sprites, SAT_ENTRIES);
    return setup_pat_count(setup) <= MAX_PATS ||
           fail_usage(error, "--upper-pats and --lower-pats come to %d, and the limit is %d",
                      setup_pat_count(setup), MAX_PATS);
}

bool check_convert(const CommandLine *line, Settings *settings, GError **error)
{
    if (settings->shared.import.key.kind == KEY_IGNORE)
        return fail_usage(
            error, "--transparent ignore would make the whole foreground opaque, and hide every sprite");
    if (settings->shared.import.geometry.is_wide)
        return fail_usage(error, "--scale takes N or NxM here, since SCREEN 4 has no wide pixels");
    if (GIVEN(line, sat_address) &&
        settings->sat_address >= VRAM_BYTES - setup_pat_count(&settings->setup) * PAT_BYTES)
        return fail_usage(error, "--sat lies among the PATs, which take the top %d kB of VRAM",
                          setup_pat_count(&settings->setup) * PAT_BYTES / 1024);
    guint levels = g_strv_length(line->inputs);
    if (levels > MAX_LEVELS)
        return fail_usage(error, "%u levels are named, and the limit is %d", levels, MAX_LEVELS);
    if (levels > 1 && line->frame.explain && !pattern_has_stem(line->frame.explain))
        return fail_usage(error, "with several levels, --explain needs a %% in its name");
    if (settings->camera_paths && !(refuse_option(GIVEN(line, speed), "with --path", error) &&
                                    refuse_option(GIVEN(line, camera_y), "with --path", error)))
        return false;
    return (settings->fills_holes || refuse_option(GIVEN(line, hole_size), "without --fill-holes", error)) &&
           check_setup(line, settings, error);
}
