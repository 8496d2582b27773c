/* What exporters share. Each writes to `output`, which ed_export() commits if it succeeds. */
#pragma once

#include "export/export.h"
#include "export/tree.h"

#include <chamfer/outline.h>
#include <chamfer/tmx/progress.h>

struct EdExportJob {
    const chf_map *map;
    const char *path; /* as given */
    char *folder;     /* of the file, absolute */
    const EdExportOptions *options;
    chf_collision *collision;
    const chf_grid *grid;
    chf_output *output;
    GPtrArray *notes;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_polygons, chf_polygons_free)

/* Tells the user something, unless it has been said already. */
void ed_export_note(EdExportJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The conditions of long loops, which report progress and end early on a stop. The exporter need
 * not fail then: ed_export() does. */
bool ed_export_next_row(int32_t row, int32_t rows);
bool ed_export_next_polygon(size_t index, const chf_polygons *polygons);

/* Passes on the result of a function from outline.h, and sets the error if it is NULL. */
chf_polygons *ed_export_need_polygons(const EdExportJob *job, chf_polygons *polygons,
                                      GError **error);

/* The map's rectangle, wound as a hole. */
void ed_export_edge(const EdExportJob *job, chf_pixel corners[4]);

/* Writes "x,y" for each point with `separator` between them. Much faster than printf(). */
void ed_write_points(chf_output *output, const chf_pixel *points, size_t count,
                     const char *separator);

/* Writes a number without an exponent, which GameMaker cannot read. */
void ed_write_decimal(chf_output *output, double value);

/* An identifier for the level, from the name of the map's file or else of the export's. */
char *ed_export_level_name(const EdExportJob *job);

/* Where an object's x and y are in the map, with the offsets of its layers. */
chf_vertex ed_object_position(const chf_object *object);

/* "rectangle", "ellipse" and so on. */
const char *ed_object_shape_name(chf_object_shape shape);

/* Steps through all the map's objects in drawing order. `*layer` starts at 0, and `object` at NULL.
 */
const chf_object *ed_next_object(const chf_map *map, size_t *layer, const chf_object *object);

/* ---- Property values ---- */

typedef enum {
    ED_VALUE_TEXT,
    ED_VALUE_NUMBER,
    ED_VALUE_BOOL,
} EdValueKind;

typedef struct {
    EdValueKind kind;
    char *text; /* owned; a file's path starts at the export's folder */
    double number;
    bool truth;
} EdValue;

/* New arrays of chf_property: those that a game should see, which the map's export targets are not;
 * and the members of a class or the items of a list. */
GArray *ed_export_properties(const EdExportJob *job, chf_properties properties);
GArray *ed_property_parts(chf_property property);

/* The value of a property that is no class or list. One that is not of its type stays text. */
EdValue ed_export_value(EdExportJob *job, chf_property property);

/* How a language writes named values. Lists are in square brackets. */
typedef struct {
    const char *open, *before_name, *after_name, *after_value, *close;
    const char *after_whole_float;
} EdPunctuation;

void ed_write_properties(EdExportJob *job, chf_properties properties, const EdPunctuation *marks);
void ed_write_property_value(EdExportJob *job, chf_property property, const EdPunctuation *marks);

/* ---- The exporters ---- */

gboolean ed_write_json(EdExportJob *job, GError **error);
gboolean ed_write_lua(EdExportJob *job, GError **error);
gboolean ed_write_godot(EdExportJob *job, GError **error);
gboolean ed_write_godot3(EdExportJob *job, GError **error);
gboolean ed_write_gml(EdExportJob *job, GError **error);
gboolean ed_write_outline(EdExportJob *job, GError **error);
gboolean ed_write_c(EdExportJob *job, GError **error);
gboolean ed_write_csv(EdExportJob *job, GError **error);
gboolean ed_write_svg(EdExportJob *job, GError **error);
