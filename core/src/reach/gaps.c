/* Narrow gaps. Wherever two walls come closest, one of them has a corner that sticks out. So the
 * search sets the hitbox against each such corner, shrinks it until it fits, and slides it both
 * ways to see whether it is in a passage, and between what. */
#include "reach/pieces.h"

/* A passage is followed for this many cells. */
#define LONGEST_PASSAGE 16

typedef struct {
    const chf_reach *reach;
    int32_t max_miss;
    CHF_LIST(chf_gap) gaps;
    bool failed;
} Search;

/* A way to hold the hitbox against a corner. */
typedef struct {
    chf_pixel corner;
    chf_pixel away;    /* ±1: the side of the corner that the hitbox is on */
    chf_pixel shrinks; /* 0 or 1 */
} Trial;

/* Where sliding along a passage ends. */
typedef struct {
    bool leads_on;
    chf_region region;
    chf_pixel position;
} End;

static chf_rect held_box(const chf_reach *reach, Trial trial, int32_t miss)
{
    const int32_t width = reach->width - miss * trial.shrinks.x;
    const int32_t height = reach->height - miss * trial.shrinks.y;
    return (chf_rect){trial.corner.x - (trial.away.x < 0 ? width : 0),
                      trial.corner.y - (trial.away.y < 0 ? height : 0), width, height};
}

static bool fits(const chf_reach *reach, chf_rect box)
{
    return chf_sweeps_freely(reach, chf_box_of_rect(box), (chf_point){0, 0}, NULL);
}

static chf_box moved(chf_box box, chf_point step, int32_t steps)
{
    return (chf_box){box.x + step.x * steps, box.y + step.y * steps, box.width, box.height};
}

/* How many whole steps a box can slide, up to `most`. */
static int32_t free_steps(const chf_reach *reach, chf_box box, chf_point step, int32_t most)
{
    double part = 0;
    chf_sweeps_freely(reach, box, (chf_point){step.x * most, step.y * most}, &part);
    return (int32_t)(part * most + 1e-6);
}

/* The shortest step along a slope that is exact in 1/256 px. `rises` is ±1. */
static chf_point slope_step(const chf_reach *reach, int32_t rises)
{
    const int32_t scale =
        (int32_t)chf_max(CHF_PX / chf_max(reach->cell_width, reach->cell_height), 1);
    return (chf_point){reach->cell_width * scale, rises * reach->cell_height * scale};
}

/* Looks for a position at which the whole hitbox covers `box`. */
static bool find_room_around(const chf_reach *reach, chf_box box, End *end)
{
    const chf_limits positions = {
        -chf_floor_div(-(box.x + box.width), CHF_PX) - reach->width - 1,
        -chf_floor_div(-(box.y + box.height), CHF_PX) - reach->height - 1,
        chf_floor_div(box.x, CHF_PX) + 1,
        chf_floor_div(box.y, CHF_PX) + 1,
    };
    const chf_pixel near = {chf_floor_div(box.x, CHF_PX), chf_floor_div(box.y, CHF_PX)};
    if (!chf_reach_nearest(reach, CHF_NO_REGION, chf_rect_of(positions), near, &end->position))
        return false;
    end->region = chf_reach_region_at(reach, end->position);
    return true;
}

/* Whether a box that has come to a stop could go on by its own size in another direction. */
static bool can_turn(const chf_reach *reach, chf_box box, chf_point step)
{
    const chf_point turns[] = {
        {CHF_PX, 0}, {0, CHF_PX}, slope_step(reach, 1), slope_step(reach, -1)};
    for (int i = 0; i < 8; i++) {
        const chf_point turn = {turns[i / 2].x * (i % 2 ? 1 : -1),
                                turns[i / 2].y * (i % 2 ? 1 : -1)};
        const int64_t length = chf_max(chf_abs(turn.x), chf_abs(turn.y));
        const int32_t steps = (int32_t)(chf_max(box.width, box.height) / length + 1);
        if ((int64_t)turn.x * step.x + (int64_t)turn.y * step.y >= 0 &&
            free_steps(reach, box, turn, steps) == steps)
            return true;
    }
    return false;
}

