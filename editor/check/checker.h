/* What the parts of a check share. */
#pragma once

#include "check/check.h"
#include "play/script.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_survey, chf_survey_free)

typedef struct {
    const chf_map *map;
    const chf_grid *grid;
    const chf_level *level;
    const chf_world *world;
    const EdCheckOptions *options;
    chf_stop stop;
    EdReport *report;
    size_t script_bytes;
} EdChecker;

/* Adds a problem at a place, in map px. The pointer lasts until the next is added. */
EdProblem *ed_checker_add(EdChecker *checker, EdProblemKind kind, chf_pixel place, uint32_t object,
                          const char *format, ...) G_GNUC_PRINTF(5, 6);

/* An object as messages name it: its class, and its name or id. The caller frees it. */
char *ed_object_title(const chf_object *object);

/* objects.c: files, properties, starts, routes and probes. */
void ed_check_objects(EdChecker *checker);

/* access.c: goals, events, sealed areas, gaps and pits. False if stopped or out of memory. */
bool ed_check_access(EdChecker *checker);

/* targets.c: the goals and then the events, as chf_target, and the verdicts on them. */
GArray *ed_list_targets(const chf_level *level);
void ed_judge_targets(EdChecker *checker, const chf_survey *survey, const GArray *targets);

/* The script that gets to a reachable target of a survey. */
EdScript *ed_script_from_survey(const chf_survey *survey, size_t target);

/* Gives up once `cancellable`, which may be NULL, is cancelled. */
chf_stop ed_stop_on(GCancellable *cancellable);

static inline chf_pixel ed_rect_middle(chf_rect rect)
{
    return (chf_pixel){rect.x + rect.width / 2, rect.y + rect.height / 2};
}
