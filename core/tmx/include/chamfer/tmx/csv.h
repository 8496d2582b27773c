/* Grids of cell types in CSV files, as spreadsheets, scripts and LDtk write them. */
#pragma once

#include <chamfer/tmx/map.h>

CHF_BEGIN_DECLS

typedef enum {
    CHF_CSV_GUESS,      /* a grid of only 0 and 1 means empty and solid */
    CHF_CSV_CELL_TYPES, /* the numbers are always cell types */
} chf_csv_reading;

/* Makes a new map of 32 px cells from a grid of the numbers 0 to 5, a row a line. Cells may be
 * quoted, and separated by commas, semicolons, bars, tabs or spaces. Blank rows, comments after #,
 * titles above the grid and separators at the ends of rows are skipped. `notes`, unless NULL,
 * gains a new string for each thing skipped or guessed. `name` stands in messages. The map has no
 * path, so that saving it cannot overwrite the grid. */
CHF_API chf_map *chf_map_from_csv(const char *text, size_t length, const char *name,
                                  chf_csv_reading reading, GPtrArray *notes, GError **error);

/* Whether `path` names a grid: it ends in .csv or .tsv, in any letter case. */
CHF_API bool chf_path_is_csv(const char *path);

/* Opens a grid or a TMX map, by the path's extension, ready to be edited: see
 * chf_map_restore_cell_tiles(). */
CHF_API chf_map *chf_map_open(const char *path, chf_csv_reading reading, GPtrArray *notes,
                              GError **error);

CHF_END_DECLS
