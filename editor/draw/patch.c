#include "draw/patch.h"

#include <string.h>

/* Positions in a source have this many bits below the pixel. */
enum {
    FRACTION_BITS = 32
};
#define ONE_PIXEL ((int64_t)1 << FRACTION_BITS)

/* Which pixels of the source go to which pixels of the patch, along one axis. */
typedef struct {
    int32_t first, count;
    int64_t position, step;
} Span;

EdBox ed_patch_box(const EdPatch *patch)
{
    return (EdBox){patch->left / patch->density, patch->top / patch->density,
                   patch->bitmap.width / patch->density, patch->bitmap.height / patch->density};
}

EdBox ed_patch_snap(const EdPatch *patch, EdBox box)
{
    const double x = ed_patch_x(patch, box.x);
    const double y = ed_patch_y(patch, box.y);
    return (EdBox){x, y, ed_patch_x(patch, box.x + box.width) - x,
                   ed_patch_y(patch, box.y + box.height) - y};
}

static inline Span clip_span(double start, double length, int32_t size)
{
    const double first = MAX(start, 0);
    const double end = MIN(start + length, size);
    return first < end ? (Span){.first = (int32_t)first, .count = (int32_t)(end - first)}
                       : (Span){0};
}

void ed_patch_fill(const EdPatch *patch, EdBox pixels, uint32_t pixel)
{
    const Span across = clip_span(pixels.x, pixels.width, patch->bitmap.width);
    const Span down = clip_span(pixels.y, pixels.height, patch->bitmap.height);
    if (across.count == 0)
        return;
    const uint32_t *top_row = ed_bitmap_row(patch->bitmap, down.first) + across.first;
    for (int32_t y = 0; y < down.count; y++) {
        uint32_t *row = ed_bitmap_row(patch->bitmap, down.first + y) + across.first;
        if (y > 0 && pixel >> 24 == 0xff)
            memcpy(row, top_row, (size_t)across.count * sizeof *row);
        else
            for (int32_t x = 0; x < across.count; x++)
                row[x] = ed_pixel_over(pixel, row[x]);
    }
}

bool ed_wash_is_plain(EdWash wash)
{
    return (wash.opacity & wash.tint.red & wash.tint.green & wash.tint.blue & wash.tint.alpha) ==
           0xff;
}

uint32_t ed_wash_pixel(EdWash wash, uint32_t pixel)
{
    const chf_color tint = wash.tint;
    if ((tint.red & tint.green & tint.blue & tint.alpha) != 0xff) {
        /* Tiled tints a pixel as it looks over white, then gives it its alpha back. */
        const uint32_t on_white = ed_pixel_over(pixel, UINT32_MAX);
        const uint32_t tinted = 0xff000000U | ed_pixel_fade(on_white & 0xff0000, tint.red) |
                                ed_pixel_fade(on_white & 0xff00, tint.green) |
                                ed_pixel_fade(on_white & 0xff, tint.blue);
        pixel = ed_pixel_fade(ed_pixel_fade(tinted, pixel >> 24), tint.alpha);
    }
    return ed_pixel_fade(pixel, wash.opacity);
}

static inline void blend_pixel(uint32_t *to, uint32_t pixel)
{
    if (pixel >= 0xff000000U)
        *to = pixel;
    else if (pixel != 0)
        *to = ed_pixel_over(pixel, *to);
}

void ed_patch_cover(const EdPatch *patch, EdBitmap top)
{
    for (int32_t y = 0; y < top.height; y++) {
        const uint32_t *from = ed_bitmap_row(top, y);
        uint32_t *to = ed_bitmap_row(patch->bitmap, y);
        for (int32_t x = 0; x < top.width; x++)
            blend_pixel(to + x, from[x]);
    }
}

/* Spreads `source_size` pixels over `length` device px from `start`, on a patch that begins at
 * `origin` and has `size` of them. */
static inline Span sample_span(double start, double length, int32_t source_size, bool flipped,
                               double origin, int32_t size)
{
    const double first = floor(start + 0.5);
    const double count = floor(start + length + 0.5) - first;
    Span span = clip_span(first - origin, count, size);
    if (span.count == 0)
        return span;
    span.step = ONE_PIXEL;
    if (count != source_size) {
        const double step = source_size / length;
        const double last = source_size - 1e-6;
        const double centre = (first + 0.5 - start) * step + (flipped ? 1e-5 : -1e-5);
        const double position = CLAMP(centre, 0, last);
        span.position = (int64_t)(position * ONE_PIXEL);
        if (count > 1)
            span.step = (int64_t)(MIN(step, (last - position) / (count - 1)) * ONE_PIXEL);
    }
    span.position += span.step * (int64_t)(span.first + origin - first);
    return span;
}

void ed_patch_blit(const EdPatch *patch, const EdSource *source, EdBox box, EdWash wash)
{
    const double density = patch->density;
    const Span across = sample_span(box.x * density, box.width * density, source->bitmap.width,
                                    source->flipped_x, patch->left, patch->bitmap.width);
    if (across.count == 0)
        return;
    const Span down = sample_span(box.y * density, box.height * density, source->bitmap.height,
                                  source->flipped_y, patch->top, patch->bitmap.height);
    const bool plain = ed_wash_is_plain(wash);
    const size_t row_size = (size_t)across.count * sizeof(uint32_t);

    const uint32_t *previous = NULL;
    for (int32_t y = 0; y < down.count; y++) {
        const uint32_t *from = ed_bitmap_row(
            source->bitmap, (int32_t)((down.position + y * down.step) >> FRACTION_BITS));
        uint32_t *to = ed_bitmap_row(patch->bitmap, down.first + y) + across.first;
        int64_t at = across.position;
        if (!plain) {
            for (int32_t x = 0; x < across.count; x++, at += across.step)
                blend_pixel(to + x, ed_wash_pixel(wash, from[at >> FRACTION_BITS]));
        } else if (source->opaque && from == previous) {
            memcpy(to, to - patch->bitmap.stride, row_size);
        } else if (source->opaque && across.step == ONE_PIXEL && across.count >= 8) {
            memcpy(to, from + (at >> FRACTION_BITS), row_size);
        } else {
            for (int32_t x = 0; x < across.count; x++, at += across.step)
                blend_pixel(to + x, from[at >> FRACTION_BITS]);
        }
        previous = from;
    }
}
