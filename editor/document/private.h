/* What the files of this folder share. */
#pragma once

#include "document/document.h"

/* Tells one version of a file from another. All zero for a file that is not there. */
typedef struct {
    uint64_t inode, size, modified_ns;
} EdFileStamp;

/* Names one state of the map's history. Undo and redo return to earlier numbers. */
typedef uint64_t EdState;

/* The saved state of a map that no file holds. */
#define ED_NO_STATE 0

typedef struct EdHistory EdHistory;
typedef struct EdWatch EdWatch;
typedef struct EdDraftKeeper EdDraftKeeper;

struct _EdDocument { /* NOLINT(bugprone-reserved-identifier): GObject's name for it */
    GObject parent;

    chf_map *map;
    chf_collision *collision;
    chf_outline *outline;
    EdPictures *pictures;
    GPtrArray *notes;      /* what the reader skipped or guessed */
    uint64_t revision;     /* grows with every edit, undo and redo */
    chf_pixel first_place; /* found by the thread that opens the map, since it can take a second */

    EdHistory *history;
    EdState saved;
    gboolean modified;

    const chf_layer *layer; /* its node is held */
    EdMask *selection;
    GPtrArray *objects; /* their nodes are held */
    GHashTable *object_set;

    char *source;
    char *title;
    EdFileStamp stamp; /* of `source`, when it was read or saved */
    gboolean vanished; /* `source` has been deleted since */
    GQueue saves;      /* of GTask; the first is running */
    EdWatch *watch;
    EdDraftKeeper *drafts;
};

/* document.c */

typedef enum {
    ED_FOLLOW_EDITS,    /* the bound art is tiled to match */
    ED_FOLLOW_HISTORY,  /* the journal has put the art back already */
    ED_FOLLOW_TILESETS, /* they were read again, so any tile may have another shape */
} EdFollow;

/* Brings all that follows from the map up to date. False if nothing had changed. */
gboolean ed_document_follow(EdDocument *self, EdFollow cause);

/* Gives the document the map of `other`, and its own to `other`. The history is dropped. */
void ed_document_swap_maps(EdDocument *self, EdDocument *other);

void ed_document_set_source(EdDocument *self, const char *source);
void ed_document_update_modified(EdDocument *self);
void ed_document_notice(EdDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* history.c */

EdHistory *ed_history_new(void);
void ed_history_free(EdHistory *history);
void ed_history_clear(EdHistory *history);
EdState ed_history_state(const EdHistory *history);

/* selection.c */

/* Drops what has left the map. */
void ed_document_prune_selection(EdDocument *self);

/* Holds `layer` as the current one, and tells nobody. */
void ed_document_hold_layer(EdDocument *self, const chf_layer *layer);

/* files.c */

EdFileStamp ed_file_stamp(const char *path);
gboolean ed_file_stamps_equal(EdFileStamp a, EdFileStamp b);

/* Reloads. Unless the user `asked`, a file that holds the same map leaves the history alone. */
void ed_document_start_reload(EdDocument *self, gboolean asked);

/* watch.c and drafts.c. Each takes NULL. */

/* Looks at the files again soon, and finds out anew which they are. */
void ed_watch_refresh(EdWatch *watch);
void ed_watch_free(EdWatch *watch);

/* Call when the map, its file or whether it is modified has changed. */
void ed_draft_keeper_refresh(EdDraftKeeper *keeper);
void ed_draft_keeper_close(EdDraftKeeper *keeper);
