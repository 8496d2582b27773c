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

static void try_targets(chf_work *work, chf_spot *spot)
{
    chf_quest *quest = &work->quest;
    const chf_presence *presence = &work->course.presences[spot->floor];
    const int32_t range = (int32_t)chf_jump_range(work->course.legs, 0);
    const chf_rect around = chf_widened(presence->area, range + work->course.hitbox.width,
                                        range + work->course.hitbox.height);
    size_t kept = 0;
    for (size_t i = 0; i < work->open_count; i++) {
        const chf_target target = work->options->targets[work->open[i]];
        chf_answer *answer = &work->survey->answers[work->open[i]];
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

void chf_search_targets(chf_work *work)
{
    chf_quest *quest = &work->quest;
    uint32_t next = 0;
    work->thrift = work->course.effort - work->course.effort / SEPARATE_WALKS_SHARE;
    do {
        for (; next < quest->spots.count; next++) {
            chf_note_pit(work, quest->spots.items[next]);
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
                (chf_answer){.verdict = CHF_REACHABLE, .leg = quest->pilot.event_legs[event]};
    }
}
