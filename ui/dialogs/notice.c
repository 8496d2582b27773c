#include "dialogs/notice.h"

#define PLAIN_SECONDS 4
#define OFFER_SECONDS 8
#define WINDOW_KEY "ui-notice"

struct _UiNotice {
    AdwBin parent;
    GtkLabel *label;
    GtkButton *button;
    GClosure *pressed; /* or NULL */
    guint timer;
};

G_DEFINE_FINAL_TYPE(UiNotice, ui_notice, ADW_TYPE_BIN)

static void hide(UiNotice *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->pressed, g_closure_unref);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static gboolean expire(void *notice)
{
    UI_NOTICE(notice)->timer = 0;
    hide(notice);
    return G_SOURCE_REMOVE;
}

static void press(UiNotice *self)
{
    g_autoptr(GClosure) pressed = g_steal_pointer(&self->pressed);
    g_auto(GValue) window = G_VALUE_INIT;

    hide(self);
    g_value_init_from_instance(&window, gtk_widget_get_root(GTK_WIDGET(self)));
    if (pressed != NULL)
        g_closure_invoke(pressed, NULL, 1, &window, NULL);
}

void ui_notice_offer(GtkWindow *window, const char *text, const char *button, GClosure *pressed)
{
    UiNotice *self = g_object_get_data(G_OBJECT(window), WINDOW_KEY);
    g_autoptr(GClosure) owned = pressed != NULL ? g_closure_ref(pressed) : NULL;

    if (pressed != NULL) {
        g_closure_sink(pressed);
        g_closure_set_marshal(pressed, g_cclosure_marshal_VOID__VOID);
    }
    if (self == NULL)
        return;
    hide(self);
    self->pressed = g_steal_pointer(&owned);
    self->timer = g_timeout_add_seconds(pressed ? OFFER_SECONDS : PLAIN_SECONDS, expire, self);
    gtk_label_set_text(self->label, text);
    if (pressed != NULL)
        gtk_button_set_label(self->button, button);
    gtk_widget_set_visible(GTK_WIDGET(self->button), pressed != NULL);
    /* With no button, it must not come between the brush and the map. */
    gtk_widget_set_can_target(GTK_WIDGET(self), pressed != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

void ui_notice_show(GtkWindow *window, const char *text)
{
    ui_notice_offer(window, text, NULL, NULL);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ui_notice_parent_class)->root(widget);
    g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, widget);
}

static void unroot(GtkWidget *widget)
{
    g_clear_handle_id(&UI_NOTICE(widget)->timer, g_source_remove);
    g_clear_pointer(&UI_NOTICE(widget)->pressed, g_closure_unref);
    g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, NULL);
    GTK_WIDGET_CLASS(ui_notice_parent_class)->unroot(widget);
}

static void ui_notice_class_init(UiNoticeClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    widget->root = root;
    widget->unroot = unroot;
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_ALERT);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/dialogs/notice.ui");
    gtk_widget_class_bind_template_child(widget, UiNotice, label);
    gtk_widget_class_bind_template_child(widget, UiNotice, button);
    gtk_widget_class_bind_template_callback(widget, press);
}

static void ui_notice_init(UiNotice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
