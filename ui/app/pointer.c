/* GTK counts the presses on each widget, to draw it as pressed. It takes a press off the count of
 * whatever has the pointer at the time, which in two cases is a widget that was never pressed.
 * ("Broken accounting of active state", it then says.)
 *
 * - A menu opens while a button is down. The news that the press has lost its grab comes when the
 *   pointer is already the menu's. GTK ended that press as the menu opened, so it needs no news.
 * - A second button goes down after a menu, a dialog or a hidden widget has ended the first press.
 *   Both releases then count against the second press. So GTK gets only the first press and the
 *   last release, and those between go straight to the canvas, which alone has a use for them. */
#include "app/pointer.h"

#include "views/canvas.h"

static gboolean is_lost_grab(GdkEvent *event)
{
    return gdk_event_get_event_type(event) == GDK_GRAB_BROKEN &&
           gdk_grab_broken_event_get_implicit(event) &&
           gdk_grab_broken_event_get_grab_surface(event) != NULL;
}

static gboolean is_second_button(GdkEvent *event)
{
    static const GdkModifierType masks[] = {GDK_BUTTON1_MASK, GDK_BUTTON2_MASK, GDK_BUTTON3_MASK};
    const GdkEventType type = gdk_event_get_event_type(event);

    if (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE)
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(masks); i++) {
        if ((gdk_event_get_modifier_state(event) & masks[i]) &&
            gdk_button_event_get_button(event) != i + 1)
            return TRUE;
    }
    return FALSE;
}

/* GTK's handler is the surface's first, and counts before any controller is asked. Only a hook runs
 * earlier. That cannot stop an event, so it blocks the handler until the next one. */
static gboolean sift(GSignalInvocationHint *hint, guint count G_GNUC_UNUSED,
                     const GValue *arguments, void *data G_GNUC_UNUSED)
{
    GObject *surface = g_value_get_object(&arguments[0]);
    GdkEvent *event = g_value_peek_pointer(&arguments[1]);
    GtkNative *native = gtk_native_get_for_surface(GDK_SURFACE(surface));
    const GSignalMatchType match = G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA;

    if (g_object_steal_data(surface, "chamfer-blocked") != NULL)
        g_signal_handlers_unblock_matched(surface, match, hint->signal_id, 0, NULL, NULL, native);
    if (native == NULL || (!is_lost_grab(event) && !is_second_button(event)))
        return TRUE;
    g_signal_handlers_block_matched(surface, match, hint->signal_id, 0, NULL, NULL, native);
    g_object_set_data(surface, "chamfer-blocked", native);

    GtkWidget *focus = GTK_IS_ROOT(native) ? gtk_root_get_focus(GTK_ROOT(native)) : NULL;
    if (is_second_button(event) && UI_IS_CANVAS(focus))
        ui_canvas_second_button(UI_CANVAS(focus), event);
    return TRUE;
}

void ui_guard_pointer(void)
{
    g_type_class_ref(GDK_TYPE_SURFACE); /* which makes the signal */
    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, sift, NULL, NULL);
}
