// It is drawn from the level's `foreground` buffer. Licence: 0BSD.
#include "scenery.h"

#include "ridge.h"

#define ROWS 24
#define CHARACTERS ((RIDGE_FOREGROUND_BYTES - RIDGE_CHARACTERS_OFFSET) / 16)

#if CHARACTERS > 256 || RIDGE_MAP_COLUMNS > 400 || RIDGE_MAP_ROWS != ROWS
#error This game takes a level of one screen in height, with up to 400 columns and 256 different characters
#endif

static uint8_t map[RIDGE_MAP_COLUMNS + 1][ROWS];
// The names are a ring of 32 columns. R#25 hides the screen's first 8 pixels, where its ends meet.
static uint16_t first_column;

static const uint8_t *foreground_at(uint16_t offset)
{
    parallax_select(FIRST_BANK + RIDGE_FOREGROUND_BANK + (offset >> 14));
    return WINDOW + (offset & 0x3fff);
}

// Each third of the screen has its own copy.
static void load_table(uint16_t table, uint16_t offset)
{
    for (uint8_t third = 0; third < 3; third++) {
        vdp_write_at(table + third * 0x800);
        for (uint16_t row = 0; row < 8 * CHARACTERS; row++)
            vdp_data = *foreground_at(offset + row / 8 * 16 + row % 8);
    }
}

void scenery_load(void)
{
    uint16_t offset = RIDGE_MAP_OFFSET;
    for (uint8_t row = 0; row < ROWS; row++)
        for (uint16_t column = 0; column < RIDGE_MAP_COLUMNS; column++, offset += 2)
            map[column][row] = *foreground_at(offset);
    load_table(PATTERNS, RIDGE_CHARACTERS_OFFSET);
    load_table(COLOURS, RIDGE_CHARACTERS_OFFSET + 8);
    vdp_set(25, 0x02);
}

static void draw_column(uint16_t column)
{
    const uint8_t *name = map[column];
    vdp_set(14, 0);
    for (uint16_t address = 0x4000 + NAMES + column % 32; address < 0x4000 + NAMES + 32 * ROWS;
         address += 32) {
        vdp_control = (uint8_t)address;
        vdp_control = address >> 8;
        vdp_data = *name++;
    }
}

void scenery_draw(uint16_t camera)
{
    first_column = camera / 8 + 1;
    for (uint8_t column = 0; column < 32; column++)
        draw_column(first_column + column);
}

// R#26 moves the picture left by characters, and R#27 back by pixels. Neither moves the sprites.
void scenery_scroll(uint16_t camera)
{
    vdp_set(26, (camera + 7) / 8 % 32);
    vdp_set(27, -camera & 7);
    if (camera / 8 + 1 > first_column)
        draw_column(++first_column + 31);
    else if (camera / 8 + 1 < first_column)
        draw_column(--first_column);
}

uint16_t scenery_camera(uint16_t frame)
{
    return *(const uint16_t *)foreground_at(6 * frame);
}

// The map's corner is sky.
bool scenery_is_solid(uint16_t x, uint8_t y)
{
    return map[x / 8][y / 8] != map[0][0];
}
