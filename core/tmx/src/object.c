/* The views of objects. */
#include "model.h"

#include <math.h>

static const char *const shape_elements[] = {
    [CHF_OBJECT_ELLIPSE] = "ellipse",   [CHF_OBJECT_CAPSULE] = "capsule",
    [CHF_OBJECT_POINT] = "point",       [CHF_OBJECT_POLYGON] = "polygon",
    [CHF_OBJECT_POLYLINE] = "polyline", [CHF_OBJECT_TEXT] = "text",
    [CHF_OBJECT_TILE] = NULL,
};

const char *chf_tmx_shape_element(chf_object_shape shape)
{
    return shape_elements[shape];
}

static chf_object_shape shape_of(const chf_node *node)
{
    return (chf_object_shape)chf_tmx_choice(chf_node_name(node), shape_elements,
                                            G_N_ELEMENTS(shape_elements), CHF_OBJECT_RECTANGLE);
}

const chf_node *chf_tmx_shape_node(const chf_node *object)
{
    TMX_EACH_CHILD (child, object, NULL) {
        if (shape_of(child) != CHF_OBJECT_RECTANGLE)
            return child;
    }
    return NULL;
}

void chf_tmx_object_free(void *data)
{
    Object *object = data;
    chf_node_unref(object->template_file);
    g_free((chf_vertex *)object->public.points);
    g_free(object);
}

Object *chf_tmx_object_of(const chf_node *node)
{
    return node && node->free_view == chf_tmx_object_free ? node->view : NULL;
}

Object *chf_tmx_object_ensure(chf_node *node)
{
    if (!node->view) {
        node->view = g_memdup2(&(Object){.public.node = node}, sizeof(Object));
        node->free_view = chf_tmx_object_free;
    }
    return node->view;
}

void chf_tmx_object_copy(const chf_node *from, chf_node *to)
{
    const Object *source = chf_tmx_object_of(from);
    Object *copy = source ? chf_tmx_object_ensure(to) : NULL;
    if (!copy)
        return;
    *copy = *source;
    copy->public.node = to;
    copy->public.points =
        g_memdup2(source->public.points, source->public.point_count * sizeof(chf_vertex));
    copy->is_copy = true;
    chf_node_ref(copy->template_file);
}

bool chf_tmx_parse_points(const char *text, GArray *points)
{
    for (;;) {
        while (g_ascii_isspace(*text))
            text++;
        if (!*text)
            return true;
        char *comma = NULL, *end = NULL;
        const double x = g_ascii_strtod(text, &comma);
        if (comma == text || *comma != ',')
            return false;
        const double y = g_ascii_strtod(comma + 1, &end);
        if (end == comma + 1 || (*end && !g_ascii_isspace(*end)) || !isfinite(x) || !isfinite(y))
            return false;
        const chf_vertex point = {chf_tmx_tame(x), chf_tmx_tame(y)};
        if (points)
            g_array_append_val(points, point);
        text = end;
    }
}

static void find_template(Map *map, Object *object)
{
    const chf_node *node = object->public.node, *file = NULL;
    const char *written = chf_node_string(node, "template", "");
    if (map && *written) {
        g_autofree char *path = chf_map_resolve_path(&map->public, node, written);
        file = chf_node_ref(chf_tmx_external(map, path, "template")->document);
    }
    chf_node_unref(object->template_file);
    object->template_file = file;
    object->public.template_node = chf_node_child(chf_node_child(file, NULL), "object");
}

static double inherited_number(const chf_object *view, const char *name, double fallback)
{
    return chf_tmx_tame(
        chf_node_number(view->node, name, chf_node_number(view->template_node, name, fallback)));
}

/* With no `map` it takes nothing from a template. */
void chf_tmx_object_read(Map *map, Object *object)
{
    find_template(map, object);
    chf_object *view = &object->public;
    const chf_node *node = view->node, *base = view->template_node;
    view->id = chf_tmx_node_unsigned(node, "id", 0);
    view->name = chf_node_string(node, "name", chf_node_string(base, "name", ""));
    view->x = chf_tmx_tame(chf_node_number(node, "x", 0));
    view->y = chf_tmx_tame(chf_node_number(node, "y", 0));
    view->width = inherited_number(view, "width", 0);
    view->height = inherited_number(view, "height", 0);
    view->rotation = inherited_number(view, "rotation", 0);
    view->opacity = fmin(fmax(inherited_number(view, "opacity", 1), 0), 1);
    view->visible = chf_node_bool(node, "visible", chf_node_bool(base, "visible", true));
    view->gid = chf_tmx_node_unsigned(node, "gid", 0);

    const chf_node *own = chf_tmx_shape_node(node), *shape = own ? own : chf_tmx_shape_node(base);
    const bool is_tile = view->gid != 0 || chf_tmx_node_unsigned(base, "gid", 0) != 0;
    view->shape = is_tile ? CHF_OBJECT_TILE : shape_of(shape);

    g_free((chf_vertex *)view->points);
    view->points = NULL;
    view->point_count = 0;
    if (view->shape == CHF_OBJECT_POLYGON || view->shape == CHF_OBJECT_POLYLINE) {
        g_autoptr(GArray) points = g_array_new(false, false, sizeof(chf_vertex));
        chf_tmx_parse_points(chf_node_string(shape, "points", ""), points);
        view->points = g_array_steal(points, &view->point_count);
    }
}

