/* The walls, the ground and the grid lines, drawn on a patch. */
#pragma once

#include "draw/patch.h"

#include <chamfer/outline.h>

typedef struct {
    const chf_grid *grid;
    chf_outline *outline;
    const EdView *view; /* for its style and scale */
} EdWalls;

/* How far what is drawn for a wall may reach beyond it: this many cells, and then widget px. */
#define ED_WALL_MARGIN_CELLS 1
#define ED_WALL_MARGIN 3

/* Covers the patch with the floor, in `background` if that shows, and the backdrop around it. */
void ed_paint_ground(const EdWalls *walls, const EdPatch *patch, chf_color background);

/* The walls as they look without art. */
void ed_paint_bare_walls(const EdWalls *walls, const EdPatch *patch, double alpha);

/* The see-through walls, or with no fill their lines. They colour only what is on the patch
 * already. */
void ed_paint_wall_overlay(const EdWalls *walls, const EdPatch *patch, double fill_alpha,
                           double edge_alpha);

void ed_paint_collision_lines(const EdWalls *walls, const EdPatch *patch);

/* Over the map's cells, or with `endless` everywhere. */
void ed_paint_grid_lines(const EdWalls *walls, const EdPatch *patch, bool endless);
