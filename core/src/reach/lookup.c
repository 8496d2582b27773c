/* Finding pieces by their place. */
#include "reach/pieces.h"

/* A bucket's size in cells, or up to half that. Pieces are wide and low. */
#define BUCKET_COLUMNS 32
#define BUCKET_ROWS 4

/* The columns and rows of the buckets that `limits`, which are within the reach's, meet. */
static chf_limits buckets_of(const chf_reach *reach, chf_limits limits)
{
    return (chf_limits){(limits.left - reach->limits.left) >> reach->bucket_width_bits,
                        (limits.top - reach->limits.top) >> reach->bucket_height_bits,
                        (limits.right - reach->limits.left) >> reach->bucket_width_bits,
                        (limits.bottom - reach->limits.top) >> reach->bucket_height_bits};
}

static size_t bucket_at(const chf_reach *reach, int32_t column, int32_t row)
{
    return (size_t)row * reach->buckets_across + (size_t)column;
}

/* Counts each bucket's pieces or, once there is room for them, fills it from its end. */
static void deal_pieces(chf_reach *reach)
{
    for (size_t i = reach->pieces.count; i-- > 0;) {
        const chf_limits buckets = buckets_of(reach, reach->pieces.items[i].limits);
        for (int32_t row = buckets.top; row <= buckets.bottom; row++) {
            for (int32_t column = buckets.left; column <= buckets.right; column++) {
                size_t *start = &reach->bucket_starts[bucket_at(reach, column, row)];
                if (reach->bucket_pieces)
                    reach->bucket_pieces[--*start] = (uint32_t)i;
                else
                    ++*start;
            }
        }
    }
}

bool chf_index_pieces(chf_reach *reach)
{
    reach->bucket_width_bits = chf_highest_bit((uint64_t)reach->cell_width * BUCKET_COLUMNS);
    reach->bucket_height_bits = chf_highest_bit((uint64_t)reach->cell_height * BUCKET_ROWS);
    const chf_limits all = buckets_of(reach, reach->limits);
    reach->buckets_across = (size_t)all.right + 1;
    const size_t count = bucket_at(reach, 0, all.bottom + 1);
    reach->bucket_starts = calloc(count + 1, sizeof *reach->bucket_starts);
    if (!reach->bucket_starts)
        return false;
    deal_pieces(reach);
    for (size_t i = 1; i <= count; i++)
        reach->bucket_starts[i] += reach->bucket_starts[i - 1];
    reach->bucket_pieces = malloc((reach->bucket_starts[count] + 1) * sizeof *reach->bucket_pieces);
    if (reach->bucket_pieces)
        deal_pieces(reach);
    return reach->bucket_pieces;
}

bool chf_visit_pieces(const chf_reach *reach, chf_limits limits, chf_piece_visitor visitor,
                      void *data)
{
    limits = chf_limits_meet(limits, reach->limits);
    if (chf_limits_are_empty(limits))
        return true;
    const chf_limits buckets = buckets_of(reach, limits);
    for (int32_t row = buckets.top; row <= buckets.bottom; row++) {
        for (int32_t column = buckets.left; column <= buckets.right; column++) {
            const size_t *start = &reach->bucket_starts[bucket_at(reach, column, row)];
            for (size_t i = start[0]; i < start[1]; i++) {
                const uint32_t piece = reach->bucket_pieces[i];
                const chf_limits part = chf_limits_meet(reach->pieces.items[piece].limits, limits);
                if (chf_limits_are_empty(part))
                    continue;
                const chf_limits own = buckets_of(reach, part);
                if (own.left == column && own.top == row && !visitor(reach, piece, data))
                    return false;
            }
        }
    }
    return true;
}

typedef struct {
    chf_pixel position;
    const chf_piece *piece;
} Finding;

static bool look_in_piece(const chf_reach *reach, uint32_t piece, void *data)
{
    Finding *finding = data;
    const chf_rows rows = chf_rows_of(reach, reach->pieces.items[piece]);
    const chf_run run = chf_row_at(&rows, finding->position.y);
    if (finding->position.x >= run.left && finding->position.x <= run.right)
        finding->piece = &reach->pieces.items[piece];
    return !finding->piece;
}

const chf_piece *chf_piece_at(const chf_reach *reach, chf_pixel position)
{
    Finding finding = {position, NULL};
    chf_visit_pieces(reach, (chf_limits){position.x, position.y, position.x, position.y},
                     look_in_piece, &finding);
    return finding.piece;
}

chf_region chf_reach_region_at(const chf_reach *reach, chf_pixel position)
{
    const chf_piece *piece = chf_piece_at(reach, position);
    return piece ? piece->region : CHF_NO_REGION;
}

bool chf_reach_connects(const chf_reach *reach, chf_pixel from, chf_pixel to)
{
    const chf_region region = chf_reach_region_at(reach, from);
    return region != CHF_NO_REGION && region == chf_reach_region_at(reach, to);
}

typedef struct {
    chf_limits limits;
    chf_reach_visitor visitor;
    void *data;
} Visit;

static bool visit_rows(const chf_reach *reach, uint32_t index, void *data)
{
    const Visit *visit = data;
    const chf_piece piece = reach->pieces.items[index];
    const chf_limits part = chf_limits_meet(piece.limits, visit->limits);
    if (!piece.cuts)
        return visit->visitor(chf_rect_of(part), piece.region, visit->data);

    const chf_rows rows = chf_rows_of(reach, piece);
    for (int32_t y = part.top; y <= part.bottom; y++) {
        const chf_run run = chf_row_at(&rows, y);
        const chf_limits row = chf_limits_meet((chf_limits){run.left, y, run.right, y}, part);
        if (!chf_limits_are_empty(row) &&
            !visit->visitor(chf_rect_of(row), piece.region, visit->data))
            return false;
    }
    return true;
}

bool chf_reach_visit(const chf_reach *reach, chf_rect positions, chf_reach_visitor visitor,
                     void *data)
{
    Visit visit = {chf_limits_of(positions), visitor, data};
    return chf_visit_pieces(reach, visit.limits, visit_rows, &visit);
}

typedef struct {
    chf_region_test accepts;
    const void *context;
    chf_pixel near, found;
    uint64_t square; /* of the distance between them */
} Nearest;

static bool keep_nearest(chf_rect positions, chf_region region, void *data)
{
    Nearest *nearest = data;
    const chf_pixel at = chf_nearest_within(positions, nearest->near);
    const int64_t dx = (int64_t)at.x - nearest->near.x;
    const int64_t dy = (int64_t)at.y - nearest->near.y;
    const uint64_t square = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
    if (square < nearest->square && nearest->accepts(region, nearest->context)) {
        nearest->found = at;
        nearest->square = square;
    }
    return nearest->square > 0;
}

bool chf_nearest_accepted(const chf_reach *reach, chf_region_test accepts, const void *context,
                          chf_rect positions, chf_pixel near, chf_pixel *found)
{
    Nearest nearest = {accepts, context, near, near, UINT64_MAX};
    chf_reach_visit(reach, positions, keep_nearest, &nearest);
    if (nearest.square != UINT64_MAX)
        *found = nearest.found;
    return nearest.square != UINT64_MAX;
}

static bool is_region(chf_region region, const void *context)
{
    const chf_region *wanted = context;
    return region == *wanted || *wanted == CHF_NO_REGION;
}

bool chf_reach_nearest(const chf_reach *reach, chf_region region, chf_rect positions,
                       chf_pixel near, chf_pixel *found)
{
    return chf_nearest_accepted(reach, is_region, &region, positions, near, found);
}
