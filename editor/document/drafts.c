/* A draft is a folder that holds the map and a note of where it came from. Its owner keeps a lock
 * on the folder, which the kernel lifts however the program ends. */
#include "document/drafts.h"

#include "document/private.h"
#include "work/loop.h"
#include "work/progress.h"

#include <chamfer/tmx/file.h>
#include <chamfer/tmx/output.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define FOLDER_PREFIX "draft-"
#define MAP_NAME "map.tmx"
#define NOTE_NAME "source.ini"
#define NOTE_GROUP "Source"

/* From an edit to the start of the write, which leaves it two of the three seconds. */
#define DELAY_MS 1000
#define RETRY_MS 2000

/* A folder with no map that is younger than this may be about to get its lock. */
#define ABANDONED_AFTER_US (G_GINT64_CONSTANT(60) * G_USEC_PER_SEC)

/* The folder */

typedef struct {
    char *path; /* NULL while there is none */
    int lock;
} Folder;

static char *drafts_home(void)
{
    return g_build_filename(g_get_user_state_dir(), "chamfer", NULL);
}

static gboolean folder_lock(Folder *folder, const char *path)
{
    const int lock = g_open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
    if (lock < 0)
        return FALSE;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        g_close(lock, NULL);
        return FALSE;
    }
    *folder = (Folder){g_strdup(path), lock};
    return TRUE;
}

static gboolean folder_create(Folder *folder, GError **error)
{
    g_autofree char *home = drafts_home();
    g_autofree char *path = g_build_filename(home, FOLDER_PREFIX "XXXXXX", NULL);
    if (g_mkdir_with_parents(home, 0700) == 0 && g_mkdtemp(path) != NULL &&
        folder_lock(folder, path))
        return TRUE;
    const int cause = errno;
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause), "%s: %s", home,
                g_strerror(cause));
    return FALSE;
}

static void folder_release(Folder *folder)
{
    if (folder->path != NULL)
        g_close(folder->lock, NULL);
    g_clear_pointer(&folder->path, g_free);
}

static void folder_delete(Folder *folder)
{
    g_autoptr(GDir) files = folder->path != NULL ? g_dir_open(folder->path, 0, NULL) : NULL;
    if (files != NULL) {
        unlinkat(folder->lock, MAP_NAME, 0);
        for (const char *name; (name = g_dir_read_name(files)) != NULL;)
            unlinkat(folder->lock, name, 0);
        g_rmdir(folder->path);
    }
    folder_release(folder);
}

/* Keeping */

struct EdDraftKeeper {
    EdDocument *document; /* NULL once closed */
    guint timer;
    GCancellable *closing; /* cuts a write short, which would else be waited for */
    gboolean writing;
    gboolean stale;  /* the document has changed since the last snapshot */
    gboolean failed; /* and the user has been told */

    GMutex mutex; /* guards what follows, and is held throughout a write */
    Folder folder;
    gboolean closed;
};

typedef struct {
    EdDraftKeeper *keeper;
    chf_map *snapshot;
    char *note;
} Write;

static void keeper_clear(void *keeper)
{
    g_object_unref(((EdDraftKeeper *)keeper)->closing);
    g_mutex_clear(&((EdDraftKeeper *)keeper)->mutex);
}

static void write_free(void *data)
{
    Write *write = data;
    g_atomic_rc_box_release_full(write->keeper, keeper_clear);
    chf_map_free(write->snapshot);
    g_free(write->note);
    g_free(write);
}

static char *note_for(EdDocument *document)
{
    g_autoptr(GKeyFile) note = g_key_file_new();
    if (document->source != NULL) {
        g_autofree char *uri = g_filename_to_uri(document->source, NULL, NULL);
        g_key_file_set_string(note, NOTE_GROUP, "uri", uri);
        g_key_file_set_boolean(note, NOTE_GROUP, "is-map", document->map->path != NULL);
        g_key_file_set_uint64(note, NOTE_GROUP, "inode", document->stamp.inode);
        g_key_file_set_uint64(note, NOTE_GROUP, "size", document->stamp.size);
        g_key_file_set_uint64(note, NOTE_GROUP, "modified", document->stamp.modified_ns);
    }
    return g_key_file_to_data(note, NULL, NULL);
}

static Write *write_new(EdDraftKeeper *keeper)
{
    const Write write = {g_atomic_rc_box_acquire(keeper), chf_map_snapshot(keeper->document->map),
                         note_for(keeper->document)};
    keeper->stale = FALSE;
    return g_memdup2(&write, sizeof write);
}

