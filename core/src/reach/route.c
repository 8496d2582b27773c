/* Routes: A* from piece to piece, then a walk along rows and columns, then shortcuts. */
#include "reach/pieces.h"
#include "reach/queue.h"

/* How the search came to a piece. Zeroed if it has not. */
typedef struct {
    int64_t cost;          /* from 1 */
    chf_pixel exit, entry; /* the step from the piece before */
    uint32_t before;
    bool done;
} Arrival;

typedef struct {
    Arrival *arrivals;
    chf_queue queue;
    chf_pixel goal;
    uint32_t piece; /* that is being left, by `run` in row `y`, towards `dy` */
    chf_run run;
    int32_t y, dy;
} Search;

typedef CHF_LIST(chf_pixel) Path;

/* In fifths of a px. */
static int64_t distance(chf_pixel a, chf_pixel b)
{
    const int64_t dx = chf_abs(a.x - b.x);
    const int64_t dy = chf_abs(a.y - b.y);
    return 5 * chf_max(dx, dy) + 2 * chf_min(dx, dy);
}

static int32_t nearest_in(chf_run run, int64_t x)
{
    return (int32_t)chf_clamp(x, run.left, run.right);
}

static bool try_neighbour(const chf_reach *reach, uint32_t piece, void *data)
{
    Search *search = data;
    Arrival *arrival = &search->arrivals[piece];
    if (arrival->done)
        return true;
    const chf_rows rows = chf_rows_of(reach, reach->pieces.items[piece]);
    const chf_run run = chf_row_at(&rows, search->y + search->dy);
    const chf_run way = chf_way_across(reach, search->run, search->y, run, search->dy);
    if (way.left > way.right)
        return true;

    const Arrival *here = &search->arrivals[search->piece];
    const int64_t rise = chf_abs(search->y - here->entry.y);
    const int64_t drift = chf_clamp(search->goal.x - here->entry.x, -rise, rise);
    const chf_pixel exit = {nearest_in(way, here->entry.x + drift), search->y};
    const chf_pixel entry = {nearest_in(run, exit.x), search->y + search->dy};
    const int64_t cost = here->cost + distance(here->entry, entry);
    if (arrival->cost > 0 && arrival->cost <= cost)
        return true;
    *arrival = (Arrival){cost, exit, entry, search->piece, false};
    return chf_queue_push(&search->queue, cost + distance(entry, search->goal), piece);
}

static bool leave_piece(const chf_reach *reach, Search *search)
{
    const chf_rows rows = chf_rows_of(reach, reach->pieces.items[search->piece]);
    for (search->dy = -1; search->dy <= 1; search->dy += 2) {
        search->y = search->dy < 0 ? rows.piece.limits.top : rows.piece.limits.bottom;
        search->run = chf_row_at(&rows, search->y);
        const int32_t y = search->y + search->dy;
        const chf_limits beyond = {search->run.left - 1, y, search->run.right + 1, y};
        if (!chf_visit_pieces(reach, beyond, try_neighbour, search))
            return false;
    }
    return true;
}

static bool search_pieces(const chf_reach *reach, Search *search, uint32_t last, chf_stop stop)
{
    for (size_t steps = 1; search->queue.count > 0; steps++) {
        search->piece = chf_queue_pop(&search->queue);
        if (search->piece == last)
            return true;
        if (search->arrivals[search->piece].done)
            continue;
        search->arrivals[search->piece].done = true;
        if (!leave_piece(reach, search) || (steps % 1024 == 0 && chf_should_stop(stop)))
            break;
    }
    return false;
}

static chf_pixel heading(chf_pixel from, chf_pixel to)
{
    return (chf_pixel){chf_sign(to.x - from.x), chf_sign(to.y - from.y)};
}

/* Adds a leg, or lengthens the last if it goes the same way. */
static bool go_to(Path *path, chf_pixel to)
{
    chf_pixel *last = &path->items[path->count - 1];
    const chf_pixel way = heading(*last, to);
    const chf_pixel before = path->count > 1 ? heading(last[-1], *last) : (chf_pixel){0, 0};
    if ((way.x == 0 && way.y == 0) || (way.x == before.x && way.y == before.y)) {
        *last = to;
        return true;
    }
    return CHF_PUSH(*path, to);
}

