/* What the tools do with a stamp. */
#pragma once

#include "tools/flips.h"
#include "tools/raster.h"
#include "tools/surface.h"

/* The cells of a surface in `cells`. Floor is part of a stamp of walls. The empty cells of an art
 * layer are gaps, unless there is nothing else: then the stamp erases. NULL if memory is short or
 * the work is stopped. */
EdStamp *ed_stamp_capture(EdSurface surface, const EdMask *cells);

/* A stamp that shares this one's cells and lays them down another way. */
EdStamp *ed_stamp_flipped(const EdStamp *stamp, EdFlips flips);

/* The cells that it paints when its top-left cell is 0, 0. */
const EdMask *ed_stamp_shape(const EdStamp *stamp);

/* A stamp of walls has cell types. Any stamp has tiles, unless it is of walls with no layer. */
bool ed_stamp_has_types(const EdStamp *stamp);
bool ed_stamp_has_tiles(const EdStamp *stamp);

/* Whether it lies as it did in `map`, so that its tiles mean the same walls as its types. */
bool ed_stamp_is_native(const EdStamp *stamp, const chf_map *map);

/* The map in which its gids have their meaning. */
const chf_map *ed_stamp_map(const EdStamp *stamp);

/* Reads a stamp as the values of one map. */
typedef struct EdStampReader EdStampReader;

EdStampReader *ed_stamp_read_types(const EdStamp *stamp);

/* Gives `map` the tilesets that it lacks, as an edit; NULL if it has run out of gids. Without a
 * map, the gids are those of ed_stamp_map(). */
EdStampReader *ed_stamp_read_tiles(const EdStamp *stamp, chf_map *map);

void ed_stamp_reader_free(EdStampReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdStampReader, ed_stamp_reader_free)

/* Each of these fills `values`, row after row, for an area of at most ED_MASK_BLOCK cells a side.
 * The first repeats the stamp endlessly from `origin`, with ED_NO_TILE in its gaps. The second
 * draws one of its tiles for each cell; the same seed gives a cell the same tile. */
void ed_stamp_repeat(const EdStampReader *reader, chf_place origin, chf_area area,
                     uint32_t *values);
void ed_stamp_scatter(const EdStampReader *reader, uint32_t seed, chf_area area, uint32_t *values);
