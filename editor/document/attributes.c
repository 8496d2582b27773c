/* The attributes that TMX defines for a map, a layer, a tile and an object. */
#include "document/fields-private.h"

#include "document/layers.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

enum {
    MAP = 1 << 0,
    LAYER = 1 << 1,
    TILE_LAYER = 1 << 2,
    OBJECT_LAYER = 1 << 3,
    IMAGE_LAYER = 1 << 4,
    TILE = 1 << 5,
    OBJECT = 1 << 6,
    SIZED_OBJECT = 1 << 7,
    TEXT_OBJECT = 1 << 8,
};

#define FAR CHF_MAP_MAX_PIXELS

static const char *const render_orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
static const char *const draw_orders[] = {"topdown", "index", NULL};
static const char *const encodings[] = {"csv", "base64", "gzip", "zlib", "zstd", "xml", NULL};

static const EdAttribute attributes[] = {
    {"name", N_("Name"), LAYER | OBJECT, CHF_PROPERTY_STRING, "", 0, 0, NULL},
    {"class", N_("Class"), MAP | LAYER | TILE | OBJECT, CHF_PROPERTY_STRING, "", 0, 0, NULL},
    {"text", N_("Text"), TEXT_OBJECT, CHF_PROPERTY_STRING, "", 0, 0, NULL},
    {"image", N_("Picture"), IMAGE_LAYER, CHF_PROPERTY_FILE, "", 0, 0, NULL},
    {"x", N_("X"), OBJECT, CHF_PROPERTY_FLOAT, "0", -FAR, FAR, NULL},
    {"y", N_("Y"), OBJECT, CHF_PROPERTY_FLOAT, "0", -FAR, FAR, NULL},
    {"width", N_("Width"), SIZED_OBJECT, CHF_PROPERTY_FLOAT, "0", 0, FAR, NULL},
    {"height", N_("Height"), SIZED_OBJECT, CHF_PROPERTY_FLOAT, "0", 0, FAR, NULL},
    {"rotation", N_("Rotation"), OBJECT, CHF_PROPERTY_FLOAT, "0", -3600, 3600, NULL},
    {"visible", N_("Visible"), LAYER | OBJECT, CHF_PROPERTY_BOOL, "true", 0, 0, NULL},
    {"locked", N_("Locked"), LAYER, CHF_PROPERTY_BOOL, "false", 0, 0, NULL},
    {"opacity", N_("Opacity"), LAYER, CHF_PROPERTY_FLOAT, "1", 0, 1, NULL},
    {"tintcolor", N_("Tint"), LAYER, CHF_PROPERTY_COLOR, "", 0, 0, NULL},
    {"offsetx", N_("Offset X"), LAYER, CHF_PROPERTY_FLOAT, "0", -FAR, FAR, NULL},
    {"offsety", N_("Offset Y"), LAYER, CHF_PROPERTY_FLOAT, "0", -FAR, FAR, NULL},
    {"parallaxx", N_("Parallax X"), LAYER, CHF_PROPERTY_FLOAT, "1", -1000, 1000, NULL},
    {"parallaxy", N_("Parallax Y"), LAYER, CHF_PROPERTY_FLOAT, "1", -1000, 1000, NULL},
    {"repeatx", N_("Repeat X"), IMAGE_LAYER, CHF_PROPERTY_BOOL, "false", 0, 0, NULL},
    {"repeaty", N_("Repeat Y"), IMAGE_LAYER, CHF_PROPERTY_BOOL, "false", 0, 0, NULL},
    {"color", N_("Colour"), OBJECT_LAYER, CHF_PROPERTY_COLOR, "", 0, 0, NULL},
    {"draworder", N_("Draw Order"), OBJECT_LAYER, CHF_PROPERTY_STRING, "topdown", 0, 0,
     draw_orders},
    {"encoding", N_("Encoding"), TILE_LAYER, CHF_PROPERTY_STRING, "csv", 0, 0, encodings},
    {"probability", N_("Probability"), TILE, CHF_PROPERTY_FLOAT, "1", 0, 1e6, NULL},
    {"backgroundcolor", N_("Background"), MAP, CHF_PROPERTY_COLOR, "", 0, 0, NULL},
    /* Tiled always writes this one, so no value is its usual one. */
    {"renderorder", N_("Render Order"), MAP, CHF_PROPERTY_STRING, "", 0, 0, render_orders},
};

static unsigned owners_of(const EdTarget *target)
{
    static const unsigned layers[] = {[CHF_LAYER_TILES] = TILE_LAYER,
                                      [CHF_LAYER_OBJECTS] = OBJECT_LAYER,
                                      [CHF_LAYER_IMAGE] = IMAGE_LAYER,
                                      [CHF_LAYER_GROUP] = 0};
    if (target->kind == ED_SUBJECT_LAYER)
        return LAYER | layers[target->layer->kind];
    if (target->kind != ED_SUBJECT_OBJECTS)
        return target->kind == ED_SUBJECT_MAP ? MAP : TILE;
    const chf_object *object = target->object;
    const gboolean sized = object->shape != CHF_OBJECT_POINT &&
                           object->shape != CHF_OBJECT_POLYGON &&
                           object->shape != CHF_OBJECT_POLYLINE;
    return OBJECT | (sized ? SIZED_OBJECT : 0) |
           (chf_node_child(object->node, "text") != NULL ? TEXT_OBJECT : 0);
}

