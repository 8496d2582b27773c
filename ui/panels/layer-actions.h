/* The commands on layers and tilesets, which work on the current layer of the toolbox's document:
 *
 *   layer-add::tiles, ::objects, ::image, ::group
 *   layer-duplicate, layer-delete, layer-rename, layer-group, layer-ungroup
 *   layer-raise, layer-lower, layer-above, layer-below    the last two change the current layer
 *   layer-hide, layer-lock, layer-solo                    each switches back and forth
 *   layer-use-as-walls
 *   art-add, art-bind, art-unbind, art-template           art that follows the walls
 *   tileset-add
 */
#pragma once

#include "tools/toolbox.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Adds them to `map`, which must be the window's ("win"). They ask their questions over `parent`.
 */
void ui_layer_actions_add(GActionMap *map, GtkWidget *parent, EdToolbox *toolbox);

G_END_DECLS
