/* The shade over the floor that cannot be reached, and the labels of narrow gaps. */
#include "check/territory.h"
#include "draw/analysis.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* In widget px: a smaller cell is shaded whole or not at all, and a smaller gap has no label. */
#define SMALLEST_EXACT_CELL 12
#define SMALLEST_LABELLED_GAP 8

#define MOST_GAPS 200

/* Its pixel i, j stands for the map px at i and j steps from `area`'s corner. */
typedef struct {
    chf_rect area;
    chf_pixel step;
    int width, height, stride;
    uint8_t *pixels;
} Mask;

/* The first pixel at or after `offset` map px. */
static int pixel_from(int32_t offset, int32_t step, int count)
{
    return offset <= 0 ? 0 : MIN((offset + step - 1) / step, count);
}

static void fill(const Mask *mask, chf_rect rect, uint8_t value)
{
    const int left = pixel_from(rect.x - mask->area.x, mask->step.x, mask->width);
    const int right = pixel_from(rect.x + rect.width - mask->area.x, mask->step.x, mask->width);
    const int bottom = pixel_from(rect.y + rect.height - mask->area.y, mask->step.y, mask->height);
    for (int y = pixel_from(rect.y - mask->area.y, mask->step.y, mask->height); y < bottom; y++)
        memset(mask->pixels + y * mask->stride + left, value, (size_t)(right - left));
}

/* Sets the px of a slope's cell that have no wall in them. */
static void fill_beside_slope(const Mask *mask, chf_rect cell, const chf_shape *slope)
{
    const int bottom = pixel_from(cell.y + cell.height - mask->area.y, mask->step.y, mask->height);
    for (int row = pixel_from(cell.y - mask->area.y, mask->step.y, mask->height); row < bottom;
         row++) {
        const int32_t y = mask->area.y + row * mask->step.y;
        const int64_t depth = slope->facing.y > 0 ? y - cell.y : cell.y + cell.height - 1 - y;
        const int32_t width = (int32_t)(depth * cell.width / cell.height);
        fill(mask, (chf_rect){cell.x + (slope->facing.x > 0 ? cell.width - width : 0), y, width, 1},
             255);
    }
}

static bool clear_covered(chf_rect covered, void *mask)
{
    fill(mask, covered, 0);
    return true;
}

static void shade_pixels(const Mask *mask, const EdTerritory *territory, chf_area cells)
{
    const int32_t width = territory->cell_width;
    const int32_t height = territory->cell_height;
    for (int32_t row = cells.row; row < cells.row + cells.rows; row++) {
        const uint8_t *types = ed_territory_cell(territory, cells.column, row);
        for (int32_t i = 0, run; i < cells.columns; i += run) {
            const chf_cell type = types[i] % ED_CELL_TRODDEN;
            for (run = 1;
                 type == CHF_EMPTY && i + run < cells.columns && types[i + run] == types[i];)
                run++;
            const chf_rect rect = {(cells.column + i) * width, row * height, run * width, height};
            if (type == CHF_EMPTY)
                fill(mask, rect, 255);
            else if (type != CHF_SOLID)
                fill_beside_slope(mask, rect, chf_cell_shape(type));
        }
    }
    ed_territory_visit(territory, mask->area, clear_covered, (void *)mask);
}

static void shade_cells(const Mask *mask, const EdTerritory *territory, chf_area cells)
{
    static const uint8_t shades[2 * ED_CELL_TRODDEN] = {255, 128, 128, 128, 128};
    const int32_t columns = mask->step.x / territory->cell_width;
    const int32_t rows = mask->step.y / territory->cell_height;
    for (int y = 0; y < mask->height; y++) {
        const uint8_t *types = ed_territory_cell(territory, cells.column, cells.row + y * rows);
        uint8_t *pixels = mask->pixels + y * mask->stride;
        for (int x = 0, width = mask->width; x < width; x++)
            pixels[x] = shades[types[x * columns]];
    }
}

