/* A survey while it is being made, and its three parts. */
#pragma once

#include "survey/bound.h"
#include "survey/quest.h"

typedef struct {
    chf_verdict verdict;
    uint32_t leg;
    chf_rect zone; /* what the hitbox must overlap */
} chf_answer;

struct chf_survey {
    chf_answer *answers;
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
} chf_work;

/* ---- rule-out.c ---- */

/* Floods the bound from the start, and finds the regions that the player may enter. */
bool chf_find_territory(chf_work *work);

/* Lists the targets that the bound leaves open: the areas, then the events. */
void chf_rule_out_targets(chf_work *work);

/* ---- pits.c ---- */

/* Marks as traps all that the flood from the start got to. False if memory is short. */
bool chf_suspect_traps(chf_work *work);

/* Keeps those that have no way out, which takes more floods. */
void chf_confirm_traps(chf_work *work);

/* The player has got to a spot. If that is a trap, it is a pit. */
void chf_note_pit(chf_work *work, chf_spot spot);

/* ---- search.c ---- */

/* Plays its way to the open targets and the traps, while the effort lasts. */
void chf_search_targets(chf_work *work);
