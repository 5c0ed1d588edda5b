#include "tools/amiga/model/raster.h"

#include <string.h>

enum {
    FIRST_SPRITE_SLOT = 0x15, // measured, by the channels that an early fetch takes
    MAX_FETCH_END = 0xe0,
    LINE_PIXELS = X_LIMIT + SPRITE_WIDTH
};

static int register_value(const Raster *raster, int target)
{
    return raster->amiga->registers[target / 2];
}

// Refresh has the first four odd cycles: HRM figure 6-9.
static void take_cycles(const Raster *raster)
{
    bool *is_taken = raster->amiga->is_taken[raster->y];
    memset(is_taken, 0, sizeof *raster->amiga->is_taken);
    is_taken[1] = is_taken[3] = is_taken[5] = is_taken[7] = true;
    bool eight[8];
    for (int h = 0; h < 8; h++)
        eight[h] = raster_takes_cycle(raster, raster->fetch_start + h);
    for (int h = raster->fetch_start; h < raster->fetch_end; h += 8)
        memcpy(is_taken + h, eight, sizeof eight);
}

void raster_begin(Raster *raster, Amiga *amiga, int y)
{
    raster->amiga = amiga;
    raster->y = y;
    int stop = register_value(raster, DIWSTOP) >> 8;
    bool is_open = y >= register_value(raster, DIWSTRT) >> 8 && y < (stop < 128 ? stop + 256 : stop);
    raster->planes = is_open ? MIN(register_value(raster, BPLCON0) >> 12 & 7, MAX_PLANES) : 0;
    raster->fetch_start = register_value(raster, DDFSTRT) & 0xf8;
    raster->fetch_end = MIN((register_value(raster, DDFSTOP) & 0xf8) + 8, MAX_FETCH_END);
    raster->next_dma = raster->change_count = 0;
    take_cycles(raster);
    for (int number = 0; number < CHANNELS; number++) {
        Channel *channel = &amiga->channels[number];
        raster->latched_count[number] = channel->settled_x = 0;
        channel->last_start = channel->last_edge = -1;
    }
}

static int x_of(const Channel *channel)
{
    return (channel->position & 255) << 1 | (channel->control & 1);
}

static void note_slack(Amiga *amiga, int pixels)
{
    amiga->usage.least_slack = MIN(amiga->usage.least_slack, pixels);
}

// Lets the beam run on to `end`. An armed channel that it meets latches its words and shows them whole.
static void settle(Raster *raster, int number, int end)
{
    Channel *channel = &raster->amiga->channels[number];
    int x = x_of(channel);
    if (channel->is_armed && x >= channel->settled_x && x < end) {
        LatchedSprite *sprite = &raster->latched[number][raster->latched_count[number]++];
        *sprite = (LatchedSprite){(int16_t)x, channel->data, channel->datb};
        // The emulator mixes a sprite with the rest of the channel's last one, where Denise would drop that.
        int apart = x - channel->last_start;
        if (channel->last_start >= 0 && apart >= 0 && apart < SPRITE_WIDTH) {
            sprite->data |= (uint16_t)(sprite[-1].data << apart);
            sprite->datb |= (uint16_t)(sprite[-1].datb << apart);
            note_slack(raster->amiga, apart - SPRITE_WIDTH);
        }
        channel->last_start = x;
        if (channel->last_edge >= 0)
            note_slack(raster->amiga, x - channel->last_edge);
    }
}

static void set_sprite_register(Channel *channel, int target, uint16_t value)
{
    uint16_t *const registers[] = {&channel->position, &channel->control, &channel->data, &channel->datb};
    *registers[(target - SPR0POS) / 2] = value;
    if (target == SPR0CTL || target == SPR0DATA)
        channel->is_armed = target == SPR0DATA;
}

