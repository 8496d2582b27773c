/* Draws one layer on a patch. The screen and the PNG writer both come here. */
#pragma once

#include "draw/objects.h"
#include "draw/patch.h"
#include "draw/sprites.h"

struct EdPainter {
    const chf_map *map;
    EdPictures *pictures;
    EdSprites *sprites;
    EdObjectIndex *objects;
    EdClock clock;
    EdBox window;  /* the map px that the patches to come lie in, with ED_OBJECT_MARGIN to spare */
    EdPoint shift; /* map px added to every layer's offset */
    bool shapes;   /* whether to draw the objects that have no picture */

    /* The style of the screen, where small tiles are smoothed. NULL to draw as Tiled does. */
    const EdView *screen;
};

/* Draws nothing for a hidden layer or a group. `fade` multiplies the layer's opacity. */
void ed_paint_layer(EdPainter *painter, const EdPatch *patch, const chf_layer *layer, double fade);
