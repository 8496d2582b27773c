/* The gids of a tile layer, in map coordinates; 0 is an empty cell. They are kept in square chunks
 * that copies share until one of them writes, and empty chunks take no room.
 *
 * A layer's cells are read here and written through edit.h. */
#pragma once

#include <chamfer/geometry.h>
#include <glib.h>

/* A tile's number in a map, with four flags on top. The diagonal flip applies first. */
typedef uint32_t chf_gid;

#define CHF_GID_FLIP_X 0x80000000U
#define CHF_GID_FLIP_Y 0x40000000U
#define CHF_GID_FLIP_DIAGONAL 0x20000000U
#define CHF_GID_HEX_TURN 0x10000000U /* kept, but means nothing in an orthogonal map */
#define CHF_GID_FLAGS 0xF0000000U
#define CHF_GID_NUMBER 0x0FFFFFFFU

/* Chunks have this many cells a side and start at multiples of it. */
#define CHF_CHUNK_SIZE 32

typedef struct chf_cells chf_cells;

/* A walk over the chunks that hold something, in no particular order:
 *
 *     for (chf_chunk_iter it = chf_cells_chunks(cells, area); chf_chunk_iter_next(&it);)
 *
 * The cells must not be written meanwhile: walk a copy to do that. */
typedef struct {
    chf_area area;       /* the part of this chunk that lies in the area asked for */
    const chf_gid *gids; /* its top-left cell; rows are CHF_CHUNK_SIZE apart */
    bool uniform;        /* if set, all are gids[0] */

    /* Private. */
    const chf_cells *cells;
    chf_area within;
    uint32_t page, slot;
} chf_chunk_iter;

CHF_BEGIN_DECLS

CHF_API chf_cells *chf_cells_new(void);

/* Takes microseconds, even for 4096x4096 cells. The copy may go to another thread. */
CHF_API chf_cells *chf_cells_copy(const chf_cells *cells);
CHF_API void chf_cells_free(chf_cells *cells);

CHF_API chf_gid chf_cells_get(const chf_cells *cells, int32_t column, int32_t row);

/* Copies any area out of or into `gids`, row after row. Much faster than cell by cell. */
CHF_API void chf_cells_read(const chf_cells *cells, chf_area area, chf_gid *gids);
CHF_API void chf_cells_write(chf_cells *cells, chf_area area, const chf_gid *gids);
CHF_API void chf_cells_fill(chf_cells *cells, chf_area area, chf_gid gid);

/* The bounds of the blocks of 16x16 cells that hold something. */
CHF_API chf_area chf_cells_bounds(const chf_cells *cells);

/* Whether both have the same gids in `area`. Chunks that they share are not read. */
CHF_API bool chf_cells_equal(const chf_cells *a, const chf_cells *b, chf_area area);

CHF_API chf_chunk_iter chf_cells_chunks(const chf_cells *cells, chf_area within);
CHF_API bool chf_chunk_iter_next(chf_chunk_iter *iter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_cells, chf_cells_free)

CHF_END_DECLS
