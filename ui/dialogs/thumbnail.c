#include "dialogs/thumbnail.h"

#include "draw/cell.h"
#include "draw/ink.h"
#include "views/viewport.h"

#include <math.h>

EdView ui_view_fitting(GtkWidget *widget, EdBox box)
{
    EdView view = {.zoom = 1};
    ui_viewport_measure(widget, &view);
    ed_view_fit(&view, box, 2);
    return view;
}

void ui_draw_small_grid(cairo_t *cr, const EdView *view, const chf_grid *grid)
{
    const chf_area bounds = chf_grid_bounds(grid);
    const int width = chf_grid_cell_width(grid);
    const int height = chf_grid_cell_height(grid);
    ed_path_box(cr, view, ed_area_box(bounds, width, height));
    ed_set_ink(cr, view, ED_INK_FLOOR, 1);
    cairo_fill_preserve(cr);
    ed_set_ink(cr, view, ED_INK_TEXT, 0.15);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    /* Where cells are smaller than a px, one stands for its neighbours. */
    const int32_t across = (int32_t)ceil(1 / (view->zoom * width));
    const int32_t down = (int32_t)ceil(1 / (view->zoom * height));
    ed_set_ink(cr, view, ED_INK_WALL, 1);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row += down) {
        for (int32_t column = bounds.column; column < bounds.column + bounds.columns;
             column += across) {
            const EdBox box = ed_area_box((chf_area){column, row, across, down}, width, height);
            ed_path_cell(cr, chf_grid_get(grid, column, row), ed_view_box_to_widget(view, box));
        }
        cairo_fill(cr);
    }
}
