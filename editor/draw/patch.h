/* A piece of a map's picture that is being drawn. What lands on a pixel depends only on where that
 * pixel lies in the whole picture, so patches of any size join without a seam. */
#pragma once

#include "draw/bitmap.h"

#include <math.h>

typedef struct {
    EdBitmap bitmap;
    double left, top; /* whole device px from map px 0, 0 to the bitmap's corner */
    double density;   /* device px for each map px */
} EdPatch;

/* How a layer's pixels are changed on their way onto a patch. */
typedef struct {
    uint32_t opacity; /* 0 to 255 */
    chf_color tint;
} EdWash;

/* The map px that the patch shows. */
EdBox ed_patch_box(const EdPatch *patch);

/* The line between the bitmap's pixels that is nearest to a place in map px. */
static inline double ed_patch_x(const EdPatch *patch, double map_x)
{
    return floor(map_x * patch->density + 0.5) - patch->left;
}

static inline double ed_patch_y(const EdPatch *patch, double map_y)
{
    return floor(map_y * patch->density + 0.5) - patch->top;
}

/* A box in map px as one on whole pixels of the bitmap. */
EdBox ed_patch_snap(const EdPatch *patch, EdBox box);

/* Blends one colour over a box on whole pixels of the bitmap, which may reach outside. */
void ed_patch_fill(const EdPatch *patch, EdBox pixels, uint32_t pixel);

/* A picture to put on a patch. */
typedef struct {
    EdBitmap bitmap;
    bool opaque; /* promises that all of it is, which is quicker */

    /* A centre that falls between two pixels takes the earlier, as the picture was before a flip.
     */
    bool flipped_x, flipped_y;
} EdSource;

/* Blends `source` over `box`, in map px, taking the nearest pixel. */
void ed_patch_blit(const EdPatch *patch, const EdSource *source, EdBox box, EdWash wash);

/* Blends a bitmap of the same size over the patch. */
void ed_patch_cover(const EdPatch *patch, EdBitmap top);

bool ed_wash_is_plain(EdWash wash);
uint32_t ed_wash_pixel(EdWash wash, uint32_t pixel);
