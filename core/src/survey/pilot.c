#include "survey/pilot.h"

/* Makes effort a bound on memory too. */
#define EFFORT_TO_KEEP_STRIDE 64

/* How long it waits for something that moves to get out of the way, and for a fall to end. */
#define PATIENCE 600

/* Each step looks at the bodies within a cell of the player. */
#define EFFORT_OF_NEIGHBOUR 10

/* A zone, like a block that stays, costs only as a neighbour. */
static int64_t effort_of_tick(const chf_course *course)
{
    int64_t effort = 0;
    for (int32_t i = 0; i < course->count; i++) {
        const chf_spec *spec = chf_world_spec(course->world, i);
        const bool is_fixture = spec->kind == CHF_BLOCK || spec->kind == CHF_COUNTER;
        if (course->presences[i].moves || (!is_fixture && spec->kind != CHF_EVENT))
            effort += 20;
        else if (spec->kind == CHF_EVENT)
            effort += spec->trigger == CHF_TRIGGER_SIGHT ? 2 : spec->solid;
    }
    return effort;
}

bool chf_pilot_init(chf_pilot *pilot, chf_course *course, chf_log *log, uint32_t leg)
{
    log->strides.count = log->kept;
    *pilot = (chf_pilot){
        .course = course,
        .log = log,
        .leg = leg,
        .sought = CHF_NOBODY,
        .tick_effort = effort_of_tick(course),
        .world = chf_world_copy(course->world),
        .event_legs = malloc((size_t)course->count * sizeof *pilot->event_legs),
    };
    course->failed |= !pilot->world || !pilot->event_legs;
    for (int32_t i = 0; pilot->event_legs && i < course->count; i++)
        pilot->event_legs[i] = CHF_NO_LEG;
    return !course->failed;
}

void chf_pilot_clear(chf_pilot *pilot)
{
    chf_world_free(pilot->world);
    free(pilot->event_legs);
}

void chf_pilot_resume(chf_pilot *pilot, uint32_t leg, const chf_world *world)
{
    chf_world_assign(pilot->world, world);
    pilot->leg = leg;
    pilot->log->strides.count = pilot->log->kept;
    chf_course_spend(pilot->course, 16 + 2 * (int64_t)pilot->course->count);
}

uint32_t chf_pilot_keep(chf_pilot *pilot)
{
    chf_log *log = pilot->log;
    if (log->strides.count == log->kept)
        return pilot->leg;
    if (CHF_PUSH(log->legs, (chf_leg){pilot->leg, log->kept, log->strides.count})) {
        chf_course_spend(pilot->course,
                         EFFORT_TO_KEEP_STRIDE * (int64_t)(log->strides.count - log->kept));
        pilot->leg = (uint32_t)log->legs.count - 1;
        log->kept = log->strides.count;
    } else {
        pilot->course->failed = true;
    }
    return pilot->leg;
}

chf_body chf_pilot_player(const chf_pilot *pilot)
{
    return chf_world_body(pilot->world, 0);
}

static void note_start(chf_pilot *pilot, int32_t body)
{
    if (pilot->event_legs[body] == CHF_NO_LEG)
        pilot->event_legs[body] = chf_pilot_keep(pilot);
}

bool chf_pilot_tick(chf_pilot *pilot, chf_input input)
{
    const chf_grid *grid = pilot->course->grid;
    const chf_rect around = chf_widened(chf_pilot_player(pilot).mover.box,
                                        chf_grid_cell_width(grid), chf_grid_cell_height(grid));
    const int64_t neighbours = chf_world_find(pilot->world, around, NULL, 0);
    if (!chf_course_spend(pilot->course, pilot->tick_effort + EFFORT_OF_NEIGHBOUR * neighbours))
        return false;
    chf_log *log = pilot->log;
    const size_t last = log->strides.count - 1;
    if (log->strides.count > log->kept && !input.jump && !input.action &&
        log->strides.items[last].input.dx == input.dx &&
        log->strides.items[last].input.dy == input.dy)
        log->strides.items[last].ticks++;
    else
        pilot->course->failed |= !CHF_PUSH(log->strides, (chf_stride){1, input});

    chf_world_tick(pilot->world, &input, NULL);
    for (int32_t i = chf_world_started_count(pilot->world); i-- > 0;)
        note_start(pilot, chf_world_started(pilot->world, i));
    if (input.action && chf_world_vehicle(pilot->world) != CHF_NOBODY)
        note_start(pilot, chf_world_vehicle(pilot->world));
    return !pilot->course->failed;
}

