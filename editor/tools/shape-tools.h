/* What the brush and the fill share with the line, rectangle and ellipse tools. */
#pragma once

#include "tools/tool.h"

/* A drag that paints, or erases, a straight line. Until the pointer leaves the cell where it was
 * pressed, the line starts at `start`, a position in cells, unless that is NULL. */
EdDrag *ed_line_begin(EdToolbox *toolbox, const EdPointer *pointer, bool erase,
                      const EdPoint *start);

/* Shows what the brush would paint between two positions. */
void ed_line_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view, bool erase, EdPoint from,
                  EdPoint to);

/* Shows the paint in hand in the one cell under the pointer. */
void ed_cell_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view);
