/* The checks that need no search. */
#include "check/checker.h"
#include "export/targets.h"

#include <chamfer/place.h>
#include <glib/gi18n-lib.h>

static chf_pixel pixel_of(chf_point point)
{
    return (chf_pixel){chf_floor_div(point.x + CHF_PX / 2, CHF_PX),
                       chf_floor_div(point.y + CHF_PX / 2, CHF_PX)};
}

/* A fix finds its object by id, which objects in old files lack. */
static void offer(EdProblem *problem, EdFix fix)
{
    if (problem->object != 0)
        problem->fix = fix;
}

static void check_file_properties(EdChecker *checker, const chf_node *owner)
{
    for (const chf_node *node = chf_node_child(owner, NULL); node;
         node = chf_node_next(node, NULL)) {
        if (!g_str_equal(chf_node_name(node), "property") ||
            !g_str_equal(chf_node_string(node, "type", ""), "file")) {
            check_file_properties(checker, node);
            continue;
        }
        /* An export is where a file is to be written, so it need not be there yet. */
        const char *name = chf_node_string(node, "name", "");
        const char *written = chf_node_string(node, "value", "");
        g_autofree char *path = chf_map_resolve_path(checker->map, node, written);
        if (!ed_export_is_target_property(name) && g_path_is_absolute(path) &&
            !g_file_test(path, G_FILE_TEST_EXISTS))
            ed_checker_add(checker, ED_PROBLEM_MISSING_FILE, (chf_pixel){0, 0}, 0,
                           _("the file \"%s\" of the property \"%s\" is missing"), written, name)
                ->has_place = false;
    }
}

static void check_files(EdChecker *checker)
{
    g_autoptr(GPtrArray) warnings = chf_map_warnings(checker->map);
    for (guint i = 0; i < warnings->len; i++) {
        const chf_warning *warning = warnings->pdata[i];
        const bool in_map = g_strcmp0(warning->file, checker->map->path) == 0;
        ed_checker_add(checker, ED_PROBLEM_MISSING_FILE, (chf_pixel){0, 0}, 0, "%s",
                       in_map ? warning->cause : warning->message)
            ->has_place = false;
    }
    check_file_properties(checker, checker->map->node);
}

static void check_fault(EdChecker *checker, const chf_fault *fault)
{
    EdProblem *problem = ed_checker_add(checker, ED_PROBLEM_INVALID_PROPERTY, fault->place,
                                        fault->id, "%s", fault->message);
    if (fault->property &&
        chf_properties_find(chf_properties_of(fault->object->node), fault->property->name).node)
        offer(problem, (EdFix){ED_FIX_SET_PROPERTY, _("Use the Default"),
                               .property = fault->property->name});
}

static void check_start(EdChecker *checker, const chf_spec *spec, const chf_object *object)
{
    if (!chf_box_hits(checker->grid, chf_box_of_rect(spec->box), NULL))
        return;
    g_autofree char *title = ed_object_title(object);
    EdProblem *problem =
        ed_checker_add(checker, ED_PROBLEM_START_IN_WALL, ed_rect_middle(spec->box), spec->id,
                       _("%s starts in a wall"), title);
    chf_pixel place;
    if (chf_nearest_free_place(checker->grid, spec->box, NULL, &place))
        offer(problem, (EdFix){ED_FIX_MOVE_OBJECT, _("Move It Out"),
                               .offset = {place.x - spec->box.x, place.y - spec->box.y}});
}

static void check_route(EdChecker *checker, const chf_spec *spec, const chf_object *object)
{
    for (int32_t i = 0; i < spec->route_length; i++) {
        const bool is_last = i + 1 == spec->route_length;
        const chf_pixel from = spec->route[i];
        const chf_pixel to = spec->route[!is_last ? i + 1 : spec->route_loops ? 0 : i];
        chf_hit hit;
        if (chf_line_hits(checker->grid, (chf_point){from.x * CHF_PX, from.y * CHF_PX},
                          (chf_point){to.x * CHF_PX, to.y * CHF_PX}, &hit, NULL)) {
            g_autofree char *title = ed_object_title(object);
            ed_checker_add(checker, ED_PROBLEM_ROUTE_IN_WALL, pixel_of(hit.point), spec->id,
                           _("the route of %s runs into a wall"), title);
            return;
        }
    }
}

static void check_probe(EdChecker *checker, const chf_probe *probe)
{
    chf_hit hit;
    const chf_line line = probe->line;
    const bool blocked = chf_world_line_hits(checker->world, line.from, line.to, probe->z, &hit);
    if (blocked != probe->expects_clear)
        return;
    g_autofree char *title = ed_object_title(probe->object);
    const chf_point middle = {line.from.x / 2 + line.to.x / 2, line.from.y / 2 + line.to.y / 2};
    offer(ed_checker_add(checker, ED_PROBLEM_PROBE, pixel_of(blocked ? hit.point : middle),
                         probe->id,
                         blocked ? _("%s is blocked, but should be clear")
                                 : _("%s is clear, but should be blocked"),
                         title),
          (EdFix){ED_FIX_SET_PROPERTY, blocked ? _("Expect Blocked") : _("Expect Clear"),
                  .property = "expect", .value = blocked ? "blocked" : "clear"});
}

void ed_check_objects(EdChecker *checker)
{
    const chf_level *level = checker->level;
    check_files(checker);
    for (size_t i = 0; i < level->fault_count; i++)
        check_fault(checker, &level->faults[i]);
    for (int32_t i = level->has_player ? 0 : 1; i < level->count; i++) {
        /* Blocks and counters may be set into a wall, and so may a sign. */
        const chf_spec *spec = &level->specs[i];
        if (spec->kind == CHF_PLAYER || spec->kind == CHF_FOLLOWER || spec->kind == CHF_VEHICLE ||
            spec->route_length > 0)
            check_start(checker, spec, level->origins[i].object);
        check_route(checker, spec, level->origins[i].object);
    }
    for (size_t i = 0; i < level->probe_count; i++)
        check_probe(checker, &level->probes[i]);
    if (level->goal_count > 0 && !level->has_player)
        ed_checker_add(checker, ED_PROBLEM_NO_PLAYER, ed_rect_middle(level->goals[0].box),
                       level->goals[0].id,
                       _("goals are not checked, since there is no player to start from"));
}
