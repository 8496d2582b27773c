#include "survey/course.h"

#include <math.h>

/* The effort between two questions whether to stop. */
#define POLL_EFFORT 100000

static chf_rect enclosing(chf_rect a, chf_rect b)
{
    const chf_limits first = chf_limits_of(a);
    const chf_limits second = chf_limits_of(b);
    return chf_rect_of((chf_limits){(int32_t)chf_min(first.left, second.left),
                                    (int32_t)chf_min(first.top, second.top),
                                    (int32_t)chf_max(first.right, second.right),
                                    (int32_t)chf_max(first.bottom, second.bottom)});
}

static chf_presence block_presence(const chf_spec *spec)
{
    const double end = spec->ramp == CHF_FLAT ? spec->z_height : spec->z_height_end;
    chf_presence presence = {
        .area = spec->box,
        .bottom = spec->z + fmin(spec->move_z, 0),
        .low = spec->z + fmin(spec->z_height, end) + fmin(spec->move_z, 0),
        .high = spec->z + fmax(spec->z_height, end) + fmax(spec->move_z, 0),
        .is_floor = true,
        .moves = chf_spec_is_platform(spec),
    };
    chf_rect far = spec->box;
    far.x += (int32_t)copysign(ceil(fabs(spec->move_x)), spec->move_x);
    far.y += (int32_t)copysign(ceil(fabs(spec->move_y)), spec->move_y);
    presence.area = enclosing(presence.area, far);
    return presence;
}

static bool holds(chf_rect outer, chf_rect inner)
{
    const chf_rect both = enclosing(outer, inner);
    return both.width == outer.width && both.height == outer.height;
}

/* Widens a presence by the platforms in its area, and returns the highest top of any block there.
 */
static double meet_blocks(chf_course *course, chf_rect box, chf_presence *presence)
{
    double highest = 0;
    for (int32_t i = chf_bodies_near(course, presence->area); i-- > 0;) {
        const chf_presence *other = &course->presences[course->near[i]];
        if (chf_world_spec(course->world, course->near[i])->kind != CHF_BLOCK)
            continue;
        highest = fmax(highest, other->high);
        if (other->moves) {
            presence->moves = true;
            presence->area =
                enclosing(presence->area, chf_widened(other->area, box.width, box.height));
        }
    }
    return highest;
}

/* An event walks its route. It, or a vehicle, is carried or pushed by the platforms that it meets,
 * and one may hand it on to another. */
static chf_presence loose_presence(chf_course *course, int32_t index)
{
    const chf_spec *spec = chf_world_spec(course->world, index);
    const chf_body body = chf_world_body(course->world, index);
    const chf_rect box = body.mover.box;
    const double height = spec->kind == CHF_EVENT ? spec->z_height : 0;
    chf_presence presence = {
        .area = box,
        .bottom = body.z,
        .low = body.z + height,
        .high = body.z + height,
        .is_floor = spec->kind == CHF_EVENT && spec->solid,
        .moves = spec->route_length > 0,
    };
    for (int32_t i = 0; i < spec->route_length; i++) {
        const chf_rect point = {spec->route[i].x, spec->route[i].y, 1, 1};
        presence.area = enclosing(presence.area, chf_widened(point, box.width, box.height));
    }
    /* Sliding along walls takes it off its line. */
    const int32_t slide =
        presence.moves ? (int32_t)chf_max(presence.area.width, presence.area.height) / 2 : 0;
    presence.area = chf_widened(presence.area, slide, slide);

    double highest_floor = body.z;
    for (chf_rect before = {0}; !holds(before, presence.area);) {
        before = presence.area;
        highest_floor = fmax(highest_floor, meet_blocks(course, box, &presence));
    }
    if (presence.moves) {
        presence.bottom = 0;
        presence.low = height;
        presence.high = highest_floor + height;
    }
    return presence;
}

