/* Something that is wrong with a level, and the edit that mends it where one is obvious. */
#pragma once

#include <chamfer/tmx/map.h>

typedef enum {
    ED_SEVERITY_ERROR,
    ED_SEVERITY_WARNING,
    ED_SEVERITY_NOTE, /* never fails a check */
} EdSeverity;

typedef enum {
    ED_PROBLEM_MISSING_FILE,
    ED_PROBLEM_INVALID_PROPERTY,
    ED_PROBLEM_START_IN_WALL,
    ED_PROBLEM_ROUTE_IN_WALL,
    ED_PROBLEM_PROBE,
    ED_PROBLEM_GOAL,
    ED_PROBLEM_EVENT,
    ED_PROBLEM_NO_PLAYER,
    ED_PROBLEM_UNKNOWN_GOAL,
    ED_PROBLEM_SEALED_AREA,
    ED_PROBLEM_NARROW_GAP,
    ED_PROBLEM_PIT,
    ED_PROBLEM_UNKNOWN_EVENT,
} EdProblemKind;

typedef enum {
    ED_FIX_NONE,
    ED_FIX_MOVE_OBJECT,  /* the problem's object, by `offset` */
    ED_FIX_SET_PROPERTY, /* of the problem's object; with no `value`, removes it */
    ED_FIX_MARK_SEALED,  /* adds a goal at the problem's place that expects to be unreachable */
} EdFixKind;

typedef struct {
    EdFixKind kind;
    const char *label; /* static and translated: for a button, and for the undo step */
    chf_pixel offset;
    const char *property, *value; /* static */
} EdFix;

typedef struct {
    EdProblemKind kind;
    bool has_place;  /* a missing tileset has none */
    chf_pixel place; /* map px */
    uint32_t object; /* the id of the object at fault, or 0 */
    char *message;   /* translated, on one line, with no place before it */
    EdFix fix;
} EdProblem;

EdSeverity ed_problem_severity(const EdProblem *problem);

/* The names that JSON uses: "error", "sealed-area" and so on. */
const char *ed_severity_name(EdSeverity severity);
const char *ed_problem_kind_name(EdProblemKind kind);

/* Makes the edits of a problem's fix. The map must be as it was when it was checked. */
void ed_problem_fix(const EdProblem *problem, chf_map *map);