/* The part of the map that the widget shows, on whole steps so that scrolling does not shimmer. */
static chf_rect shown_part(const EdView *view, const EdTerritory *territory, chf_pixel step)
{
    const EdBox map = ed_area_box(territory->bounds, territory->cell_width, territory->cell_height);
    const EdBox shown = ed_view_visible_box(view);
    const double left = map.x + floor(CLAMP(shown.x - map.x, 0, map.width) / step.x) * step.x;
    const double top = map.y + floor(CLAMP(shown.y - map.y, 0, map.height) / step.y) * step.y;
    const double right = ceil(CLAMP(shown.x + shown.width, left, map.x + map.width));
    const double bottom = ceil(CLAMP(shown.y + shown.height, top, map.y + map.height));
    return (chf_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                      (int32_t)(bottom - top)};
}

static void draw_shade(cairo_t *cr, const EdView *view, const EdTerritory *territory)
{
    const int32_t width = territory->cell_width;
    const int32_t height = territory->cell_height;
    const bool is_exact = MIN(width, height) * view->zoom >= SMALLEST_EXACT_CELL;
    const chf_pixel unit = is_exact ? (chf_pixel){1, 1} : (chf_pixel){width, height};
    Mask mask = {.step = {unit.x * (int32_t)ceil(1 / (unit.x * view->zoom)),
                          unit.y * (int32_t)ceil(1 / (unit.y * view->zoom))}};
    mask.area = shown_part(view, territory, mask.step);
    mask.width = pixel_from(mask.area.width, mask.step.x, G_MAXINT);
    mask.height = pixel_from(mask.area.height, mask.step.y, G_MAXINT);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, mask.width, mask.height);
    mask.pixels = cairo_image_surface_get_data(surface);
    mask.stride = cairo_image_surface_get_stride(surface);
    if (mask.pixels && mask.width > 0 && mask.height > 0) {
        const EdBox box = ed_box_of_rect(mask.area);
        (is_exact ? shade_pixels : shade_cells)(&mask, territory, ed_box_area(box, width, height));
        cairo_surface_mark_dirty(surface);

        const EdPoint corner = ed_view_to_widget(view, box.x, box.y);
        cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
        cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
        cairo_save(cr);
        cairo_translate(cr, corner.x, corner.y);
        cairo_scale(cr, mask.step.x * view->zoom, mask.step.y * view->zoom);
        ed_set_ink(cr, view, ED_INK_BAD, 0.32);
        cairo_mask(cr, pattern);
        cairo_restore(cr);
        cairo_pattern_destroy(pattern);
    }
    cairo_surface_destroy(surface);
}

static void draw_gaps(cairo_t *cr, const EdView *view, const GArray *gaps)
{
    const EdBox shown = ed_view_visible_box(view);
    const EdColour colour = ed_ink(view, ED_INK_WARNING);
    for (guint i = 0, drawn = 0; i < gaps->len && drawn < MOST_GAPS; i++) {
        const chf_gap *gap = &g_array_index(gaps, chf_gap, i);
        const EdBox box = ed_box_of_rect(gap->fits);
        const double size = MAX(box.width, box.height) * view->zoom;
        if (size < 2 || !ed_boxes_meet(box, shown))
            continue;
        drawn++;
        ed_path_box(cr, view, box);
        ed_stroke_outlined(cr, view, colour, 1.5);
        if (size >= SMALLEST_LABELLED_GAP) {
            g_autofree char *text = g_strdup_printf(_("%d px too narrow"), gap->miss);
            ed_draw_label(cr, view, ed_view_to_widget(view, box.x + box.width / 2, box.y),
                          ED_LABEL_ABOVE, colour, text);
        }
    }
}

void ed_draw_reach(cairo_t *cr, const EdView *view, const EdReport *report)
{
    if (!report || !report->territory)
        return;
    draw_shade(cr, view, report->territory);
    draw_gaps(cr, view, report->gaps);
}
