/* Placing objects: a preset of a class, a plain shape, or a tile. */
#include "draw/pictures.h"
#include "tools/ghost.h"
#include "tools/objects.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

static const chf_preset plain_shapes[] = {
    {"rectangle", .shape = CHF_OBJECT_RECTANGLE, .columns = 1, .rows = 1},
    {"ellipse", .shape = CHF_OBJECT_ELLIPSE, .columns = 1, .rows = 1},
    {"point", .shape = CHF_OBJECT_POINT},
    {"polyline", .shape = CHF_OBJECT_POLYLINE},
    {"polygon", .shape = CHF_OBJECT_POLYGON},
    {"tile", .shape = CHF_OBJECT_TILE},
};

/* What is being placed. A plain shape has no label, and its class means nothing. */
static const chf_preset *preset_in_hand(EdToolbox *toolbox)
{
    for (size_t i = 0; i < G_N_ELEMENTS(plain_shapes); i++)
        if (g_str_equal(toolbox->placing, plain_shapes[i].name))
            return &plain_shapes[i];
    const chf_preset *preset = chf_preset_find(toolbox->placing);
    return preset ? preset : &plain_shapes[0];
}

static bool is_path(const chf_preset *preset)
{
    return !preset->label &&
           (preset->shape == CHF_OBJECT_POLYLINE || preset->shape == CHF_OBJECT_POLYGON);
}

/* The first tile of the stamp in hand, as the stamp's own map knows it. */
static chf_tile_ref tile_in_hand(EdToolbox *toolbox)
{
    if (!toolbox->art_stamp)
        return (chf_tile_ref){0};
    g_autoptr(EdStampReader) reader = ed_stamp_read_tiles(toolbox->art_stamp, NULL);
    chf_gid gid;
    ed_stamp_repeat(reader, (chf_place){0, 0}, (chf_area){0, 0, 1, 1}, &gid);
    return chf_map_tile(ed_stamp_map(toolbox->art_stamp), gid == ED_NO_TILE ? 0 : gid);
}

/* ---- With one click or drag ---- */

typedef struct {
    EdDrag drag;
    EdPoint pressed;
    bool dragged;
} Placing;

/* The map px that a click would fill. For a probe, its start and its run. */
static EdBox clicked_box(EdToolbox *toolbox, EdPoint at)
{
    const chf_map *map = ed_document_get_map(toolbox->document);
    const chf_preset *preset = preset_in_hand(toolbox);
    const EdModifiers modifiers = toolbox->pointer.modifiers;
    EdPoint size = {round(preset->columns * map->cell_width),
                    round(preset->rows * map->cell_height)};
    if (preset->shape == CHF_OBJECT_TILE && tile_in_hand(toolbox).tileset) {
        const EdBitmap bitmap =
            ed_pictures_tile(ed_document_get_pictures(toolbox->document), tile_in_hand(toolbox));
        size = (EdPoint){bitmap.width, bitmap.height};
    } else if (preset->shape == CHF_OBJECT_RECTANGLE) {
        size = (EdPoint){fmax(size.x, 1), fmax(size.y, 1)};
    }
    const EdBox box = {at.x - size.x / 2, at.y - size.y / 2, size.x, size.y};
    const EdPoint corner = ed_snap_hitbox(toolbox, box, modifiers);
    return (EdBox){corner.x, corner.y, size.x, size.y};
}

static EdBox placed_box(const Placing *self)
{
    EdToolbox *toolbox = self->drag.toolbox;
    const chf_object_shape shape = preset_in_hand(toolbox)->shape;
    const EdModifiers modifiers = toolbox->pointer.modifiers;
    const EdPoint at = ed_pointer_point(&toolbox->pointer);
    if (shape == CHF_OBJECT_POINT || shape == CHF_OBJECT_TILE)
        return clicked_box(toolbox, at);
    const EdPoint from = ed_snap_point(toolbox, self->pressed, modifiers);
    const EdPoint to = ed_snap_point(toolbox, at, modifiers);
    if (!self->dragged || (from.x == to.x && from.y == to.y))
        return clicked_box(toolbox, self->pressed);
    if (shape == CHF_OBJECT_POLYLINE)
        return (EdBox){from.x, from.y, to.x - from.x, to.y - from.y};
    const EdPoint step = ed_snap_step(toolbox, modifiers);
    const EdBox box = ed_box_between(from, to);
    return (EdBox){box.x, box.y, fmax(box.width, round(step.x)), fmax(box.height, round(step.y))};
}