/* Goes on to `to`, which is in the same piece as the path's end. */
static bool cross_piece(const chf_reach *reach, chf_piece piece, Path *path, chf_pixel to)
{
    const chf_rows rows = chf_rows_of(reach, piece);
    chf_pixel at = path->items[path->count - 1];
    const int32_t dy = chf_sign(to.y - at.y);
    while (piece.cuts && at.y != to.y) {
        const chf_run next = chf_row_at(&rows, at.y + dy);
        at.x = nearest_in(chf_way_across(reach, chf_row_at(&rows, at.y), at.y, next, dy), at.x);
        if (!go_to(path, at))
            return false;
        at = (chf_pixel){nearest_in(next, at.x), at.y + dy};
        if (!go_to(path, at))
            return false;
    }
    return go_to(path, (chf_pixel){at.x, to.y}) && go_to(path, to);
}

static bool leg_is_free(const chf_reach *reach, chf_pixel from, chf_pixel to)
{
    const chf_box box = chf_box_of_rect((chf_rect){from.x, from.y, reach->width, reach->height});
    const chf_point motion = {(to.x - from.x) * CHF_PX, (to.y - from.y) * CHF_PX};
    const chf_limits end = {to.x, to.y, to.x, to.y};
    return !chf_limits_are_empty(chf_limits_meet(end, reach->limits)) &&
           chf_sweeps_freely(reach, box, motion, NULL);
}

/* Finds where a diagonal and a straight leg, in either order, meet on a free way. */
static bool find_shortcut(const chf_reach *reach, chf_pixel from, chf_pixel to, chf_pixel *bend)
{
    const chf_pixel way = heading(from, to);
    const int32_t slant = (int32_t)chf_min(chf_abs(to.x - from.x), chf_abs(to.y - from.y));
    const chf_pixel bends[] = {{from.x + way.x * slant, from.y + way.y * slant},
                               {to.x - way.x * slant, to.y - way.y * slant}};
    for (int i = 0; i < 2; i++) {
        if (leg_is_free(reach, from, bends[i]) && leg_is_free(reach, bends[i], to)) {
            *bend = bends[i];
            return true;
        }
    }
    return false;
}

/* Replaces a path with a shorter one that runs the other way. */
static bool shorten_backwards(const chf_reach *reach, Path *path)
{
    Path shorter = {0};
    const chf_pixel *points = path->items;
    bool ok = CHF_PUSH(shorter, points[path->count - 1]);
    for (size_t at = path->count - 1; at > 0 && ok;) {
        size_t skip = 1;
        chf_pixel bend = points[at];
        for (size_t more = 1; more > 0 && skip < at;) {
            const size_t tried = skip + more < at ? skip + more : at;
            const bool found = find_shortcut(reach, points[at], points[at - tried], &bend);
            skip = found ? tried : skip;
            more = found ? 2 * more : more / 4;
        }
        at -= skip;
        ok = go_to(&shorter, bend) && go_to(&shorter, points[at]);
    }
    free(path->items);
    *path = shorter;
    return ok;
}

/* Follows the arrivals back from the piece `last`, so the path runs from the goal to the start. */
static bool trace_back(const chf_reach *reach, const Search *search, uint32_t last, Path *path)
{
    bool ok = CHF_PUSH(*path, search->goal);
    for (uint32_t piece = last; ok; piece = search->arrivals[piece].before) {
        const Arrival *arrival = &search->arrivals[piece];
        ok = cross_piece(reach, reach->pieces.items[piece], path, arrival->entry) &&
             go_to(path, arrival->exit);
        if (arrival->before == piece)
            break;
    }
    return ok;
}

bool chf_reach_route(const chf_reach *reach, chf_pixel from, chf_pixel to, chf_stop stop,
                     chf_route *route)
{
    *route = (chf_route){0};
    if (!chf_reach_connects(reach, from, to))
        return false;
    const uint32_t first = (uint32_t)(chf_piece_at(reach, from) - reach->pieces.items);
    const uint32_t last = (uint32_t)(chf_piece_at(reach, to) - reach->pieces.items);
    Search search = {.arrivals = calloc(reach->pieces.count, sizeof(Arrival)), .goal = to};
    Path path = {0};
    bool ok = search.arrivals && chf_queue_push(&search.queue, 0, first);
    if (ok)
        search.arrivals[first] = (Arrival){1, from, from, first, false};
    ok = ok && search_pieces(reach, &search, last, stop) && trace_back(reach, &search, last, &path);

    /* An odd number of passes leaves it running forwards. */
    for (int pass = 0; pass < 3 && ok; pass++)
        ok = shorten_backwards(reach, &path);
    free(search.arrivals);
    free(search.queue.items);
    if (ok)
        *route = (chf_route){path.items, path.count};
    else
        free(path.items);
    return ok;
}

void chf_route_clear(chf_route *route)
{
    free(route->points);
    *route = (chf_route){0};
}
