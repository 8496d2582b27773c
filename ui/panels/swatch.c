#include "panels/swatch.h"

#include "draw/cell.h"
#include "views/viewport.h"

#include <adwaita.h>

typedef struct {
    UiSwatchDraw draw;
    const void *subject;
} Swatch;

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                        int height G_GNUC_UNUSED, void *data)
{
    const Swatch *swatch = data;
    EdView view = {.zoom = 1};
    ui_viewport_measure(GTK_WIDGET(area), &view);
    swatch->draw(cr, &view, swatch->subject);
}

GtkWidget *ui_swatch_new(int width, int height, UiSwatchDraw draw, const void *subject)
{
    const Swatch swatch = {draw, subject};
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height",
                                   height, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch,
                                   g_memdup2(&swatch, sizeof swatch), g_free);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
    return area;
}

static void draw_cell(cairo_t *cr, const EdView *view, const void *cell)
{
    ed_draw_cell(cr, GPOINTER_TO_INT(cell), (EdBox){0, 0, view->width, view->height}, view->dark);
}

GtkWidget *ui_cell_swatch_new(int size, chf_cell cell)
{
    return ui_swatch_new(size, size, draw_cell, GINT_TO_POINTER(cell));
}