static End follow_passage(const chf_reach *reach, chf_box box, chf_point step)
{
    const int64_t length = chf_max(chf_abs(step.x), chf_abs(step.y));
    const int64_t cell = chf_max(reach->cell_width, reach->cell_height) * CHF_PX;
    const int32_t most = (int32_t)(chf_min(LONGEST_PASSAGE * cell, INT32_MAX / 8) / length + 1);
    const int32_t steps = free_steps(reach, box, step, most);
    const int32_t stride = (int32_t)chf_max(cell / 8 / length, 1);
    End end = {.leads_on = true};
    for (int32_t gone = 0; gone < steps;) {
        gone = (int32_t)chf_min(gone + stride, steps);
        if (find_room_around(reach, moved(box, step, gone), &end))
            return end;
    }
    end.leads_on = steps == most || (steps > 0 && can_turn(reach, moved(box, step, steps), step));
    return end;
}

/* Whether the box is held on both sides, a step before the corner or a step after. */
static bool is_pinched(const chf_reach *reach, chf_box box, Trial trial, chf_point step)
{
    const chf_point across = {trial.away.x * trial.shrinks.x * CHF_PX,
                              trial.away.y * trial.shrinks.y * CHF_PX};
    const chf_box before = moved(box, step, -1);
    const chf_point past = {2 * step.x, 2 * step.y};
    return chf_sweeps_freely(reach, before, past, NULL) &&
           !chf_sweeps_freely(reach, moved(before, across, 1), past, NULL) &&
           !chf_sweeps_freely(reach, moved(before, across, -1), past, NULL);
}

/* Along a slope that is not at 45°, whole-pixel steps need more room than sliding does. Returns
 * whether they join the two ends. */
static bool steps_through(Search *search, chf_rect box, const End ends[2])
{
    const chf_reach *reach = search->reach;
    const chf_pixel a = ends[0].position;
    const chf_pixel b = ends[1].position;
    const chf_limits within = {(int32_t)chf_min(a.x, b.x), (int32_t)chf_min(a.y, b.y),
                               (int32_t)chf_max(a.x, b.x) + reach->width - box.width,
                               (int32_t)chf_max(a.y, b.y) + reach->height - box.height};
    chf_reach *smaller = chf_reach_new(reach->grid, &(chf_reach_options){
                                                        .width = box.width,
                                                        .height = box.height,
                                                        .obstacles = reach->obstacles.items,
                                                        .obstacle_count = reach->obstacles.count,
                                                        .within = chf_rect_of(within),
                                                    });
    search->failed |= !smaller;
    const bool joined = smaller && chf_reach_connects(smaller, a, b);
    chf_reach_free(smaller);
    return joined;
}

/* The least miss at which the box fits, or more than `most` if none does. */
static int32_t least_miss(const chf_reach *reach, Trial trial, int32_t most)
{
    if (most < 1 || !fits(reach, held_box(reach, trial, most)))
        return most + 1;
    int32_t least = 1;
    while (least < most) {
        const int32_t middle = (least + most) / 2;
        if (fits(reach, held_box(reach, trial, middle)))
            most = middle;
        else
            least = middle + 1;
    }
    return least;
}

static bool stop_at_once(const chf_reach *reach, uint32_t piece, void *data)
{
    (void)reach, (void)piece, (void)data;
    return false;
}

/* Saves following the passages of a maze in which the hitbox fits nowhere. */
static bool is_near_a_region(const chf_reach *reach, chf_pixel at)
{
    const int64_t cell = chf_max(reach->cell_width, reach->cell_height);
    const int32_t range = (int32_t)((LONGEST_PASSAGE + 2) * cell + reach->width + reach->height);
    return !chf_visit_pieces(reach,
                             (chf_limits){at.x - range, at.y - range, at.x + range, at.y + range},
                             stop_at_once, NULL);
}

