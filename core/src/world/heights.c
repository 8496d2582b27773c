/* Floors, ceilings, ramps and gravity. */
#include "query/place.h"
#include "world/state.h"

static bool is_ramp(const chf_being *being)
{
    return being && being->kind == CHF_BLOCK && being->block.ramp != CHF_FLAT;
}

/* A box along a ramp's axis, or across it. */
typedef struct {
    int64_t low, high;
} span;

static span span_of(chf_rect box, bool along_x)
{
    return along_x ? (span){box.x, box.x + box.width} : (span){box.y, box.y + box.height};
}

/* `twice` is double the coordinate along its axis, since a centre may lie on half a pixel. */
static int64_t ramp_top(const chf_being *ramp, int64_t twice)
{
    const span along = span_of(ramp->mover.box, ramp->block.ramp == CHF_RAMP_X);
    const int64_t length = 2 * (along.high - along.low);
    const int64_t rise = ramp->block.height_end - ramp->height;
    return ramp->z + ramp->height + rise * chf_clamp(twice - 2 * along.low, 0, length) / length;
}

int64_t chf_top(const chf_being *being, chf_rect hitbox)
{
    if (!is_ramp(being))
        return being->z + being->height;
    const span along = span_of(hitbox, being->block.ramp == CHF_RAMP_X);
    return ramp_top(being, along.low + along.high);
}

bool chf_stops(const chf_being *walker, const chf_being *other)
{
    if (!other->solid || other == walker)
        return false;
    if (other->kind == CHF_BLOCK || other->kind == CHF_COUNTER || walker->solid)
        return true;
    /* A solid event may walk into one that is not, which must be able to walk out again. */
    return walker->kind == CHF_EVENT && other->kind == CHF_EVENT &&
           !chf_rects_overlap(walker->mover.box, other->mover.box);
}

bool chf_is_inside(const chf_being *walker, chf_rect box, int64_t z, const chf_being *other)
{
    return chf_stops(walker, other) && chf_rects_overlap(box, other->mover.box) &&
           other->z < z + walker->height && chf_top(other, box) > z;
}

/* The next body of a search that is solid to `walker`. */
static const chf_being *next_solid(const chf_world *world, const chf_being *walker,
                                   chf_search *search)
{
    for (int32_t index; (index = chf_search_next(search)) >= 0;)
        if (chf_stops(walker, &world->beings[index]))
            return &world->beings[index];
    return NULL;
}

bool chf_has_room(const chf_world *world, const chf_being *walker, chf_rect box, int64_t z)
{
    chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, box);
    for (const chf_being *other; (other = next_solid(world, walker, &search));)
        if (chf_is_inside(walker, box, z, other))
            return false;
    return true;
}

static bool holds_centre(const chf_being *being, chf_rect box)
{
    return chf_rects_overlap(being->mover.box, chf_rect_centred((chf_rect){0, 0, 1, 1}, box));
}

/* Of level floors, the one under the centre carries the walker. */
static void consider_floor(const chf_world *world, chf_footing *best, const chf_being *other,
                           int64_t top, chf_rect box)
{
    const int32_t index = (int32_t)(other - world->beings);
    if (top < best->z)
        return;
    if (top == best->z && best->floor != CHF_NOBODY) {
        const int lead = holds_centre(other, box) - holds_centre(&world->beings[best->floor], box);
        if (lead < 0 || (lead == 0 && index > best->floor))
            return;
    }
    *best = (chf_footing){top, index, true};
}

chf_footing chf_floor_below(const chf_world *world, const chf_being *walker, chf_rect box,
                            int64_t z)
{
    chf_footing best = {0, CHF_NOBODY, true};
    chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, box);
    for (const chf_being *other; (other = next_solid(world, walker, &search));) {
        const int64_t top = chf_top(other, box);
        if (top <= z)
            consider_floor(world, &best, other, top, box);
    }
    return best;
}

/* ---- Ramps ---- */

