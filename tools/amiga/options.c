#include "tools/amiga/commands.h"

#include "tools/amiga/chipset.h"
#include "tools/amiga/format.h"
#include "tools/amiga/setup.h"

static bool parse_window(const char *text, void *window, GError **error)
{
    int numbers[4] = {UNSET, UNSET};
    int count = parse_numbers(text, ",", 1, X_LIMIT, numbers, 4);
    if (count == 0 || count == 3)
        return fail_usage(error, "--window takes WIDTH, WIDTH,HEIGHT or X,Y,WIDTH,HEIGHT, not '%s'", text);
    *(Rect *)window = count == 4 ? (Rect){numbers[0] - 1, numbers[1], numbers[2], numbers[3]}
                                 : (Rect){UNSET, UNSET, numbers[0], numbers[1]};
    return true;
}

static bool parse_position(const char *text, void *position, GError **error)
{
    return parse_numbers(text, ",", 0, X_LIMIT, position, 2) == 2 ||
           fail_usage(error, "--position takes X,Y, not '%s'", text);
}

static bool parse_lines(const char *text, void *lines, GError **error)
{
    return (parse_numbers(text, ",", 0, FRAME_LINES, lines, 2) == 2 && ((int *)lines)[1] > 0) ||
           fail_usage(error, "--colour-lines takes Y,HEIGHT, not '%s'", text);
}

static bool parse_ink(const char *text, void *ink, GError **error)
{
    const char *digits = text + (*text == '$');
    g_autofree char *number = g_strconcat("$", digits, NULL);
    return (strlen(digits) == 3 && parse_number(number, 0, INKS - 1, ink)) ||
           fail_usage(error, "--colour0 takes three hexadecimal digits, not '%s'", text);
}

// The foreground has its own of each option that says how a picture is read.
#define FOREGROUND_OPTION(name, value, help, parse)                                                          \
    {                                                                                                        \
        "foreground-" name, value, "as --" name ", for the foreground", SETTING(foreground_import), parse,   \
            .recorded = true                                                                                 \
    }

const Option setup_options[] = {
    {"scroll", NULL, "make a layer that scrolls both ways and wraps", SETTING(scroll)},
    {"speed", "2|1|0.5|0.25", "the most pixels a frame that a scrolling layer moves (default: 0.5)",
     SETTING(speed), .recorded = true},
    {"layout", "search|parked|article",
     "how columns share the channels (default: search, or parked with --scroll)", SETTING(channel_layout),
     .recorded = true},
    {"window", "AREA", "the display window: WIDTH[,HEIGHT], or X,Y,WIDTH,HEIGHT with X,Y as in DIWSTRT",
     SETTING(window), parse_window, .recorded = true},
    {"position", "X,Y", "where the picture's corner is in the window (default: 0,0)", SETTING(position),
     parse_position, .recorded = true},
    {"planes", "N", "how many bitplanes the screen has (default: 4)", SETTING(planes), .least = 1,
     .most = MAX_PLANES, .recorded = true},
    {"fetch", "H", "DDFSTRT, a multiple of 8 (default: $38, or earlier if the window needs it)",
     SETTING(fetch), .least = EARLIEST_SETUP_FETCH, .most = 0x70, .recorded = true},
    {"priority", "background|overlay", "whether the layer is behind the bitplanes (default: background)",
     SETTING(overlay), .recorded = true},
    {"margin", "PIXELS", "the slack kept around each write (default: 4)", SETTING(margin), .most = MAX_MARGIN,
     .recorded = true},
    {"colour-writes", "N", "leave N MOVEs at the start of each line for the game's own colours",
     SETTING(colour_writes), .least = 1, .most = MAX_COLOUR_WRITES, .recorded = true},
    {"colour-lines", "Y,HEIGHT", "the picture's lines that have those (default: all)", SETTING(colour_lines),
     parse_lines, .recorded = true},
    VIDEO_OPTION,
    {0},
};

const Option reading_options[] = {
    PICTURE_OPTIONS(IMPORT_OPTION),
    {"colour0", "RGB", "COLOR00, which clear pixels show, as three hexadecimal digits", SETTING(colour0),
     parse_ink, .recorded = true},
    {0},
};

const Option foreground_options[] = {
    {"foreground", "PICTURE",
     "the picture in the bitplanes of the disk and the preview; % is the input's stem", SETTING(foreground),
     .recorded = true, .names_file = always, .has_stem = true},
    PICTURE_OPTIONS(FOREGROUND_OPTION),
    {0},
};

const Option encode_options[] = {
    {"stream", "COLUMNS", "write whole columns, this many to a buffer, in place of tiles and a map",
     SETTING(buffer_columns), .least = 1, .most = MAX_BUFFER_COLUMNS, .recorded = true},
    SYNTAX_OPTION("vasm", "devpac|gas", "inc"),
    EFFORT_OPTION,
    PACKER_OPTION(PACKERS, "zx0"),
    {0},
};

const Option budget_options[] = {
    {"max-cycles", "N", "fail if the Copper and the blitter take more than N cycles a line in any frame",
     SETTING(max_cycles), .most = INT_MAX},
    {"max-chip", "BYTES", "fail if the layer needs more chip RAM", SETTING(max_chip), .most = INT_MAX},
    {"max-lines", "N", "fail if a call of the player takes more than N raster lines", SETTING(max_lines),
     .most = INT_MAX},
    {"call-line", "LINE", "the beam's line on which the game calls the player (default: 0)",
     SETTING(call_line), .most = FRAME_LINES - 1},
    {0},
};

bool check_convert(const CommandLine *line, Settings *settings, GError **error)
{
    if (settings->fetch % 8)
        return fail_usage(error, "--fetch takes a multiple of 8");
    if (!settings->foreground &&
        !refuse_option(GIVEN(line, foreground_import), "without --foreground", error))
        return false;
    if (!settings->colour_writes &&
        !refuse_option(GIVEN(line, colour_lines), "without --colour-writes", error))
        return false;
    if (!settings->scroll)
        return refuse_option(GIVEN(line, buffer_columns), "without --scroll", error) &&
               refuse_option(GIVEN(line, speed), "without --scroll", error);
    if (settings->position[0])
        return fail_usage(error, "a scrolling layer fills the window's width, so --position must be 0,Y");
    if (!GIVEN(line, channel_layout))
        settings->channel_layout = LAYOUT_PARKED;
    return settings->channel_layout != LAYOUT_SEARCH ||
           fail_usage(error, "--layout search is for still layers: the blitter cannot patch its lists");
}
