#include "tools/paint.h"

#include "tools/ghost.h"

#include <glib/gi18n-lib.h>
#include <math.h>

EdPaint ed_paint_in_hand(EdToolbox *toolbox, bool erase, chf_place origin)
{
    const bool automatic = toolbox->cell == ED_CELL_AUTO;
    const chf_cell cell = automatic ? CHF_SOLID : (chf_cell)toolbox->cell;
    return (EdPaint){
        .stamp = erase ? NULL : ed_toolbox_get_stamp(toolbox),
        .origin = origin,
        .random = toolbox->random,
        .seed = toolbox->seed,
        .cell = erase ? CHF_EMPTY : cell,
        .automatic = automatic,
    };
}

static bool has_paint(EdToolbox *toolbox, bool erase)
{
    return erase || ed_document_is_on_walls(toolbox->document) || toolbox->art_stamp;
}

bool ed_paint_check(EdToolbox *toolbox, bool erase)
{
    if (!ed_toolbox_can_paint(toolbox))
        return false;
    if (!has_paint(toolbox, erase))
        ed_toolbox_refuse(toolbox, _("Pick a tile in the Tiles panel first"));
    return has_paint(toolbox, erase);
}

bool ed_paint_is_possible(EdToolbox *toolbox, bool erase)
{
    g_autofree char *obstacle = ed_surface_obstacle(ed_surface_current(toolbox->document));
    return !obstacle && has_paint(toolbox, erase);
}

EdStroke *ed_paint_new_stroke(EdToolbox *toolbox)
{
    return ed_stroke_new(ed_surface_current(toolbox->document), toolbox->corners,
                         ed_document_get_selection(toolbox->document));
}

/* ---- Mirrors ---- */

/* The area across whose centre lines paint is mirrored. The middle of an infinite map moves as it
 * is painted, so there the lines run through the origin. */
static chf_area mirror_frame(EdToolbox *toolbox)
{
    const EdMask *selection = ed_document_get_selection(toolbox->document);
    const chf_map *map = ed_document_get_map(toolbox->document);
    if (selection)
        return ed_mask_bounds(selection);
    return map->infinite ? (chf_area){0} : map->bounds;
}

/* Paint and the cells that it is for, as a mirror shows them. */
typedef struct {
    EdMask *cells;
    EdPaint paint; /* owns its stamp */
} Image;

static void clear_image(void *data)
{
    Image *image = data;
    ed_mask_unref(image->cells);
    g_clear_pointer(&image->paint.stamp, ed_stamp_unref);
}

/* The original comes last, so that it wins where they overlap. */
static GArray *mirror_images(EdToolbox *toolbox, const EdMask *cells, const EdPaint *paint)
{
    static const EdFlips all[] = {CHF_GID_FLIP_X | CHF_GID_FLIP_Y, CHF_GID_FLIP_Y, CHF_GID_FLIP_X,
                                  0};
    const EdFlips wanted =
        (toolbox->mirror_x ? CHF_GID_FLIP_X : 0) | (toolbox->mirror_y ? CHF_GID_FLIP_Y : 0);
    const chf_area frame = wanted ? mirror_frame(toolbox) : (chf_area){0};
    GArray *images = g_array_new(FALSE, FALSE, sizeof(Image));
    g_array_set_clear_func(images, clear_image);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i] & ~wanted)
            continue;
        Image image = {ed_flip_mask(cells, frame, all[i]), *paint};
        image.paint.cell = ed_flip_cell(paint->cell, all[i]);
        if (paint->stamp) {
            const chf_area size = ed_stamp_area(paint->stamp);
            const chf_area first = ed_flip_area(
                (chf_area){paint->origin.column, paint->origin.row, size.columns, size.rows}, frame,
                all[i]);
            image.paint.stamp = ed_stamp_flipped(paint->stamp, all[i]);
            image.paint.origin = (chf_place){first.column, first.row};
        }
        g_array_append_val(images, image);
    }
    return images;
}

