// A script for a Sparkle disk that shows pictures in turn. player/slideshow.asm is its program.
#include "tools/c64/commands.h"

#include "cli/outputs.h"
#include "formats/bytes.h"
#include "tools/c64/layout.h"
#include "tools/c64/outputs/script.h"
#include "tools/c64/outputs/viewer.h"
#include "tools/c64/players.h"
#include "tools/c64/stream_plan.h"

enum {
    PICTURE_ADDRESS = 0x6000,
    LAST_FILE_BYTES = 4 // on the disk: a tag, an address and the byte itself
};

// Beside the border colour, in the byte that follows a picture.
enum {
    MULTICOLOUR = 0x10,
    IS_ONLY = 0x40,
    IS_LAST = 0x80
};

static bool slideshow_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    StillLayout layout = still_layout_of(asset);
    if (job->settings->overlays)
        return fail_usage(error, "a slideshow does not show the sprites of --overlay");
    return viewer_check_screen("slideshow", layout.columns, layout.rows, error) &&
           script_check_name(output, error) &&
           output_check_player(output, koala_slides_player_size, "64tass", error);
}

// The player is counted unpacked, and a block is kept in hand for every hundred, as the count is a
// prediction.
static bool check_disk_room(const Asset *const *slides, guint count, GBytes *player, GError **error)
{
    const int room = (BLOCKS_PER_SIDE - BLOCKS_PER_SIDE / 100) * DISK_BLOCK;
    int64_t disk_bytes = (int64_t)g_bytes_get_size(player);
    guint fitting = 0;
    for (guint at = 0; at < count; at++) {
        disk_bytes += sparkle_packer.predict(asset_buffer(slides[at], 0)->raw) + LAST_FILE_BYTES;
        fitting += disk_bytes <= room;
    }
    return fitting == count || fail(error,
                                    "the slideshow takes about %d blocks, and a disk side is sure to hold "
                                    "%d; the first %u of its %u "
                                    "pictures fit",
                                    (int)(disk_bytes / DISK_BLOCK) + 1, room / DISK_BLOCK, fitting, count);
}

// Adds a bundle for each picture, and returns the data that they are cut from.
static GBytes *add_bundles(const Script *script, const Asset *const *slides, guint count)
{
    GByteArray *data = g_byte_array_new();
    for (guint at = 0; at < count; at++) {
        StillLayout layout = still_layout_of(slides[at]);
        GBytes *picture = asset_buffer(slides[at], 0)->raw;
        uint8_t settings = (uint8_t)(layout.border | (layout.mode->mcm ? MULTICOLOUR : 0) |
                                     (count == 1 ? IS_ONLY : 0) | (at + 1 == count ? IS_LAST : 0));
        script_begin_bundle(script);
        script_load(script, PICTURE_ADDRESS, (int)data->len, (int)g_bytes_get_size(picture));
        append_bytes(data, picture);
        script_end_bundle(script, (int)data->len);
        g_byte_array_append(data, &settings, 1);
    }
    return g_byte_array_free_to_bytes(data);
}

static GBytes *slideshow_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    const Asset *const *slides = job->gathered ? (const Asset *const *)job->gathered->pdata : &asset;
    guint count = job->gathered ? job->gathered->len : 1;
    bool by_columns = job->settings->by_columns;
    const unsigned char *file = by_columns ? column_slides_player : koala_slides_player;
    size_t file_size = by_columns ? column_slides_player_size : koala_slides_player_size;
    int address = (int)read_le(file, 2);
    g_autoptr(GBytes) player = g_bytes_new_static(file + 2, file_size - 2);

    g_auto(Script) script = script_begin(job, output, address, ".pictures.bin");
    if (!check_disk_room(slides, count, player, error) ||
        !script_add_program(&script, ".player.prg", address, player, error))
        return NULL;
    script_end_bundle(&script, 0);
    g_autoptr(GBytes) data = add_bundles(&script, slides, count);
    return script_add_data(&script, data, error) ? script_finish(&script) : NULL;
}

const OutputKind slideshow_outputs[] = {
    {"sls", "a Sparkle script, with its files beside it, for a disk that shows all the pictures in turn",
     slideshow_make, slideshow_accepts, .names_others = true, .gathers = true,
     .is_ours = script_is_generated},
    {0},
};
