#include "tools/ghost.h"

#include "draw/cell.h"
#include "draw/pictures.h"

#include <math.h>

enum {
    /* Past this many cells in view, a mask is drawn as a picture and not edge by edge. */
    MOST_TRACED_CELLS = 20000,
    MOST_GHOST_TILES = 1024,
    /* The widget px that one pixel of such a picture covers at least. */
    COARSEST_DOT = 2,
};

#define TINT 0.2
#define GHOST 0.65

typedef struct {
    cairo_t *cr;
    const EdView *view;
    EdSurface surface;
} Sheet;

static EdColour colour_of(const EdView *view, EdCellsLook look)
{
    return ed_ink(view, look == ED_CELLS_TO_ERASE ? ED_INK_BAD : ED_INK_ACCENT);
}

static EdBox widget_box(const Sheet *sheet, chf_area area)
{
    return ed_view_box_to_widget(sheet->view, ed_surface_box(sheet->surface, area));
}

static void path_run(chf_area run, void *data)
{
    const Sheet *sheet = data;
    ed_path_box(sheet->cr, sheet->view, ed_surface_box(sheet->surface, run));
}

/* As a thin box on whole px, which cairo fills many times faster than it strokes a line. */
static void path_edge(chf_place from, chf_place to, void *data)
{
    const Sheet *sheet = data;
    const chf_area line = {from.column, from.row, to.column - from.column, to.row - from.row};
    const EdBox box = ed_box_grow(widget_box(sheet, line), 1);
    cairo_rectangle(sheet->cr, box.x, box.y, box.width, box.height);
}

