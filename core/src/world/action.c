/* The action key: whom it reaches, and what it does. */
#include "world/state.h"

/* Places along one axis from which to look at a box, and the place on it to look at. Where the two
 * overlap on this axis, the line runs straight across from each pixel that they share. */
typedef struct {
    int32_t first, last; /* pixels of the viewer */
    bool straight;
    chf_fixed aim; /* just short of the box's edge, which may be a wall's too */
} outlook;

static outlook outlook_on(int32_t from, int32_t from_size, int32_t to, int32_t to_size)
{
    const int32_t from_last = from + from_size - 1, to_last = to + to_size - 1;
    if (to > from_last)
        return (outlook){from_last, from_last, false, to * CHF_PX - 1};
    if (to_last < from)
        return (outlook){from, from, false, (to_last + 1) * CHF_PX + 1};
    return (outlook){(int32_t)chf_max(from, to), (int32_t)chf_min(from_last, to_last), true, 0};
}

/* Whether some line from the free box `from` gets to the nearest edge of `to`. */
static bool has_no_wall_between(const chf_grid *grid, chf_rect from, chf_rect to)
{
    if (chf_rects_overlap(from, to))
        return true;
    const outlook across = outlook_on(from.x, from.width, to.x, to.width);
    const outlook down = outlook_on(from.y, from.height, to.y, to.height);
    for (int32_t y = down.first; y <= down.last; y++) {
        for (int32_t x = across.first; x <= across.last; x++) {
            const chf_point start = {x * CHF_PX + CHF_PX / 2, y * CHF_PX + CHF_PX / 2};
            const chf_point end = {across.straight ? start.x : across.aim,
                                   down.straight ? start.y : down.aim};
            if (!chf_line_hits(grid, start, end, NULL, NULL))
                return true;
        }
    }
    return false;
}

/* Half a cell ahead. Something at exactly that distance is within reach, so `extra` is 1 when
 * looking for what shares area with it. */
static chf_pixel arm_of(const chf_world *world, chf_pixel facing, int32_t extra)
{
    return (chf_pixel){facing.x * (chf_grid_cell_width(world->grid) / 2 + extra),
                       facing.y * (chf_grid_cell_height(world->grid) / 2 + extra)};
}

chf_rect chf_world_action_area(const chf_world *world)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_pixel arm = arm_of(world, player->facing, 0);
    chf_rect area = chf_rect_stretched(player->mover.box, arm);
    if (arm.y == 0) {
        area.x += arm.x > 0 ? player->mover.box.width : 0;
        area.width = (int32_t)chf_abs(arm.x);
    } else if (arm.x == 0) {
        area.y += arm.y > 0 ? player->mover.box.height : 0;
        area.height = (int32_t)chf_abs(arm.y);
    }
    return area;
}

static bool answers_to_key(const chf_world *world, int32_t index)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX], *other = &world->beings[index];
    const bool listens =
        other->kind == CHF_VEHICLE
            ? chf_can_board(world, other)
            : other->kind == CHF_EVENT && world->specs[index].trigger == CHF_TRIGGER_ACTION;
    return listens && chf_heights_overlap(player, other) &&
           has_no_wall_between(world->grid, player->mover.box, other->mover.box);
}

/* Nearer edges come first, then nearer centres, then earlier bodies. */
typedef struct {
    int64_t edges, centres;
    int32_t index;
} candidate;

static void keep_nearest(const chf_world *world, chf_rect area, candidate *best)
{
    const chf_rect a = world->beings[CHF_PLAYER_INDEX].mover.box;
    chf_search search = chf_search_begin(&world->index, CHF_ALL_BUT_FIXTURES, area);
    for (int32_t index; (index = chf_search_next(&search)) >= 0;) {
        const chf_rect b = world->beings[index].mover.box;
        const chf_pixel gap = chf_gap_between(a, b);
        const int64_t gap_x = chf_max(gap.x, 0), gap_y = chf_max(gap.y, 0);
        const int64_t dx = 2 * (a.x - b.x) + a.width - b.width;
        const int64_t dy = 2 * (a.y - b.y) + a.height - b.height;
        const candidate found = {gap_x * gap_x + gap_y * gap_y, dx * dx + dy * dy, index};
        const int64_t lead = found.edges != best->edges       ? best->edges - found.edges
                             : found.centres != best->centres ? best->centres - found.centres
                                                              : best->index - index;
        if (lead > 0 && answers_to_key(world, index))
            *best = found;
    }
}

/* Looks along one axis, through each counter within reach and half a cell beyond it. */
static void reach_across_counters(const chf_world *world, chf_pixel facing, candidate *best)
{
    const chf_rect box = world->beings[CHF_PLAYER_INDEX].mover.box;
    const chf_pixel arm = arm_of(world, facing, 1);
    chf_search search = chf_search_begin(&world->index, CHF_FIXTURES, chf_rect_stretched(box, arm));
    for (int32_t index; !chf_is_zero(facing) && (index = chf_search_next(&search)) >= 0;) {
        const chf_rect counter = world->beings[index].mover.box;
        if (world->beings[index].kind != CHF_COUNTER)
            continue;
        const chf_pixel far = {
            facing.x < 0 ? counter.x - box.x : counter.x + counter.width - box.x - box.width,
            facing.y < 0 ? counter.y - box.y : counter.y + counter.height - box.y - box.height};
        const chf_pixel reach = {facing.x ? far.x + arm.x : 0, facing.y ? far.y + arm.y : 0};
        keep_nearest(world, chf_rect_stretched(box, reach), best);
    }
}

int32_t chf_world_action_target(const chf_world *world)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_rect box = player->mover.box;
    candidate best = {INT64_MAX, INT64_MAX, CHF_NOBODY};
    if (world->now.vehicle != CHF_NOBODY)
        return CHF_NOBODY;

    keep_nearest(world, box, &best);
    if (best.index == CHF_NOBODY)
        keep_nearest(world, chf_rect_stretched(box, arm_of(world, player->facing, 1)), &best);
    if (best.index == CHF_NOBODY) {
        reach_across_counters(world, (chf_pixel){player->facing.x, 0}, &best);
        reach_across_counters(world, (chf_pixel){0, player->facing.y}, &best);
    }
    return best.index;
}

void chf_act(chf_world *world)
{
    const int32_t target = chf_world_action_target(world);
    if (world->now.vehicle != CHF_NOBODY)
        chf_leave_vehicle(world);
    else if (target != CHF_NOBODY && world->beings[target].kind == CHF_VEHICLE)
        chf_board(world, target);
    else if (target != CHF_NOBODY)
        chf_start_event(world, target);
}
