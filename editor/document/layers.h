/* Edits of a document's layers. Each is one undo step. None but ed_layer_use_as_walls() takes the
 * walls away from a collision layer that stays in the map, whatever it does to names and order. */
#pragma once

#include "art/art.h"
#include "document/document.h"

G_BEGIN_DECLS

/* The new layer lies just above the current one, and becomes current. An image layer shows the
 * picture at the absolute path `picture`, which is NULL for the other kinds. */
const chf_layer *ed_layer_add(EdDocument *document, chf_layer_kind kind, const char *picture);

void ed_layer_set_picture(EdDocument *document, const chf_layer *layer, const char *picture);
void ed_layer_duplicate(EdDocument *document, const chf_layer *layer);
void ed_layer_delete(EdDocument *document, const chf_layer *layer);
void ed_layer_rename(EdDocument *document, const chf_layer *layer, const char *name);

typedef enum {
    ED_LAYER_ABOVE,
    ED_LAYER_BELOW,
    ED_LAYER_INTO_TOP, /* of a group */
    ED_LAYER_INTO_BOTTOM,
} EdLayerPlace;

/* These do nothing where a group would hold itself, or groups would nest too deep. */
void ed_layer_move(EdDocument *document, const chf_layer *layer, EdLayerPlace place,
                   const chf_layer *target);
void ed_layer_group(EdDocument *document, const chf_layer *layer);

/* Moves one row up (`direction` 1) or down (-1) the list, into and out of groups. */
void ed_layer_shift(EdDocument *document, const chf_layer *layer, int direction);
gboolean ed_layer_can_shift(const chf_layer *layer, int direction);

/* Takes a layer out of its group, or dissolves a group. Layers keep the look that it gave them. */
void ed_layer_ungroup(EdDocument *document, const chf_layer *layer);

void ed_layer_set_visible(EdDocument *document, const chf_layer *layer, gboolean visible);
void ed_layer_set_locked(EdDocument *document, const chf_layer *layer, gboolean locked);
void ed_layer_set_opacity(EdDocument *document, const chf_layer *layer, double opacity);

/* Hides the other layers or, if they are all hidden, shows them. */
void ed_layer_solo(EdDocument *document, const chf_layer *layer);

void ed_layer_use_as_walls(EdDocument *document, const chf_layer *layer);

/* Art that follows the walls. Without a `tileset`, the layer stops following. */
gboolean ed_layer_follow(EdDocument *document, const chf_layer *layer, const chf_tileset *tileset,
                         EdArtPart part, GError **error);
gboolean ed_layers_add_builtin_art(EdDocument *document, GError **error);

/* The layers (chf_layer *) as a list shows them: the top one first, and a group before its own. */
GPtrArray *ed_layers_from_top(const chf_map *map);

G_END_DECLS
