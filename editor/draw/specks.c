#include "draw/specks.h"

#include <glib.h>

#define SPECK 2 /* widget px */

EdSpecks ed_specks_begin(const EdView *view)
{
    return (EdSpecks){view, ed_view_to_widget(view, 0, 0),
                      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view->width / SPECK + 1,
                                                 view->height / SPECK + 1)};
}

/* The speck that holds a map coordinate; -1 or `count` beyond the edges. */
static int speck_at(double origin, double zoom, int32_t coordinate, int count)
{
    const double speck = (origin + coordinate * zoom) / SPECK;
    return speck < 0 ? -1 : speck >= count ? count : (int)speck;
}

void ed_specks_add(EdSpecks *specks, chf_rect rect, EdColour colour)
{
    const int columns = specks->view->width / SPECK + 1, rows = specks->view->height / SPECK + 1;
    const double zoom = specks->view->zoom;
    const int left = speck_at(specks->origin.x, zoom, rect.x, columns);
    const int right = speck_at(specks->origin.x, zoom, rect.x + rect.width - 1, columns);
    const int top = speck_at(specks->origin.y, zoom, rect.y, rows);
    const int bottom = speck_at(specks->origin.y, zoom, rect.y + rect.height - 1, rows);
    const uint32_t pixel = 0xff000000 | (uint32_t)(colour.red * 255) << 16 |
                           (uint32_t)(colour.green * 255) << 8 | (uint32_t)(colour.blue * 255);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(specks->surface);
    for (int y = MAX(top, 0); pixels && y <= MIN(bottom, rows - 1); y++) {
        const int stride = y == top || y == bottom ? 1 : MAX(right - left, 1);
        for (int x = left; x <= right; x += stride)
            if (x >= 0 && x < columns)
                pixels[y * columns + x] = pixel;
    }
}

void ed_specks_finish(EdSpecks *specks, cairo_t *cr)
{
    cairo_surface_mark_dirty(specks->surface);
    cairo_save(cr);
    cairo_scale(cr, SPECK, SPECK);
    cairo_set_source_surface(cr, specks->surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    g_clear_pointer(&specks->surface, cairo_surface_destroy);
}
