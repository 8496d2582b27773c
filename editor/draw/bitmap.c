#include "draw/bitmap.h"

#include "draw/pen.h"

#include <math.h>
#include <string.h>

enum {
    CAIRO_LARGEST_SIDE = 32767,
    RUN = 32
};

EdBitmap ed_bitmap_new(int32_t width, int32_t height)
{
    return (EdBitmap){g_new0(uint32_t, (size_t)width * (size_t)height), width, height, width};
}

EdBitmap ed_bitmap_of_surface(cairo_surface_t *surface)
{
    return (EdBitmap){
        (uint32_t *)cairo_image_surface_get_data(surface), cairo_image_surface_get_width(surface),
        cairo_image_surface_get_height(surface), cairo_image_surface_get_stride(surface) / 4};
}

EdBitmap ed_bitmap_part(EdBitmap bitmap, chf_rect part)
{
    return (EdBitmap){ed_bitmap_row(bitmap, part.y) + part.x, part.width, part.height,
                      bitmap.stride};
}

static uint32_t mean_pixel(EdBitmap bitmap)
{
    uint64_t sums[4] = {0};
    for (int32_t y = 0; y < bitmap.height; y++) {
        const uint32_t *row = ed_bitmap_row(bitmap, y);
        for (int32_t x = 0; x < bitmap.width; x++) {
            sums[0] += row[x] & 0xff;
            sums[1] += row[x] >> 8 & 0xff;
            sums[2] += row[x] >> 16 & 0xff;
            sums[3] += row[x] >> 24;
        }
    }
    const uint64_t count = MAX(1, (uint64_t)bitmap.width * (uint64_t)bitmap.height);
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (uint32_t)((sums[channel] + count / 2) / count) << 8 * channel;
    return mean;
}

/* Where part `index` of `count` equal parts of `length` starts. */
static int32_t part_start(int32_t index, int32_t count, int32_t length)
{
    return (int32_t)(((int64_t)index * length + count / 2) / count);
}

EdBitmap ed_bitmap_shrink(EdBitmap bitmap, int32_t width, int32_t height)
{
    const EdBitmap small = ed_bitmap_new(width, height);
    for (int32_t y = 0; y < height; y++) {
        chf_rect part = {.y = part_start(y, height, bitmap.height)};
        part.height = part_start(y + 1, height, bitmap.height) - part.y;
        for (int32_t x = 0; x < width; x++) {
            part.x += part.width;
            part.width = part_start(x + 1, width, bitmap.width) - part.x;
            ed_bitmap_row(small, y)[x] = mean_pixel(ed_bitmap_part(bitmap, part));
        }
    }
    return small;
}

EdCover ed_bitmap_cover(EdBitmap bitmap)
{
    uint32_t in_all = UINT32_MAX;
    uint32_t in_any = 0;
    for (int32_t y = 0; y < bitmap.height; y++) {
        const uint32_t *row = ed_bitmap_row(bitmap, y);
        int32_t x = 0;
        /* A run of a fixed length compiles to vector code. */
        for (; x + RUN <= bitmap.width; x += RUN) {
            for (int i = 0; i < RUN; i++) {
                in_all &= row[x + i];
                in_any |= row[x + i];
            }
        }
        for (; x < bitmap.width; x++) {
            in_all &= row[x];
            in_any |= row[x];
        }
        if (in_any != 0 && in_all >> 24 != 0xff)
            return ED_COVER_SOME;
    }
    return in_any == 0 ? ED_COVER_NONE : ED_COVER_ALL;
}

void ed_bitmap_copy(EdBitmap to, EdBitmap from)
{
    for (int32_t y = 0; y < to.height; y++)
        memcpy(ed_bitmap_row(to, y), ed_bitmap_row(from, y), (size_t)to.width * sizeof *to.pixels);
}

void ed_bitmap_clear(EdBitmap bitmap)
{
    for (int32_t y = 0; y < bitmap.height; y++)
        memset(ed_bitmap_row(bitmap, y), 0, (size_t)bitmap.width * sizeof *bitmap.pixels);
}

static cairo_surface_t *share_as_surface(EdBitmap bitmap)
{
    return cairo_image_surface_create_for_data((unsigned char *)bitmap.pixels, CAIRO_FORMAT_ARGB32,
                                               bitmap.width, bitmap.height, (int)bitmap.stride * 4);
}

cairo_t *ed_bitmap_context(EdBitmap bitmap)
{
    cairo_surface_t *surface = share_as_surface(bitmap);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cr;
}

void ed_draw_bitmap(cairo_t *cr, EdBitmap bitmap, EdBox box, double alpha)
{
    if (!(box.width > 1e-3 && box.height > 1e-3))
        return;

    uint32_t *shrunk = NULL;
    if (MAX(bitmap.width, bitmap.height) > CAIRO_LARGEST_SIDE) {
        bitmap = ed_bitmap_shrink(bitmap, MIN(bitmap.width, CAIRO_LARGEST_SIDE / 2),
                                  MIN(bitmap.height, CAIRO_LARGEST_SIDE / 2));
        shrunk = bitmap.pixels;
    }
    cairo_surface_t *surface = share_as_surface(bitmap);
    cairo_save(cr);
    cairo_translate(cr, box.x, box.y);
    cairo_scale(cr, box.width / bitmap.width, box.height / bitmap.height);
    EdPoint pixel = {1, 0};
    cairo_user_to_device_distance(cr, &pixel.x, &pixel.y);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), hypot(pixel.x, pixel.y) > 0.99
                                                       ? CAIRO_FILTER_NEAREST
                                                       : CAIRO_FILTER_GOOD);
    cairo_new_path(cr);
    ed_path_rectangle(cr, bitmap.width, bitmap.height);
    cairo_clip(cr);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);

    /* A recording, as GTK makes, now takes its own copy of the pixels. */
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    g_free(shrunk);
}
