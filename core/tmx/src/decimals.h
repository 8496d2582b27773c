/* Printing the numbers of a layer, at a few ns each. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Writes each value with `separator` after it, and returns the end. `to` needs room for ten digits
 * and a separator a value. */
char *chf_tmx_put_decimals(char *to, const uint32_t *values, size_t count, const char *separator);
