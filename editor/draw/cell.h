/* One cell type, drawn for a palette or a ghost. Boxes are in the units of `cr`. */
#pragma once

#include "draw/view.h"

#include <cairo.h>
#include <chamfer/cell.h>

/* Adds the cell's wall to the path; nothing for an empty cell. */
void ed_path_cell(cairo_t *cr, chf_cell cell, EdBox box);

/* The cell as the canvas shows it, floor included. */
void ed_draw_cell(cairo_t *cr, chf_cell cell, EdBox box, bool dark);
