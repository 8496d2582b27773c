#include "coverage.h"

#include <chamfer/tmx/collision.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond any map, and small enough for sums of two to fit an int32_t. */
#define FAR_CELLS 1e8

/* A cell that shapes cover in part. */
typedef struct {
    const chf_mask *shared; /* the caller's, while it is the only one */
    chf_mask own;
    int32_t index;
} partial_cell;

typedef struct {
    chf_corner top, bottom;
} edge;

struct chf_band {
    int32_t column, columns;
    chf_verdict *verdicts;
    uint32_t *partial_of; /* for each column, 1 + its index in `partials`, or 0 */
    GArray *partials;

    /* Scratch space for one polygon. */
    GArray *edges;
    GArray *crossings;
    uint8_t *crossed; /* for each column, whether an edge runs through the cell */
};

/* The samples from `first` up to but not including `end`. */
static uint64_t sample_bits(int first, int end)
{
    first = MAX(first, 0);
    end = MIN(end, CHF_MASK_SIZE);
    return first < end ? ~UINT64_C(0) >> (CHF_MASK_SIZE - (end - first)) << first : 0;
}

/* The number of samples that differ from a slope on the left, apart from those on its diagonal. */
static int slope_distance(const chf_mask *mask, chf_cell slope)
{
    int wrong = 0;
    for (int j = 0; j < CHF_MASK_SIZE; j++) {
        const uint64_t diagonal = UINT64_C(1)
                                  << (slope == CHF_TOP_LEFT ? CHF_MASK_SIZE - 1 - j : j);
        wrong += __builtin_popcountll((mask->rows[j] ^ (diagonal - 1)) & ~diagonal);
    }
    return wrong;
}

chf_verdict chf_mask_verdict(const chf_mask *mask)
{
    const int all = CHF_MASK_SIZE * CHF_MASK_SIZE;
    int covered = 0;
    for (int j = 0; j < CHF_MASK_SIZE; j++)
        covered += __builtin_popcountll(mask->rows[j]);
    /* A slope covers half, so it cannot be nearer to these. */
    if (4 * covered < all)
        return covered == 0 ? CHF_EMPTY : CHF_EMPTY | CHF_INEXACT;
    if (4 * covered >= 3 * all)
        return covered == all ? CHF_SOLID : CHF_SOLID | CHF_INEXACT;

    /* Off the diagonal, a sample that is right for one slope is wrong for its opposite. */
    const int top_left = slope_distance(mask, CHF_TOP_LEFT);
    const int bottom_left = slope_distance(mask, CHF_BOTTOM_LEFT);
    const int off_diagonal[] = {
        [CHF_TOP_LEFT] = top_left,
        [CHF_TOP_RIGHT] = all - CHF_MASK_SIZE - bottom_left,
        [CHF_BOTTOM_LEFT] = bottom_left,
        [CHF_BOTTOM_RIGHT] = all - CHF_MASK_SIZE - top_left,
    };
    chf_cell nearest = CHF_SOLID;
    int least = all - covered;
    bool exact = false;
    for (chf_cell slope = CHF_TOP_LEFT; slope <= CHF_BOTTOM_RIGHT; slope++) {
        /* Whatever they hold, the samples on the diagonal are half wrong. */
        const int distance = off_diagonal[slope] + CHF_MASK_SIZE / 2;
        if (distance < least) {
            nearest = slope;
            least = distance;
            exact = off_diagonal[slope] == 0;
        }
    }
    return (chf_verdict)((covered < least ? CHF_EMPTY : nearest) | (exact ? 0 : CHF_INEXACT));
}

chf_cell chf_cell_nearest(const uint8_t *coverage, int32_t width, int32_t height, size_t stride)
{
    chf_mask mask = {0};
    for (int64_t j = 0; j < CHF_MASK_SIZE && width > 0 && height > 0; j++) {
        const uint8_t *row = coverage + (size_t)((2 * j + 1) * height / 2 / CHF_MASK_SIZE) * stride;
        for (int64_t i = 0; i < CHF_MASK_SIZE; i++)
            mask.rows[j] |= (uint64_t)(row[(2 * i + 1) * width / 2 / CHF_MASK_SIZE] != 0) << i;
    }
    return chf_verdict_cell(chf_mask_verdict(&mask));
}

/* Keeps a coordinate in range, and undoes the rounding error of a right-angle turn. */
static double tidy(double cells)
{
    const double steps = 1 << 20;
    return round(fmin(fmax(cells, -FAR_CELLS), FAR_CELLS) * steps) / steps;
}

