/* The pixels that have been drawn of one endless picture, in square chunks. A chunk is drawn in
 * blocks, each only when it is both in view and stale, so that a step of scrolling or a dab of the
 * brush costs about its own area. */
#pragma once

#include "draw/patch.h"

typedef struct EdChunks EdChunks;

/* Draws all of a patch, opaque. Returns the time at which that will be out of date, or INT64_MAX.
 */
typedef int64_t (*EdPatchFunc)(const EdPatch *patch, void *data);

/* A patch has at most a chunk's pixels, and reaches less than a block beyond the view. */
#define ED_CHUNK_SIDE 256
#define ED_BLOCK_SIDE 32

EdChunks *ed_chunks_new(double density);
void ed_chunks_free(EdChunks *chunks);

/* What lies within `margin` device px of `box`, in map px, must be drawn again. */
void ed_chunks_damage(EdChunks *chunks, EdBox box, double margin);

/* Covers a view of the chunks' density, calling `paint` for what is stale at `time`. Returns when
 * something in view will next be out of date. */
int64_t ed_chunks_show(EdChunks *chunks, cairo_t *cr, const EdView *view, int64_t time,
                       EdPatchFunc paint, void *data);
