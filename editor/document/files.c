#include "document/files.h"

#include "document/private.h"
#include "draw/pictures.h"
#include "work/loop.h"
#include "work/progress.h"

#include <chamfer/tmx/csv.h>
#include <chamfer/tmx/file.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

G_DEFINE_QUARK(ed_save_error, ed_save_error)

EdFileStamp ed_file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (EdFileStamp){0};
    return (EdFileStamp){status.st_ino, (uint64_t)status.st_size,
                         (uint64_t)status.st_mtim.tv_sec * 1000000000 +
                             (uint64_t)status.st_mtim.tv_nsec};
}

gboolean ed_file_stamps_equal(EdFileStamp a, EdFileStamp b)
{
    return a.inode == b.inode && a.size == b.size && a.modified_ns == b.modified_ns;
}

/* Opening */

EdDocument *ed_document_open(const char *path, GError **error)
{
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    /* Taken first, so that a change during the read is seen as one. */
    const EdFileStamp stamp = ed_file_stamp(source);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    chf_map *map = chf_map_open(source, CHF_CSV_GUESS, notes, error);
    EdDocument *self = map != NULL ? ed_document_new(map, error) : NULL;
    if (self == NULL)
        return NULL;
    g_ptr_array_extend_and_steal(self->notes, g_steal_pointer(&notes));
    ed_pictures_note_unreadable(self->pictures, self->map, self->notes);
    self->stamp = stamp;
    ed_document_set_source(self, source);
    return self;
}

static void return_document(GTask *task, EdDocument *document, GError *error)
{
    if (document != NULL)
        g_task_return_pointer(task, document, g_object_unref);
    else
        g_task_return_error(task, error);
}

static void open_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *path,
                           GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    EdDocument *document = ed_document_open(path, &error);
    return_document(task, document, error);
}

void ed_document_open_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback done,
                            void *data)
{
    g_autoptr(GTask) task = ed_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_set_return_on_cancel(task, TRUE);
    ed_task_run_in_thread(task, open_in_thread);
}

EdDocument *ed_document_open_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

/* Saving */

typedef struct {
    chf_map *snapshot;
    EdState state;
    char *path;
    gboolean careful;
    EdFileStamp stamp; /* the one expected; afterwards, the one written */
} Save;

static void save_free(void *data)
{
    Save *save = data;
    chf_map_free(save->snapshot);
    g_free(save->path);
    g_free(save);
}

static Save *save_new(EdDocument *self, const char *path, EdSaveMode mode)
{
    Save *save = g_new0(Save, 1);
    save->snapshot = chf_map_snapshot(self->map);
    save->state = ed_history_state(self->history);
    save->path = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    save->careful = mode == ED_SAVE_CAREFULLY;
    return save;
}

/* Fills in what the saves before this one may have changed. */
static void aim_save(EdDocument *self, Save *save)
{
    if (save->path == NULL)
        save->path = g_strdup(self->map->path);
    save->careful = save->careful && g_strcmp0(save->path, self->source) == 0;
    save->stamp = self->stamp;
}

static gboolean write_save(Save *save, GError **error)
{
    if (save->path == NULL) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("The map has no file yet"));
        return FALSE;
    }
    const EdFileStamp found = ed_file_stamp(save->path);
    if (save->careful && !ed_file_stamps_equal(found, save->stamp) &&
        !ed_file_stamps_equal(found, (EdFileStamp){0})) {
        g_autofree char *name = g_filename_display_basename(save->path);
        g_set_error(error, ED_SAVE_ERROR, ED_SAVE_ERROR_CHANGED_ON_DISK,
                    _("Another program has changed %s"), name);
        return FALSE;
    }
    if (!chf_map_write(save->snapshot, save->path, error))
        return FALSE;
    save->stamp = ed_file_stamp(save->path);
    return TRUE;
}

static void adopt_save(EdDocument *self, const Save *save)
{
    chf_map_set_path(self->map, save->path);
    self->stamp = save->stamp;
    self->vanished = FALSE;
    self->saved = save->state;
    ed_document_set_source(self, save->path);
    ed_document_update_modified(self);
    ed_watch_refresh(self->watch);
}

