#include "lib/mos6502.h"

#include <string.h>

enum {
    STACK_PAGE = 0x100,
    IRQ_VECTOR = 0xfffe,
    RETURN_ADDRESS = 0xffff,
    USUAL_MOST_CYCLES = 200000
};

typedef enum {
    IMPLIED, // or the accumulator
    IMMEDIATE,
    ZERO_PAGE,
    ZERO_PAGE_X,
    ABSOLUTE,
    ABSOLUTE_X,
    ABSOLUTE_Y,
    INDIRECT_X,
    INDIRECT_Y,
    ZERO_PAGE_Y,
    INDIRECT,
    MODES
} AddressingMode;

// clang-format off
typedef enum {
    UNKNOWN,
    ORA, AND, EOR, ADC, SBC, CMP, CPX, CPY, BIT, LDA, LDX, LDY, // these read
    STA, STX, STY,                                              // write
    ASL, ROL, LSR, ROR, INC, DEC,                               // and do both
    BPL, BMI, BVC, BVS, BCC, BCS, BNE, BEQ, JMP, JSR, RTS, RTI, PHA, PLA, PHP, PLP,
    TAX, TAY, TXA, TYA, TSX, TXS, INX, INY, DEX, DEY, CLC, SEC, CLV, CLD, CLI, SEI, NOP,
    OPERATIONS
} Operation;

static const uint8_t opcodes[OPERATIONS][MODES] = {
    [ORA] = {0, 0x09, 0x05, 0x15, 0x0d, 0x1d, 0x19, 0x01, 0x11},
    [AND] = {0, 0x29, 0x25, 0x35, 0x2d, 0x3d, 0x39, 0x21, 0x31},
    [EOR] = {0, 0x49, 0x45, 0x55, 0x4d, 0x5d, 0x59, 0x41, 0x51},
    [ADC] = {0, 0x69, 0x65, 0x75, 0x6d, 0x7d, 0x79, 0x61, 0x71},
    [STA] = {0, 0,    0x85, 0x95, 0x8d, 0x9d, 0x99, 0x81, 0x91},
    [LDA] = {0, 0xa9, 0xa5, 0xb5, 0xad, 0xbd, 0xb9, 0xa1, 0xb1},
    [CMP] = {0, 0xc9, 0xc5, 0xd5, 0xcd, 0xdd, 0xd9, 0xc1, 0xd1},
    [SBC] = {0, 0xe9, 0xe5, 0xf5, 0xed, 0xfd, 0xf9, 0xe1, 0xf1},
    [LDX] = {0, 0xa2, 0xa6, 0, 0xae, 0, 0xbe, [ZERO_PAGE_Y] = 0xb6}, [LDY] = {0, 0xa0, 0xa4, 0xb4, 0xac, 0xbc},
    [STX] = {0, 0, 0x86, 0, 0x8e, [ZERO_PAGE_Y] = 0x96},             [STY] = {0, 0, 0x84, 0x94, 0x8c},
    [CPX] = {0, 0xe0, 0xe4, 0, 0xec}, [CPY] = {0, 0xc0, 0xc4, 0, 0xcc}, [BIT] = {0, 0, 0x24, 0, 0x2c},
    [ASL] = {0x0a, 0, 0x06, 0x16, 0x0e, 0x1e}, [ROL] = {0x2a, 0, 0x26, 0x36, 0x2e, 0x3e},
    [LSR] = {0x4a, 0, 0x46, 0x56, 0x4e, 0x5e}, [ROR] = {0x6a, 0, 0x66, 0x76, 0x6e, 0x7e},
    [DEC] = {0,    0, 0xc6, 0xd6, 0xce, 0xde}, [INC] = {0,    0, 0xe6, 0xf6, 0xee, 0xfe},
    [BPL] = {0, 0x10}, [BMI] = {0, 0x30}, [BVC] = {0, 0x50}, [BVS] = {0, 0x70},
    [BCC] = {0, 0x90}, [BCS] = {0, 0xb0}, [BNE] = {0, 0xd0}, [BEQ] = {0, 0xf0},
    [JMP] = {[ABSOLUTE] = 0x4c, [INDIRECT] = 0x6c}, [JSR] = {[ABSOLUTE] = 0x20},
    [RTS] = {0x60}, [PHA] = {0x48}, [PLA] = {0x68}, [TAX] = {0xaa}, [TAY] = {0xa8}, [TXA] = {0x8a}, [TYA] = {0x98},
    [INX] = {0xe8}, [INY] = {0xc8}, [DEX] = {0xca}, [DEY] = {0x88}, [CLC] = {0x18}, [SEC] = {0x38}, [CLV] = {0xb8},
    [RTI] = {0x40}, [PHP] = {0x08}, [PLP] = {0x28}, [TSX] = {0xba}, [TXS] = {0x9a}, [CLD] = {0xd8}, [CLI] = {0x58},
    [SEI] = {0x78}, [NOP] = {0xea},
};
// clang-format on

