/* The nearest place where a hitbox is free. */
#include "query/place.h"

#include "grid/storage.h"

#include <chamfer/query.h>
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
    uint64_t taken; /* squared: no place nearer than this is free */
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
    uint64_t distance = 0, farthest = 0;
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        nearest[axis] =
            (int32_t)chf_clamp(search->wanted[axis], places.low[axis], places.high[axis]);
        const uint64_t offset = (uint64_t)chf_abs(nearest[axis] - search->wanted[axis]);
        const uint64_t far = (uint64_t)chf_max(search->wanted[axis] - places.low[axis],
                                               places.high[axis] - search->wanted[axis]);
        distance += offset * offset;
        farthest += far * far;
        shared[axis] = (int32_t)(search->size[axis] - (places.high[axis] - places.low[axis]));
    }
    const chf_pixel place = {nearest[CHF_X], nearest[CHF_Y]};
    if (farthest < search->taken || !would_be_best(search, place, distance))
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

bool chf_free_place_beyond(const chf_grid *grid, chf_rect hitbox, const chf_place_search *search,
                           uint64_t taken, chf_pixel *place)
{
    Search state = {
        .grid = grid,
        .options = search ? *search : (chf_place_search){0},
        .taken = taken,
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

bool chf_nearest_free_place(const chf_grid *grid, chf_rect hitbox, const chf_place_search *search,
                            chf_pixel *place)
{
    return chf_free_place_beyond(grid, hitbox, search, 0, place);
}
