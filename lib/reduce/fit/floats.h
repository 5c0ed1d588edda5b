// Eight floats at once, in the compiler's own vectors. Only + - * / and square roots are used, which IEEE 754
// defines to the last bit, so every machine gets the same picture.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef KERNEL_FOR_AVX2
#include <immintrin.h>
#endif

enum {
    FLOAT_LANES = 8
};

#define ENDLESS_COST 1e30F

// A comparison gives Ints, with -1 for true.
typedef float Floats __attribute__((vector_size(4 * FLOAT_LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * FLOAT_LANES)));

static inline Floats floats_of(float value)
{
    return (Floats){value, value, value, value, value, value, value, value};
}

static inline Ints ints_of(int32_t value)
{
    return (Ints){value, value, value, value, value, value, value, value};
}

static inline Floats floats_load(const float *from)
{
    Floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline Ints ints_load(const int32_t *from)
{
    Ints value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void floats_store(float *to, Floats value)
{
    memcpy(to, &value, sizeof value);
}

static inline Ints ints_pick(Ints condition, Ints yes, Ints no)
{
    return (yes & condition) | (no & ~condition);
}

// Without AVX2, GCC would compare one lane at a time. The sign of a difference says the same.
static inline Ints floats_below(Floats a, Floats b)
{
#ifdef KERNEL_FOR_AVX2
    return a < b;
#else
    return (Ints)(a - b + 0) >> 31;
#endif
}

// Whether two sets of up to 31 bits have one in common.
static inline Ints ints_meet(Ints a, Ints b)
{
    return -(a & b) >> 31;
}

static inline Floats floats_pick(Ints condition, Floats yes, Floats no)
{
#ifdef KERNEL_FOR_AVX2
    return _mm256_blendv_ps(no, yes, (Floats)condition);
#else
    return (Floats)ints_pick(condition, (Ints)yes, (Ints)no);
#endif
}

static inline Floats floats_min(Floats a, Floats b)
{
#ifdef KERNEL_FOR_AVX2
    return _mm256_min_ps(a, b);
#else
    return floats_pick(floats_below(a, b), a, b);
#endif
}

static inline Floats floats_max(Floats a, Floats b)
{
#ifdef KERNEL_FOR_AVX2
    return _mm256_max_ps(a, b);
#else
    return floats_pick(floats_below(b, a), a, b);
#endif
}

// The bits that any lane has.
static inline int32_t ints_union(Ints value)
{
    int32_t bits = 0;
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        bits |= value[lane];
    return bits;
}

static inline bool ints_any(Ints condition)
{
#ifdef KERNEL_FOR_AVX2
    return _mm256_movemask_ps((Floats)condition) != 0;
#else
    return ints_union(condition) != 0;
#endif
}

// The first lane with the least value.
static inline int floats_least_lane(Floats value)
{
    int least = 0;
    for (int lane = 1; lane < FLOAT_LANES; lane++)
        least = value[lane] < value[least] ? lane : least;
    return least;
}
