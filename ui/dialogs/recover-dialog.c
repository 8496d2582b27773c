#include "dialogs/recover-dialog.h"

#include "dialogs/dialog.h"
#include "dialogs/prompts.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(UiRecoverDialog, ui_recover_dialog, UI, RECOVER_DIALOG, UiDialog)

struct _UiRecoverDialog {
    UiDialog parent;
    GtkListBox *list;
    GtkWidget *accept;

    GPtrArray *drafts;
    UiMapRecovered recovered;
    void *data;
};

G_DEFINE_FINAL_TYPE(UiRecoverDialog, ui_recover_dialog, UI_TYPE_DIALOG)

static UiRecoverDialog *dialog_of(GtkWidget *row)
{
    return UI_RECOVER_DIALOG(gtk_widget_get_root(row));
}

static EdDraft *draft_of(GtkWidget *row)
{
    return g_object_get_data(G_OBJECT(row), "draft");
}

/* The dialog goes with its last row. */
static void remove_row(GtkWidget *row)
{
    UiRecoverDialog *self = dialog_of(row);
    gtk_widget_grab_focus(self->accept);
    gtk_list_box_remove(self->list, row);
    if (gtk_list_box_get_row_at_index(self->list, 0) == NULL)
        gtk_window_destroy(GTK_WINDOW(self));
}

static void recover(GtkWidget *row)
{
    UiRecoverDialog *self = dialog_of(row);
    g_autoptr(GError) error = NULL;
    g_autoptr(EdDocument) document = ed_draft_recover(draft_of(row), &error);
    if (chf_progress_is_stopped() && document == NULL)
        return;
    if (document == NULL) {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        g_autofree char *markup = g_markup_escape_text(cause, -1);
        adw_action_row_set_subtitle(ADW_ACTION_ROW(row), markup);
        gtk_widget_add_css_class(row, "error");
        return;
    }
    self->recovered(document, self->data);
    remove_row(row);
}

static void on_discard_answered(const char *id, void *row)
{
    if (g_str_equal(id, "discard")) {
        ed_draft_discard(draft_of(row));
        remove_row(row);
    }
}

static void ask_to_discard(GtkWidget *row)
{
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                    {0}};
    g_autofree char *body = g_strdup_printf(_("The unsaved changes to “%s” will be lost for good."),
                                            ed_draft_get_title(draft_of(row)));
    ui_ask(row, _("Discard This Draft?"), body, responses, on_discard_answered, row, NULL);
}

static void on_accept(UiRecoverDialog *self)
{
    /* The oldest first, so that the newest ends up in front. */
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (void *row; (row = gtk_list_box_get_row_at_index(self->list, (int)rows->len)) != NULL;)
        g_ptr_array_add(rows, row);
    for (guint i = rows->len; i > 0; i--)
        recover(rows->pdata[i - 1]);
}

static void add_button(GtkWidget *row, const char *label, const char *tooltip,
                       void (*clicked)(GtkWidget *row))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), row);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
}

static GtkWidget *row_new(EdDraft *draft)
{
    const char *source = ed_draft_get_source(draft);
    g_autofree char *place =
        source != NULL ? g_filename_display_name(source) : g_strdup(_("Never saved"));
    /* Translators: a date and a time, as g_date_time_format() takes them. */
    g_autofree char *time = g_date_time_format(ed_draft_get_time(draft), _("%-e %B %Y, %H:%M"));
    g_autofree char *title = g_markup_escape_text(ed_draft_get_title(draft), -1);
    g_autofree char *subtitle = g_markup_printf_escaped("%s\n%s", time, place);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);
    g_object_set_data(G_OBJECT(row), "draft", draft);
    add_button(row, _("Discard…"), _("Delete this draft"), ask_to_discard);
    add_button(row, _("Recover"), _("Open this map with its unsaved changes"), recover);
    return row;
}

static void dispose(GObject *object)
{
    g_clear_pointer(&UI_RECOVER_DIALOG(object)->drafts, g_ptr_array_unref);
    G_OBJECT_CLASS(ui_recover_dialog_parent_class)->dispose(object);
}

static void ui_recover_dialog_class_init(UiRecoverDialogClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/dialogs/recover-dialog.ui");
    gtk_widget_class_bind_template_child(widget, UiRecoverDialog, list);
    gtk_widget_class_bind_template_child(widget, UiRecoverDialog, accept);
    gtk_widget_class_bind_template_callback(widget, on_accept);
}

static void ui_recover_dialog_init(UiRecoverDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ui_recover_dialog_present(GtkWidget *parent, GPtrArray *drafts, UiMapRecovered recovered,
                               void *data)
{
    UiRecoverDialog *self = g_object_new(ui_recover_dialog_get_type(), NULL);
    self->drafts = g_ptr_array_ref(drafts);
    self->recovered = recovered;
    self->data = data;
    for (guint i = 0; i < drafts->len; i++)
        gtk_list_box_append(self->list, row_new(drafts->pdata[i]));
    if (drafts->len == 1)
        gtk_button_set_label(GTK_BUTTON(self->accept), _("_Recover"));
    ui_dialog_present(UI_DIALOG(self), parent);
    gtk_widget_grab_focus(self->accept);
}