/* Whether going up `ramp` brings one to `block`, with no more than a step left to `top`. */
static bool leads_onto(const chf_being *ramp, const chf_being *block, int64_t top, int64_t z_step)
{
    const bool along_x = ramp->block.ramp == CHF_RAMP_X;
    const span along = span_of(ramp->mover.box, along_x);
    const span across = span_of(ramp->mover.box, !along_x);
    const span block_along = span_of(block->mover.box, along_x);
    const span block_across = span_of(block->mover.box, !along_x);
    const int64_t edge = ramp->block.height_end > ramp->height ? block_along.low : block_along.high;
    return edge >= along.low && edge <= along.high && block_across.low < across.high &&
           across.low < block_across.high && top <= ramp_top(ramp, 2 * edge) + z_step;
}

/* A hitbox's front meets the block at a ramp's end while its centre is still far down the ramp. And
 * a ramp that one is on can be climbed, however steep. */
static bool ramp_lifts_onto(const chf_world *world, const chf_being *walker, const chf_being *block,
                            int64_t top)
{
    const chf_rect box = walker->mover.box;
    chf_search search = chf_search_begin(&world->index, CHF_FIXTURES, box);
    for (const chf_being *ramp; (ramp = next_solid(world, walker, &search));)
        if (is_ramp(ramp) && chf_top(ramp, box) <= walker->z &&
            (ramp == block || leads_onto(ramp, block, top, walker->z_step)))
            return true;
    return false;
}

/* Whether a walker that has stepped to `box` goes down to `below` at once, rather than falling. */
static bool keeps_to_ramp(const chf_world *world, const chf_being *walker, chf_rect box,
                          chf_footing below)
{
    const chf_being *from = walker->floor == CHF_NOBODY ? NULL : &world->beings[walker->floor];
    const chf_being *to = below.floor == CHF_NOBODY ? NULL : &world->beings[below.floor];
    if (!walker->grounded || !from || (!is_ramp(from) && !is_ramp(to)))
        return false;
    return walker->z - below.z <= walker->z_step ||
           (is_ramp(from) && chf_rects_overlap(box, from->mover.box)) ||
           (is_ramp(to) && leads_onto(to, from, walker->z, walker->z_step));
}

/* ---- Stepping and falling ---- */

static bool can_step_onto(const chf_being *walker, const chf_being *other, int64_t top)
{
    return top <= walker->z + (other->kind == CHF_BLOCK ? walker->z_step : 0);
}

bool chf_find_footing(const chf_world *world, const chf_being *walker, chf_rect box,
                      chf_footing *footing)
{
    chf_footing floor = {0, CHF_NOBODY, true};
    bool crowded = false;
    chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, box);
    for (const chf_being *other; (other = next_solid(world, walker, &search));) {
        const int64_t top = chf_top(other, box);
        if (can_step_onto(walker, other, top) ||
            (other->kind == CHF_BLOCK && ramp_lifts_onto(world, walker, other, top)))
            consider_floor(world, &floor, other, top, box);
        else
            crowded = true;
    }

    if (floor.z < walker->z && !keeps_to_ramp(world, walker, box, floor))
        *footing = (chf_footing){walker->z, CHF_NOBODY, false};
    else if (!walker->grounded && walker->z_speed > 0)
        *footing = (chf_footing){floor.z, CHF_NOBODY, false};
    else
        *footing = floor;
    return !crowded || chf_has_room(world, walker, box, footing->z);
}

static void stand(const chf_world *world, chf_being *being, chf_footing footing)
{
    being->z = footing.z;
    being->floor = footing.floor;
    being->grounded = footing.grounded;
    if (footing.grounded) {
        being->hovers = false;
        being->z_speed =
            chf_is_platform(world, footing.floor) ? world->beings[footing.floor].z_speed : 0;
    }
}

void chf_put(chf_world *world, chf_being *being, chf_rect box, chf_footing footing)
{
    const chf_rect box_before = being->mover.box;
    const int64_t z_before = being->z;
    being->mover.box = box;
    stand(world, being, footing);
    chf_refile(world, being);
    if (box.x != box_before.x || box.y != box_before.y || footing.z != z_before) {
        world->now.stirred = true;
        chf_notice_move(world, being, box_before, z_before);
    }
}

/* The highest that its feet can go from where it is. */
static int64_t headroom(const chf_world *world, const chf_being *walker)
{
    int64_t highest = chf_fine_height(CHF_MAX_HEIGHT) * 4;
    chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, walker->mover.box);
    for (const chf_being *other; (other = next_solid(world, walker, &search));)
        if (other->z >= walker->z + walker->height)
            highest = chf_min(highest, other->z - walker->height);
    return highest;
}