/* Roots the blocks that rest on `base`, or hang too low over it, and in turn those on them. */
static void root_stack(chf_course *course, int32_t base)
{
    CHF_LIST(int32_t) stack = {0};
    course->failed |= !CHF_PUSH(stack, base);
    while (stack.count > 0) {
        const chf_presence below = course->presences[stack.items[--stack.count]];
        for (int32_t i = chf_bodies_near(course, below.area); i-- > 0;) {
            chf_presence *above = &course->presences[course->near[i]];
            if (above->is_floor && !above->moves && !above->is_rooted &&
                holds(below.area, above->area) && above->bottom < below.low + course->height) {
                above->is_rooted = true;
                course->failed |= !CHF_PUSH(stack, course->near[i]);
            }
        }
    }
    free(stack.items);
}

static void describe_bodies(chf_course *course)
{
    for (int32_t i = 1; i < course->count; i++) {
        const chf_spec *spec = chf_world_spec(course->world, i);
        const chf_body body = chf_world_body(course->world, i);
        course->presences[i] =
            spec->kind == CHF_BLOCK ? block_presence(spec) : (chf_presence){.area = body.mover.box};
        if (course->presences[i].moves)
            course->failed |= !CHF_PUSH(course->movers, i);
        if (spec->kind == CHF_VEHICLE)
            course->failed |= !CHF_PUSH(course->vehicles, i);
    }
    for (int32_t i = 1; i < course->count; i++)
        if (chf_world_spec(course->world, i)->kind == CHF_EVENT ||
            chf_world_spec(course->world, i)->kind == CHF_VEHICLE)
            course->presences[i] = loose_presence(course, i);

    bool any_raised = false;
    course->movers.count = 0;
    for (int32_t i = 1; i < course->count; i++) {
        chf_presence *presence = &course->presences[i];
        if (presence->moves)
            course->failed |= !CHF_PUSH(course->movers, i);
        else if (presence->is_floor)
            any_raised |= !(presence->is_rooted = presence->bottom < course->height);
    }
    for (int32_t i = 1; i < course->count && any_raised; i++)
        if (course->presences[i].is_rooted && course->presences[i].bottom < course->height)
            root_stack(course, i);
}

bool chf_course_init(chf_course *course, const chf_world *world, const chf_survey_options *options)
{
    const chf_spec *spec = chf_world_spec(world, 0);
    const chf_body player = chf_world_body(world, 0);
    const int32_t count = chf_world_count(world);
    *course = (chf_course){
        .world = world,
        .grid = chf_world_grid(world),
        .count = count,
        .presences = calloc((size_t)count, sizeof *course->presences),
        .near = malloc((size_t)count * sizeof *course->near),
        .within = options->within,
        .hitbox = player.mover.box,
        .z = player.z,
        .height = spec->z_height,
        .legs = {player.mover.speed, spec->jump, spec->z_gravity, spec->z_step},
        .effort = options->effort > 0 ? options->effort : CHF_DEFAULT_EFFORT,
        .stop = options->stop,
    };
    course->next_poll = course->effort;
    course->failed = !course->presences || !course->near;
    if (!course->failed)
        describe_bodies(course);
    return !course->failed;
}

void chf_course_clear(chf_course *course)
{
    free(course->presences);
    free(course->near);
    free(course->movers.items);
    free(course->vehicles.items);
}

bool chf_course_spend(chf_course *course, int64_t effort)
{
    course->effort -= effort;
    if (course->effort < course->next_poll) {
        course->next_poll = course->effort - POLL_EFFORT;
        course->failed |= chf_should_stop(course->stop);
    }
    return course->effort > 0 && !course->failed;
}

int32_t chf_bodies_near(chf_course *course, chf_rect area)
{
    const int32_t found = chf_world_find(course->world, area, course->near, course->count);
    int32_t count = 0;
    for (int32_t i = 0; i < found; i++)
        if (course->near[i] != 0 && !course->presences[course->near[i]].moves)
            course->near[count++] = course->near[i];
    for (size_t i = 0; i < course->movers.count; i++)
        if (chf_share_area(course->presences[course->movers.items[i]].area, area))
            course->near[count++] = course->movers.items[i];
    return count;
}

