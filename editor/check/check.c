#include "check/checker.h"
#include "check/territory.h"

#include <glib/gi18n-lib.h>

static void clear_problem(void *problem)
{
    g_free(((EdProblem *)problem)->message);
}

static void clear_target(void *data)
{
    EdTarget *target = data;
    g_free(target->name);
    g_free(target->script);
}

static EdReport *new_report(void)
{
    EdReport *report = g_atomic_rc_box_new0(EdReport);
    report->problems = g_array_new(FALSE, FALSE, sizeof(EdProblem));
    report->targets = g_array_new(FALSE, FALSE, sizeof(EdTarget));
    report->gaps = g_array_new(FALSE, FALSE, sizeof(chf_gap));
    g_array_set_clear_func(report->problems, clear_problem);
    g_array_set_clear_func(report->targets, clear_target);
    return report;
}

static void clear_report(void *data)
{
    EdReport *report = data;
    g_array_unref(report->problems);
    g_array_unref(report->targets);
    g_array_unref(report->gaps);
    g_clear_pointer(&report->territory, ed_territory_free);
}

EdReport *ed_report_ref(EdReport *report)
{
    return g_atomic_rc_box_acquire(report);
}

void ed_report_unref(EdReport *report)
{
    g_atomic_rc_box_release_full(report, clear_report);
}

guint ed_report_count(const EdReport *report, EdSeverity severity)
{
    guint count = 0;
    for (guint i = 0; i < report->problems->len; i++)
        count += ed_problem_severity(&g_array_index(report->problems, EdProblem, i)) == severity;
    return count;
}

const char *ed_verdict_name(chf_verdict verdict)
{
    static const char *const names[] = {[CHF_UNKNOWN] = "unknown",
                                        [CHF_REACHABLE] = "reachable",
                                        [CHF_UNREACHABLE] = "unreachable"};
    return names[verdict];
}

EdProblem *ed_checker_add(EdChecker *checker, EdProblemKind kind, chf_pixel place, uint32_t object,
                          const char *format, ...)
{
    EdProblem problem = {.kind = kind, .has_place = true, .place = place, .object = object};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* Names and paths come from the file, and may hold anything. */
    problem.message = g_utf8_make_valid(text, -1);
    for (char *at = problem.message; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    GArray *problems = g_array_append_val(checker->report->problems, problem);
    return &g_array_index(problems, EdProblem, problems->len - 1);
}

char *ed_object_title(const chf_object *object)
{
    const char *kind = chf_class_of(object)->name;
    return *object->name ? g_strdup_printf("%s \"%s\"", kind, object->name)
                         : g_strdup_printf("%s %u", kind, object->id);
}

static bool is_cancelled(void *cancellable)
{
    return g_cancellable_is_cancelled(cancellable);
}

chf_stop ed_stop_on(GCancellable *cancellable)
{
    return (chf_stop){is_cancelled, cancellable};
}

static int compare_kinds(const void *a, const void *b)
{
    return (int)((const EdProblem *)a)->kind - (int)((const EdProblem *)b)->kind;
}

EdReport *ed_check(const chf_map *map, const chf_grid *grid, const EdCheckOptions *options,
                   GCancellable *cancellable, GError **error)
{
    g_autoptr(chf_level) level = chf_level_new(map);
    g_autoptr(EdReport) report = new_report();

    /* Where nothing depends on the start, any place saves the search for a good one. */
    const bool surveys = level->has_player || options->territory;
    const chf_start anywhere = {.has_place = true, .width = 1, .height = 1};
    const bool needs_world = surveys || level->probe_count > 0;
    g_autoptr(chf_world) world =
        needs_world ? chf_level_new_world(level, grid, surveys ? &options->start : &anywhere)
                    : NULL;

    EdChecker checker = {map, grid, level, world, options, ed_stop_on(cancellable), report, 0};
    bool ok = world || !needs_world;
    if (ok)
        ed_check_objects(&checker);
    ok = ok && (!surveys || ed_check_access(&checker));
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (!ok) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                            _("there is not enough memory to check the level"));
        return NULL;
    }
    g_array_sort(report->problems, compare_kinds);
    return g_steal_pointer(&report);
}
