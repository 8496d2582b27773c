/* Cuts the free positions into pieces, a band of rows at a time. A band ends where the hitbox
 * enters or leaves a row of cells or an obstacle. */
#include "reach/pieces.h"

/* Beside the cuts: a column that the hitbox cannot enter at all. */
#define BLOCKS 16

/* What lies between two walls of a band. */
typedef struct {
    int32_t left, right;
    uint32_t cuts;
} Span;

/* The bottom row of a piece that reaches the bottom of its band. */
typedef struct {
    chf_run run;
    uint32_t piece;
} Foot;

typedef CHF_LIST(Foot) Feet;

typedef struct {
    chf_reach *reach;
    int32_t first_column, columns;
    int32_t *lowest_walls; /* of each column, among the rows before `rows_seen` */
    int32_t rows_seen;

    int32_t top, bottom;
    uint32_t new_slopes;           /* the cuts that come from other cells than in the last band */
    CHF_LIST(Span) spans;          /* from left to right, as are the lists below */
    CHF_LIST(chf_limits) barriers; /* the positions that each obstacle in the band takes away */
    size_t next_obstacle;
    Feet above, feet;
    size_t next_above;
    bool failed;
} Sweep;

/* ---- Walls ---- */

static void add_span(Sweep *sweep, Span span)
{
    span.left = (int32_t)chf_max(span.left, sweep->reach->limits.left);
    span.right = (int32_t)chf_min(span.right, sweep->reach->limits.right);
    if (span.left <= span.right)
        sweep->failed |= !CHF_PUSH(sweep->spans, span);
}

static const uint8_t *cells_of_row(const Sweep *sweep, int32_t row)
{
    const chf_grid *grid = sweep->reach->grid;
    return chf_grid_row(grid, row) + (sweep->first_column - chf_grid_bounds(grid).column);
}

/* Finds the spans for a hitbox that covers the rows of cells from `first_row` to `last_row`. */
static void find_spans(Sweep *sweep, int32_t first_row, int32_t last_row)
{
    /* A slope leaves room only where the matching corner of the hitbox is. */
    static const uint8_t in_top_row[] = {0,      CHF_CUT_TOP_LEFT, CHF_CUT_TOP_RIGHT,
                                         BLOCKS, BLOCKS,           BLOCKS};
    static const uint8_t in_bottom_row[] = {
        0, BLOCKS, BLOCKS, CHF_CUT_BOTTOM_LEFT, CHF_CUT_BOTTOM_RIGHT, BLOCKS};

    for (; sweep->rows_seen < last_row; sweep->rows_seen++) {
        const uint8_t *cells = cells_of_row(sweep, sweep->rows_seen);
        for (int32_t i = 0; i < sweep->columns; i++)
            sweep->lowest_walls[i] = cells[i] ? sweep->rows_seen : sweep->lowest_walls[i];
    }

    const int32_t cell_width = sweep->reach->cell_width;
    const int32_t width = sweep->reach->width;
    const uint8_t *top = cells_of_row(sweep, first_row);
    const uint8_t *bottom = cells_of_row(sweep, last_row);
    Span open = {.left = sweep->first_column * cell_width};
    sweep->spans.count = 0;
    for (int32_t i = 0; i < sweep->columns; i++) {
        uint32_t cuts = in_top_row[top[i]] | in_bottom_row[bottom[i]];
        if (first_row == last_row && top[i] != CHF_SOLID)
            cuts &= ~(uint32_t)BLOCKS;
        if (sweep->lowest_walls[i] > first_row)
            cuts = BLOCKS;
        if (!cuts)
            continue;
        const int32_t x = (sweep->first_column + i) * cell_width;
        if (cuts & (BLOCKS | CHF_CUT_LEFT)) {
            add_span(sweep, (Span){open.left, x - width, open.cuts});
            open = cuts & BLOCKS ? (Span){.left = x + cell_width}
                                 : (Span){.left = x, .cuts = cuts & CHF_CUT_LEFT};
        }
        if (cuts & CHF_CUT_RIGHT && !(cuts & BLOCKS)) {
            add_span(sweep,
                     (Span){open.left, x + cell_width - width, open.cuts | (cuts & CHF_CUT_RIGHT)});
            open = (Span){.left = x + cell_width};
        }
    }
    add_span(sweep, (Span){open.left, sweep->reach->limits.right, open.cuts});
}

/* ---- Joining pieces ---- */

