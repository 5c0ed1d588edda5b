#include "tools/c64/commands.h"

#include "tools/c64/layout.h"
#include "tools/c64/stream_plan.h"

static bool parse_framing_crop(const char *text, void *framing, GError **error)
{
    return framing_parse_crop(text, framing, error);
}

static bool parse_transparency(const char *text, void *setting, GError **error)
{
    Transparency *transparency = setting;
    transparency->kind = g_str_equal(text, "ignore") ? TRANSPARENCY_IGNORE : TRANSPARENCY_FILL;
    return transparency->kind == TRANSPARENCY_IGNORE || colour_parse(text, &transparency->fill) ||
           fail_usage(error, "--transparent takes ignore, a colour from 0 to 15 or a colour's name, not '%s'",
                      text);
}

static bool parse_colour(const char *option, const char *text, int *colour, GError **error)
{
    return colour_parse(text, colour) ||
           fail_usage(error, "--%s takes a colour from 0 to 15 or a colour's name, not '%s'", option, text);
}

static bool parse_border(const char *text, void *colour, GError **error)
{
    return parse_colour("border", text, colour, error);
}

bool parse_background(const char *text, void *setting, GError **error)
{
    Rules *rules = setting;
    int colour;
    if (!parse_colour("background", text, &colour, error))
        return false;
    rules->backgrounds &= (uint16_t)(1U << colour);
    rules->has_background = rules->holds_background = true;
    return true;
}

static bool add_pin(const char *option, const char *text, Rules *rules, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    int colour;
    int name = g_strv_length(parts) == 2
                   ? word_position(parts[1], "screen-high screen-low colour-ram 01 10 11", " ")
                   : -1;
    if (name < 0 || !colour_parse(parts[0], &colour))
        return fail_usage(error,
                          "--%s takes a colour, =, and screen-high, screen-low or colour-ram, not '%s'",
                          option, text);
    uint8_t slot = (uint8_t)(SLOT_SCREEN_HIGH + name % 3);
    if (rules->pins[colour] && rules->pins[colour] != slot)
        return fail_usage(error, "%s is pinned to two slots", colour_name(colour));
    rules->pins[colour] = slot;
    rules->reserved |= (uint16_t)(g_str_equal(option, "reserve") << colour);
    rules->backgrounds &= (uint16_t) ~(1U << colour);
    return true;
}

static bool parse_pin(const char *text, void *rules, GError **error)
{
    return add_pin("pin", text, rules, error);
}

static bool parse_reserve(const char *text, void *rules, GError **error)
{
    return add_pin("reserve", text, rules, error);
}

static bool parse_ordering(const char *text, void *setting, GError **error)
{
    Ordering *ordering = setting;
    ordering->kind = g_str_equal(text, "free")    ? ORDER_FREE
                     : g_str_equal(text, "fixed") ? ORDER_BEST_FIXED
                                                  : ORDER_GIVEN;
    return ordering->kind != ORDER_GIVEN ||
           order_parse(g_str_equal(text, "numeric") ? "" : text, &ordering->colours, error);
}

static bool parse_addresses(const char *text, void *addresses, GError **error)
{
    return addresses_parse(text, addresses, error);
}

// Those whose size Beamkit can tell.
#define COUNTED_PACKERS PACKERS "|sparkle|pixel|pixel-quick"

const Option reading_options[] = {
    PALETTE_OPTION,
    LAYERS_OPTION(IMPORT_OPTION),
    WITHOUT_LAYERS_OPTION(IMPORT_OPTION),
    FRAME_OPTION(IMPORT_OPTION),
    IMPORT_OPTION("scale", "SCALE",
                  "file pixels to a hires pixel: N, NxM, or wide for 160x200 art (default: guess)",
                  parse_scale),
    {"crop", "AREA", "X,Y for one screen, X,Y,WIDTH,HEIGHT, or none (default: cut off a screenshot's border)",
     SETTING(reading.framing), parse_framing_crop, .recorded = true},
    RESIZE_OPTION(IMPORT_OPTION),
    PLACE_OPTION(IMPORT_OPTION),
    {"transparent", "COLOUR",
     "what transparent pixels become, or ignore to use their RGB (default: refuse them)",
     SETTING(reading.transparency), parse_transparency, .recorded = true},
    {0},
};

