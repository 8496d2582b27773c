#include "export/targets.h"

#include "work/loop.h"
#include "work/progress.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/output.h>
#include <glib/gi18n-lib.h>

#define PREFIX "export:"
#define SETTINGS_SUFFIX ":as"

EdExportTarget *ed_export_target_copy(const EdExportTarget *target)
{
    EdExportTarget *copy = g_memdup2(target, sizeof *target);
    copy->path = g_strdup(target->path);
    copy->encoding = g_strdup(target->encoding);
    return copy;
}

void ed_export_target_free(EdExportTarget *target)
{
    g_free(target->path);
    g_free(target->encoding);
    g_free(target);
}

/* ---- In the map ---- */

gboolean ed_export_is_target_property(const char *name)
{
    return g_str_has_prefix(name, PREFIX) && g_ascii_isdigit(name[strlen(PREFIX)]);
}

typedef struct {
    guint64 number;
    char *name; /* of the property that holds the path */
    char *path; /* absolute */
} Slot;

static void slot_clear(gpointer data)
{
    g_free(((Slot *)data)->name);
    g_free(((Slot *)data)->path);
}

static int compare_slots(gconstpointer a, gconstpointer b)
{
    const Slot *one = a, *other = b;
    return (one->number > other->number) - (one->number < other->number);
}

static GArray *find_slots(const chf_map *map)
{
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_array_set_clear_func(slots, slot_clear);
    g_autoptr(GArray) properties = chf_properties_list(chf_properties_of(map->node));
    for (guint i = 0; i < properties->len; i++) {
        const chf_property property = g_array_index(properties, chf_property, i);
        Slot slot = {0};
        if (ed_export_is_target_property(property.name) &&
            g_ascii_string_to_unsigned(property.name + strlen(PREFIX), 10, 0, G_MAXUINT32,
                                       &slot.number, NULL)) {
            slot.name = g_strdup(property.name);
            slot.path = chf_map_resolve_path(map, property.node, property.value);
            g_array_append_val(slots, slot);
        }
    }
    g_array_sort(slots, compare_slots);
    return slots;
}

static void read_setting(EdExportTarget *target, const char *word)
{
    if (g_str_equal(word, "on-save")) {
        target->on_save = TRUE;
    } else if (g_str_has_prefix(word, "scale=")) {
        if (chf_number_parse(strchr(word, '=') + 1, &target->scale))
            target->scale = CLAMP(target->scale, ED_EXPORT_LEAST_SCALE, ED_EXPORT_MOST_SCALE);
    } else if (g_str_has_prefix(word, "encoding=")) {
        g_free(target->encoding);
        target->encoding = g_strdup(strchr(word, '=') + 1);
    } else if (!target->exporter) {
        target->exporter = ed_exporter_named(word, NULL);
    }
}

GPtrArray *ed_export_targets(const chf_map *map)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)ed_export_target_free);
    g_autoptr(GArray) slots = find_slots(map);
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        g_autoptr(EdExportTarget) target = g_new0(EdExportTarget, 1);
        target->path = g_strdup(slot->path);
        g_autofree char *name = g_strconcat(slot->name, SETTINGS_SUFFIX, NULL);
        g_auto(GStrv) words =
            g_strsplit(chf_properties_string(chf_properties_of(map->node), name, ""), " ", -1);
        for (char **word = words; *word; word++)
            read_setting(target, *word);
        if (!target->exporter)
            target->exporter = ed_exporter_for_path(target->path, NULL);
        if (target->exporter && g_path_is_absolute(target->path))
            g_ptr_array_add(targets, g_steal_pointer(&target));
    }
    return targets;
}

static char *describe_settings(const EdExportTarget *target)
{
    GString *text = g_string_new(target->exporter->name);
    char digits[CHF_NUMBER_SIZE];
    if (target->encoding)
        g_string_append_printf(text, " encoding=%s", target->encoding);
    if (target->scale > 0)
        g_string_append_printf(text, " scale=%s", chf_number_format(target->scale, digits));
    if (target->on_save)
        g_string_append(text, " on-save");
    return g_string_free(text, FALSE);
}

