/* An orthogonal TMX map. file.h reads and writes one, edit.h changes it, change.h undoes that.
 *
 * The map, its layers, tilesets and objects are read-only views of its XML tree, which every edit
 * keeps current. A view keeps its address through edits, undo and redo for as long as the map, a
 * change or a chf_node_ref() holds its node. The arrays and strings in a view last until the next
 * edit of what they describe. One thread at a time may edit a map; give others a snapshot. */
#pragma once

#include <chamfer/tmx/layer.h>

/* A map has at most this many cells, all within this many px of the origin. */
#define CHF_MAP_MAX_CELLS (1 << 28)
#define CHF_MAP_MAX_PIXELS 4194304

typedef enum {
    CHF_RENDER_RIGHT_DOWN,
    CHF_RENDER_RIGHT_UP,
    CHF_RENDER_LEFT_DOWN,
    CHF_RENDER_LEFT_UP,
} chf_render_order;

struct chf_map {
    const chf_node *node;
    const char *path; /* absolute: where it was loaded from or last saved as; NULL if untitled */
    int32_t cell_width, cell_height; /* px */
    bool infinite;

    /* Its cells. For an infinite map, the bounds of the 16x16 blocks that hold something in any
     * tile layer, so it may be empty. */
    chf_area bounds;

    chf_render_order render_order;
    chf_color background; /* transparent for none */
    chf_vertex parallax_origin;

    const chf_layer *const *layers; /* all, in drawing order; a group comes before its layers */
    size_t layer_count;
    const chf_layer *const *top_layers; /* those outside any group, from the bottom up */
    size_t top_layer_count;
    const chf_tileset *const *tilesets; /* by rising first gid */
    size_t tileset_count;
};

typedef enum {
    CHF_WARNING_MISSING_FILE,
    CHF_WARNING_UNUSABLE, /* a broken tileset or template */
} chf_warning_kind;

/* Something that the map does without. */
typedef struct {
    chf_warning_kind kind;
    char *file; /* that says so: the map, a .tsx or a template */
    int line;
    char *cause;   /* names the missing or broken file */
    char *message; /* FILE:LINE: cause */
} chf_warning;

CHF_BEGIN_DECLS

CHF_API void chf_map_free(chf_map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_map, chf_map_free)

/* An independent copy that shares the cells and all text, for another thread to read, edit or
 * write. Its layers and tilesets have the same indices as the original's. */
CHF_API chf_map *chf_map_snapshot(const chf_map *map);

CHF_API chf_tile_ref chf_map_tile(const chf_map *map, chf_gid gid);

/* The first with that name or id, or NULL. */
CHF_API const chf_layer *chf_map_find_layer(const chf_map *map, const char *name);
CHF_API const chf_object *chf_map_find_object(const chf_map *map, uint32_t id);

/* Paths in the tree are relative to one folder for the map's whole life, wherever it is saved:
 * writing rebases them. These turn a path written in `holder` (a node of the map, or of one of its
 * tilesets or templates) into an absolute one, and an absolute one into what the map's tree should
 * hold. Both return a new string and pass "" and URLs through. */
CHF_API char *chf_map_resolve_path(const chf_map *map, const chf_node *holder, const char *written);
CHF_API char *chf_map_relative_path(const chf_map *map, const char *absolute);

/* A new array of chf_warning *: the tilesets, pictures and templates that the map now lacks. */
CHF_API GPtrArray *chf_map_warnings(const chf_map *map);

/* The absolute paths of all its tilesets, templates and pictures, present or not, each once. */
CHF_API GStrv chf_map_dependencies(const chf_map *map);

/* Reads those tilesets and templates, and the sizes of the pictures, again. It is not an edit. */
CHF_API void chf_map_reload_dependencies(chf_map *map);

CHF_END_DECLS
