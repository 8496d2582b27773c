/* What the canvas shows of a level's objects, where they are placed. Saved probes are drawn by
 * analysis.h, and the handles of selected objects by the toolbox. */
#pragma once

#include "draw/ink.h"
#include "play/playtest.h"

/* Each visible object that has one of our classes: its name and height, a ramp's direction, a
 * platform's travel, a route, a sight range, a ghost where a patrol or a platform is now, and a
 * warning on one with a wrong property. */
void ed_draw_markers(cairo_t *cr, const EdView *view, EdPlaytest *playtest);

/* Where the character is now. It stays visible at any zoom. */
void ed_draw_character_marker(cairo_t *cr, const EdView *view, EdPlaytest *playtest);

/* A picture of a preset for a palette, in a square of `size` widget px at 0, 0. */
void ed_draw_preset_icon(cairo_t *cr, const chf_preset *preset, double size, bool dark);