static void draw_box(EdToolbox *toolbox, cairo_t *cr, const EdView *view, EdBox box)
{
    const chf_object_shape shape = preset_in_hand(toolbox)->shape;
    const EdBox shown = ed_view_box_to_widget(view, box);
    if (shape == CHF_OBJECT_TILE && tile_in_hand(toolbox).tileset)
        ed_draw_tile(cr, ed_document_get_pictures(toolbox->document), tile_in_hand(toolbox), shown,
                     0.7);

    const chf_layer layer = {0};
    const chf_vertex ends[] = {{0, 0}, {box.width, box.height}};
    const bool is_line = shape == CHF_OBJECT_POLYLINE;
    const chf_object sketch = {
        .layer = &layer,
        .shape = shape == CHF_OBJECT_TILE ? CHF_OBJECT_RECTANGLE : shape,
        .x = box.x,
        .y = box.y,
        .width = box.width,
        .height = box.height,
        .points = ends,
        .point_count = is_line ? 2 : 0,
    };
    ed_path_object(cr, view, &sketch);
    ed_set_ink(cr, view, ED_INK_ACCENT, 0.2);
    cairo_fill_preserve(cr);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 1.5);
}

static const chf_object *find_player(const chf_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        for (const chf_object *object = map->layers[i]->first_object; object; object = object->next)
            if (ed_object_is_of(object, CHF_CLASS_PLAYER))
                return object;
    return NULL;
}

static const chf_object *add_tile(EdToolbox *toolbox, const chf_layer *layer, chf_extent box)
{
    chf_map *map = ed_document_get_map(toolbox->document);
    g_autoptr(EdStampReader) reader =
        tile_in_hand(toolbox).tileset ? ed_stamp_read_tiles(toolbox->art_stamp, map) : NULL;
    if (!reader)
        return NULL;
    chf_gid gid;
    ed_stamp_repeat(reader, (chf_place){0, 0}, (chf_area){0, 0, 1, 1}, &gid);
    const chf_tileset *tileset = chf_map_tile(map, gid).tileset;
    box.x += tileset->anchor_x * box.width;
    box.y += tileset->anchor_y * box.height;
    const chf_object *object = chf_map_add_object(map, layer, CHF_OBJECT_TILE, box);
    chf_map_set_object_gid(map, object, gid);
    return object;
}

/* A level has one player, so placing another moves that one. */
static bool move_player(EdToolbox *toolbox, const Placing *self, EdBox box)
{
    chf_map *map = ed_document_get_map(toolbox->document);
    const chf_object *player = find_player(map);
    if (!player)
        return false;
    ed_document_set_current_layer(toolbox->document, player->layer);
    ed_document_select_objects(toolbox->document, &player, 1);
    if (!ed_objects_can_change(toolbox))
        return true;
    if (self->dragged && player->shape == CHF_OBJECT_RECTANGLE)
        chf_map_place_object(map, player,
                             (chf_extent){player->x, player->y, box.width, box.height});
    const EdPoint centre = ed_object_centre(player);
    ed_object_move(map, player,
                   (EdPoint){round(box.x + box.width / 2 - centre.x),
                             round(box.y + box.height / 2 - centre.y)});
    return true;
}

static void place_motion(EdDrag *drag, const EdPointer *pointer)
{
    Placing *self = (Placing *)drag;
    self->dragged |= ed_pointer_distance(pointer, self->pressed) >= 2 * ED_DRAG_DISTANCE;
}

