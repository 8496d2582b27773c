/* Noticing what other programs do to a map's files. A monitor's event only says when to look: the
 * files' stamps say what changed, so our own saves and repeated events come to nothing. */
#include "document/files.h"

#include "document/private.h"
#include "draw/pictures.h"
#include "work/loop.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* How long the files must be quiet, since a program may write one in several steps. */
#define SETTLE_MS 200

typedef struct {
    GFileMonitor *monitors[2]; /* of the name, and of where its symlinks lead */
    EdFileStamp stamp;         /* as last dealt with */
} Followed;

struct EdWatch {
    EdDocument *document;
    GHashTable *files; /* path → Followed */
    guint timer;
};

static gboolean look(void *data);

static void look_soon(EdWatch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = ed_later(G_PRIORITY_DEFAULT, SETTLE_MS, look, watch);
}

static GFileMonitor *monitor_new(EdWatch *watch, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor != NULL) {
        g_file_monitor_set_rate_limit(monitor, SETTLE_MS / 2);
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(look_soon), watch);
    }
    return monitor;
}

static Followed *followed_new(EdWatch *watch, const char *path)
{
    Followed *file = g_new0(Followed, 1);
    file->monitors[0] = monitor_new(watch, path);
    char *target = realpath(path, NULL);
    if (target != NULL && !g_str_equal(target, path))
        file->monitors[1] = monitor_new(watch, target);
    free(target);
    file->stamp = ed_file_stamp(path);
    return file;
}

static void followed_free(void *data)
{
    Followed *file = data;
    for (size_t i = 0; i < G_N_ELEMENTS(file->monitors); i++) {
        if (file->monitors[i] != NULL) {
            g_file_monitor_cancel(file->monitors[i]);
            g_object_unref(file->monitors[i]);
        }
    }
    g_free(file);
}

/* Follows `path`, taking it over from `old` if it is there. Returns it if it is newly followed. */
static Followed *follow(EdWatch *watch, GHashTable *old, const char *path)
{
    void *key;
    void *file;
    if (g_hash_table_contains(watch->files, path))
        return NULL;
    if (old != NULL && g_hash_table_steal_extended(old, path, &key, &file)) {
        g_hash_table_insert(watch->files, key, file);
        return NULL;
    }
    file = followed_new(watch, path);
    g_hash_table_insert(watch->files, g_strdup(path), file);
    return file;
}

static void list_files(EdWatch *watch)
{
    EdDocument *document = watch->document;
    g_autoptr(GHashTable) old = watch->files;
    watch->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, followed_free);
    Followed *source = document->source != NULL ? follow(watch, old, document->source) : NULL;
    if (source != NULL)
        source->stamp = document->stamp;
    g_auto(GStrv) dependencies = chf_map_dependencies(document->map);
    for (char **path = dependencies; *path != NULL; path++)
        follow(watch, old, *path);
}

static void on_source_changed(EdDocument *document, EdFileStamp stamp)
{
    if (ed_file_stamps_equal(stamp, document->stamp)) {
        document->vanished = FALSE;
        ed_document_update_modified(document);
    } else if (ed_file_stamps_equal(stamp, (EdFileStamp){0})) {
        document->vanished = TRUE;
        ed_document_update_modified(document);
        ed_document_notice(document, _("%s was moved or deleted. Save the map to keep it."),
                           document->title);
    } else if (document->saved == ed_history_state(document->history)) {
        ed_document_start_reload(document, FALSE);
    } else {
        g_signal_emit_by_name(document, "disk-conflict");
    }
}

static gboolean look(void *data)
{
    EdWatch *watch = data;
    g_autoptr(EdDocument) document = g_object_ref(watch->document);
    if (ed_document_is_editing(document) || !g_queue_is_empty(&document->saves))
        return G_SOURCE_CONTINUE;
    watch->timer = 0;
    list_files(watch);

    const Followed *source = NULL;
    gboolean dependencies = FALSE;
    GHashTableIter iter;
    const char *path;
    Followed *file;
    g_hash_table_iter_init(&iter, watch->files);
    while (g_hash_table_iter_next(&iter, (void **)&path, (void **)&file)) {
        const EdFileStamp stamp = ed_file_stamp(path);
        if (ed_file_stamps_equal(stamp, file->stamp))
            continue;
        file->stamp = stamp;
        if (g_strcmp0(path, document->source) == 0)
            source = file;
        else
            dependencies = TRUE;
    }

    if (dependencies) {
        chf_map_reload_dependencies(document->map);
        ed_pictures_reload(document->pictures);
        ed_document_follow(document, ED_FOLLOW_TILESETS);
    }
    if (source != NULL)
        on_source_changed(document, source->stamp);
    return G_SOURCE_REMOVE;
}

void ed_watch_refresh(EdWatch *watch)
{
    if (watch != NULL)
        look_soon(watch);
}

void ed_watch_free(EdWatch *watch)
{
    if (watch == NULL)
        return;
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->files);
    g_free(watch);
}

void ed_document_watch(EdDocument *self)
{
    if (self->watch != NULL)
        return;
    self->watch = g_new0(EdWatch, 1);
    self->watch->document = self;
    list_files(self->watch);
    look_soon(self->watch);
}
