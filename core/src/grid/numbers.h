/* Small arithmetic that the whole library shares. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __GNUC__
#define CHF_INLINE static inline __attribute__((always_inline))
#define CHF_UNROLLED _Pragma("GCC unroll 16")
#define CHF_PREFETCH(address) __builtin_prefetch(address)
#else
#define CHF_INLINE static inline
#define CHF_UNROLLED
#define CHF_PREFETCH(address) ((void)(address))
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

/* A ?: that never becomes a branch, for conditions that no processor could guess. */
static inline int64_t chf_choose(bool condition, int64_t yes, int64_t no)
{
    return no ^ ((yes ^ no) & -(int64_t)condition);
}

/* ax × by − ay × bx. Only the result has to fit, not the products. */
static inline int64_t chf_cross(int64_t ax, int64_t ay, int64_t bx, int64_t by)
{
    return (int64_t)((uint64_t)ax * (uint64_t)by - (uint64_t)ay * (uint64_t)bx);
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

CHF_INLINE void chf_store_bytes(uint8_t *bytes, uint64_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
    bytes[4] = (uint8_t)(value >> 32);
    bytes[5] = (uint8_t)(value >> 40);
    bytes[6] = (uint8_t)(value >> 48);
    bytes[7] = (uint8_t)(value >> 56);
}

/* Multiplying a byte by this repeats it eight times. */
#define CHF_EACH_BYTE UINT64_C(0x0101010101010101)

/* Turns each of eight bytes, all below 8, into 1 unless it is 0. Adding 7 carries into bit 3. */
CHF_INLINE uint64_t chf_nonzero_bytes(uint64_t bytes)
{
    return (bytes + 7 * CHF_EACH_BYTE) >> 3 & CHF_EACH_BYTE;
}
