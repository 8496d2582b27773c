#include "panels/layer-row.h"

#include "dialogs/controls.h"
#include "document/layers.h"

#include <glib/gi18n.h>

#define INDENT 16
#define MAX_INDENT (6 * INDENT)

struct _UiLayerRow {
    GtkBox parent;
    GtkImage *icon;
    GtkButton *fold, *lock, *eye;
    GtkLabel *name, *badge;

    EdDocument *document;
    const chf_layer *layer;
};

G_DEFINE_FINAL_TYPE(UiLayerRow, ui_layer_row, GTK_TYPE_BOX)

static void show_button(GtkButton *button, gboolean usual, const char *icon, const char *name)
{
    gtk_button_set_icon_name(button, icon);
    ui_named(GTK_WIDGET(button), name);
    ui_set_css_class(button, "usual", usual);
}

static const char *badge_for(EdDocument *document, const chf_layer *layer)
{
    if (layer == ed_document_get_collision_layer(document))
        return _("collision");
    return layer->kind == CHF_LAYER_TILES && ed_art_binding(layer, NULL) != NULL
               ? _("follows walls")
               : NULL;
}

/* The list's own widget around the row is what takes the focus. */
static void show_name(UiLayerRow *self, const char *name)
{
    GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
    gtk_label_set_text(self->name, name);
    if (item != NULL)
        ui_set_accessible_name(item, name);
}

static void show_walls(UiLayerRow *self)
{
    gtk_widget_set_margin_start(GTK_WIDGET(self->icon), 0);
    gtk_image_set_from_icon_name(self->icon, "org.chamfer.Chamfer-symbolic");
    show_name(self, _("Walls"));
    ui_set_css_class(self->name, "dim-label", FALSE);
    gtk_label_set_text(self->badge, _("no layer until you paint"));
    gtk_widget_set_visible(GTK_WIDGET(self->badge), TRUE);
    gtk_widget_set_visible(GTK_WIDGET(self->fold), FALSE);
}

void ui_layer_row_show(UiLayerRow *self, EdDocument *document, const chf_layer *layer,
                       gboolean folded)
{
    static const char *const icons[] = {[CHF_LAYER_TILES] = "view-grid-symbolic",
                                        [CHF_LAYER_OBJECTS] = "chamfer-objects-symbolic",
                                        [CHF_LAYER_IMAGE] = "image-x-generic-symbolic",
                                        [CHF_LAYER_GROUP] = "folder-symbolic"};
    self->document = document;
    self->layer = layer;
    gtk_widget_set_visible(GTK_WIDGET(self->lock), layer != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->eye), layer != NULL);
    if (layer == NULL) {
        show_walls(self);
        return;
    }

    int indent = 0;
    for (const chf_layer *group = layer->parent; group != NULL; group = group->parent)
        indent += INDENT;
    gtk_widget_set_margin_start(GTK_WIDGET(self->icon), MIN(indent, MAX_INDENT));
    gtk_image_set_from_icon_name(self->icon, icons[layer->kind]);
    show_name(self, *layer->name != '\0' ? layer->name : _("Unnamed"));
    ui_set_css_class(self->name, "dim-label", !layer->shown.visible);

    const char *badge = badge_for(document, layer);
    gtk_label_set_text(self->badge, badge);
    gtk_widget_set_visible(GTK_WIDGET(self->badge), badge != NULL);

    gtk_widget_set_visible(GTK_WIDGET(self->fold), layer->child_count > 0);
    show_button(self->fold, FALSE, folded ? "pan-end-symbolic" : "pan-down-symbolic",
                folded ? _("Unfold the group") : _("Fold the group"));
    const chf_layer_look look = layer->own;
    show_button(self->lock, !look.locked,
                look.locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
                look.locked ? _("Unlock (Ctrl+L)") : _("Lock (Ctrl+L)"));
    show_button(self->eye, look.visible,
                look.visible ? "view-reveal-symbolic" : "view-conceal-symbolic",
                look.visible ? _("Hide (Ctrl+H)") : _("Show (Ctrl+H)"));
}

static void on_fold(UiLayerRow *self)
{
    if (self->layer != NULL)
        g_signal_emit_by_name(self, "fold", self->layer);
}

