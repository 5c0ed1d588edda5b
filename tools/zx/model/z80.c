// An opcode's bits are xxyyyzzz. x and z say what is done, and y to which register, pair or condition.
#include "tools/zx/model/z80.h"

// Everything is inlined into one switch with a constant opcode in each case, so no decoding is left to run
// time.
#define INLINE static inline __attribute__((always_inline))

enum {
    AT_HL = 6, // among the registers, which are B, C, D, E, H, L, (HL), A
    REGISTER_A = 7,
    PAIR_HL = 2, // among BC, DE, HL, SP
    FIRST_RAM = 0x4000,
    RETURN_ADDRESS = 0
};

typedef struct {
    uint8_t a, result; // the sign and zero flags are those of `result`
    bool carry;
} Accumulator;

typedef struct {
    Z80Bus *bus;
    uint16_t pc, sp, bc, de, hl, ix, other_bc, other_de, other_hl;
    Accumulator af, other_af;
    int tstates;
    Z80Stop stop;
    uint16_t stray;
} Z80;

INLINE uint8_t load(const Z80 *z80, uint16_t address)
{
    return z80->bus->slots[address >> 14][address & 0x3fff];
}

INLINE void store(Z80 *z80, uint16_t address, int value)
{
    if (__builtin_expect(z80->bus->writable[address >> 8], 1)) {
        z80->bus->slots[address >> 14][address & 0x3fff] = (uint8_t)value;
    } else {
        z80->stop = Z80_STRAY_WRITE;
        z80->stray = address;
    }
}

INLINE uint16_t load_word(const Z80 *z80, uint16_t address)
{
    return (uint16_t)(load(z80, address) | load(z80, (uint16_t)(address + 1)) << 8);
}

INLINE void store_word(Z80 *z80, uint16_t address, uint16_t value)
{
    store(z80, address, value);
    store(z80, (uint16_t)(address + 1), value >> 8);
}

INLINE uint8_t fetch(Z80 *z80)
{
    return load(z80, z80->pc++);
}

INLINE uint16_t fetch_word(Z80 *z80)
{
    z80->pc += 2;
    return load_word(z80, (uint16_t)(z80->pc - 2));
}

INLINE void push(Z80 *z80, uint16_t value)
{
    z80->sp -= 2;
    store_word(z80, z80->sp, value);
}

INLINE uint16_t pop(Z80 *z80)
{
    z80->sp += 2;
    return load_word(z80, (uint16_t)(z80->sp - 2));
}

INLINE void swap(uint16_t *one, uint16_t *other)
{
    uint16_t kept = *one;
    *one = *other;
    *other = kept;
}

INLINE uint16_t *pair(Z80 *z80, int number)
{
    if (number < PAIR_HL)
        return number ? &z80->de : &z80->bc;
    return number == PAIR_HL ? &z80->hl : &z80->sp;
}

// Going through (HL) takes three more T-states.
INLINE uint8_t get(Z80 *z80, int number)
{
    if (number == AT_HL) {
        z80->tstates += 3;
        return load(z80, z80->hl);
    }
    return number == REGISTER_A ? z80->af.a : (uint8_t)(*pair(z80, number / 2) >> (number & 1 ? 0 : 8));
}

INLINE void set(Z80 *z80, int number, uint8_t value)
{
    uint16_t *both = pair(z80, number / 2);
    if (number == AT_HL) {
        z80->tstates += 3;
        store(z80, z80->hl, value);
    } else if (number == REGISTER_A) {
        z80->af.a = value;
    } else {
        *both = (uint16_t)(number & 1 ? (*both & 0xff00) | value : (*both & 0xff) | value << 8);
    }
}

INLINE int refuse(Z80 *z80)
{
    z80->stop = Z80_UNKNOWN_INSTRUCTION;
    return 0;
}

// NZ, Z, NC, C, PO, PE, P, M
INLINE bool holds(Z80 *z80, int condition)
{
    if (condition / 2 == 2)
        return refuse(z80);
    if (condition / 2 == 1)
        return z80->af.carry == (condition & 1);
    return (condition < 2 ? z80->af.result == 0 : z80->af.result >= 0x80) == (condition & 1);
}

// ADD, ADC, SUB, SBC, AND, XOR, OR, CP
INLINE void calculate(Z80 *z80, int operation, int value)
{
    int a = z80->af.a;
    const int outcomes[] = {a + value, a + value + z80->af.carry,
                            a - value, a - value - z80->af.carry,
                            a & value, a ^ value,
                            a | value, a - value};
    z80->af.result = (uint8_t)outcomes[operation];
    z80->af.carry = outcomes[operation] != z80->af.result;
    z80->af.a = operation == 7 ? z80->af.a : z80->af.result;
}

