/* Custom properties of a map, layer, tileset, tile or object. */
#pragma once

#include <chamfer/tmx/node.h>

typedef enum {
    CHF_PROPERTY_STRING,
    CHF_PROPERTY_INT,
    CHF_PROPERTY_FLOAT,
    CHF_PROPERTY_BOOL,
    CHF_PROPERTY_COLOR,
    CHF_PROPERTY_FILE,   /* chf_map_resolve_path() finds the file */
    CHF_PROPERTY_OBJECT, /* an object's id; 0 is none */
    CHF_PROPERTY_CLASS,  /* its members are chf_properties_of(property.node) */
    CHF_PROPERTY_LIST,   /* its items are chf_property_items() */
} chf_property_type;

typedef struct {
    const chf_node *node; /* NULL if there is no such property */
    const char *name;     /* "" for an item of a list */
    chf_property_type type;
    const char *custom_type; /* the name of its class or enum, or "" */
    const char *value;       /* as written, or "" */
    bool inherited;          /* from a template or a tile */
} chf_property;

/* The elements in which to look for a property, nearest first. Any may be NULL. */
typedef struct {
    const chf_node *own, *from_template, *from_tile;
} chf_properties;

CHF_BEGIN_DECLS

/* An element's own properties. chf_object_properties() adds those that an object inherits. */
CHF_API chf_properties chf_properties_of(const chf_node *owner);

CHF_API chf_property chf_properties_find(chf_properties properties, const char *name);

/* A new array of chf_property: its own in the file's order, then those that it inherits. */
CHF_API GArray *chf_properties_list(chf_properties properties);

/* A property's value whatever its declared type, or `fallback` if it is absent or does not read as
 * the type asked for. */
CHF_API const char *chf_properties_string(chf_properties properties, const char *name,
                                          const char *fallback);
CHF_API double chf_properties_number(chf_properties properties, const char *name, double fallback);
CHF_API bool chf_properties_bool(chf_properties properties, const char *name, bool fallback);

/* A new array of chf_property: the items of a list. */
CHF_API GArray *chf_property_items(chf_property list);

/* One of them, counted from 0. Past the last it has no node. */
CHF_API chf_property chf_property_item(chf_property list, size_t index);

/* The type as TMX spells it: "string", "int" and so on. */
CHF_API const char *chf_property_type_name(chf_property_type type);

CHF_END_DECLS
