/* Blocks that move. Near anyone, a block goes a pixel at a time, and each such shift either takes
 * along everyone whom it must or is taken back whole. */
#include "world/state.h"

typedef struct {
    int64_t x, y, z; /* x and y in px */
} spot;

/* How far along its travel a platform is due to be: 3u² − 2u³, there and back. */
static int64_t progress_at(const chf_spec *spec, int64_t clock)
{
    const int64_t period = spec->period;
    const int64_t phase = clock % period;
    const int64_t u = 2 * chf_min(phase, period - phase) * CHF_FINE / period;
    return (u * u * (3 * CHF_FINE - 2 * u) + CHF_FINE * CHF_FINE / 2) / (CHF_FINE * CHF_FINE);
}

/* Rounds halves away from zero, so that mirrored platforms mirror each other. */
static int64_t part_of(double travel, int64_t progress, int64_t unit)
{
    const int64_t product = chf_fine_height(travel) * progress, divisor = CHF_FINE * unit;
    return (product + chf_sign(product) * divisor / 2) / divisor;
}

static spot spot_at(const chf_spec *spec, int64_t progress)
{
    return (spot){spec->box.x + part_of(spec->move_x, progress, CHF_FINE),
                  spec->box.y + part_of(spec->move_y, progress, CHF_FINE),
                  chf_fine_height(spec->z) + part_of(spec->move_z, progress, 1)};
}

static spot spot_of(const chf_being *block)
{
    return (spot){block->mover.box.x, block->mover.box.y, block->z};
}

static void set_spot(chf_world *world, chf_being *block, spot at)
{
    block->mover.box.x = (int32_t)at.x;
    block->mover.box.y = (int32_t)at.y;
    block->z = at.z;
    chf_refile(world, block);
}

/* One shift of a platform, along one axis. */
typedef struct {
    chf_world *world;
    chf_being *block;
    chf_pixel step;
    int64_t rise;
    int32_t count; /* of the world's shoves */
} shift;

static void add_shove(shift *shifting, int32_t index, bool pushed)
{
    chf_being *being = &shifting->world->beings[index];
    if (!being->loose || being->shoved)
        return;
    shifting->world->shoves[shifting->count++] = (chf_shove){index, pushed, false, *being};
    being->shoved = true;
}

static bool is_caught(const shift *shifting, const chf_being *being)
{
    return chf_is_inside(being, being->mover.box, being->z, shifting->block);
}

static void find_shoves(shift *shifting)
{
    chf_world *world = shifting->world;
    const int32_t platform = (int32_t)(shifting->block - world->beings);
    const chf_rect area = chf_rect_grown(shifting->block->mover.box, 1);
    chf_search search = chf_search_begin(&world->index, CHF_MOVABLES, area);
    for (int32_t index; (index = chf_search_next(&search)) >= 0;) {
        const chf_being *being = &world->beings[index];
        const bool rides = being->floor == platform;
        if (being->loose && (rides || is_caught(shifting, being)))
            add_shove(shifting, index, !rides);
    }
}

static bool try_step(chf_world *world, chf_being *being, chf_pixel step)
{
    const chf_rect box = chf_rect_moved(being->mover.box, step);
    chf_footing footing;
    if (chf_wall_stops(world->grid, being->mover.box, step, NULL) ||
        !chf_find_footing(world, being, box, &footing))
        return false;
    chf_put(world, being, box, footing);
    return true;
}

/* One who is pushed against a slope goes along it. */
static bool try_push(chf_world *world, chf_being *being, chf_pixel step)
{
    return try_step(world, being, step) ||
           (chf_wall_stops(world->grid, being->mover.box, step, NULL) &&
            (try_step(world, being, (chf_pixel){step.x + step.y, step.y + step.x}) ||
             try_step(world, being, (chf_pixel){step.x - step.y, step.y - step.x})));
}

/* A jump that is faster than the platform goes on. */
static bool try_lift(const shift *shifting, chf_being *being)
{
    chf_world *world = shifting->world;
    const chf_rect box = being->mover.box;
    const int64_t top = chf_top(shifting->block, box);
    if (!chf_has_room(world, being, box, top))
        return false;
    const bool jumps = !being->grounded && being->z_speed > chf_max(shifting->block->z_speed, 0);
    chf_put(world, being, box,
            jumps ? (chf_footing){top, CHF_NOBODY, false}
                  : chf_floor_below(world, being, box, top));
    return true;
}

static bool try_press_down(const shift *shifting, chf_being *being)
{
    const chf_rect box = being->mover.box;
    const int64_t z = shifting->block->z - being->height;
    if (z < chf_floor_below(shifting->world, being, box, being->z).z)
        return false;
    being->z_speed = being->hovers ? 0 : chf_min(being->z_speed, shifting->block->z_speed);
    chf_put(shifting->world, being, box, (chf_footing){z, CHF_NOBODY, false});
    return true;
}

/* A rider whose floor has risen, sunk or slid on beneath it. */
static bool keep_on_top(const shift *shifting, chf_being *being)
{
    const chf_rect box = being->mover.box;
    if (is_caught(shifting, being))
        return try_lift(shifting, being);
    const chf_footing below = chf_floor_below(shifting->world, being, box, being->z);
    const bool stays = below.z == being->z || chf_rects_overlap(box, shifting->block->mover.box);
    chf_put(shifting->world, being, box,
            stays ? below : (chf_footing){being->z, CHF_NOBODY, false});
    return true;
}