// From here on, each function does an instruction and returns its T-states.

// NOP, EX AF,AF', DJNZ, JR
INLINE int jump_relative(Z80 *z80, int y)
{
    if (y == 1) {
        Accumulator kept = z80->af;
        z80->af = z80->other_af;
        z80->other_af = kept;
    }
    if (y < 2)
        return 4;
    int distance = (fetch(z80) ^ 0x80) - 0x80;
    if (y == 2)
        z80->bc -= 0x100;
    bool taken = y == 2 ? z80->bc >= 0x100 : y == 3 || holds(z80, y - 4);
    if (taken)
        z80->pc = (uint16_t)(z80->pc + distance);
    return (taken ? 12 : 7) + (y == 2);
}

INLINE int move_pair(Z80 *z80, int number, bool loads)
{
    uint16_t address = fetch_word(z80);
    if (loads)
        *pair(z80, number) = load_word(z80, address);
    else
        store_word(z80, address, *pair(z80, number));
    return 16;
}

// A to and from (BC), (DE) and (nn), and HL to and from (nn)
INLINE int move_indirect(Z80 *z80, int y)
{
    if (y / 2 == PAIR_HL)
        return move_pair(z80, PAIR_HL, y & 1);
    uint16_t address = y < 4 ? *pair(z80, y / 2) : fetch_word(z80);
    if (y & 1)
        z80->af.a = load(z80, address);
    else
        store(z80, address, z80->af.a);
    return y < 4 ? 7 : 13;
}

INLINE int do_first_quarter(Z80 *z80, int y, int z)
{
    switch (z) {
    case 0:
        return jump_relative(z80, y);
    case 1: // ADD HL,rr and LD rr,nn
        if (y & 1) {
            z80->af.carry = z80->hl + *pair(z80, y / 2) > UINT16_MAX;
            z80->hl += *pair(z80, y / 2);
            return 11;
        }
        *pair(z80, y / 2) = fetch_word(z80);
        return 10;
    case 2:
        return move_indirect(z80, y);
    case 3: // INC rr and DEC rr
        *pair(z80, y / 2) = (uint16_t)(*pair(z80, y / 2) + (y & 1 ? -1 : 1));
        return 6;
    case 4: // INC r
    case 5: // DEC r
        z80->af.result = (uint8_t)(get(z80, y) + (z == 4 ? 1 : -1));
        set(z80, y, z80->af.result);
        return 4 + (y == AT_HL);
    case 6: // LD r,n
        set(z80, y, fetch(z80));
        return 7;
    default: // RRCA and SCF
        z80->af.carry = y == 6 || z80->af.a & 1;
        if (y == 1)
            z80->af.a = (uint8_t)(z80->af.a >> 1 | z80->af.a << 7);
        return y == 1 || y == 6 ? 4 : refuse(z80);
    }
}

// SRL B, RES and SET
INLINE int do_bit(Z80 *z80, int opcode)
{
    if (opcode == 0x38) {
        z80->af.carry = get(z80, 0) & 1;
        set(z80, 0, z80->af.result = get(z80, 0) >> 1);
        return 8;
    }
    int bit = 1 << (opcode >> 3 & 7);
    int value = get(z80, opcode & 7);
    set(z80, opcode & 7, (uint8_t)(opcode & 0x40 ? value | bit : value & ~bit));
    return opcode < 0x80 ? refuse(z80) : 8 + ((opcode & 7) == AT_HL);
}

INLINE int do_extended(Z80 *z80, int opcode)
{
    if (opcode == 0xa0 || opcode == 0xb0) { // LDI and LDIR
        store(z80, z80->de++, load(z80, z80->hl++));
        bool repeats = --z80->bc && opcode == 0xb0;
        if (repeats)
            z80->pc -= 2;
        return repeats ? 21 : 16;
    }
    if ((opcode & 0xc7) == 0x43)
        return 4 + move_pair(z80, opcode >> 4 & 3, opcode & 8);
    if (opcode != 0x79) // OUT (C),A
        return refuse(z80);
    if (!z80->bus->out(z80->bus, z80->bc, z80->af.a)) {
        z80->stop = Z80_STRAY_PORT;
        z80->stray = z80->bc;
    }
    return 12;
}

INLINE int jump(Z80 *z80, bool taken, bool calls)
{
    uint16_t target = fetch_word(z80);
    if (taken && calls)
        push(z80, z80->pc);
    if (taken)
        z80->pc = target;
    return taken && calls ? 17 : 10;
}

