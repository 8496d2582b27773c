/* What a survey says of the goals and events. */
#include "check/checker.h"

#include <glib/gi18n-lib.h>

/* Past this many, undecided events are only counted. */
#define MOST_UNKNOWN_EVENTS 20

/* Where one walk passes thousands of events, their scripts grow with the square of that. */
#define MOST_SCRIPT_BYTES (8 << 20)

EdScript *ed_script_from_survey(const chf_survey *survey, size_t target)
{
    const size_t count = chf_survey_strides(survey, target, NULL, 0);
    g_autofree chf_stride *strides = g_new(chf_stride, count);
    chf_survey_strides(survey, target, strides, count);
    EdScript *script = ed_script_new();
    for (size_t i = 0; i < count; i++)
        ed_script_append(script, strides[i].input, strides[i].ticks);
    return script;
}

GArray *ed_list_targets(const chf_level *level)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(chf_target));
    for (size_t i = 0; level->has_player && i < level->goal_count; i++)
        g_array_append_vals(targets, &(chf_target){CHF_NOBODY, level->goals[i].box}, 1);
    for (int32_t i = 0; level->has_player && i < level->count; i++)
        if (level->specs[i].kind == CHF_EVENT)
            g_array_append_vals(targets, &(chf_target){i, level->specs[i].box}, 1);
    return targets;
}

static void add_target(EdChecker *checker, const chf_survey *survey, size_t index, chf_target asked,
                       const chf_object *object)
{
    EdTarget target = {
        .is_event = asked.event != CHF_NOBODY,
        .object = object->id,
        .name = g_strdup(object->name),
        .place = ed_rect_middle(asked.area),
        .verdict = chf_survey_verdict(survey, index),
    };
    const char *wanted = checker->options->script_of;
    if (target.verdict == CHF_REACHABLE &&
        (wanted ? g_str_equal(wanted, object->name) : checker->options->scripts) &&
        checker->script_bytes < MOST_SCRIPT_BYTES) {
        g_autoptr(EdScript) script = ed_script_from_survey(survey, index);
        script->start = checker->options->start;
        if (script->lines->len == 0)
            ed_script_append(script, (chf_input){0}, 1);
        target.script = ed_script_to_text(script);
        checker->script_bytes += strlen(target.script);
    }
    g_array_append_val(checker->report->targets, target);
}

static void judge_goal(EdChecker *checker, const chf_goal *goal, chf_verdict verdict)
{
    g_autofree char *title = ed_object_title(goal->object);
    const chf_pixel place = ed_rect_middle(goal->box);
    if (verdict == CHF_UNKNOWN)
        ed_checker_add(
            checker, ED_PROBLEM_UNKNOWN_GOAL, place, goal->id,
            _("it is unknown whether %s can be reached: no way was found, but there may be one"),
            title);
    else if (goal->expects_reachable != (verdict == CHF_REACHABLE))
        ed_checker_add(checker, ED_PROBLEM_GOAL, place, goal->id,
                       goal->expects_reachable ? _("%s is unreachable")
                                               : _("%s is reachable, but should not be"),
                       title);
}

void ed_judge_targets(EdChecker *checker, const chf_survey *survey, const GArray *targets)
{
    const chf_level *level = checker->level;
    guint unknown = 0;
    for (guint i = 0; i < targets->len; i++) {
        const chf_target target = g_array_index(targets, chf_target, i);
        const chf_verdict verdict = chf_survey_verdict(survey, i);
        const chf_object *object =
            i < level->goal_count ? level->goals[i].object : level->origins[target.event].object;
        add_target(checker, survey, i, target, object);
        if (i < level->goal_count) {
            judge_goal(checker, &level->goals[i], verdict);
            continue;
        }
        g_autofree char *title = ed_object_title(object);
        if (verdict == CHF_UNREACHABLE)
            ed_checker_add(checker, ED_PROBLEM_EVENT, ed_rect_middle(target.area), object->id,
                           _("%s cannot be triggered from anywhere that the player can get to"),
                           title);
        else if (verdict == CHF_UNKNOWN && ++unknown <= MOST_UNKNOWN_EVENTS)
            ed_checker_add(checker, ED_PROBLEM_UNKNOWN_EVENT, ed_rect_middle(target.area),
                           object->id, _("it is unknown whether %s can be triggered"), title);
    }
    if (unknown > MOST_UNKNOWN_EVENTS) {
        const guint more = unknown - MOST_UNKNOWN_EVENTS;
        ed_checker_add(checker, ED_PROBLEM_UNKNOWN_EVENT, (chf_pixel){0, 0}, 0,
                       g_dngettext(GETTEXT_PACKAGE, "%u more event is undecided",
                                   "%u more events are undecided", more),
                       more)
            ->has_place = false;
    }
}
