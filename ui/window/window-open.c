/* How maps get into the window: new, opened, or recovered. */
#include "app/recent.h"
#include "dialogs/new-map-dialog.h"
#include "dialogs/prompts.h"
#include "dialogs/recover-dialog.h"
#include "dialogs/work-row.h"
#include "document/drafts.h"
#include "document/files.h"
#include "document/welcome.h"
#include "window/window-private.h"
#include "work/loop.h"

#include <glib/gi18n-lib.h>

#define MOST_WARNINGS_SHOWN 3

typedef struct {
    UiWindow *window;
    GFile *file;
    GCancellable *cancellable;
} Opening;

static void show_warnings(UiTab *tab, EdDocument *document)
{
    g_auto(GStrv) warnings = ed_document_dup_warnings(document);
    const guint count = g_strv_length(warnings);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < MIN(count, MOST_WARNINGS_SHOWN); i++) {
        g_autofree char *sentence = ui_capitalised(warnings[i]);
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", sentence);
    }
    if (count > MOST_WARNINGS_SHOWN) {
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("And %u more. The Problems panel lists every missing file."),
                               count - MOST_WARNINGS_SHOWN);
    }
    if (count > 0)
        ui_tab_show_message(tab, text->str);
}

static void add_document(EdDocument *document, void *window)
{
    show_warnings(ui_window_add(window, document), document);
}

void ui_window_welcome(UiWindow *self)
{
    g_autoptr(EdDocument) document = ed_welcome_document_new();

    self->welcome = ui_window_add(self, document);
    ui_tab_show_message(self->welcome, _("Drag to paint a wall. Walk with the arrow keys. "
                                         "Press L and drag to test a line of sight."));
}

void ui_window_ask_new(UiWindow *self)
{
    ui_new_map_dialog_present(GTK_WIDGET(self), add_document, self);
}

void ui_window_offer_drafts(UiWindow *self)
{
    g_autoptr(GPtrArray) drafts = ed_drafts_find();

    if (drafts->len > 0)
        ui_recover_dialog_present(GTK_WIDGET(self), drafts, add_document, self);
}

/* Goes to the tab that shows `file`, if there is one. */
static gboolean present_if_open(UiWindow *self, GFile *file)
{
    for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
        const char *source =
            ed_document_get_source(ui_tab_level(ui_window_tab_at(self, i))->document);
        g_autoptr(GFile) shown = source != NULL ? g_file_new_for_path(source) : NULL;

        if (shown != NULL && g_file_equal(shown, file)) {
            adw_tab_view_set_selected_page(self->tabs, adw_tab_view_get_nth_page(self->tabs, i));
            return TRUE;
        }
    }
    return FALSE;
}

static void opened(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autofree Opening *opening = data;
    g_autoptr(UiWindow) self = opening->window;
    g_autoptr(GFile) file = opening->file;
    g_autoptr(GCancellable) cancellable = opening->cancellable;
    g_autoptr(GError) error = NULL;
    g_autoptr(EdDocument) document = ed_document_open_finish(result, &error);

    if (self->toolbox == NULL)
        return;
    self->opening--;
    ui_window_update_content(self);
    if (g_cancellable_is_cancelled(cancellable))
        return;
    if (document == NULL) {
        ui_show_error(GTK_WIDGET(self), _("Could Not Open the Map"), error->message);
    } else if (!present_if_open(self, file)) {
        add_document(document, self);
        ui_recent_add(g_file_peek_path(file));
    }
}

void ui_window_open(UiWindow *self, GFile *file)
{
    const char *path = g_file_peek_path(file);

    if (path == NULL) {
        ui_show_error(GTK_WIDGET(self), _("Could Not Open the Map"),
                      _("It is not a local file. Copy it to this computer first."));
        return;
    }
    if (!ed_loop_is_mid_edit() && present_if_open(self, file))
        return;

    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *work = g_strdup_printf(_("Opening %s"), name);
    Opening *opening = g_new(Opening, 1);

    *opening = (Opening){g_object_ref(self), g_object_ref(file), G_CANCELLABLE(ed_progress_new())};
    ui_work_show(GTK_WINDOW(self), work, ED_PROGRESS(opening->cancellable));
    self->opening++;
    ui_window_update_content(self);
    ed_document_open_async(path, opening->cancellable, opened, opening);
}

static void open_chosen(const char *path, void *window)
{
    g_autoptr(GFile) file = path != NULL ? g_file_new_for_path(path) : NULL;

    if (file != NULL)
        ui_window_open(window, file);
}

void ui_window_ask_open(UiWindow *self)
{
    g_autofree char *folder =
        self->tab != NULL ? ed_document_dup_folder(ui_tab_level(self->tab)->document) : NULL;
    const UiFileKind kinds[] = {{_("Maps and CSV grids"), "tmx csv"}, {0}};
    const UiFileRequest request = {.title = _("Open a Map"), .folder = folder, .kinds = kinds};

    ui_choose_file(GTK_WIDGET(self), &request, open_chosen, self, NULL);
}