const Option rule_options[] = {
    {"mode", "multicolour|hires", "the bitmap mode (default: multicolour if the art allows it)",
     SETTING(rules.mode), .recorded = true},
    {"background", "COLOUR", "a number from 0 to 15, or a name (default: the one that packs best)",
     SETTING(rules), parse_background, .recorded = true},
    {"pin", "COLOUR=SLOT", "draw COLOUR only from SLOT: screen-high, screen-low or colour-ram; repeats",
     SETTING(rules), parse_pin, .repeats = true, .recorded = true},
    {"reserve", "COLOUR=SLOT", "pin it, and keep it there in every cell; repeats", SETTING(rules),
     parse_reserve, .repeats = true, .recorded = true},
    {0},
};

const Option still_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION(COUNTED_PACKERS "|exomizer|exomizer-forward|tscrunch", "zx0"),
    {"layout", "koala|columns", "the byte order that the search aims at and the buffer has (default: koala)",
     SETTING(by_columns), .recorded = true},
    {"order", "ORDER", "free (default); or, to keep equal cells equal, fixed, numeric or a list of colours",
     SETTING(ordering), parse_ordering, .recorded = true},
    {"load-address", "PART=ADDRESS",
     "begin the .map, .scr, .col, .ccr or .bgc with this address, as in map=0x2000,scr=0x400; repeats",
     SETTING(addresses), parse_addresses, .repeats = true, .recorded = true},
    {0},
};

const Option overlay_options[] = {
    {"overlay", NULL, "lift what the bitmap cannot show into up to eight hires sprites", SETTING(overlays),
     .outputs = "spr prg json bin c png gif bmp", .recorded = true},
    {0},
};

const Option still_output_options[] = {
    {"border", "COLOUR", "the border colour (default: the file's own, or black)", SETTING(border),
     parse_border, .outputs = "prg sls art ocp json inc h", .recorded = true},
    SYNTAX_OPTION("acme", "64tass|ca65|kick", "inc"),
    {0},
};

const Option stream_options[] = {
    EFFORT_OPTION,
    PACKER_OPTION("sparkle|" PACKERS, "sparkle"),
    {"layout", "columns|memento|search", "the order of a buffer's bytes (default: columns)",
     SETTING(stream_layout), .recorded = true},
    {0},
};

const Option scroller_options[] = {
    {"borders", "open|closed", "closed leaves out what is drawn in the side borders (default: open)",
     SETTING(borders), .recorded = true},
    {"music", "FILE.sid", "a tune that the .prg or the disk plays", SETTING(music), .recorded = true,
     .names_file = always},
    {0},
};

const Option stream_output_options[] = {
    {"border", "COLOUR", "the border colour (default: black)", SETTING(border), parse_border,
     .outputs = "prg sls par json inc h png gif bmp", .recorded = true},
    SYNTAX_OPTION("acme", "64tass|ca65|kick", "inc"),
    {0},
};

const Option still_verify_options[] = {
    {"packer", COUNTED_PACKERS, "what to count an unpacked C64 file with (default: zx0)",
     SHARED_SETTING(packer), parse_packer, "zx0"},
    {"load-address", "PART=ADDRESS",
     "with --packer sparkle, count a C64 file as split files at these addresses; repeats", SETTING(addresses),
     parse_addresses, .repeats = true},
    {0},
};

const Option stream_verify_options[] = {
    {"speed", "N", "a stream's pixels a second (default: 25)", SETTING(speed), .least = 1, .most = 400},
    {"free-lines", "N", "raster lines a frame that its loader gets (default: what our player leaves, or 68)",
     SETTING(free_lines), .least = 1, .most = 312},
    {0},
};

const Option preview_palette_options[] = {
    {"palette", "PALETTE",
     "a known palette's name, a palette file or a picture (default: the manifest's, or colodore)",
     SETTING(reading.palette), .names_file = is_palette_file},
    {0},
};