static uint8_t cycles_of(Operation operation, AddressingMode mode)
{
    static const uint8_t to_read[MODES] = {2, 2, 3, 4, 4, 4, 4, 6, 5, 4, 6};
    static const int8_t extra[OPERATIONS] = {
        [JMP] = -1, [JSR] = 2, [RTS] = 4, [RTI] = 4, [PHA] = 1, [PLA] = 2, [PHP] = 1, [PLP] = 2};
    bool writes = operation >= STA && operation <= DEC && mode != IMPLIED;
    // Whatever writes always spends the cycle that a read needs only when its index crosses a page.
    bool fixes_page = writes && (mode == ABSOLUTE_X || mode == ABSOLUTE_Y || mode == INDIRECT_Y);
    return (uint8_t)(to_read[mode] + extra[operation] + fixes_page + (writes && operation >= ASL ? 2 : 0));
}

static Instruction describe(Operation operation, AddressingMode mode)
{
    bool changes = operation >= ASL && operation <= DEC && mode != IMPLIED;
    bool stores = (operation >= STA && operation <= STY) || operation == PHA || operation == PHP;
    return (Instruction){(uint8_t)operation, (uint8_t)mode, cycles_of(operation, mode),
                         changes || operation == JSR ? 2 : stores, operation == JSR};
}

void cpu_init(Cpu *cpu)
{
    memset(cpu, 0, sizeof *cpu);
    cpu->fault = -1;
    cpu->most_cycles = USUAL_MOST_CYCLES;
    for (Operation operation = ORA; operation < OPERATIONS; operation++)
        for (AddressingMode mode = IMPLIED; mode < MODES; mode++)
            if (opcodes[operation][mode])
                cpu->instructions[opcodes[operation][mode]] = describe(operation, mode);
}

void cpu_allow(Cpu *cpu, int start, int end, int access)
{
    memset(cpu->access + start, access, (size_t)(end - start));
}

static inline uint8_t load(Cpu *cpu, uint16_t address)
{
    if (G_LIKELY(cpu->access[address] & MAY_READ))
        return cpu->memory[address];
    if (cpu->device)
        return cpu->device(cpu, address, DEVICE_READ);
    cpu->fault = address;
    return 0;
}

static inline void store(Cpu *cpu, uint16_t address, int value)
{
    if (G_LIKELY(cpu->access[address] & MAY_WRITE))
        cpu->memory[address] = (uint8_t)value;
    else if (cpu->device)
        cpu->device(cpu, address, value & 255);
    else
        cpu->fault = address;
}

// The high byte comes from the same page, even after $xxff.
static inline uint16_t load_pointer(Cpu *cpu, uint16_t address)
{
    return (uint16_t)(load(cpu, address) | load(cpu, (address & 0xff00) | (uint8_t)(address + 1)) << 8);
}

static inline uint16_t fetch_word(Cpu *cpu)
{
    int low = load(cpu, cpu->pc++);
    return (uint16_t)(low | load(cpu, cpu->pc++) << 8);
}

static inline uint16_t add_index(Cpu *cpu, Instruction instruction, uint16_t base, uint8_t index)
{
    cpu->cycles += instruction.operation < STA && (base & 255) + index > 255;
    return (uint16_t)(base + index);
}

static inline uint16_t address_of(Cpu *cpu, Instruction instruction)
{
    switch (instruction.mode) {
    // clang-format off
    case IMMEDIATE:   return cpu->pc++;
    case ZERO_PAGE:   return load(cpu, cpu->pc++);
    case ZERO_PAGE_X: return (uint8_t)(load(cpu, cpu->pc++) + cpu->x);
    case ZERO_PAGE_Y: return (uint8_t)(load(cpu, cpu->pc++) + cpu->y);
    case ABSOLUTE:    return fetch_word(cpu);
    case ABSOLUTE_X:  return add_index(cpu, instruction, fetch_word(cpu), cpu->x);
    case ABSOLUTE_Y:  return add_index(cpu, instruction, fetch_word(cpu), cpu->y);
    case INDIRECT_X:  return load_pointer(cpu, (uint8_t)(load(cpu, cpu->pc++) + cpu->x));
    case INDIRECT_Y:  return add_index(cpu, instruction, load_pointer(cpu, load(cpu, cpu->pc++)), cpu->y);
    case INDIRECT:    return load_pointer(cpu, fetch_word(cpu));
    default:          return 0;
        // clang-format on
    }
}

