#include "dialogs/exporting.h"

#include "dialogs/export-dialog.h"
#include "dialogs/notice.h"
#include "dialogs/prompts.h"
#include "dialogs/work-row.h"

#include <glib/gi18n-lib.h>

/* Set on a document whose targets were approved while it had no file. */
#define APPROVED_UNTITLED "ui-exports-approved-untitled"

typedef struct {
    GWeakRef window;
    GApplication *application; /* held, so that closing the window does not cut an export short */
    EdDocument *document;
    GPtrArray *targets;
    gboolean remember;
    EdProgress *progress;
} Exporting;

/* A new reference, or NULL once the window has closed. */
static GtkWindow *living_window(Exporting *self)
{
    g_autoptr(GtkWindow) window = g_weak_ref_get(&self->window);
    return window && gtk_widget_get_realized(GTK_WIDGET(window)) ? g_steal_pointer(&window) : NULL;
}

static void show_notes(GtkWidget *window, const char *notes)
{
    ui_show_error(window, _("Notes on the Export"), notes);
}

static void free_notes(gpointer notes, GClosure *closure G_GNUC_UNUSED)
{
    g_free(notes);
}

static void report(GtkWindow *window, const GPtrArray *targets, const GPtrArray *notes)
{
    const EdExportTarget *first = targets->pdata[0];
    g_autofree char *name = g_filename_display_basename(first->path);
    g_autofree char *text = targets->len == 1
                                ? g_strdup_printf(_("Exported “%s”"), name)
                                : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Exported %u file",
                                                              "Exported %u files", targets->len),
                                                  targets->len);
    g_autofree char *button = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u _Note", "%u _Notes", notes->len), notes->len);
    if (notes->len == 0) {
        ui_notice_show(window, text);
        return;
    }

    GString *all = g_string_new(NULL);
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(all, "%s%s", i ? "\n\n" : "", (const char *)notes->pdata[i]);
    ui_notice_offer(window, text, button,
                    g_cclosure_new(G_CALLBACK(show_notes), g_string_free(all, FALSE), free_notes));
}

static void remember(const Exporting *self, GtkWindow *window)
{
    ed_document_begin(self->document, _("Remember Export"));
    for (guint i = 0; i < self->targets->len; i++) {
        ed_export_target_remember(ed_document_get_map(self->document), self->targets->pdata[i]);
        ui_approve_export(window, self->document, self->targets->pdata[i]);
    }
    ed_document_commit(self->document);
}

static void on_finished(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autofree Exporting *self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = ed_export_targets_run_finish(result, &error);

    g_autoptr(GtkWindow) window = living_window(self);
    if (window && notes) {
        if (self->remember)
            remember(self, window);
        report(window, self->targets, notes);
    } else if (!notes && !g_cancellable_is_cancelled(G_CANCELLABLE(self->progress))) {
        if (window)
            ui_show_error(GTK_WIDGET(window), _("Could Not Export"), error->message);
        else
            g_printerr("%s\n", error->message);
    }

    if (self->application)
        g_application_release(self->application);
    g_weak_ref_clear(&self->window);
    g_object_unref(self->progress);
    g_object_unref(self->document);
    g_ptr_array_unref(self->targets);
}

void ui_run_exports(GtkWindow *window, EdDocument *document, GPtrArray *targets, gboolean remember)
{
    Exporting *self = g_new(Exporting, 1);
    *self = (Exporting){
        .application = G_APPLICATION(gtk_window_get_application(window)),
        .document = g_object_ref(document),
        .targets = g_ptr_array_ref(targets),
        .remember = remember,
        .progress = ed_progress_new(),
    };
    g_weak_ref_init(&self->window, window);
    if (self->application)
        g_application_hold(self->application);
    ui_work_show(window, _("Exporting"), self->progress);
    ed_export_targets_run_async(ed_document_get_map(document), targets,
                                G_CANCELLABLE(self->progress), on_finished, self);
}

void ui_approve_export(GtkWindow *window, EdDocument *document, const EdExportTarget *target)
{
    g_autoptr(GError) error = NULL;
    if (!ed_export_target_approve(ed_document_get_map(document), target, &error))
        ui_show_error(GTK_WIDGET(window), _("This Export Will Not Run by Itself"), error->message);
    if (!ed_document_get_path(document))
        g_object_set_data(G_OBJECT(document), APPROVED_UNTITLED, document);
}

/* Removes those that this user has not approved, and returns whether there were any. */
static gboolean drop_unapproved(const chf_map *map, GPtrArray *targets)
{
    const guint before = targets->len;
    for (guint i = before; i-- > 0;)
        if (!ed_export_target_is_approved(map, targets->pdata[i]))
            g_ptr_array_remove_index(targets, i);
    return targets->len < before;
}

void ui_export_again(GtkWidget *parent, EdDocument *document)
{
    const chf_map *map = ed_document_get_map(document);
    g_autoptr(GPtrArray) targets = ed_export_targets(map);
    if (targets->len == 0 || drop_unapproved(map, targets))
        ui_export_dialog_present(parent, document);
    else
        ui_run_exports(GTK_WINDOW(gtk_widget_get_root(parent)), document, targets, FALSE);
}

static void review(GtkWidget *window, EdDocument *document)
{
    ui_export_dialog_present(window, document);
}

void ui_export_after_save(GtkWidget *parent, EdDocument *document)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
    const chf_map *map = ed_document_get_map(document);
    g_autoptr(GPtrArray) targets = ed_export_targets(map);
    /* Only a first save carries approvals over: a copy must not overwrite its original's exports.
     */
    const gboolean first_save = g_object_steal_data(G_OBJECT(document), APPROVED_UNTITLED) != NULL;
    for (guint i = targets->len; i-- > 0;) {
        const EdExportTarget *target = targets->pdata[i];
        if (first_save)
            ui_approve_export(window, document, target);
        if (!target->on_save)
            g_ptr_array_remove_index(targets, i);
    }

    if (drop_unapproved(map, targets)) {
        ui_notice_offer(window, _("This map has exports that you have not run yet"), _("_Review"),
                        g_cclosure_new_object(G_CALLBACK(review), G_OBJECT(document)));
    }
    if (targets->len)
        ui_run_exports(window, document, targets, FALSE);
}
