// The VIC-II's character modes, what the user may ask of them, and a character picture as an asset.
#pragma once

#include "lib/asset.h"
#include "tools/c64/colours.h"

enum {
    GLYPH_BYTES = 8,
    MAX_CHARACTERS = 256,
    MAX_REGISTERS = 4, // $D021 to $D024
    MAX_MAPS = 256
};

// A narrow cell has a bit a pixel: 0 is a register and 1 is colour RAM. A wide one has two: three registers,
// and colour RAM.
typedef struct {
    const char *name;
    bool mcm, ecm; // the bits in $D016 and $D011
    bool has_narrow_cells;
    int registers;
    int codes; // characters that the screen byte can name. Its other bits pick a narrow cell's register
} CharacterMode;

enum {
    CHARACTER_MODES = 4
};
#define CHARACTER_MODE_NAMES "hires|multicolour|mixed|ecm"

// In the order in which they are tried.
extern const CharacterMode character_modes[CHARACTER_MODES];

// Colours for the registers in turn, and after a mode's last for colour RAM. NO_COLOUR leaves one to the
// search.
typedef struct {
    int count;
    uint8_t colours[MAX_REGISTERS + 1];
} GivenColours;

typedef struct {
    bool has[MAX_CHARACTERS];
} CodeSet;

int code_set_count(const CodeSet *set);

typedef struct {
    int mode; // or CHARACTER_MODES, to find it
    GivenColours given;
    enum {
        CODES_FREE,
        CODES_BY_FIRST_USE,
        CODES_BY_CELL
    } order;
    CodeSet reserved;
    bool wants_fewest;
    const char *set; // the path of an existing one, or NULL
} CharacterRules;

typedef struct {
    int columns, rows;
    int screen, colour; // offsets
} MapLayout;

// The first buffer has the characters, every map's screen RAM, every map's colour RAM, and the registers. A
// set that the user named is a second buffer instead.
typedef struct {
    const CharacterMode *mode;
    int characters; // in the set
    bool has_given_set;
    int map_count;
    MapLayout maps[MAX_MAPS];
    int registers; // offset
    uint8_t colours[MAX_REGISTERS];
    int border;
} CharacterLayout;

void character_layout_write(const CharacterLayout *layout, Asset *asset);

// Refuses a layout that does not fit the asset's buffers.
bool character_layout_read(const Asset *asset, CharacterLayout *layout, GError **error);

// For an asset whose layout has been read.
const uint8_t *character_set_of(const Asset *asset, const CharacterLayout *layout);
