/* The places from which there is proved to be no way back. */
#include "survey/work.h"

static size_t trap_index(const chf_work *work, chf_spot spot)
{
    const chf_rect box = chf_world_body(spot.world, 0).mover.box;
    return spot.floor != CHF_GROUND
               ? (size_t)spot.floor
               : (size_t)work->course.count +
                     chf_reach_region_at(work->bound.reach, chf_corner_of(box));
}

/* Whether the last flood got to what has that index among the traps. */
static bool is_flooded(const chf_work *work, size_t index)
{
    const size_t bodies = (size_t)work->course.count;
    return index < bodies ? chf_bound_mounts(&work->bound, (int32_t)index)
                          : work->bound.entered[index - bodies];
}

static size_t trap_places(const chf_work *work)
{
    return (size_t)work->course.count + chf_reach_region_count(work->bound.reach) + 1;
}

static void flood_from(chf_work *work, size_t index)
{
    const chf_course *course = &work->course;
    if (index < (size_t)course->count) {
        const chf_presence *presence = &course->presences[index];
        chf_bound_flood(&work->bound, presence->area, presence->high);
        return;
    }
    const chf_region region = (chf_region)(index - (size_t)course->count);
    const chf_pixel position = chf_reach_region_info(work->bound.reach, region).first;
    chf_bound_flood(&work->bound, chf_reach_hitbox(work->bound.reach, position), 0);
}

static bool has_way_out(chf_work *work, size_t home)
{
    bool found = is_flooded(work, home);
    for (size_t i = 0; i < work->options->target_count && !found; i++)
        found = work->options->targets[i].event == CHF_NOBODY &&
                chf_bound_nears(&work->bound, work->options->targets[i].area);
    return found;
}

bool chf_suspect_traps(chf_work *work)
{
    work->traps = calloc(trap_places(work), sizeof *work->traps);
    for (size_t i = 1; work->traps && work->options->find_pits && i < trap_places(work); i++)
        work->traps[i] = is_flooded(work, i) &&
                         (i >= (size_t)work->course.count || work->course.presences[i].is_rooted);
    return work->traps;
}

/* It stops at a quarter of the effort, and the ground comes first. */
void chf_confirm_traps(chf_work *work)
{
    const size_t home = trap_index(work, work->quest.spots.items[0]);
    const int64_t reserve = work->course.effort - work->course.effort / 4;
    for (size_t i = trap_places(work); i-- > 1;) {
        work->traps[i] &= i != home && work->course.effort > reserve;
        if (!work->traps[i])
            continue;
        flood_from(work, i);
        work->traps[i] = !has_way_out(work, home);
        work->trap_count += work->traps[i];
    }
}

void chf_note_pit(chf_work *work, chf_spot spot)
{
    const size_t index = trap_index(work, spot);
    if (!work->traps[index])
        return;
    work->course.failed |= !CHF_PUSH(work->survey->pits, chf_world_body(spot.world, 0).mover.box);
    flood_from(work, index);
    for (size_t i = 1; i < trap_places(work); i++) {
        if (work->traps[i] && (i == index || is_flooded(work, i))) {
            work->traps[i] = false;
            work->trap_count--;
        }
    }
}
