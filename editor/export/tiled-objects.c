/* Properties and objects in Tiled's JSON and Lua. */
#include "export/tiled.h"

#include <glib/gi18n-lib.h>

void ed_tiled_write_color(EdTiled *self, const char *key, chf_color color)
{
    const bool opaque = color.alpha == UINT8_MAX;
    if (self->lua) {
        const uint32_t parts[] = {color.red, color.green, color.blue, color.alpha};
        ed_tree_begin(self->tree, key, ED_TREE_LIST | ED_TREE_ONE_LINE);
        ed_tree_row(self->tree, parts, opaque ? 3 : 4);
        ed_tree_end(self->tree);
        return;
    }
    char text[sizeof "#aarrggbb"];
    const uint32_t rgb = (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
    g_snprintf(text, sizeof text, "#%0*x", opaque ? 6 : 8,
               opaque ? rgb : rgb | (uint32_t)color.alpha << 24);
    ed_tree_string(self->tree, key, text);
}

void ed_tiled_copy_attributes(EdTiled *self, const chf_node *node, const char *const *names)
{
    for (; *names; names++) {
        const char *value = chf_node_string(node, *names, NULL);
        if (value)
            ed_tree_string(self->tree, *names, value);
    }
}

static void write_value(EdTiled *self, const char *key, chf_property property);

/* JSON's form of a property or of a list's item. */
static void write_typed(EdTiled *self, chf_property property, bool named)
{
    ed_tree_begin(self->tree, "", ED_TREE_ONE_LINE);
    if (named)
        ed_tree_string(self->tree, "name", property.name);
    ed_tree_string(self->tree, "type", chf_property_type_name(property.type));
    if (*property.custom_type)
        ed_tree_string(self->tree, "propertytype", property.custom_type);
    write_value(self, "value", property);
    ed_tree_end(self->tree);
}

static void write_compound(EdTiled *self, const char *key, chf_property property)
{
    const bool list = property.type == CHF_PROPERTY_LIST;
    g_autoptr(GArray) parts = ed_property_parts(property);
    ed_tree_begin(self->tree, key, ED_TREE_ONE_LINE | (list ? ED_TREE_LIST : ED_TREE_RECORD));
    for (guint i = 0; i < parts->len; i++) {
        const chf_property part = g_array_index(parts, chf_property, i);
        if (list && !self->lua)
            write_typed(self, part, false);
        else
            write_value(self, part.name, part);
    }
    ed_tree_end(self->tree);
}

static void write_value(EdTiled *self, const char *key, chf_property property)
{
    if (property.type == CHF_PROPERTY_CLASS || property.type == CHF_PROPERTY_LIST) {
        write_compound(self, key, property);
        return;
    }
    const EdValue value = ed_export_value(self->job, property);
    if (value.kind == ED_VALUE_TEXT) {
        ed_tree_string(self->tree, key, value.text);
    } else if (value.kind == ED_VALUE_BOOL) {
        ed_tree_bool(self->tree, key, value.truth);
    } else if (self->lua && property.type == CHF_PROPERTY_OBJECT) {
        ed_tree_begin(self->tree, key, ED_TREE_ONE_LINE);
        ed_tree_number(self->tree, "id", value.number);
        ed_tree_end(self->tree);
    } else {
        ed_tree_number(self->tree, key, value.number);
    }
    g_free(value.text);
}

/* Simple Tiled Implementation would make squares of a layer's slopes, or make its walls twice. */
static bool would_add_walls(EdTiled *self, const chf_node *owner, chf_property property)
{
    if (!self->lua || !g_str_equal(property.name, "collidable"))
        return false;
    const chf_map *map = self->job->map;
    const chf_layer *walls = chf_collision_layer(self->job->collision);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->node == owner)
            return walls ? layer == walls : layer->kind == CHF_LAYER_OBJECTS;
    }
    return false;
}

void ed_tiled_write_properties(EdTiled *self, chf_properties properties)
{
    g_autoptr(GArray) list = ed_export_properties(self->job, properties);
    if (!self->lua && list->len == 0)
        return;
    ed_tree_begin(self->tree, "properties", self->lua ? ED_TREE_RECORD : ED_TREE_LIST);
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        if (!self->lua)
            write_typed(self, property, true);
        else if (!would_add_walls(self, properties.own, property))
            write_value(self, property.name, property);
        else
            ed_export_note(self->job, _("The property \"collidable\" has moved to the layer of "
                                        "outlines, so that slopes stay slopes."));
    }
    ed_tree_end(self->tree);
}

static void write_text(EdTiled *self, const chf_object *object)
{
    static const char *const across[] = {"left", "center", "right", "justify"};
    static const char *const down[] = {"top", "center", "bottom", "top"};
    EdTree *tree = self->tree;
    const chf_text text = chf_object_text(object);
    if (!self->lua)
        ed_tree_begin(tree, "text", ED_TREE_RECORD);
    ed_tree_string(tree, "text", text.text);
    ed_tree_string(tree, "fontfamily", text.font_family);
    ed_tree_number(tree, "pixelsize", text.pixel_size);
    ed_tiled_write_color(self, "color", text.color);
    ed_tree_bool(tree, "wrap", text.wrap);
    ed_tree_bool(tree, "bold", text.bold);
    ed_tree_bool(tree, "italic", text.italic);
    ed_tree_bool(tree, "underline", text.underline);
    ed_tree_bool(tree, "strikeout", text.strikeout);
    ed_tree_bool(tree, "kerning", text.kerning);
    ed_tree_string(tree, "halign", across[text.horizontal]);
    ed_tree_string(tree, "valign", down[text.vertical]);
    if (!self->lua)
        ed_tree_end(tree);
}

