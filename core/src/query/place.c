#include "grid/storage.h"

#include <chamfer/place.h>
#include <chamfer/query.h>
#include <stdlib.h>
#include <string.h>

/* The top-left corners from `low` to `high`, in px along x and y. */
typedef struct {
    int64_t low[2], high[2];
} Places;

typedef struct {
    const chf_grid *grid;
    chf_place_search options;
    int64_t wanted[2];
    int32_t size[2];
    bool is_found;
    chf_pixel best;
    uint64_t best_distance; /* squared; until a place is found, how far to look */
} Search;

static bool is_blocked(const Search *search, chf_rect rect)
{
    return chf_box_hits(search->grid, chf_box_of_rect(rect), NULL) ||
           (search->options.is_obstructed &&
            search->options.is_obstructed(search->options.context, rect));
}

static bool is_all(const chf_grid *grid, const int64_t first[2], const int64_t last[2],
                   chf_cell type)
{
    for (int64_t y = first[CHF_Y]; y <= last[CHF_Y]; y++) {
        const uint8_t *row = grid->cells + y * grid->row_bytes + first[CHF_X];
        if (row[0] != type || memcmp(row, row + 1, (size_t)(last[CHF_X] - first[CHF_X])) != 0)
            return false;
    }
    return true;
}

/* Whether the places lie in a stretch of one kind of wall that has no room, as a fill leaves.
 * Slopes that are all alike leave only triangles of half a cell. */
static bool is_buried(const Search *search, const Places *places)
{
    const chf_grid *grid = search->grid;
    int64_t first[2];
    int64_t last[2];
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const chf_axis *along = &grid->axes[axis];
        first[axis] = chf_cell_from(along, places->low[axis] * CHF_PX - along->origin);
        last[axis] = chf_cell_until(along, (places->high[axis] + search->size[axis]) * CHF_PX -
                                               along->origin);
    }
    const chf_cell type = chf_cell_at(grid, first[CHF_X], first[CHF_Y]);
    const int64_t width = chf_grid_cell_width(grid);
    const int64_t height = chf_grid_cell_height(grid);
    const bool fits_triangle =
        search->size[CHF_X] * height + search->size[CHF_Y] * width <= width * height;
    return type != CHF_EMPTY && (type == CHF_SOLID || !fits_triangle) &&
           is_all(grid, first, last, type);
}

static bool would_be_best(const Search *search, chf_pixel place, uint64_t distance)
{
    if (distance != search->best_distance || !search->is_found)
        return distance <= search->best_distance;
    return place.y != search->best.y ? place.y < search->best.y : place.x < search->best.x;
}

/* Halves the places until their nearest is free, or all of them can be ruled out at once. */
static void search_places(Search *search, Places places)
{
    int32_t nearest[2];
    int32_t shared[2]; /* the size of what the hitbox covers from every one of the places */
    uint64_t distance = 0;
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        nearest[axis] =
            (int32_t)chf_clamp(search->wanted[axis], places.low[axis], places.high[axis]);
        const uint64_t offset = (uint64_t)chf_abs(nearest[axis] - search->wanted[axis]);
        distance += offset * offset;
        shared[axis] = (int32_t)(search->size[axis] - (places.high[axis] - places.low[axis]));
    }
    const chf_pixel place = {nearest[CHF_X], nearest[CHF_Y]};
    if (!would_be_best(search, place, distance))
        return;
    if (shared[CHF_X] > 0 && shared[CHF_Y] > 0
            ? is_blocked(search,
                         (chf_rect){(int32_t)places.high[CHF_X], (int32_t)places.high[CHF_Y],
                                    shared[CHF_X], shared[CHF_Y]})
            : is_buried(search, &places))
        return;
    if (!is_blocked(search,
                    (chf_rect){place.x, place.y, search->size[CHF_X], search->size[CHF_Y]})) {
        search->is_found = true;
        search->best = place;
        search->best_distance = distance;
        return;
    }

    const int64_t spread_x = places.high[CHF_X] - places.low[CHF_X];
    const int64_t spread_y = places.high[CHF_Y] - places.low[CHF_Y];
    if (spread_x == 0 && spread_y == 0)
        return;
    const int axis = spread_y * search->size[CHF_X] > spread_x * search->size[CHF_Y];
    const int64_t middle = places.low[axis] + (axis == CHF_X ? spread_x : spread_y) / 2;
    Places halves[2] = {places, places};
    halves[0].high[axis] = middle;
    halves[1].low[axis] = middle + 1;
    const int nearer = nearest[axis] > middle;
    search_places(search, halves[nearer]);
    search_places(search, halves[!nearer]);
}

bool chf_nearest_free_place(const chf_grid *grid, chf_rect hitbox, const chf_place_search *search,
                            chf_pixel *place)
{
    Search state = {
        .grid = grid,
        .options = search ? *search : (chf_place_search){0},
        .wanted = {hitbox.x, hitbox.y},
        .size = {(int32_t)chf_max(hitbox.width, 1), (int32_t)chf_max(hitbox.height, 1)}};
    const int64_t range = state.options.range > 0 ? state.options.range : INT64_C(1) << 32;

    /* Looking in ever wider circles keeps the time in step with the distance. */
    bool is_last = false;
    for (int64_t radius = 16; !state.is_found && !is_last; radius *= 4) {
        Places places;
        bool is_empty = false;
        is_last = true;
        for (int axis = CHF_X; axis <= CHF_Y; axis++) {
            const chf_axis *along = &grid->axes[axis];
            const int64_t wanted = state.wanted[axis];
            const int64_t low = chf_max(along->origin / CHF_PX, wanted - range);
            const int64_t high = chf_min(
                (along->origin + along->length) / CHF_PX - state.size[axis], wanted + range);
            if (low > high || state.size[axis] >= 2 * CHF_MAX_PIXEL)
                return false;
            places.low[axis] = chf_max(low, wanted - radius);
            places.high[axis] = chf_min(high, wanted + radius);
            is_empty |= places.low[axis] > places.high[axis];
            is_last &= places.low[axis] == low && places.high[axis] == high;
        }
        state.best_distance =
            is_last || radius > INT32_MAX ? UINT64_MAX : (uint64_t)(radius * radius);
        if (!is_empty)
            search_places(&state, places);
    }
    if (state.is_found)
        *place = state.best;
    return state.is_found;
}

