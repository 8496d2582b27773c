/* Adds shapes of any size to a path. cairo holds coordinates in 24.8 fixed point and goes wrong
 * well before they overflow, so what lies far outside the clip is pressed against a box around it.
 * That changes neither a fill nor a solid stroke. */
#pragma once

#include "draw/view.h"

#include <cairo.h>

/* All in the units that `cr` had at the start. */
typedef struct {
    cairo_t *cr;
    EdPoint low, high; /* the corners of that box */
    double density;    /* the most device px to a unit */
    EdPoint first, last;
    bool is_down;
} EdPen;

EdPen ed_pen_start(cairo_t *cr);

/* A shape starts at the first point after the start or a close. */
void ed_pen_line_to(EdPen *pen, double x, double y);
void ed_pen_close(EdPen *pen);

/* A line to the arc's start, then the arc, clockwise. The angles are in radians. */
void ed_pen_arc(EdPen *pen, EdPoint centre, EdPoint radius, double start, double turn);

/* A closed rectangle from 0, 0. */
void ed_path_rectangle(cairo_t *cr, double width, double height);
