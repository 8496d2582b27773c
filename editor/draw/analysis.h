/* What the checks know, drawn over a map. Each function costs only as much as is in view. */
#pragma once

#include "check/monitor.h"
#include "draw/ink.h"

/* More of one kind would only hide the map. */
#define ED_MOST_MARKS 300

/* Lights what can be seen from `eye` within `range`, both in map px. */
void ed_draw_sight(cairo_t *cr, const EdView *view, const chf_grid *grid, EdPoint eye, double range,
                   EdInk ink);

/* The same from each guard, where it now is, less what blocks hide from it. */
void ed_draw_guard_sight(cairo_t *cr, const EdView *view, EdPlaytest *playtest);

/* The map's probes, asked afresh, so that one is marked as soon as an edit breaks it. */
void ed_draw_saved_probes(cairo_t *cr, const EdView *view, EdPlaytest *playtest);

/* Shades the floor that cannot be reached, and labels narrow gaps. `report` may be NULL. */
void ed_draw_reach(cairo_t *cr, const EdView *view, const EdReport *report);

/* Marks the place of each error and warning. `report` may be NULL. */
void ed_draw_problems(cairo_t *cr, const EdView *view, const EdReport *report);
