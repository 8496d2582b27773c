/* What lies behind the public views, and how they are kept current. */
#pragma once

#include "tree.h"

#include <chamfer/tmx/change.h>
#include <chamfer/tmx/output.h>

/* An infinite map ends at its occupied blocks, which have this many cells a side. */
#define TMX_BLOCK_SIDE 16

#define TMX_MAX_TILESETS 4096
#define TMX_MAX_LAYERS 50000

/* Views hold no number so large that it would overflow as whole pixels. The tree keeps its text. */
static inline double chf_tmx_tame(double value)
{
    return CLAMP(value, -1e9, 1e9);
}

/* ---- Cells ---- */

/* Like chf_cells_write() and chf_cells_fill(). Rows of `gids` are `stride` apart. They return an
 * area that holds all that changed. */
chf_area chf_tmx_cells_write(chf_cells *cells, chf_area area, const chf_gid *gids, size_t stride);
chf_area chf_tmx_cells_fill(chf_cells *cells, chf_area area, chf_gid gid);
void chf_tmx_cells_swap(chf_cells *a, chf_cells *b);
bool chf_tmx_cells_are_empty(const chf_cells *cells, chf_area area);

/* As far from the origin as any cell can be. */
#define TMX_EVERYWHERE                                                                             \
    ((chf_area){-CHF_MAP_MAX_PIXELS, -CHF_MAP_MAX_PIXELS, 2 * CHF_MAP_MAX_PIXELS,                  \
                2 * CHF_MAP_MAX_PIXELS})

