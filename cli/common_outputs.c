#include "cli/common_outputs.h"

#include "cli/stored_asset.h"
#include "formats/bytes.h"
#include "formats/depfile.h"
#include "formats/pictures.h"
#include "formats/signature.h"
#include "formats/source.h"

#define WRITTEN_VARIABLE "BEAMKIT_WRITTEN"

GBytes *buffers_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GByteArray *all = g_byte_array_new();
    for (guint at = 0; at < asset->buffers->len; at++)
        append_bytes(all, asset_buffer(asset, at)->raw);
    return g_byte_array_free_to_bytes(all);
}

static GBytes *include_file_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return include_file_write(&(SourceNames){job->tool->name, output->symbol}, asset,
                              job->line->frame.syntax);
}

static GBytes *c_header_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return c_header_write(&(SourceNames){job->tool->name, output->symbol}, asset);
}

static GBytes *c_source_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return c_source_write(&(SourceNames){job->tool->name, output->symbol}, asset);
}

// The depfile of one input has that input's outputs as its targets, and the whole job's has them all.
static GBytes *depfile_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *other = job->outputs->pdata[at];
        if (other != output && (output->input == ALL_INPUTS || output->input == other->input))
            g_ptr_array_add(targets, other->path);
    }
    if (targets->len == 0)
        g_ptr_array_add(targets, output->path);
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    g_ptr_array_extend(read, (GPtrArray *)job->argument_files, NULL, NULL);
    g_ptr_array_extend(read, job->files_read, NULL, NULL);
    return depfile_write(targets, read, error);
}

static GBytes *file_list_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GPtrArray) paths = file_set_paths(job->files);
    return make_list_write(WRITTEN_VARIABLE, paths, error);
}

static bool is_file_list(GBytes *file)
{
    return bytes_start_with(file, WRITTEN_VARIABLE " :=");
}

const OutputKind asset_outputs[] = {
    {"json", "the asset: a manifest, with a packed file for each buffer beside it", stored_asset_make,
     .needs_packing = true, .names_others = true, .is_manifest = true},
    {"bin", "the buffers, unpacked and end to end", buffers_make, .packable = true},
    {"inc", "sizes and offsets for an assembler", include_file_make, .needs_packing = true,
     .uses_symbols = true, .is_ours = source_is_generated},
    {"h", "sizes and offsets for C", c_header_make, .needs_packing = true, .uses_symbols = true,
     .is_ours = source_is_generated},
    {"c", "the packed buffers as C arrays", c_source_make, .needs_packing = true, .uses_symbols = true,
     .is_ours = source_is_generated},
    {"d", "a make rule that names every file read", depfile_make, .is_for_make = true},
    {"mk", "a make variable, BEAMKIT_WRITTEN, that names the other files written", file_list_make,
     .is_ours = is_file_list, .is_for_make = true},
    {0},
};

typedef struct {
    GBytes *(*write)(const Image *image, GError **error);
} ViewFormat;

typedef struct {
    const ViewFormat *format;
    GBytes *file;
    GError **error;
} Snapshot;

static bool take_snapshot(void *context, const Image *frame)
{
    Snapshot *snapshot = context;
    snapshot->file = snapshot->format->write(frame, snapshot->error);
    return false;
}

static GBytes *view_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    Snapshot snapshot = {output->kind->detail, NULL, error};
    job->tool->stages->play(job->settings, asset, MAX(job->line->frame.frame, 0), take_snapshot, &snapshot,
                            error);
    g_autoptr(GBytes) file = snapshot.file;
    return file ? picture_sign(file) : NULL;
}

static bool add_to_gif(void *film, const Image *frame)
{
    gif_film_add(film, frame);
    return true;
}

static GBytes *film_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    if (job->line->frame.frame >= 0)
        return view_make(job, output, asset, error);
    GifFilm *film = gif_film_new();
    bool played = job->tool->stages->play(job->settings, asset, 0, add_to_gif, film, error);
    g_autoptr(GBytes) file = gif_film_finish(film, played ? error : NULL);
    return played && file ? picture_sign(file) : NULL;
}

const OutputKind view_outputs[] = {
    {"png", "what the playback model shows", view_make, .detail = &(const ViewFormat){png_file_write},
     .packable = true, .is_ours = picture_is_signed},
    {"gif", "the same, with its motion", film_make, .detail = &(const ViewFormat){gif_file_write},
     .packable = true, .is_ours = picture_is_signed},
    {"bmp", "the same as .png, as a BMP", view_make, .detail = &(const ViewFormat){bmp_file_write},
     .packable = true, .is_ours = picture_is_signed},
    {0},
};