bool chf_stops_player(const chf_course *course, int32_t body, double z)
{
    const chf_presence *presence = &course->presences[body];
    if (chf_world_spec(course->world, body)->kind == CHF_COUNTER)
        return true;
    return presence->is_floor && !presence->moves && presence->bottom < z + course->height &&
           presence->high > z + course->legs.step;
}

chf_reach *chf_course_reach(chf_course *course, chf_reach_options options,
                            chf_body_test is_obstacle, const void *context)
{
    if (options.within.width == 0)
        options.within = course->within;
    const chf_rect area = options.within.width > 0
                              ? chf_widened(options.within, options.width, options.height)
                              : chf_grid_extent(course->grid);
    CHF_LIST(chf_rect) obstacles = {0};
    for (int32_t i = chf_bodies_near(course, area); i-- > 0;)
        if (is_obstacle && is_obstacle(course, course->near[i], context))
            course->failed |= !CHF_PUSH(obstacles, course->presences[course->near[i]].area);
    options.obstacles = obstacles.items;
    options.obstacle_count = obstacles.count;
    options.stop = course->stop;
    chf_reach *reach = course->failed ? NULL : chf_reach_new(course->grid, &options);
    free(obstacles.items);
    course->failed |= !reach;
    return reach;
}

chf_rect chf_event_zone(chf_course *course, int32_t event)
{
    const chf_spec *spec = chf_world_spec(course->world, event);
    const chf_rect area = course->presences[event].area;
    const chf_trigger trigger = spec->kind == CHF_VEHICLE ? CHF_TRIGGER_ACTION : spec->trigger;
    if (trigger == CHF_TRIGGER_SIGHT) {
        const int32_t range = (int32_t)fmin(ceil(spec->range), 2.0 * CHF_MAX_PIXEL);
        return chf_widened(area, range, range);
    }
    if (trigger != CHF_TRIGGER_ACTION)
        return chf_widened(area, 1, 1);

    /* Across a counter, the key reaches as far again from its other side. */
    const int32_t x = chf_grid_cell_width(course->grid) / 2 + 1;
    const int32_t y = chf_grid_cell_height(course->grid) / 2 + 1;
    chf_rect zone = area;
    const chf_rect in_rows = chf_widened(area, x, course->hitbox.height);
    const chf_rect in_columns = chf_widened(area, course->hitbox.width, y);
    for (int32_t i = chf_bodies_near(course, enclosing(in_rows, in_columns)); i-- > 0;) {
        if (chf_world_spec(course->world, course->near[i])->kind != CHF_COUNTER)
            continue;
        const chf_rect counter = course->presences[course->near[i]].area;
        if (chf_share_area(counter, in_rows))
            zone = enclosing(zone, (chf_rect){counter.x, area.y, counter.width, area.height});
        if (chf_share_area(counter, in_columns))
            zone = enclosing(zone, (chf_rect){area.x, counter.y, area.width, counter.height});
    }
    return chf_widened(zone, x, y);
}

double chf_jump_range(chf_legs legs, double rise)
{
    const double farthest = 2.0 * CHF_MAX_PIXEL;
    if (legs.gravity <= 0)
        return legs.jump > 0 || rise <= 0 ? farthest : -1;
    const double rising = ceil(legs.jump / legs.gravity);
    const double peak = rising * legs.jump - legs.gravity * rising * (rising - 1) / 2;
    if (rise > peak + CHF_HEIGHT_MARGIN)
        return -1;
    const double speed = legs.jump + legs.gravity / 2;
    const double ticks =
        (speed + sqrt(fmax(speed * speed - 2 * legs.gravity * rise, 0))) / legs.gravity;

    /* It may walk on the tick before it leaves and the one on which it lands. */
    return fmin(legs.speed * 1.01 * (ticks + 2) + 2, farthest);
}

double chf_hop_length(chf_rect hitbox, chf_rect from, chf_rect to)
{
    const chf_pixel gap = chf_gap_between(from, to);
    const double x = (double)chf_max(gap.x - hitbox.width + 2, 0);
    const double y = (double)chf_max(gap.y - hitbox.height + 2, 0);
    return sqrt(x * x + y * y);
}