chf_polygon *chf_polygon_new(const chf_corner *corners, size_t count)
{
    chf_polygon *polygon = g_malloc0(sizeof *polygon + count * sizeof *corners);
    chf_corner low = {FAR_CELLS, FAR_CELLS};
    chf_corner high = {-FAR_CELLS, -FAR_CELLS};
    for (size_t i = 0; i < count; i++) {
        const chf_corner corner = {tidy(corners[i].x), tidy(corners[i].y)};
        polygon->corners[i] = corner;
        low = (chf_corner){fmin(low.x, floor(corner.x)), fmin(low.y, floor(corner.y))};
        high = (chf_corner){fmax(high.x, ceil(corner.x)), fmax(high.y, ceil(corner.y))};
    }
    polygon->count = count;
    polygon->reach = (chf_area){(int32_t)low.x, (int32_t)low.y, (int32_t)(high.x - low.x),
                                (int32_t)(high.y - low.y)};
    return polygon;
}

chf_band *chf_band_new(int32_t column, int32_t columns)
{
    chf_band *band = g_new(chf_band, 1);
    *band = (chf_band){
        .column = column,
        .columns = columns,
        .verdicts = g_new0(chf_verdict, (size_t)columns),
        .partial_of = g_new0(uint32_t, (size_t)columns),
        .partials = g_array_new(FALSE, TRUE, sizeof(partial_cell)),
        .edges = g_array_new(FALSE, FALSE, sizeof(edge)),
        .crossings = g_array_new(FALSE, FALSE, sizeof(double)),
        .crossed = g_new0(uint8_t, (size_t)columns),
    };
    return band;
}

void chf_band_free(chf_band *band)
{
    g_free(band->verdicts);
    g_free(band->partial_of);
    g_array_unref(band->partials);
    g_array_unref(band->edges);
    g_array_unref(band->crossings);
    g_free(band->crossed);
    g_free(band);
}

void chf_band_clear(chf_band *band)
{
    memset(band->verdicts, CHF_EMPTY, (size_t)band->columns);
    for (guint i = 0; i < band->partials->len; i++)
        band->partial_of[g_array_index(band->partials, partial_cell, i).index] = 0;
    g_array_set_size(band->partials, 0);
}

static partial_cell *partial_at(chf_band *band, int32_t index)
{
    if (!band->partial_of[index]) {
        g_array_set_size(band->partials, band->partials->len + 1);
        band->partial_of[index] = band->partials->len;
    }
    partial_cell *partial =
        &g_array_index(band->partials, partial_cell, band->partial_of[index] - 1);
    partial->index = index;
    return partial;
}

static chf_mask *writable_mask(chf_band *band, int32_t index)
{
    partial_cell *partial = partial_at(band, index);
    if (partial->shared)
        partial->own = *g_steal_pointer(&partial->shared);
    return &partial->own;
}

void chf_band_add_mask(chf_band *band, int32_t column, const chf_mask *mask, chf_verdict verdict)
{
    const int32_t index = column - band->column;
    if (index < 0 || index >= band->columns || verdict == CHF_EMPTY ||
        band->verdicts[index] == CHF_SOLID)
        return;

    if (verdict == CHF_SOLID) {
        band->verdicts[index] = CHF_SOLID;
    } else if (!band->partial_of[index]) {
        partial_at(band, index)->shared = mask;
        band->verdicts[index] = verdict;
    } else {
        chf_mask *both = writable_mask(band, index);
        for (int j = 0; j < CHF_MASK_SIZE; j++)
            both->rows[j] |= mask->rows[j];
    }
}

static int32_t clamp_index(const chf_band *band, double x)
{
    return (int32_t)CLAMP(x, 0, band->columns);
}

static double edge_x(const edge *side, double y)
{
    const double along = (y - side->top.y) / (side->bottom.y - side->top.y);
    return side->top.x + (side->bottom.x - side->top.x) * along;
}

/* Collects the polygon's edges in `row`, moved so that the band starts at 0, 0, and marks the
 * cells that they run through. Returns whether there are any such cells. */
static bool gather_edges(chf_band *band, const chf_polygon *polygon, int32_t row)
{
    bool any_crossed = false;
    g_array_set_size(band->edges, 0);
    for (size_t i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        const chf_corner *p = &polygon->corners[previous], *q = &polygon->corners[i];
        const chf_corner a = {p->x - band->column, p->y - row};
        const chf_corner b = {q->x - band->column, q->y - row};
        const edge side = a.y < b.y ? (edge){a, b} : (edge){b, a};
        if (side.bottom.y <= 0 || side.top.y >= 1)
            continue;
        g_array_append_val(band->edges, side);

        const double enters = side.top.y >= 0 ? side.top.x : edge_x(&side, 0);
        const double leaves = side.bottom.y <= 1 ? side.bottom.x : edge_x(&side, 1);
        const int32_t first = clamp_index(band, floor(fmin(enters, leaves)));
        const int32_t end = clamp_index(band, ceil(fmax(enters, leaves)));
        if (first < end) {
            memset(band->crossed + first, 1, (size_t)(end - first));
            any_crossed = true;
        }
    }
    return any_crossed;
}

