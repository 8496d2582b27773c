/* The running level as the preview shows it, over the map's tiles. Height is drawn upwards on
 * screen. The cost follows what is in view. */
#pragma once

#include "draw/ink.h"
#include "play/playtest.h"

typedef enum {
    ED_SCENE_HITBOX = 1 << 0,   /* with the contact and its normal */
    ED_SCENE_ACTION = 1 << 1,   /* the action area, and what the key would start */
    ED_SCENE_EXAMINED = 1 << 2, /* the cells that the last walking tick examined */
} EdSceneFlags;

/* Blocks, characters and their shadows from back to front, then what `flags` ask for, then the
 * event that has just started, with its message. */
void ed_draw_scene(cairo_t *cr, const EdView *view, EdPlaytest *playtest, EdSceneFlags flags);
