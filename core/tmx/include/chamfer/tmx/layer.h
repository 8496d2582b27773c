/* Layers, which groups make into a tree. */
#pragma once

#include <chamfer/tmx/object.h>

typedef enum {
    CHF_LAYER_TILES,
    CHF_LAYER_OBJECTS,
    CHF_LAYER_IMAGE,
    CHF_LAYER_GROUP,
} chf_layer_kind;

/* How a tile layer is written. */
typedef enum {
    CHF_ENCODING_CSV,
    CHF_ENCODING_BASE64,
    CHF_ENCODING_GZIP,
    CHF_ENCODING_ZLIB,
    CHF_ENCODING_ZSTD,
    CHF_ENCODING_XML,
} chf_encoding;

/* What a group passes down to its layers. */
typedef struct {
    double offset_x, offset_y; /* px */
    double parallax_x, parallax_y;
    double opacity;
    chf_color tint; /* opaque white for none */
    bool visible, locked;
} chf_layer_look;

struct chf_layer {
    const chf_node *node;
    const chf_map *map;      /* NULL once it has left the map */
    const chf_layer *parent; /* its group, or NULL */
    chf_layer_kind kind;
    uint32_t id;          /* 0 in old files */
    const char *name;     /* or "" */
    chf_layer_look own;   /* as written */
    chf_layer_look shown; /* combined with its groups' */

    /* A tile layer. */
    const chf_cells *cells;
    chf_area area; /* in a finite map its cells, as a rule the map's; else chf_cells_bounds() */
    chf_encoding encoding;

    /* An object layer. */
    const chf_object *first_object, *last_object;
    size_t object_count;
    bool draws_top_down; /* by rising y, rather than in the file's order */
    chf_color color;

    /* An image layer. */
    chf_image image;
    bool repeat_x, repeat_y;

    /* A group: its layers from the bottom up. */
    const chf_layer *const *children;
    size_t child_count;
};

CHF_BEGIN_DECLS

/* "csv", "base64", "gzip", "zlib", "zstd" or "xml", and back. */
CHF_API const char *chf_encoding_name(chf_encoding encoding);
CHF_API bool chf_encoding_parse(const char *name, chf_encoding *encoding);

CHF_END_DECLS
