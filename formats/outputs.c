#include "formats/outputs.h"

#include "formats/bytes.h"
#include "formats/pictures.h"

GBytes *buffers_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GByteArray *all = g_byte_array_new();
    for (guint at = 0; at < asset->buffers->len; at++)
        append_bytes(all, asset_buffer(asset, at)->raw);
    return g_byte_array_free_to_bytes(all);
}

const OutputKind asset_outputs[] = {
    {"json", "the asset: a manifest, with a packed file for each buffer beside it", manifest_make,
     .names_others = true},
    {"bin", "the buffers, unpacked and end to end", buffers_make, .packable = true},
    {"inc", "sizes and offsets for an assembler", include_file_make, .uses_symbols = true},
    {"h", "sizes and offsets for C", c_header_make, .uses_symbols = true},
    {"c", "the packed buffers as C arrays", c_source_make, .uses_symbols = true},
    {"d", "a make rule that names every file read", depfile_make, .goes_first = true},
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
    job->tool->play(asset, settings_number(job->settings, "frame", 0), take_snapshot, &snapshot, error);
    return snapshot.file;
}

static bool film_frame(void *film, const Image *frame)
{
    gif_film_add(film, frame);
    return true;
}

static GBytes *film_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    if (settings_has(job->settings, "frame"))
        return view_make(job, output, asset, error);
    GifFilm *film = gif_film_new();
    bool played = job->tool->play(asset, 0, film_frame, film, error);
    g_autoptr(GBytes) file = gif_film_finish(film, played ? error : NULL);
    return played ? g_steal_pointer(&file) : NULL;
}

const OutputKind view_outputs[] = {
    {"png", "what the playback model shows", view_make, .detail = &(const ViewFormat){png_file_write},
     .packable = true},
    {"gif", "the same, with its motion", film_make, .detail = &(const ViewFormat){gif_file_write},
     .packable = true},
    {"bmp", "the same as .png, as a BMP", view_make, .detail = &(const ViewFormat){bmp_file_write},
     .packable = true},
    {0},
};
