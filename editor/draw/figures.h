/* How objects look, wherever they are drawn: in the preview, on the canvas and in the palette. */
#pragma once

#include "draw/ink.h"

#include <chamfer/world.h>

EdColour ed_colour_of_spec(const EdView *view, const chf_spec *spec);

/* Towards white as `amount` goes up to 1, and towards black as it goes down to -1. */
EdColour ed_colour_shade(EdColour colour, double amount);

static inline EdBox ed_box_of_rect(chf_rect rect)
{
    return (EdBox){rect.x, rect.y, rect.width, rect.height};
}

static inline EdPoint ed_box_centre(EdBox box)
{
    return (EdPoint){box.x + box.width / 2, box.y + box.height / 2};
}

/* An event that is an area, rather than somebody or something. */
bool ed_spec_is_zone(const chf_spec *spec);

/* A block or a counter; or an event that stands in a wall or has no person's shape, like a door. */
bool ed_spec_is_boxy(const chf_spec *spec, const chf_grid *grid);

/* These take widget px. */
void ed_path_arrow(cairo_t *cr, EdPoint from, EdPoint to);
void ed_draw_figure(cairo_t *cr, const chf_spec *spec, EdBox box, EdColour colour,
                    chf_pixel facing);
void ed_draw_flag(cairo_t *cr, const EdView *view, EdPoint foot, double height, bool reachable);

/* Very many boxes as coarse outlines, at a few ns each. */
typedef struct {
    const EdView *view;
    EdPoint origin;
    cairo_surface_t *surface;
} EdSpecks;

/* With more objects than this in view, they are drawn as specks. */
#define ED_CROWD 400

EdSpecks ed_specks_begin(const EdView *view);
void ed_specks_add(EdSpecks *specks, chf_rect rect, EdColour colour);
void ed_specks_finish(EdSpecks *specks, cairo_t *cr);
