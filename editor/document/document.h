/* An open map, and all that follows from it: the collision, the undo history and the selection.
 * It belongs to the thread that uses it; give other threads a chf_map_snapshot().
 *
 * Every edit has this form, and needs no undo code of its own:
 *
 *     ed_document_begin(document, _("Rename Layer"));
 *     ... edit functions of libchamfer-tmx on ed_document_get_map(document) ...
 *     ed_document_commit(document);
 *
 * Read-only properties, all of which notify:
 *
 *   title           string     the file's name, or "Untitled"
 *   path            string     the TMX file that Save writes, or NULL if it must ask for one
 *   modified        gboolean   whether closing would lose anything
 *   can-undo        gboolean   notifies whenever the step to undo is another, so its label too
 *   can-redo        gboolean   likewise
 *   current-layer   pointer    see ed_document_get_current_layer()
 *
 * Signals:
 *
 *   changed (const EdChange *)   the map changed; grid and outlines are already up to date
 *   selection-changed ()         the selected cells are others
 *   objects-selected ()          the selected objects are others
 *   disk-conflict ()             the file changed on disk while the map is modified
 *   reloading (EdProgress *)     a thread has begun to read the file again
 *   notice (const char *)        something happened unasked that the user should hear of: the map
 *                                was reloaded, a reload failed, a draft could not be written
 *
 * Saving, reloading and watching are in files.h, and drafts in drafts.h. */
#pragma once

#include "document/mask.h"

#include <chamfer/outline.h>
#include <chamfer/tmx/collision.h>
#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct EdPictures EdPictures;

typedef enum {
    /* Tiles of some layer, within `cells`. */
    ED_CHANGED_CELLS = 1 << 0,
    /* Cell types of the grid, within `walls`. */
    ED_CHANGED_WALLS = 1 << 1,
    /* Objects were added, removed or edited. */
    ED_CHANGED_OBJECTS = 1 << 2,
    /* Anything else: layers, tilesets, pictures, properties, the size. Draw everything again. */
    ED_CHANGED_STRUCTURE = 1 << 3,
    /* The grid and the outlines are new ones, perhaps with other bounds. The old ones are gone
     * already. Comes with ED_CHANGED_WALLS over all of the new grid. */
    ED_CHANGED_GRID = 1 << 4,
    /* The map is a new one, after a reload: forget every pointer into the old one, which lives
     * until the signal returns, as does its collision. Comes with all the other flags. */
    ED_CHANGED_MAP = 1 << 5,
} EdChangeFlags;

typedef struct {
    EdChangeFlags flags;
    chf_area cells;
    chf_area walls;
    /* The chf_object * that were added, edited or removed; NULL if it may be any of them. */
    const GPtrArray *objects;
} EdChange;

#define ED_TYPE_DOCUMENT (ed_document_get_type())
G_DECLARE_FINAL_TYPE(EdDocument, ed_document, ED, DOCUMENT, GObject)

/* An untitled, unmodified document. Takes `map`. Fails if its collision is too large to hold. */
EdDocument *ed_document_new(chf_map *map, GError **error);

/* Opens a TMX map or a CSV grid. A grid has no "path", so saving it asks for a name. */
EdDocument *ed_document_open(const char *path, GError **error);

/* The same in a thread. If cancelled, `done` is called at once. */
void ed_document_open_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback done,
                            void *data);
EdDocument *ed_document_open_finish(GAsyncResult *result, GError **error);

chf_map *ed_document_get_map(EdDocument *self);
const chf_grid *ed_document_get_grid(EdDocument *self);
chf_outline *ed_document_get_outlines(EdDocument *self);
EdPictures *ed_document_get_pictures(EdDocument *self);

/* Where the walls come from. Ask again after ED_CHANGED_STRUCTURE or ED_CHANGED_GRID. */
chf_collision *ed_document_get_collision(EdDocument *self);

/* Where the character starts if the map has no player object. */
chf_pixel ed_document_get_start_place(EdDocument *self);

const char *ed_document_get_title(EdDocument *self);
const char *ed_document_get_path(EdDocument *self);
gboolean ed_document_is_modified(EdDocument *self);

/* The file that the map was read from or last saved to, be it a CSV grid; NULL if there is none. */
const char *ed_document_get_source(EdDocument *self);

/* What the user should be told about the map as it was read. NULL-ended; the caller frees it. */
GStrv ed_document_dup_warnings(EdDocument *self);

/* Edits */

/* Opens an undo step named `label`, which is translated already. Steps nest: the inner ones are
 * part of the outermost, which alone may be rolled back or cancelled. */
void ed_document_begin(EdDocument *self, const char *label);

/* The same, but the step joins the one before if that had the same `label` and `subject` and ended
 * less than a second ago, so that a slider's drag or a held key is undone at once. */
void ed_document_begin_merging(EdDocument *self, const char *label, const void *subject);

/* In mid-step, brings the collision and the bound art up to date and emits "changed". Its cost
 * follows what was edited since the last flush. */
void ed_document_flush(EdDocument *self);

/* Takes back the step's edits so far, flushes, and leaves the step open: for a shape that is
 * painted anew on each move of the pointer. */
void ed_document_rollback(EdDocument *self);

/* Flushes and ends the step. One that changed nothing leaves no trace in the history.
 *
 * If the work was stopped through <chamfer/tmx/progress.h>, the step is cancelled instead, the
 * result is false, and the next work may run. So a long edit need only give up early. */
gboolean ed_document_commit(EdDocument *self);

/* Takes back the step's edits and ends it. */
void ed_document_cancel(EdDocument *self);

/* Whether a step is open. Undo and redo do nothing meanwhile. */
gboolean ed_document_is_editing(EdDocument *self);

/* Each returns false if there was no step, or the work was stopped. If the step changed the current
 * layer or the selection, that goes back or forth with it. */
gboolean ed_document_undo(EdDocument *self);
gboolean ed_document_redo(EdDocument *self);

/* The label of the step that would be undone or redone, or NULL if there is none. */
const char *ed_document_get_undo_label(EdDocument *self);
const char *ed_document_get_redo_label(EdDocument *self);

/* What is being worked on. Whatever leaves the map also leaves the selection. */

/* The tile layer that holds the walls, or NULL if the map has none yet. */
const chf_layer *ed_document_get_collision_layer(EdDocument *self);

/* The layer that the tools work on: at first the collision layer. NULL stands for the walls of a
 * map that has no collision layer yet, and turns into that layer as soon as there is one. */
const chf_layer *ed_document_get_current_layer(EdDocument *self);
void ed_document_set_current_layer(EdDocument *self, const chf_layer *layer);

/* Whether the tools work on the walls: the current layer is the collision layer, or NULL. */
gboolean ed_document_is_on_walls(EdDocument *self);

/* The selected cells, or NULL if there are none. */
const EdMask *ed_document_get_selection(EdDocument *self);

/* Keeps a reference to `cells`. NULL or an empty mask selects nothing. */
void ed_document_set_selection(EdDocument *self, const EdMask *cells);

/* The selected objects (chf_object *), in the order given. Never NULL. Not to be changed. */
GPtrArray *ed_document_get_selected_objects(EdDocument *self);
void ed_document_select_objects(EdDocument *self, const chf_object *const *objects, guint count);
gboolean ed_document_is_object_selected(EdDocument *self, const chf_object *object);

G_END_DECLS