static void try_shrinking(Search *search, Trial trial)
{
    const chf_reach *reach = search->reach;
    const int64_t size = chf_min(trial.shrinks.x ? reach->width : INT32_MAX,
                                 trial.shrinks.y ? reach->height : INT32_MAX);
    const int32_t most = (int32_t)chf_min(search->max_miss, size - 1);
    int32_t miss = least_miss(reach, trial, most);
    if (miss > most)
        return;

    const bool slanted = trial.shrinks.x && trial.shrinks.y;
    const chf_point step = slanted
                               ? slope_step(reach, -trial.away.x * trial.away.y)
                               : (chf_point){trial.shrinks.y * CHF_PX, trial.shrinks.x * CHF_PX};
    const chf_box box = chf_box_of_rect(held_box(reach, trial, miss));
    if (!is_pinched(reach, box, trial, step))
        return;
    const End ends[] = {follow_passage(reach, box, step),
                        follow_passage(reach, box, (chf_point){-step.x, -step.y})};
    if (!ends[0].leads_on || !ends[1].leads_on || (!ends[0].region && !ends[1].region))
        return;
    if (slanted && reach->cell_width != reach->cell_height && ends[0].region && ends[1].region)
        while (miss <= most && !steps_through(search, held_box(reach, trial, miss), ends))
            miss++;
    const chf_gap gap = {held_box(reach, trial, miss), miss, {ends[0].region, ends[1].region}};
    if (miss <= most)
        search->failed |= !CHF_PUSH(search->gaps, gap);
}

static void try_corner(Search *search, chf_pixel corner)
{
    if (!is_near_a_region(search->reach, corner))
        return;
    for (int side = 0; side < 4; side++) {
        Trial trial = {corner, {side & 1 ? 1 : -1, side & 2 ? 1 : -1}, {0, 0}};
        const chf_rect pixel = {corner.x - !(side & 1), corner.y - !(side & 2), 1, 1};
        if (!fits(search->reach, pixel) || fits(search->reach, held_box(search->reach, trial, 0)))
            continue;
        for (int axes = 1; axes <= 3; axes++) {
            trial.shrinks = (chf_pixel){axes & 1, axes >> 1};
            try_shrinking(search, trial);
        }
    }
}

/* The eighths of a turn that a cell's wall fills at its corner x, y. */
static uint8_t angle_at(chf_cell cell, int x, int y)
{
    const chf_shape *shape = chf_cell_shape(cell);
    int neighbours = 0;
    bool present = false;
    for (int i = 0; i < shape->corner_count; i++) {
        present |= shape->corners[i].x == x && shape->corners[i].y == y;
        neighbours += (shape->corners[i].x == x) != (shape->corners[i].y == y);
    }
    return (uint8_t)(present ? neighbours : 0);
}

static void try_wall_corners(Search *search, chf_stop stop)
{
    const chf_reach *reach = search->reach;
    uint8_t angles[4][CHF_CELL_TYPES];
    for (int corner = 0; corner < 4; corner++)
        for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++)
            angles[corner][cell] = angle_at(cell, corner & 1, corner >> 1);

    /* No corner on the edge of the map sticks out. */
    const int32_t first = chf_floor_div(reach->limits.left, reach->cell_width) + 1;
    const int32_t last = chf_floor_div(reach->limits.right + reach->width - 1, reach->cell_width);
    const int32_t origin = chf_grid_bounds(reach->grid).column;
    for (int32_t row = chf_floor_div(reach->limits.top, reach->cell_height) + 1;
         row * reach->cell_height < reach->limits.bottom + reach->height && !search->failed;
         row++) {
        const uint8_t *above = chf_grid_row(reach->grid, row - 1);
        const uint8_t *below = chf_grid_row(reach->grid, row);
        for (int32_t x = first - origin; x <= last - origin; x++) {
            const int angle = angles[3][above[x - 1]] + angles[2][above[x]] +
                              angles[1][below[x - 1]] + angles[0][below[x]];
            if (angle > 0 && angle < 4)
                try_corner(search,
                           (chf_pixel){(x + origin) * reach->cell_width, row * reach->cell_height});
        }
        search->failed |= chf_should_stop(stop);
    }
}

