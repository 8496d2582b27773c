/* Chance that is the same on every machine, so that art can be a pure function of the place. */
#pragma once

#include <stdint.h>

/* A number from 0 up to, but without, 1. */
static inline double ed_noise(int32_t x, int32_t y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x7f4a7c15U + 0x632be5abU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (bits ^ bits >> 15) / 4294967296.0;
}