static inline bool chf_tmx_area_equal(chf_area a, chf_area b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline int64_t chf_tmx_area_cells(chf_area area)
{
    return (int64_t)area.columns * area.rows;
}

/* ---- Layers ---- */

typedef struct {
    char text[40];
    uint8_t length;
} Gap;

/* What stands around and between the cells in a layer's text. */
typedef struct {
    Gap lead, between_cells, between_rows, trail;
    bool spells_zero; /* <tile gid="0"/> rather than <tile/> */
} Layout;

/* A tile layer as it was read, so that what has not changed since is written as it was. */
typedef struct {
    chf_cells *cells; /* NULL if there were none, or if they are written anew in any case */
    chf_area area;
    chf_encoding encoding;
    Layout layout;
    bool has_layout;
    bool is_flat; /* its <data> held cells, rather than chunks or nothing */
} Original;

typedef struct {
    chf_layer public;
    chf_cells *cells;
    Original original;
    GPtrArray *children;
    bool stale;
} Layer;

bool chf_tmx_is_layer(const chf_node *node);
const char *chf_tmx_layer_element(chf_layer_kind kind);

/* The node's view, or NULL; and the same, made if need be. */
Layer *chf_tmx_layer_of(const chf_node *node);
Layer *chf_tmx_layer_ensure(chf_node *node);
void chf_tmx_layer_copy_cells(const chf_node *from, chf_node *to);

/* ---- Objects ---- */

typedef struct {
    chf_object public;
    const chf_node *template_file; /* a reference */
    bool is_copy;                  /* in a snapshot that is being built, so it need not be read */
} Object;

Object *chf_tmx_object_of(const chf_node *node);
Object *chf_tmx_object_ensure(chf_node *node);
void chf_tmx_object_copy(const chf_node *from, chf_node *to);
void chf_tmx_object_free(void *data);
const char *chf_tmx_shape_element(chf_object_shape shape);

/* The element that gives an <object> its shape, or NULL. */
const chf_node *chf_tmx_shape_node(const chf_node *object);

/* Appends to an array of chf_vertex, unless that is NULL. */
bool chf_tmx_parse_points(const char *text, GArray *points);

/* ---- Tilesets ---- */

typedef struct {
    chf_tileset public;
    const chf_node *file; /* a reference to its .tsx */
    GPtrArray *tiles;
    GPtrArray *memory; /* all else that `public` points to, but for its picture */
    bool stale;
} Tileset;

Tileset *chf_tmx_tileset_of(const chf_node *node);
Tileset *chf_tmx_tileset_ensure(chf_node *node);
void *chf_tmx_tileset_allocate(Tileset *tileset, size_t count, size_t size);
void chf_tmx_read_wang_sets(Tileset *tileset);
chf_tile_ref chf_tmx_tileset_ref(const chf_tileset *tileset, chf_gid gid);

/* In px, before any flip or scaling. */
chf_vertex chf_tmx_tile_size(chf_tile_ref ref);

/* Why the <tileset> that describes one cannot be used, or NULL. */
const char *chf_tmx_tileset_fault(const chf_node *content);

/* ---- The map ---- */

typedef struct {
    chf_map public;
    chf_node *document;
    int lineage;  /* the same in a map and its snapshots, and in no others */
    char *folder; /* to which the tree's paths are relative; it has no symlink in it */

    GPtrArray *layers, *top_layers, *tilesets;
    GHashTable *objects_by_id;
    bool ids_clash;                               /* some objects have shared an id */
    uint32_t highest_layer_id, highest_object_id; /* as read */

    GHashTable *externals;  /* "ROOT-ELEMENT ABSOLUTE-PATH" → External */
    GHashTable *pictures;   /* absolute path → Picture */
    GHashTable *side_files; /* name → GBytes */

    /* What chf_tmx_settle() has to bring up to date. It waits while `holds` is above 0. */
    bool stale_header, stale_layers, stale_tilesets, stale_bounds, stale_ids;
    int holds;

    chf_change *change;          /* the open one */
    GHashTable *recorded_markup; /* the nodes whose markup it has saved */
    GHashTable *recorded_cells;  /* node → the index of the step that has its cells */
    chf_touched *touched;
    GHashTable *touched_objects;
    bool is_built; /* until then nothing counts as touched */
} Map;

static inline Map *chf_tmx_map(const chf_map *map)
{
    return (Map *)map;
}

/* Takes over `document`. `path` may be NULL. Nothing has a view until chf_tmx_map_build(). */
Map *chf_tmx_map_new(chf_node *document, const char *path);
void chf_tmx_map_build(Map *map);

/* Takes the views out of a map that is to be freed, since their nodes may outlive it. */
void chf_tmx_map_disband(Map *map);

void chf_tmx_layer_read(Map *map, Layer *layer);
void chf_tmx_list_layers(Map *map);
void chf_tmx_object_read(Map *map, Object *object);
void chf_tmx_tileset_read(Map *map, Tileset *tileset);

/* Reads just one child of a tileset, which `is_new` or has changed. False if that will not do. */
bool chf_tmx_tileset_read_child(Map *map, Tileset *tileset, const chf_node *child, bool is_new);

/* Tell the views that a node has joined its parent, that something in it has changed, or that it
 * has new markup. Objects follow at once, and the rest with chf_tmx_settle(). */
void chf_tmx_node_joined(Map *map, chf_node *node);
void chf_tmx_node_changed(Map *map, chf_node *node);
void chf_tmx_markup_changed(Map *map, chf_node *node, const Markup *old);

/* chf_tmx_node_unlink(), telling the views. */
void chf_tmx_node_unlink_viewed(Map *map, chf_node *node);
void chf_tmx_settle(Map *map);

/* Has every view read again. */
void chf_tmx_refresh(Map *map);

/* NULL while the map is being built. */
chf_touched *chf_tmx_touched(Map *map);
void chf_tmx_touch_object(Map *map, const Object *object);
void chf_tmx_touch_cells(Map *map, Layer *layer, chf_area area);

/* ---- Checks on what is read. `file` may be NULL for a map being edited. ---- */

/* The cells that a map with this cell size can reach. */
chf_area chf_tmx_reach(int32_t cell_width, int32_t cell_height);
bool chf_tmx_check_size(chf_area area, int32_t cell_width, int32_t cell_height, const char *file,
                        int line, GError **error);
bool chf_tmx_check_header(const chf_node *root, const char *file, GError **error);
bool chf_tmx_check_tree(const chf_node *root, const char *file, GError **error);
bool chf_tmx_attribute_is_valid(const chf_node *node, const char *name, const char *value);

/* ---- Other files ---- */

/* A tileset or template file. It never changes, and snapshots share it. */
typedef struct {
    const chf_node *document; /* or NULL */
    GError *error;
} External;

const External *chf_tmx_external(Map *map, const char *path, const char *root);
void chf_tmx_external_forget(Map *map, const char *path, const char *root);
void chf_tmx_external_unref(void *external);

/* Reads an <image>, or NULL, over what `image` held. */
void chf_tmx_image_read(Map *map, const chf_node *node, chf_image *image);
void chf_tmx_image_clear(chf_image *image);
bool chf_tmx_picture_exists(Map *map, const char *path);

/* The side file that a node refers to, or NULL. */
GBytes *chf_tmx_side_file(const Map *map, const chf_node *node);

/* The attribute in which a node holds a path, or NULL. */
const char *chf_tmx_path_attribute(const chf_node *node);
const char *chf_tmx_written_path(const chf_node *node, const char *attribute);
const Markup *chf_tmx_markup_with_path(const chf_node *node, const char *attribute,
                                       const char *path);
bool chf_tmx_path_is_relative(const char *written);

/* The folder that holds a file, absolute and with its symlinks resolved. */
char *chf_tmx_folder_of(const char *path);

/* "name.png" for 1, then "name-2.png" and so on. */
char *chf_tmx_numbered_name(const char *name, int number);

/* Whether a regular file is there and holds exactly these bytes. */
bool chf_tmx_file_holds(const char *path, GBytes *bytes);

/* Whether an output goes straight to a device or a pipe. */
bool chf_tmx_output_is_stream(const chf_output *output);
