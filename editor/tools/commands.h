/* What the Edit menu does. A command works on the selected objects while the current layer is an
 * object layer, and otherwise on the selected cells of the current layer. It is one undo step, or
 * else the toolbox emits "refused". */
#pragma once

#include "tools/toolbox.h"

G_BEGIN_DECLS

void ed_toolbox_select_all(EdToolbox *self);
void ed_toolbox_select_none(EdToolbox *self);
void ed_toolbox_select_invert(EdToolbox *self);

/* With a vertex picked, deletes that vertex alone. */
void ed_toolbox_delete(EdToolbox *self);

/* The clip stays in the toolbox, so it can be pasted into any map, and brings its tilesets along.
 * Pasted cells become the stamp, to be put down with a click. Pasted objects land under the
 * pointer, or beside their originals if it is off the canvas. */
void ed_toolbox_cut(EdToolbox *self);
void ed_toolbox_copy(EdToolbox *self);
void ed_toolbox_paste(EdToolbox *self);

/* Pastes at the place that the clip was copied from. */
void ed_toolbox_paste_in_place(EdToolbox *self);

void ed_toolbox_duplicate(EdToolbox *self);

/* Moves by whole cells, or objects by steps of the snapping. */
void ed_toolbox_nudge(EdToolbox *self, int right, int down);

/* Turns what is in hand while a painting tool is, and otherwise the selection. */
void ed_toolbox_turn(EdToolbox *self, EdTurn turn);

/* Applies the slope rule to the selected cells of the collision layer, or to all if none are. */
void ed_toolbox_autotile(EdToolbox *self);

/* Cuts the map down to the bounds of the selected cells. */
void ed_toolbox_crop(EdToolbox *self);

/* Turns the probe into a `probe` object that expects what the probe shows now. */
void ed_toolbox_keep_probe(EdToolbox *self);

G_END_DECLS
