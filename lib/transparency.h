// Which pixels of a picture are clear, besides those that the file marks.
#pragma once

#include "lib/host.h"

enum {
    MAX_KEY_COLOURS = 64
};

typedef enum {
    KEY_UNSET,  // a tool may guess
    KEY_ALPHA,  // only the file's own transparency counts
    KEY_IGNORE, // not even that
    KEY_COLOUR,
    KEY_INDEX
} KeyKind;

typedef struct {
    KeyKind kind;
    int index;
    int colour_count;
    Colour colours[MAX_KEY_COLOURS];
} Key;

// Takes the value of --transparent. An error goes on from the option's name.
bool key_parse(const char *text, Key *key, GError **error);

// Changes the alpha of the pixels and of the palette.
bool key_apply(const Key *key, Image *image, const char *option, GError **error);

typedef enum {
    GUESS_NOTHING,
    GUESS_MAGENTA, // if it is the ground, as is the custom in sheets of sprites
    GUESS_INDEX_0  // in an indexed picture that marks nothing as transparent
} KeyGuess;

// Settles a key that is unset, if the guess applies. Fails if the picture could mean either.
bool key_guess(const Host *host, KeyGuess guess, const Image *picture, Key *key, GError **error);

// Alpha within a few levels of clear or opaque, as soft brushes and some exporters leave it, becomes just
// that.
void image_snap_alpha(Image *picture);

// A pixel becomes opaque if it is at least half so, and otherwise clear.
void image_round_alpha(Image *picture);

// In any pixel or entry of the palette.
bool image_has_transparency(const Image *picture);
