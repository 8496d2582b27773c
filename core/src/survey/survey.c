/* Rules out what the bound can, and searches for the rest. */
#include "survey/bound.h"
#include "survey/quest.h"

#include <string.h>

/* After this many targets, or this share of the effort, each walk goes on from the last one's end.
 * That saves effort, but makes the scripts roundabout. */
#define MOST_SEPARATE_WALKS 16
#define SEPARATE_WALKS_SHARE 16

typedef struct {
    chf_verdict verdict;
    uint32_t leg;
    chf_rect zone; /* what the hitbox must overlap */
} Answer;

struct chf_survey {
    Answer *answers;
    chf_log log;
    CHF_LIST(chf_rect) pits;
    chf_reach *reach;
    bool *may_enter; /* by region */
};

typedef struct {
    chf_survey *survey;
    const chf_survey_options *options;
    chf_course course;
    chf_bound bound;
    chf_quest quest;

    size_t *open; /* the targets that are undecided, in the order in which to try them */
    size_t open_count;
    int64_t thrift; /* the effort left at which separate walks end */

    /* The bodies, and after them the regions of the ground, that would be pits if got to. */
    bool *traps;
    size_t trap_count;
} Work;

/* ---- What is out of reach ---- */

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

static bool find_territory(Work *work)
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
static bool is_walled_off(Work *work, chf_rect box, chf_rect positions)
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

static bool is_out_of_reach(Work *work, chf_target target, chf_rect zone)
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

/* ---- Pits ---- */

static size_t trap_index(const Work *work, chf_spot spot)
{
    const chf_rect box = chf_world_body(spot.world, 0).mover.box;
    return spot.floor != CHF_GROUND
               ? (size_t)spot.floor
               : (size_t)work->course.count +
                     chf_reach_region_at(work->bound.reach, chf_corner_of(box));
}

/* Whether the last flood got to what has that index among the traps. */
static bool is_flooded(const Work *work, size_t index)
{
    const size_t bodies = (size_t)work->course.count;
    return index < bodies ? chf_bound_mounts(&work->bound, (int32_t)index)
                          : work->bound.entered[index - bodies];
}

static size_t trap_places(const Work *work)
{
    return (size_t)work->course.count + chf_reach_region_count(work->bound.reach) + 1;
}

static void flood_from(Work *work, size_t index)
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

static bool has_way_out(Work *work, size_t home)
{
    bool found = is_flooded(work, home);
    for (size_t i = 0; i < work->options->target_count && !found; i++)
        found = work->options->targets[i].event == CHF_NOBODY &&
                chf_bound_nears(&work->bound, work->options->targets[i].area);
    return found;
}

/* Of all that the player might get to, keeps in `traps` what has no way out. It stops at a quarter
 * of the effort, and the ground comes first. */
static void find_traps(Work *work)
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

static void note_pit(Work *work, chf_spot spot)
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

/* ---- The search ---- */

/* Lets the spot's next walk start where the pilot is now, if that is still the same spot. */
static void move_spot(chf_quest *quest, chf_spot *spot)
{
    int32_t floor;
    chf_region region;
    if (chf_quest_locate(quest, spot->floor, &floor, &region) && floor == spot->floor &&
        region == spot->region) {
        spot->leg = chf_pilot_keep(&quest->pilot);
        chf_world_assign(spot->world, quest->pilot.world);
    }
}

static void try_targets(Work *work, chf_spot *spot)
{
    chf_quest *quest = &work->quest;
    const chf_presence *presence = &work->course.presences[spot->floor];
    const int32_t range = (int32_t)chf_jump_range(work->course.legs, 0);
    const chf_rect around = chf_widened(presence->area, range + work->course.hitbox.width,
                                        range + work->course.hitbox.height);
    size_t kept = 0;
    for (size_t i = 0; i < work->open_count; i++) {
        const chf_target target = work->options->targets[work->open[i]];
        Answer *answer = &work->survey->answers[work->open[i]];
        answer->leg =
            target.event == CHF_NOBODY ? CHF_NO_LEG : quest->pilot.event_legs[target.event];
        if (answer->leg == CHF_NO_LEG && chf_course_spend(&work->course, 1) &&
            (spot->floor == CHF_GROUND || chf_share_area(around, answer->zone))) {
            answer->leg = target.event == CHF_NOBODY
                              ? chf_try_area(quest, *spot, target.area)
                              : chf_try_event(quest, *spot, target.event, answer->zone);
            if (answer->leg != CHF_NO_LEG &&
                (i >= MOST_SEPARATE_WALKS || work->course.effort < work->thrift))
                move_spot(quest, spot);
        }
        if (answer->leg == CHF_NO_LEG)
            work->open[kept++] = work->open[i];
        else
            answer->verdict = CHF_REACHABLE;
    }
    work->open_count = kept;
}

