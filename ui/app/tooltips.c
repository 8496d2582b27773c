/* GTK hides its one tooltip at a key, but first moves it to the window that has the keyboard. It
 * keeps its coordinates, which there may be off the screen, and GTK then finds no monitor for it.
 */
#include "app/tooltips.h"

#include <gtk/gtk.h>

static void hide_tooltip(GtkWidget *window)
{
    for (GtkWidget *child = gtk_widget_get_first_child(window); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (g_str_equal(gtk_widget_get_css_name(child), "tooltip"))
            gtk_widget_set_visible(child, FALSE);
    }
}

/* A hook sees the events of every window, those of GTK's own dialogs too. */
static gboolean watch_keys(GSignalInvocationHint *hint G_GNUC_UNUSED, guint count G_GNUC_UNUSED,
                           const GValue *arguments, void *data G_GNUC_UNUSED)
{
    GtkNative *native = gtk_native_get_for_surface(g_value_get_object(&arguments[0]));
    GListModel *windows = gtk_window_get_toplevels();

    if (gdk_event_get_event_type(g_value_peek_pointer(&arguments[1])) != GDK_KEY_PRESS)
        return TRUE;
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);

        if (GTK_NATIVE(window) != native)
            hide_tooltip(window);
    }
    return TRUE;
}

void ui_guard_tooltips(void)
{
    g_type_class_ref(GDK_TYPE_SURFACE); /* which makes the signal */
    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, watch_keys, NULL,
                               NULL);
}