static void save_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *save,
                           GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    if (write_save(save, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void start_save(EdDocument *self);

static void on_written(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *document)
{
    EdDocument *self = document;
    g_autoptr(GTask) task = g_queue_peek_head(&self->saves);
    GError *error = NULL;
    if (g_task_propagate_boolean(G_TASK(result), &error))
        adopt_save(self, g_task_get_task_data(task));
    g_queue_pop_head(&self->saves);
    if (!g_queue_is_empty(&self->saves))
        start_save(self);
    if (error == NULL)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

/* The queued task holds the document. The one in the thread must not, or the document could be
 * freed there. */
static void start_save(EdDocument *self)
{
    GTask *queued = g_queue_peek_head(&self->saves);
    Save *save = g_task_get_task_data(queued);
    aim_save(self, save);
    g_autoptr(GTask) writing = ed_task_new(NULL, g_task_get_cancellable(queued), on_written, self);
    g_task_set_check_cancellable(writing, FALSE);
    g_task_set_task_data(writing, save, NULL);
    ed_task_run_in_thread(writing, save_in_thread);
}

void ed_document_save_async(EdDocument *self, const char *path, EdSaveMode mode,
                            GCancellable *cancellable, GAsyncReadyCallback done, void *data)
{
    GTask *task = ed_task_new(self, cancellable, done, data);
    /* A cancel that comes too late must not deny that the file was written. */
    g_task_set_check_cancellable(task, FALSE);
    g_task_set_task_data(task, save_new(self, path, mode), save_free);
    g_queue_push_tail(&self->saves, task);
    if (self->saves.length == 1)
        start_save(self);
}

gboolean ed_document_save_finish(EdDocument *self, GAsyncResult *result, GError **error)
{
    g_return_val_if_fail(g_task_is_valid(result, self), FALSE);
    return g_task_propagate_boolean(G_TASK(result), error);
}

char *ed_document_dup_folder(EdDocument *self)
{
    return self->source != NULL ? g_path_get_dirname(self->source) : NULL;
}

char *ed_document_suggest_name(EdDocument *self)
{
    const char *dot = strrchr(self->title, '.');
    const size_t length = dot != NULL ? (size_t)(dot - self->title) : strlen(self->title);
    return g_strdup_printf("%.*s.tmx", (int)length, self->title);
}

/* Reloading */

typedef struct {
    char *path;
    uint64_t revision;
    gboolean asked;
    chf_map *snapshot; /* to compare with, unless asked */
    gboolean same;
} Reload;

static void reload_free(void *data)
{
    Reload *reload = data;
    g_free(reload->path);
    g_clear_pointer(&reload->snapshot, chf_map_free);
    g_free(reload);
}

static gboolean same_maps(const chf_map *a, const chf_map *b)
{
    g_autoptr(GBytes) first = chf_map_to_bytes(a, NULL);
    g_autoptr(GBytes) second = chf_map_to_bytes(b, NULL);
    return first != NULL && second != NULL && g_bytes_equal(first, second);
}

static void reload_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *data,
                             GCancellable *cancellable G_GNUC_UNUSED)
{
    Reload *reload = data;
    GError *error = NULL;
    EdDocument *fresh = ed_document_open(reload->path, &error);
    reload->same = fresh != NULL && !reload->asked && same_maps(fresh->map, reload->snapshot);
    return_document(task, fresh, error);
}

static void on_reloaded(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *document)
{
    g_autoptr(EdDocument) self = document;
    const Reload *reload = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(EdDocument) fresh = ed_document_open_finish(result, &error);
    if (!g_str_equal(reload->path, self->source) || !g_queue_is_empty(&self->saves))
        return;
    if (reload->asked && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (fresh == NULL) {
        /* The open map may now be the only whole copy. */
        self->vanished = TRUE;
        ed_document_update_modified(self);
        ed_document_notice(self, _("Could not reload: %s"), error->message);
        return;
    }
    if (!reload->same && (reload->revision != self->revision || ed_document_is_editing(self))) {
        g_signal_emit_by_name(self, "disk-conflict");
        return;
    }

    self->stamp = fresh->stamp;
    self->vanished = FALSE;
    if (!reload->same)
        ed_document_swap_maps(self, fresh);
    ed_document_update_modified(self);
    ed_watch_refresh(self->watch);
    if (!reload->same)
        ed_document_notice(self, _("Reloaded %s"), self->title);
}

void ed_document_start_reload(EdDocument *self, gboolean asked)
{
    const Reload reload = {g_strdup(self->source), self->revision, asked,
                           asked ? NULL : chf_map_snapshot(self->map), FALSE};
    g_autoptr(EdProgress) progress = ed_progress_new();
    g_autoptr(GTask) task =
        ed_task_new(NULL, G_CANCELLABLE(progress), on_reloaded, g_object_ref(self));
    g_task_set_task_data(task, g_memdup2(&reload, sizeof reload), reload_free);
    ed_task_run_in_thread(task, reload_in_thread);
    g_signal_emit_by_name(self, "reloading", progress);
}

void ed_document_reload(EdDocument *self)
{
    g_return_if_fail(self->source != NULL);
    ed_document_start_reload(self, TRUE);
}
