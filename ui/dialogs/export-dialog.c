#include "dialogs/export-dialog.h"

#include "dialogs/exporting.h"
#include "dialogs/prompts.h"
#include "document/files.h"

#include <glib/gi18n-lib.h>

struct _UiExportDialog { /* NOLINT(bugprone-reserved-identifier): GObject's name for it */
    UiDialog parent;
    AdwComboRow *format, *encoding, *repeat;
    GtkSpinButton *scale;
    GtkWidget *scale_row, *remembered;
    GtkLabel *purpose;
    GtkListBox *list;

    EdDocument *document;
};

G_DEFINE_FINAL_TYPE(UiExportDialog, ui_export_dialog, UI_TYPE_DIALOG)

/* The rows of "repeat". */
enum {
    REPEAT_ON_REQUEST,
    REPEAT_ON_SAVE,
    REPEAT_NEVER,
};

static GtkWindow *main_window(UiExportDialog *self)
{
    return gtk_window_get_transient_for(GTK_WINDOW(self));
}

/* Takes `targets`, and closes the dialog. */
static void run(UiExportDialog *self, GPtrArray *targets, gboolean remember)
{
    ui_run_exports(main_window(self), self->document, targets, remember);
    g_ptr_array_unref(targets);
    gtk_window_close(GTK_WINDOW(self));
}

static GPtrArray *list_of(const EdExportTarget *target)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)ed_export_target_free);
    g_ptr_array_add(targets, ed_export_target_copy(target));
    return targets;
}

/* ---- A new export ---- */

static const EdExporter *chosen_exporter(UiExportDialog *self)
{
    size_t count;
    const EdExporter *exporters = ed_exporters(&count);
    return &exporters[MIN(adw_combo_row_get_selected(self->format), count - 1)];
}

static void on_format_changed(UiExportDialog *self)
{
    const EdExporter *exporter = chosen_exporter(self);
    gtk_label_set_text(self->purpose, _(exporter->purpose));
    gtk_widget_set_visible(GTK_WIDGET(self->encoding),
                           (exporter->takes & ED_EXPORT_TAKES_ENCODING) != 0);
    gtk_widget_set_visible(self->scale_row, (exporter->takes & ED_EXPORT_TAKES_SCALE) != 0);
}

static void on_file_chosen(const char *path, void *data)
{
    UiExportDialog *self = data;
    if (!path)
        return;
    const guint encoding = adw_combo_row_get_selected(self->encoding);
    const guint repeat = adw_combo_row_get_selected(self->repeat);
    EdExportTarget target = {
        .exporter = chosen_exporter(self),
        .path = (char *)path,
        .on_save = repeat == REPEAT_ON_SAVE,
    };
    if (target.exporter->takes & ED_EXPORT_TAKES_ENCODING && encoding > 0)
        target.encoding = (char *)chf_encoding_name((chf_encoding)(encoding - 1));
    if (target.exporter->takes & ED_EXPORT_TAKES_SCALE)
        target.scale = gtk_spin_button_get_value(self->scale) / 100;
    run(self, list_of(&target), repeat != REPEAT_NEVER);
}

static void on_accept(UiExportDialog *self)
{
    const EdExporter *exporter = chosen_exporter(self);
    const char *extension = exporter->extensions[0];
    g_autofree char *stem = ed_document_suggest_name(self->document);
    stem[strlen(stem) - strlen(".tmx")] = '\0';
    g_autofree char *name =
        g_strconcat(stem, g_str_equal(extension, ".tmx") ? "-export" : "", extension, NULL);

    /* Exports usually go where the last one went. */
    g_autoptr(GPtrArray) targets = ed_export_targets(ed_document_get_map(self->document));
    const char *neighbour = targets->len
                                ? ((EdExportTarget *)targets->pdata[targets->len - 1])->path
                                : ed_document_get_source(self->document);
    g_autofree char *folder = neighbour ? g_path_get_dirname(neighbour) : NULL;

    const UiFileKind kinds[] = {{_(exporter->label), extension + 1}, {NULL, NULL}};
    const UiFileRequest request = {_("Export To"), TRUE, folder, name, kinds};
    ui_choose_file(GTK_WIDGET(self), &request, on_file_chosen, self, NULL);
}

/* ---- The remembered exports ---- */

static EdExportTarget *target_of(GtkWidget *control)
{
    return g_object_get_data(G_OBJECT(gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW)),
                             "target");
}

static void on_save_toggled(GtkWidget *button, UiExportDialog *self)
{
    EdExportTarget *target = target_of(button);
    target->on_save = gtk_check_button_get_active(GTK_CHECK_BUTTON(button));
    ed_document_begin(self->document, _("Change Export"));
    ed_export_target_remember(ed_document_get_map(self->document), target);
    ed_document_commit(self->document);
    if (target->on_save)
        ui_approve_export(main_window(self), self->document, target);
}