static void write_points(EdTree *tree, const chf_object *object)
{
    ed_tree_begin(tree, ed_object_shape_name(object->shape),
                  object->point_count > 8 ? ED_TREE_LONG_LIST : ED_TREE_LIST);
    for (size_t i = 0; i < object->point_count; i++) {
        ed_tree_begin(tree, "", ED_TREE_RECORD);
        ed_tree_number(tree, "x", object->points[i].x);
        ed_tree_number(tree, "y", object->points[i].y);
        ed_tree_end(tree);
    }
    ed_tree_end(tree);
}

/* Without what it inherits from its tile, which the tileset carries. */
static const char *own_class(const chf_object *object)
{
    const chf_node *const nodes[] = {object->node, object->template_node};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        const char *name =
            chf_node_string(nodes[i], "type", chf_node_string(nodes[i], "class", ""));
        if (*name)
            return name;
    }
    return "";
}

void ed_tiled_write_object(EdTiled *self, const chf_object *object)
{
    EdTree *tree = self->tree;
    const chf_object_shape shape = object->shape;
    const bool tile = shape == CHF_OBJECT_TILE;
    ed_tree_begin(tree, "", ED_TREE_ONE_LINE);
    ed_tree_number(tree, "id", object->id || !object->layer ? object->id : self->next_object_id++);
    ed_tree_string(tree, "name", object->name);
    ed_tree_string(tree, "type", own_class(object));
    if (self->lua)
        ed_tree_string(tree, "shape", ed_object_shape_name(tile ? CHF_OBJECT_RECTANGLE : shape));
    ed_tree_number(tree, "x", object->x);
    ed_tree_number(tree, "y", object->y);
    const bool sized_by_tile = tile && object->layer;
    ed_tree_number(tree, "width", sized_by_tile ? chf_object_box(object).width : object->width);
    ed_tree_number(tree, "height", sized_by_tile ? chf_object_box(object).height : object->height);
    ed_tree_number(tree, "rotation", object->rotation);
    ed_tree_bool(tree, "visible", object->visible);
    if (object->opacity != 1)
        ed_tree_number(tree, "opacity", object->opacity);

    if (sized_by_tile)
        ed_tree_number(tree, "gid", ed_tiled_gid(self, chf_object_tile(object), object->gid));
    else if (shape == CHF_OBJECT_TEXT)
        write_text(self, object);
    else if (shape == CHF_OBJECT_POLYGON || shape == CHF_OBJECT_POLYLINE)
        write_points(tree, object);
    else if (!self->lua && !tile && shape != CHF_OBJECT_RECTANGLE)
        ed_tree_bool(tree, ed_object_shape_name(shape), true);
    ed_tiled_write_properties(self, (chf_properties){object->node, object->template_node, NULL});
    ed_tree_end(tree);
}

void ed_tiled_write_shape(EdTiled *self, uint32_t id, chf_object_shape shape,
                          const chf_vertex *points, size_t count)
{
    const chf_object object = {.id = id,
                               .name = "",
                               .shape = shape,
                               .opacity = 1,
                               .visible = true,
                               .points = points,
                               .point_count = count};
    ed_tiled_write_object(self, &object);
}

void ed_tiled_begin_plain_layer(EdTiled *self, const char *key, const chf_node *node)
{
    const bool walls = !key;
    static const char *const zeroes[] = {"x", "y", "offsetx", "offsety"};
    static const char *const ones[] = {"opacity", "parallaxx", "parallaxy"};
    EdTree *tree = self->tree;
    ed_tree_begin(tree, walls ? "" : key, ED_TREE_RECORD);
    ed_tree_string(tree, "type", "objectgroup");
    ed_tree_string(tree, "draworder", chf_node_string(node, "draworder", "topdown"));
    ed_tree_number(tree, "id", walls ? self->next_layer_id++ : chf_node_number(node, "id", 0));
    ed_tree_string(tree, "name", chf_node_string(node, "name", walls ? "Wall outlines" : ""));
    ed_tree_bool(tree, "visible", !walls);
    for (size_t i = 0; i < G_N_ELEMENTS(zeroes); i++)
        ed_tree_number(tree, zeroes[i], 0);
    for (size_t i = 0; i < G_N_ELEMENTS(ones); i++)
        ed_tree_number(tree, ones[i], 1);
    if (walls) {
        ed_tree_begin(tree, "properties", ED_TREE_ONE_LINE);
        ed_tree_bool(tree, "collidable", true);
        ed_tree_end(tree);
    } else {
        ed_tiled_write_properties(self, chf_properties_of(node));
    }
    ed_tree_begin(tree, "objects", walls ? ED_TREE_LONG_LIST : ED_TREE_LIST);
}
