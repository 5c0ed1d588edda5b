// The real player on a Z80, against the model's VRAM and T-states.
#include "tests/tools/msx_support.h"
#include "tools/msx/model/reversible.h"
#include "tools/msx/players.h"

#include <z80ex/z80ex.h>

enum {
    CODE = 0x4000,
    ENTRY_POINTS = 0x4010,
    REGISTER_BYTES = 0x800, // that a mapper takes as one
    HALF_BANK = BANK_BYTES / 2,
    CURRENT_BANK = 0xca12, // parallax_bank, in demo.asm
    RAM = 0xc000,
    STACK = 0xf000,
    PATTERN_BANK = 3,
    INIT = 0,
    FRAME,
    SPLIT,
    UPLOAD,
    MOVE = UPLOAD,
    JUMP,
    SAFE_WRITE_GAP = 17 // T-states
};

typedef struct {
    Z80EX_CONTEXT *cpu;
    uint8_t memory[1 << 16];
    GByteArray *cartridge; // from PATTERN_BANK on
    const Mapper *mapper;
    int halves[2]; // of the window, in banks of 8 kB
    uint8_t vram[VRAM_BYTES], registers[64];
    int latch, address;
    long time, last_write;
} Msx;

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int is_fetch, void *context)
{
    Msx *msx = context;
    msx->time += is_fetch; // the MSX's wait state
    if (address / BANK_BYTES != BANK_WINDOW / BANK_BYTES)
        return msx->memory[address];
    int half = msx->halves[address % BANK_BYTES / HALF_BANK];
    guint at = (guint)((half - 2 * PATTERN_BANK) * HALF_BANK + address % HALF_BANK);
    if (at >= msx->cartridge->len || half / 2 != msx->memory[CURRENT_BANK])
        ck_abort_msg("a read from bank %d, with %d in RAM", half / 2, msx->memory[CURRENT_BANK]);
    return msx->cartridge->data[at];
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *context)
{
    Msx *msx = context;
    const Mapper *mapper = msx->mapper;
    if (address / REGISTER_BYTES == mapper->select / REGISTER_BYTES) {
        msx->halves[0] = mapper->select_high ? value : 2 * value;
        msx->halves[1] = mapper->select_high ? msx->halves[1] : 2 * value + 1;
    } else if (mapper->select_high && address == mapper->select_high) {
        msx->halves[1] = value;
    } else if (address < RAM) {
        ck_abort_msg("a write to ROM at %04x", address);
    }
    msx->memory[address] = value;
}

static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *context)
{
    Msx *msx = context;
    long now = msx->time + z80ex_op_tstate(cpu);
    if ((port & 255) == 0x98) {
        if (now - msx->last_write < SAFE_WRITE_GAP - 1) // OUT and OUTI write at different points
            ck_abort_msg("writes to VRAM %ld T-states apart", now - msx->last_write);
        msx->last_write = now;
        msx->vram[(msx->registers[14] * BANK_BYTES + msx->address++) % VRAM_BYTES] = value;
    } else if (msx->latch < 0) {
        msx->latch = value;
    } else {
        if (value & 0x80)
            msx->registers[value & 63] = (uint8_t)msx->latch;
        else
            msx->address = (value & 63) << 8 | msx->latch;
        msx->latch = -1;
    }
}

// Returns its T-states.
static int call(Msx *msx, int routine)
{
    long start = msx->time;
    z80ex_set_reg(msx->cpu, regSP, STACK);
    z80ex_set_reg(msx->cpu, regPC, (Z80EX_WORD)read_le(msx->memory + ENTRY_POINTS + 2 * routine, 2));
    while (z80ex_get_reg(msx->cpu, regPC) != 0) {
        int tstates = z80ex_step(msx->cpu);
        msx->time += tstates;
    }
    return (int)(msx->time - start);
}

