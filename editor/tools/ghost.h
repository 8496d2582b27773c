/* Showing cells over the map: the selection, and paint before it is put down. */
#pragma once

#include "draw/ink.h"
#include "tools/stroke.h"

typedef enum {
    ED_CELLS_SELECTED,
    ED_CELLS_TO_PAINT,
    ED_CELLS_TO_ERASE,
} EdCellsLook;

/* Tints the cells and outlines them. Its cost is bounded by the view's size. */
void ed_draw_cells(cairo_t *cr, const EdView *view, EdSurface surface, const EdMask *cells,
                   EdCellsLook look);
void ed_draw_area(cairo_t *cr, const EdView *view, EdSurface surface, chf_area area,
                  EdCellsLook look);

/* What painting the cells would put there, see-through. */
void ed_draw_ghost(cairo_t *cr, const EdView *view, EdSurface surface, const EdMask *cells,
                   const EdPaint *paint);

/* "12 × 5", beside the pointer. */
void ed_draw_size(cairo_t *cr, const EdView *view, EdPoint pointer, double width, double height);