static uint32_t root_of(chf_piece *pieces, uint32_t piece)
{
    while (pieces[piece].region != piece)
        piece = pieces[piece].region = pieces[pieces[piece].region].region;
    return piece;
}

static void join(chf_piece *pieces, uint32_t a, uint32_t b)
{
    a = root_of(pieces, a);
    b = root_of(pieces, b);
    pieces[chf_max(a, b)].region = (uint32_t)chf_min(a, b);
}

static bool can_prolong(const Sweep *sweep, const chf_piece *above, const chf_piece *piece)
{
    return above->limits.left == piece->limits.left && above->limits.right == piece->limits.right &&
           above->cuts == piece->cuts && !(piece->cuts & sweep->new_slopes);
}

/* Adds a piece whose top row is `head` and bottom row `foot`. */
static void add_piece(Sweep *sweep, chf_piece piece, chf_run head, chf_run foot)
{
    chf_reach *reach = sweep->reach;
    uint32_t index = piece.region = (uint32_t)reach->pieces.count;
    if (index == UINT32_MAX || !CHF_PUSH(reach->pieces, piece)) {
        sweep->failed = true;
        return;
    }
    chf_piece *pieces = reach->pieces.items;
    const Feet *above = &sweep->above;
    while (sweep->next_above < above->count && piece.limits.top == sweep->top &&
           above->items[sweep->next_above].run.right < head.left - 1)
        sweep->next_above++;

    for (size_t i = sweep->next_above; i < above->count && piece.limits.top == sweep->top; i++) {
        const Foot other = above->items[i];
        if (other.run.left > head.right + 1)
            break;
        const chf_run way = chf_way_across(reach, head, sweep->top, other.run, -1);
        if (way.left > way.right)
            continue;
        join(pieces, other.piece, piece.region);
        if (can_prolong(sweep, &pieces[other.piece], &piece))
            index = other.piece;
    }
    /* Nothing points to the newest piece, since a join keeps the earlier root. */
    if (index != piece.region) {
        pieces[index].limits.bottom = piece.limits.bottom;
        reach->pieces.count--;
    }
    if (piece.limits.bottom == sweep->bottom)
        sweep->failed |= !CHF_PUSH(sweep->feet, ((Foot){foot, index}));
}

/* Where slopes come close, rows can be empty, or too far apart for a step. */
static void add_narrow_pieces(Sweep *sweep, const chf_rows *rows)
{
    for (int32_t y = sweep->top; y <= sweep->bottom; y++) {
        const chf_run head = chf_row_at(rows, y);
        if (head.left > head.right)
            continue;
        chf_piece piece = rows->piece;
        piece.limits.top = y;
        chf_run foot = head;
        for (; y < sweep->bottom; y++) {
            const chf_run next = chf_row_at(rows, y + 1);
            const chf_run way = chf_way_across(sweep->reach, foot, y, next, 1);
            if (way.left > way.right)
                break;
            foot = next;
        }
        piece.limits.bottom = y;
        add_piece(sweep, piece, head, foot);
    }
}

/* Adds the part of a span from `left` to `right`. */
static void add_part(Sweep *sweep, Span span, int32_t left, int32_t right)
{
    const chf_reach *reach = sweep->reach;
    const int32_t cell_width = reach->cell_width;
    if (left > right)
        return;
    if (left != span.left &&
        chf_floor_div(left, cell_width) != chf_floor_div(span.left, cell_width))
        span.cuts &= ~(uint32_t)CHF_CUT_LEFT;
    if (right != span.right && chf_floor_div(right + reach->width - 1, cell_width) !=
                                   chf_floor_div(span.right + reach->width - 1, cell_width))
        span.cuts &= ~(uint32_t)CHF_CUT_RIGHT;

    const chf_rows rows =
        chf_rows_of(reach, (chf_piece){{left, sweep->top, right, sweep->bottom}, span.cuts, 0});
    const chf_run head = chf_row_at(&rows, sweep->top);
    const chf_run foot = chf_row_at(&rows, sweep->bottom);

    /* A convex piece is narrowest at an end; rounding takes at most a px more from each side. */
    const int64_t narrowest = chf_min(head.right - head.left, foot.right - foot.left);
    if (!span.cuts || narrowest > reach->slope_runs[1] + 2)
        add_piece(sweep, rows.piece, head, foot);
    else
        add_narrow_pieces(sweep, &rows);
}

/* ---- Obstacles ---- */

