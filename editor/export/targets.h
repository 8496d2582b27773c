/* The exports that a map remembers.
 *
 * Each is two map properties, so Tiled keeps them and Save As rebases them: the file `export:N`,
 * and the text `export:N:as`, such as "png scale=0.5 on-save". A map may come from anywhere, so a
 * target runs unasked only if this user has approved it for this map file. */
#pragma once

#include "export/export.h"

typedef struct {
    const EdExporter *exporter;
    char *path;     /* absolute */
    char *encoding; /* or NULL */
    double scale;   /* or 0 */
    gboolean on_save;
} EdExportTarget;

EdExportTarget *ed_export_target_copy(const EdExportTarget *target);
void ed_export_target_free(EdExportTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdExportTarget, ed_export_target_free)

/* The map's targets (owned EdExportTarget), in the order in which they were added. */
GPtrArray *ed_export_targets(const chf_map *map);

/* Adds a target, or replaces the one with the same path. Both are edits of the map. */
void ed_export_target_remember(chf_map *map, const EdExportTarget *target);
void ed_export_target_forget(chf_map *map, const char *path);

/* Whether a map property of this name belongs to a target. */
gboolean ed_export_is_target_property(const char *name);

/* Approvals are kept in the user's state folder, never in the map. */
gboolean ed_export_target_is_approved(const chf_map *map, const EdExportTarget *target);
gboolean ed_export_target_approve(const chf_map *map, const EdExportTarget *target, GError **error);

/* Exports a snapshot of `map` to each of `targets` in a thread. One failure does not stop the rest.
 * No target may be the map's own file. */
void ed_export_targets_run_async(const chf_map *map, GPtrArray *targets, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);

/* The notes (owned strings) of all the exports, each after its file's name; or NULL and the first
 * error. */
GPtrArray *ed_export_targets_run_finish(GAsyncResult *result, GError **error);