static Msx *msx_start(const MsxSample *sample, const ParallaxPlayer *model)
{
    Msx *msx = g_new0(Msx, 1);
    msx->cpu = z80ex_create(read_memory, msx, write_memory, msx, NULL, NULL, write_port, msx, NULL, NULL);
    msx->latch = -1;
    msx->mapper = &mappers[sample->layout.mapper];
    EmbeddedFile demo = msx_demo(sample->layout.mapper, sample->layout.reversible);
    memset(msx->memory + RAM, 0xa5, STACK - RAM);
    memcpy(msx->memory + CODE, demo.bytes, demo.size);
    msx->cartridge = g_byte_array_new();
    for (guint at = 0; at < 2; at++) {
        GBytes *raw = asset_buffer(sample->asset, at)->raw;
        g_byte_array_append(msx->cartridge, g_bytes_get_data(raw, NULL), (guint)g_bytes_get_size(raw));
    }
    memset(msx->vram, model->vram[0], VRAM_BYTES);
    for (int entry = 0; entry < sample->stored.first_entry; entry++)
        msx->vram[SAT_ADDRESS + entry * SAT_ENTRY_BYTES] = Y_PARKED;
    z80ex_set_reg(msx->cpu, regAF, (Z80EX_WORD)((PATTERN_BANK + sample->stored.layout.streams_bank) << 8));
    z80ex_set_reg(msx->cpu, regBC, PATTERN_BANK << 8);
    call(msx, INIT);
    return msx;
}

static void msx_free(Msx *msx)
{
    z80ex_destroy(msx->cpu);
    g_byte_array_unref(msx->cartridge);
    g_free(msx);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Msx, msx_free)

static int call_frame(Msx *msx, int x, int y)
{
    z80ex_set_reg(msx->cpu, regDE, (Z80EX_WORD)(y << 8 | x));
    return call(msx, FRAME);
}

START_TEST(the_model_has_the_players_vram_and_tstates)
{
    g_auto(MsxSample) sample =
        sample_of_kind(_i, _i < 2 ? 1500 : 200, (SampleKind){.mapper = (MapperKind)(_i % MAPPER_COUNT)});
    g_autofree ParallaxPlayer *model = g_new(ParallaxPlayer, 1);
    ck_assert(player_init(model, &sample.stored, NULL));
    ck_assert(_i || sample.stored.layout.sat_offset > BANK_BYTES);
    g_autoptr(Msx) msx = msx_start(&sample, model);
    for (int frame = 0; frame < sample.stored.frames; frame++) {
        ck_assert(player_frame(model, NULL) && player_upload(model, NULL));
        ck_assert_int_eq(call_frame(msx, 0, 0), model->frame_tstates);
        ck_assert(!(z80ex_get_reg(msx->cpu, regAF) & 1));
        ck_assert_int_eq(msx->registers[6], model->upper_pat);
        ck_assert_int_eq(msx->registers[19], sample.stored.split - 2);
        ck_assert_int_eq(call(msx, SPLIT), SPLIT_TSTATES);
        ck_assert_int_eq(msx->registers[6], model->lower_pat);
        ck_assert_int_eq(call(msx, UPLOAD), model->upload_tstates);
        ck_assert(memcmp(msx->vram, model->vram, VRAM_BYTES) == 0);
    }
    for (int again = 0; again < 2; again++) {
        call_frame(msx, 0, 0);
        ck_assert(z80ex_get_reg(msx->cpu, regAF) & 1);
        call(msx, UPLOAD);
        ck_assert(memcmp(msx->vram, model->vram, VRAM_BYTES) == 0);
    }
}
END_TEST

static void steer_both(Msx *msx, ParallaxPlayer *model, Random *random, int turn)
{
    int frames = model->stored->frames;
    if (turn % 20 == 0) {
        int frame = turn % 60 ? random_below(random, frames) : turn / 60 % 2 * (frames - 2);
        frame += turn == 180; // the last
        z80ex_set_reg(msx->cpu, regHL, (Z80EX_WORD)(turn == 300 ? UINT16_MAX : frame));
        ck_assert(reversible_jump(model, turn == 300 ? frames - 1 : frame, NULL));
        ck_assert_int_eq(call(msx, JUMP), model->upload_tstates);
        return;
    }
    int steps = random_below(random, 2 * MOST_STEPS + 1) - MOST_STEPS;
    int wanted = model->position + steps;
    z80ex_set_reg(msx->cpu, regAF, (Z80EX_WORD)(steps * 256 + turn % 2));
    ck_assert(reversible_move(model, steps, NULL));
    ck_assert_int_eq(call(msx, MOVE), model->upload_tstates);
    ck_assert_int_eq(z80ex_get_reg(msx->cpu, regAF) & 1, wanted < 0 || wanted >= frames);
}

