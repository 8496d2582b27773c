/* Lines among blocks, and the guards who look along them. */
#include "world/state.h"

/* The part of a block that is at height `z`, if any is. */
static bool slice_of(const chf_being *block, int64_t z, chf_box *slice)
{
    const int64_t above = z - block->z;
    const int64_t first = block->height;
    const int64_t last = block->block.ramp == CHF_FLAT ? first : block->block.height_end;
    *slice = chf_box_of_rect(block->mover.box);
    if (above < 0 || above >= chf_max(first, last))
        return false;
    if (above < chf_min(first, last))
        return true;

    const bool along_x = block->block.ramp == CHF_RAMP_X;
    chf_fixed *start = along_x ? &slice->x : &slice->y;
    chf_fixed *length = along_x ? &slice->width : &slice->height;
    const int64_t part = (chf_max(first, last) - above) * (1 << 24) / chf_abs(last - first);
    const chf_fixed kept = (chf_fixed)((*length * part + (1 << 23)) >> 24);
    if (last > first)
        *start += *length - kept;
    *length = kept;
    return true;
}

bool chf_world_slice(const chf_world *world, int32_t index, double z, chf_box *slice)
{
    const chf_being *block = &world->beings[index];
    return block->kind == CHF_BLOCK && slice_of(block, chf_fine_height(z), slice);
}

static chf_rect bounds_of_line(chf_point from, chf_point to)
{
    const chf_pixel start = {chf_floor_div(from.x, CHF_PX), chf_floor_div(from.y, CHF_PX)};
    const chf_pixel run = {chf_floor_div(to.x, CHF_PX) - start.x,
                           chf_floor_div(to.y, CHF_PX) - start.y};
    return chf_rect_stretched((chf_rect){start.x - 1, start.y - 1, 2, 2}, run);
}

static bool line_hits(const chf_world *world, chf_point from, chf_point to, int64_t z, chf_hit *hit)
{
    bool blocked = chf_line_hits(world->grid, from, to, hit, NULL);
    chf_search search = chf_search_begin(&world->index, CHF_FIXTURES, bounds_of_line(from, to));
    for (int32_t index; (hit || !blocked) && (index = chf_search_next(&search)) >= 0;) {
        const chf_being *block = &world->beings[index];
        chf_box slice;
        chf_hit found;
        if (block->kind != CHF_BLOCK || !slice_of(block, z, &slice) ||
            !chf_line_hits_box(slice, from, to, &found))
            continue;
        if (hit && (!blocked || chf_fraction_compare(found.fraction, hit->fraction) < 0))
            *hit = found;
        blocked = true;
    }
    return blocked;
}

bool chf_world_line_hits(const chf_world *world, chf_point from, chf_point to, double z,
                         chf_hit *hit)
{
    return line_hits(world, from, to, chf_fine_height(z), hit);
}

static chf_point centre_of(const chf_being *being)
{
    const chf_box box = chf_box_of_rect(being->mover.box);
    return (chf_point){box.x + box.width / 2, box.y + box.height / 2};
}

/* The line runs half way up the height that the two share. */
static bool sees_player(const chf_world *world, const chf_being *guard, double range)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_point eye = centre_of(guard), seen = centre_of(player);
    const int64_t reach = chf_fine(range, 0, CHF_MAX_PIXEL) * CHF_PX / CHF_FINE;
    const int64_t dx = chf_abs((int64_t)seen.x - eye.x), dy = chf_abs((int64_t)seen.y - eye.y);
    if (dx > reach || dy > reach || dx * dx + dy * dy > reach * reach ||
        !chf_heights_overlap(guard, player))
        return false;
    const int64_t low = chf_max(guard->z, player->z);
    const int64_t high = chf_min(guard->z + guard->height, player->z + player->height);
    return !line_hits(world, eye, seen, (low + high) / 2, NULL);
}

void chf_watch(chf_world *world, int32_t guard)
{
    chf_being *event = &world->beings[guard];
    const bool sees = sees_player(world, event, world->specs[guard].range);
    if (sees && !event->event.sees_player)
        chf_start_event(world, guard);
    event->event.sees_player = sees;
}
