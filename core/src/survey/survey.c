/* Rules out what the bound can, and searches for the rest. */
#include "survey/work.h"

#include <string.h>

static bool run_survey(chf_work *work, const chf_world *world)
{
    chf_survey *survey = work->survey;
    if (!chf_course_init(&work->course, world, work->options))
        return false;

    /* The bound always runs to its end, so that the effort is all the search's. */
    const int64_t effort = work->course.effort;
    work->course.effort = work->course.next_poll = INT64_MAX;
    if (!chf_bound_init(&work->bound, &work->course) || !chf_find_territory(work))
        return false;
    survey->answers = calloc(work->options->target_count + 1, sizeof *survey->answers);
    work->open = calloc(work->options->target_count + 1, sizeof *work->open);
    if (!survey->answers || !work->open)
        return false;
    chf_rule_out_targets(work);
    work->course.effort = work->course.next_poll = effort;
    if (!chf_suspect_traps(work) || !CHF_PUSH(survey->log.legs, (chf_leg){0}) ||
        !chf_quest_init(&work->quest, &work->course, &survey->log, 0, work->bound.reach))
        return false;
    if (work->quest.spots.count > 0) {
        chf_confirm_traps(work);
        chf_search_targets(work);
    }
    return !work->course.failed && !chf_should_stop(work->options->stop);
}

chf_survey *chf_survey_new(const chf_world *world, const chf_survey_options *options)
{
    chf_survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return NULL;
    chf_work work = {.survey = survey, .options = options};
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
    const chf_answer answer = survey->answers[target];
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