void ed_draw_area(cairo_t *cr, const EdView *view, EdSurface surface, chf_area area,
                  EdCellsLook look)
{
    ed_path_box(cr, view, ed_surface_box(surface, area));
    ed_set_colour(cr, ed_colour_fade(colour_of(view, look), TINT));
    cairo_fill_preserve(cr);
    ed_set_colour(cr, colour_of(view, look));
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

/* Paints the source through a picture that has a pixel for every few cells of `area`. */
static void draw_sampled(const Sheet *sheet, const EdMask *cells, chf_area area)
{
    const EdBox box = widget_box(sheet, area);
    const int32_t step = (int32_t)ceil(
        COARSEST_DOT * fmax(area.columns / fmax(box.width, 1), area.rows / fmax(box.height, 1)));
    const int width = (area.columns + step - 1) / step;
    const int height = (area.rows + step - 1) / step;
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    uint8_t *pixels = cairo_image_surface_get_data(picture);
    const int stride = cairo_image_surface_get_stride(picture);
    g_autofree const uint64_t **blocks = g_new0(const uint64_t *, (size_t)width);
    for (int y = 0; pixels && y < height; y++, pixels += stride) {
        const int32_t row = area.row + y * step;
        const uint32_t in_block = (uint32_t)row % ED_MASK_BLOCK;
        for (int x = 0; x < width; x++) {
            const int32_t column = area.column + x * step;
            const uint32_t bit = (uint32_t)column % ED_MASK_BLOCK;
            if (y == 0 || in_block < (uint32_t)step)
                blocks[x] = x == 0 || bit < (uint32_t)step ? ed_mask_block(cells, column, row)
                                                           : blocks[x - 1];
            pixels[x] = blocks[x][in_block] >> bit & 1 ? 0xff : 0;
        }
    }
    cairo_surface_mark_dirty(picture);

    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(picture);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
    cairo_save(sheet->cr);
    cairo_translate(sheet->cr, box.x, box.y);
    cairo_scale(sheet->cr, fmax(box.width, 1) / width, fmax(box.height, 1) / height);
    cairo_mask(sheet->cr, pattern);
    cairo_restore(sheet->cr);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(picture);
}

static chf_area shown_part(const Sheet *sheet, const EdMask *cells)
{
    return chf_area_intersect(ed_mask_bounds(cells),
                              ed_surface_visible(sheet->surface, sheet->view));
}

void ed_draw_cells(cairo_t *cr, const EdView *view, EdSurface surface, const EdMask *cells,
                   EdCellsLook look)
{
    Sheet sheet = {cr, view, surface};
    const EdColour colour = colour_of(view, look);
    const chf_area area = shown_part(&sheet, cells);
    if (chf_area_is_empty(area))
        return;
    if ((int64_t)area.columns * area.rows > MOST_TRACED_CELLS &&
        ed_mask_count(cells) > MOST_TRACED_CELLS / 4) {
        ed_set_colour(cr, ed_colour_fade(colour, 2 * TINT));
        draw_sampled(&sheet, cells, area);
        return;
    }
    ed_mask_foreach_run(cells, area, path_run, &sheet);
    ed_set_colour(cr, ed_colour_fade(colour, look == ED_CELLS_TO_PAINT ? TINT / 2 : TINT));
    cairo_fill(cr);
    ed_mask_foreach_edge(cells, area, path_edge, &sheet);
    ed_set_colour(cr, colour);
    cairo_fill(cr);
}

typedef struct {
    Sheet sheet;
    const EdPaint *paint;
    const EdStampReader *reader;
    bool of_types;
} Ghost;

static void draw_ghost_run(chf_area run, void *data)
{
    const Ghost *ghost = data;
    const Sheet *sheet = &ghost->sheet;
    EdPictures *pictures = ed_document_get_pictures(sheet->surface.document);
    uint32_t values[ED_MASK_BLOCK];
    ed_paint_values(ghost->paint, ghost->reader, run, values);
    for (int32_t i = 0; i < run.columns; i++) {
        const chf_area cell = {run.column + i, run.row, 1, 1};
        if (values[i] == 0 || values[i] == ED_NO_TILE)
            continue;
        if (ghost->of_types) {
            ed_path_cell(sheet->cr, values[i], widget_box(sheet, cell));
            continue;
        }
        const chf_tile_ref tile = chf_map_tile(ed_stamp_map(ghost->paint->stamp), values[i]);
        if (tile.tileset) {
            const EdBox box = ed_tile_box(pictures, tile, ed_surface_box(sheet->surface, cell));
            ed_draw_tile(sheet->cr, pictures, tile, ed_view_box_to_widget(sheet->view, box), GHOST);
        }
    }
}

void ed_draw_ghost(cairo_t *cr, const EdView *view, EdSurface surface, const EdMask *cells,
                   const EdPaint *paint)
{
    const EdStamp *stamp = paint->stamp;
    const bool erases = !stamp && paint->cell == CHF_EMPTY;
    const bool of_types = !stamp || (!surface.art && ed_stamp_has_types(stamp));
    Ghost ghost = {{cr, view, surface}, paint, NULL, of_types};
    const chf_area area = shown_part(&ghost.sheet, cells);
    if (!erases && MIN((uint64_t)area.columns * (uint64_t)area.rows, ed_mask_count(cells)) <=
                       MOST_GHOST_TILES) {
        g_autoptr(EdStampReader) reader = NULL;
        if (stamp)
            reader = of_types ? ed_stamp_read_types(stamp) : ed_stamp_read_tiles(stamp, NULL);
        ghost.reader = reader;
        if (stamp && of_types) {
            /* Its floor, too, replaces what is there. */
            ed_mask_foreach_run(cells, area, path_run, &ghost.sheet);
            ed_set_ink(cr, view, ED_INK_FLOOR, GHOST);
            cairo_fill(cr);
        }
        ed_mask_foreach_run(cells, area, draw_ghost_run, &ghost);
        ed_set_ink(cr, view, ED_INK_ACCENT, GHOST * 0.8);
        cairo_fill(cr);
    }
    ed_draw_cells(cr, view, surface, cells, erases ? ED_CELLS_TO_ERASE : ED_CELLS_TO_PAINT);
}

void ed_draw_size(cairo_t *cr, const EdView *view, EdPoint pointer, double width, double height)
{
    g_autofree char *text = g_strdup_printf("%.6g × %.6g", width, height);
    const EdPoint at = ed_view_to_widget(view, pointer.x, pointer.y);
    ed_draw_label(cr, view, (EdPoint){at.x + 10, at.y + 22}, ED_LABEL_RIGHT,
                  ed_ink(view, ED_INK_TEXT), text);
}
