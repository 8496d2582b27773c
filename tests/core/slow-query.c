#include "core/slow-query.h"

#include <glib.h>

typedef struct {
    Wide left, top, right, bottom;
    chf_cell type;
} Wall;

typedef struct {
    chf_box box;
    Wide dx, dy;
} Mover;

int time_compare(Time a, Time b)
{
    const Wide difference = a.numerator * b.denominator - b.numerator * a.denominator;
    return (difference > 0) - (difference < 0);
}

/* The most that x × nx + y × ny gets on a rectangle, less the corner opposite a slope's own. */
static Wide farthest(Wall wall, Wide nx, Wide ny)
{
    const struct {
        Wide x, y;
        chf_cell lacked_by;
    } corners[] = {{wall.left, wall.top, CHF_BOTTOM_RIGHT},
                   {wall.right, wall.top, CHF_BOTTOM_LEFT},
                   {wall.left, wall.bottom, CHF_TOP_RIGHT},
                   {wall.right, wall.bottom, CHF_TOP_LEFT}};
    Wide most = -((Wide)1 << 100);
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        if (corners[i].lacked_by != wall.type)
            most = MAX(most, corners[i].x * nx + corners[i].y * ny);
    return most;
}

/* The box is behind the wall's side with normal nx, ny while gap − t × approach is below 0. */
static Time crossing(Wall wall, Mover mover, Wide nx, Wide ny)
{
    const Wall box = {mover.box.x, mover.box.y, (Wide)mover.box.x + mover.box.width,
                      (Wide)mover.box.y + mover.box.height, CHF_SOLID};
    return (Time){-farthest(box, -nx, -ny) - farthest(wall, nx, ny),
                  -(mover.dx * nx + mover.dy * ny)};
}

static bool meets(const chf_grid *grid, Wall wall, Mover mover, Time *time)
{
    const Wide w = chf_grid_cell_width(grid);
    const Wide h = chf_grid_cell_height(grid);
    const Wide normals[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {h, w}, {-h, w}, {h, -w}, {-h, -w}};
    const int most = mover.box.width == 0 ? 0 : -1; /* that a comparison may give for a hit */
    Time enters = {0, 1};
    Time leaves = {1, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(normals); i++) {
        const Time cross = crossing(wall, mover, normals[i][0], normals[i][1]);
        const Time back = {-cross.numerator, -cross.denominator};
        if (cross.denominator == 0 && cross.numerator > most)
            return false;
        if (cross.denominator > 0 && time_compare(cross, enters) > 0)
            enters = cross;
        if (cross.denominator < 0 && time_compare(back, leaves) < 0)
            leaves = back;
    }
    *time = enters;
    return time_compare(enters, leaves) <= most;
}

static Wall wall_of(const chf_grid *grid, int32_t column, int32_t row)
{
    const Wide w = (Wide)chf_grid_cell_width(grid) * CHF_PX;
    const Wide h = (Wide)chf_grid_cell_height(grid) * CHF_PX;
    return (Wall){column * w, row * h, (column + 1) * w, (row + 1) * h,
                  chf_grid_get(grid, column, row)};
}

static void keep_first(const chf_grid *grid, Wall wall, Mover mover, Time *first)
{
    Time time;
    if (wall.type != CHF_EMPTY && meets(grid, wall, mover, &time) && time_compare(time, *first) < 0)
        *first = time;
}

bool slow_first_contact(const chf_grid *grid, chf_box box, int64_t dx, int64_t dy, Time *time)
{
    const Mover mover = {box, dx, dy};
    const Time never = {2, 1};
    *time = never;
    const chf_area bounds = chf_grid_bounds(grid);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++)
        for (int32_t column = bounds.column; column < bounds.column + bounds.columns; column++)
            keep_first(grid, wall_of(grid, column, row), mover, time);

    const Wide far = (Wide)1 << 34;
    const Wall low = wall_of(grid, bounds.column, bounds.row);
    const Wall high = wall_of(grid, bounds.column + bounds.columns, bounds.row + bounds.rows);
    keep_first(grid, (Wall){-far, -far, low.left, far, CHF_SOLID}, mover, time);
    keep_first(grid, (Wall){-far, -far, far, low.top, CHF_SOLID}, mover, time);
    keep_first(grid, (Wall){high.left, -far, far, far, CHF_SOLID}, mover, time);
    keep_first(grid, (Wall){-far, high.top, far, far, CHF_SOLID}, mover, time);
    return time_compare(*time, never) < 0;
}

bool slow_cell_contact(const chf_grid *grid, chf_place cell, chf_box box, int64_t dx, int64_t dy,
                       chf_pixel normal, Time *time, bool *faces)
{
    const Wall wall = wall_of(grid, cell.column, cell.row);
    const Mover mover = {box, dx, dy};
    if (wall.type == CHF_EMPTY || !meets(grid, wall, mover, time))
        return false;
    const Time cross = crossing(wall, mover, normal.x, normal.y);
    *faces = cross.denominator > 0 && time_compare(cross, *time) == 0;
    return true;
}
