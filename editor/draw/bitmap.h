/* Plain pixels. Tiles are put together here rather than by cairo, which is slow for many small
 * pictures and cannot hold one of more than 32,767 px a side. */
#pragma once

#include "draw/view.h"

#include <cairo.h>
#include <chamfer/tmx/node.h>

/* Premultiplied 0xAARRGGBB, as cairo has it. Who owns the pixels is said where one is made. */
typedef struct {
    uint32_t *pixels;
    int32_t width, height;
    ptrdiff_t stride; /* px from one row to the next */
} EdBitmap;

/* Clear pixels, to be freed with g_free(). */
EdBitmap ed_bitmap_new(int32_t width, int32_t height);

/* The pixels of an image surface, shared. */
EdBitmap ed_bitmap_of_surface(cairo_surface_t *surface);

/* A part that lies inside the bitmap, sharing its pixels. */
EdBitmap ed_bitmap_part(EdBitmap bitmap, chf_rect part);

/* A new bitmap, no larger than `bitmap`, in which each pixel is the mean of those it stands for. */
EdBitmap ed_bitmap_shrink(EdBitmap bitmap, int32_t width, int32_t height);

/* How much of what lies below a bitmap hides. */
typedef enum {
    ED_COVER_NONE,
    ED_COVER_SOME,
    ED_COVER_ALL,
} EdCover;

EdCover ed_bitmap_cover(EdBitmap bitmap);

/* Both have the same size. */
void ed_bitmap_copy(EdBitmap to, EdBitmap from);
void ed_bitmap_clear(EdBitmap bitmap);

/* A new context that draws into the bitmap, which must be within cairo's limit. */
cairo_t *ed_bitmap_context(EdBitmap bitmap);

/* Draws a bitmap that has pixels, stretched over `box`: crisp if enlarged, smooth if reduced. */
void ed_draw_bitmap(cairo_t *cr, EdBitmap bitmap, EdBox box, double alpha);

static inline uint32_t *ed_bitmap_row(EdBitmap bitmap, int32_t y)
{
    return bitmap.pixels + y * bitmap.stride;
}

/* All four channels times `alpha` / 255, rounded. */
static inline uint32_t ed_pixel_fade(uint32_t pixel, uint32_t alpha)
{
    uint64_t lanes = (pixel | (uint64_t)pixel << 24) & 0x00ff00ff00ff00ffU;
    lanes = lanes * alpha + 0x0080008000800080U;
    lanes = (lanes + (lanes >> 8 & 0x00ff00ff00ff00ffU)) >> 8 & 0x00ff00ff00ff00ffU;
    return (uint32_t)(lanes | lanes >> 24);
}

static inline uint32_t ed_pixel_over(uint32_t top, uint32_t below)
{
    return top + ed_pixel_fade(below, 255 - (top >> 24));
}

static inline uint32_t ed_pixel_of_color(chf_color color)
{
    return ed_pixel_fade(0xff000000U | (uint32_t)(color.red << 16 | color.green << 8 | color.blue),
                         color.alpha);
}
