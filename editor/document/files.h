/* A document and the disk: saving, reloading, and noticing what other programs change. */
#pragma once

#include "document/document.h"

G_BEGIN_DECLS

#define ED_SAVE_ERROR (ed_save_error_quark())
GQuark ed_save_error_quark(void);

typedef enum {
    /* The file is no longer what was read. Ask, then save again with ED_SAVE_OVERWRITE. */
    ED_SAVE_ERROR_CHANGED_ON_DISK,
} EdSaveError;

typedef enum {
    ED_SAVE_CAREFULLY,
    ED_SAVE_OVERWRITE,
} EdSaveMode;

/* Saves to `path` as TMX, which becomes the document's path; with NULL, to the path that it has.
 * After a failure the file is as it was and the document is still modified. A save that is
 * cancelled in time fails with CHF_TMX_ERROR_STOPPED.
 *
 * It writes a snapshot in a thread: editing may go on, and leaves the document modified. Saves run
 * in the order in which they were asked for. */
void ed_document_save_async(EdDocument *self, const char *path, EdSaveMode mode,
                            GCancellable *cancellable, GAsyncReadyCallback done, void *data);
gboolean ed_document_save_finish(EdDocument *self, GAsyncResult *result, GError **error);

/* The folder of its source, in which a file chooser starts; NULL if it has none. */
char *ed_document_dup_folder(EdDocument *self);

/* A file name to offer in Save As, ending in ".tmx". */
char *ed_document_suggest_name(EdDocument *self);

/* Reads the file again in a thread, dropping the edits and the history. Emits "notice" when it is
 * done, or has failed and left the document as it was. */
void ed_document_reload(EdDocument *self);

/* From now on follows the map's file, tilesets, templates and pictures, in the thread's main
 * context. They reload when they change, except that a modified map emits "disk-conflict". */
void ed_document_watch(EdDocument *self);

G_END_DECLS