static void on_lock(UiLayerRow *self)
{
    if (self->layer != NULL)
        ed_layer_set_locked(self->document, self->layer, !self->layer->own.locked);
}

static void on_eye(UiLayerRow *self)
{
    if (self->layer != NULL)
        ed_layer_set_visible(self->document, self->layer, !self->layer->own.visible);
}

/* On release: GTK 4.8 leaves a row looking pressed if a popover opens while the button is down. */
static void on_right_click(UiLayerRow *self, int presses G_GNUC_UNUSED, double x, double y)
{
    if (self->layer == NULL)
        return;
    ed_document_set_current_layer(self->document, self->layer);
    g_signal_emit_by_name(self, "menu", x, y);
}

/* What is dragged is always the current layer, so the drag need carry no pointer to it. */
static GdkContentProvider *on_drag(UiLayerRow *self, double x, double y, GtkDragSource *source)
{
    if (self->layer == NULL)
        return NULL;
    ed_document_set_current_layer(self->document, self->layer);
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(GTK_WIDGET(self->name));
    g_autoptr(GdkPaintable) still = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, still, (int)x, (int)y);
    return gdk_content_provider_new_typed(UI_TYPE_LAYER_ROW, self);
}

static EdLayerPlace place_at(UiLayerRow *self, double y)
{
    const double part = y / gtk_widget_get_height(GTK_WIDGET(self));
    if (self->layer->kind == CHF_LAYER_GROUP && part > 0.3 && part < 0.8)
        return ED_LAYER_INTO_TOP;
    return part < 0.5 ? ED_LAYER_ABOVE : ED_LAYER_BELOW;
}

static void mark_place(UiLayerRow *self, int place)
{
    ui_set_css_class(self, "drop-above", place == ED_LAYER_ABOVE);
    ui_set_css_class(self, "drop-below", place == ED_LAYER_BELOW);
    ui_set_css_class(self, "drop-into", place == ED_LAYER_INTO_TOP);
}

static void on_drag_leave(UiLayerRow *self)
{
    mark_place(self, -1);
}

static GdkDragAction on_drag_motion(UiLayerRow *self, double x G_GNUC_UNUSED, double y)
{
    if (self->layer != NULL)
        mark_place(self, (int)place_at(self, y));
    return GDK_ACTION_MOVE;
}

static gboolean on_drop(UiLayerRow *self, const GValue *value, double x G_GNUC_UNUSED, double y)
{
    const UiLayerRow *dragged = g_value_get_object(value);
    on_drag_leave(self);
    if (self->layer == NULL || dragged->document != self->document)
        return FALSE;
    const chf_layer *layer = ed_document_get_current_layer(self->document);
    if (layer != NULL)
        ed_layer_move(self->document, layer, place_at(self, y), self->layer);
    return layer != NULL;
}

static void ui_layer_row_class_init(UiLayerRowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_signal_new("fold", UI_TYPE_LAYER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("menu", UI_TYPE_LAYER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_DOUBLE, G_TYPE_DOUBLE);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/panels/layer-row.ui");
    gtk_widget_class_bind_template_child(widget, UiLayerRow, icon);
    gtk_widget_class_bind_template_child(widget, UiLayerRow, fold);
    gtk_widget_class_bind_template_child(widget, UiLayerRow, lock);
    gtk_widget_class_bind_template_child(widget, UiLayerRow, eye);
    gtk_widget_class_bind_template_child(widget, UiLayerRow, name);
    gtk_widget_class_bind_template_child(widget, UiLayerRow, badge);
    gtk_widget_class_bind_template_callback(widget, on_fold);
    gtk_widget_class_bind_template_callback(widget, on_lock);
    gtk_widget_class_bind_template_callback(widget, on_eye);
    gtk_widget_class_bind_template_callback(widget, on_right_click);
    gtk_widget_class_bind_template_callback(widget, on_drag);
    gtk_widget_class_bind_template_callback(widget, on_drag_motion);
    gtk_widget_class_bind_template_callback(widget, on_drag_leave);
    gtk_widget_class_bind_template_callback(widget, on_drop);
}

static void ui_layer_row_init(UiLayerRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
