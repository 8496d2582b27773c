/* One moving box against one cell: the exact part of every query. A line is a box of no size.
 *
 * The walks in line.c and sweep.c only choose which cells to ask about. They may use floating
 * point, with a margin, because asking about a cell too many changes no answer. */
#pragma once

#include "grid/shapes.h"
#include "grid/storage.h"
#include "query/fraction.h"

/* Pairs are x and y, in 1/256 px from the grid's top-left corner. */
typedef struct {
    int64_t start[2];
    int64_t size[2];
    int64_t motion[2];
} chf_path;

typedef struct {
    chf_fraction time;
    chf_pixel normal;
    chf_place cell; /* from the grid's top-left cell */
    /* Settles a draw. A box that meets a flat wall at a seam touches one cell's face and the next
     * one's corner at once, and the face has the right normal. */
    int corner_rank;
} chf_contact;

CHF_INLINE chf_path chf_path_of(const chf_grid *grid, chf_box box, int64_t dx, int64_t dy)
{
    return (chf_path){{box.x - grid->axes[CHF_X].origin, box.y - grid->axes[CHF_Y].origin},
                      {box.width, box.height},
                      {dx, dy}};
}

CHF_INLINE chf_path chf_line_path(const chf_grid *grid, chf_point from, chf_point to)
{
    return chf_path_of(grid, (chf_box){from.x, from.y, 0, 0}, (int64_t)to.x - from.x,
                       (int64_t)to.y - from.y);
}

/* The axis along which the path crosses more cells. */
CHF_INLINE int chf_major_axis(const chf_grid *grid, const chf_path *path)
{
    return chf_abs(path->motion[CHF_Y]) * grid->axes[CHF_X].cell_size >
           chf_abs(path->motion[CHF_X]) * grid->axes[CHF_Y].cell_size;
}

/* The normal of the side that a motion along `axis` runs into. */
CHF_INLINE chf_pixel chf_side_normal(int axis, int64_t motion)
{
    const int32_t against = 1 - 2 * (motion > 0);
    return axis == CHF_X ? (chf_pixel){against, 0} : (chf_pixel){0, against};
}

/* The normal of a cell's slope; 0, 0 if it has none. */
CHF_INLINE chf_pixel chf_slope_normal(const chf_grid *grid, chf_cell type)
{
    return (chf_pixel){chf_shapes[type].facing.x * (int32_t)(grid->axes[CHF_Y].cell_size >> 8),
                       chf_shapes[type].facing.y * (int32_t)(grid->axes[CHF_X].cell_size >> 8)};
}

/* How far the box starts in front of the slope's line, times the normal's length. */
CHF_INLINE int64_t chf_slope_gap(const chf_grid *grid, const chf_path *path, chf_place cell,
                                 chf_pixel normal)
{
    const int64_t width = grid->axes[CHF_X].cell_size;
    const int64_t height = grid->axes[CHF_Y].cell_size;
    const int64_t x = path->start[CHF_X] + (normal.x < 0) * path->size[CHF_X];
    const int64_t y = path->start[CHF_Y] + (normal.y < 0) * path->size[CHF_Y];
    return normal.x * (x - cell.column * width - (width >> 1)) +
           normal.y * (y - cell.row * height - (height >> 1));
}

/* How much of that gap the whole motion closes. */
CHF_INLINE int64_t chf_slope_approach(const chf_path *path, chf_pixel normal)
{
    return -(normal.x * path->motion[CHF_X] + normal.y * path->motion[CHF_Y]);
}

/* Whether the path, which starts inside the grid, meets the wall in a cell near it. They are both
 * convex, so they meet unless a side of one of them parts them. `depth` is 0 if touching counts,
 * and 1 if they must share area, in which case the motion is not 0. */
CHF_INLINE bool chf_path_meets(const chf_grid *grid, const chf_path *path, chf_place cell,
                               chf_cell type, int depth)
{
    const int64_t width = grid->axes[CHF_X].cell_size;
    const int64_t height = grid->axes[CHF_Y].cell_size;
    const int64_t dx = path->motion[CHF_X];
    const int64_t dy = path->motion[CHF_Y];
    const int64_t x = cell.column * width - path->start[CHF_X];
    const int64_t y = cell.row * height - path->start[CHF_Y];

    /* Each term is negative if that side parts them. No branch is worth its wrong guesses here. */
    int64_t parted = (chf_max(dx, 0) + path->size[CHF_X] - x - depth) |
                     (chf_max(dy, 0) + path->size[CHF_Y] - y - depth) |
                     (x + width - chf_min(dx, 0) - depth) | (y + height - chf_min(dy, 0) - depth);

    const chf_pixel normal = chf_slope_normal(grid, type);
    parted |= chf_max(chf_slope_approach(path, normal), 0) -
              chf_slope_gap(grid, path, cell, normal) - (depth & (type != CHF_SOLID));

    /* Across the motion: the farthest corners of the cell, less the one that a slope lacks. */
    const int64_t lacking_x = -dy * width * chf_shapes[type].facing.x;
    const int64_t lacking_y = dx * height * chf_shapes[type].facing.y;
    const int64_t xs[2] = {x - path->size[CHF_X], x + width};
    const int64_t ys[2] = {y - path->size[CHF_Y], y + height};
    const int64_t most = chf_cross(dx, dy, xs[dy < 0], ys[dx >= 0]);
    const int64_t least = chf_cross(dx, dy, xs[dy >= 0], ys[dx < 0]);
    parted |= (most - chf_max(chf_min(lacking_x, lacking_y), 0) - depth) |
              (chf_min(chf_max(lacking_x, lacking_y), 0) - least - depth);
    return parted >= 0;
}

