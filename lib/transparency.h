// What --transparent says about a picture.
#pragma once

#include "lib/image.h"

typedef enum {
    KEY_UNSET,  // only the file's own transparency counts
    KEY_IGNORE, // not even that
    KEY_COLOUR,
    KEY_INDEX
} KeyKind;

typedef struct {
    KeyKind kind;
    Colour colour;
    int index;
} Key;

#define KEY_OPTION                                                                                           \
    {                                                                                                        \
        "transparent", "KEY", "RRGGBB or a palette index that is clear too, or ignore for no transparency",  \
            .recorded = true                                                                                 \
    }

// `text` may be NULL.
bool key_parse(const char *text, Key *key, GError **error);

// Changes the alpha of the pixels and of the palette.
bool key_apply(Key key, Image *image, GError **error);
