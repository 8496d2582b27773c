/* The XML tree of a map, which keeps all that its file held. Layers, tilesets and objects are typed
 * views of its nodes: come here for what they leave out. edit.h changes the tree.
 *
 * Strings belong to their node and last until it is next edited. Every function that reads a node
 * takes NULL as a node with nothing in it, so lookups chain. */
#pragma once

#include <chamfer/geometry.h>
#include <glib.h>

typedef struct chf_node chf_node;

typedef struct {
    const char *name;
    const char *value;
} chf_attribute;

/* Straight, not premultiplied. */
typedef struct {
    uint8_t red, green, blue, alpha;
} chf_color;

/* Room for any number that chf_number_format() writes. */
#define CHF_NUMBER_SIZE 32

CHF_BEGIN_DECLS

/* Keeps a node and its view alive after an edit has taken it out of the map. */
CHF_API const chf_node *chf_node_ref(const chf_node *node);
CHF_API void chf_node_unref(const chf_node *node);

CHF_API const char *chf_node_name(const chf_node *node);

/* The line on which it was read, or 0 for a node made since. */
CHF_API int chf_node_line(const chf_node *node);

/* NULL for a file's root element and for a node that was removed. */
CHF_API const chf_node *chf_node_parent(const chf_node *node);

/* The first child element, or the next sibling element, called `name`; with NULL, of any name. */
CHF_API const chf_node *chf_node_child(const chf_node *node, const char *name);
CHF_API const chf_node *chf_node_next(const chf_node *node, const char *name);

/* The text that an element starts with, untrimmed, or "". A tile layer's cells are not text. */
CHF_API const char *chf_node_text(const chf_node *node);

/* All attributes, in the file's order. */
CHF_API const chf_attribute *chf_node_attributes(const chf_node *node, size_t *count);

/* One attribute, or `fallback` if it is absent or not of that type. */
CHF_API const char *chf_node_string(const chf_node *node, const char *name, const char *fallback);
CHF_API double chf_node_number(const chf_node *node, const char *name, double fallback);
CHF_API int32_t chf_node_int(const chf_node *node, const char *name, int32_t fallback);
CHF_API bool chf_node_bool(const chf_node *node, const char *name, bool fallback);
CHF_API chf_color chf_node_color(const chf_node *node, const char *name, chf_color fallback);

/* These read the whole of `text`, the same in every locale, and leave `value` alone if it is not:
 * a finite number; 1, 0, true or false; AARRGGBB or RRGGBB with or without its #. */
CHF_API bool chf_number_parse(const char *text, double *value);
CHF_API bool chf_bool_parse(const char *text, bool *value);
CHF_API bool chf_color_parse(const char *text, chf_color *value);

/* Writes `value` to 15 digits with a full stop and no trailing zeros, and returns `buffer`. */
CHF_API const char *chf_number_format(double value, char buffer[CHF_NUMBER_SIZE]);

CHF_END_DECLS