static inline uint8_t set_flags(Cpu *cpu, int value)
{
    cpu->negative = value & 0x80;
    cpu->zero = !(value & 255);
    return (uint8_t)value;
}

static void add(Cpu *cpu, uint8_t value)
{
    int sum = cpu->a + value + cpu->carry;
    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum > 255;
    cpu->a = set_flags(cpu, sum);
}

static void compare(Cpu *cpu, uint8_t left, uint8_t right)
{
    cpu->carry = left >= right;
    set_flags(cpu, left - right);
}

static void test_bits(Cpu *cpu, uint8_t value)
{
    cpu->zero = !(cpu->a & value);
    cpu->negative = value & 0x80;
    cpu->overflow = value & 0x40;
}

static void shift(Cpu *cpu, Instruction instruction, uint16_t address, bool left, bool bit_in)
{
    int value = instruction.mode == IMPLIED ? cpu->a : load(cpu, address);
    cpu->carry = value & (left ? 0x80 : 1);
    uint8_t result = set_flags(cpu, left ? value << 1 | bit_in : value >> 1 | bit_in << 7);
    if (instruction.mode == IMPLIED)
        cpu->a = result;
    else
        store(cpu, address, result);
}

static inline void branch(Cpu *cpu, uint16_t operand, bool taken)
{
    if (!taken)
        return;
    uint16_t target = (uint16_t)(cpu->pc + (load(cpu, operand) ^ 128) - 128);
    cpu->cycles += target >> 8 == cpu->pc >> 8 ? 1 : 2;
    cpu->pc = target;
}

static void push(Cpu *cpu, int value)
{
    store(cpu, STACK_PAGE | cpu->stack--, value);
}

static uint8_t pull(Cpu *cpu)
{
    return load(cpu, STACK_PAGE | ++cpu->stack);
}

static void enter(Cpu *cpu, uint16_t address)
{
    push(cpu, (uint16_t)(cpu->pc - 1) >> 8);
    push(cpu, cpu->pc - 1);
    cpu->pc = address;
}

static void leave(Cpu *cpu)
{
    int low = pull(cpu);
    cpu->pc = (uint16_t)((low | pull(cpu) << 8) + 1);
}

static void push_status(Cpu *cpu, bool is_php)
{
    push(cpu, cpu->negative << 7 | cpu->overflow << 6 | 0x20 | is_php << 4 | cpu->masks_irq << 2 |
                  cpu->zero << 1 | cpu->carry);
}

static void pull_status(Cpu *cpu)
{
    uint8_t status = pull(cpu);
    cpu->negative = status & 0x80;
    cpu->overflow = status & 0x40;
    cpu->masks_irq = status & 4;
    cpu->zero = status & 2;
    cpu->carry = status & 1;
}

void cpu_interrupt(Cpu *cpu)
{
    push(cpu, cpu->pc >> 8);
    push(cpu, cpu->pc);
    push_status(cpu, false);
    cpu->masks_irq = true;
    cpu->pc = load_pointer(cpu, IRQ_VECTOR);
}

void cpu_load(Cpu *cpu, int address, const void *bytes, size_t size, int access)
{
    memcpy(cpu->memory + address, bytes, size);
    cpu_allow(cpu, address, address + (int)size, access);
}

void cpu_fetch(Cpu *cpu)
{
    cpu->start = cpu->pc;
    cpu->fetched = cpu->instructions[load(cpu, cpu->pc++)];
    cpu->operand = address_of(cpu, cpu->fetched);
    cpu->cycles += cpu->fetched.cycles;
}