/* When a side is crossed inwards, or a time below 0 if it never is. */
CHF_INLINE chf_fraction chf_crossing(int64_t gap, int64_t approach)
{
    return (chf_fraction){gap - (approach <= 0), chf_max(approach, 1)};
}

/* The same for the side of the cells numbered `index` along an axis. */
CHF_INLINE chf_fraction chf_side_crossing(const chf_grid *grid, const chf_path *path, int axis,
                                          int64_t index)
{
    const int64_t size = grid->axes[axis].cell_size;
    const int64_t low = index * size - path->start[axis];
    return chf_crossing(chf_choose(path->motion[axis] < 0, -low - size, low - path->size[axis]),
                        chf_abs(path->motion[axis]));
}

/* When and how a path first meets a cell that it does meet: as it crosses the last of its sides. */
CHF_INLINE chf_contact chf_cell_contact(const chf_grid *grid, const chf_path *path, chf_place cell,
                                        chf_cell type)
{
    const chf_pixel slope = chf_slope_normal(grid, type);
    const chf_pixel normals[] = {chf_side_normal(CHF_X, path->motion[CHF_X]),
                                 chf_side_normal(CHF_Y, path->motion[CHF_Y]), slope};
    const chf_fraction times[] = {
        chf_side_crossing(grid, path, CHF_X, cell.column),
        chf_side_crossing(grid, path, CHF_Y, cell.row),
        chf_crossing(chf_slope_gap(grid, path, cell, slope), chf_slope_approach(path, slope))};
    const int64_t y_order = chf_fraction_order(times[CHF_Y], times[CHF_X]);
    const int side = y_order >= 0;
    const int64_t slope_order = chf_fraction_order(times[2], times[side]);
    const int64_t last = chf_choose(slope_order >= 0, 2, side);
    return (chf_contact){
        .time = {chf_max(times[last].numerator, 0), times[last].denominator},
        .normal = normals[last],
        .cell = cell,
        .corner_rank = (slope_order == 0) + 2 * ((slope_order < 0) & (y_order == 0)),
    };
}

/* The same for the solid outside. Returns false if the path stays clear of it. */
bool chf_edge_contact(const chf_grid *grid, const chf_path *path, int depth, chf_contact *contact);

bool chf_contact_precedes(const chf_contact *a, const chf_contact *b);

CHF_INLINE chf_place chf_map_place(const chf_grid *grid, chf_place cell)
{
    return (chf_place){cell.column + grid->bounds.column, cell.row + grid->bounds.row};
}

CHF_INLINE chf_fixed chf_nearest_on_way(chf_fixed from, chf_fixed to, chf_fraction part)
{
    const int64_t length = (int64_t)to - from;
    int64_t remainder;
    const int64_t whole = chf_fraction_of(part, length, &remainder);
    return (chf_fixed)(from + whole + (2 * remainder >= part.denominator) * chf_sign(length));
}

/* Sets a line's hit, whose `cell` is in map coordinates. */
CHF_INLINE void chf_set_line_hit(chf_hit *hit, chf_point from, chf_point to, chf_place cell,
                                 chf_pixel normal, chf_fraction time)
{
    hit->point =
        (chf_point){chf_nearest_on_way(from.x, to.x, time), chf_nearest_on_way(from.y, to.y, time)};
    hit->cell = cell;
    hit->normal = time.numerator > 0 ? normal : (chf_pixel){0, 0};
    hit->fraction = time.numerator > 0 ? time : (chf_fraction){0, 1};
}

/* Whether a box with area, or a point, hits where it starts, and if so in which `cell`. */
bool chf_start_hits(const chf_grid *grid, const chf_path *path, chf_place *cell, chf_trace *trace);

/* Adds the cells of a lane from `first` to `last`, which may be the lower, to a trace. */
void chf_trace_run(chf_trace *trace, const chf_grid *grid, int axis, int64_t lane, int64_t first,
                   int64_t last);
