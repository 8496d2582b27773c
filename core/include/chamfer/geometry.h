/* Units and small value types. y points down. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CHF_BEGIN_DECLS extern "C" {
#define CHF_END_DECLS }
#else
#define CHF_BEGIN_DECLS
#define CHF_END_DECLS
#endif

#ifdef __GNUC__
#define CHF_API __attribute__((visibility("default")))
#else
#define CHF_API
#endif

/* A coordinate or a length in 1/256 px. */
typedef int32_t chf_fixed;

/* One pixel as a chf_fixed. */
#define CHF_PX 256

typedef struct {
    chf_fixed x, y;
} chf_point;

/* A box, by its top-left corner. */
typedef struct {
    chf_fixed x, y, width, height;
} chf_box;

/* A whole-pixel position, or a step between two. */
typedef struct {
    int32_t x, y;
} chf_pixel;

/* A box on whole pixels, by its top-left corner. Hitboxes are of this type. */
typedef struct {
    int32_t x, y, width, height;
} chf_rect;

/* A cell's place. Column 0, row 0 has its top-left corner at pixel 0, 0. */
typedef struct {
    int32_t column, row;
} chf_place;

/* A rectangle of cells. It is empty when it has no columns or no rows. */
typedef struct {
    int32_t column, row, columns, rows;
} chf_area;

static inline bool chf_area_is_empty(chf_area area)
{
    return area.columns <= 0 || area.rows <= 0;
}

static inline bool chf_area_contains(chf_area area, int32_t column, int32_t row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

/* The area with `margin` more cells on every side. */
static inline chf_area chf_area_grow(chf_area area, int32_t margin)
{
    const chf_area grown = {area.column - margin, area.row - margin, area.columns + 2 * margin,
                            area.rows + 2 * margin};
    return chf_area_is_empty(area) ? area : grown;
}

/* Division that rounds down, as finding the cell of a negative coordinate needs. `divisor` > 0. */
static inline int32_t chf_floor_div(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

CHF_BEGIN_DECLS

/* The cells that are in both areas. */
CHF_API chf_area chf_area_intersect(chf_area a, chf_area b);

/* The smallest area that holds both. An empty area adds nothing. */
CHF_API chf_area chf_area_union(chf_area a, chf_area b);

CHF_END_DECLS
