/* How reach is stored.
 *
 * While the hitbox covers the same rows of cells, the same walls bound it on the left and right. So
 * the free positions fall into convex pieces: rectangles with up to four corners cut off by slopes.
 * Pieces touch only along their top and bottom rows, and each is all of one region. */
#pragma once

#include "grid/list.h"
#include "grid/numbers.h"

#include <chamfer/query.h>
#include <chamfer/reach.h>

/* The positions between four limits, which are included. */
typedef struct {
    int32_t left, top, right, bottom;
} chf_limits;

/* Those of one row. There are none if `left` is more than `right`. */
typedef struct {
    int32_t left, right;
} chf_run;

/* The slopes that cut into a piece, by the corner of the hitbox that meets them. */
enum {
    CHF_CUT_TOP_LEFT = 1,
    CHF_CUT_TOP_RIGHT = 2,
    CHF_CUT_BOTTOM_LEFT = 4,
    CHF_CUT_BOTTOM_RIGHT = 8,
    CHF_CUT_LEFT = CHF_CUT_TOP_LEFT | CHF_CUT_BOTTOM_LEFT,
    CHF_CUT_RIGHT = CHF_CUT_TOP_RIGHT | CHF_CUT_BOTTOM_RIGHT,
    CHF_CUT_TOP = CHF_CUT_TOP_LEFT | CHF_CUT_TOP_RIGHT,
    CHF_CUT_BOTTOM = CHF_CUT_BOTTOM_LEFT | CHF_CUT_BOTTOM_RIGHT,
};

/* A cutting slope is in the cell where the hitbox has that corner at the limits. No row is empty,
 * and a step joins each to the next. */
typedef struct {
    chf_limits limits;
    uint32_t cuts;
    chf_region region; /* until regions are numbered, the index of an earlier piece, or its own */
} chf_piece;

struct chf_reach {
    const chf_grid *grid;
    int32_t cell_width, cell_height;
    int32_t width, height; /* of the hitbox */
    chf_limits limits;
    int32_t *slope_runs; /* the whole px that a slope goes across in 0, 1, 2... px down */

    CHF_LIST(chf_rect) obstacles; /* from top to bottom */
    int32_t tallest_obstacle;

    CHF_LIST(chf_piece) pieces;
    chf_region_info *regions; /* by number */
    uint32_t region_count;

    /* The pieces that reach into each bucket of a coarse grid. Sizes are powers of two. */
    int bucket_width_bits, bucket_height_bits;
    size_t buckets_across;
    size_t *bucket_starts;
    uint32_t *bucket_pieces;
};

static inline chf_limits chf_limits_of(chf_rect rect)
{
    return (chf_limits){rect.x, rect.y,
                        (int32_t)chf_min((int64_t)rect.x + rect.width - 1, INT32_MAX),
                        (int32_t)chf_min((int64_t)rect.y + rect.height - 1, INT32_MAX)};
}

static inline chf_rect chf_rect_of(chf_limits limits)
{
    return (chf_rect){limits.left, limits.top, limits.right - limits.left + 1,
                      limits.bottom - limits.top + 1};
}

static inline chf_limits chf_limits_meet(chf_limits a, chf_limits b)
{
    return (chf_limits){(int32_t)chf_max(a.left, b.left), (int32_t)chf_max(a.top, b.top),
                        (int32_t)chf_min(a.right, b.right), (int32_t)chf_min(a.bottom, b.bottom)};
}

static inline bool chf_limits_are_empty(chf_limits limits)
{
    return limits.left > limits.right || limits.top > limits.bottom;
}

static inline chf_pixel chf_nearest_within(chf_rect positions, chf_pixel near)
{
    const chf_limits limits = chf_limits_of(positions);
    return (chf_pixel){(int32_t)chf_clamp(near.x, limits.left, limits.right),
                       (int32_t)chf_clamp(near.y, limits.top, limits.bottom)};
}

static inline bool chf_should_stop(chf_stop stop)
{
    return stop.wanted && stop.wanted(stop.data);
}

/* A piece made ready to be read row by row. */
typedef struct {
    chf_piece piece;
    const int32_t *top_runs, *bottom_runs; /* the entries of `slope_runs` for its top row */
    int32_t left_tip, right_tip;           /* the positions that touch the tips of its slopes */
} chf_rows;

chf_rows chf_rows_of(const chf_reach *reach, chf_piece piece);

static inline chf_run chf_row_at(const chf_rows *rows, int32_t y)
{
    const chf_piece *piece = &rows->piece;
    const int32_t down = y - piece->limits.top;
    chf_run run = {piece->limits.left, piece->limits.right};
    if (piece->cuts & CHF_CUT_TOP_LEFT)
        run.left = (int32_t)chf_max(run.left, rows->left_tip - rows->top_runs[down]);
    if (piece->cuts & CHF_CUT_BOTTOM_LEFT)
        run.left = (int32_t)chf_max(run.left, rows->left_tip - rows->bottom_runs[-down]);
    if (piece->cuts & CHF_CUT_TOP_RIGHT)
        run.right = (int32_t)chf_min(run.right, rows->right_tip + rows->top_runs[down]);
    if (piece->cuts & CHF_CUT_BOTTOM_RIGHT)
        run.right = (int32_t)chf_min(run.right, rows->right_tip + rows->bottom_runs[-down]);
    return run;
}

/* The positions of `from`, in row `y`, that a free step leads from into `to`, in row `y + dy`. The
 * step goes to the nearest position of `to`. */
chf_run chf_way_across(const chf_reach *reach, chf_run from, int32_t y, chf_run to, int32_t dy);

/* Keeps the parts of the obstacles that the hitbox could touch. */
bool chf_take_obstacles(chf_reach *reach, const chf_reach_options *options);

/* Whether a box sweeps along `motion` past all walls and obstacles. If not, `part` (which may be
 * NULL) tells how far it gets. */
bool chf_sweeps_freely(const chf_reach *reach, chf_box box, chf_point motion, double *part);

/* Sweeps the rows from top to bottom, and makes and joins the pieces. */
bool chf_find_pieces(chf_reach *reach, chf_stop stop);

/* Fills the buckets. */
bool chf_index_pieces(chf_reach *reach);

/* Calls `visitor` once for each piece whose limits meet `limits`, until it returns false. */
typedef bool (*chf_piece_visitor)(const chf_reach *reach, uint32_t piece, void *data);
bool chf_visit_pieces(const chf_reach *reach, chf_limits limits, chf_piece_visitor visitor,
                      void *data);

/* The piece that holds a position, or NULL. */
const chf_piece *chf_piece_at(const chf_reach *reach, chf_pixel position);

/* chf_reach_nearest() among the regions that pass a test. */
typedef bool (*chf_region_test)(chf_region region, const void *context);
bool chf_nearest_accepted(const chf_reach *reach, chf_region_test accepts, const void *context,
                          chf_rect positions, chf_pixel near, chf_pixel *found);
