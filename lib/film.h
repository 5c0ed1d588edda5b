// The pictures that a file holds: one, or the frames of an animation. They may differ in size.
#pragma once

#include "lib/image.h"

enum {
    MAX_FILM_FRAMES = 1 << 16
};

// A name for some frames in a row.
typedef struct {
    char *name;
    int first, count;
} FrameTag;

typedef struct {
    GPtrArray *frames; // of Image
    GArray *tags;      // of FrameTag
    GArray *durations; // of int: each frame's milliseconds, or 0 if the file does not say
    int64_t pixels;
    bool is_of_frames;     // the file says so, even if there is just one
    bool has_clear_ground; // the file says so, even if no pixel shows it
} Film;

Film *film_new(void);
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

// These take the picture, even if they fail. It may be NULL after an error. All frames together are held to
// the limit of one picture.
bool film_add(Film *film, Image *frame, GError **error);
Film *film_of(Image *picture);

// The frames of the second, which it frees, go after those of the first.
bool film_join(Film *film, Film *more, GError **error);

// Takes a frame out, and leaves the film fit only to be freed.
Image *film_take(Film *film, int frame);

static inline Image *film_frame(const Film *film, guint number)
{
    return film->frames->pdata[number];
}

static inline int *film_duration(const Film *film, guint number)
{
    return &g_array_index(film->durations, int, number);
}

GArray *tags_new(void);

// The name is copied, as valid UTF-8.
void tags_add(GArray *tags, const char *name, int first, int count);

// Takes a list such as 0,4-7,9-8,walk,all, of frames below `count` and of tags, which may be NULL. Returns
// the frames' numbers, as ints. `option` is for the message.
GArray *frame_list_parse(const char *text, int count, const GArray *tags, const char *option, GError **error);
