#include "panels/panel.h"

#include "dialogs/controls.h"

typedef struct {
    EdToolbox *toolbox;
    EdDocument *document;
} UiPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(UiPanel, ui_panel, ADW_TYPE_BIN)

static void tell(UiPanel *self, unsigned what)
{
    UI_PANEL_GET_CLASS(self)->changed(self, what);
}

static void on_changed(UiPanel *self, const EdChange *change)
{
    tell(self, change->flags);
}

static void on_current_layer(UiPanel *self)
{
    tell(self, UI_CHANGED_CURRENT_LAYER);
}

static void on_objects_selected(UiPanel *self)
{
    tell(self, UI_CHANGED_SELECTED_OBJECTS);
}

static void on_stamp(UiPanel *self)
{
    tell(self, UI_CHANGED_STAMP);
}

static void release(UiPanel *self, void *source)
{
    if (source != NULL) {
        g_signal_handlers_disconnect_by_data(source, self);
        g_object_unref(source);
    }
}

void ui_panel_set_document(UiPanel *self, EdDocument *document)
{
    UiPanelPrivate *private = ui_panel_get_instance_private(self);
    EdDocument *old = private->document;
    if (document == old)
        return;
    private->document = document != NULL ? g_object_ref(document) : NULL;
    if (document != NULL) {
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), self);
        g_signal_connect_swapped(document, "notify::current-layer", G_CALLBACK(on_current_layer),
                                 self);
        g_signal_connect_swapped(document, "objects-selected", G_CALLBACK(on_objects_selected),
                                 self);
    }
    ui_set_sensitive(GTK_WIDGET(self), document != NULL);
    tell(self, ED_CHANGED_MAP | ED_CHANGED_STRUCTURE | ED_CHANGED_OBJECTS);
    release(self, old);
}

static void dispose(GObject *object)
{
    UiPanel *self = UI_PANEL(object);
    UiPanelPrivate *private = ui_panel_get_instance_private(self);
    ui_panel_set_document(self, NULL);
    release(self, g_steal_pointer(&private->toolbox));
    G_OBJECT_CLASS(ui_panel_parent_class)->dispose(object);
}

static void ui_panel_class_init(UiPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "sidepanel");
}

static void ui_panel_init(UiPanel *self)
{
    gtk_widget_set_sensitive(GTK_WIDGET(self), FALSE);
}

GtkWidget *ui_panel_new(GType type, EdToolbox *toolbox)
{
    UiPanel *self = g_object_new(type, NULL);
    UiPanelPrivate *private = ui_panel_get_instance_private(self);
    private->toolbox = g_object_ref(toolbox);
    g_signal_connect_swapped(toolbox, "notify::stamp", G_CALLBACK(on_stamp), self);
    return GTK_WIDGET(self);
}

EdDocument *ui_panel_get_document(void *panel)
{
    return ((UiPanelPrivate *)ui_panel_get_instance_private(panel))->document;
}

EdToolbox *ui_panel_get_toolbox(void *panel)
{
    return ((UiPanelPrivate *)ui_panel_get_instance_private(panel))->toolbox;
}

chf_tile_ref ui_panel_get_tile(void *panel)
{
    EdDocument *document = ui_panel_get_document(panel);
    const EdStamp *stamp = ed_toolbox_get_stamp(ui_panel_get_toolbox(panel));
    return document != NULL && stamp != NULL
               ? ed_stamp_tile(stamp, ed_document_get_map(document), 0, 0)
               : (chf_tile_ref){0};
}
