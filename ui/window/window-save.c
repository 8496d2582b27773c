/* Saving, reloading and closing: every question that stands between the user and lost work. */
#include "app/recent.h"
#include "dialogs/exporting.h"
#include "dialogs/prompts.h"
#include "dialogs/work-row.h"
#include "document/drafts.h"
#include "document/files.h"
#include "window/window-private.h"

#include <chamfer/tmx/file.h>
#include <glib/gi18n-lib.h>

/* A request on its way through prompts and the saving thread. Each step holds a reference. */
typedef struct {
    UiWindow *window;
    EdDocument *document;
    AdwTabPage *closing; /* the tab that waits for the outcome, or NULL */
    char *path;          /* NULL for the document's own */
} Saving;

static Saving *saving_new(UiWindow *window, EdDocument *document, AdwTabPage *closing)
{
    Saving *saving = g_rc_box_new0(Saving);

    saving->window = g_object_ref(window);
    saving->document = g_object_ref(document);
    g_set_object(&saving->closing, closing);
    return saving;
}

static void saving_clear(void *data)
{
    Saving *saving = data;

    g_object_unref(saving->window);
    g_object_unref(saving->document);
    g_clear_object(&saving->closing);
    g_free(saving->path);
}

static void saving_unref(void *saving)
{
    g_rc_box_release_full(saving, saving_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saving, saving_unref)

static void ask(Saving *saving, const char *heading, const char *body, const UiResponse *responses,
                UiAnswered answered)
{
    ui_ask(GTK_WIDGET(saving->window), heading, body, responses, answered, g_rc_box_acquire(saving),
           saving_unref);
}

/* Closes the tab that waited, or keeps it, and goes on with quitting or gives that up. */
static void conclude(Saving *saving, gboolean close)
{
    UiWindow *window = saving->window;

    if (saving->closing == NULL)
        return;
    adw_tab_view_close_page_finish(window->tabs, saving->closing, close);
    window->quitting = window->quitting && close;
    if (window->quitting)
        gtk_window_close(GTK_WINDOW(window));
}

static void write_map(Saving *saving, EdSaveMode mode);
static void choose_path(Saving *saving);

static void overwrite_answered(const char *answer, void *saving)
{
    if (g_str_equal(answer, "overwrite"))
        write_map(saving, ED_SAVE_OVERWRITE);
    else if (g_str_equal(answer, "elsewhere"))
        choose_path(saving);
    else
        conclude(saving, FALSE);
}

static void ask_overwrite(Saving *saving, const char *heading, const char *body)
{
    const UiResponse responses[] = {
        {"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
        {"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE},
        {"elsewhere", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
        {0},
    };

    ask(saving, heading, body, responses, overwrite_answered);
}

static void written(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(Saving) saving = data;
    g_autoptr(GError) error = NULL;
    UiWindow *window = saving->window;
    const gboolean saved = ed_document_save_finish(saving->document, result, &error);

    g_application_release(g_application_get_default());
    if (window->toolbox == NULL)
        return;
    if (saved) {
        ui_recent_add(ed_document_get_path(saving->document));
        ui_export_after_save(GTK_WIDGET(window), saving->document);
        conclude(saving, !ed_document_is_modified(saving->document));
    } else if (g_error_matches(error, ED_SAVE_ERROR, ED_SAVE_ERROR_CHANGED_ON_DISK)) {
        ask_overwrite(saving, _("The File Has Changed on Disk"),
                      _("Another program saved this map after you opened it. Overwriting it "
                        "loses those changes."));
    } else {
        if (!g_error_matches(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED))
            ui_show_error(GTK_WIDGET(window), _("Could Not Save the Map"), error->message);
        conclude(saving, FALSE);
    }
}

static void write_map(Saving *saving, EdSaveMode mode)
{
    g_autoptr(EdProgress) progress = ed_progress_new();

    g_application_hold(g_application_get_default());
    ui_work_show(GTK_WINDOW(saving->window), _("Saving"), progress);
    ed_document_save_async(saving->document, saving->path, mode, G_CANCELLABLE(progress), written,
                           g_rc_box_acquire(saving));
}

static void path_chosen(const char *path, void *data)
{
    Saving *saving = data;

    if (path == NULL) {
        conclude(saving, FALSE);
        return;
    }

    g_autofree char *lower = g_ascii_strdown(path, -1);
    const gboolean is_tmx = g_str_has_suffix(lower, ".tmx");

    g_free(saving->path);
    saving->path = g_strconcat(path, is_tmx ? "" : ".tmx", NULL);
    /* The chooser has asked only about the name as it was typed. */
    if (!is_tmx && g_file_test(saving->path, G_FILE_TEST_EXISTS)) {
        g_autofree char *name = g_filename_display_name(saving->path);
        ask_overwrite(saving, _("A Map of That Name Exists"), name);
    } else {
        write_map(saving, ED_SAVE_CAREFULLY);
    }
}

static void choose_path(Saving *saving)
{
    g_autofree char *folder = ed_document_dup_folder(saving->document);
    g_autofree char *name = ed_document_suggest_name(saving->document);
    const UiFileKind kinds[] = {{_("Tiled maps"), "tmx"}, {0}};
    const UiFileRequest request = {_("Save the Map"), TRUE, folder, name, kinds};

    ui_choose_file(GTK_WIDGET(saving->window), &request, path_chosen, g_rc_box_acquire(saving),
                   saving_unref);
}

static void save(Saving *saving)
{
    if (ed_document_get_path(saving->document) != NULL)
        write_map(saving, ED_SAVE_CAREFULLY);
    else
        choose_path(saving);
}

void ui_window_save(UiWindow *self)
{
    g_autoptr(Saving) saving = saving_new(self, ui_tab_level(self->tab)->document, NULL);

    save(saving);
}

void ui_window_save_as(UiWindow *self)
{
    g_autoptr(Saving) saving = saving_new(self, ui_tab_level(self->tab)->document, NULL);

    choose_path(saving);
}

static void close_answered(const char *answer, void *data)
{
    Saving *saving = data;
    const gboolean discard = g_str_equal(answer, "discard");

    if (discard)
        ed_document_discard_draft(saving->document);
    if (g_str_equal(answer, "save"))
        save(saving);
    else
        conclude(saving, discard);
}

void ui_window_confirm_close(UiWindow *self, AdwTabPage *page)
{
    EdDocument *document = ui_tab_level(UI_TAB(adw_tab_page_get_child(page)))->document;
    g_autoptr(Saving) saving = saving_new(self, document, page);
    const UiResponse responses[] = {
        {"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
        {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
        {0},
    };

    ui_window_finish_edits(self);
    if (!ed_document_is_modified(document)) {
        conclude(saving, TRUE);
        return;
    }

    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that are not saved."), ed_document_get_title(document));
    adw_tab_view_set_selected_page(self->tabs, page);
    ask(saving, _("Save Changes?"), body, responses, close_answered);
}

static void reload_answered(const char *answer, void *document)
{
    g_object_set_data(document, "asking-reload", NULL);
    if (g_str_equal(answer, "reload"))
        ed_document_reload(document);
}

void ui_window_ask_reload(UiWindow *self, EdDocument *document, const char *heading)
{
    const UiResponse responses[] = {
        {"keep", _("_Keep Mine"), ADW_RESPONSE_SUGGESTED},
        {"reload", _("_Reload"), ADW_RESPONSE_DESTRUCTIVE},
        {0},
    };
    g_autofree char *body = g_strdup_printf(_("Reloading “%s” discards your unsaved changes."),
                                            ed_document_get_title(document));

    if (!ed_document_is_modified(document)) {
        ed_document_reload(document);
    } else if (g_object_get_data(G_OBJECT(document), "asking-reload") == NULL) {
        g_object_set_data(G_OBJECT(document), "asking-reload", self);
        ui_ask(GTK_WIDGET(self), heading, body, responses, reload_answered, g_object_ref(document),
               g_object_unref);
    }
}
