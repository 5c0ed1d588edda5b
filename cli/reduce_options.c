#include "cli/reduce_options.h"

#include "cli/files.h"
#include "formats/pictures.h"
#include "formats/signature.h"
#include "lib/paths.h"
#include "lib/reduce/repaintings.h"

#define DITHERS "none|ordered|search"

// A file that is no source, such as an option's, comes after them all.
static int source_number(const Job *job, const RepaintedPicture *repainted)
{
    guint number = 0;
    while (repainted->subject && number < job->sources->len &&
           !g_str_equal(job->sources->pdata[number], repainted->subject))
        number++;
    return (int)number;
}

static int in_order_of_sources(const void *left, const void *right, void *job)
{
    const RepaintedPicture *a = *(RepaintedPicture *const *)left;
    const RepaintedPicture *b = *(RepaintedPicture *const *)right;
    int order = source_number(job, a) - source_number(job, b);
    order = order ? order : g_str_equal(b->name, MAIN_REPAINTING) - g_str_equal(a->name, MAIN_REPAINTING);
    return order ? order : g_strcmp0(a->name, b->name);
}

GPtrArray *job_repainted_pictures(const Job *job, int input)
{
    const GPtrArray *kept = repaintings_kept(job->host.repaintings);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint at = 0; at < kept->len; at++) {
        int source = source_number(job, kept->pdata[at]);
        if (input == ALL_INPUTS || source == input || source >= job->input_count)
            g_ptr_array_add(chosen, kept->pdata[at]);
    }
    g_ptr_array_sort_with_data(chosen, in_order_of_sources, (Job *)job);
    return chosen;
}

static GBytes *signed_png(const RepaintedPicture *repainted, GError **error)
{
    g_autoptr(GBytes) file = png_file_write(repainted->picture, error);
    return file ? picture_sign(file) : NULL;
}

// OUT.NAME.png, with a number after a name that has come before.
static char *path_beside_first(const char *first, const GPtrArray *pictures, guint number)
{
    const char *name = ((const RepaintedPicture *)pictures->pdata[number])->name;
    int count = 0;
    for (guint at = 0; at <= number; at++)
        count += g_str_equal(((const RepaintedPicture *)pictures->pdata[at])->name, name);
    g_autofree char *stem = path_without_extension(first);
    return count > 1 ? g_strdup_printf("%s.%s%d.png", stem, name, count)
                     : g_strdup_printf("%s.%s.png", stem, name);
}

static GBytes *repainted_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GPtrArray) pictures = job_repainted_pictures(job, output->input);
    if (pictures->len == 0)
        return fail_null(error, "--repainted has no picture to write");
    if (pictures->len > 1 && is_written_through(output->path))
        return fail_null(error, "--repainted has %u pictures to write, so it needs a file's name",
                         pictures->len);
    for (guint at = 1; at < pictures->len; at++) {
        g_autofree char *path = path_beside_first(output->path, pictures, at);
        g_autoptr(GBytes) file = signed_png(pictures->pdata[at], error);
        if (!file ||
            !guard_check_place(job->guard, &(Output){output->kind, .path = path, true}, NULL, error) ||
            !job_add_file(job, path, file, error))
            return NULL;
    }
    return signed_png(pictures->pdata[0], error);
}

static const OutputKind repainted_output = {"png", .make = repainted_make, .is_ours = picture_is_signed};

static bool parse_dither(const char *text, void *dither, GError **error)
{
    *(Dither *)dither = (Dither)(DITHER_NONE + word_position(text, DITHERS, "|"));
    return true;
}

const Option reduce_options[] = {
    {"reduce", NULL, "repaint what the hardware cannot show", SHARED_SETTING(reduces)},
    {0},
};

const Option dither_options[] = {
    {"dither", DITHERS, "how --reduce mixes colours (default: whichever suits the art)",
     SHARED_SETTING(dither), parse_dither, .recorded = true},
    {"repainted", "OUT.png", "write the art as --reduce repainted it", FRAME_SETTING(repainted),
     .writes = &repainted_output},
    {0},
};

bool check_reduce_options(const CommandLine *line, GError **error)
{
    return settings_shared(line->settings)->reduces ||
           (refuse_option(command_line_given(line, (Field)SHARED_SETTING(dither)), "without --reduce",
                          error) &&
            refuse_option(command_line_given(line, (Field)FRAME_SETTING(repainted)), "without --reduce",
                          error));
}
