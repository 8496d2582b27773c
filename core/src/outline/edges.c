/* The outline remembers the edges of one window of cells. After an edit it drops those that pass
 * through the changed cells, and follows only those anew. */
#include "grid/list.h"
#include "outline/sides.h"

#include <chamfer/outline.h>
#include <stdlib.h>

/* The window reaches this many cells past what was asked for, so that scrolling seldom moves it. */
enum {
    WINDOW_MARGIN = 8
};

/* The sides with one heading of `length` cells in a line. */
typedef struct {
    chf_place first;
    int32_t length;
    int heading;
} Run;

/* Areas and cells count from the grid's top-left cell. */
struct chf_outline {
    chf_sides sides;
    chf_area window;
    chf_area stale;
    chf_list runs;
    chf_list edges; /* one for each run */
};

chf_outline *chf_outline_new(const chf_grid *grid)
{
    chf_outline *outline = calloc(1, sizeof *outline);
    if (outline)
        outline->sides = chf_sides_of(grid, CHF_SOLID);
    return outline;
}

void chf_outline_free(chf_outline *outline)
{
    if (!outline)
        return;
    free(outline->runs.items);
    free(outline->edges.items);
    free(outline);
}

/* The cells within `margin` of an area of the map. The ring around the grid has the map's edge. */
static chf_area cells_near(const chf_outline *outline, chf_area area, int32_t margin)
{
    const chf_area bounds = outline->sides.grid->bounds;
    const chf_area limit = chf_area_grow(bounds, 1);
    area = chf_area_intersect(chf_area_grow(chf_area_intersect(area, limit), margin), limit);
    area.column -= bounds.column;
    area.row -= bounds.row;
    return area;
}

void chf_outline_update(chf_outline *outline, chf_area changed)
{
    /* The neighbours' sides change too, and a run that ends next to one of those may grow. */
    outline->stale = chf_area_union(
        outline->stale, chf_area_intersect(cells_near(outline, changed, 2), outline->window));
}

/* Narrows the steps `*first` to `*last` of a run to those inside `count` cells from `low` on. */
static void clip_steps(int32_t start, int32_t step, int32_t low, int32_t count, int64_t *first,
                       int64_t *last)
{
    const int64_t enters = step < 0 ? start - (low + count - 1) : low - start;
    if (step != 0) {
        *first = chf_max(*first, enters);
        *last = chf_min(*last, enters + count - 1);
    } else if (enters > 0 || enters + count <= 0) {
        *last = -1;
    }
}

static bool passes_through(const Run *run, chf_area area)
{
    const chf_place step = chf_heading_steps[run->heading];
    int64_t first = 0;
    int64_t last = run->length - 1;
    clip_steps(run->first.column, step.column, area.column, area.columns, &first, &last);
    clip_steps(run->first.row, step.row, area.row, area.rows, &first, &last);
    return first <= last;
}

static void drop_stale_runs(chf_outline *outline)
{
    Run *runs = outline->runs.items;
    chf_edge *edges = outline->edges.items;
    size_t count = outline->runs.count;
    for (size_t i = count; i-- > 0;)
        if (passes_through(&runs[i], outline->stale)) {
            count--;
            runs[i] = runs[count];
            edges[i] = edges[count];
        }
    outline->runs.count = outline->edges.count = count;
}

/* Whether the cell `steps` along from `cell` is in `area` and has a bare side with this heading. */
static bool continues(const chf_outline *outline, chf_area area, chf_place cell, int heading,
                      int32_t steps)
{
    const int32_t x = cell.column + steps * chf_heading_steps[heading].column;
    const int32_t y = cell.row + steps * chf_heading_steps[heading].row;
    return chf_area_contains(area, x, y) && chf_bare_sides(&outline->sides, x, y) >> heading & 1;
}

static void add_run(chf_outline *outline, chf_place cell, int heading)
{
    int32_t first = 0;
    int32_t end = 1;
    while (continues(outline, outline->window, cell, heading, first - 1))
        first--;
    while (continues(outline, outline->window, cell, heading, end))
        end++;
    const chf_place step = chf_heading_steps[heading];
    const Run run = {
        {cell.column + first * step.column, cell.row + first * step.row}, end - first, heading};
    const int64_t x = run.first.column + chf_side_starts[heading].column;
    const int64_t y = run.first.row + chf_side_starts[heading].row;
    const chf_grid *grid = outline->sides.grid;
    const chf_edge edge = {
        chf_corner_pixel(grid, x, y),
        chf_corner_pixel(grid, x + run.length * step.column, y + run.length * step.row)};
    CHF_APPEND(&outline->runs, Run, run);
    CHF_APPEND(&outline->edges, chf_edge, edge);
}

/* The first cell of a row from `x` on that may be a wall, inside the grid or around it. */
static int64_t skip_empty(const chf_grid *grid, int64_t x, int64_t y, int64_t last)
{
    const int64_t columns = grid->bounds.columns;
    if (x < 0 || y < 0 || y >= grid->bounds.rows || x >= columns)
        return x;
    return chf_min(chf_next_wall(&grid->axes[CHF_X], y, x, chf_min(last, columns - 1)), columns);
}

static void add_stale_runs(chf_outline *outline)
{
    const chf_area stale = outline->stale;
    const int64_t last = stale.column + stale.columns - 1;
    for (int32_t y = stale.row; y < stale.row + stale.rows; y++)
        for (int64_t x = stale.column; (x = skip_empty(outline->sides.grid, x, y, last)) <= last;
             x++) {
            const chf_place cell = {(int32_t)x, y};
            for (unsigned bare = chf_bare_sides(&outline->sides, x, y); bare; bare &= bare - 1)
                if (!continues(outline, stale, cell, chf_lowest_bit(bare), -1))
                    add_run(outline, cell, chf_lowest_bit(bare));
        }
}

static int64_t cell_count(chf_area area)
{
    return (int64_t)area.columns * area.rows;
}

const chf_edge *chf_outline_edges(chf_outline *outline, chf_area area, size_t *count)
{
    static const chf_edge none;
    *count = 0;
    const chf_area needed = cells_near(outline, area, 1);
    if (chf_area_is_empty(needed))
        return &none;
    const chf_area window = cells_near(outline, area, WINDOW_MARGIN);
    if (cell_count(chf_area_intersect(needed, outline->window)) < cell_count(needed) ||
        cell_count(outline->window) > 2 * cell_count(window)) {
        outline->window = outline->stale = window;
        outline->runs.count = outline->edges.count = 0;
    }
    if (!chf_area_is_empty(outline->stale)) {
        drop_stale_runs(outline);
        add_stale_runs(outline);
        outline->stale = (chf_area){0};
    }
    if (outline->runs.failed || outline->edges.failed) {
        outline->runs.failed = outline->edges.failed = false;
        outline->window = (chf_area){0};
        return NULL;
    }
    *count = outline->edges.count;
    return *count > 0 ? outline->edges.items : &none;
}
