#include "views/viewport.h"

#include <adwaita.h>

#define ANIMATION_KEY "animation-timer"

void ui_viewport_measure(GtkWidget *widget, EdView *view)
{
    view->width = gtk_widget_get_width(widget);
    view->height = gtk_widget_get_height(widget);
    view->scale = gtk_widget_get_scale_factor(widget);
    view->dark = adw_style_manager_get_dark(adw_style_manager_get_default());
}

EdPointer ui_viewport_pointer(const EdView *view, double x, double y, GdkModifierType held)
{
    const EdPoint place = ed_view_to_map(view, x, y);

    return (EdPointer){
        .x = place.x,
        .y = place.y,
        .zoom = view->zoom,
        .modifiers = (held & GDK_SHIFT_MASK ? ED_SHIFT : 0) |
                     (held & GDK_CONTROL_MASK ? ED_CONTROL : 0) |
                     (held & GDK_ALT_MASK ? ED_ALT : 0),
        .clicks = 1,
    };
}

static gboolean show_next_frame(void *widget)
{
    g_object_steal_data(widget, ANIMATION_KEY);
    gtk_widget_queue_draw(widget);
    return G_SOURCE_REMOVE;
}

static void remove_timer(void *id)
{
    g_source_remove(GPOINTER_TO_UINT(id));
}

void ui_viewport_draw_map(GtkWidget *widget, UiLevel *level, cairo_t *cr, const EdView *view,
                          EdShow show)
{
    const guint due = ed_renderer_draw(ed_renderer_for(level->document), cr, view, show,
                                       g_get_monotonic_time() / 1000);

    if (due > 0)
        g_object_set_data_full(G_OBJECT(widget), ANIMATION_KEY,
                               GUINT_TO_POINTER(g_timeout_add(due, show_next_frame, widget)),
                               remove_timer);
}

EdBox ui_viewport_map_box(const UiLevel *level)
{
    const chf_rect extent = chf_grid_extent(ed_document_get_grid(level->document));

    return (EdBox){extent.x, extent.y, extent.width, extent.height};
}