const Option spot_options[] = {
    {"base", "PATH", "the outputs' folder and name (default: spot/NAME/NAME beside the input)",
     SETTING(spot.base), .letter = 'o'},
    {"formats", "LETTERS",
     "k kla, m map, s scr, c col, g bgc, 2 ccr, o obm, x klx, p png, b bmp (default: k)",
     SETTING(spot.formats), .otherwise = "k", .letter = 'f'},
    {"backgrounds", "DIGITS",
     "backgrounds to write, in hexadecimal, or x for the first possible (default: all)",
     SETTING(spot.backgrounds), .otherwise = "0123456789abcdef", .letter = 'b'},
    {"hires", NULL, "convert as hires", SETTING(spot.hires), .letter = 'h'},
    {"speedy", NULL, "the same as --effort fast", SETTING(spot.speedy), .letter = 's'},
    {"verbose", NULL, "list the files written, and print every note", FRAME_SETTING(verbose), .letter = 'v'},
    {0},
};

bool check_reading(const CommandLine *line, Settings *settings, GError **error)
{
    Reading *reading = &settings->reading;
    const Geometry *geometry = &settings->shared.import.geometry;
    const Rules *rules = &settings->rules;
    const BitmapMode *mode =
        rules->mode == MODE_GUESS || settings->kind == KIND_SPRITES ? NULL : &c64_modes[rules->mode];
    reading->framing.has_narrow_pixels |= mode && mode->pixel_width == 1;
    // Those of a manifest may have been for another source than the one that is named now.
    if (!reading->stored_palette)
        reading->asks_to_scale = geometry->is_wide || geometry->scale.width * geometry->scale.height > 1;
    if (mode && !mode->has_background && rules->has_background)
        return fail_usage(error, "--background has no effect in %s, which has none", mode->name);
    if (mode && !rules_allow(rules, mode))
        return fail_usage(error, "%s has no colour-ram slot to pin a colour to", mode->name);
    if (!rules->backgrounds && (!mode || mode->has_background))
        return fail_usage(error, "a pinned colour cannot be the background too");
    return !file_is_known(reading->palette) || palette_choice_check(reading->palette, error);
}

static bool check_pixel_packer(const Settings *settings, GError **error)
{
    const Packer *packer = settings->shared.packer;
    if (settings->by_columns)
        return fail_usage(error, "--packer %s draws the bitmap in place, and has no --layout columns",
                          packer->name);
    bool has_pins = false;
    for (int colour = 0; colour < C64_COLOURS; colour++)
        has_pins |= settings->rules.pins[colour] != 0;
    return packer != &pixel_packer || (!has_pins && settings->ordering.kind == ORDER_FREE) ||
           fail_usage(error,
                      "--packer pixel fills a cell's slots as its colours appear, so it cannot keep %s; "
                      "--packer pixel-quick can",
                      has_pins ? "--pin or --reserve" : "--order");
}

// Without a cost model there is nothing to search by, but a pixel packer can place colours freely.
void settle_ordering(Settings *settings)
{
    const Packer *packer = settings->shared.packer;
    bool can_search = packer->cost_model || (packer->codes_pixels && settings->ordering.kind == ORDER_FREE);
    if (!can_search && settings->ordering.kind != ORDER_GIVEN)
        parse_ordering("numeric", &settings->ordering, NULL);
}

bool check_convert(const CommandLine *line, Settings *settings, GError **error)
{
    if (settings->by_columns && GIVEN(line, addresses))
        return fail_usage(error, "--load-address is for split files, which are never in --layout columns");
    const Packer *packer = settings->shared.packer;
    if (settings->overlays && (packer->codes_pixels || packer == &sparkle_packer || settings->shared.reduces))
        return fail_usage(error, "--overlay does not go with %s%s",
                          settings->shared.reduces ? "--reduce" : "--packer ",
                          settings->shared.reduces ? "" : packer->name);
    if (packer->codes_pixels && !check_pixel_packer(settings, error))
        return false;
    settle_ordering(settings);
    return check_reading(line, settings, error);
}

