/* Writing a map for an engine. The command line and the editor share one table of exporters.
 * An export is deterministic, replaces its file only when complete, and never changes the map. */
#pragma once

#include <chamfer/tmx/collision.h>
#include <gio/gio.h>

#define ED_EXPORT_LEAST_SCALE 0.0001
#define ED_EXPORT_MOST_SCALE 64

typedef struct {
    const char *collision_layer; /* the layer to take walls from, or NULL for the map's own */
    const char *encoding;        /* of a .tmx's tile layers, or NULL to keep each layer's */
    double scale;                /* of a picture; 0 means 1 */
} EdExportOptions;

/* The options that an exporter reads, besides the collision layer. */
typedef enum {
    ED_EXPORT_TAKES_ENCODING = 1 << 0,
    ED_EXPORT_TAKES_SCALE = 1 << 1,
} EdExportTakes;

/* What a format has no room for. */
typedef enum {
    ED_EXPORT_LACKS_ART = 1 << 0,
    ED_EXPORT_LACKS_OBJECTS = 1 << 1,
    ED_EXPORT_LACKS_PROPERTIES = 1 << 2, /* of the map and its layers */
} EdExportLacks;

/* One export in progress, as an exporter sees it: see job.h. */
typedef struct EdExportJob EdExportJob;

typedef struct {
    const char *name;          /* as given to --format */
    const char *label;         /* untranslated */
    const char *purpose;       /* who reads it and what it holds; untranslated */
    const char *extensions[3]; /* with the dot, NULL-ended; the first is the usual one */
    EdExportTakes takes;
    EdExportLacks lacks;
    gboolean (*write)(EdExportJob *job, GError **error);
} EdExporter;

/* The table, in the order in which to offer it. */
const EdExporter *ed_exporters(size_t *count);

/* The exporter of that name, in any letter case. The error lists the names. */
const EdExporter *ed_exporter_named(const char *name, GError **error);

/* The first exporter with the longest extension that ends `path`, in any letter case. */
const EdExporter *ed_exporter_for_path(const char *path, GError **error);

/* Writes `map` to `path`. Adds to `notes` (owned strings) a sentence for each kind of thing in the
 * map that the format cannot carry. Only a .tmx may replace the map's own file, and nothing may
 * replace a tileset or picture that the map uses. After a failure or a stop (see progress.h), the
 * file is as it was.
 */
gboolean ed_export(const EdExporter *exporter, const chf_map *map, const char *path,
                   const EdExportOptions *options, GPtrArray *notes, GError **error);

/* A new sentence if the map has no walls or only approximate ones; else NULL. */
char *ed_walls_doubt(const chf_collision *collision);

/* Whether two paths, either of which may be NULL, lead to one file that exists. */
bool ed_is_same_file(const char *a, const char *b);