/* A map is never without a note, and never has a newer one: with an older note, a recovered map
 * asks before it overwrites anything. */
static gboolean write_files(const Write *write, GError **error)
{
    Folder *folder = &write->keeper->folder;
    if (folder->path != NULL && !g_file_test(folder->path, G_FILE_TEST_IS_DIR))
        folder_release(folder);
    if (folder->path == NULL && !folder_create(folder, error))
        return FALSE;
    g_autofree char *map = g_build_filename(folder->path, MAP_NAME, NULL);
    g_autofree char *note = g_build_filename(folder->path, NOTE_NAME, NULL);
    const size_t length = strlen(write->note);
    if (!g_file_test(note, G_FILE_TEST_EXISTS))
        return chf_output_save(note, write->note, length, error) &&
               chf_map_write_draft(write->snapshot, map, error);
    return chf_map_write_draft(write->snapshot, map, error) &&
           chf_output_save(note, write->note, length, error);
}

static void write_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *data,
                            GCancellable *cancellable G_GNUC_UNUSED)
{
    const Write *write = data;
    GError *error = NULL;
    g_mutex_lock(&write->keeper->mutex);
    const gboolean written = write->keeper->closed || write_files(write, &error);
    g_mutex_unlock(&write->keeper->mutex);
    if (written)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void settle(EdDraftKeeper *keeper);

static void on_written(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    EdDraftKeeper *keeper = data;
    g_autoptr(GError) error = NULL;
    const gboolean written = g_task_propagate_boolean(G_TASK(result), &error);
    if (keeper->document == NULL)
        return;
    const gboolean news = !written && !keeper->failed;
    keeper->failed = !written;
    keeper->stale |= keeper->failed;
    keeper->writing = FALSE;
    settle(keeper);
    if (news)
        ed_document_notice(keeper->document, _("Could not keep a draft of your changes: %s"),
                           error->message);
}

static gboolean start_write(void *data)
{
    EdDraftKeeper *keeper = data;
    keeper->timer = 0;
    if (keeper->writing) {
        settle(keeper);
        return G_SOURCE_REMOVE;
    }
    keeper->writing = TRUE;
    g_autoptr(GTask) task = ed_task_new(NULL, keeper->closing, on_written, keeper);
    g_task_set_task_data(task, write_new(keeper), write_free);
    ed_task_run_in_thread(task, write_in_thread);
    return G_SOURCE_REMOVE;
}

/* Takes the next step towards a disk that matches the document. */
static void settle(EdDraftKeeper *keeper)
{
    if (!keeper->document->modified) {
        g_clear_handle_id(&keeper->timer, g_source_remove);
        if (!keeper->writing)
            folder_delete(&keeper->folder);
    } else if (keeper->stale && keeper->timer == 0) {
        keeper->timer =
            ed_later(G_PRIORITY_HIGH, keeper->failed ? RETRY_MS : DELAY_MS, start_write, keeper);
    }
}

void ed_draft_keeper_refresh(EdDraftKeeper *keeper)
{
    if (keeper == NULL)
        return;
    keeper->stale = TRUE;
    settle(keeper);
}

static void close_keeper(EdDraftKeeper *keeper, gboolean keep)
{
    g_clear_handle_id(&keeper->timer, g_source_remove);
    g_cancellable_cancel(keeper->closing);
    g_mutex_lock(&keeper->mutex);
    keeper->closed = TRUE;
    if (keep && (keeper->stale || keeper->writing)) {
        Write *write = write_new(keeper);
        write_files(write, NULL);
        write_free(write);
    }
    if (keep)
        folder_release(&keeper->folder);
    else
        folder_delete(&keeper->folder);
    g_mutex_unlock(&keeper->mutex);
    keeper->document->drafts = NULL;
    keeper->document = NULL;
    g_atomic_rc_box_release_full(keeper, keeper_clear);
}

void ed_draft_keeper_close(EdDraftKeeper *keeper)
{
    if (keeper != NULL)
        close_keeper(keeper, keeper->document->modified);
}

void ed_document_keep_drafts(EdDocument *self)
{
    if (self->drafts != NULL)
        return;
    self->drafts = g_atomic_rc_box_new0(EdDraftKeeper);
    self->drafts->document = self;
    self->drafts->closing = g_cancellable_new();
    g_mutex_init(&self->drafts->mutex);
    ed_draft_keeper_refresh(self->drafts);
}

void ed_document_discard_draft(EdDocument *self)
{
    if (self->drafts != NULL)
        close_keeper(self->drafts, FALSE);
}

/* Recovering */

struct EdDraft {
    Folder folder;
    char *source;
    char *title;
    gboolean source_is_map; /* and not a CSV grid */
    EdFileStamp stamp;
    GDateTime *time;
};

static void draft_free(void *data)
{
    EdDraft *draft = data;
    folder_release(&draft->folder);
    g_free(draft->source);
    g_free(draft->title);
    g_date_time_unref(draft->time);
    g_free(draft);
}

/* Without a note that can be read, the map is offered as untitled. */
static void read_note(EdDraft *draft)
{
    g_autofree char *path = g_build_filename(draft->folder.path, NOTE_NAME, NULL);
    g_autoptr(GKeyFile) note = g_key_file_new();
    g_key_file_load_from_file(note, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *uri = g_key_file_get_string(note, NOTE_GROUP, "uri", NULL);
    draft->source = uri != NULL ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    draft->title = draft->source != NULL ? g_filename_display_basename(draft->source)
                                         : g_strdup(_("Untitled"));
    draft->source_is_map = g_key_file_get_boolean(note, NOTE_GROUP, "is-map", NULL);
    draft->stamp = (EdFileStamp){g_key_file_get_uint64(note, NOTE_GROUP, "inode", NULL),
                                 g_key_file_get_uint64(note, NOTE_GROUP, "size", NULL),
                                 g_key_file_get_uint64(note, NOTE_GROUP, "modified", NULL)};
}

static gint64 modified_us(const char *path)
{
    return (gint64)(ed_file_stamp(path).modified_ns / 1000);
}

static EdDraft *take_draft(const char *path)
{
    g_autofree char *map = g_build_filename(path, MAP_NAME, NULL);
    const gboolean has_map = g_file_test(map, G_FILE_TEST_IS_REGULAR);
    Folder folder;
    if ((!has_map && g_get_real_time() - modified_us(path) < ABANDONED_AFTER_US) ||
        !folder_lock(&folder, path))
        return NULL;
    if (!g_file_test(map, G_FILE_TEST_IS_REGULAR)) {
        folder_delete(&folder);
        return NULL;
    }
    EdDraft *draft = g_new0(EdDraft, 1);
    draft->folder = folder;
    draft->time = g_date_time_new_from_unix_local(modified_us(map) / G_USEC_PER_SEC);
    read_note(draft);
    return draft;
}

static int newest_first(const void *a, const void *b)
{
    return g_date_time_compare((*(EdDraft *const *)b)->time, (*(EdDraft *const *)a)->time);
}

GPtrArray *ed_drafts_find(void)
{
    GPtrArray *drafts = g_ptr_array_new_with_free_func(draft_free);
    g_autofree char *home = drafts_home();
    g_autoptr(GDir) folders = g_dir_open(home, 0, NULL);
    for (const char *name; folders != NULL && (name = g_dir_read_name(folders)) != NULL;) {
        g_autofree char *path = g_build_filename(home, name, NULL);
        EdDraft *draft = g_str_has_prefix(name, FOLDER_PREFIX) ? take_draft(path) : NULL;
        if (draft != NULL)
            g_ptr_array_add(drafts, draft);
    }
    g_ptr_array_sort(drafts, newest_first);
    return drafts;
}

const char *ed_draft_get_title(const EdDraft *draft)
{
    return draft->title;
}

const char *ed_draft_get_source(const EdDraft *draft)
{
    return draft->source;
}

GDateTime *ed_draft_get_time(const EdDraft *draft)
{
    return draft->time;
}

EdDocument *ed_draft_recover(EdDraft *draft, GError **error)
{
    g_return_val_if_fail(draft->folder.path != NULL, NULL);
    g_autofree char *path = g_build_filename(draft->folder.path, MAP_NAME, NULL);
    chf_map *map = chf_map_load_draft(path, draft->source_is_map ? draft->source : NULL, error);
    EdDocument *document = map != NULL ? ed_document_new(map, error) : NULL;
    if (document == NULL)
        return NULL;
    if (draft->source != NULL)
        ed_document_set_source(document, draft->source);
    document->stamp = draft->stamp;
    document->saved = ED_NO_STATE;
    ed_document_update_modified(document);
    ed_document_keep_drafts(document);
    document->drafts->folder = draft->folder;
    draft->folder.path = NULL;
    return document;
}

void ed_draft_discard(EdDraft *draft)
{
    folder_delete(&draft->folder);
}