bool ed_paint_apply(EdToolbox *toolbox, EdStroke *stroke, const EdMask *cells, const EdPaint *paint)
{
    g_autoptr(GArray) images = mirror_images(toolbox, cells, paint);
    for (guint i = 0; i < images->len; i++) {
        const Image *image = &g_array_index(images, Image, i);
        if (!ed_stroke_paint(stroke, image->cells, &image->paint))
            return false;
    }
    return true;
}

void ed_paint_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view, const EdMask *cells,
                   const EdPaint *paint)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    const EdMask *selection = ed_document_get_selection(toolbox->document);
    g_autoptr(GArray) images = mirror_images(toolbox, cells, paint);
    for (guint i = 0; i < images->len; i++) {
        const Image *image = &g_array_index(images, Image, i);
        g_autoptr(EdMask) allowed = ed_mask_copy(image->cells);
        ed_mask_clip(allowed, ed_surface_reach(surface));
        if (selection)
            ed_mask_combine(allowed, selection, ED_MASK_INTERSECT);
        ed_draw_ghost(cr, view, surface, allowed, &image->paint);
    }
}

void ed_paint_draw_mirrors(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    if (!toolbox->mirror_x && !toolbox->mirror_y)
        return;
    const EdBox frame =
        ed_surface_box(ed_surface_current(toolbox->document), mirror_frame(toolbox));
    const EdBox span = frame.width > 0 ? frame : ed_view_visible_box(view);
    const EdPoint centre = {frame.x + frame.width / 2, frame.y + frame.height / 2};
    if (toolbox->mirror_x)
        ed_path_line(cr, view, (EdPoint){centre.x, span.y},
                     (EdPoint){centre.x, span.y + span.height});
    if (toolbox->mirror_y)
        ed_path_line(cr, view, (EdPoint){span.x, centre.y},
                     (EdPoint){span.x + span.width, centre.y});
    cairo_set_dash(cr, (const double[]){10, 4, 2, 4}, 4, 0);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_SPECIAL), 1.5);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* ---- The nib ---- */

EdNib ed_paint_nib(EdToolbox *toolbox, bool erase)
{
    const EdStamp *stamp = erase ? NULL : ed_toolbox_get_stamp(toolbox);
    const chf_area size = stamp ? ed_stamp_area(stamp) : (chf_area){0};
    if (!toolbox->random && (size.columns > 1 || size.rows > 1))
        return (EdNib){size.columns, size.rows, ed_stamp_shape(stamp), false};
    const bool joined = ed_document_is_on_walls(toolbox->document) && !stamp &&
                        (erase || toolbox->cell == ED_CELL_AUTO);
    return (EdNib){toolbox->brush_size, toolbox->brush_size, NULL, joined};
}

/* Where the nib is, counted in its own strides. */
static chf_place nib_step(const EdNib *nib, chf_place origin, EdPoint position)
{
    if (!nib->shape)
        return ed_place_centred(position, nib->columns, nib->rows);
    return ed_place_at((EdPoint){(position.x - origin.column) / nib->columns,
                                 (position.y - origin.row) / nib->rows});
}

EdMask *ed_nib_sweep(const EdNib *nib, chf_place origin, EdPoint from, EdPoint to, chf_area clip)
{
    EdMask *cells = ed_mask_new();
    EdWalk walk = ed_walk(nib_step(nib, origin, from), nib_step(nib, origin, to), nib->joined);
    while (ed_walk_next(&walk)) {
        chf_area area = {walk.at.column, walk.at.row, nib->columns, nib->rows};
        if (!nib->shape) {
            ed_mask_add_area(cells, chf_area_intersect(area, clip));
            continue;
        }
        area.column = origin.column + walk.at.column * nib->columns;
        area.row = origin.row + walk.at.row * nib->rows;
        if (!chf_area_is_empty(chf_area_intersect(area, clip))) {
            g_autoptr(EdMask) copy = ed_mask_moved(nib->shape, area.column, area.row);
            ed_mask_combine(cells, copy, ED_MASK_ADD);
        }
    }
    return cells;
}
