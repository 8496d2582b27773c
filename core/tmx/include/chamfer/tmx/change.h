/* The journal. Between chf_map_begin_change() and chf_map_end_change() every edit is recorded, so
 * that it can be undone byte for byte. Edits outside a change are simply not recorded. */
#pragma once

#include <chamfer/tmx/map.h>

typedef struct chf_change chf_change;

typedef struct {
    const chf_layer *layer;
    chf_area area; /* holds every cell that changed */
} chf_touched_cells;

/* What edits, undo and redo have touched. It keeps the layers and objects that it names alive. */
typedef struct {
    GArray *cells;      /* of chf_touched_cells, one for each layer */
    GPtrArray *objects; /* of chf_object, each once: added, edited, or removed (no `layer`) */
    bool layers;        /* one was added, removed or moved, or its attributes or properties set */
    bool tilesets;      /* likewise, or one of their tiles; or dependencies were reloaded */
    bool map;           /* its properties, or attributes other than the next ids */
    bool bounds;        /* chf_map.bounds moved */
} chf_touched;

CHF_BEGIN_DECLS

/* Changes do not nest. */
CHF_API void chf_map_begin_change(chf_map *map);

/* Returns the record, or NULL if nothing changed. */
CHF_API chf_change *chf_map_end_change(chf_map *map) G_GNUC_WARN_UNUSED_RESULT;

/* Takes back all that the open change has done, and leaves it open. */
CHF_API void chf_map_roll_back(chf_map *map);

/* The layer's cells as they were when the open change began. Ask again after each edit. */
CHF_API const chf_cells *chf_map_cells_before(const chf_map *map, const chf_layer *layer);

/* Undoes the change, or redoes it if it is undone. Changes are undone newest first and redone
 * oldest first, with none open. */
CHF_API void chf_map_swap_change(chf_map *map, chf_change *change);

/* It may be freed before or after its map. */
CHF_API void chf_change_free(chf_change *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_change, chf_change_free)

/* All that was touched since the last call, or NULL if nothing was. */
CHF_API chf_touched *chf_map_take_touched(chf_map *map);
CHF_API void chf_touched_free(chf_touched *touched);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_touched, chf_touched_free)

CHF_END_DECLS
