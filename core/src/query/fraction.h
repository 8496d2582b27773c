/* The terms of a fraction reach 2^56, so their products do not fit an integer. A double gets within
 * a known distance of such a product, and arithmetic modulo 2^64 supplies the rest exactly. */
#pragma once

#include "grid/numbers.h"

#include <chamfer/query.h>

/* Has the sign of a − b. */
CHF_INLINE int64_t chf_fraction_order(chf_fraction a, chf_fraction b)
{
    /* Each product is below 2^112 and off by less than 2^61. */
    const double rough =
        (double)a.numerator * (double)b.denominator - (double)b.numerator * (double)a.denominator;
    if (rough > 0x1p62 || rough < -0x1p62)
        return rough > 0 ? 1 : -1;
    return chf_cross(a.numerator, a.denominator, b.numerator, b.denominator);
}

/* `length` × `part`, rounded towards 0. `remainder` is what is left of its size, over the part's
 * denominator. `length` is below 2^33 in size. */
CHF_INLINE int64_t chf_fraction_of(chf_fraction part, int64_t length, int64_t *remainder)
{
    const int64_t size = chf_abs(length);
    const int64_t guess =
        (int64_t)((double)part.numerator / (double)part.denominator * (double)size);
    const int64_t left = chf_cross(part.numerator, part.denominator, guess, size);
    const int error = (left >= part.denominator) - (left < 0);
    *remainder = left - error * part.denominator;
    return (guess + error) * chf_sign(length);
}