const EdAttribute *ed_attribute_next(const EdTarget *target, const EdAttribute *previous)
{
    const unsigned owners = owners_of(target);
    for (const EdAttribute *attribute = previous != NULL ? previous + 1 : attributes;
         attribute < attributes + G_N_ELEMENTS(attributes); attribute++) {
        if (attribute->owners & owners)
            return attribute;
    }
    return NULL;
}

static gboolean is(const EdAttribute *attribute, const char *name)
{
    return g_str_equal(attribute->name, name);
}

const EdAttribute *ed_attribute_find(const EdTarget *target, const char *name)
{
    const EdAttribute *attribute = ed_attribute_next(target, NULL);
    while (attribute != NULL && !is(attribute, name))
        attribute = ed_attribute_next(target, attribute);
    return attribute;
}

const chf_node *ed_target_node(const EdTarget *target)
{
    if (target->kind == ED_SUBJECT_TILE) {
        const chf_tile *tile = chf_tileset_tile(target->tileset, target->tile_id);
        return tile != NULL ? tile->node : NULL;
    }
    if (target->object != NULL)
        return target->object->node;
    return target->layer != NULL ? target->layer->node
                                 : ed_document_get_map(target->document)->node;
}

const chf_node *ed_target_edit_node(const EdTarget *target)
{
    if (target->kind != ED_SUBJECT_TILE)
        return ed_target_node(target);
    return chf_map_edit_tile(ed_document_get_map(target->document), target->tileset,
                             target->tile_id);
}

static const char *inherited(const EdTarget *target, const EdAttribute *attribute)
{
    return chf_node_string(target->object != NULL ? target->object->template_node : NULL,
                           attribute->name, attribute->usual);
}

char *ed_attribute_get(const EdTarget *target, const EdAttribute *attribute)
{
    const chf_map *map = ed_document_get_map(target->document);
    const chf_node *node = ed_target_node(target);
    if (is(attribute, "class") && target->kind == ED_SUBJECT_OBJECTS)
        return g_strdup(chf_object_class(target->object));
    if (is(attribute, "class"))
        return g_strdup(chf_node_string(node, "type", chf_node_string(node, "class", "")));
    if (is(attribute, "text"))
        return g_strdup(chf_node_text(chf_node_child(node, "text")));
    if (is(attribute, "image"))
        return ed_path_shown(map, target->layer->image.path ? target->layer->image.path : "");
    if (is(attribute, "encoding"))
        return g_strdup(chf_encoding_name(target->layer->encoding));
    if (is(attribute, "renderorder"))
        return g_strdup(render_orders[map->render_order]);
    const char *text = chf_node_string(node, attribute->name, inherited(target, attribute));
    return attribute->type == CHF_PROPERTY_BOOL ? ed_value_tidy(CHF_PROPERTY_BOOL, text)
                                                : g_strdup(text);
}

/* False if `attribute` is no part of an object's box. */
static gboolean set_box(chf_map *map, const chf_object *object, const EdAttribute *attribute,
                        const char *value)
{
    chf_extent box = {object->x, object->y, object->width, object->height};
    double *part = is(attribute, "x")        ? &box.x
                   : is(attribute, "y")      ? &box.y
                   : is(attribute, "width")  ? &box.width
                   : is(attribute, "height") ? &box.height
                                             : NULL;
    if (part == NULL || !chf_number_parse(value, part))
        return FALSE;
    chf_map_place_object(map, object, box);
    return TRUE;
}

static void set_plain(chf_map *map, const EdTarget *target, const EdAttribute *attribute,
                      const char *value)
{
    if (g_str_equal(value, attribute->usual) && g_str_equal(value, inherited(target, attribute)))
        value = NULL;
    else if (attribute->type == CHF_PROPERTY_BOOL)
        value = g_str_equal(value, "true") ? "1" : "0";
    chf_map_set_attribute(map, ed_target_edit_node(target), attribute->name, value);
}

void ed_attribute_set(const EdTarget *target, const EdAttribute *attribute, const char *value)
{
    chf_map *map = ed_document_get_map(target->document);
    chf_encoding encoding;
    if (is(attribute, "class") && (target->object != NULL || target->tileset != NULL)) {
        chf_map_set_class(map, ed_target_edit_node(target), value);
    } else if (is(attribute, "name") && target->layer != NULL) {
        ed_layer_rename(target->document, target->layer, value);
    } else if (is(attribute, "text")) {
        chf_map_set_text(map, chf_node_child(ed_target_node(target), "text"), value);
    } else if (is(attribute, "image")) {
        g_autofree char *path = ed_path_typed(map, value);
        ed_layer_set_picture(target->document, target->layer, path);
    } else if (is(attribute, "encoding") && chf_encoding_parse(value, &encoding)) {
        chf_map_set_encoding(map, target->layer, encoding);
    } else if (target->object == NULL || !set_box(map, target->object, attribute, value)) {
        set_plain(map, target, attribute, value);
    }
}
