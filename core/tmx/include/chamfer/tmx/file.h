/* Reading and writing TMX files. An error's message is "FILE:LINE: cause", or "FILE: cause" where
 * no line is at fault. Failures of the system are in G_FILE_ERROR. */
#pragma once

#include <chamfer/tmx/map.h>

#define CHF_TMX_ERROR (chf_tmx_error_quark())

typedef enum {
    CHF_TMX_ERROR_INVALID,
    CHF_TMX_ERROR_UNSUPPORTED, /* valid, but not for us: an isometric map, say */
    CHF_TMX_ERROR_LIMIT,
    CHF_TMX_ERROR_STOPPED, /* see progress.h */
} chf_tmx_error;

CHF_BEGIN_DECLS

CHF_API GQuark chf_tmx_error_quark(void);

/* A missing or broken tileset, picture or template is no error: see chf_map_warnings(). */
CHF_API chf_map *chf_map_load(const char *path, GError **error);

/* Reads `bytes` as if they were the file at `path`; with NULL the map is untitled, and its paths
 * start at the current folder. */
CHF_API chf_map *chf_map_load_bytes(GBytes *bytes, const char *path, GError **error);

/* Writes the map and its side files, atomically as output.h says, with its paths rebased to where
 * `path` is. The map stays as it was: this is an export. */
CHF_API bool chf_map_write(const chf_map *map, const char *path, GError **error);

/* Makes `path`, to which the map or a snapshot of it was written, the map's own. It is not an edit,
 * and changes from before it can still be undone. */
CHF_API void chf_map_set_path(chf_map *map, const char *path);

/* Save and Save As: chf_map_write(), then chf_map_set_path(). */
CHF_API bool chf_map_save(chf_map *map, const char *path, GError **error);

/* What a save to the map's own path would write. It touches no file. */
CHF_API GBytes *chf_map_to_bytes(const chf_map *map, GError **error);

/* A draft is one TMX file that carries its side files inside. Loading it gives back the map, with
 * `original` (or NULL) as its path. */
CHF_API bool chf_map_write_draft(const chf_map *map, const char *path, GError **error);
CHF_API chf_map *chf_map_load_draft(const char *path, const char *original, GError **error);

/* Gives the map a picture that has no file yet. While an <image> refers to it, a save writes it
 * beside the map if it is missing there; a different file of that name is left alone and another
 * name is taken. Returns the name to refer to it by, which the map owns: `name`, a file name with
 * no folder, unless that is taken. It is not an edit. */
CHF_API const char *chf_map_add_side_file(chf_map *map, const char *name, GBytes *bytes);

CHF_END_DECLS
