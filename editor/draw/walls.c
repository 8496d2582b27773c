#include "draw/walls.h"

#include "draw/cell.h"
#include "draw/ink.h"

/* Sizes of a cell in widget px, from which on each detail is drawn. */
enum {
    SHAPED_CELL = 7,
    RULED_CELL = 7,
    RAISED_CELL = 14,
    BEVELLED_CELL = 22,
};

static double cell_size(const EdWalls *walls, const EdPatch *patch)
{
    return MIN(chf_grid_cell_width(walls->grid), chf_grid_cell_height(walls->grid)) *
           patch->density / walls->view->scale;
}

static EdBox area_pixels(const EdWalls *walls, const EdPatch *patch, chf_area area)
{
    return ed_patch_snap(patch, ed_area_box(area, chf_grid_cell_width(walls->grid),
                                            chf_grid_cell_height(walls->grid)));
}

/* The cells within `margin` device px of the patch, be they in the map or not. */
static chf_area cells_near(const EdWalls *walls, const EdPatch *patch, double margin)
{
    return ed_box_area(ed_box_grow(ed_patch_box(patch), margin / patch->density),
                       chf_grid_cell_width(walls->grid), chf_grid_cell_height(walls->grid));
}

static chf_area map_cells_near(const EdWalls *walls, const EdPatch *patch, double margin)
{
    return chf_area_intersect(cells_near(walls, patch, margin), chf_grid_bounds(walls->grid));
}

void ed_paint_ground(const EdWalls *walls, const EdPatch *patch, chf_color background)
{
    const EdBox floor = area_pixels(walls, patch, chf_grid_bounds(walls->grid));
    const EdBox all = {0, 0, patch->bitmap.width, patch->bitmap.height};
    if (floor.x > 0 || floor.y > 0 || floor.x + floor.width < all.width ||
        floor.y + floor.height < all.height) {
        ed_patch_fill(patch, all, ed_colour_pixel(ed_ink(walls->view, ED_INK_BACKDROP)));
        ed_patch_fill(patch, ed_box_grow(floor, walls->view->scale),
                      ed_colour_pixel(ed_ink(walls->view, ED_INK_GRID)));
    }
    ed_patch_fill(patch, floor,
                  ed_pixel_over(ed_pixel_of_color(background),
                                ed_colour_pixel(ed_ink(walls->view, ED_INK_FLOOR))));
}

/* A sample of the walls along one axis: its cell, from the first of the grid or -1 outside, and
 * which half of the cell it is in. */
typedef struct {
    int32_t cell;
    int32_t half;
} Sample;

static Sample sample_at(double pixel, double cell_pixels, int32_t first, int32_t count)
{
    const double place = pixel / cell_pixels - first;
    if (!(place >= 0 && place < count))
        return (Sample){-1, 0};
    return (Sample){(int32_t)place, (int32_t)(place * 2) & 1};
}

/* For each cell type, how many halves of each of its quarters are wall. */
static void measure_quarters(uint8_t halves[CHF_CELL_TYPES][4])
{
    for (int cell = 0; cell < CHF_CELL_TYPES; cell++) {
        const chf_shape *shape = chf_cell_shape((chf_cell)cell);
        bool has[4] = {false};
        for (int i = 0; i < shape->corner_count; i++)
            has[shape->corners[i].y * 2 + shape->corners[i].x] = true;
        for (int quarter = 0; quarter < 4; quarter++)
            halves[cell][quarter] =
                (uint8_t)(has[quarter] + (has[quarter] && has[quarter ^ 1] && has[quarter ^ 2]));
    }
}

