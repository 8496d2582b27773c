#include "dialogs/resize-dialog.h"

#include "dialogs/dialog.h"
#include "dialogs/thumbnail.h"
#include "document/levels.h"
#include "draw/ink.h"

#include <chamfer/tmx/file.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(UiResizeDialog, ui_resize_dialog, UI, RESIZE_DIALOG, UiDialog)

struct _UiResizeDialog {
    UiDialog parent;
    GtkDrawingArea *preview;
    GtkSpinButton *columns, *rows, *right, *down;
    GtkLabel *status;

    EdDocument *document;
    int anchor; /* 0 to 8, in reading order */
};

G_DEFINE_FINAL_TYPE(UiResizeDialog, ui_resize_dialog, UI_TYPE_DIALOG)

static chf_area old_bounds(UiResizeDialog *self)
{
    return chf_grid_bounds(ed_document_get_grid(self->document));
}

static chf_area new_bounds(UiResizeDialog *self)
{
    const chf_area old = old_bounds(self);
    return (chf_area){old.column - gtk_spin_button_get_value_as_int(self->right),
                      old.row - gtk_spin_button_get_value_as_int(self->down),
                      gtk_spin_button_get_value_as_int(self->columns),
                      gtk_spin_button_get_value_as_int(self->rows)};
}

static void draw_preview(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                         int height G_GNUC_UNUSED, void *data)
{
    UiResizeDialog *self = data;
    const chf_map *map = ed_document_get_map(self->document);
    const EdBox kept = ed_area_box(new_bounds(self), map->cell_width, map->cell_height);
    const EdBox all = ed_area_box(chf_area_union(old_bounds(self), new_bounds(self)),
                                  map->cell_width, map->cell_height);
    const EdView view = ui_view_fitting(GTK_WIDGET(area), all);

    cairo_push_group(cr);
    ui_draw_small_grid(cr, &view, ed_document_get_grid(self->document));
    cairo_pattern_t *walls = cairo_pop_group(cr);
    cairo_set_source(cr, walls);
    cairo_paint_with_alpha(cr, 0.3);
    ed_path_box(cr, &view, kept);
    ed_set_ink(cr, &view, ED_INK_ACCENT, 0.15);
    cairo_fill_preserve(cr);
    cairo_set_source(cr, walls);
    cairo_fill_preserve(cr);
    cairo_pattern_destroy(walls);
    ed_stroke_outlined(cr, &view, ed_ink(&view, ED_INK_ACCENT), 2);
}

static const char *describe(UiResizeDialog *self)
{
    const chf_area old = old_bounds(self);
    const chf_area kept = chf_area_intersect(old, new_bounds(self));
    if (ed_document_get_map(self->document)->infinite)
        return _("An infinite map is only cropped: tiles outside the frame are removed");
    if (kept.columns < old.columns || kept.rows < old.rows)
        return _("Tiles outside the frame are removed. Objects move with the map.");
    return _("Objects move with the map");
}

static void update(UiResizeDialog *self)
{
    if (self->document == NULL)
        return;
    const chf_map *map = ed_document_get_map(self->document);
    const chf_area area = new_bounds(self);
    const EdLevelPlan plan = {.columns = area.columns,
                              .rows = area.rows,
                              .cell_width = map->cell_width,
                              .cell_height = map->cell_height};
    g_autoptr(GError) error = NULL;
    ed_level_plan_check(&plan, &error);
    ui_dialog_set_status(UI_DIALOG(self), self->status, describe(self), error);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
}

static void on_size(UiResizeDialog *self)
{
    if (self->document == NULL)
        return;
    const chf_area old = old_bounds(self);
    const chf_area area = new_bounds(self);
    const int right = (area.columns - old.columns) * (self->anchor % 3) / 2;
    const int down = (area.rows - old.rows) * (self->anchor / 3) / 2;
    gtk_spin_button_set_value(self->right, right);
    gtk_spin_button_set_value(self->down, down);
    update(self);
}

static void on_anchor(GSimpleAction *action, GVariant *anchor, void *data)
{
    UiResizeDialog *self = data;
    g_simple_action_set_state(action, anchor);
    self->anchor = g_variant_get_int32(anchor);
    on_size(self);
}

static void on_accept(UiResizeDialog *self)
{
    g_autoptr(GError) error = NULL;
    if (ed_document_resize(self->document, new_bounds(self), &error) ||
        g_error_matches(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED))
        gtk_window_destroy(GTK_WINDOW(self));
    else
        ui_dialog_set_status(UI_DIALOG(self), self->status, NULL, error);
}

static void dispose(GObject *object)
{
    g_clear_object(&UI_RESIZE_DIALOG(object)->document);
    G_OBJECT_CLASS(ui_resize_dialog_parent_class)->dispose(object);
}

static void ui_resize_dialog_class_init(UiResizeDialogClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/dialogs/resize-dialog.ui");
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, preview);
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, columns);
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, rows);
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, right);
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, down);
    gtk_widget_class_bind_template_child(widget, UiResizeDialog, status);
    gtk_widget_class_bind_template_callback(widget, update);
    gtk_widget_class_bind_template_callback(widget, on_size);
    gtk_widget_class_bind_template_callback(widget, on_accept);
}

static void ui_resize_dialog_init(UiResizeDialog *self)
{
    static const GActionEntry anchor = {
        .name = "anchor", .parameter_type = "i", .state = "0", .change_state = on_anchor};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), &anchor, 1, self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "resize", G_ACTION_GROUP(actions));
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->preview, draw_preview, self, NULL);
}

void ui_resize_dialog_present(GtkWidget *parent, EdDocument *document)
{
    UiResizeDialog *self = g_object_new(ui_resize_dialog_get_type(), NULL);
    const chf_area bounds = chf_grid_bounds(ed_document_get_grid(document));
    gtk_spin_button_set_value(self->columns, bounds.columns);
    gtk_spin_button_set_value(self->rows, bounds.rows);
    self->document = g_object_ref(document);
    update(self);
    ui_dialog_present(UI_DIALOG(self), parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->columns));
}
