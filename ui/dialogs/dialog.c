#include "dialogs/dialog.h"

G_DEFINE_TYPE(UiDialog, ui_dialog, ADW_TYPE_WINDOW)

static GtkSpinButton *focused_spin_button(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    return focus != NULL ? GTK_SPIN_BUTTON(gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON))
                         : NULL;
}

static gboolean on_key(GtkWindow *window, guint key)
{
    GtkSpinButton *spin = focused_spin_button(window);
    if (spin == NULL || (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
        return FALSE;
    gtk_spin_button_update(spin);
    GtkWidget *accept = gtk_window_get_default_widget(window);
    if (gtk_widget_is_sensitive(accept))
        g_signal_emit_by_name(accept, "clicked");
    return TRUE;
}

static void ui_dialog_class_init(UiDialogClass *class)
{
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                        NULL);
}

static void ui_dialog_init(UiDialog *self)
{
    g_object_set(self, "modal", TRUE, "resizable", FALSE, "destroy-with-parent", TRUE, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

void ui_dialog_present(UiDialog *self, GtkWidget *parent)
{
    gtk_window_set_transient_for(GTK_WINDOW(self), GTK_WINDOW(gtk_widget_get_root(parent)));
    gtk_window_present(GTK_WINDOW(self));
}

void ui_dialog_set_status(UiDialog *self, GtkLabel *status, const char *summary,
                          const GError *problem)
{
    gtk_label_set_text(status, problem != NULL ? problem->message : summary);
    gtk_widget_set_css_classes(GTK_WIDGET(status),
                               (const char *[]){problem != NULL ? "error" : "dim-label", NULL});
    gtk_widget_set_sensitive(gtk_window_get_default_widget(GTK_WINDOW(self)), problem == NULL);
}