// A channel fetches its control words at the top of the frame and below each sprite, and between them its
// lines.
static void run_sprite_dma(Raster *raster, int number)
{
    Amiga *amiga = raster->amiga;
    Channel *channel = &amiga->channels[number];
    int start = channel->position >> 8 | (channel->control & 4) << 6;
    int stop = channel->control >> 8 | (channel->control & 2) << 7;
    bool wants_control = raster->y == stop || raster->y == first_sprite_line(amiga->is_ntsc);
    channel->is_fetching = (channel->is_fetching || raster->y == start) && !wants_control;
    // Agnus gives up the sprites' slots from four cycles before the bitplanes start.
    for (int word = 0; word < 2 && (wants_control || channel->is_fetching); word++) {
        if (raster->planes && FIRST_SPRITE_SLOT + 4 * number + 2 * word > raster->fetch_start - 4)
            break;
        set_sprite_register(channel, (wants_control ? SPR0POS : SPR0DATA) + 2 * word,
                            chip_word(amiga, channel->pointer));
        channel->pointer += 2;
        amiga->usage.sprites++;
        amiga->is_taken[raster->y][FIRST_SPRITE_SLOT + 4 * number + 2 * word] = true;
    }
}

static void catch_up(Raster *raster, int h)
{
    for (; raster->next_dma < CHANNELS && FIRST_SPRITE_SLOT + 4 * raster->next_dma < h; raster->next_dma++)
        if (raster->y >= first_sprite_line(raster->amiga->is_ntsc))
            run_sprite_dma(raster, raster->next_dma);
}

static void write_sprite(Raster *raster, int h, int number, int target, uint16_t value)
{
    Channel *channel = &raster->amiga->channels[number];
    int edge = 2 * h + 1;
    bool moves = target == SPR0CTL || (target == SPR0POS && (value ^ channel->position) & 255);
    // As in the emulator, nothing is drawn until the first bitplane word has come, so a write before that
    // acts on the whole line. A sprite that is right at the edge can no longer be moved away.
    if (raster->planes && h > raster->fetch_start + 8) {
        settle(raster, number, edge + moves);
        channel->settled_x = edge;
    }
    if (channel->last_start >= 0)
        note_slack(raster->amiga, edge - 1 - channel->last_start);
    if (moves && channel->is_armed && x_of(channel) > MAX(edge, channel->last_start))
        note_slack(raster->amiga, x_of(channel) - edge - 1);
    channel->last_edge = edge;
    set_sprite_register(channel, target, value);
}

void raster_write(Raster *raster, int h, int target, uint16_t value)
{
    Amiga *amiga = raster->amiga;
    catch_up(raster, h);
    if (target >= SPR0POS && target < COLOR00) {
        int number = (target - SPR0POS) / SPRITE_REGISTERS;
        write_sprite(raster, h, number, target - number * SPRITE_REGISTERS, value);
    } else if (target >= SPR0PT && target < SPR0POS) {
        uint32_t *pointer = &amiga->channels[(target - SPR0PT) / 4].pointer;
        *pointer = target & 2 ? (*pointer & 0xffff0000) | value : (*pointer & 0xffff) | (uint32_t)value << 16;
    } else if (target >= COLOR00 && target < COLOR00 + 2 * COLOUR_REGISTERS) {
        raster->changes[raster->change_count++] =
            (ColourChange){2 * h - 1, (target - COLOR00) / 2, amiga->registers[target / 2] % INKS};
    }
    amiga->registers[target / 2] = value;
}

// A byte for each bit, the first pixel at the lowest address.
static uint64_t spread(unsigned bits)
{
    return GUINT64_TO_LE(((bits & 255) * UINT64_C(0x8040201008040201) >> 7) & UINT64_C(0x0101010101010101));
}

// Sets each pixel to a colour register's number. Lower channels are in front.
static void draw_sprites(const Raster *raster, uint8_t *pixels)
{
    for (int number = CHANNELS - 1; number >= 0; number--) {
        for (int at = 0; at < raster->latched_count[number]; at++) {
            LatchedSprite sprite = raster->latched[number][at];
            for (int shift = 8; shift >= 0; shift -= 8) {
                uint64_t low = spread((unsigned)sprite.data >> shift);
                uint64_t high = spread((unsigned)sprite.datb >> shift);
                uint64_t eight;
                memcpy(&eight, pixels + sprite.x + 8 - shift, sizeof eight);
                eight &= ~((low | high) * 255);
                eight |= (low | high) * (unsigned)sprite_colour(number / 2, 0) | high << 1 | low;
                memcpy(pixels + sprite.x + 8 - shift, &eight, sizeof eight);
            }
        }
    }
}