static void place_end(EdDrag *drag, bool keep)
{
    const Placing *self = (const Placing *)drag;
    EdToolbox *toolbox = drag->toolbox;
    EdDocument *document = toolbox->document;
    chf_map *map = ed_document_get_map(document);
    const chf_preset *preset = preset_in_hand(toolbox);
    if (!keep)
        return;
    const EdBox box = placed_box(self);
    ed_document_begin(document, _("Place Object"));
    if (preset->label && preset->class_id == CHF_CLASS_PLAYER && move_player(toolbox, self, box)) {
        ed_document_commit(document);
        return;
    }

    const chf_layer *layer = ed_toolbox_need_object_layer(toolbox);
    const chf_extent own = {box.x - layer->shown.offset_x, box.y - layer->shown.offset_y, box.width,
                            box.height};
    const chf_object *object = preset->label ? chf_map_add_preset(map, layer, preset, own)
                               : preset->shape == CHF_OBJECT_TILE
                                   ? add_tile(toolbox, layer, own)
                                   : chf_map_add_object(map, layer, preset->shape, own);
    if (object)
        ed_document_select_objects(document, &object, 1);
    ed_toolbox_end_painting(toolbox, object != NULL);
}

static void place_draw_drag(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Placing *self = (const Placing *)drag;
    const EdBox box = placed_box(self);
    draw_box(drag->toolbox, cr, view, box);
    if (self->dragged && box.width != 0 && box.height != 0)
        ed_draw_size(cr, view, ed_pointer_point(&drag->toolbox->pointer), fabs(box.width),
                     fabs(box.height));
}

/* ---- A click for each vertex ---- */

typedef struct {
    EdDrag drag;
    chf_object_shape shape;
    GArray *points;  /* of EdPoint, in map px */
    EdPoint next;    /* where a click would add one */
    uint32_t walker; /* the id of the event whose route it will be, or 0 */
} Tracing;

static EdPoint *point_at(const Tracing *self, guint index)
{
    return &g_array_index(self->points, EdPoint, index);
}

static void trace_motion(EdDrag *drag, const EdPointer *pointer)
{
    Tracing *self = (Tracing *)drag;
    /* Steps are counted from the first vertex, which may be an event's centre and off the lines. */
    const EdPoint first = *point_at(self, 0);
    const EdPoint way = ed_snap_point(
        drag->toolbox, (EdPoint){pointer->x - first.x, pointer->y - first.y}, pointer->modifiers);
    self->next = (EdPoint){first.x + way.x, first.y + way.y};
}

static bool is_next(const Tracing *self, guint index)
{
    return self->next.x == point_at(self, index)->x && self->next.y == point_at(self, index)->y;
}

static bool trace_click(EdDrag *drag, const EdPointer *pointer)
{
    Tracing *self = (Tracing *)drag;
    trace_motion(drag, pointer);
    if (is_next(self, self->points->len - 1))
        return self->points->len == 1;
    if (self->shape == CHF_OBJECT_POLYGON && is_next(self, 0))
        return false;
    g_array_append_val(self->points, self->next);
    return true;
}

static void trace_end(EdDrag *drag, bool keep)
{
    const Tracing *self = (const Tracing *)drag;
    EdDocument *document = drag->toolbox->document;
    chf_map *map = ed_document_get_map(document);
    g_autoptr(GArray) points = self->points;
    if (!keep || points->len < (self->shape == CHF_OBJECT_POLYGON ? 3U : 2U))
        return;
    ed_document_begin(document, _("Place Object"));
    const chf_object *path = ed_objects_add_path(map, ed_toolbox_need_object_layer(drag->toolbox),
                                                 self->shape, point_at(self, 0), points->len);
    const chf_object *walker = self->walker ? chf_map_find_object(map, self->walker) : NULL;
    if (walker)
        ed_object_set_route(map, walker, path);
    ed_document_select_objects(document, &path, 1);
    ed_document_commit(document);
}