/* Small cells, from two samples in each pixel. With `atop`, only where the patch has something. */
static void shade_walls(const EdWalls *walls, const EdPatch *patch, EdColour colour, bool atop)
{
    const chf_area bounds = chf_grid_bounds(walls->grid);
    const double width = chf_grid_cell_width(walls->grid) * patch->density;
    const double height = chf_grid_cell_height(walls->grid) * patch->density;
    uint8_t halves[CHF_CELL_TYPES][4];
    measure_quarters(halves);
    uint32_t shades[5];
    for (int i = 0; i < 5; i++)
        shades[i] = ed_colour_pixel(ed_colour_fade(colour, i / 4.0));

    g_autofree Sample *columns = g_new0(Sample, 2 * (size_t)patch->bitmap.width);
    for (int32_t i = 0; i < 2 * patch->bitmap.width; i++)
        columns[i] = sample_at(patch->left + 0.25 + i * 0.5, width, bounds.column, bounds.columns);
    for (int32_t y = 0; y < patch->bitmap.height; y++) {
        const Sample upper = sample_at(patch->top + y + 0.25, height, bounds.row, bounds.rows);
        const Sample lower = sample_at(patch->top + y + 0.75, height, bounds.row, bounds.rows);
        if (upper.cell < 0 || lower.cell < 0)
            continue;
        const uint8_t *upper_cells = chf_grid_row(walls->grid, bounds.row + upper.cell);
        const uint8_t *lower_cells = chf_grid_row(walls->grid, bounds.row + lower.cell);
        uint32_t *pixels = ed_bitmap_row(patch->bitmap, y);
        for (int32_t x = 0; x < patch->bitmap.width; x++) {
            const Sample left = columns[2 * x];
            const Sample right = columns[2 * x + 1];
            if ((left.cell | right.cell) < 0)
                continue;
            uint32_t shade = shades[halves[upper_cells[left.cell]][upper.half * 2 + left.half] +
                                    halves[lower_cells[right.cell]][lower.half * 2 + right.half]];
            const uint32_t kept = ed_pixel_fade(pixels[x], 255 - (shade >> 24));
            if (atop && pixels[x] < 0xff000000U)
                shade = ed_pixel_fade(shade, pixels[x] >> 24);
            pixels[x] = shade + kept;
        }
    }
}

static void path_walls(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, chf_area area)
{
    const int32_t first_column = chf_grid_bounds(walls->grid).column;
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        const uint8_t *cells = chf_grid_row(walls->grid, row) + (area.column - first_column);
        for (int32_t i = 0, run = 1; i < area.columns; i += run) {
            for (run = 1; i + run < area.columns && cells[i + run] == cells[i] &&
                          (cells[i] == CHF_SOLID || cells[i] == CHF_EMPTY);)
                run++;
            if (cells[i] != CHF_EMPTY)
                ed_path_cell(cr, (chf_cell)cells[i],
                             area_pixels(walls, patch, (chf_area){area.column + i, row, run, 1}));
        }
    }
}

static int32_t sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

/* Adds the part of an edge that is in `area`. A diagonal bends at every cell corner, as the walls
 * do, which lie on whole pixels. */
static void path_edge(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, chf_edge edge,
                      chf_area area)
{
    const int32_t width = chf_grid_cell_width(walls->grid);
    const int32_t height = chf_grid_cell_height(walls->grid);
    const chf_place step = {sign(edge.to.x - edge.from.x), sign(edge.to.y - edge.from.y)};
    const chf_place end = {edge.to.x / width, edge.to.y / height};
    const chf_area corners = {area.column, area.row, area.columns + 1, area.rows + 1};
    bool drawing = false;
    for (chf_place at = {edge.from.x / width, edge.from.y / height};;
         at.column += step.column, at.row += step.row) {
        const bool last = at.column == end.column && at.row == end.row;
        if (chf_area_contains(corners, at.column, at.row)) {
            const double x = ed_patch_x(patch, (double)at.column * width);
            const double y = ed_patch_y(patch, (double)at.row * height);
            if (drawing)
                cairo_line_to(cr, x, y);
            else
                cairo_move_to(cr, x, y);
            drawing = true;
        }
        if (last)
            break;
    }
}

static void path_edges(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, chf_area area)
{
    size_t count = 0;
    const chf_edge *edges = chf_outline_edges(walls->outline, area, &count);
    for (size_t i = 0; edges && i < count; i++)
        path_edge(cr, walls, patch, edges[i], area);
}

static cairo_t *begin_drawing(const EdPatch *patch)
{
    cairo_t *cr = ed_bitmap_context(patch->bitmap);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_tolerance(cr, 0.3);
    return cr;
}

