/* Surveys where the player can go, and reports sealed areas, gaps and pits. */
#include "check/checker.h"
#include "check/territory.h"

#include <glib/gi18n-lib.h>

/* Why a region that cannot be entered is worth no warning of its own. */
enum {
    MEANT = 1,    /* a goal says so, or it is behind a counter, or outside the level's walls */
    HAS_GOAL = 2, /* the goal is an error already */
};

/* ---- Sealed areas ---- */

typedef struct {
    guint8 *excuses;
    guint8 excuse;
} Excusing;

static bool excuse_region(chf_rect positions G_GNUC_UNUSED, chf_region region, void *data)
{
    const Excusing *excusing = data;
    excusing->excuses[region] |= excusing->excuse;
    return true;
}

static void excuse_around(const chf_reach *reach, chf_rect area, int32_t margin, Excusing excusing)
{
    const chf_rect grown = {area.x - margin, area.y - margin, area.width + 2 * margin,
                            area.height + 2 * margin};
    chf_reach_visit(reach, chf_reach_positions_over(reach, grown), excuse_region, &excusing);
}

static bool touches_edge(const EdChecker *checker, const chf_reach *reach, chf_region region)
{
    const chf_rect map = chf_grid_extent(checker->grid);
    const chf_rect at = chf_reach_region_info(reach, region).bounds;
    const chf_rect last =
        chf_reach_hitbox(reach, (chf_pixel){at.x + at.width - 1, at.y + at.height - 1});
    return at.x == map.x || at.y == map.y || last.x + last.width == map.x + map.width ||
           last.y + last.height == map.y + map.height;
}

static guint8 *find_excuses(const EdChecker *checker, const chf_survey *survey)
{
    const chf_level *level = checker->level;
    const chf_reach *reach = chf_survey_reach(survey);
    const uint32_t count = chf_reach_region_count(reach);
    guint8 *excuses = g_new0(guint8, (size_t)count + 1);
    for (size_t i = 0; i < level->goal_count; i++)
        excuse_around(reach, level->goals[i].box, 0,
                      (Excusing){excuses, level->goals[i].expects_reachable ? HAS_GOAL : MEANT});
    for (int32_t i = 0; i < level->count; i++)
        if (level->specs[i].kind == CHF_COUNTER)
            excuse_around(reach, level->specs[i].box, 1, (Excusing){excuses, MEANT});

    bool is_walled_in = true;
    for (chf_region region = 1; region <= count; region++)
        is_walled_in &=
            !chf_survey_may_enter(survey, region) || !touches_edge(checker, reach, region);
    for (chf_region region = 1; region <= count && is_walled_in; region++)
        if (touches_edge(checker, reach, region))
            excuses[region] |= MEANT;
    return excuses;
}

static void report_sealed(EdChecker *checker, const chf_reach *reach, chf_region region)
{
    const chf_region_info info = chf_reach_region_info(reach, region);
    const chf_rect hitbox = chf_reach_hitbox(reach, ed_rect_middle(info.bounds));
    const chf_rect player = chf_world_spec(checker->world, 0)->box;
    const int32_t width = info.bounds.width + hitbox.width - 1;
    const int32_t height = info.bounds.height + hitbox.height - 1;
    if (width < player.width || height < player.height)
        return;
    chf_pixel place = info.first;
    chf_reach_nearest(reach, region, chf_reach_positions_over(reach, hitbox),
                      ed_rect_middle(info.bounds), &place);
    ed_checker_add(checker, ED_PROBLEM_SEALED_AREA, ed_rect_middle(chf_reach_hitbox(reach, place)),
                   0, _("an area of %dx%d px is sealed off"), width, height)
        ->fix = (EdFix){.kind = ED_FIX_MARK_SEALED, .label = _("Mark as Meant")};
}

/* ---- Gaps ---- */

/* A gap is worth a warning if it looks as if it would do; and more so if it is the only way in. */
static void judge_gap(EdChecker *checker, const chf_survey *survey, const chf_gap *gap,
                      const guint8 *excuses)
{
    const chf_region beyond = gap->sides[chf_survey_may_enter(survey, gap->sides[0])];
    const bool seals = beyond != CHF_NO_REGION && !chf_survey_may_enter(survey, beyond);
    const chf_rect hitbox = chf_reach_hitbox(chf_survey_reach(survey), (chf_pixel){0, 0});
    const int32_t size = gap->fits.width < hitbox.width ? hitbox.width : hitbox.height;
    if (gap->miss > MAX(size / (seals ? 4 : 8), 1) || (seals && excuses[beyond] & MEANT))
        return;
    ed_checker_add(checker, ED_PROBLEM_NARROW_GAP, ed_rect_middle(gap->fits), 0,
                   _("a gap is %d px too narrow for the %dx%d hitbox; %dx%d would pass"), gap->miss,
                   hitbox.width, hitbox.height, gap->fits.width, gap->fits.height);
}

static bool check_gaps(EdChecker *checker, const chf_survey *survey, const guint8 *excuses)
{
    const chf_reach *reach = chf_survey_reach(survey);
    const chf_rect hitbox = chf_reach_hitbox(reach, (chf_pixel){0, 0});
    const int32_t size = MAX(hitbox.width, hitbox.height);
    chf_gaps found;
    if (!chf_reach_gaps(reach, MAX(size / (checker->options->territory ? 2 : 4), 1), checker->stop,
                        &found))
        return false;
    for (size_t i = 0; i < found.count; i++) {
        const chf_gap *gap = &found.gaps[i];
        if (!chf_survey_may_enter(survey, gap->sides[0]) &&
            !chf_survey_may_enter(survey, gap->sides[1]))
            continue;
        g_array_append_vals(checker->report->gaps, gap, 1);
        if (checker->level->has_player)
            judge_gap(checker, survey, gap, excuses);
    }
    chf_gaps_clear(&found);
    return true;
}

static void report_traps(EdChecker *checker, const chf_survey *survey, const guint8 *excuses)
{
    const chf_reach *reach = chf_survey_reach(survey);
    for (chf_region region = 1; region <= chf_reach_region_count(reach); region++)
        if (!chf_survey_may_enter(survey, region) && !excuses[region])
            report_sealed(checker, reach, region);

    size_t count;
    const chf_rect *pits = chf_survey_pits(survey, &count);
    for (size_t i = 0; i < count; i++)
        ed_checker_add(checker, ED_PROBLEM_PIT, ed_rect_middle(pits[i]), 0,
                       _("the player can drop into a pit here, with no way back"));
}

bool ed_check_access(EdChecker *checker)
{
    g_autoptr(GArray) targets = ed_list_targets(checker->level);
    g_autoptr(chf_survey) survey =
        chf_survey_new(checker->world, &(chf_survey_options){
                                           .targets = (const chf_target *)targets->data,
                                           .target_count = targets->len,
                                           .find_pits = checker->level->has_player,
                                           .stop = checker->stop,
                                       });
    if (!survey)
        return false;
    g_autofree guint8 *excuses = find_excuses(checker, survey);
    ed_judge_targets(checker, survey, targets);
    if (checker->level->has_player)
        report_traps(checker, survey, excuses);
    if (!check_gaps(checker, survey, excuses))
        return false;
    if (checker->options->territory)
        checker->report->territory =
            ed_territory_new(g_steal_pointer(&survey), checker->grid, checker->stop);
    return !checker->options->territory || checker->report->territory;
}