static inline bool execute(Cpu *cpu)
{
    Instruction instruction = cpu->fetched;
    uint16_t at = cpu->operand;
    switch (instruction.operation) {
    // clang-format off
    case ORA: cpu->a = set_flags(cpu, cpu->a | load(cpu, at)); break;
    case AND: cpu->a = set_flags(cpu, cpu->a & load(cpu, at)); break;
    case EOR: cpu->a = set_flags(cpu, cpu->a ^ load(cpu, at)); break;
    case ADC: add(cpu, load(cpu, at)); break;
    case SBC: add(cpu, (uint8_t)~load(cpu, at)); break;
    case CMP: compare(cpu, cpu->a, load(cpu, at)); break;
    case CPX: compare(cpu, cpu->x, load(cpu, at)); break;
    case CPY: compare(cpu, cpu->y, load(cpu, at)); break;
    case BIT: test_bits(cpu, load(cpu, at)); break;
    case LDA: cpu->a = set_flags(cpu, load(cpu, at)); break;
    case LDX: cpu->x = set_flags(cpu, load(cpu, at)); break;
    case LDY: cpu->y = set_flags(cpu, load(cpu, at)); break;
    case STA: store(cpu, at, cpu->a); break;
    case STX: store(cpu, at, cpu->x); break;
    case STY: store(cpu, at, cpu->y); break;
    case ASL: shift(cpu, instruction, at, true, false); break;
    case ROL: shift(cpu, instruction, at, true, cpu->carry); break;
    case LSR: shift(cpu, instruction, at, false, false); break;
    case ROR: shift(cpu, instruction, at, false, cpu->carry); break;
    case INC: store(cpu, at, set_flags(cpu, load(cpu, at) + 1)); break;
    case DEC: store(cpu, at, set_flags(cpu, load(cpu, at) - 1)); break;
    case BPL: branch(cpu, at, !cpu->negative); break;
    case BMI: branch(cpu, at, cpu->negative); break;
    case BVC: branch(cpu, at, !cpu->overflow); break;
    case BVS: branch(cpu, at, cpu->overflow); break;
    case BCC: branch(cpu, at, !cpu->carry); break;
    case BCS: branch(cpu, at, cpu->carry); break;
    case BNE: branch(cpu, at, !cpu->zero); break;
    case BEQ: branch(cpu, at, cpu->zero); break;
    case JMP: cpu->pc = at; break;
    case JSR: enter(cpu, at); break;
    case RTS: leave(cpu); break;
    case PHA: push(cpu, cpu->a); break;
    case PLA: cpu->a = set_flags(cpu, pull(cpu)); break;
    case TAX: cpu->x = set_flags(cpu, cpu->a); break;
    case TAY: cpu->y = set_flags(cpu, cpu->a); break;
    case TXA: cpu->a = set_flags(cpu, cpu->x); break;
    case TYA: cpu->a = set_flags(cpu, cpu->y); break;
    case INX: cpu->x = set_flags(cpu, cpu->x + 1); break;
    case INY: cpu->y = set_flags(cpu, cpu->y + 1); break;
    case DEX: cpu->x = set_flags(cpu, cpu->x - 1); break;
    case DEY: cpu->y = set_flags(cpu, cpu->y - 1); break;
    case CLC: cpu->carry = false; break;
    case SEC: cpu->carry = true; break;
    case CLV: cpu->overflow = false; break;
    case RTI: pull_status(cpu); leave(cpu); cpu->pc--; break;
    case PHP: push_status(cpu, true); break;
    case PLP: pull_status(cpu); break;
    case TSX: cpu->x = set_flags(cpu, cpu->stack); break;
    case TXS: cpu->stack = cpu->x; break;
    case CLI: cpu->masks_irq = false; break;
    case SEI: cpu->masks_irq = true; break;
    case CLD: case NOP: break;
    default: return false;
        // clang-format on
    }
    return true;
}

bool cpu_execute(Cpu *cpu, GError **error)
{
    bool is_known = execute(cpu);
    if (cpu->fault >= 0)
        return fail(error, "the code at $%04x reaches $%04x, which is out of its bounds", cpu->start,
                    cpu->fault);
    return is_known ||
           fail(error, "the code at $%04x has the stray opcode $%02x", cpu->start, cpu->memory[cpu->start]);
}

bool cpu_call(Cpu *cpu, int address, GError **error)
{
    cpu->fault = -1;
    cpu->stack = 0xff;
    cpu->pc = RETURN_ADDRESS;
    cpu->cycles = cycles_of(JSR, ABSOLUTE);
    enter(cpu, (uint16_t)address);
    while (cpu->pc != RETURN_ADDRESS) {
        cpu_fetch(cpu);
        if (!cpu_execute(cpu, error))
            return false;
        if (cpu->cycles > cpu->most_cycles)
            return fail(error, "the routine has not returned after %d cycles", cpu->most_cycles);
    }
    return true;
}
