#include "draw/ink.h"
#include "draw/layers.h"
#include "draw/pen.h"
#include "draw/text.h"

enum {
    SMALLEST_SHAPE = 4, /* widget px; anything less is a dot */
    SMALLEST_TEXT = 3,  /* device px */
    MARK_RADIUS = 4,
    MOST_NAMES = 60,
    SMALLEST_NAMED_CELL = 12,
};

/* One layer's objects on their way to a patch. `cr` is in the patch's pixels. */
typedef struct {
    EdPainter *painter;
    const EdPatch *patch;
    cairo_t *cr;
    EdPoint offset; /* map px */
    EdWash wash;
    EdColour colour; /* of shapes */
    double scale;    /* device px for each widget px */
} Pass;

static EdColour colour_of(const chf_layer *layer)
{
    const chf_color color = layer->color;
    return (EdColour){color.red / 255.0, color.green / 255.0, color.blue / 255.0, 1};
}

/* Leaves `cr` in px from the object's x and y, turned with it, until it is restored. */
static void enter_object(const Pass *pass, const chf_object *object)
{
    const EdPatch *patch = pass->patch;
    cairo_save(pass->cr);
    cairo_translate(pass->cr, (object->x + pass->offset.x) * patch->density - patch->left,
                    (object->y + pass->offset.y) * patch->density - patch->top);
    cairo_scale(pass->cr, patch->density, patch->density);
    cairo_rotate(pass->cr, object->rotation * G_PI / 180);
}

static void paint_tile(const Pass *pass, const EdPlacedObject *placed, EdBox box, EdWash wash)
{
    EdPainter *painter = pass->painter;
    const chf_object *object = placed->object;
    if (object->gid & CHF_GID_NUMBER) {
        const EdSprite *sprite = ed_sprites_get(painter->sprites, object->gid, &painter->clock);
        const bool sharp = !painter->screen || pass->patch->density >= 1 ||
                           fmax(box.width - sprite->box.width, box.height - sprite->box.height) < 1;
        const bool tiny = fmax(box.width, box.height) * pass->patch->density < SMALLEST_SHAPE;
        if (tiny || (sharp && object->rotation == 0 && object->width >= 0 && object->height >= 0)) {
            ed_patch_blit(pass->patch, &sprite->source, box, wash);
            return;
        }
    }

    const chf_tile_ref tile = ed_tile_at_time(chf_object_tile(object), &painter->clock);
    const bool tinted = !ed_wash_is_plain((EdWash){255, wash.tint});
    EdPatch sheet = *pass->patch;
    Pass own = *pass;
    if (tinted) {
        sheet.bitmap = ed_bitmap_new(sheet.bitmap.width, sheet.bitmap.height);
        own.cr = ed_bitmap_context(sheet.bitmap);
    }
    enter_object(&own, object);
    ed_draw_tile(own.cr, painter->pictures, tile, ed_object_local_box(painter->pictures, object),
                 tinted ? 1 : wash.opacity / 255.0);
    cairo_restore(own.cr);
    if (tinted) {
        cairo_destroy(own.cr);
        ed_patch_blit(pass->patch, &(EdSource){.bitmap = sheet.bitmap}, ed_patch_box(&sheet), wash);
        g_free(sheet.bitmap.pixels);
    }
}

static void path_round_box(cairo_t *cr, EdBox box, EdPoint radius)
{
    const EdPoint far = {box.width - radius.x, box.height - radius.y};
    const EdPoint centres[] = {far, {radius.x, far.y}, radius, {far.x, radius.y}};
    EdPen pen = ed_pen_start(cr);
    for (int i = 0; i < 4; i++)
        ed_pen_arc(&pen, centres[i], radius, i * G_PI_2, G_PI_2);
    ed_pen_close(&pen);
}

static void path_shape(const Pass *pass, const chf_object *object)
{
    cairo_t *cr = pass->cr;
    const EdBox box = {0, 0, object->width, object->height};
    const bool has_area = box.width > 1e-3 && box.height > 1e-3;
    const double half_side = fmin(box.width, box.height) / 2;
    enter_object(pass, object);
    if (object->shape == CHF_OBJECT_POLYGON || object->shape == CHF_OBJECT_POLYLINE) {
        EdPen pen = ed_pen_start(cr);
        for (size_t i = 0; i < object->point_count; i++)
            ed_pen_line_to(&pen, object->points[i].x, object->points[i].y);
        if (object->shape == CHF_OBJECT_POLYGON)
            ed_pen_close(&pen);
    } else if (object->shape == CHF_OBJECT_ELLIPSE && has_area) {
        path_round_box(cr, box, (EdPoint){box.width / 2, box.height / 2});
    } else if (object->shape == CHF_OBJECT_CAPSULE && has_area) {
        path_round_box(cr, box, (EdPoint){half_side, half_side});
    } else {
        ed_path_rectangle(cr, box.width, box.height);
    }
    cairo_restore(cr);
}

/* A box that does not turn has its lines on whole pixels, and costs a tenth as much. */
static void paint_upright_box(const Pass *pass, EdBox box, EdColour colour)
{
    const EdBox outer = ed_box_grow(ed_patch_snap(pass->patch, box), pass->scale);
    const double line = 2 * pass->scale;
    const EdBox inner = ed_box_grow(outer, -line);
    const uint32_t pixel = ed_colour_pixel(colour);
    ed_patch_fill(pass->patch, inner, ed_pixel_fade(pixel, 50));
    ed_patch_fill(pass->patch, (EdBox){outer.x, outer.y, outer.width, line}, pixel);
    ed_patch_fill(pass->patch, (EdBox){outer.x, inner.y + inner.height, outer.width, line}, pixel);
    ed_patch_fill(pass->patch, (EdBox){outer.x, inner.y, line, inner.height}, pixel);
    ed_patch_fill(pass->patch, (EdBox){inner.x + inner.width, inner.y, line, inner.height}, pixel);
}

