// All that a player must know about a stream besides its buffers. In an asset it is the constants.
#pragma once

#include "formats/c64_bitmap.h"
#include "lib/asset.h"

enum {
    BUFFER_ROWS = 8,
    BUFFER_LINES = 64,
    BITMAP_COLUMNS = 40,
    LEFT_COLUMNS = 6, // of the border, in bytes
    SPRITE_COLUMNS = 11,
    BORDER_SPRITES = 4, // of three columns each
    VIEW_WIDTH = 8 * (BITMAP_COLUMNS + SPRITE_COLUMNS),
    VIEW_ROWS = 24,
    VIEW_LINES = 8 * VIEW_ROWS,
    BLOCKS_PER_SIDE = 664,
    NO_MUSIC = -1,
    MAX_SECTIONS = 64,
    MAX_STREAM_ROWS = 8191
};

typedef enum {
    PLANE_COLOUR, // two cells a byte, the even one in the low nibble
    PLANE_BITMAP,
    PLANE_SCREEN,
    PLANE_SPRITES,
    PLANE_COUNT
} PlaneName;

// A buffer's eight rows of cells are two halves of four.
typedef enum {
    AXIS_HALF,
    AXIS_ROW,
    AXIS_COLUMN,
    AXIS_LINE,
    AXIS_COUNT
} StreamAxis;

// A byte lies at `offset` plus, for each axis, its index times the step.
typedef struct {
    int offset;
    int steps[AXIS_COUNT];
} StreamPlane;

typedef struct {
    StreamPlane planes[PLANE_COUNT];
    bool has_sprites;
    int size;
} StreamLayout;

typedef struct {
    uint8_t code_01, code_11; // $D025 and $D026
    uint8_t own[BORDER_SPRITES];
} SpriteColours;

// The registers for one section.
typedef struct {
    int first_row;
    const BitmapMode *mode;
    int background; // $D021; 0 in hires
    SpriteColours sprites;
} SectionPlan;

typedef struct {
    StreamLayout layout;
    int rows;
    int border;
    bool opens_borders; // it is made for border_scroll.asm, and for the way in which that changes sections
    int music_checksum;
    int section_count;
    SectionPlan sections[MAX_SECTIONS];
} StreamPlan;

extern const int plane_extents[PLANE_COUNT][AXIS_COUNT];

static inline int plan_buffer_count(const StreamPlan *plan)
{
    return (plan->rows + BUFFER_ROWS - 1) / BUFFER_ROWS;
}

// The number of the section that holds a row. Rows past the end count as the last section's.
int plan_section_at(const StreamPlan *plan, int row);

void plan_write(const StreamPlan *plan, Asset *asset);

// Refuses a plan that does not fit the asset's buffers.
bool plan_read(const Asset *asset, StreamPlan *plan, GError **error);

// The same without the checks, for an outline or an asset that has been played.
StreamPlan plan_of(const Asset *asset);
