#include "draw/cell.h"

#include "draw/ink.h"

void ed_path_cell(cairo_t *cr, chf_cell cell, EdBox box)
{
    const chf_shape *shape = chf_cell_shape(cell);
    if (shape->corner_count == 0)
        return;
    cairo_new_sub_path(cr);
    for (int i = 0; i < shape->corner_count; i++)
        cairo_line_to(cr, box.x + shape->corners[i].x * box.width,
                      box.y + shape->corners[i].y * box.height);
    cairo_close_path(cr);
}

void ed_draw_cell(cairo_t *cr, chf_cell cell, EdBox box, bool dark)
{
    const EdView style = {.dark = dark};
    const EdBox inner = ed_box_grow(box, -0.5);
    cairo_save(cr);
    cairo_set_line_width(cr, 1);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_rectangle(cr, inner.x, inner.y, inner.width, inner.height);
    ed_set_ink(cr, &style, ED_INK_FLOOR, 1);
    cairo_fill_preserve(cr);
    ed_set_ink(cr, &style, ED_INK_WALL_EDGE, 0.3);
    cairo_stroke(cr);

    ed_path_cell(cr, cell, inner);
    ed_set_ink(cr, &style, ED_INK_WALL, 1);
    cairo_fill_preserve(cr);
    ed_set_ink(cr, &style, ED_INK_WALL_EDGE, 1);
    cairo_stroke(cr);
    cairo_restore(cr);
}
