#include "document/welcome.h"

#include <chamfer/autotile.h>
#include <chamfer/tmx/collision.h>

#define CELL 32

/* clang-format off */
static const char plan[][23] = {
    "######################",
    "####.......####....###",
    "###.........##......##",
    "##...................#",
    "#....................#",
    "#....................#",
    "#...............##...#",
    "#..............####..#",
    "#..............####..#",
    "#...............##...#",
    "#....................#",
    "##...................#",
    "###..................#",
    "####.........##.....##",
    "#####.......####...###",
    "######################",
};
/* clang-format on */

EdDocument *ed_welcome_document_new(void)
{
    const chf_area bounds = {0, 0, sizeof plan[0] - 1, G_N_ELEMENTS(plan)};
    chf_grid *grid = chf_grid_new(bounds, CELL, CELL);

    for (int32_t row = 0; row < bounds.rows; row++) {
        for (int32_t column = 0; column < bounds.columns; column++)
            chf_grid_set(grid, column, row, plan[row][column] == '#' ? CHF_SOLID : CHF_EMPTY);
    }
    chf_autotile(grid, bounds, CHF_CORNERS_STEPS);

    chf_map *map = chf_map_new_from_grid(grid, NULL);
    chf_grid_free(grid);
    return ed_document_new(map, NULL);
}
