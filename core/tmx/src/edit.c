/* New maps, and edits of attributes and properties. */
#include "journal.h"

#include <math.h>

chf_map *chf_map_new(int32_t columns, int32_t rows, int32_t cell_width, int32_t cell_height,
                     bool infinite, GError **error)
{
    if (!chf_tmx_check_size((chf_area){0, 0, columns, rows}, cell_width, cell_height, NULL, 0,
                            error))
        return NULL;
    chf_node *root = chf_tmx_node_new(chf_tmx_markup_new(&(Markup){.name = "map", .before = "\n"}));
    chf_tmx_preset(root, "version", "1.8");
    chf_tmx_preset(root, "orientation", "orthogonal");
    chf_tmx_preset(root, "renderorder", "right-down");
    chf_tmx_preset_number(root, "width", columns);
    chf_tmx_preset_number(root, "height", rows);
    chf_tmx_preset_number(root, "tilewidth", cell_width);
    chf_tmx_preset_number(root, "tileheight", cell_height);
    chf_tmx_preset_number(root, "infinite", infinite);
    chf_tmx_preset_number(root, "nextlayerid", 1);
    chf_tmx_preset_number(root, "nextobjectid", 1);

    chf_node *document = chf_tmx_document_new(TMX_DECLARATION, (Document){0});
    chf_tmx_node_link(root, document, NULL);
    Map *map = chf_tmx_map_new(document, NULL);
    chf_tmx_map_build(map);
    return &map->public;
}

/* Tilesets and templates in other files are shared, and never change. */
static bool is_editable(const chf_node *node)
{
    const Document *document = chf_tmx_node_document(node);
    return node && !(document && document->folder);
}

/* Whether the meaning of the cells hangs on an attribute. */
static bool is_structural(const chf_node *node, const char *name)
{
    static const char *const of_map[] = {"orientation", "infinite",   "width", "height",
                                         "tilewidth",   "tileheight", NULL};
    static const char *const of_layer[] = {"x", "y", "width", "height", NULL};
    return chf_tmx_node_is(node, "chunk") || chf_tmx_node_is(node, "data") ||
           (chf_tmx_node_is(node, "map") && g_strv_contains(of_map, name)) ||
           (chf_tmx_node_is(node, "layer") && g_strv_contains(of_layer, name));
}

void chf_map_set_attribute(chf_map *map, const chf_node *node, const char *name, const char *value)
{
    g_return_if_fail(is_editable(node) && !is_structural(node, name));

    /* A value that would keep the saved map from opening is not taken. */
    if (chf_tmx_attribute_is_valid(node, name, value))
        chf_tmx_set(chf_tmx_map(map), node, name, value);
}

void chf_map_set_number(chf_map *map, const chf_node *node, const char *name, double value,
                        double usual)
{
    const Object *object = chf_tmx_object_of(node);
    if (object && !isnan(usual))
        usual = chf_node_number(object->public.template_node, name, usual);
    if (!isfinite(value) || value == chf_node_number(node, name, usual))
        return;
    char buffer[CHF_NUMBER_SIZE];
    chf_map_set_attribute(map, node, name,
                          value == usual ? NULL : chf_number_format(value, buffer));
}

void chf_map_set_text(chf_map *map, const chf_node *node, const char *text)
{
    g_return_if_fail(is_editable(node) && !is_structural(node, ""));
    g_autofree char *clean = chf_tmx_clean_text(text);
    const chf_node *holder = node->first ? node->first : node;
    Markup parts = *holder->markup;
    *(node->first ? &parts.before : &parts.text) = clean;
    chf_tmx_set_markup(chf_tmx_map(map), holder, chf_tmx_markup_new(&parts));
}

/* The child of `owner` before which Tiled would put its <properties>. */
static const chf_node *place_for_properties(const chf_node *owner)
{
    static const char *const earlier[] = {"editorsettings", "tileoffset", "grid", "transformations",
                                          NULL};
    TMX_EACH_CHILD (child, owner, NULL) {
        if (!g_strv_contains(earlier, child->markup->name))
            return child;
    }
    return NULL;
}

static const chf_node *own_property(const chf_node *owner, const char *name)
{
    g_autofree char *clean = chf_tmx_clean_text(name);
    return chf_properties_find(chf_properties_of(owner), clean).node;
}

static const chf_node *add_property(Map *map, const chf_node *owner, const char *name)
{
    const chf_node *list = chf_node_child(owner, "properties");
    if (!list)
        list = chf_tmx_insert(map, chf_tmx_element("properties", NULL), owner,
                              place_for_properties(owner));

    /* Tiled keeps them in order of their names. */
    const chf_node *next = chf_node_child(list, "property");
    while (next && strcmp(chf_node_string(next, "name", ""), name) < 0)
        next = chf_node_next(next, "property");
    chf_node *node = chf_tmx_element("property", NULL);
    chf_tmx_preset(node, "name", name);
    return chf_tmx_insert(map, node, list, next);
}