chf_input chf_pilot_aim(const chf_pilot *pilot, chf_pixel target)
{
    const chf_mover mover = chf_pilot_player(pilot).mover;
    chf_input input = {0};
    if (mover.move_grid == 0) {
        chf_mover_aim(&mover, target, &input.dx, &input.dy);
        return input;
    }
    /* A step runs on by itself, so it asks for one only from a standstill or well before the end.
     */
    const int32_t dx = target.x - mover.box.x;
    const int32_t dy = target.y - mover.box.y;
    input.dx = 2 * chf_abs(dx) > mover.move_grid ? chf_sign(dx) : 0;
    input.dy = 2 * chf_abs(dy) > mover.move_grid ? chf_sign(dy) : 0;
    return input;
}

int64_t chf_pilot_ticks_for(const chf_pilot *pilot, double distance)
{
    return (int64_t)(distance / pilot->course->legs.speed) + 4;
}

static bool is_idle(chf_input input, chf_body player)
{
    return input.dx == 0 && input.dy == 0 && player.mover.run.x == 0 && player.mover.run.y == 0;
}

bool chf_pilot_land(chf_pilot *pilot)
{
    for (int waited = 0; !chf_pilot_player(pilot).grounded; waited++)
        if (waited == PATIENCE || !chf_pilot_tick(pilot, (chf_input){0}))
            return false;
    return true;
}

static int64_t steps_between(chf_rect box, chf_pixel target)
{
    return chf_abs(target.x - box.x) + chf_abs(target.y - box.y);
}

/* Walks one leg of a route. What moves may be in the way for a while: it then waits, and jumps. */
static bool walk_straight(chf_pilot *pilot, chf_pixel target)
{
    const int64_t stall = chf_pilot_ticks_for(pilot, 2);
    const int64_t patience = stall + (pilot->course->movers.count > 0 ? PATIENCE : 0);
    int64_t nearest = INT64_MAX;
    for (int64_t stalled = 0; stalled <= patience; stalled++) {
        const chf_body player = chf_pilot_player(pilot);
        chf_input input = chf_pilot_aim(pilot, target);
        if (is_idle(input, player))
            return true;
        if (steps_between(player.mover.box, target) < nearest) {
            nearest = steps_between(player.mover.box, target);
            stalled = 0;
        }
        const bool seeks = pilot->sought != CHF_NOBODY;
        input.action = seeks && chf_world_action_target(pilot->world) == pilot->sought;
        input.jump = stalled > 2 * stall && player.grounded && !input.action;
        if (!chf_pilot_tick(pilot, input) ||
            (seeks && pilot->event_legs[pilot->sought] != CHF_NO_LEG))
            break;
    }
    return false;
}

/* Moves a corner of a route to the nearest free place at which a move_grid step can end. */
static chf_pixel on_move_grid(const chf_reach *reach, chf_pixel at, int32_t grid)
{
    chf_pixel best = at;
    int64_t least = INT64_MAX;
    for (int corner = 0; grid > 0 && corner < 4; corner++) {
        const chf_pixel place = {(chf_floor_div(at.x, grid) + (corner & 1)) * grid,
                                 (chf_floor_div(at.y, grid) + (corner >> 1)) * grid};
        const int64_t steps = steps_between(chf_reach_hitbox(reach, at), place);
        if (steps < least && chf_reach_connects(reach, at, place)) {
            best = place;
            least = steps;
        }
    }
    return best;
}

bool chf_pilot_walk(chf_pilot *pilot, const chf_reach *reach, chf_pixel to)
{
    const chf_mover mover = chf_pilot_player(pilot).mover;
    chf_route route;
    bool ok = chf_reach_route(reach, chf_corner_of(mover.box), to, pilot->course->stop, &route) &&
              chf_course_spend(pilot->course, 100 + 200 * (int64_t)route.count +
                                                  (int64_t)reach->pieces.count / 16);
    for (size_t i = 1; ok && i < route.count; i++)
        ok = walk_straight(pilot, on_move_grid(reach, route.points[i], mover.move_grid));
    chf_route_clear(&route);
    return ok && chf_pilot_land(pilot);
}

