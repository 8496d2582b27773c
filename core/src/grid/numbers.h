/* Small arithmetic that the whole library shares. */
#pragma once

#include <stdint.h>

#ifdef __GNUC__
#define CHF_INLINE static inline __attribute__((always_inline))
#else
#define CHF_INLINE static inline
#endif

static inline int64_t chf_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t chf_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t chf_clamp(int64_t value, int64_t low, int64_t high)
{
    return chf_min(chf_max(value, low), high);
}

static inline int64_t chf_abs(int64_t value)
{
    return value < 0 ? -value : value;
}

static inline int chf_sign(int64_t value)
{
    return (value > 0) - (value < 0);
}

/* The index of the lowest set bit. `bits` is not 0. */
static inline int chf_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

/* The index of the highest set bit. `bits` is not 0. */
static inline int chf_highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int index = 63;
    while (!(bits >> index))
        index--;
    return index;
#endif
}

/* Eight bytes with the first as the lowest, on any machine. Compilers make it one load. */
CHF_INLINE uint64_t chf_load_bytes(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Multiplying a byte by this repeats it eight times. */
#define CHF_EACH_BYTE UINT64_C(0x0101010101010101)