void ed_export_target_remember(chf_map *map, const EdExportTarget *target)
{
    g_autoptr(GArray) slots = find_slots(map);
    guint64 number = 1;
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        number = slot->number;
        if (g_str_equal(slot->path, target->path))
            break;
        number++;
    }
    g_autofree char *name = g_strdup_printf(PREFIX "%" G_GUINT64_FORMAT, number);
    g_autofree char *settings_name = g_strconcat(name, SETTINGS_SUFFIX, NULL);
    g_autofree char *path = chf_map_relative_path(map, target->path);
    g_autofree char *settings = describe_settings(target);
    chf_map_set_property(map, map->node, name, CHF_PROPERTY_FILE, path);
    chf_map_set_property(map, map->node, settings_name, CHF_PROPERTY_STRING, settings);
}

void ed_export_target_forget(chf_map *map, const char *path)
{
    g_autoptr(GArray) slots = find_slots(map);
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        if (!g_str_equal(slot->path, path))
            continue;
        g_autofree char *settings_name = g_strconcat(slot->name, SETTINGS_SUFFIX, NULL);
        chf_map_remove_property(map, map->node, slot->name);
        chf_map_remove_property(map, map->node, settings_name);
    }
}

/* ---- Approvals: an empty file each, named by a hash of what was approved ---- */

static char *approval_path(const char *map_path, const EdExportTarget *target)
{
    g_autofree char *pair =
        g_strjoin("\n", map_path ? map_path : "", target->path, target->exporter->name, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, pair, -1);
    return g_build_filename(g_get_user_state_dir(), "chamfer", "exports", hash, NULL);
}

gboolean ed_export_target_is_approved(const chf_map *map, const EdExportTarget *target)
{
    g_autofree char *path = approval_path(map->path, target);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean ed_export_target_approve(const chf_map *map, const EdExportTarget *target, GError **error)
{
    g_autofree char *path = approval_path(map->path, target);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700); /* a failure shows in the next line */
    return g_file_set_contents(path, "", 0, error);
}

/* ---- Running ---- */

typedef struct {
    chf_map *map;
    GPtrArray *targets;
} Batch;

static void batch_free(gpointer data)
{
    Batch *batch = data;
    chf_map_free(batch->map);
    g_ptr_array_unref(batch->targets);
    g_free(batch);
}

static bool run_target(const chf_map *map, const EdExportTarget *target, GPtrArray *all_notes,
                       GCancellable *cancellable, GError **error)
{
    if (ed_is_same_file(target->path, map->path)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, _("%s: this is the map's own file"),
                    target->path);
        return false;
    }
    const EdExportOptions options = {.encoding = target->encoding, .scale = target->scale};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !ed_export(target->exporter, map, target->path, &options, notes, error))
        return false;
    g_autofree char *name = g_filename_display_basename(target->path);
    for (guint i = 0; i < notes->len; i++)
        g_ptr_array_add(all_notes, g_strdup_printf("%s: %s", name, (char *)notes->pdata[i]));
    return true;
}

static void run_batch(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                      GCancellable *cancellable)
{
    const Batch *batch = data;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    GError *error = NULL;
    for (guint i = 0; i < batch->targets->len; i++)
        run_target(batch->map, batch->targets->pdata[i], notes, cancellable, error ? NULL : &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_pointer(task, g_steal_pointer(&notes), (GDestroyNotify)g_ptr_array_unref);
}

static void run_queued(gpointer task, gpointer unused G_GNUC_UNUSED)
{
    ed_task_perform(task, run_batch);
    g_object_unref(task);
}

static gpointer make_queue(gpointer unused G_GNUC_UNUSED)
{
    return g_thread_pool_new(run_queued, NULL, 1, FALSE, NULL);
}

void ed_export_targets_run_async(const chf_map *map, GPtrArray *targets, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
    Batch *batch = g_new(Batch, 1);
    batch->map = chf_map_snapshot(map);
    batch->targets = g_ptr_array_new_with_free_func((GDestroyNotify)ed_export_target_free);
    for (guint i = 0; i < targets->len; i++)
        g_ptr_array_add(batch->targets, ed_export_target_copy(targets->pdata[i]));
    GTask *task = ed_task_new(NULL, cancellable, callback, user_data);
    g_task_set_task_data(task, batch, batch_free);

    /* One thread, so that an older state of a map never overwrites a newer one. */
    static GOnce queue = G_ONCE_INIT;
    g_thread_pool_push(g_once(&queue, make_queue, NULL), task, NULL);
}

GPtrArray *ed_export_targets_run_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