bool chf_pilot_hop(chf_pilot *pilot, chf_pixel to, int32_t platform, bool jump)
{
    const int64_t stall = chf_pilot_ticks_for(pilot, 2);
    int64_t nearest = INT64_MAX;
    bool has_flown = false;
    for (int64_t tick = 0, stalled = 0; stalled < PATIENCE; tick++, stalled++) {
        const chf_body player = chf_pilot_player(pilot);
        if (platform != CHF_NOBODY)
            to = chf_centred(player.mover.box, chf_world_body(pilot->world, platform).mover.box);
        chf_input input = chf_pilot_aim(pilot, to);
        has_flown |= !player.grounded;
        if (steps_between(player.mover.box, to) < nearest) {
            nearest = steps_between(player.mover.box, to);
            stalled = 0;
        }
        const bool is_aboard = platform != CHF_NOBODY && player.floor == platform;
        if (tick > 0 && player.grounded &&
            (has_flown || is_aboard || is_idle(input, player) || stalled > stall))
            return true;
        input.jump = jump && tick == 0;
        if (!chf_pilot_tick(pilot, input))
            break;
    }
    return false;
}

chf_pixel chf_pilot_edge(const chf_pilot *pilot, int32_t platform, chf_pixel towards)
{
    const chf_rect hitbox = chf_pilot_player(pilot).mover.box;
    const chf_rect box = chf_world_body(pilot->world, platform).mover.box;
    const int32_t x = (int32_t)chf_min(chf_min(box.width, hitbox.width), 4);
    const int32_t y = (int32_t)chf_min(chf_min(box.height, hitbox.height), 4);
    const chf_limits positions = {box.x - hitbox.width + x, box.y - hitbox.height + y,
                                  box.x + box.width - x, box.y + box.height - y};
    return chf_nearest_within(chf_rect_of(positions), towards);
}

bool chf_pilot_engage(chf_pilot *pilot, int32_t event, int32_t platform, int64_t ticks, bool jump)
{
    const chf_course *course = pilot->course;
    const chf_pixel post = chf_corner_of(chf_pilot_player(pilot).mover.box);
    const int32_t x = 2 * chf_grid_cell_width(course->grid);
    const int32_t y = 2 * chf_grid_cell_height(course->grid);
    const int32_t stride = (int32_t)course->legs.speed + 1;
    const chf_trigger trigger = chf_world_spec(pilot->world, event)->trigger;
    const bool sees = trigger == CHF_TRIGGER_SIGHT;
    for (int64_t tick = 0; tick < ticks && pilot->event_legs[event] == CHF_NO_LEG; tick++) {
        const chf_body player = chf_pilot_player(pilot);
        const chf_body body = chf_world_body(pilot->world, event);
        const chf_rect box = body.mover.box;
        const bool is_near = chf_share_area(chf_widened(player.mover.box, x, y), box);

        /* One that comes and goes is waited for. */
        chf_pixel target =
            is_near || !course->presences[event].moves ? chf_centred(player.mover.box, box) : post;
        if (platform != CHF_NOBODY)
            target = chf_pilot_edge(pilot, platform, target);

        /* One that is overhead is come at from the side, so as not to bump into it from below. */
        const bool waits = jump && player.z + course->height <= body.z &&
                           chf_share_area(chf_widened(player.mover.box, stride, stride), box);
        chf_input input = waits ? (chf_input){0} : chf_pilot_aim(pilot, target);
        const bool gets_off = is_near && trigger == CHF_TRIGGER_ACTION &&
                              chf_world_vehicle(pilot->world) != CHF_NOBODY;
        input.action = gets_off || chf_world_action_target(pilot->world) == event;
        input.jump = jump && (is_near || sees) && player.grounded && !input.action;
        if (!chf_pilot_tick(pilot, input))
            break;
    }
    return pilot->event_legs[event] != CHF_NO_LEG;
}
