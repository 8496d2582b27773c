/* chamfer-cli check: a level's errors and warnings, for people or as JSON. */
#include "check/check.h"

#include "cli/cli.h"
#include "export/tree.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

typedef struct {
    gboolean json, strict;
    EdCheckOptions options;
    EdTree tree;
} Session;

static void print_text(const char *path, const EdReport *report)
{
    for (guint i = 0; i < report->problems->len; i++) {
        const EdProblem *problem = &g_array_index(report->problems, EdProblem, i);
        printf("%s: %d,%d: %s: %s\n", path, problem->place.x, problem->place.y,
               _(ed_severity_name(ed_problem_severity(problem))), problem->message);
    }
}

static void write_problem(EdTree *json, const EdProblem *problem)
{
    ed_tree_begin(json, NULL, ED_TREE_ONE_LINE);
    ed_tree_string(json, "severity", ed_severity_name(ed_problem_severity(problem)));
    ed_tree_string(json, "kind", ed_problem_kind_name(problem->kind));
    if (problem->has_place) {
        ed_tree_number(json, "x", problem->place.x);
        ed_tree_number(json, "y", problem->place.y);
    }
    if (problem->object)
        ed_tree_number(json, "object", problem->object);
    ed_tree_string(json, "message", problem->message);
    ed_tree_end(json);
}

static void write_target(EdTree *json, const EdTarget *target)
{
    ed_tree_begin(json, NULL, ED_TREE_ONE_LINE);
    ed_tree_string(json, "class", target->is_event ? "event" : "goal");
    ed_tree_string(json, "name", target->name);
    ed_tree_number(json, "object", target->object);
    ed_tree_number(json, "x", target->place.x);
    ed_tree_number(json, "y", target->place.y);
    ed_tree_string(json, "verdict", ed_verdict_name(target->verdict));
    if (target->script)
        ed_tree_string(json, "script", target->script);
    ed_tree_end(json);
}

static void write_report(EdTree *json, const EdReport *report)
{
    ed_tree_number(json, "errors", ed_report_count(report, ED_SEVERITY_ERROR));
    ed_tree_number(json, "warnings", ed_report_count(report, ED_SEVERITY_WARNING));
    ed_tree_begin(json, "problems", ED_TREE_LIST);
    for (guint i = 0; i < report->problems->len; i++)
        write_problem(json, &g_array_index(report->problems, EdProblem, i));
    ed_tree_end(json);
    ed_tree_begin(json, "targets", ED_TREE_LIST);
    for (guint i = 0; i < report->targets->len; i++)
        write_target(json, &g_array_index(report->targets, EdTarget, i));
    ed_tree_end(json);
}

static EdReport *check_file(const CliCall *call, const char *path, const EdCheckOptions *options,
                            GError **error)
{
    g_autoptr(CliLevel) level = cli_level_read(call, path, false, error);
    if (!level || !cli_level_find_walls(level, call, false, error))
        return NULL;
    g_autofree char *doubt =
        chf_collision_inexact_cells(level->collision) > 0 ? ed_walls_doubt(level->collision) : NULL;
    if (doubt)
        cli_tell("%s: %s", path, doubt);
    EdReport *report = ed_check(level->map, level->grid, options, NULL, error);
    if (!report)
        g_prefix_error(error, "%s: ", path);
    return report;
}

/* A map that cannot be read is told of at once, and the others are still checked. */
static CliStatus check_map(Session *session, const CliCall *call, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(EdReport) report = check_file(call, path, &session->options, &error);
    if (session->json) {
        ed_tree_begin(&session->tree, NULL, ED_TREE_RECORD);
        ed_tree_string(&session->tree, "file", path);
        if (report)
            write_report(&session->tree, report);
        else
            ed_tree_string(&session->tree, "failure", error->message);
        ed_tree_end(&session->tree);
    } else if (report) {
        print_text(path, report);
    }
    if (!report) {
        cli_tell("%s", error->message);
        return CLI_FAILED;
    }
    const bool fails = ed_report_count(report, ED_SEVERITY_ERROR) > 0 ||
                       (session->strict && ed_report_count(report, ED_SEVERITY_WARNING) > 0);
    return fails ? CLI_LEVEL_HAS_ERRORS : CLI_OK;
}

/* Prints the script that reaches the first goal or event of a name. */
static CliStatus print_route(const CliCall *call, const EdCheckOptions *options, GError **error)
{
    const char *path = call->operands[0];
    if (call->operands[1]) {
        cli_refuse(error, _("--route takes one map"));
        return CLI_FAILED;
    }
    g_autoptr(EdReport) report = check_file(call, path, options, error);
    for (guint i = 0; report && i < report->targets->len; i++) {
        const EdTarget *target = &g_array_index(report->targets, EdTarget, i);
        if (!g_str_equal(target->name, options->script_of))
            continue;
        if (target->script)
            fputs(target->script, stdout);
        else
            cli_tell(_("%s: there is no route, since \"%s\" is %s"), path, target->name,
                     ed_verdict_name(target->verdict));
        return target->script ? CLI_OK : CLI_LEVEL_HAS_ERRORS;
    }
    if (report)
        cli_tell(_("%s: a route needs a player, and a goal or event named \"%s\""), path,
                 options->script_of);
    return CLI_FAILED;
}

static CliStatus run(CliCall *call, GError **error)
{
    Session session = {0};
    g_autofree char *size = NULL;
    g_autofree char *route = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &session.json,
         N_("Print JSON, with a play script for each goal and event that is reached"), NULL},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &session.strict, N_("Exit with 1 on a warning too"),
         NULL},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size, N_("The hitbox, instead of the player's"),
         N_("WxH")},
        {"route", 0, 0, G_OPTION_ARG_FILENAME, &route,
         N_("Print only the play script that reaches this goal or event"), N_("NAME")},
        G_OPTION_ENTRY_NULL,
    };
    chf_start *start = &session.options.start;
    if (!cli_parse(call, options, error) ||
        !cli_read_size("--size", size, &start->width, &start->height, error))
        return CLI_FAILED;

    session.options.script_of = route;
    if (route)
        return print_route(call, &session.options, error);

    g_autoptr(chf_output) output = chf_output_new_in_memory();
    session.options.scripts = session.json;
    session.tree = ed_tree_start(output, ED_SYNTAX_JSON, false);
    ed_tree_begin(&session.tree, "maps", ED_TREE_LIST);
    CliStatus worst = CLI_OK;
    for (char **path = call->operands; *path; path++) {
        const CliStatus status = check_map(&session, call, *path);
        worst = MAX(worst, status);
    }
    ed_tree_end(&session.tree);
    ed_tree_finish(&session.tree);
    if (session.json)
        cli_print_output(output);
    return worst;
}

const CliCommand cli_check = {
    .name = "check",
    .operands = "MAP...",
    .summary = N_("List what is wrong with levels"),
    .details =
        N_("Prints a line \"FILE: X,Y: SEVERITY: message\" for each problem, and nothing for a\n"
           "sound level. Exits with 1 if there is an error, and with 2 if a map cannot be read.\n"
           "Errors: a goal or probe that is not as expected, an event that cannot be triggered,\n"
           "a start or route in a wall, a missing file, an invalid property.\n"
           "Warnings: sealed areas, near-miss gaps, pits with no way back, undecided goals."),
    .reads_maps = true,
    .run = run,
};
