/* Checking a level. It reads only the map and the grid that it is given, so it runs on any thread.
 */
#pragma once

#include "check/problem.h"

#include <chamfer/survey.h>
#include <chamfer/tmx/level.h>
#include <gio/gio.h>

/* A goal or an event, and whether the player can get to it or start it. */
typedef struct {
    bool is_event; /* else it is a goal */
    uint32_t object;
    char *name;
    chf_pixel place; /* map px */
    chf_verdict verdict;
    char *script; /* if reachable and asked for: what `chamfer-cli play` needs to do it */
} EdTarget;

/* The floor that the character can cover: see territory.h. */
typedef struct EdTerritory EdTerritory;

/* It never changes, and is shared by reference. */
typedef struct {
    GArray *problems;       /* of EdProblem, the gravest first */
    GArray *targets;        /* of EdTarget, in the map's order */
    GArray *gaps;           /* of chf_gap: those that the character can walk up to */
    EdTerritory *territory; /* if asked for, and if the character has room anywhere */
} EdReport;

typedef struct {
    chf_start start; /* what to check with instead of the player's own place, size and speed */
    bool scripts;    /* for the reachable targets, goals first, up to some megabytes in all */
    const char *script_of; /* if set, for the targets of this name alone */

    bool territory;
} EdCheckOptions;

/* Returns NULL if it is cancelled or memory runs out. */
EdReport *ed_check(const chf_map *map, const chf_grid *grid, const EdCheckOptions *options,
                   GCancellable *cancellable, GError **error);

EdReport *ed_report_ref(EdReport *report);
void ed_report_unref(EdReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdReport, ed_report_unref)

guint ed_report_count(const EdReport *report, EdSeverity severity);

/* "unknown", "reachable" or "unreachable". */
const char *ed_verdict_name(chf_verdict verdict);
