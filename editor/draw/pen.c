#include "draw/pen.h"

#include <glib.h>
#include <math.h>

/* In device px: more than half of any stroke's width, and how far a chord may be from its arc. */
#define MARGIN 64
#define TOLERANCE 0.05

#define MOST_CHORDS 4096

EdPen ed_pen_start(cairo_t *cr)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    const EdPoint density = {hypot(matrix.xx, matrix.yx), hypot(matrix.xy, matrix.yy)};
    EdPoint low, high;
    cairo_clip_extents(cr, &low.x, &low.y, &high.x, &high.y);
    return (EdPen){
        .cr = cr,
        .low = {low.x - MARGIN / density.x, low.y - MARGIN / density.y},
        .high = {high.x + MARGIN / density.x, high.y + MARGIN / density.y},
        .density = fmax(density.x, density.y),
    };
}

/* The first share of a line past `after` at which one coordinate meets a side of the box, or 1. */
static double next_crossing(double start, double run, double low, double high, double after)
{
    if (run == 0)
        return 1;
    const double near = ((run > 0 ? low : high) - start) / run;
    const double far = ((run > 0 ? high : low) - start) / run;
    return near > after ? near : far > after ? far : 1;
}

static void add_point(const EdPen *pen, double x, double y)
{
    cairo_line_to(pen->cr, CLAMP(x, pen->low.x, pen->high.x), CLAMP(y, pen->low.y, pen->high.y));
}

void ed_pen_line_to(EdPen *pen, double x, double y)
{
    if (!pen->is_down) {
        cairo_new_sub_path(pen->cr);
        pen->first = pen->last = (EdPoint){x, y};
        pen->is_down = true;
    }
    const EdPoint from = pen->last, run = {x - from.x, y - from.y};
    for (double share = 0;;) {
        share = fmin(next_crossing(from.x, run.x, pen->low.x, pen->high.x, share),
                     next_crossing(from.y, run.y, pen->low.y, pen->high.y, share));
        if (share >= 1)
            break;
        add_point(pen, from.x + share * run.x, from.y + share * run.y);
    }
    add_point(pen, x, y);
    pen->last = (EdPoint){x, y};
}

void ed_pen_close(EdPen *pen)
{
    if (!pen->is_down)
        return;
    ed_pen_line_to(pen, pen->first.x, pen->first.y);
    cairo_close_path(pen->cr);
    pen->is_down = false;
}

void ed_pen_arc(EdPen *pen, EdPoint centre, EdPoint radius, double start, double turn)
{
    const double wanted = turn * sqrt(fmax(radius.x, radius.y) * pen->density / (8 * TOLERANCE));
    const int chords = (int)fmin(wanted + 1, MOST_CHORDS);
    for (int i = 0; i <= chords; i++) {
        const double angle = start + turn * i / chords;
        ed_pen_line_to(pen, centre.x + radius.x * cos(angle), centre.y + radius.y * sin(angle));
    }
}

void ed_path_rectangle(cairo_t *cr, double width, double height)
{
    EdPen pen = ed_pen_start(cr);
    ed_pen_line_to(&pen, 0, 0);
    ed_pen_line_to(&pen, width, 0);
    ed_pen_line_to(&pen, width, height);
    ed_pen_line_to(&pen, 0, height);
    ed_pen_close(&pen);
}
