/* The sides of the wall in a cell. Going clockwise, each has its own one of eight headings. */
#pragma once

#include "grid/shapes.h"
#include "grid/storage.h"

/* Headings count clockwise from east, so the even ones follow an axis. */
#define CHF_HEADINGS 8

static const chf_place chf_heading_steps[CHF_HEADINGS] = {
    {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
};

/* The corner of its cell at which a side with this heading starts. */
static const chf_place chf_side_starts[CHF_HEADINGS] = {
    {0, 0}, {0, 0}, {1, 0}, {1, 0}, {1, 1}, {1, 1}, {0, 1}, {0, 1},
};

typedef struct {
    const chf_grid *grid;
    chf_cell outside;
    uint8_t headings[CHF_CELL_TYPES]; /* a bit for each side that the type has */
} chf_sides;

static inline chf_sides chf_sides_of(const chf_grid *grid, chf_cell outside)
{
    chf_sides sides = {.grid = grid, .outside = outside};
    for (int type = 0; type < CHF_CELL_TYPES; type++) {
        const chf_shape *shape = &chf_shapes[type];
        for (int i = 0; i < shape->corner_count; i++) {
            const int next = (i + 1) % shape->corner_count;
            for (int heading = 0; heading < CHF_HEADINGS; heading++)
                if (chf_heading_steps[heading].column ==
                        shape->corners[next].x - shape->corners[i].x &&
                    chf_heading_steps[heading].row == shape->corners[next].y - shape->corners[i].y)
                    sides.headings[type] |= (uint8_t)(1U << heading);
        }
    }
    return sides;
}

static inline unsigned chf_sides_at(const chf_sides *sides, int64_t x, int64_t y)
{
    return sides->headings[chf_cell_or(sides->grid, x, y, sides->outside)];
}

/* The sides of a cell that no neighbour covers, as a bit for each heading. */
static inline unsigned chf_bare_sides(const chf_sides *sides, int64_t x, int64_t y)
{
    /* A side is covered by the one that heads the other way, four bits off. */
    const unsigned covering =
        (chf_sides_at(sides, x, y - 1) & 1U << 4) | (chf_sides_at(sides, x + 1, y) & 1U << 6) |
        (chf_sides_at(sides, x, y + 1) & 1U << 0) | (chf_sides_at(sides, x - 1, y) & 1U << 2);
    return chf_sides_at(sides, x, y) & ~(covering >> 4 | covering << 4);
}

/* A corner of the grid's cells, counted from its top-left one, in px. */
static inline chf_pixel chf_corner_pixel(const chf_grid *grid, int64_t x, int64_t y)
{
    return (chf_pixel){
        (int32_t)((x + grid->bounds.column) * (grid->axes[CHF_X].cell_size / CHF_PX)),
        (int32_t)((y + grid->bounds.row) * (grid->axes[CHF_Y].cell_size / CHF_PX))};
}
