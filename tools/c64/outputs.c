#include "tools/c64/commands.h"

#include "cli/outputs.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/still.h"
#include "tools/c64/outputs/viewer.h"
#include "tools/c64/players.h"

typedef struct {
    int which;              // a C64Format or a BitmapPart
    const BitmapMode *mode; // NULL if any will do
    bool needs_one_screen;
} FileShape;

static bool shape_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    const FileShape *shape = output->kind->detail;
    const char *extension = output->kind->extension;
    StillLayout layout = still_layout_of(asset);
    if (shape->mode && shape->mode != layout.mode)
        return fail(error, "the picture is %s, and a .%s file is for %s; %s", layout.mode->name, extension,
                    shape->mode->name,
                    layout.mode->mcm ? "write .kla, or try --mode hires" : "write .art, or .map and .scr");
    if (shape->needs_one_screen && (layout.columns != C64_SCREEN_COLUMNS || layout.rows != C64_SCREEN_ROWS))
        return fail(error,
                    "the picture is %dx%d, and a .%s file holds 320x200; write .json, .klx or .map, or make "
                    "it a screen with --crop, --resize or --place",
                    8 * layout.columns, 8 * layout.rows, extension);
    return true;
}

static GBytes *file_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = still_unpack(asset, error);
    if (!picture)
        return NULL;
    C64Format format = (C64Format)((const FileShape *)output->kind->detail)->which;
    return c64_file_write(picture, format == C64_ART_STUDIO && picture->mode->has_colour_ram
                                       ? C64_ADVANCED_ART_STUDIO
                                       : format);
}

static GBytes *part_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = still_unpack(asset, error);
    if (!picture)
        return NULL;
    BitmapPart part = (BitmapPart)((const FileShape *)output->kind->detail)->which;
    C64Layout layout = part_layout(part, picture->columns * picture->rows);
    g_autoptr(GBytes) bytes = c64_bitmap_scatter(picture, &layout);
    int address = job->settings->addresses.of[part];
    return address == NO_ADDRESS || output->packer ? g_steal_pointer(&bytes)
                                                   : c64_with_load_address(address, bytes);
}

static GBytes *overlay_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GBytes *overlay = asset_find(asset, "overlay");
    return overlay ? g_bytes_ref(overlay) : g_bytes_new(NULL, 0);
}

static bool overlay_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return job->settings->overlays ||
           fail_usage(error, "a .spr file holds the sprites of --overlay; beam-c64 sprites converts a sheet");
}

static bool viewer_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return output_check_player(output, viewer_player_size, "64tass", error) &&
           shape_accepts(job, output, asset, error);
}

#define IN(name) (&c64_modes[name])
#define SHAPE(...) .detail = &(const FileShape){__VA_ARGS__}, .packable = true
#define SCREEN_FILE(...)                                                                                     \
    file_make, shape_accepts, SHAPE(__VA_ARGS__, .needs_one_screen = true), .address_bytes = 2
#define PART(...) part_make, shape_accepts, SHAPE(__VA_ARGS__)

const OutputKind c64_outputs[] = {
    {"kla", "Koala", SCREEN_FILE(C64_KOALA, IN(C64_MULTICOLOUR))},
    {"koa", "Koala too", SCREEN_FILE(C64_KOALA, IN(C64_MULTICOLOUR))},
    {"obm", "Koala with the bitmap by columns; see --layout",
     SCREEN_FILE(C64_OPTIMISED_BITMAP, IN(C64_MULTICOLOUR))},
    {"klx", "KoalaX, for any size", file_make, shape_accepts, SHAPE(C64_KOALA_X, IN(C64_MULTICOLOUR))},
    {"art", "Art Studio for hires, Advanced Art Studio for multicolour", SCREEN_FILE(C64_ART_STUDIO)},
    {"ocp", "Advanced Art Studio", SCREEN_FILE(C64_ADVANCED_ART_STUDIO, IN(C64_MULTICOLOUR))},
    {"dd", "Doodle", SCREEN_FILE(C64_DOODLE, IN(C64_HIRES))},
    {"map", "the bitmap", PART(PART_BITMAP)},
    {"scr", "screen RAM", PART(PART_SCREEN)},
    {"col", "colour RAM", PART(PART_COLOUR, IN(C64_MULTICOLOUR))},
    {"ccr", "colour RAM, two cells a byte", PART(PART_COLOUR_PAIRS, IN(C64_MULTICOLOUR))},
    {"bgc", "the background colour", PART(PART_BACKGROUND, IN(C64_MULTICOLOUR))},
    {"spr", "the sprites of --overlay, and their registers", overlay_make, overlay_accepts},
    {"prg", "a program that shows the picture", viewer_make, viewer_accepts, SHAPE(.needs_one_screen = true),
     .address_bytes = 2},
    {0},
};