/* The rows from `top` up to `end`, with a bit for each column that has a wall in any of them. */
typedef struct {
    const chf_grid *grid;
    int64_t top, end;
    uint64_t *blocked;
    int64_t words;
} Band;

static uint64_t wall_word(const chf_grid *grid, int64_t y, int64_t word)
{
    const chf_axis *rows = &grid->axes[CHF_X];
    return chf_load_bytes(rows->walls + y * rows->lane_bytes + 8 * word) &
           UINT64_MAX >> chf_max(64 * (word + 1) - rows->cell_count, 0);
}

static void add_row(Band *band)
{
    for (int64_t i = 0; i < band->words; i++)
        band->blocked[i] |= wall_word(band->grid, band->end, i);
    band->end++;
}

/* Frees the columns whose only wall was in the top row. Among many walls the next few rows settle
 * a whole word; the other columns are followed one by one. */
static void drop_row(Band *band)
{
    const chf_axis *columns = &band->grid->axes[CHF_Y];
    const int64_t top = band->top++;
    for (int64_t i = 0; i < band->words; i++) {
        uint64_t freed = wall_word(band->grid, top, i);
        int64_t y = top + 1;
        for (; freed && y < chf_min(band->end, top + 16); y++)
            freed &= ~wall_word(band->grid, y, i);
        for (uint64_t bits = y < band->end ? freed : 0; bits; bits &= bits - 1)
            if (chf_next_wall(columns, 64 * i + chf_lowest_bit(bits), y, band->end - 1) < band->end)
                freed ^= UINT64_C(1) << chf_lowest_bit(bits);
        band->blocked[i] &= ~freed;
    }
}

/* The first column from `x` on that is blocked, or that is free; the count of them if none is. */
static int64_t next_column(const Band *band, int64_t x, bool is_blocked)
{
    const int64_t columns = band->grid->bounds.columns;
    for (; x < columns; x = (x | 63) + 1) {
        const uint64_t bits = (band->blocked[x / 64] ^ (is_blocked ? 0 : UINT64_MAX)) >> x % 64;
        if (bits)
            return chf_min(x + chf_lowest_bit(bits), columns);
    }
    return columns;
}

/* The most central square of `side` empty cells, from the grid's top-left cell. If it `grows`, each
 * square that is found raises the side, so that the last is one of the largest. */
static chf_area find_square(Band band, int32_t side, bool grows)
{
    const chf_area bounds = band.grid->bounds;
    chf_area best = {bounds.columns / 2, bounds.rows / 2, 0, 0};
    int64_t best_offset = INT64_MAX;
    memset(band.blocked, 0, (size_t)band.words * sizeof *band.blocked);
    while (band.end < bounds.rows) {
        add_row(&band);
        if (band.end - band.top > side)
            drop_row(&band);
        if (band.end - band.top < side)
            continue;
        const int64_t row_offset = chf_abs(2 * band.top + side - bounds.rows);
        for (int64_t x = 0, end; x < bounds.columns && row_offset < best_offset; x = end) {
            /* A square from here on would hold this column, if it began before it. */
            end = x + side;
            if (end > bounds.columns || band.blocked[(end - 1) / 64] >> (end - 1) % 64 & 1)
                continue;
            x = next_column(&band, x, false);
            end = next_column(&band, x, true);
            const int64_t left = chf_clamp((bounds.columns - side) / 2, x, end - side);
            const int64_t offset = chf_abs(2 * left + side - bounds.columns) + row_offset;
            if (end - x >= side && offset < best_offset) {
                best = (chf_area){(int32_t)left, (int32_t)band.top, side, side};
                best_offset = offset;
            }
        }
        if (grows && best.columns == side) {
            side++;
            best_offset = INT64_MAX;
        }
    }
    return best;
}

bool chf_start_place(const chf_grid *grid, int32_t width, int32_t height, chf_pixel *place)
{
    Band band = {.grid = grid, .words = (grid->bounds.columns + 63) / 64};
    band.blocked = malloc((size_t)(band.words + 1) * sizeof *band.blocked);
    if (!band.blocked)
        return false;
    chf_area square = find_square(band, 1, true);
    if (square.columns > 0)
        square = find_square(band, square.columns, false);
    free(band.blocked);
    const chf_rect extent = chf_grid_extent(grid);
    const chf_rect hitbox = {
        extent.x + (2 * square.column + square.columns) * chf_grid_cell_width(grid) / 2 - width / 2,
        extent.y + (2 * square.row + square.rows) * chf_grid_cell_height(grid) / 2 - height / 2,
        width, height};
    return chf_nearest_free_place(grid, hitbox, NULL, place);
}
