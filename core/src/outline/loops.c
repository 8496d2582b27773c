/* Loops are found by walking along bare sides with the wall on the right. Where walls touch at a
 * point the walk turns as far right as it can, so it never crosses another, and when it comes to a
 * corner a second time, what lies between is cut off as a loop. */
#include "outline/polygons.h"
#include "outline/sides.h"

#include <stdlib.h>

typedef struct {
    const chf_grid *grid;
    size_t stride;
    uint8_t *exits;   /* for each corner of the cells, the headings not yet walked from it */
    uint8_t *on_path; /* a bit for each corner */
    chf_list path;
    chf_polygon_list loops;
} Tracer;

static size_t index_of(const Tracer *tracer, chf_place corner)
{
    return (size_t)corner.row * tracer->stride + (size_t)corner.column;
}

static void toggle_on_path(Tracer *tracer, size_t index)
{
    tracer->on_path[index / 8] ^= (uint8_t)(1U << index % 8);
}

static void mark_exits(Tracer *tracer)
{
    const chf_grid *grid = tracer->grid;
    const chf_sides sides = chf_sides_of(grid, CHF_EMPTY);
    const int64_t last = grid->bounds.columns - 1;
    for (int32_t y = 0; y < grid->bounds.rows; y++)
        for (int64_t x = 0; (x = chf_next_wall(&grid->axes[CHF_X], y, x, last)) <= last; x++)
            for (unsigned bare = chf_bare_sides(&sides, x, y); bare; bare &= bare - 1) {
                const int heading = chf_lowest_bit(bare);
                const chf_place corner = {(int32_t)x + chf_side_starts[heading].column,
                                          y + chf_side_starts[heading].row};
                tracer->exits[index_of(tracer, corner)] |= (uint8_t)(1U << heading);
            }
}

/* Takes the path back to before it first came to the corner with this index. */
static void cut_loop(Tracer *tracer, size_t index)
{
    const chf_place *path = tracer->path.items;
    size_t first = tracer->path.count;
    do
        toggle_on_path(tracer, index_of(tracer, path[--first]));
    while (index_of(tracer, path[first]) != index);
    chf_polygon_list_add(&tracer->loops, tracer->grid, path + first, tracer->path.count - first);
    tracer->path.count = first;
}

static void trace_from(Tracer *tracer, chf_place corner)
{
    int heading = CHF_HEADINGS - 1;
    while (!tracer->path.failed) {
        const size_t index = index_of(tracer, corner);
        if (tracer->on_path[index / 8] >> index % 8 & 1) {
            cut_loop(tracer, index);
            if (tracer->path.count == 0)
                return;
        }
        toggle_on_path(tracer, index);
        CHF_APPEND(&tracer->path, chf_place, corner);

        /* Turned so that the sharpest right is the highest bit. */
        const unsigned exits = tracer->exits[index];
        const int back = (heading + CHF_HEADINGS / 2) % CHF_HEADINGS;
        heading = (back + chf_highest_bit((exits << 8 | exits) >> back & 0xff)) % CHF_HEADINGS;
        tracer->exits[index] ^= (uint8_t)(1U << heading);
        corner.column += chf_heading_steps[heading].column;
        corner.row += chf_heading_steps[heading].row;
    }
}

chf_polygons *chf_outline_loops(const chf_grid *grid)
{
    const size_t stride = (size_t)grid->bounds.columns + 1;
    const size_t corners = stride * ((size_t)grid->bounds.rows + 1);
    Tracer tracer = {.grid = grid,
                     .stride = stride,
                     .exits = calloc(corners + 8, 1),
                     .on_path = calloc(corners / 8 + 1, 1)};
    bool failed = !tracer.exits || !tracer.on_path;
    if (!failed)
        mark_exits(&tracer);
    for (size_t i = 0; i < corners && !failed;) {
        const uint64_t exits = chf_load_bytes(tracer.exits + i);
        i += exits ? (size_t)chf_lowest_bit(exits) / 8 : 8;
        if (exits)
            trace_from(&tracer, (chf_place){(int32_t)(i % stride), (int32_t)(i / stride)});
        failed = tracer.path.failed;
    }
    free(tracer.exits);
    free(tracer.on_path);
    free(tracer.path.items);
    return chf_polygon_list_finish(&tracer.loops, failed);
}
