/* Objects, with what their templates give them filled in. */
#pragma once

#include <chamfer/tmx/tileset.h>

typedef struct chf_layer chf_layer;
typedef struct chf_map chf_map;

typedef enum {
    CHF_OBJECT_RECTANGLE,
    CHF_OBJECT_ELLIPSE,
    CHF_OBJECT_CAPSULE,
    CHF_OBJECT_POINT,
    CHF_OBJECT_POLYGON,
    CHF_OBJECT_POLYLINE,
    CHF_OBJECT_TEXT,
    CHF_OBJECT_TILE,
} chf_object_shape;

/* A position in px. */
typedef struct {
    double x, y;
} chf_vertex;

/* A box in px, by its top-left corner. */
typedef struct {
    double x, y, width, height;
} chf_extent;

typedef enum {
    CHF_ALIGN_START,
    CHF_ALIGN_CENTER,
    CHF_ALIGN_END,
    CHF_ALIGN_JUSTIFY,
} chf_align;

typedef struct {
    const char *text;
    const char *font_family;
    int32_t pixel_size;
    chf_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
    chf_align horizontal, vertical;
} chf_text;

struct chf_object {
    const chf_node *node;
    const chf_node *template_node;     /* the <object> of its template, or NULL */
    const chf_layer *layer;            /* NULL for a tile's shape, and once it has left the map */
    const chf_object *previous, *next; /* in its layer, in the file's order */

    uint32_t id;      /* 0 in old files */
    const char *name; /* or "" */
    chf_object_shape shape;
    double x, y, width, height; /* px, as written: without its layer's offset */
    double rotation;            /* degrees clockwise around x, y */
    double opacity;
    bool visible;
    chf_gid gid;              /* its own, or 0; chf_object_tile() also follows the template */
    const chf_vertex *points; /* of a polygon or polyline, from x, y */
    size_t point_count;
};

CHF_BEGIN_DECLS

/* Its `type` or `class`, else its template's, else its tile's, else "". */
CHF_API const char *chf_object_class(const chf_object *object);

/* Its own properties, over its template's, over its tile's. */
CHF_API chf_properties chf_object_properties(const chf_object *object);

/* The tile that it shows. A template's tileset need not be one of the map's. */
CHF_API chf_tile_ref chf_object_tile(const chf_object *object);

/* Its box before rotation and without its layer's offset: around the points of a polygon or
 * polyline; for a tile object placed by its anchor, at the tile's size if it has none. */
CHF_API chf_extent chf_object_box(const chf_object *object);

/* What a text object says, and how. */
CHF_API chf_text chf_object_text(const chf_object *object);

CHF_END_DECLS
