#include "window/tab.h"

#include "views/minimap.h"

struct _UiTab {
    AdwBin parent;
    UiLevel *level;
    UiCanvas *canvas;
    GtkOverlay *overlay;
    GtkWidget *banner;
    GtkLabel *message;
};

G_DEFINE_FINAL_TYPE(UiTab, ui_tab, ADW_TYPE_BIN)

UiLevel *ui_tab_level(UiTab *self)
{
    return self->level;
}

UiCanvas *ui_tab_canvas(UiTab *self)
{
    return self->canvas;
}

void ui_tab_show_message(UiTab *self, const char *text)
{
    gtk_label_set_text(self->message, text);
    gtk_widget_set_visible(self->banner, TRUE);
}

static void hide_message(UiTab *self)
{
    gtk_widget_set_visible(self->banner, FALSE);
}

static void finalize(GObject *object)
{
    g_object_unref(UI_TAB(object)->level);
    G_OBJECT_CLASS(ui_tab_parent_class)->finalize(object);
}

static void ui_tab_class_init(UiTabClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/window/tab.ui");
    gtk_widget_class_bind_template_child(widget, UiTab, overlay);
    gtk_widget_class_bind_template_child(widget, UiTab, banner);
    gtk_widget_class_bind_template_child(widget, UiTab, message);
    gtk_widget_class_bind_template_callback(widget, hide_message);
}

static void ui_tab_init(UiTab *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

UiTab *ui_tab_new(EdDocument *document, EdToolbox *toolbox, UiSettings *settings)
{
    UiTab *self = g_object_new(UI_TYPE_TAB, NULL);

    self->level = ui_level_new(document, settings);
    self->canvas = ui_canvas_new(self->level, toolbox);
    gtk_overlay_set_child(self->overlay, GTK_WIDGET(self->canvas));
    gtk_overlay_add_overlay(self->overlay, ui_minimap_new(self->level, self->canvas));
    return self;
}