INLINE int do_singular(Z80 *z80, int opcode)
{
    switch (opcode) {
    case 0xc3:
    case 0xcd:
        return jump(z80, true, opcode == 0xcd);
    case 0xc9:
        z80->pc = pop(z80);
        return 10;
    case 0xcb:
        return do_bit(z80, fetch(z80));
    case 0xed:
        return do_extended(z80, fetch(z80));
    case 0xd9: // EXX
        swap(&z80->bc, &z80->other_bc);
        swap(&z80->de, &z80->other_de);
        swap(&z80->hl, &z80->other_hl);
        return 4;
    case 0xe9:
        z80->pc = z80->hl;
        return 4;
    case 0xeb:
        swap(&z80->de, &z80->hl);
        return 4;
    case 0xf9:
        z80->sp = z80->hl;
        return 6;
    case 0xf3: // DI
    case 0xfb: // EI
        return 4;
    default:
        return refuse(z80);
    }
}

INLINE int do_last_quarter(Z80 *z80, int y, int z)
{
    if (z == 0) { // RET cc
        bool taken = holds(z80, y);
        z80->pc = taken ? pop(z80) : z80->pc;
        return taken ? 11 : 5;
    }
    if (z == 2 || z == 4)
        return jump(z80, holds(z80, y), z == 4);
    if (z == 6) {
        calculate(z80, y, fetch(z80));
        return 7;
    }
    if ((z != 1 && z != 5) || y & 1 || y / 2 > PAIR_HL)
        return do_singular(z80, 0xc0 | y << 3 | z);
    if (z == 1)
        *pair(z80, y / 2) = pop(z80);
    else
        push(z80, *pair(z80, y / 2));
    return z == 1 ? 10 : 11;
}

INLINE int do_plain(Z80 *z80, int opcode)
{
    int y = opcode >> 3 & 7;
    int z = opcode & 7;
    if (opcode < 0x40)
        return do_first_quarter(z80, y, z);
    if (opcode >= 0xc0)
        return do_last_quarter(z80, y, z);
    if (opcode >= 0x80)
        calculate(z80, y, get(z80, z));
    else if (opcode != 0x76) // HALT
        set(z80, y, get(z80, z));
    return 4;
}

#define CASE(opcode)                                                                                         \
    case opcode:                                                                                             \
        tstates = do_plain(z80, opcode);                                                                     \
        break;
#define CASES_4(first) CASE(first) CASE((first) + 1) CASE((first) + 2) CASE((first) + 3)
#define CASES_16(first) CASES_4(first) CASES_4((first) + 4) CASES_4((first) + 8) CASES_4((first) + 12)
#define CASES_64(first) CASES_16(first) CASES_16((first) + 16) CASES_16((first) + 32) CASES_16((first) + 48)

// After the prefix $DD, IX stands for HL. The forms that also take a displacement, or ignore it, are left
// out.
INLINE bool can_use_index(int opcode)
{
    bool from_half = opcode >= 0x40 && opcode < 0xc0 && (opcode & 6) == 4 && opcode >> 3 != 0x70 >> 3;
    return from_half || opcode == 0x26 || opcode == 0x2e || opcode == 0xe1 || opcode == 0xe5 ||
           opcode == 0xe9;
}

INLINE void step(Z80 *z80)
{
    int opcode = fetch(z80);
    bool indexed = __builtin_expect(opcode == 0xdd, 0);
    if (indexed) {
        opcode = fetch(z80);
        z80->tstates += can_use_index(opcode) ? 4 : refuse(z80);
        swap(&z80->hl, &z80->ix);
    }
    int tstates = 0;
    switch (opcode) {
        CASES_64(0x00)
        CASES_64(0x40)
        CASES_64(0x80)
        CASES_64(0xc0)
    default:
        break;
    }
    z80->tstates += tstates;
    if (indexed)
        swap(&z80->hl, &z80->ix);
}

Z80Result z80_call(Z80Bus *bus, int routine, int hl, int stack, int most_tstates)
{
    Z80 z80 = {bus, .pc = (uint16_t)routine, .sp = (uint16_t)stack, .hl = (uint16_t)hl};
    push(&z80, RETURN_ADDRESS);
    while (!z80.stop && z80.pc >= FIRST_RAM && z80.tstates <= most_tstates)
        step(&z80);
    if (z80.stop == Z80_STRAY_WRITE || z80.stop == Z80_STRAY_PORT)
        return (Z80Result){z80.stop, z80.tstates, z80.stray};
    if (!z80.stop && z80.pc >= FIRST_RAM)
        z80.stop = Z80_TOO_SLOW;
    else if (!z80.stop)
        z80.stop = z80.pc == RETURN_ADDRESS && z80.sp == stack ? Z80_RETURNED : Z80_STRAY_JUMP;
    return (Z80Result){z80.stop, z80.tstates, z80.pc};
}
