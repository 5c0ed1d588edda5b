// Bit counting, and integer division and logarithms. A library's logarithm may differ from machine to
// machine.
#pragma once

#include <stdint.h>

// These two need a value other than 0.
static inline int lowest_bit(uint32_t value)
{
    return __builtin_ctz(value);
}

static inline int highest_bit(uint32_t value)
{
    return 31 - __builtin_clz(value);
}

static inline int count_bits(uint32_t value)
{
#if defined(__x86_64__) && !defined(__POPCNT__) // where the built-in would be a call
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    return (int)(((value + (value >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
#else
    return __builtin_popcount(value);
#endif
}

static inline int count_long_bits(uint64_t value)
{
    return count_bits((uint32_t)value) + count_bits((uint32_t)(value >> 32));
}

// The divisor is positive.
static inline int divide_down(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

// 256 * log2(value), on a straight line between powers of two.
static inline int log2_fixed(uint32_t value)
{
    int whole = highest_bit(value);
    return whole * 256 + (int)(value << (31 - whole) >> 23 & 255);
}
