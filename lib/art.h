// A picture as every tool reads it: each pixel is clear or has the number of a colour.
#pragma once

#include "lib/geometry.h"
#include "lib/layer_choice.h"
#include "lib/transparency.h"

// In place of a colour's number.
#define ART_CLEAR UINT32_MAX
#define ART_TRANSLUCENT (UINT32_MAX - 1)

// How a file becomes art. Zeros take it whole and as it is.
typedef struct {
    LayerChoice layers;
    const char *frames; // see frame_list_parse; NULL for all
    Geometry geometry;
    Backdrop backdrop;
    Key key;
    KeyGuess guess;        // for a key that is unset
    bool rounds_alpha;     // a pixel is opaque if it is at least half so, and otherwise clear
    bool has_many_colours; // otherwise counting stops after MAX_PALETTE

    // For messages
    const char *option_prefix; // as in --foreground-crop; may be NULL
    const char *ground_option; // that says what clear pixels show; NULL if there is none, or that is settled
    bool lacks_options;        // none of the above apply to this file
} Import;

typedef struct {
    Colour colour;
    int count;
    int first_pixel;
} ColourUse;

typedef struct {
    Image *picture; // cropped and keyed. It has the file's own indices, and knows its place in the file
    Key key;        // as it was given or guessed
    bool file_has_transparency;
    int width, height;
    uint32_t *numbers;
    ColourUse *colours; // the opaque ones, the commonest first
    int colour_count;
    bool overflowed; // there are more colours than these, whose pixels have the number of one of these
    int clear_pixels;
    int first_translucent; // a pixel, or -1
} Art;

// Takes the picture, even if it fails.
Art *art_new(const Host *host, Image *picture, const Import *import, GError **error);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

// Its steps, for pictures that share one key. Between the two, that is guessed.
bool import_trim(const Import *import, Image **picture, GError **error);
bool import_finish(const Import *import, const Key *key, Image **picture, GError **error);

// The same art with another picture, which it takes. That may be NULL after an error.
bool art_repaint(Art **art, Image *picture, GError **error);

// Writes a byte for each pixel: code_of[n] for colour n, and `clear` where there is no colour.
void art_translate(const Art *art, const uint8_t *code_of, uint8_t clear, uint8_t *codes);

// For host_explain: the pixels whose number is from `first` to `last`, as an array of Rect.
GArray *art_mark_pixels(const Art *art, uint32_t first, uint32_t last);

// The colour that is too like this one to tell apart by eye and is commoner, or NULL.
const ColourUse *art_find_twin(const Art *art, const ColourUse *use);

// For a message: a line for each of the commonest colours, with its count, its first place and any twin.
char *art_describe_colours(const Art *art, int most);
