// Which colours a picture uses, and which of a machine's colours they stand for.
#pragma once

#include "lib/image.h"

enum {
    MAX_CENSUS = 256
};

typedef struct {
    Colour colour;
    int count;
    int first_pixel;
} ColourUse;

typedef struct {
    ColourUse uses[MAX_CENSUS]; // the commonest first
    int count;
    bool overflowed; // there are more colours than these
} Census;

// Counts opaque colours. Pixels with any transparency are left out.
void census_take(Census *census, const Image *image);

// The use whose colour is too like this one's to tell apart by eye and is commoner, or NULL.
const ColourUse *census_find_twin(const Census *census, const ColourUse *use);

// For a message: a line for each of the commonest colours, with its count, its first place and any twin.
char *census_describe(const Census *census, const Image *image, int most);

// A squared distance in which brightness counts most, as it does to the eye.
int colour_distance(Colour a, Colour b);

// Gives each colour an entry of its own so that the sum of distances, which it returns, is least.
// There must be no more colours than entries.
int64_t palette_assign(const Colour *colours, int count, const Colour *palette, int palette_size,
                       uint8_t *entries);
