/* The terms of a fraction reach 2^56, so their products do not fit an integer. A double gets within
 * a known distance of such a product, and arithmetic modulo 2^64 supplies the rest exactly. */
#include "query/fraction.h"

#include "grid/numbers.h"

int chf_fraction_compare(chf_fraction a, chf_fraction b)
{
    /* Each product is below 2^112 and off by less than 2^61. */
    const double rough =
        (double)a.numerator * (double)b.denominator - (double)b.numerator * (double)a.denominator;
    if (rough > 0x1p62 || rough < -0x1p62)
        return rough > 0 ? 1 : -1;
    return chf_sign(chf_cross(a.numerator, a.denominator, b.numerator, b.denominator));
}

int64_t chf_fraction_of(chf_fraction part, int64_t length, int64_t *remainder)
{
    const int64_t size = chf_abs(length);
    int64_t whole = (int64_t)((double)part.numerator * (double)size / (double)part.denominator);
    int64_t left = chf_cross(part.numerator, part.denominator, whole, size);
    const int error = (left >= part.denominator) - (left < 0);
    whole += error;
    left -= error * part.denominator;
    *remainder = left;
    return length < 0 ? -whole : whole;
}
