/* How objects look, wherever they are drawn: in the preview, on the canvas and in the palette. */
#pragma once

#include "draw/ink.h"

#include <chamfer/world.h>

EdColour ed_colour_of_spec(const EdView *view, const chf_spec *spec);

/* Towards white as `amount` goes up to 1, and towards black as it goes down to -1. */
EdColour ed_colour_shade(EdColour colour, double amount);

/* An event that is an area, rather than somebody or something. */
bool ed_spec_is_zone(const chf_spec *spec);

bool ed_spec_is_guard(const chf_spec *spec);

/* A block or a counter; or an event that stands in a wall or has no person's shape, like a door. */
bool ed_spec_is_boxy(const chf_spec *spec, const chf_grid *grid);

/* These take widget px. */
void ed_path_arrow(cairo_t *cr, EdPoint from, EdPoint to);
void ed_draw_figure(cairo_t *cr, const chf_spec *spec, EdBox box, EdColour colour,
                    chf_pixel facing);
void ed_draw_flag(cairo_t *cr, const EdView *view, EdPoint foot, double height, bool reachable);
