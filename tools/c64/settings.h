// What the user asks of beam-c64.
#pragma once

#include "lib/stages.h"
#include "tools/c64/characters.h"
#include "tools/c64/delays.h"
#include "tools/c64/encode/order.h"
#include "tools/c64/kind.h"
#include "tools/c64/split.h"

typedef struct {
    enum {
        ORDER_FREE,
        ORDER_BEST_FIXED,
        ORDER_GIVEN
    } kind;
    ColourOrder colours;
} Ordering;

typedef enum {
    STREAM_COLUMNS,
    STREAM_MEMENTO,
    STREAM_SEARCH
} StreamLayoutChoice;

struct Settings {
    SharedSettings shared;
    Reading reading;
    Rules rules;
    int border; // NO_BORDER leaves it to the art
    Kind kind;
    const char *music; // a path, or NULL
    Delays delays;

    // A still picture
    bool by_columns;
    Ordering ordering;
    LoadAddresses addresses;

    // A stream
    StreamLayoutChoice stream_layout;
    enum {
        BORDERS_OPEN,
        BORDERS_CLOSED
    } borders;
    int speed, free_lines; // the second is 0 if it is not given

    CharacterRules characters;

    // Sprites
    GivenColours sprite_colours; // of the bit pairs 01, 10 and 11
    int most_sprites;            // to a frame

    // SPOT's own options
    struct {
        const char *base, *formats, *backgrounds;
        bool hires, speedy;
    } spot;
};