static int compare_doubles(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Where the line at `y` enters and leaves the polygon, from the left. Returns how many places. */
static guint find_crossings(chf_band *band, double y, const double **crossings)
{
    g_array_set_size(band->crossings, 0);
    for (guint i = 0; i < band->edges->len; i++) {
        const edge *side = &g_array_index(band->edges, edge, i);
        if (side->top.y <= y && y < side->bottom.y) {
            const double x = edge_x(side, y);
            g_array_append_val(band->crossings, x);
        }
    }
    g_array_sort(band->crossings, compare_doubles);
    *crossings = (const double *)(void *)band->crossings->data;
    return band->crossings->len;
}

/* A cell that no edge runs through is solid if its centre is inside. */
static void fill_whole_cells(chf_band *band)
{
    const double *crossings;
    const guint count = find_crossings(band, 0.5, &crossings);
    for (guint i = 0; i + 1 < count; i += 2) {
        const int32_t end = clamp_index(band, round(crossings[i + 1]));
        for (int32_t index = clamp_index(band, round(crossings[i])); index < end; index++) {
            const uint8_t *from = band->crossed + index;
            const uint8_t *crossed = memchr(from, 1, (size_t)(end - index));
            const int32_t run = crossed ? (int32_t)(crossed - from) : end - index;
            memset(band->verdicts + index, CHF_SOLID, (size_t)run);
            index += run;
        }
    }
}

static int first_sample_after(double x)
{
    return (int)ceil(CLAMP(x, 0, 1) * CHF_MASK_SIZE - 0.5);
}

/* Where the rows of samples that cross the edges as row `j` does end: many, between upright edges.
 */
static int end_of_like_rows(const chf_band *band, int j)
{
    int end = CHF_MASK_SIZE;
    for (guint i = 0; i < band->edges->len; i++) {
        const edge *side = &g_array_index(band->edges, edge, i);
        const int first = first_sample_after(side->top.y),
                  last = first_sample_after(side->bottom.y);
        if (j < first)
            end = MIN(end, first);
        else if (j < last)
            end = MIN(end, side->top.x == side->bottom.x ? last : j + 1);
    }
    return end;
}

/* Samples row `j` and the like rows after it, and returns the next. */
static int sample_crossed_cells(chf_band *band, int j)
{
    const int end_row = end_of_like_rows(band, j);
    const double *crossings;
    const guint count = find_crossings(band, (j + 0.5) / CHF_MASK_SIZE, &crossings);
    for (guint i = 0; i + 1 < count; i += 2) {
        const uint8_t *next = band->crossed + clamp_index(band, floor(crossings[i]));
        const uint8_t *end = band->crossed + clamp_index(band, ceil(crossings[i + 1]));
        for (; (next = memchr(next, 1, (size_t)(end - next))); next++) {
            const int32_t index = (int32_t)(next - band->crossed);
            if (band->verdicts[index] == CHF_SOLID)
                continue;
            const uint64_t bits = sample_bits(first_sample_after(crossings[i] - index),
                                              first_sample_after(crossings[i + 1] - index));
            chf_mask *mask = writable_mask(band, index);
            for (int row = j; row < end_row; row++)
                mask->rows[row] |= bits;
        }
    }
    return end_row;
}

void chf_band_add_polygon(chf_band *band, const chf_polygon *polygon, int32_t row)
{
    const chf_area here =
        chf_area_intersect(polygon->reach, (chf_area){band->column, row, band->columns, 1});
    if (chf_area_is_empty(here))
        return;

    const bool any_crossed = gather_edges(band, polygon, row);
    fill_whole_cells(band);
    for (int j = 0; any_crossed && j < CHF_MASK_SIZE;)
        j = sample_crossed_cells(band, j);
    memset(band->crossed + (here.column - band->column), 0, (size_t)here.columns);
}

const chf_verdict *chf_band_verdicts(chf_band *band)
{
    for (guint i = 0; i < band->partials->len; i++) {
        const partial_cell *partial = &g_array_index(band->partials, partial_cell, i);
        if (!partial->shared && band->verdicts[partial->index] != CHF_SOLID)
            band->verdicts[partial->index] = chf_mask_verdict(&partial->own);
    }
    return band->verdicts;
}

const chf_mask *chf_band_mask(const chf_band *band, int32_t column)
{
    const uint32_t number = band->partial_of[column - band->column];
    if (!number)
        return NULL;
    const partial_cell *partial = &g_array_index(band->partials, partial_cell, number - 1);
    return partial->shared ? partial->shared : &partial->own;
}
