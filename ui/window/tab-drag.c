/* libadwaita takes a tab out of its view once it is dragged well off the bar. There is no other
 * window for it to go to; meanwhile its map would be missed by Quit; and libadwaita 1.2 can lose it
 * on the way back. So the bar is never told of a pointer that is so far off. */
#include "window/tab-drag.h"

#include "views/surface.h"

#define SLACK 2 /* drag thresholds; libadwaita tears a tab off at 4 */

static gboolean is_off_bar(GtkWidget *bar, GdkEvent *event)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(bar));
    graphene_rect_t bounds;
    double x, y;
    int threshold;

    if (!gdk_event_get_position(event, &x, &y) || !gtk_widget_compute_bounds(bar, window, &bounds))
        return FALSE;

    const EdPoint at = ui_surface_to_widget(window, x, y);
    g_object_get(gtk_widget_get_settings(bar), "gtk-dnd-drag-threshold", &threshold, NULL);
    graphene_rect_inset(&bounds, (float)(-SLACK * threshold), (float)(-SLACK * threshold));
    return !graphene_rect_contains_point(&bounds, &GRAPHENE_POINT_INIT((float)at.x, (float)at.y));
}

/* The tab drops where it was last seen. */
static void end_gestures(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        gtk_event_controller_reset(controller);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        end_gestures(child);
}

static gboolean handle_event(GtkWidget *bar, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);

    if ((type != GDK_MOTION_NOTIFY && type != GDK_BUTTON_RELEASE) || !is_off_bar(bar, event))
        return GDK_EVENT_PROPAGATE;
    if (type == GDK_BUTTON_RELEASE)
        end_gestures(bar);
    return GDK_EVENT_STOP;
}

void ui_keep_tabs_in_bar(AdwTabBar *bar)
{
    GtkEventController *events = gtk_event_controller_legacy_new();

    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(handle_event), bar);
    gtk_widget_add_controller(GTK_WIDGET(bar), events);
}
