// The runnable forms of a stream: a program that holds it all, and a script for a Sparkle disk.
#include "tools/c64/commands.h"

#include "cli/common_outputs.h"
#include "cli/outputs.h"
#include "tools/c64/artwork.h"
#include "tools/c64/outputs/program.h"
#include "tools/c64/outputs/script.h"
#include "tools/c64/players.h"

static bool scroller_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    const char *extension = output->kind->extension;
    StreamPlan plan = plan_of(asset);
    if (job->settings->stream_layout != STREAM_COLUMNS)
        return fail(error, "the player of a .%s reads only --layout columns", extension);
    if (job->artwork->obstacle)
        return fail(error, "the scroller cannot open the borders: %s; or give --borders closed",
                    job->artwork->obstacle->message);
    return scroller_for(&plan) || fail(error, "the player of a .%s needs %d lines, and the picture has %d",
                                       extension, VIEW_LINES, 8 * plan.rows);
}

static bool player_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return output_check_player(output, starter_player_size, "64tass", error) &&
           scroller_accepts(job, output, asset, error);
}

static GBytes *parameters_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    StreamPlan plan = plan_of(asset);
    return scroller_parameters(&plan);
}

static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return stream_program_write(asset, job->artwork->tune, error);
}

static bool script_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return script_check_name(output, error) && player_accepts(job, output, asset, error);
}

// The player and the tune are counted unpacked.
static bool check_disk_room(const Asset *asset, GBytes *program, const Tune *tune, GError **error)
{
    int disk_bytes = (int)(g_bytes_get_size(program) + (tune ? g_bytes_get_size(tune->sid.code) : 0));
    for (guint at = 0; at < asset->buffers->len; at++)
        disk_bytes += sparkle_packer.predict(asset_buffer(asset, at)->raw);
    return disk_bytes <= BLOCKS_PER_SIDE * DISK_BLOCK ||
           fail(error,
                "with its player the stream takes about %d blocks, and a disk side has %d; split the picture",
                disk_bytes / DISK_BLOCK + 1, BLOCKS_PER_SIDE);
}

static void add_bundle(const Script *script, const StreamPlan *plan, int number)
{
    const Scroller *scroller = scroller_for(plan);
    int size = plan->layout.size;
    script_begin_bundle(script);
    if (number && plan->opens_borders)
        script_reuse(script, scroller->buffers[1 - number % 2], (number - 1) * size, size);
    script_load(script, scroller->buffers[number % 2], number * size, size);
    script_end_bundle(script, 0);
}

static GBytes *script_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    StreamPlan plan = plan_of(asset);
    const Tune *tune = job->artwork->tune;
    int address = scroller_for(&plan)->address;
    g_autoptr(GBytes) program = scroller_program(&plan, tune ? &tune->sid : NULL, 0);
    g_autoptr(GBytes) buffers = buffers_make(job, output, asset, error);
    g_auto(Script) script = script_begin(job, output, address, ".buffers.bin");
    if (!check_disk_room(asset, program, tune, error) ||
        !script_add_program(&script, ".player.prg", address, program, error) ||
        (tune && !script_add_program(&script, ".music.prg", tune->sid.address, tune->sid.code, error)) ||
        !script_add_data(&script, buffers, error))
        return NULL;
    script_end_bundle(&script, 0);
    for (int number = 0; number < (int)asset->buffers->len; number++)
        add_bundle(&script, &plan, number);
    return script_finish(&script);
}

const OutputKind stream_outputs[] = {
    {"prg", "a program that scrolls the picture, with the buffers packed inside", program_make,
     player_accepts, .address_bytes = 2, .packable = true},
    {"sls", "a Sparkle script, with its files beside it, for a disk that streams the picture", script_make,
     script_accepts, .names_others = true, .is_ours = script_is_generated},
    {"par", "the parameters for scroll.init, in a program of your own", parameters_make, scroller_accepts},
    {0},
};
