#include "window/curtain.h"

#define CLOSED_OPACITY 0.45

struct _UiCurtain {
    AdwBin parent;
    GskRenderNode *picture; /* of the child, as last drawn; or NULL */
};

G_DEFINE_FINAL_TYPE(UiCurtain, ui_curtain, ADW_TYPE_BIN)

void ui_curtain_set_closed(UiCurtain *self, gboolean closed)
{
    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)), !closed);
    gtk_widget_set_overflow(GTK_WIDGET(self), closed ? GTK_OVERFLOW_HIDDEN : GTK_OVERFLOW_VISIBLE);
    gtk_widget_set_opacity(GTK_WIDGET(self), closed ? CLOSED_OPACITY : 1);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *onto)
{
    UiCurtain *self = UI_CURTAIN(widget);
    GtkWidget *child = adw_bin_get_child(ADW_BIN(self));

    if (gtk_widget_get_visible(child)) {
        GtkSnapshot *own = gtk_snapshot_new();

        gtk_widget_snapshot_child(widget, child, own);
        g_clear_pointer(&self->picture, gsk_render_node_unref);
        self->picture = gtk_snapshot_free_to_node(own);
    }
    if (self->picture != NULL)
        gtk_snapshot_append_node(onto, self->picture);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&UI_CURTAIN(object)->picture, gsk_render_node_unref);
    G_OBJECT_CLASS(ui_curtain_parent_class)->finalize(object);
}

static void ui_curtain_class_init(UiCurtainClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
}

static void ui_curtain_init(UiCurtain *self G_GNUC_UNUSED)
{
}