// BPLCON2 says how many pairs of sprites are in front of the planes.
static void draw_planes(const Raster *raster, uint8_t *pixels)
{
    Amiga *amiga = raster->amiga;
    int words = MAX(raster->fetch_end - raster->fetch_start, 0) / 8;
    int first_behind = sprite_colour(register_value(raster, BPLCON2) >> 3 & 7, 0);
    uint8_t values[LINE_PIXELS] = {0};
    bool is_clear = true;
    for (int plane = 0; plane < raster->planes; plane++) {
        uint16_t *halves = &amiga->registers[BPL1PT / 2 + 2 * plane];
        uint32_t pointer = (uint32_t)halves[0] << 16 | halves[1];
        for (int word = 0; word < words; word++, pointer += 2) {
            unsigned bits = chip_word(amiga, pointer);
            is_clear &= !bits;
            for (int x = 16 * word + 15; bits; x--, bits >>= 1)
                values[x] |= (uint8_t)((bits & 1) << plane);
        }
        int modulo = register_value(raster, plane % 2 ? BPL2MOD : BPL1MOD);
        pointer += (uint32_t)(modulo > INT16_MAX ? modulo - 0x10000 : modulo);
        halves[0] = (uint16_t)(pointer >> 16);
        halves[1] = (uint16_t)pointer;
        amiga->usage.bitplanes += words;
    }
    pixels += first_fetched_x(raster->fetch_start);
    for (int x = 0; !is_clear && x < 16 * words; x++)
        if (values[x] && (!pixels[x] || pixels[x] >= first_behind))
            pixels[x] = values[x];
}

// Goes from right to left, undoing the line's colour changes.
static void colour_pixels(const Raster *raster, const uint8_t *pixels, int left, int width, Ink *shown)
{
    Ink inks[2 * COLOUR_REGISTERS];
    for (int number = 0; number < COLOUR_REGISTERS; number++)
        inks[number] = raster->amiga->registers[COLOR00 / 2 + number] % INKS;
    int end = left + width;
    for (int at = raster->change_count - 1; end > left; at--) {
        int start = at < 0 ? left : CLAMP(raster->changes[at].x, left, end);
        // The sixth plane halves the brightness.
        for (int number = 0; raster->planes == MAX_PLANES && number < COLOUR_REGISTERS; number++)
            inks[COLOUR_REGISTERS + number] = inks[number] >> 1 & 0x777;
        inks[0] |= INK_CLEAR;
        for (int x = start; x < end; x++)
            shown[x - left] = inks[pixels[x]];
        end = start;
        if (at >= 0)
            inks[raster->changes[at].number] = raster->changes[at].before;
    }
    for (int at = 0; at < raster->change_count; at++) {
        ColourChange change = raster->changes[at];
        int start = CLAMP(change.x, left, left + width);
        const uint8_t *first = memchr(pixels + start, change.number, (size_t)(left + width - start));
        if (first)
            note_slack(raster->amiga, (int)(first - pixels) - change.x);
    }
}

void raster_end(Raster *raster, int x, int width, Ink *shown)
{
    catch_up(raster, LINE_CLOCKS);
    if (!raster->planes && !shown)
        return;
    uint8_t pixels[LINE_PIXELS] = {0};
    if (raster->planes) {
        for (int number = 0; number < CHANNELS; number++)
            settle(raster, number, X_LIMIT);
        draw_sprites(raster, pixels);
        draw_planes(raster, pixels);
        int opens = (register_value(raster, DIWSTRT) & 255) - 1;
        int closes = (register_value(raster, DIWSTOP) & 255) + 255;
        memset(pixels, 0, (size_t)MAX(opens, 0));
        memset(pixels + closes, 0, (size_t)(LINE_PIXELS - closes));
    }
    if (shown)
        colour_pixels(raster, pixels, x, width, shown);
}
