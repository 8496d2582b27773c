#include "dialogs/work-row.h"

#include <glib/gi18n-lib.h>

#define REFRESH_MS 100
#define PLACE_KEY "ui-work-place"

struct _UiWorkRow {
    GtkBox parent;
    GtkLabel *label;
    GtkProgressBar *bar;
    GtkWidget *cancel;

    char *title;
    EdProgress *progress;
    guint timer;
};

G_DEFINE_FINAL_TYPE(UiWorkRow, ui_work_row, GTK_TYPE_BOX)

static void show_state(UiWorkRow *self, EdProgressState state)
{
    const gboolean cancelled = g_cancellable_is_cancelled(G_CANCELLABLE(self->progress));

    gtk_label_set_text(self->label, cancelled     ? _("Cancelling")
                                    : self->title ? self->title
                                                  : _(state.stage));
    gtk_widget_set_sensitive(self->cancel, !cancelled);
    if (state.stage != NULL)
        gtk_progress_bar_set_fraction(self->bar, state.fraction);
    else
        gtk_progress_bar_pulse(self->bar);
}

static gboolean refresh(void *data)
{
    UiWorkRow *self = data;
    const EdProgressState state = ed_progress_get(self->progress);

    if (state.is_over) {
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(data)), data);
    } else {
        show_state(self, state);
        gtk_widget_set_visible(data, TRUE);
    }
    return G_SOURCE_CONTINUE;
}

static void cancel(UiWorkRow *self)
{
    g_cancellable_cancel(G_CANCELLABLE(self->progress));
}

static void dispose(GObject *object)
{
    UiWorkRow *self = UI_WORK_ROW(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->title, g_free);
    g_clear_object(&self->progress);
    G_OBJECT_CLASS(ui_work_row_parent_class)->dispose(object);
}

static void ui_work_row_class_init(UiWorkRowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/dialogs/work-row.ui");
    gtk_widget_class_bind_template_child(widget, UiWorkRow, label);
    gtk_widget_class_bind_template_child(widget, UiWorkRow, bar);
    gtk_widget_class_bind_template_child(widget, UiWorkRow, cancel);
    gtk_widget_class_bind_template_callback(widget, cancel);
}

static void ui_work_row_init(UiWorkRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ui_work_row_new(const char *title, EdProgress *progress)
{
    UiWorkRow *self = g_object_new(UI_TYPE_WORK_ROW, NULL);

    self->title = g_strdup(title);
    self->progress = g_object_ref(progress);
    self->timer = g_timeout_add(REFRESH_MS, refresh, self);
    show_state(self, ed_progress_get(progress));
    return GTK_WIDGET(self);
}

void ui_work_set_place(GtkWindow *window, GtkBox *place)
{
    g_object_set_data(G_OBJECT(window), PLACE_KEY, place);
}

void ui_work_show(GtkWindow *window, const char *title, EdProgress *progress)
{
    GtkBox *place = g_object_get_data(G_OBJECT(window), PLACE_KEY);

    if (place == NULL)
        return;

    GtkWidget *row = ui_work_row_new(title, progress);
    gtk_widget_set_visible(row, FALSE);
    gtk_box_append(place, row);
}