chf_tile_ref chf_object_tile(const chf_object *object)
{
    if (object->gid != 0) {
        const chf_map *map = object->layer ? object->layer->map : NULL;
        return map ? chf_map_tile(map, object->gid) : chf_tmx_tileset_ref(NULL, object->gid);
    }

    const chf_gid gid = chf_tmx_node_unsigned(object->template_node, "gid", 0);
    const chf_tileset *found = NULL;
    TMX_EACH_CHILD (node, chf_node_parent(object->template_node), "tileset") {
        const chf_tileset *tileset = &chf_tmx_tileset_of(node)->public;
        if (tileset->first_gid <= (gid & CHF_GID_NUMBER) &&
            (!found || tileset->first_gid > found->first_gid))
            found = tileset;
    }
    return chf_tmx_tileset_ref(found, gid);
}

const char *chf_object_class(const chf_object *object)
{
    const chf_node *owners[] = {object->node, object->template_node};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        const char *name = chf_node_string(owners[i], "type", "");
        if (!*name)
            name = chf_node_string(owners[i], "class", "");
        if (*name)
            return name;
    }
    const chf_tile *tile = chf_object_tile(object).tile;
    return tile ? tile->class_name : "";
}

chf_properties chf_object_properties(const chf_object *object)
{
    const chf_tile *tile = chf_object_tile(object).tile;
    return (chf_properties){object->node, object->template_node, tile ? tile->node : NULL};
}

chf_extent chf_object_box(const chf_object *object)
{
    chf_extent box = {object->x, object->y, object->width, object->height};
    if (object->shape == CHF_OBJECT_TILE) {
        const chf_tile_ref ref = chf_object_tile(object);
        const chf_vertex size = chf_tmx_tile_size(ref);
        box.width = box.width != 0 ? box.width : size.x;
        box.height = box.height != 0 ? box.height : size.y;
        box.x -= box.width * (ref.tileset ? ref.tileset->anchor_x : 0);
        box.y -= box.height * (ref.tileset ? ref.tileset->anchor_y : 1);
    } else if (object->point_count > 0) {
        chf_vertex low = object->points[0], high = low;
        for (size_t i = 1; i < object->point_count; i++) {
            const chf_vertex point = object->points[i];
            low = (chf_vertex){fmin(low.x, point.x), fmin(low.y, point.y)};
            high = (chf_vertex){fmax(high.x, point.x), fmax(high.y, point.y)};
        }
        box = (chf_extent){box.x + low.x, box.y + low.y, high.x - low.x, high.y - low.y};
    }
    return box;
}

chf_text chf_object_text(const chf_object *object)
{
    static const char *const across[] = {"left", "center", "right", "justify"};
    static const char *const down[] = {"top", "center", "bottom"};
    const chf_node *node = chf_node_child(object->node, "text");
    if (!node)
        node = chf_node_child(object->template_node, "text");
    return (chf_text){
        .text = chf_node_text(node),
        .font_family = chf_node_string(node, "fontfamily", "sans-serif"),
        .pixel_size = chf_node_int(node, "pixelsize", 16),
        .color = chf_node_color(node, "color", (chf_color){0, 0, 0, 255}),
        .wrap = chf_node_bool(node, "wrap", false),
        .bold = chf_node_bool(node, "bold", false),
        .italic = chf_node_bool(node, "italic", false),
        .underline = chf_node_bool(node, "underline", false),
        .strikeout = chf_node_bool(node, "strikeout", false),
        .kerning = chf_node_bool(node, "kerning", true),
        .horizontal = (chf_align)chf_tmx_choice(chf_node_string(node, "halign", NULL), across,
                                                G_N_ELEMENTS(across), CHF_ALIGN_START),
        .vertical = (chf_align)chf_tmx_choice(chf_node_string(node, "valign", NULL), down,
                                              G_N_ELEMENTS(down), CHF_ALIGN_START),
    };
}
