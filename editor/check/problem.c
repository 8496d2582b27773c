#include "check/problem.h"

#include <chamfer/tmx/classes.h>
#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

static const struct {
    const char *name;
    EdSeverity severity;
} kinds[] = {
    [ED_PROBLEM_MISSING_FILE] = {"missing-file", ED_SEVERITY_ERROR},
    [ED_PROBLEM_INVALID_PROPERTY] = {"invalid-property", ED_SEVERITY_ERROR},
    [ED_PROBLEM_START_IN_WALL] = {"start-in-wall", ED_SEVERITY_ERROR},
    [ED_PROBLEM_ROUTE_IN_WALL] = {"route-in-wall", ED_SEVERITY_ERROR},
    [ED_PROBLEM_PROBE] = {"probe", ED_SEVERITY_ERROR},
    [ED_PROBLEM_GOAL] = {"goal", ED_SEVERITY_ERROR},
    [ED_PROBLEM_EVENT] = {"event", ED_SEVERITY_ERROR},
    [ED_PROBLEM_NO_PLAYER] = {"no-player", ED_SEVERITY_WARNING},
    [ED_PROBLEM_UNKNOWN_GOAL] = {"unknown-goal", ED_SEVERITY_WARNING},
    [ED_PROBLEM_SEALED_AREA] = {"sealed-area", ED_SEVERITY_WARNING},
    [ED_PROBLEM_NARROW_GAP] = {"narrow-gap", ED_SEVERITY_WARNING},
    [ED_PROBLEM_PIT] = {"pit", ED_SEVERITY_WARNING},
    [ED_PROBLEM_UNKNOWN_EVENT] = {"unknown-event", ED_SEVERITY_NOTE},
};

EdSeverity ed_problem_severity(const EdProblem *problem)
{
    return kinds[problem->kind].severity;
}

const char *ed_severity_name(EdSeverity severity)
{
    static const char *const names[] = {N_("error"), N_("warning"), N_("note")};
    return names[severity];
}

const char *ed_problem_kind_name(EdProblemKind kind)
{
    return kinds[kind].name;
}

/* The layer that the player is in, as it is where the level's other objects are likely to be. */
static const chf_layer *layer_of_player(const chf_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        for (const chf_object *object = map->layers[i]->first_object; object; object = object->next)
            if (chf_class_of(object) == chf_class_get(CHF_CLASS_PLAYER))
                return map->layers[i];
    g_return_val_if_reached(NULL);
}

static void mark_sealed(chf_map *map, chf_pixel place)
{
    const chf_layer *layer = layer_of_player(map);
    const chf_extent at = {place.x - layer->shown.offset_x, place.y - layer->shown.offset_y, 0, 0};
    const chf_object *goal = chf_map_add_object(map, layer, CHF_OBJECT_POINT, at);
    chf_map_set_attribute(map, goal->node, "name", _("sealed"));
    chf_map_set_class(map, goal->node, chf_class_get(CHF_CLASS_GOAL)->name);
    chf_map_set_property(map, goal->node, "expect", CHF_PROPERTY_STRING, "unreachable");
}

void ed_problem_fix(const EdProblem *problem, chf_map *map)
{
    const EdFix *fix = &problem->fix;
    const chf_object *object = chf_map_find_object(map, problem->object);
    switch (fix->kind) {
    case ED_FIX_MOVE_OBJECT:
        chf_map_place_object(map, object,
                             (chf_extent){object->x + fix->offset.x, object->y + fix->offset.y,
                                          object->width, object->height});
        break;
    case ED_FIX_SET_PROPERTY:
        if (fix->value)
            chf_map_set_property(map, object->node, fix->property, CHF_PROPERTY_STRING, fix->value);
        else
            chf_map_remove_property(map, object->node, fix->property);
        break;
    case ED_FIX_MARK_SEALED:
        mark_sealed(map, problem->place);
        break;
    case ED_FIX_NONE:
        break;
    }
}
