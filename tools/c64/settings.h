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
    bool by_columns, overlays;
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

    // An animation has one of the bitmap modes or one of the character modes
    int animation_mode; // as --mode has it
    bool animates_characters;

    bool shifts; // the second frame of an interlaced picture

    // Sprites
    GivenColours sprite_colours; // of the bit pairs 01, 10 and 11
    int most_sprites;            // to a frame

    // SPOT's own options
    struct {
        const char *base, *formats, *backgrounds;
        bool hires, speedy;
    } spot;
};

// How pictures are imported, as against sheets.
static inline Import settings_import(const Settings *settings)
{
    Import import = settings->shared.import;
    import.rounds_alpha = settings->shared.reduces;
    import.ground_option =
        settings->reading.transparency.kind == TRANSPARENCY_REFUSE ? "--transparent" : NULL;
    return import;
}
