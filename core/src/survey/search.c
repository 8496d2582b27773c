/* The targets that are proved to be within reach, by playing to them. */
#include "survey/work.h"

/* After this many targets, or this share of the effort, each walk goes on from the last one's end.
 * That saves effort, but makes the scripts roundabout. */
#define MOST_SEPARATE_WALKS 16
#define SEPARATE_WALKS_SHARE 16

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

static bool is_near(const chf_course *course, chf_spot spot, chf_rect zone)
{
    const int32_t range = (int32_t)chf_jump_range(course->legs, 0);
    return spot.floor == CHF_GROUND ||
           chf_share_area(chf_widened(course->presences[spot.floor].area,
                                      range + course->hitbox.width, range + course->hitbox.height),
                          zone);
}

static void try_targets(chf_work *work, chf_quest *quest, chf_spot *spot)
{
    chf_course *course = quest->course;
    size_t kept = 0;
    for (size_t i = 0; i < work->open_count; i++) {
        const chf_target target = work->options->targets[work->open[i]];
        chf_answer *answer = &work->survey->answers[work->open[i]];
        answer->leg =
            target.event == CHF_NOBODY ? CHF_NO_LEG : quest->pilot.event_legs[target.event];
        if (answer->leg == CHF_NO_LEG && chf_course_spend(course, 1) &&
            is_near(course, *spot, answer->zone)) {
            answer->leg = target.event == CHF_NOBODY
                              ? chf_try_area(quest, *spot, target.area)
                              : chf_try_event(quest, *spot, target.event, answer->zone);
            if (answer->leg != CHF_NO_LEG &&
                (i >= MOST_SEPARATE_WALKS || course->effort < work->thrift))
                move_spot(quest, spot);
        }
        if (answer->leg == CHF_NO_LEG)
            work->open[kept++] = work->open[i];
        else
            answer->verdict = CHF_REACHABLE;
    }
    work->open_count = kept;
}

/* Pits are looked for only on foot. */
static bool has_work_left(const chf_work *work, const chf_quest *quest)
{
    return work->open_count > 0 || (quest == &work->quest && work->trap_count > 0);
}

static void explore(chf_work *work, chf_quest *quest)
{
    uint32_t next = 0;
    do {
        for (; next < quest->spots.count; next++) {
            if (quest == &work->quest)
                chf_note_pit(work, quest->spots.items[next]);
            try_targets(work, quest, &quest->spots.items[next]);
            if (has_work_left(work, quest))
                chf_quest_plan(quest, next,
                               work->open_count > 0 ? work->survey->answers[work->open[0]].zone
                                                    : quest->course->hitbox);
        }
    } while (has_work_left(work, quest) && chf_quest_go_on(quest));

    /* Some events were started on the way to others. */
    size_t kept = 0;
    for (size_t i = 0; i < work->open_count; i++) {
        const int32_t event = work->options->targets[work->open[i]].event;
        if (event != CHF_NOBODY && quest->pilot.event_legs[event] != CHF_NO_LEG)
            work->survey->answers[work->open[i]] =
                (chf_answer){.verdict = CHF_REACHABLE, .leg = quest->pilot.event_legs[event]};
        else
            work->open[kept++] = work->open[i];
    }
    work->open_count = kept;
}

/* Leaves the pilot aboard, and returns the leg that does it or CHF_NO_LEG. */
static uint32_t board(chf_work *work, int32_t vehicle)
{
    chf_quest *quest = &work->quest;
    const chf_rect zone = work->bound.surroundings[vehicle];
    uint32_t leg = CHF_NO_LEG;
    quest->pilot.event_legs[vehicle] = CHF_NO_LEG;
    for (size_t i = 0; i < quest->spots.count && leg == CHF_NO_LEG; i++)
        if (chf_course_spend(&work->course, 1) &&
            is_near(&work->course, quest->spots.items[i], zone))
            leg = chf_try_event(quest, quest->spots.items[i], vehicle, zone);
    return chf_world_vehicle(quest->pilot.world) == vehicle ? leg : CHF_NO_LEG;
}

/* Searches afresh with a vehicle's size and speed, on what is left of the effort. */
static void ride(chf_work *work, uint32_t leg)
{
    chf_survey_options options = *work->options;
    chf_course course;
    chf_quest quest = {0};
    options.effort = work->course.effort;
    if (chf_course_init(&course, work->quest.pilot.world, &options) &&
        chf_quest_init(&quest, &course, &work->survey->log, leg, work->bound.reach))
        explore(work, &quest);
    work->course.effort = course.effort;
    work->course.failed |= course.failed;
    chf_quest_clear(&quest);
    chf_course_clear(&course);
}

void chf_search_targets(chf_work *work)
{
    chf_course *course = &work->course;
    work->thrift = course->effort - course->effort / SEPARATE_WALKS_SHARE;
    explore(work, &work->quest);
    for (size_t i = 0; i < course->vehicles.count && work->open_count > 0; i++) {
        const uint32_t leg = board(work, course->vehicles.items[i]);
        if (leg != CHF_NO_LEG && chf_course_spend(course, 1))
            ride(work, leg);
    }
}
