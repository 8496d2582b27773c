/* Steps and rectangles on whole pixels. */
#pragma once

#include "grid/numbers.h"

#include <chamfer/geometry.h>

static inline bool chf_is_zero(chf_pixel vector)
{
    return vector.x == 0 && vector.y == 0;
}

static inline int64_t chf_squared(chf_pixel vector)
{
    return (int64_t)vector.x * vector.x + (int64_t)vector.y * vector.y;
}

static inline chf_rect chf_rect_moved(chf_rect rect, chf_pixel by)
{
    return (chf_rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static inline chf_rect chf_widened(chf_rect rect, int32_t x, int32_t y)
{
    return (chf_rect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline chf_rect chf_rect_grown(chf_rect rect, int32_t margin)
{
    return chf_widened(rect, margin, margin);
}

/* The area that a rectangle covers on its way along each axis of `by`. */
static inline chf_rect chf_rect_stretched(chf_rect rect, chf_pixel by)
{
    return (chf_rect){rect.x + (by.x < 0 ? by.x : 0), rect.y + (by.y < 0 ? by.y : 0),
                      rect.width + (int32_t)chf_abs(by.x), rect.height + (int32_t)chf_abs(by.y)};
}

static inline bool chf_rects_overlap(chf_rect a, chf_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* A box of the size of `box` with the centre of `around`. */
static inline chf_rect chf_rect_centred(chf_rect box, chf_rect around)
{
    return (chf_rect){around.x + around.width / 2 - box.width / 2,
                      around.y + around.height / 2 - box.height / 2, box.width, box.height};
}

static inline chf_pixel chf_corner_of(chf_rect rect)
{
    return (chf_pixel){rect.x, rect.y};
}

/* From the top-left corner to `target`. */
static inline chf_pixel chf_way_to(chf_rect rect, chf_pixel target)
{
    return (chf_pixel){target.x - rect.x, target.y - rect.y};
}

/* The px that part two rectangles along each axis; negative where they overlap on it. */
static inline chf_pixel chf_gap_between(chf_rect a, chf_rect b)
{
    return (chf_pixel){(int32_t)chf_max(b.x - a.x - a.width, a.x - b.x - b.width),
                       (int32_t)chf_max(b.y - a.y - a.height, a.y - b.y - b.height)};
}