/* Brings the barriers up to the band's top, and ends the band where they next change. */
static void update_barriers(Sweep *sweep)
{
    const chf_reach *reach = sweep->reach;
    size_t kept = 0;
    for (size_t i = 0; i < sweep->barriers.count; i++)
        if (sweep->barriers.items[i].bottom >= sweep->top)
            sweep->barriers.items[kept++] = sweep->barriers.items[i];
    sweep->barriers.count = kept;

    for (; sweep->next_obstacle < reach->obstacles.count; sweep->next_obstacle++) {
        chf_limits barrier = chf_limits_of(reach->obstacles.items[sweep->next_obstacle]);
        barrier.left -= reach->width - 1;
        barrier.top -= reach->height - 1;
        if (barrier.top > sweep->top) {
            sweep->bottom = (int32_t)chf_min(sweep->bottom, barrier.top - 1);
            break;
        }
        if (!CHF_PUSH(sweep->barriers, barrier)) {
            sweep->failed = true;
            return;
        }
        size_t at = sweep->barriers.count - 1;
        for (; at > 0 && sweep->barriers.items[at - 1].left > barrier.left; at--)
            sweep->barriers.items[at] = sweep->barriers.items[at - 1];
        sweep->barriers.items[at] = barrier;
    }
    for (size_t i = 0; i < sweep->barriers.count; i++)
        sweep->bottom = (int32_t)chf_min(sweep->bottom, sweep->barriers.items[i].bottom);
}

static void add_band(Sweep *sweep)
{
    const Feet spare = sweep->above;
    sweep->above = sweep->feet;
    sweep->feet = spare;
    sweep->feet.count = sweep->next_above = 0;

    size_t next = 0;
    int32_t left = INT32_MIN;
    for (size_t i = 0; i < sweep->spans.count; i++) {
        const Span span = sweep->spans.items[i];
        /* Spans overlap where a slope bounds both, so a barrier may concern several. */
        while (next < sweep->barriers.count && sweep->barriers.items[next].left <= span.left)
            left = (int32_t)chf_max(left, sweep->barriers.items[next++].right + 1);
        int32_t x = (int32_t)chf_max(left, span.left);
        for (size_t j = next;
             j < sweep->barriers.count && sweep->barriers.items[j].left <= span.right; j++) {
            add_part(sweep, span, x, sweep->barriers.items[j].left - 1);
            x = (int32_t)chf_max(x, sweep->barriers.items[j].right + 1);
        }
        add_part(sweep, span, x, span.right);
    }
}

static void sweep_bands(Sweep *sweep, chf_stop stop)
{
    const chf_reach *reach = sweep->reach;
    const int32_t cell_height = reach->cell_height;
    for (sweep->top = reach->limits.top; sweep->top <= reach->limits.bottom && !sweep->failed;
         sweep->top = sweep->bottom + 1) {
        const int32_t feet = sweep->top + reach->height - 1;
        const int32_t first_row = chf_floor_div(sweep->top, cell_height);
        const int32_t last_row = chf_floor_div(feet, cell_height);
        sweep->new_slopes = (sweep->top == first_row * cell_height ? CHF_CUT_TOP : 0U) |
                            (feet == last_row * cell_height ? CHF_CUT_BOTTOM : 0U);
        if (sweep->new_slopes || sweep->top == reach->limits.top)
            find_spans(sweep, first_row, last_row);
        sweep->bottom = (int32_t)chf_min(reach->limits.bottom,
                                         chf_min((first_row + 1) * cell_height - 1,
                                                 (last_row + 1) * cell_height - reach->height));
        update_barriers(sweep);
        add_band(sweep);
        sweep->failed |= chf_should_stop(stop);
    }
}

bool chf_find_pieces(chf_reach *reach, chf_stop stop)
{
    Sweep sweep = {
        .reach = reach,
        .first_column = chf_floor_div(reach->limits.left, reach->cell_width),
        .rows_seen = chf_floor_div(reach->limits.top, reach->cell_height),
    };
    sweep.columns = chf_floor_div(reach->limits.right + reach->width - 1, reach->cell_width) -
                    sweep.first_column + 1;
    sweep.lowest_walls = malloc((size_t)sweep.columns * sizeof *sweep.lowest_walls);
    if (!sweep.lowest_walls)
        return false;
    for (int32_t i = 0; i < sweep.columns; i++)
        sweep.lowest_walls[i] = INT32_MIN;
    sweep_bands(&sweep, stop);
    free(sweep.lowest_walls);
    free(sweep.spans.items);
    free(sweep.barriers.items);
    free(sweep.above.items);
    free(sweep.feet.items);
    return !sweep.failed;
}