static int compare_places(const void *first, const void *second)
{
    const chf_gap *a = first;
    const chf_gap *b = second;
    const int32_t differences[] = {a->fits.y - b->fits.y, a->fits.x - b->fits.x, a->miss - b->miss,
                                   a->fits.width - b->fits.width};
    int i = 0;
    while (i < 3 && differences[i] == 0)
        i++;
    return chf_sign(differences[i]);
}

static uint64_t sides_of(const chf_gap *gap)
{
    return (uint64_t)chf_max(gap->sides[0], gap->sides[1]) << 32 |
           (uint64_t)chf_min(gap->sides[0], gap->sides[1]);
}

static int compare_sides(const void *a, const void *b)
{
    return sides_of(a) == sides_of(b) ? compare_places(a, b) : sides_of(a) < sides_of(b) ? -1 : 1;
}

/* Whether two findings with the same sides are of one passage, as those at the four corners of a
 * door are. */
static bool are_one_gap(const chf_reach *reach, const chf_gap *a, const chf_gap *b)
{
    if (!chf_limits_are_empty(chf_limits_meet(chf_limits_of(a->fits), chf_limits_of(b->fits))))
        return true;
    const chf_point way = {(b->fits.x - a->fits.x) * CHF_PX, (b->fits.y - a->fits.y) * CHF_PX};
    if (a->fits.width != b->fits.width || a->fits.height != b->fits.height ||
        chf_abs(b->fits.x - a->fits.x) > LONGEST_PASSAGE * reach->cell_width ||
        !chf_sweeps_freely(reach, chf_box_of_rect(a->fits), way, NULL))
        return false;
    End end;
    return !find_room_around(
        reach, moved(chf_box_of_rect(a->fits), (chf_point){way.x / 2, way.y / 2}, 1), &end);
}

/* Keeps the finding with the least miss of each passage. */
static void drop_repeats(Search *search)
{
    const chf_reach *reach = search->reach;
    chf_gap *gaps = search->gaps.items;
    const int64_t window = (int64_t)LONGEST_PASSAGE * reach->cell_height + reach->height;
    qsort(gaps, search->gaps.count, sizeof *gaps, compare_sides);

    /* A repeat has its miss negated, and still stands for its passage. */
    for (size_t i = 0; i < search->gaps.count; i++) {
        for (size_t j = i; j-- > 0 && sides_of(&gaps[i]) == sides_of(&gaps[j]) &&
                           gaps[i].fits.y - gaps[j].fits.y <= window;) {
            if (!are_one_gap(reach, &gaps[j], &gaps[i]))
                continue;
            chf_gap *repeat = chf_abs(gaps[i].miss) < chf_abs(gaps[j].miss) ? &gaps[j] : &gaps[i];
            repeat->miss = -(int32_t)chf_abs(repeat->miss);
            if (repeat == &gaps[i])
                break;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < search->gaps.count; i++)
        if (gaps[i].miss > 0)
            gaps[kept++] = gaps[i];
    search->gaps.count = kept;
    qsort(gaps, kept, sizeof *gaps, compare_places);
}

bool chf_reach_gaps(const chf_reach *reach, int32_t max_miss, chf_stop stop, chf_gaps *gaps)
{
    *gaps = (chf_gaps){0};
    if (reach->region_count == 0)
        return true;
    Search search = {.reach = reach, .max_miss = max_miss};
    try_wall_corners(&search, stop);
    for (size_t i = 0; i < reach->obstacles.count && !search.failed; i++) {
        const chf_rect box = reach->obstacles.items[i];
        for (int corner = 0; corner < 4; corner++)
            try_corner(&search, (chf_pixel){box.x + (corner & 1) * box.width,
                                            box.y + (corner >> 1) * box.height});
        search.failed |= chf_should_stop(stop);
    }
    if (search.failed) {
        free(search.gaps.items);
        return false;
    }
    if (search.gaps.count > 0)
        drop_repeats(&search);
    *gaps = (chf_gaps){search.gaps.items, search.gaps.count};
    return true;
}

void chf_gaps_clear(chf_gaps *gaps)
{
    free(gaps->gaps);
    *gaps = (chf_gaps){0};
}