static void paint_shape(const Pass *pass, const chf_object *object, EdBox box, double alpha)
{
    cairo_t *cr = pass->cr;
    const EdPatch *patch = pass->patch;
    const chf_map *map = pass->painter->map;
    const EdColour colour = ed_colour_fade(pass->colour, alpha);
    const double zoom = patch->density / pass->scale;
    const bool is_mark = box.width == 0 && box.height == 0;
    if ((is_mark ? map->cell_width : fmax(box.width, box.height)) * zoom < SMALLEST_SHAPE) {
        EdBox dot = ed_patch_snap(patch, box);
        dot.width = fmax(dot.width, pass->scale);
        dot.height = fmax(dot.height, pass->scale);
        ed_patch_fill(patch, dot, ed_colour_pixel(colour));
        return;
    }
    if (!is_mark && object->shape == CHF_OBJECT_RECTANGLE && object->rotation == 0) {
        paint_upright_box(pass, box, colour);
        return;
    }

    if (is_mark)
        cairo_arc(cr, ed_patch_x(patch, box.x), ed_patch_y(patch, box.y), MARK_RADIUS * pass->scale,
                  0, 2 * G_PI);
    else
        path_shape(pass, object);
    if (is_mark || object->shape != CHF_OBJECT_POLYLINE) {
        ed_set_colour(cr, ed_colour_fade(colour, is_mark ? 0.6 : 0.2));
        cairo_fill_preserve(cr);
    }
    ed_set_colour(cr, colour);
    cairo_stroke(cr);
}

static void paint_object(const Pass *pass, const EdPlacedObject *placed)
{
    const chf_object *object = placed->object;
    const EdBox box = {placed->box.x + pass->painter->shift.x,
                       placed->box.y + pass->painter->shift.y, placed->box.width,
                       placed->box.height};
    EdWash wash = pass->wash;
    wash.opacity = (uint32_t)lround(wash.opacity * CLAMP(object->opacity, 0, 1));
    if (object->shape == CHF_OBJECT_TILE) {
        paint_tile(pass, placed, box, wash);
    } else if (object->shape != CHF_OBJECT_TEXT) {
        if (pass->painter->shapes)
            paint_shape(pass, object, box, wash.opacity / 255.0);
    } else if (box.height * pass->patch->density >= SMALLEST_TEXT) {
        enter_object(pass, object);
        ed_draw_text(pass->cr, object, wash.opacity / 255.0);
        cairo_restore(pass->cr);
    }
}

static gint compare_depths(gconstpointer first, gconstpointer second)
{
    const double a = (*(const EdPlacedObject *const *)first)->object->y;
    const double b = (*(const EdPlacedObject *const *)second)->object->y;
    return (a > b) - (a < b);
}

void ed_paint_objects(EdPainter *painter, const EdPatch *patch, const chf_layer *layer, EdWash wash)
{
    Pass pass = {
        .painter = painter,
        .patch = patch,
        .offset = {layer->shown.offset_x + painter->shift.x,
                   layer->shown.offset_y + painter->shift.y},
        .wash = wash,
        .colour = colour_of(layer),
        .scale = painter->screen ? painter->screen->scale : 1,
    };
    EdBox near = ed_box_grow(ed_patch_box(patch), ED_OBJECT_MARGIN * pass.scale / patch->density);
    near.x -= painter->shift.x;
    near.y -= painter->shift.y;

    const GArray *placed = ed_object_index_near(painter, layer);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < placed->len; i++)
        if (ed_boxes_meet(g_array_index(placed, EdPlacedObject, i).box, near))
            g_ptr_array_add(shown, &g_array_index(placed, EdPlacedObject, i));
    if (shown->len == 0)
        return;
    if (layer->draws_top_down)
        g_ptr_array_sort(shown, compare_depths);

    pass.cr = ed_bitmap_context(patch->bitmap);
    cairo_set_line_width(pass.cr, 2 * pass.scale);
    cairo_set_line_join(pass.cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(pass.cr, CAIRO_LINE_CAP_ROUND);
    for (guint i = 0; i < shown->len; i++)
        paint_object(&pass, shown->pdata[i]);
    cairo_destroy(pass.cr);
}

void ed_draw_object_names(EdPainter *painter, cairo_t *cr)
{
    const EdView *view = painter->screen;
    const chf_map *map = painter->map;
    if (MAX(map->cell_width, map->cell_height) * view->zoom < SMALLEST_NAMED_CELL)
        return;

    const EdBox shown = ed_view_visible_box(view);
    const EdPlacedObject *named[MOST_NAMES];
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->kind != CHF_LAYER_OBJECTS || !layer->shown.visible)
            continue;
        const GArray *placed = ed_object_index_near(painter, layer);
        for (guint k = 0; k < placed->len; k++) {
            const EdPlacedObject *entry = &g_array_index(placed, EdPlacedObject, k);
            if (!ed_boxes_meet(entry->box, shown) || !*entry->object->name || entry->has_class)
                continue;
            if (count == MOST_NAMES)
                return;
            named[count++] = entry;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const EdBox box = named[i]->box;
        ed_draw_label(cr, view, ed_view_to_widget(view, box.x + box.width / 2, box.y),
                      ED_LABEL_ABOVE, ed_ink(view, ED_INK_TEXT), named[i]->object->name);
    }
}
