/* The objects of a map, as they were placed. */
#pragma once

#include "draw/patch.h"
#include "draw/pictures.h"

typedef struct EdPainter EdPainter;

/* How many widget px a shape's lines and marks may reach beyond its box. */
#define ED_OBJECT_MARGIN 8

/* Each layer's visible objects, with the map px that each covers. A layer is
 * entered when it is first drawn, and is good until the map's structure changes. */
typedef struct EdObjectIndex EdObjectIndex;

EdObjectIndex *ed_object_index_new(void);
void ed_object_index_free(EdObjectIndex *index);

/* Takes in objects that were added, edited or removed. Appends to `damage` an EdBox for where each
 * was and for where it is. */
void ed_object_index_update(EdObjectIndex *index, EdPictures *pictures, const GPtrArray *objects,
                            GArray *damage);

/* An object of the index. */
typedef struct {
    const chf_object *object;
    EdBox box;      /* map px, with its rotation and its layer's offset */
    bool has_class; /* one of ours, so on the screen it has a marker */
    bool is_shape;  /* no tile and no text */
} EdPlacedObject;

/* The EdPlacedObject that meet the painter's window, in the file's order, without the shapes that
 * markers stand for on its screen. The array is the index's, good until the next call. Asking for
 * the same window again costs nothing. */
const GArray *ed_object_index_near(const EdPainter *painter, const chf_layer *layer);

/* What an object covers before rotation, in px from its x and y. */
EdBox ed_object_local_box(EdPictures *pictures, const chf_object *object);

void ed_paint_objects(EdPainter *painter, const EdPatch *patch, const chf_layer *layer,
                      EdWash wash);

/* Labels the named objects in view, unless there are too many to read. */
void ed_draw_object_names(EdPainter *painter, cairo_t *cr);