START_TEST(the_model_has_the_reversible_players_vram_and_tstates)
{
    // The first has an index that goes on in a second bank.
    g_auto(MsxSample) sample =
        sample_of_kind(_i, _i ? 300 : 4500, (SampleKind){true, _i == 3, (MapperKind)(_i % MAPPER_COUNT)});
    g_autofree ParallaxPlayer *model = g_new(ParallaxPlayer, 1);
    ck_assert(player_init(model, &sample.stored, NULL));
    g_autoptr(Msx) msx = msx_start(&sample, model);
    Random random = {(uint64_t)_i};
    for (int turn = 1; turn < 400; turn++) {
        ck_assert(player_frame(model, NULL));
        ck_assert_int_eq(call_frame(msx, 0, 0), model->frame_tstates);
        ck_assert_int_eq(msx->registers[6], model->upper_pat);
        ck_assert_int_eq(call(msx, SPLIT), SPLIT_TSTATES);
        ck_assert_int_eq(msx->registers[6], model->lower_pat);
        ck_assert(memcmp(msx->vram, model->vram, VRAM_BYTES) == 0);
        steer_both(msx, model, &random, turn);
    }
}
END_TEST

START_TEST(scrolling_moves_the_sprites_and_never_ends_their_list)
{
    g_auto(MsxSample) sample = sample_new(7, 512);
    g_autofree ParallaxPlayer *model = g_new(ParallaxPlayer, 1);
    ck_assert(player_init(model, &sample.stored, NULL));
    g_autoptr(Msx) msx = msx_start(&sample, model);
    for (int frame = 0; frame < sample.stored.frames; frame++) {
        int shift = frame % 7 + 1;
        ck_assert(player_frame(model, NULL));
        call_frame(msx, shift, frame & 255);
        for (int sprite = 0; sprite < sample.stored.sprites; sprite++) {
            int at = SAT_ADDRESS + (sample.stored.first_entry + sprite) * SAT_ENTRY_BYTES;
            bool is_parked = model->vram[at] == Y_PARKED || model->vram[at + 1] + shift >= SCREEN_WIDTH;
            int y = ((is_parked ? Y_PARKED : model->vram[at]) + frame) & 255;
            ck_assert_int_eq(msx->vram[at], y == Y_END_OF_LIST ? y + 1 : y);
            ck_assert(is_parked || (msx->vram[at + 1] == model->vram[at + 1] + shift &&
                                    msx->vram[at + 2] == model->vram[at + 2]));
        }
    }
}
END_TEST

// Tries every R#18 and R#23 on the same frame.
static int slowest_frame(Msx *msx)
{
    uint8_t ram[BANK_BYTES];
    memcpy(ram, msx->memory + RAM, sizeof ram);
    int slowest = 0;
    for (int scroll = 0; scroll < (MOST_SCROLL + 1) * 256; scroll++) {
        memcpy(msx->memory + RAM, ram, sizeof ram);
        int tstates = call_frame(msx, scroll / 256, scroll % 256);
        slowest = MAX(slowest, tstates);
    }
    return slowest;
}

START_TEST(the_worst_time_is_that_of_the_worst_scrolling)
{
    g_auto(MsxSample) sample = sample_new(20 + _i, 40);
    g_autofree ParallaxPlayer *model = g_new(ParallaxPlayer, 1);
    ck_assert(player_init(model, &sample.stored, NULL));
    g_autoptr(Msx) msx = msx_start(&sample, model);
    int near_edge = 0;
    for (int frame = 0; frame < sample.stored.frames; frame++) {
        ck_assert(player_frame(model, NULL));
        ck_assert_int_eq(slowest_frame(msx), model->frame_tstates + player_scroll_tstates(model));
        for (int sprite = 0; sprite < sample.stored.sprites; sprite++)
            near_edge += model->xs[sprite] + MOST_SCROLL >= SCREEN_WIDTH;
    }
    ck_assert_int_gt(near_edge, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    if (msx_demo(MAPPER_ASCII16, false).size == 0) // there was no assembler
        return;
    tcase_add_loop_test(tests, the_model_has_the_players_vram_and_tstates, 0, 4);
    tcase_add_loop_test(tests, the_worst_time_is_that_of_the_worst_scrolling, 0, 2);
    tcase_add_loop_test(tests, the_model_has_the_reversible_players_vram_and_tstates, 0, 4);
    tcase_add_test(tests, scrolling_moves_the_sprites_and_never_ends_their_list);
}