static void on_run_clicked(GtkWidget *button, UiExportDialog *self)
{
    ui_approve_export(main_window(self), self->document, target_of(button));
    run(self, list_of(target_of(button)), FALSE);
}

static void on_run_all(UiExportDialog *self)
{
    GPtrArray *targets = ed_export_targets(ed_document_get_map(self->document));
    for (guint i = 0; i < targets->len; i++)
        ui_approve_export(main_window(self), self->document, targets->pdata[i]);
    run(self, targets, FALSE);
}

static void on_forget_clicked(GtkWidget *button, UiExportDialog *self)
{
    ed_document_begin(self->document, _("Forget Export"));
    ed_export_target_forget(ed_document_get_map(self->document), target_of(button)->path);
    ed_document_commit(self->document);
    gtk_list_box_remove(self->list, gtk_widget_get_ancestor(button, ADW_TYPE_ACTION_ROW));
    gtk_widget_set_visible(self->remembered, gtk_list_box_get_row_at_index(self->list, 0) != NULL);
}

static void add_control(UiExportDialog *self, GtkWidget *row, GtkWidget *control,
                        const char *tooltip, GCallback handler)
{
    const gboolean is_check = GTK_IS_CHECK_BUTTON(control);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    if (!is_check)
        gtk_widget_add_css_class(control, "flat");
    g_signal_connect(control, is_check ? "toggled" : "clicked", handler, self);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), ui_named(control, tooltip));
}

static void add_row(UiExportDialog *self, const EdExportTarget *target)
{
    g_autofree char *name = g_filename_display_basename(target->path);
    g_autofree char *parent = g_path_get_dirname(target->path);
    g_autofree char *folder = g_filename_display_name(parent);
    const gboolean known =
        ed_export_target_is_approved(ed_document_get_map(self->document), target);
    g_autofree char *title = g_markup_escape_text(name, -1);
    g_autofree char *subtitle = g_markup_printf_escaped(
        known ? _("%s in %s") : _("%s in %s\nCame with the map, and has not run here"),
        _(target->exporter->label), folder);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);
    g_object_set_data_full(G_OBJECT(row), "target", ed_export_target_copy(target),
                           (GDestroyNotify)ed_export_target_free);

    GtkWidget *on_save = gtk_check_button_new_with_label(_("On save"));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(on_save), target->on_save);
    add_control(self, row, on_save, _("Export this whenever the map is saved"),
                G_CALLBACK(on_save_toggled));
    add_control(self, row, gtk_button_new_from_icon_name("view-refresh-symbolic"),
                _("Export this again now"), G_CALLBACK(on_run_clicked));
    add_control(self, row, gtk_button_new_from_icon_name("list-remove-symbolic"),
                _("Forget this export, and keep its file"), G_CALLBACK(on_forget_clicked));
    gtk_list_box_append(self->list, row);
}

/* ---- The dialog ---- */

static void dispose(GObject *object)
{
    g_clear_object(&UI_EXPORT_DIALOG(object)->document);
    G_OBJECT_CLASS(ui_export_dialog_parent_class)->dispose(object);
}

static void ui_export_dialog_class_init(UiExportDialogClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/dialogs/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget, UiExportDialog, format);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, encoding);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, repeat);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, scale);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, scale_row);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, remembered);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, purpose);
    gtk_widget_class_bind_template_child(widget, UiExportDialog, list);
    gtk_widget_class_bind_template_callback(widget, on_format_changed);
    gtk_widget_class_bind_template_callback(widget, on_accept);
    gtk_widget_class_bind_template_callback(widget, on_run_all);
}

static void ui_export_dialog_init(UiExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    size_t count;
    const EdExporter *exporters = ed_exporters(&count);
    g_autoptr(GtkStringList) formats = gtk_string_list_new(NULL);
    for (size_t i = 0; i < count; i++)
        gtk_string_list_append(formats, _(exporters[i].label));
    adw_combo_row_set_model(self->format, G_LIST_MODEL(formats));

    g_autoptr(GtkStringList) encodings = gtk_string_list_new(NULL);
    gtk_string_list_append(encodings, _("As in the map"));
    for (chf_encoding encoding = CHF_ENCODING_CSV; encoding <= CHF_ENCODING_XML; encoding++)
        gtk_string_list_append(encodings, chf_encoding_name(encoding));
    adw_combo_row_set_model(self->encoding, G_LIST_MODEL(encodings));
    on_format_changed(self);
}

UiExportDialog *ui_export_dialog_present(GtkWidget *parent, EdDocument *document)
{
    UiExportDialog *self = g_object_new(UI_TYPE_EXPORT_DIALOG, NULL);
    self->document = g_object_ref(document);
    g_autoptr(GPtrArray) targets = ed_export_targets(ed_document_get_map(document));
    for (guint i = 0; i < targets->len; i++)
        add_row(self, targets->pdata[i]);
    gtk_widget_set_visible(self->remembered, targets->len > 0);
    ui_dialog_present(UI_DIALOG(self), parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->format));
    return self;
}