/* `width` is in widget px. */
static void stroke_edges(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, EdColour colour,
                         double width)
{
    const double pixels = width * walls->view->scale;
    const double to_middle = fmod(pixels, 2) / 2;
    cairo_save(cr);
    cairo_translate(cr, to_middle, to_middle);
    path_edges(cr, walls, patch, map_cells_near(walls, patch, pixels + 1));
    ed_set_colour(cr, colour);
    cairo_set_line_width(cr, pixels);
    cairo_set_line_cap(cr, pixels > 1 ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_SQUARE);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void fill_walls(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, EdColour colour,
                       EdPoint shift)
{
    cairo_save(cr);
    cairo_translate(cr, shift.x, shift.y);
    path_walls(cr, walls, patch, map_cells_near(walls, patch, fmax(shift.x, shift.y) + 1));
    ed_set_colour(cr, colour);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void clip_to_map(cairo_t *cr, const EdWalls *walls, const EdPatch *patch)
{
    const EdBox inside = area_pixels(walls, patch, map_cells_near(walls, patch, 1));
    cairo_rectangle(cr, inside.x, inside.y, inside.width, inside.height);
    cairo_clip(cr);
}

/* A lighter rim inside the walls. */
static void paint_bevel(cairo_t *cr, const EdWalls *walls, const EdPatch *patch, double size,
                        double alpha)
{
    cairo_save(cr);
    path_walls(cr, walls, patch, map_cells_near(walls, patch, 1));
    cairo_clip(cr);
    stroke_edges(cr, walls, patch, (EdColour){0.85, 0.92, 1, 0.24 * alpha}, 2 * round(size / 6));
    cairo_restore(cr);
}

void ed_paint_bare_walls(const EdWalls *walls, const EdPatch *patch, double alpha)
{
    const EdView *view = walls->view;
    const double size = cell_size(walls, patch);
    const EdColour wall = ed_colour_fade(ed_ink(view, ED_INK_WALL), alpha);
    if (size < SHAPED_CELL) {
        shade_walls(walls, patch, wall, false);
        return;
    }
    cairo_t *cr = begin_drawing(patch);
    clip_to_map(cr, walls, patch);
    if (size >= RAISED_CELL && alpha == 1) {
        const double drop = round(size * view->scale / 7);
        const EdColour shadow = {0.04, 0.05, 0.14, view->dark ? 0.42 : 0.16};
        fill_walls(cr, walls, patch, shadow, (EdPoint){round(drop * 0.6), drop});
    }
    fill_walls(cr, walls, patch, wall, (EdPoint){0, 0});
    if (size >= BEVELLED_CELL)
        paint_bevel(cr, walls, patch, size, alpha);
    stroke_edges(cr, walls, patch, ed_colour_fade(ed_ink(view, ED_INK_WALL_EDGE), alpha),
                 size >= BEVELLED_CELL ? 2 : 1);
    cairo_destroy(cr);
}

void ed_paint_wall_overlay(const EdWalls *walls, const EdPatch *patch, double fill_alpha,
                           double edge_alpha)
{
    const EdColour colour = ed_ink(walls->view, fill_alpha > 0 ? ED_INK_OVERLAY : ED_INK_LINES);
    if (cell_size(walls, patch) < SHAPED_CELL) {
        if (fill_alpha > 0)
            shade_walls(walls, patch, ed_colour_fade(colour, fill_alpha), true);
        return;
    }
    cairo_t *cr = begin_drawing(patch);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    if (fill_alpha > 0)
        fill_walls(cr, walls, patch, ed_colour_fade(colour, fill_alpha), (EdPoint){0, 0});
    stroke_edges(cr, walls, patch, ed_colour_fade(colour, edge_alpha), 1);
    cairo_destroy(cr);
}

void ed_paint_collision_lines(const EdWalls *walls, const EdPatch *patch)
{
    const double size = cell_size(walls, patch);
    if (size < SHAPED_CELL)
        return;
    cairo_t *cr = begin_drawing(patch);
    stroke_edges(cr, walls, patch, ed_ink(walls->view, ED_INK_LINES), size >= RAISED_CELL ? 2 : 1);
    cairo_destroy(cr);
}

void ed_paint_grid_lines(const EdWalls *walls, const EdPatch *patch, bool endless)
{
    const double size = cell_size(walls, patch);
    if (size < RULED_CELL)
        return;
    const double width = walls->view->scale;
    const chf_area area =
        endless ? cells_near(walls, patch, width + 1) : map_cells_near(walls, patch, width + 1);
    if (chf_area_is_empty(area))
        return;
    const EdBox all = area_pixels(walls, patch, area);
    const uint32_t pixel = ed_colour_pixel(
        ed_colour_fade(ed_ink(walls->view, ED_INK_GRID), fmin(1, size / (4 * RULED_CELL))));
    for (int32_t i = 0; i < area.columns; i++) {
        const double x = area_pixels(walls, patch, (chf_area){area.column + i, 0, 1, 1}).x;
        ed_patch_fill(patch, (EdBox){x, all.y, width, all.height}, pixel);
    }
    for (int32_t i = 0; i < area.rows; i++) {
        const double y = area_pixels(walls, patch, (chf_area){0, area.row + i, 1, 1}).y;
        ed_patch_fill(patch, (EdBox){all.x, y, all.width, width}, pixel);
    }
}