static bool has_firm_floor(const chf_world *world, const chf_being *being)
{
    return being->grounded &&
           (being->floor == CHF_NOBODY || (world->beings[being->floor].kind == CHF_BLOCK &&
                                           !chf_is_platform(world, being->floor)));
}

void chf_fall(chf_world *world, chf_being *being)
{
    if (being->hovers || has_firm_floor(world, being))
        return;
    const chf_rect box = being->mover.box;
    const chf_footing floor = chf_floor_below(world, being, box, being->z);
    int64_t z = being->z + being->z_speed;
    if (z <= floor.z || (being->grounded && being->z == floor.z)) {
        chf_put(world, being, box, floor);
        return;
    }
    if (being->z_speed > 0) {
        const int64_t highest = headroom(world, being);
        if (z >= highest) {
            z = highest;
            being->z_speed = 0;
        }
    }
    const double gravity = world->specs[being - world->beings].z_gravity;
    being->z_speed -= chf_fine(gravity, 0, CHF_MAX_SPEED);
    world->now.stirred |= being->z_speed != 0;
    chf_put(world, being, box, (chf_footing){z, CHF_NOBODY, false});
}

/* ---- Getting out ---- */

typedef struct {
    const chf_world *world;
    const chf_being *walker;
} seeker;

/* The search asks about parts of the hitbox, whose centres say nothing: a ramp counts as its lower
 * end, and the walker is lifted onto it afterwards. */
static bool is_obstructed(const void *context, chf_rect rect)
{
    const seeker *seeking = context;
    const chf_being *walker = seeking->walker;
    chf_search search = chf_search_begin(&seeking->world->index, CHF_SOLIDS, rect);
    for (const chf_being *other; (other = next_solid(seeking->world, walker, &search));) {
        const int64_t height =
            is_ramp(other) ? chf_min(other->height, other->block.height_end) : other->height;
        if (other->z < walker->z + walker->height &&
            !can_step_onto(walker, other, other->z + height))
            return true;
    }
    return false;
}

bool chf_find_room(const chf_world *world, const chf_being *walker, int32_t range, uint64_t taken,
                   chf_rect *box)
{
    const seeker seeking = {world, walker};
    const chf_place_search search = {range, is_obstructed, &seeking};
    chf_pixel place;
    if (!chf_free_place_beyond(world->grid, *box, &search, taken, &place))
        return false;
    box->x = place.x;
    box->y = place.y;
    return true;
}

/* Someone whose centre is in a block was meant to be on it. */
static bool belongs_on_top(const chf_world *world, const chf_being *walker)
{
    const chf_rect box = walker->mover.box;
    bool in_block = false;
    chf_search search = chf_search_begin(&world->index, CHF_FIXTURES, box);
    for (const chf_being *other; (other = next_solid(world, walker, &search));) {
        if (other->kind == CHF_COUNTER)
            return false;
        in_block |= other->kind == CHF_BLOCK && holds_centre(other, box) &&
                    chf_is_inside(walker, box, walker->z, other);
    }
    return in_block;
}

static int64_t climb_out(const chf_world *world, const chf_being *walker, chf_rect box)
{
    int64_t z = walker->z;
    for (int64_t before = -1; z != before;) {
        before = z;
        chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, box);
        for (const chf_being *other; (other = next_solid(world, walker, &search));)
            if (other->kind != CHF_COUNTER && chf_is_inside(walker, box, z, other))
                z = chf_top(other, box);
    }
    return z;
}

void chf_settle(chf_world *world, chf_being *being)
{
    chf_rect box = being->mover.box;
    if (chf_box_hits(world->grid, chf_box_of_rect(box), NULL) ||
        (!chf_has_room(world, being, box, being->z) && !belongs_on_top(world, being))) {
        chf_find_room(world, being, 0, 0, &box);
        being->mover.normal = (chf_pixel){0, 0};
    }
    being->mover.box = box;
    const int64_t z = climb_out(world, being, box);
    const chf_footing floor = chf_floor_below(world, being, box, z);
    const bool lands = floor.z == z && (being->grounded || being->z_speed <= 0);
    stand(world, being, lands ? floor : (chf_footing){z, CHF_NOBODY, false});
    chf_refile(world, being);
}
