// A picture as every tool reads it: each pixel is clear or has the number of a colour, and the whole is a
// grid of frames.
#pragma once

#include "lib/layer_choice.h"
#include "lib/transparency.h"

// In place of a colour's number.
#define ART_CLEAR UINT32_MAX
#define ART_TRANSLUCENT (UINT32_MAX - 1)

// How a picture becomes art. Zeros take it whole and as it is.
typedef struct {
    Rect crop; // no width if there is none
    Key key;
    KeyGuess guess;    // for a key that is unset
    bool rounds_alpha; // a pixel is opaque if it is at least half so, and otherwise clear
    int frame_width, frame_height;
    const char *frame_remedy; // ends the message if they do not divide the picture
    bool has_many_colours;    // otherwise counting stops after MAX_PALETTE
    // For messages. NULL if the tool has no such option or, for the ground, if that is settled.
    const char *crop_option, *ground_option;
    const char *key_option; // NULL for --transparent
    LayerChoice layers;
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
    int frame_width, frame_height, frames;
} Art;

// Takes the picture, even if it fails.
Art *art_new(const Host *host, Image *picture, const Import *import, GError **error);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

// Frames count left to right and then down.
static inline int art_frame_at(const Art *art, int x, int y)
{
    return y / art->frame_height * (art->width / art->frame_width) + x / art->frame_width;
}

// Writes a byte for each pixel: code_of[n] for colour n, and `clear` where there is no colour.
void art_translate(const Art *art, const uint8_t *code_of, uint8_t clear, uint8_t *codes);

// For host_explain: the pixels whose number is from `first` to `last`, as an array of Rect.
GArray *art_mark_pixels(const Art *art, uint32_t first, uint32_t last);

// The colour that is too like this one to tell apart by eye and is commoner, or NULL.
const ColourUse *art_find_twin(const Art *art, const ColourUse *use);

// For a message: a line for each of the commonest colours, with its count, its first place and any twin.
char *art_describe_colours(const Art *art, int most);
