#include "decimals.h"

#include <glib.h>
#include <stdbool.h>

#define RUN 16

/* Writes up to 10 digits and returns their end. It may scribble on the 4 bytes from `to`. */
static inline char *put_decimal(char *to, uint32_t value)
{
    if (value < 10000) {
        /* All four digits in one word, shifted past its leading zeros: no branch on the length. */
        const uint32_t hundreds = value / 100;
        const uint32_t pairs = hundreds | (value - hundreds * 100) << 16;
        const uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
        const uint32_t digits = tens | (pairs - tens * 10) << 8;
        const int zeros = __builtin_ctz(digits | 0x01000000) / 8;
        const uint32_t word = GUINT32_TO_LE((digits | 0x30303030) >> zeros * 8);
        memcpy(to, &word, sizeof word);
        return to + 4 - zeros;
    }
    char *end = to;
    for (uint32_t rest = value; rest > 0; rest /= 10)
        end++;
    for (char *at = end; at > to; value /= 10)
        *--at = (char)('0' + value % 10);
    return end;
}

/* Collision layers and empty stretches are runs of single digits, which these two vectorise. */
static inline bool are_digits(const uint32_t *values)
{
    uint32_t wide = 0;
    for (int i = 0; i < RUN; i++)
        wide |= values[i] > 9;
    return !wide;
}

static inline char *put_digits(char *to, const uint32_t *values, char separator)
{
    uint16_t pairs[RUN];
    for (int i = 0; i < RUN; i++)
        pairs[i] = GUINT16_TO_LE((uint16_t)((values[i] + '0') | (uint32_t)(uint8_t)separator << 8));
    memcpy(to, pairs, sizeof pairs);
    return to + sizeof pairs;
}

char *chf_tmx_put_decimals(char *to, const uint32_t *values, size_t count, const char *separator)
{
    const size_t gap = strlen(separator);
    const char mark = separator[0];
    for (size_t i = 0; i < count;) {
        if (gap == 1 && count - i >= RUN && are_digits(values + i)) {
            to = put_digits(to, values + i, mark);
            i += RUN;
            continue;
        }
        for (const size_t stop = MIN(count, i + RUN); i < stop; i++) {
            to = put_decimal(to, values[i]);
            if (G_LIKELY(gap == 1))
                *to = mark;
            else
                memcpy(to, separator, gap); /* NOLINT(bugprone-not-null-terminated-result) */
            to += gap;
        }
    }
    return to;
}
