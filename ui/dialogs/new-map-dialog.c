#include "dialogs/new-map-dialog.h"

#include "dialogs/controls.h"
#include "dialogs/dialog.h"
#include "dialogs/thumbnail.h"
#include "document/levels.h"
#include "draw/ink.h"
#include "work/loop.h"
#include "work/progress.h"

#include <glib/gi18n.h>

/* Of a larger level, the preview shows a sample with this many cells a side. */
#define PREVIEW_CELLS 400

G_DECLARE_FINAL_TYPE(UiNewMapDialog, ui_new_map_dialog, UI, NEW_MAP_DIALOG, UiDialog)

struct _UiNewMapDialog {
    UiDialog parent;
    GtkDrawingArea *preview;
    GtkSpinButton *columns, *rows, *cell_width, *cell_height, *seed;
    GtkSwitch *infinite;
    GtkDropDown *start;
    GtkWidget *size_row, *seed_row, *accept;
    GtkSpinner *spinner;
    GtkLabel *status;

    UiMapCreated created;
    void *data;
    GCancellable *closed;
};

G_DEFINE_FINAL_TYPE(UiNewMapDialog, ui_new_map_dialog, UI_TYPE_DIALOG)

static EdLevelPlan read_plan(UiNewMapDialog *self)
{
    static const chf_level_kind kinds[] = {[1] = CHF_LEVEL_CAVES, CHF_LEVEL_ROOMS, CHF_LEVEL_FIELD};
    const guint start = gtk_drop_down_get_selected(self->start) % G_N_ELEMENTS(kinds);
    return (EdLevelPlan){
        .columns = gtk_spin_button_get_value_as_int(self->columns),
        .rows = gtk_spin_button_get_value_as_int(self->rows),
        .cell_width = gtk_spin_button_get_value_as_int(self->cell_width),
        .cell_height = gtk_spin_button_get_value_as_int(self->cell_height),
        .infinite = gtk_switch_get_active(self->infinite),
        .generated = start > 0,
        .kind = kinds[start],
        .seed = (uint64_t)gtk_spin_button_get_value_as_int(self->seed),
    };
}

static void draw_preview(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    EdLevelPlan plan = read_plan(data);
    const gboolean sample = plan.generated && MAX(plan.columns, plan.rows) > PREVIEW_CELLS;
    if (sample) {
        plan.columns = MIN(plan.columns, PREVIEW_CELLS);
        plan.rows = MIN(plan.rows, PREVIEW_CELLS);
    }
    chf_grid *walls = ed_level_plan_walls(&plan, NULL);
    if (walls == NULL)
        return;
    const EdView view = ui_view_fitting(
        GTK_WIDGET(area), ed_area_box(chf_grid_bounds(walls), plan.cell_width, plan.cell_height));
    ui_draw_small_grid(cr, &view, walls);
    chf_grid_free(walls);
    if (sample)
        ed_draw_label(cr, &view, (EdPoint){width / 2.0, height}, ED_LABEL_ABOVE,
                      ed_ink(&view, ED_INK_TEXT), _("A smaller sample"));
}

static void update(UiNewMapDialog *self)
{
    if (self->closed == NULL || gtk_spinner_get_spinning(self->spinner))
        return;
    const EdLevelPlan plan = read_plan(self);
    const gboolean sized = plan.generated || !plan.infinite;
    ui_set_sensitive(self->size_row, sized);
    ui_set_sensitive(self->seed_row, plan.generated);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));

    g_autoptr(GError) error = NULL;
    ed_level_plan_check(&plan, &error);
    g_autofree char *summary =
        g_strdup_printf(_("%.0f × %.0f px"), (double)plan.columns * plan.cell_width,
                        (double)plan.rows * plan.cell_height);
    ui_dialog_set_status(UI_DIALOG(self), self->status,
                         plan.infinite ? _("The map ends where its tiles do") : summary, error);
}

static void shuffle(UiNewMapDialog *self)
{
    gtk_spin_button_set_value(self->seed, g_random_int_range(1, 100000));
}

static void create_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *plan,
                             GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    EdDocument *document = ed_document_new_level(plan, &error);
    if (document != NULL)
        g_task_return_pointer(task, document, g_object_unref);
    else
        g_task_return_error(task, error);
}

static void on_created(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(EdDocument) document = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    UiNewMapDialog *self = data;
    gtk_spinner_stop(self->spinner);
    if (document == NULL) {
        ui_dialog_set_status(UI_DIALOG(self), self->status, NULL, error);
        return;
    }
    self->created(document, self->data);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void on_accept(UiNewMapDialog *self)
{
    const EdLevelPlan plan = read_plan(self);
    gtk_widget_set_sensitive(self->accept, FALSE);
    gtk_spinner_start(self->spinner);
    g_autoptr(GTask) task = ed_task_new(NULL, self->closed, on_created, self);
    g_task_set_task_data(task, g_memdup2(&plan, sizeof plan), g_free);
    ed_task_run_in_thread(task, create_in_thread);
}

static void unrealize(GtkWidget *widget)
{
    UiNewMapDialog *self = UI_NEW_MAP_DIALOG(widget);
    g_cancellable_cancel(self->closed);
    g_clear_object(&self->closed);
    GTK_WIDGET_CLASS(ui_new_map_dialog_parent_class)->unrealize(widget);
}

static void ui_new_map_dialog_class_init(UiNewMapDialogClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->unrealize = unrealize;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/dialogs/new-map-dialog.ui");
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, preview);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, columns);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, rows);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, cell_width);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, cell_height);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, seed);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, infinite);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, start);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, size_row);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, seed_row);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, accept);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, spinner);
    gtk_widget_class_bind_template_child(widget, UiNewMapDialog, status);
    gtk_widget_class_bind_template_callback(widget, update);
    gtk_widget_class_bind_template_callback(widget, shuffle);
    gtk_widget_class_bind_template_callback(widget, on_accept);
}

static void ui_new_map_dialog_init(UiNewMapDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->preview, draw_preview, self, NULL);
    ui_named(GTK_WIDGET(self->start), _("What the map starts with"));
    ui_spin_buttons_keep_square(self->cell_width, self->cell_height);
    self->closed = g_cancellable_new();
}

void ui_new_map_dialog_present(GtkWidget *parent, UiMapCreated created, void *data)
{
    UiNewMapDialog *self = g_object_new(ui_new_map_dialog_get_type(), NULL);
    self->created = created;
    self->data = data;
    update(self);
    ui_dialog_present(UI_DIALOG(self), parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->columns));
}