static void trace_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Tracing *self = (const Tracing *)drag;
    for (guint i = 0; i < self->points->len; i++)
        ed_path_line(cr, view, *point_at(self, i),
                     i + 1 < self->points->len ? *point_at(self, i + 1) : self->next);
    if (self->shape == CHF_OBJECT_POLYGON)
        ed_path_line(cr, view, self->next, *point_at(self, 0));
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 2);
    for (guint i = 0; i < self->points->len; i++) {
        const EdPoint point = *point_at(self, i);
        ed_path_box(cr, view, ed_box_grow((EdBox){point.x, point.y, 0, 0}, 3 / view->zoom));
    }
    ed_fill_outlined(cr, view, ed_ink(view, ED_INK_ACCENT));
}

static bool wants_route(const chf_object *object)
{
    return ed_object_is_of(object, CHF_CLASS_EVENT) && !ed_object_route(object) &&
           chf_properties_bool(chf_object_properties(object), "solid", false);
}

static EdDrag *begin_path(EdToolbox *toolbox, const EdPointer *pointer, chf_object_shape shape)
{
    static const EdDragKind kind = {
        trace_motion, trace_end, trace_click, trace_draw,
        N_("Click to add a vertex · Enter, a double click or a right click completes it")};
    const chf_object *walker =
        shape == CHF_OBJECT_POLYLINE ? ed_object_at(toolbox->document, pointer, wants_route) : NULL;
    const EdPoint first =
        walker ? ed_object_centre(walker)
               : ed_snap_point(toolbox, ed_pointer_point(pointer), pointer->modifiers);
    Tracing *self = g_new(Tracing, 1);
    *self = (Tracing){
        {&kind, toolbox},        shape, g_array_new(FALSE, FALSE, sizeof(EdPoint)), first,
        walker ? walker->id : 0,
    };
    g_array_append_val(self->points, first);
    return &self->drag;
}

/* ---- The tool ---- */

static EdDrag *begin_placing(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {place_motion, place_end, .draw = place_draw_drag};
    const chf_preset *preset = preset_in_hand(toolbox);
    const chf_layer *layer = ed_document_get_current_layer(toolbox->document);
    if (ed_toolbox_is_on_objects(toolbox) && (layer->shown.locked || !layer->shown.visible)) {
        g_autofree char *why = g_strdup_printf(
            layer->shown.locked ? _("“%s” is locked") : _("“%s” is hidden"), layer->name);
        ed_toolbox_refuse(toolbox, why);
        return NULL;
    }
    if (preset->shape == CHF_OBJECT_TILE && !tile_in_hand(toolbox).tileset) {
        ed_toolbox_refuse(toolbox, _("Pick a tile in the Tiles panel first"));
        return NULL;
    }
    if (is_path(preset))
        return begin_path(toolbox, pointer, preset->shape);
    Placing *self = g_new(Placing, 1);
    *self = (Placing){{&kind, toolbox}, ed_pointer_point(pointer), false};
    return &self->drag;
}

static EdDrag *place_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    EdDrag *handle = ed_handles_press(toolbox, pointer);
    return handle || pointer->clicks > 1 ? handle : begin_placing(toolbox, pointer);
}

void ed_place_click(EdToolbox *toolbox)
{
    toolbox->drag = begin_placing(toolbox, &toolbox->pointer);
    if (toolbox->drag && !toolbox->drag->kind->click)
        ed_toolbox_end_drag(toolbox, true);
}

static void place_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    if (!ed_handles_cursor(toolbox))
        draw_box(toolbox, cr, view, clicked_box(toolbox, ed_pointer_point(&toolbox->pointer)));
}

const EdTool ed_place_tool = {
    ED_WORKS_ON_OBJECTS,
    .hint = N_("Click to place, or drag out a size · Alt snaps to pixels"),
    .press = place_press,
    .draw = place_draw,
    .cursor = ed_handles_cursor,
};
