/* A set of cells, such as the selection. It is kept as blocks of 64 by 64 bits, so its cost follows
 * the blocks that are in use and not how far apart they lie. */
#pragma once

#include <chamfer/geometry.h>
#include <glib.h>

G_BEGIN_DECLS

/* Blocks have this many cells a side, and start at multiples of it. */
#define ED_MASK_BLOCK 64

typedef struct EdMask EdMask;

typedef enum {
    ED_MASK_ADD,
    ED_MASK_SUBTRACT,
    ED_MASK_INTERSECT,
} EdMaskOperation;

EdMask *ed_mask_new(void);
EdMask *ed_mask_new_area(chf_area area);
EdMask *ed_mask_copy(const EdMask *mask);

/* A copy that lies `columns` to the right and `rows` down. */
EdMask *ed_mask_moved(const EdMask *mask, int32_t columns, int32_t rows);

/* A mask that has been handed to a document is shared, and must not be changed again. */
EdMask *ed_mask_ref(const EdMask *mask);
void ed_mask_unref(EdMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdMask, ed_mask_unref)

void ed_mask_add(EdMask *mask, int32_t column, int32_t row);
void ed_mask_add_area(EdMask *mask, chf_area area);
void ed_mask_combine(EdMask *mask, const EdMask *other, EdMaskOperation operation);

/* Drops the cells outside `area`. */
void ed_mask_clip(EdMask *mask, chf_area area);

/* The rows of the block that holds a cell, until the mask next changes. Bit i of a row is the cell
 * i from the block's left edge. */
const uint64_t *ed_mask_block(const EdMask *mask, int32_t column, int32_t row);

/* Adds such rows to the block that holds the cell `at`. */
void ed_mask_add_block(EdMask *mask, chf_place at, const uint64_t rows[ED_MASK_BLOCK]);

bool ed_mask_contains(const EdMask *mask, int32_t column, int32_t row);
bool ed_mask_is_empty(const EdMask *mask);
uint64_t ed_mask_count(const EdMask *mask);

/* The smallest area that holds every cell. */
chf_area ed_mask_bounds(const EdMask *mask);

/* A new array of chf_area: the bounds of the cells in each block, in reading order. */
GArray *ed_mask_parts(const EdMask *mask);

/* Calls `visit` with runs of cells, each one row high, that together are the mask's cells in
 * `within`. The order is the same for equal masks. Two runs may touch. */
typedef void (*EdMaskRunFunc)(chf_area run, void *data);
void ed_mask_foreach_run(const EdMask *mask, chf_area within, EdMaskRunFunc visit, void *data);

/* Calls `visit` with the level and upright pieces of the border of the mask's cells in `within`.
 * The ends are cell corners: a cell's place is its top-left corner. */
typedef void (*EdMaskEdgeFunc)(chf_place from, chf_place to, void *data);
void ed_mask_foreach_edge(const EdMask *mask, chf_area within, EdMaskEdgeFunc visit, void *data);

G_END_DECLS
