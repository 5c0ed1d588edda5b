#include "tools/amiga/model/beam.h"

#include "tools/amiga/model/raster.h"

enum {
    DENIED_CYCLE = 0xe0, // on a line of 227 clocks, the Copper gets the odd cycle after it. Measured
    BLITTER_BIT = 0x8000
};

// What the Copper does with its next free cycle.
typedef enum {
    FETCH_FIRST,
    FETCH_SECOND,
    PAUSE,
    COMPARE,
    JUMP_FIRST,
    JUMP_SECOND
} CopperPhase;

typedef struct {
    CopperPhase phase;
    uint32_t counter;
    uint16_t first, second;
    int line_cycles; // since the first WAIT that ended on `counted_line`
    int counted_line;
} Copper;

static bool is_modelled(int target, uint16_t value)
{
    if (target == BPLCON0) // no high resolution, HAM, dual playfield or interlace
        return !(value & 0x8c04);
    if (target == BPLCON1 || target == FMODE)
        return value == 0;
    return (target >= COP2LC && target <= DDFSTOP && target != COPJMP2 - 2) ||
           (target >= BPL1PT && target <= BPL2MOD) ||
           (target >= SPR0PT && target < COLOR00 + 2 * COLOUR_REGISTERS) || target == NO_REGISTER;
}

static void count_instruction(Amiga *amiga, Copper *copper, int cycles)
{
    Usage *usage = &amiga->usage;
    usage->all_copper += cycles;
    if (copper->counter > amiga->metered_from && copper->counter <= amiga->metered_to) {
        usage->copper += cycles;
        copper->line_cycles += cycles;
        usage->worst_line = MAX(usage->worst_line, copper->line_cycles);
    }
}

static bool execute(Raster *raster, Copper *copper, int h, GError **error)
{
    int target = copper->first & 0x1fe;
    bool is_wait = copper->first & 1;
    if (is_wait ? (copper->second & (BLITTER_BIT | 1)) != BLITTER_BIT : !is_modelled(target, copper->second))
        return fail(error, "on line %d the Copper meets $%04X,$%04X, which has no place in a layer",
                    raster->y, copper->first, copper->second);
    copper->phase = is_wait ? PAUSE : target == COPJMP2 ? JUMP_FIRST : FETCH_FIRST;
    if (!is_wait) {
        raster_write(raster, h, target, copper->second);
        count_instruction(raster->amiga, copper, MOVE_CYCLES);
    }
    return true;
}

// Negative before the WAIT's line, 0 on it and positive after. Bit 7 cannot be masked, and there is no bit 8.
static int compare_lines(const Copper *copper, int y)
{
    int mask = copper->second >> 8 | 0x80;
    return (y & mask) - (copper->first >> 8 & mask);
}

// Returns whether the Copper can still do anything on this line.
static bool compare(Raster *raster, Copper *copper, int h)
{
    int seen = h > DENIED_CYCLE ? 0 : h + 2;
    int mask = copper->second & 0xfe;
    int lines = compare_lines(copper, raster->y);
    if (lines < 0 || (lines == 0 && (seen & mask) < (copper->first & mask)))
        return lines == 0;
    copper->phase = FETCH_FIRST;
    if (copper->counted_line != raster->y)
        copper->line_cycles = 0;
    copper->counted_line = raster->y;
    count_instruction(raster->amiga, copper, WAIT_CYCLES);
    return true;
}

static bool run_line(Raster *raster, Copper *copper, GError **error)
{
    Amiga *amiga = raster->amiga;
    for (int h = 0; h < LINE_CLOCKS; h += h + 2 == DENIED_CYCLE && !amiga->is_long_line ? 3 : 2) {
        if (raster->planes > 4 && raster_takes_cycle(raster, h))
            continue;
        amiga->is_taken[raster->y][h] |= copper->phase != PAUSE && copper->phase != COMPARE;
        switch (copper->phase) {
        case FETCH_FIRST:
            copper->first = chip_word(amiga, copper->counter);
            copper->phase = FETCH_SECOND;
            break;
        case FETCH_SECOND:
            copper->second = chip_word(amiga, copper->counter + 2);
            copper->counter += 4;
            if (!execute(raster, copper, h, error))
                return false;
            break;
        case COMPARE:
            if (!compare(raster, copper, h))
                return true;
            break;
        case JUMP_SECOND:
            copper->counter = (uint32_t)amiga->registers[COP2LC / 2] << 16 | amiga->registers[COP2LC / 2 + 1];
            copper->phase = FETCH_FIRST;
            break;
        default:
            copper->phase++;
        }
    }
    return true;
}

bool beam_run_frame(Amiga *amiga, Rect area, Ink *shown, GError **error)
{
    Copper copper = {.counter = amiga->first_list};
    Raster raster;
    amiga->usage = (Usage){.least_slack = INT_MAX};
    for (int y = 0; y < frame_lines(amiga->is_ntsc); y++) {
        amiga->is_long_line = amiga->is_ntsc && !amiga->is_long_line;
        raster_begin(&raster, amiga, y);
        if (!run_line(&raster, &copper, error))
            return false;
        bool is_shown = y >= area.y && y < area.y + area.height;
        raster_end(&raster, area.x, area.width, is_shown ? shown + (y - area.y) * area.width : NULL);
    }
    return true;
}
