#pragma once

#include <chamfer/query.h>

/* `length` × `part`, rounded towards 0. `remainder` is what is left of its size, over the part's
 * denominator. `length` is below 2^33 in size. */
int64_t chf_fraction_of(chf_fraction part, int64_t length, int64_t *remainder);