static void explore(Work *work)
{
    chf_quest *quest = &work->quest;
    uint32_t next = 0;
    do {
        for (; next < quest->spots.count; next++) {
            note_pit(work, quest->spots.items[next]);
            try_targets(work, &quest->spots.items[next]);
            if (work->open_count + work->trap_count > 0)
                chf_quest_plan(quest, next,
                               work->open_count > 0 ? work->survey->answers[work->open[0]].zone
                                                    : work->course.hitbox);
        }
    } while (work->open_count + work->trap_count > 0 && chf_quest_go_on(quest));

    for (size_t i = 0; i < work->open_count; i++) {
        const int32_t event = work->options->targets[work->open[i]].event;
        if (event != CHF_NOBODY && quest->pilot.event_legs[event] != CHF_NO_LEG)
            work->survey->answers[work->open[i]] =
                (Answer){.verdict = CHF_REACHABLE, .leg = quest->pilot.event_legs[event]};
    }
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

/* Lists the targets that the bound leaves open: the areas, then the events. */
static void rule_out_targets(Work *work)
{
    chf_queue queue = {0};
    for (size_t i = 0; i < work->options->target_count && chf_course_spend(&work->course, 1); i++) {
        const chf_target target = work->options->targets[i];
        const bool is_area = target.event == CHF_NOBODY;
        Answer *answer = &work->survey->answers[i];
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

static bool run_survey(Work *work, const chf_world *world)
{
    chf_survey *survey = work->survey;
    if (!chf_course_init(&work->course, world, work->options))
        return false;

    /* The bound always runs to its end, so that the effort is all the search's. */
    const int64_t effort = work->course.effort;
    work->course.effort = work->course.next_poll = INT64_MAX;
    if (!chf_bound_init(&work->bound, &work->course) || !find_territory(work))
        return false;
    survey->answers = calloc(work->options->target_count + 1, sizeof *survey->answers);
    work->open = calloc(work->options->target_count + 1, sizeof *work->open);
    work->traps = calloc(trap_places(work), sizeof *work->traps);
    if (!survey->answers || !work->open || !work->traps)
        return false;
    rule_out_targets(work);
    work->course.effort = work->course.next_poll = effort;
    work->thrift = effort - effort / SEPARATE_WALKS_SHARE;

    for (size_t i = 1; work->options->find_pits && i < trap_places(work); i++)
        work->traps[i] = is_flooded(work, i) &&
                         (i >= (size_t)work->course.count || work->course.presences[i].is_rooted);
    if (!chf_quest_init(&work->quest, &work->course, &survey->log, work->bound.reach))
        return false;
    if (work->quest.spots.count > 0) {
        find_traps(work);
        explore(work);
    }
    return !work->course.failed && !chf_should_stop(work->options->stop);
}

chf_survey *chf_survey_new(const chf_world *world, const chf_survey_options *options)
{
    chf_survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return NULL;
    Work work = {.survey = survey, .options = options};
    const bool ok = run_survey(&work, world);
    if (work.bound.reach == survey->reach)
        work.bound.reach = NULL;
    chf_quest_clear(&work.quest);
    chf_bound_clear(&work.bound);
    chf_course_clear(&work.course);
    free(work.open);
    free(work.traps);
    if (ok)
        return survey;
    chf_survey_free(survey);
    return NULL;
}

void chf_survey_free(chf_survey *survey)
{
    if (!survey)
        return;
    chf_reach_free(survey->reach);
    free(survey->answers);
    free(survey->log.legs.items);
    free(survey->log.strides.items);
    free(survey->pits.items);
    free(survey->may_enter);
    free(survey);
}

chf_verdict chf_survey_verdict(const chf_survey *survey, size_t target)
{
    return survey->answers[target].verdict;
}

size_t chf_survey_strides(const chf_survey *survey, size_t target, chf_stride *strides,
                          size_t capacity)
{
    const chf_leg *legs = survey->log.legs.items;
    const Answer answer = survey->answers[target];
    const uint32_t last = answer.verdict == CHF_REACHABLE ? answer.leg : 0;
    size_t count = 0;
    for (uint32_t leg = last; leg != 0; leg = legs[leg].before)
        count += legs[leg].end - legs[leg].first;
    size_t end = count;
    for (uint32_t leg = last; leg != 0 && count <= capacity; leg = legs[leg].before) {
        const size_t length = legs[leg].end - legs[leg].first;
        end -= length;
        memcpy(strides + end, survey->log.strides.items + legs[leg].first,
               length * sizeof *strides);
    }
    return count;
}

const chf_rect *chf_survey_pits(const chf_survey *survey, size_t *count)
{
    *count = survey->pits.count;
    return survey->pits.items;
}

const chf_reach *chf_survey_reach(const chf_survey *survey)
{
    return survey->reach;
}

bool chf_survey_may_enter(const chf_survey *survey, chf_region region)
{
    return survey->may_enter[region];
}
