/* The targets that are proved to be out of reach. */
#include "survey/work.h"

static bool allow_region(chf_rect positions, chf_region region, void *data)
{
    (void)positions;
    ((chf_survey *)data)->may_enter[region] = true;
    return true;
}

static bool is_allowed(chf_region region, const void *context)
{
    return ((const chf_survey *)context)->may_enter[region];
}

bool chf_find_territory(chf_work *work)
{
    chf_survey *survey = work->survey;
    chf_course *course = &work->course;
    chf_bound_flood(&work->bound, course->hitbox, course->z);
    chf_reach *reach = survey->reach = chf_bound_open_reach(&work->bound);
    survey->may_enter =
        reach ? calloc((size_t)chf_reach_region_count(reach) + 1, sizeof(bool)) : NULL;
    if (!survey->may_enter)
        return false;
    chf_reach_visit(reach, (chf_rect){course->hitbox.x, course->hitbox.y, 1, 1}, allow_region,
                    survey);
    for (int32_t i = 1; i < course->count; i++)
        if (chf_world_spec(course->world, i)->kind == CHF_VEHICLE &&
            chf_bound_mounts(&work->bound, i))
            chf_reach_visit(reach, chf_reach_positions_over(reach, course->presences[i].area),
                            allow_region, survey);
    return true;
}

typedef struct {
    const chf_survey *survey;
    const chf_reach *air;
    chf_rect event; /* with the px around it */
} Airing;

static bool is_other_air(chf_rect positions, chf_region region, void *data)
{
    const Airing *airing = data;
    if (!airing->survey->may_enter[region])
        return true;

    /* The hitboxes at these positions cover one stretch of open space, so any of its px will do. */
    chf_pixel pixel = chf_corner_of(positions);
    return !chf_reach_nearest(airing->air, chf_reach_region_at(airing->air, pixel), airing->event,
                              chf_corner_of(airing->event), &pixel);
}

/* Whether walls part `box` from the player so that not even a pixel gets through. */
static bool is_walled_off(chf_work *work, chf_rect box, chf_rect positions)
{
    const chf_rect hitbox = work->bound.largest;
    const chf_reach_options options = {
        .width = 1, .height = 1, .within = chf_widened(positions, hitbox.width, hitbox.height)};
    chf_reach *air = chf_course_reach(&work->course, options, NULL, NULL);

    /* Where a slope's tip leaves no whole px free, there is one a little further out. */
    Airing airing = {work->survey, air, chf_widened(box, 4, 4)};
    const bool walled_off =
        air && chf_reach_visit(work->survey->reach, positions, is_other_air, &airing);
    chf_reach_free(air);
    return walled_off;
}

/* Whether all of a box and its very surroundings is wall. A cell's wall is convex, so the corners
 * of the part in each cell tell. */
static bool is_buried(const chf_grid *grid, chf_rect rect)
{
    const chf_box box = chf_box_of_rect(rect);
    const int32_t width = chf_grid_cell_width(grid) * CHF_PX;
    const int32_t height = chf_grid_cell_height(grid) * CHF_PX;
    const int64_t right = (int64_t)box.x + box.width + 1;
    const int64_t bottom = (int64_t)box.y + box.height + 1;
    for (int64_t y = (int64_t)chf_floor_div(box.y - 1, height) * height; y < bottom; y += height) {
        for (int64_t x = (int64_t)chf_floor_div(box.x - 1, width) * width; x < right; x += width) {
            const int64_t xs[] = {chf_max(x + 1, box.x - 1), chf_min(x + width - 1, right)};
            const int64_t ys[] = {chf_max(y + 1, box.y - 1), chf_min(y + height - 1, bottom)};
            for (int i = 0; i < 4; i++)
                if (!chf_point_hits(grid, (chf_point){(chf_fixed)xs[i % 2], (chf_fixed)ys[i / 2]},
                                    NULL))
                    return false;
        }
    }
    return true;
}

static bool is_out_of_reach(chf_work *work, chf_target target, chf_rect zone)
{
    const chf_reach *reach = work->survey->reach;
    const chf_rect positions = chf_reach_positions_over(reach, zone);
    chf_pixel nearest;
    if (!chf_nearest_accepted(reach, is_allowed, work->survey, positions,
                              chf_centred((chf_rect){0}, positions), &nearest))
        return true;
    if (target.event == CHF_NOBODY)
        return false;
    const chf_course *course = &work->course;
    const chf_presence *presence = &course->presences[target.event];
    const chf_rect box = chf_world_body(course->world, target.event).mover.box;
    if (!chf_bound_rises_to(&work->bound, zone, presence->bottom) || is_buried(course->grid, box))
        return true;
    const chf_limits inside =
        chf_limits_meet(chf_limits_of(zone), chf_limits_of(chf_grid_extent(course->grid)));
    return chf_box_hits(course->grid, chf_box_of_rect(chf_rect_of(inside)), NULL) &&
           is_walled_off(work, box, positions);
}

/* A key that puts places near each other close together. */
static int64_t along_curve(chf_rect zone)
{
    const uint64_t x = (uint64_t)chf_max(zone.x + zone.width / 2 + CHF_MAX_PIXEL, 0);
    const uint64_t y = (uint64_t)chf_max(zone.y + zone.height / 2 + CHF_MAX_PIXEL, 0);
    uint64_t key = 0;
    for (int bit = 0; bit < 25; bit++)
        key |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return (int64_t)key;
}

void chf_rule_out_targets(chf_work *work)
{
    chf_queue queue = {0};
    for (size_t i = 0; i < work->options->target_count && chf_course_spend(&work->course, 1); i++) {
        const chf_target target = work->options->targets[i];
        const bool is_area = target.event == CHF_NOBODY;
        chf_answer *answer = &work->survey->answers[i];
        answer->zone = is_area ? target.area : chf_event_zone(&work->course, target.event);
        if (is_out_of_reach(work, target, answer->zone))
            answer->verdict = CHF_UNREACHABLE;
        else
            work->course.failed |= !chf_queue_push(
                &queue, along_curve(answer->zone) + (is_area ? 0 : INT64_MAX / 2), (uint32_t)i);
    }
    while (queue.count > 0)
        work->open[work->open_count++] = chf_queue_pop(&queue);
    free(queue.items);
}
