// All that a stage may ask of the program that runs it.
#pragma once

#include "lib/image.h"

typedef enum {
    MESSAGE_DETAIL, // it cannot change what is shown
    MESSAGE_NOTE,   // a guess that does
    MESSAGE_ERROR   // one of several files has failed, and the others are still to be tried
} MessageKind;

typedef struct Host Host;
typedef struct Repaintings Repaintings;

// All but `read` may be NULL.
struct Host {
    GBytes *(*read)(const Host *host, const char *path, bool must_be_plain, GError **error);
    void (*say)(const Host *host, MessageKind kind, const char *text);
    void (*progress)(const Host *host, int done, int total); // from any thread
    void (*explain)(const Host *host, const Image *art, const GArray *marks);
    void *context;
    const char *subject; // the file that messages are about; NULL for the work as a whole
    int threads;
    Repaintings *repaintings; // may be NULL; see reduce/repaintings.h
};

// The same host, with its messages about another file.
static inline Host host_about(const Host *host, const char *path)
{
    Host about = *host;
    about.subject = path;
    return about;
}

// The same host, for an attempt that says and explains nothing.
static inline Host host_hushed(const Host *host)
{
    Host hushed = *host;
    hushed.say = NULL;
    hushed.explain = NULL;
    return hushed;
}

// Reads a file that the user named. An error blames it.
GBytes *host_read(const Host *host, const char *path, GError **error);

// Reads a file that another file names, which may not be a pipe or a device. An error begins with its path.
GBytes *host_read_named(const Host *host, const char *path, GError **error);

void host_say(const Host *host, MessageKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define host_note(host, ...) host_say(host, MESSAGE_NOTE, __VA_ARGS__)
#define host_detail(host, ...) host_say(host, MESSAGE_DETAIL, __VA_ARGS__)

void host_progress(const Host *host, int done, int total);

// Offers the picture for --explain, with the places that break a rule: an array of Rect, or NULL for none.
// The last offer counts, except that one without marks replaces none. Always false, so that a refusal can end
// with it.
bool host_explain(const Host *host, const Image *art, const GArray *marks);