/* Those who stand in the way of someone pushed are pushed too. */
static void pass_push_on(shift *shifting, const chf_being *pushed)
{
    const chf_rect box = chf_rect_moved(pushed->mover.box, shifting->step);
    chf_search search = chf_search_begin(&shifting->world->index, CHF_CHARACTERS, box);
    for (int32_t index; (index = chf_search_next(&search)) >= 0;)
        if (chf_is_inside(pushed, box, pushed->z, &shifting->world->beings[index]))
            add_shove(shifting, index, true);
}

static bool try_shove(shift *shifting, const chf_shove *shove)
{
    chf_being *being = &shifting->world->beings[shove->index];
    if (shifting->rise != 0 && !shove->pushed)
        return keep_on_top(shifting, being);
    if (shifting->rise != 0)
        return shifting->rise > 0 ? try_lift(shifting, being) : try_press_down(shifting, being);
    if (!shove->pushed)
        return try_step(shifting->world, being, shifting->step);

    const bool low = chf_top(shifting->block, being->mover.box) <= being->z + being->z_step;
    if ((low && is_caught(shifting, being) && try_lift(shifting, being)) ||
        try_push(shifting->world, being, shifting->step))
        return true;
    if (being->kind != CHF_FOLLOWER)
        pass_push_on(shifting, being);
    return false;
}

/* One may have to wait for another to make room, so this goes round until nothing more moves. */
static bool shove_everyone(shift *shifting)
{
    chf_shove *shoves = shifting->world->shoves;
    for (bool progress = true; progress;) {
        const int32_t known = shifting->count;
        progress = false;
        for (int32_t i = 0; i < known; i++)
            if (!shoves[i].done && try_shove(shifting, &shoves[i]))
                progress = shoves[i].done = true;
        progress |= shifting->count > known;
    }
    for (int32_t i = 0; i < shifting->count; i++) {
        chf_being *being = &shifting->world->beings[shoves[i].index];
        /* A follower never holds a platform up: chf_follow() gets it out. */
        if (!shoves[i].done && (shoves[i].pushed || !keep_on_top(shifting, being)) &&
            being->kind != CHF_FOLLOWER)
            return false;
    }
    return true;
}

/* An event that the shove started stays started. */
static void put_back(chf_being *being, const chf_being *before)
{
    const chf_being after = *being;
    *being = *before;
    if (being->kind == CHF_EVENT)
        being->event = after.event;
}

static bool shift_to(chf_world *world, chf_being *block, spot to)
{
    const spot from = spot_of(block);
    shift shifting = {
        world, block, {(int32_t)(to.x - from.x), (int32_t)(to.y - from.y)}, to.z - from.z, 0};
    if (chf_is_zero(shifting.step) && shifting.rise == 0)
        return true;
    set_spot(world, block, to);
    find_shoves(&shifting);
    const bool has_room = shove_everyone(&shifting);
    for (int32_t i = 0; i < shifting.count; i++) {
        const chf_shove *shove = &world->shoves[i];
        world->beings[shove->index].shoved = false;
        if (!has_room) {
            put_back(&world->beings[shove->index], &shove->before);
            chf_refile(world, &world->beings[shove->index]);
        }
    }
    if (!has_room)
        set_spot(world, block, from);
    return has_room;
}

static bool is_anyone_near(const chf_world *world, const chf_being *block, chf_pixel motion)
{
    chf_search search =
        chf_search_begin(&world->index, CHF_MOVABLES, chf_rect_stretched(block->mover.box, motion));
    for (int32_t index; (index = chf_search_next(&search)) >= 0;)
        if (world->beings[index].loose)
            return true;
    return false;
}

/* Returns how much of the way it got, in millionths. */
static int64_t travel(chf_world *world, chf_being *block, spot to)
{
    const spot from = spot_of(block);
    const spot way = {to.x - from.x, to.y - from.y, to.z - from.z};
    if (!is_anyone_near(world, block, (chf_pixel){(int32_t)way.x, (int32_t)way.y})) {
        set_spot(world, block, to);
        return CHF_FINE;
    }
    const int64_t shifts =
        chf_max(chf_max(chf_abs(way.x), chf_abs(way.y)), chf_abs(way.z) / CHF_FINE + 1);
    for (int64_t i = 1; i <= shifts; i++) {
        const spot at = spot_of(block);
        const spot next = {from.x + way.x * i / shifts, from.y + way.y * i / shifts,
                           from.z + way.z * i / shifts};
        if (!shift_to(world, block, (spot){next.x, at.y, at.z}) ||
            !shift_to(world, block, (spot){next.x, next.y, at.z}) || !shift_to(world, block, next))
            return (i - 1) * CHF_FINE / shifts;
    }
    return CHF_FINE;
}

void chf_place_platform(chf_world *world, int32_t index)
{
    chf_being *block = &world->beings[index];
    block->block.progress = progress_at(&world->specs[index], world->now.clock);
    set_spot(world, block, spot_at(&world->specs[index], block->block.progress));
}

void chf_move_platform(chf_world *world, int32_t index)
{
    chf_being *block = &world->beings[index];
    const chf_spec *spec = &world->specs[index];
    const int64_t due = progress_at(spec, world->now.clock);
    const int64_t ahead = due - block->block.progress;
    block->z_speed = 0;
    if (ahead * block->block.stalled > 0)
        return;

    const spot to = spot_at(spec, due);
    block->z_speed = to.z - block->z;
    const int64_t part = travel(world, block, to);
    block->block.progress += ahead * part / CHF_FINE;
    block->block.stalled = (int8_t)(part < CHF_FINE ? chf_sign(ahead) : 0);
    if (part < CHF_FINE)
        block->z_speed = 0;
}