bool check_stream(const CommandLine *line, Settings *settings, GError **error)
{
    settings->kind = KIND_STREAM;
    if (!check_reading(line, settings, error))
        return false;
    if (settings->stream_layout != STREAM_COLUMNS &&
        !refuse_option(GIVEN(line, music), "without --layout columns", error))
        return false;
    if (settings->stream_layout == STREAM_MEMENTO && settings->borders == BORDERS_CLOSED)
        return fail_usage(error, "--layout memento always has borders");
    return settings->stream_layout != STREAM_MEMENTO || settings->rules.backgrounds >> 12 & 1 ||
           fail_usage(error,
                      "--layout memento has the background 12 (grey), which --background or a pin rules out");
}

// A C64 file has taken the addresses, but a manifest keeps its own.
static bool check_counts_as_split(const Asset *asset, const LoadAddresses *given, GError **error)
{
    if (asset->packer != &sparkle_packer)
        return fail_usage(error, "--load-address has no effect without --packer sparkle");
    StillLayout layout = still_layout_of(asset);
    LoadAddresses wanted = addresses_in_mode(*given, layout.mode);
    if (asset_kind(asset) != KIND_STILL || memcmp(&wanted, &layout.addresses, sizeof wanted) != 0)
        return fail_usage(
            error, "--load-address has no effect on an asset that was converted without those addresses");
    return addresses_check(&wanted, layout.columns * layout.rows, true, error);
}

bool check_verified_asset(Job *job, Asset *asset, GError **error)
{
    const LoadAddresses *given = &job->settings->addresses;
    if (addresses_are_given(given) && !check_counts_as_split(asset, given, error))
        return false;
    return asset_kind(asset) == KIND_STREAM ||
           (refuse_option(GIVEN(job->line, speed), "on a still picture", error) &&
            refuse_option(GIVEN(job->line, free_lines), "on a still picture", error));
}

bool apply_preview_palette(Job *job, Asset *asset, GError **error)
{
    PaletteChoice palette;
    if (!job->settings->reading.palette)
        return true;
    if (!palette_choose(&job->host, job->settings->reading.palette, &palette, error))
        return false;
    asset_set_palette(asset, palette.colours, C64_COLOURS);
    return true;
}

void translate_spot(GPtrArray *arguments)
{
    for (guint at = 1; at < arguments->len; at++) {
        char *word = arguments->pdata[at];
        if (g_str_equal(word, "-help")) {
            arguments->pdata[at] = g_strdup("--help");
            g_free(word);
        } else if (word_position(word, "-o -f -b -h -s -v", " ") >= 0) {
            word[1] = g_ascii_tolower(word[1]);
        } else if (word[0] != '-') {
            g_strdelimit(word, "\\", '/');
        }
    }
}

bool check_spot(const CommandLine *line, Settings *settings, GError **error)
{
    g_autofree char *formats = g_ascii_strdown(settings->spot.formats, -1);
    if (!strpbrk(formats, SPOT_FORMAT_LETTERS))
        return fail_usage(error, "-f takes some of the letters " SPOT_FORMAT_LETTERS ", not '%s'", formats);
    if (settings->spot.speedy && GIVEN(line, shared.effort) && settings->shared.effort != EFFORT_FAST)
        return fail_usage(error, "-s means --effort fast, and another effort is given");
    if (!check_convert(line, settings, error))
        return false;
    // SPOT crops whatever is 384x272, takes other sizes at face value, and pays no heed to transparency.
    settings->reading.framing.crops_as_spot = true;
    if (settings->reading.transparency.kind == TRANSPARENCY_REFUSE)
        settings->reading.transparency.kind = TRANSPARENCY_IGNORE;
    if (settings->spot.hires)
        settings->rules.mode = C64_HIRES;
    if (settings->spot.speedy)
        settings->shared.effort = EFFORT_FAST;
    settings->rules.holds_background = true; // as it always is in SPOT's files
    return true;
}
