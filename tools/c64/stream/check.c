#include "tools/c64/stream/check.h"

#include "tools/c64/stream/stream.h"

enum {
    DEFAULT_SPEED = 25,
    DEFAULT_FREE_LINES = 68,
    PRELOADED_BUFFERS = 2,
    // Sparkle takes 400 / F frames a block with F raster lines free, and this many tenths more.
    MEAN_TENTHS = 11,
    WORST_TENTHS = 28
};

const Option stream_verify_options[] = {
    {"speed", "N", "a stream's pixels a second (default: 25)", .least = 1, .most = 400},
    {"free-lines", "N", "raster lines a frame that its loader gets (default: 68)", .least = 1, .most = 312},
    {0},
};

GPtrArray *sections_read(Job *job, char *const *paths, int count, const Reading *reading, GError **error)
{
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    int rows = 0;
    for (int at = 0; at < count; at++) {
        job->subject = paths[at];
        Section *section = section_read(job, paths[at], reading, error);
        if (!section)
            return NULL;
        g_ptr_array_add(sections, section);
        rows += section->bitmap->height / 8;
        if (rows > MAX_STREAM_ROWS || count > MAX_SECTIONS)
            return fail_null(error, "a stream has at most %d sections and %d lines", MAX_SECTIONS,
                             8 * MAX_STREAM_ROWS);
    }
    job->subject = job->input;
    return g_steal_pointer(&sections);
}

typedef struct {
    const uint8_t *pixels;
    int left, width;
} ArtLine;

typedef struct {
    GArray *lines; // of ArtLine
    int frames;
    GError **error;
    bool failed;
} Comparison;

static bool compare_frame(void *context, const Image *frame)
{
    Comparison *comparison = context;
    int top = comparison->frames / 2;
    for (int y = 0; y < VIEW_LINES && top + y < (int)comparison->lines->len; y++) {
        const ArtLine *line = &g_array_index(comparison->lines, ArtLine, top + y);
        const uint8_t *shown = frame->indices + y * VIEW_WIDTH + line->left;
        if (memcmp(shown, line->pixels, (size_t)line->width) == 0)
            continue;
        int x = 0;
        while (shown[x] == line->pixels[x])
            x++;
        comparison->failed = true;
        return fail(comparison->error,
                    "frame %d differs from the art at pixel %d of line %d, in buffer %d: it shows %d (%s) "
                    "and should show %d (%s)",
                    comparison->frames, x, top + y, (top + y) / BUFFER_LINES, shown[x], colour_name(shown[x]),
                    line->pixels[x], colour_name(line->pixels[x]));
    }
    comparison->frames++;
    return true;
}

bool stream_compare(const Asset *asset, const GPtrArray *sections, int *frames, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(ArtLine));
    for (guint at = 0; at < sections->len; at++) {
        const Section *section = sections->pdata[at];
        const Image *picture = section->art->picture;
        for (int y = 0; y < picture->height; y++) {
            ArtLine line = {picture->indices + y * picture->width,
                            section_is_wide(section) ? 0 : 8 * LEFT_COLUMNS, picture->width};
            g_array_append_val(lines, line);
        }
    }
    StreamPlan plan;
    if (!plan_read(asset, &plan, error))
        return false;
    if ((int)lines->len / 8 != plan.rows)
        return fail(error, "the stream has %d rows of cells, and the art has %u", plan.rows, lines->len / 8);
    Comparison comparison = {lines, .error = error};
    bool played = stream_play(asset, 0, compare_frame, &comparison, error);
    *frames = comparison.frames;
    return played && !comparison.failed;
}

// The most blocks that load in a buffer's time, at 50 frames a second.
static int blocks_in_time(int speed, int free_lines, int tenths)
{
    return BUFFER_LINES * 50 * 10 * free_lines / (speed * (tenths * free_lines + 4000));
}

// Says which buffers the drive may not deliver in time. Fails if one certainly cannot be.
static bool check_loading(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    int speed = settings_number(job->settings, "speed", DEFAULT_SPEED);
    int free_lines = settings_number(job->settings, "free-lines", DEFAULT_FREE_LINES);
    int safe = blocks_in_time(speed, free_lines, WORST_TENTHS);
    int possible = blocks_in_time(speed, free_lines, MEAN_TENTHS);
    int total = 0;
    int peak = 0;
    bool doubtful = false;
    g_autoptr(GString) late = g_string_new(NULL);
    for (int at = 0; at < (int)asset->buffers->len; at++) {
        int blocks = asset_buffer(asset, (guint)at)->blocks;
        total += blocks;
        peak = MAX(peak, blocks);
        if (at < PRELOADED_BUFFERS || blocks <= safe)
            continue;
        int last_line = MIN((at + 1) * BUFFER_LINES, 8 * asset_constant(asset, "rows", 0)) - 1;
        g_autofree char *which = g_strdup_printf("buffer %d, lines %d to %d, takes %d blocks", at,
                                                 at * BUFFER_LINES, last_line, blocks);
        doubtful = true;
        if (blocks > possible)
            g_string_append_printf(late, "\n  %s", which);
        else
            job_note(job, "%s, which may load too slowly; %d are safe", which, safe);
    }

    int sides = (total + BLOCKS_PER_SIDE - 1) / BLOCKS_PER_SIDE;
    const char *verdict = late->len ? "no" : doubtful ? "perhaps" : "yes";
    g_string_append_printf(findings->text,
                           "  peak: %d blocks; disk sides: %d\n  keeps up at %d pixels a second with %d "
                           "lines free: %s (%d blocks are safe)\n",
                           peak, sides, speed, free_lines, verdict, safe);
    json_object_update_new(findings->figures, json_pack("{si ss si}", "disk_sides", sides, "keeps_up",
                                                        verdict, "safe_blocks", safe));
    json_t *counts = json_array();
    for (guint at = 0; at < asset->buffers->len; at++)
        json_array_append_new(counts, json_integer(asset_buffer(asset, at)->blocks));
    json_object_set_new(findings->figures, "buffer_blocks", counts);
    return !late->len || fail(error,
                              "loading cannot keep up at %d pixels a second with %d lines free, which allows "
                              "%d blocks a buffer; "
                              "simplify the art there, or scroll more slowly%s",
                              speed, free_lines, possible, late->str);
}

bool stream_check(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char *const *given = settings_list(job->settings, "source"); *given; given++)
        g_ptr_array_add(paths, job_expand(job, *given));
    const GPtrArray *sources = paths->len ? paths : asset->sources;
    if (!paths->len && (int)sources->len != asset_constant(asset, "sections", 0))
        return fail(error, "the manifest does not name every section, as when one came from standard input; "
                           "name each with --source");

    Reading reading;
    size_t said = job->messages->len;
    g_autoptr(GPtrArray) sections =
        reading_prepare(job, asset, &reading, error)
            ? sections_read(job, (char *const *)sources->pdata, (int)sources->len, &reading, error)
            : NULL;
    if (!sections || !stream_compare(asset, sections, &findings->frames, error))
        return false;
    g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    return check_loading(job, asset, findings, error);
}