static void set_type(Map *map, const chf_node *node, chf_property_type type,
                     const char *custom_type)
{
    chf_tmx_set(map, node, "type",
                type == CHF_PROPERTY_STRING ? NULL : chf_property_type_name(type));
    chf_tmx_set(map, node, "propertytype", custom_type && *custom_type ? custom_type : NULL);
}

static bool has_members(chf_property_type type)
{
    return type == CHF_PROPERTY_CLASS || type == CHF_PROPERTY_LIST;
}

/* `text` is NULL for a class or a list, and must not lie in the node's markup. */
static void set_value(chf_map *map, const chf_node *node, const char *text)
{
    const bool as_text = text && (strchr(text, '\n') || strlen(text) > TMX_MAX_TAG_SIZE / 8);
    chf_tmx_set(chf_tmx_map(map), node, "value", as_text ? NULL : text);
    chf_map_set_text(map, node, as_text ? text : "");
}

void chf_map_set_property(chf_map *map, const chf_node *owner, const char *name,
                          chf_property_type type, const char *value)
{
    g_return_if_fail(is_editable(owner));
    Map *self = chf_tmx_map(map);
    value = value && !has_members(type) ? value : "";
    const chf_property old = chf_properties_find(chf_properties_of(owner), name);
    if (old.node && old.type == type && strcmp(old.value, value) == 0)
        return;

    /* The caller's strings may lie in markup that is about to be replaced. */
    g_autofree char *text = g_strdup(value);
    g_autofree char *own_name = g_strdup(name);
    chf_map_hold_views(map);
    const chf_node *node = own_property(owner, own_name);
    if (!node)
        node = add_property(self, owner, own_name);
    if (!old.node || old.type != type) {
        set_type(self, node, type, NULL);
        while (node->first)
            chf_tmx_remove(self, node->first);
    }
    set_value(map, node, has_members(type) ? NULL : text);
    chf_map_release_views(map);
}

void chf_map_remove_property(chf_map *map, const chf_node *owner, const char *name)
{
    g_return_if_fail(is_editable(owner));
    g_autofree char *own_name = g_strdup(name);
    for (const chf_node *node; (node = own_property(owner, own_name));) {
        const chf_node *list = node->parent;
        chf_tmx_remove(chf_tmx_map(map), node);
        if (!list->first && list->markup->attribute_count == 0)
            chf_tmx_remove(chf_tmx_map(map), list);
    }
}

bool chf_map_rename_property(chf_map *map, const chf_node *owner, const char *name,
                             const char *new_name)
{
    g_return_val_if_fail(is_editable(owner), false);
    const chf_node *node = own_property(owner, name);
    if (!node || own_property(owner, new_name))
        return false;
    chf_tmx_set(chf_tmx_map(map), node, "name", new_name);
    return true;
}

void chf_map_add_item(chf_map *map, const chf_node *list, chf_property_type type,
                      const char *custom_type, const char *value)
{
    g_return_if_fail(is_editable(list));
    Map *self = chf_tmx_map(map);
    chf_map_hold_views(map);
    const chf_node *item = chf_tmx_insert(self, chf_tmx_element("item", NULL), list, NULL);
    set_type(self, item, type, custom_type);
    set_value(map, item, has_members(type) ? NULL : value);
    chf_map_release_views(map);
}

void chf_map_set_item(chf_map *map, const chf_node *item, const char *value)
{
    g_return_if_fail(is_editable(item) && chf_tmx_node_is(item, "item"));
    g_autofree char *text = g_strdup(value);
    chf_map_hold_views(map);
    set_value(map, item, text);
    chf_map_release_views(map);
}

void chf_map_remove_item(chf_map *map, const chf_node *item)
{
    g_return_if_fail(is_editable(item) && chf_tmx_node_is(item, "item"));
    chf_tmx_remove(chf_tmx_map(map), item);
}

void chf_map_set_class(chf_map *map, const chf_node *node, const char *class_name)
{
    const bool takes_type = chf_tmx_node_is(node, "object") || chf_tmx_node_is(node, "tile");
    const bool has_class =
        chf_node_string(node, "class", NULL) && !*chf_node_string(node, "type", "");
    const char *attribute = takes_type && !has_class ? "type" : "class";
    if (strcmp(chf_node_string(node, attribute, ""), class_name ? class_name : "") != 0)
        chf_map_set_attribute(map, node, attribute, class_name && *class_name ? class_name : NULL);
}
