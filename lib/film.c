#include "lib/film.h"

#include "lib/text.h"

static void tag_clear(void *tag)
{
    g_free(((FrameTag *)tag)->name);
}

GArray *tags_new(void)
{
    GArray *tags = g_array_new(FALSE, FALSE, sizeof(FrameTag));
    g_array_set_clear_func(tags, tag_clear);
    return tags;
}

void tags_add(GArray *tags, const char *name, int first, int count)
{
    g_array_append_vals(tags, &(FrameTag){g_utf8_make_valid(name, -1), first, count}, 1);
}

Film *film_new(void)
{
    Film *film = g_new(Film, 1);
    *film = (Film){g_ptr_array_new_with_free_func((GDestroyNotify)image_free), tags_new(),
                   g_array_new(FALSE, TRUE, sizeof(int))};
    return film;
}

void film_free(Film *film)
{
    g_ptr_array_unref(film->frames);
    g_array_unref(film->tags);
    g_array_unref(film->durations);
    g_free(film);
}

bool film_add(Film *film, Image *frame, GError **error)
{
    if (!frame)
        return false;
    g_ptr_array_add(film->frames, frame);
    g_array_set_size(film->durations, film->frames->len);
    film->pixels += frame->width * frame->height;
    return (film->pixels <= MAX_IMAGE_PIXELS && film->frames->len <= MAX_FILM_FRAMES) ||
           fail(error, "the animation is past the limit of %d frames, or of %d pixels in all",
                MAX_FILM_FRAMES, MAX_IMAGE_PIXELS);
}

Film *film_of(Image *picture)
{
    g_autoptr(Film) film = film_new();
    return film_add(film, picture, NULL) ? g_steal_pointer(&film) : NULL;
}

bool film_join(Film *film, Film *more, GError **error)
{
    g_autoptr(Film) own = more;
    for (guint at = 0; at < own->tags->len; at++) {
        FrameTag tag = g_array_index(own->tags, FrameTag, at);
        tags_add(film->tags, tag.name, (int)film->frames->len + tag.first, tag.count);
    }
    for (guint at = 0; at < own->frames->len; at++) {
        if (!film_add(film, image_copy(film_frame(own, at), error), error))
            return false;
        *film_duration(film, film->frames->len - 1) = *film_duration(own, at);
    }
    return true;
}

Image *film_take(Film *film, int frame)
{
    return g_ptr_array_steal_index(film->frames, (guint)frame);
}

static bool parse_run(const char *text, int count, const GArray *tags, int ends[2])
{
    g_auto(GStrv) numbers = g_strsplit(text, "-", 2);
    if (*numbers && parse_number(numbers[0], 0, count - 1, &ends[0]) &&
        parse_number(numbers[numbers[1] != NULL], 0, count - 1, &ends[1]))
        return true;
    for (guint at = 0; tags && at < tags->len; at++) {
        FrameTag tag = g_array_index(tags, FrameTag, at);
        ends[0] = tag.first;
        ends[1] = tag.first + tag.count - 1;
        if (g_str_equal(tag.name, text))
            return true;
    }
    ends[0] = 0;
    ends[1] = count - 1;
    return g_ascii_strcasecmp(text, "all") == 0;
}

GArray *frame_list_parse(const char *text, int count, const GArray *tags, const char *option, GError **error)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(GStrv) runs = g_strsplit(text, ",", -1);
    char **run = runs;
    for (int ends[2];
         *run && frames->len <= MAX_FILM_FRAMES && parse_run(g_strstrip(*run), count, tags, ends); run++)
        for (int frame = ends[0], step = ends[1] < frame ? -1 : 1; frame != ends[1] + step; frame += step)
            g_array_append_val(frames, frame);
    if (frames->len && !*run)
        return g_steal_pointer(&frames);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint at = 0; tags && at < tags->len; at++)
        g_string_append_printf(names, "%s%s", at ? ", " : ", or the tags ",
                               g_array_index(tags, FrameTag, at).name);
    (void)fail_usage(error, "%s takes all, or frames from 0 to %d as in 0,4-7%s, not '%s'", option, count - 1,
                     names->str, text);
    return NULL;
}
