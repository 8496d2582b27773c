/* Custom properties. */
#include "tree.h"

static const char *const type_names[] = {
    [CHF_PROPERTY_STRING] = "string", [CHF_PROPERTY_INT] = "int",
    [CHF_PROPERTY_FLOAT] = "float",   [CHF_PROPERTY_BOOL] = "bool",
    [CHF_PROPERTY_COLOR] = "color",   [CHF_PROPERTY_FILE] = "file",
    [CHF_PROPERTY_OBJECT] = "object", [CHF_PROPERTY_CLASS] = "class",
    [CHF_PROPERTY_LIST] = "list",
};

const char *chf_property_type_name(chf_property_type type)
{
    return type_names[type];
}

static chf_property read_property(const chf_node *node, bool inherited)
{
    const chf_property_type type =
        (chf_property_type)chf_tmx_choice(chf_node_string(node, "type", NULL), type_names,
                                          G_N_ELEMENTS(type_names), CHF_PROPERTY_STRING);
    const char *value = chf_node_string(node, "value", "");
    const bool has_members = type == CHF_PROPERTY_CLASS || type == CHF_PROPERTY_LIST;
    return (chf_property){
        .node = node,
        .name = chf_node_string(node, "name", ""),
        .type = type,
        .custom_type = chf_node_string(node, "propertytype", ""),
        .value = *value || has_members ? value : chf_node_text(node),
        .inherited = inherited,
    };
}

chf_properties chf_properties_of(const chf_node *owner)
{
    return (chf_properties){.own = owner};
}

static const chf_node *find_in(const chf_node *owner, const char *name)
{
    /* Of two with one name, Tiled takes the later. */
    const chf_node *found = NULL;
    TMX_EACH_CHILD (node, chf_node_child(owner, "properties"), "property") {
        if (strcmp(chf_node_string(node, "name", ""), name) == 0)
            found = node;
    }
    return found;
}

chf_property chf_properties_find(chf_properties properties, const char *name)
{
    const chf_node *owners[] = {properties.own, properties.from_template, properties.from_tile};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        const chf_node *node = find_in(owners[i], name);
        if (node)
            return read_property(node, i > 0);
    }
    return read_property(NULL, false);
}

GArray *chf_properties_list(chf_properties properties)
{
    const chf_node *owners[] = {properties.own, properties.from_template, properties.from_tile};
    GArray *list = g_array_new(false, false, sizeof(chf_property));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        const guint nearer = list->len;
        TMX_EACH_CHILD (node, chf_node_child(owners[i], "properties"), "property") {
            const chf_property property = read_property(node, i > 0);
            const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, property.name));
            if (place == 0) {
                g_array_append_val(list, property);
                g_hash_table_insert(places, (char *)property.name, GUINT_TO_POINTER(list->len));
            } else if (place > nearer) {
                g_array_index(list, chf_property, place - 1) = property;
            }
        }
    }
    return list;
}

const char *chf_properties_string(chf_properties properties, const char *name, const char *fallback)
{
    const chf_property property = chf_properties_find(properties, name);
    return property.node ? property.value : fallback;
}

double chf_properties_number(chf_properties properties, const char *name, double fallback)
{
    chf_number_parse(chf_properties_string(properties, name, NULL), &fallback);
    return fallback;
}

bool chf_properties_bool(chf_properties properties, const char *name, bool fallback)
{
    chf_bool_parse(chf_properties_string(properties, name, NULL), &fallback);
    return fallback;
}

GArray *chf_property_items(chf_property list)
{
    GArray *items = g_array_new(false, false, sizeof(chf_property));
    TMX_EACH_CHILD (node, list.node, "item") {
        const chf_property item = read_property(node, list.inherited);
        g_array_append_val(items, item);
    }
    return items;
}

chf_property chf_property_item(chf_property list, size_t index)
{
    const chf_node *node = chf_node_child(list.node, "item");
    for (; node && index > 0; index--)
        node = chf_node_next(node, "item");
    return read_property(node, list.inherited);
}
