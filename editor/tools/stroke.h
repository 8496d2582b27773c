/* Putting paint on cells. Every tool and command that changes cells does it through a stroke, in an
 * undo step that the caller has opened. */
#pragma once

#include "tools/stamp-private.h"

#include <chamfer/autotile.h>

/* What cells are given. */
typedef struct {
    EdStamp *stamp; /* repeated from `origin` on; or NULL */
    chf_place origin;
    bool random; /* the stamp's tiles are scattered by `seed` */
    uint32_t seed;
    chf_cell cell; /* for walls, when there is no stamp. With no stamp, art is erased. */

    /* The walls around the paint follow the slope rule, and so do those of `cell`. */
    bool automatic;
} EdPaint;

/* The paint's values for an area of at most ED_MASK_BLOCK cells a side. `reader` is its stamp's. */
void ed_paint_values(const EdPaint *paint, const EdStampReader *reader, chf_area area,
                     uint32_t *values);

typedef struct EdStroke EdStroke;

/* No cell outside `limit` changes, unless that is NULL. */
EdStroke *ed_stroke_new(EdSurface surface, chf_corners corners, const EdMask *limit);
void ed_stroke_free(EdStroke *stroke);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdStroke, ed_stroke_free)

/* Call this before painting if the document will be flushed between one paint and the next. */
void ed_stroke_outlast_flushes(EdStroke *stroke);

/* False if the map cannot grow that far or has run out of gids. Some cells may have changed. */
bool ed_stroke_paint(EdStroke *stroke, const EdMask *cells, const EdPaint *paint);
