/* The marks of errors and warnings. */
#include "draw/analysis.h"

#include <math.h>

/* Widget px. */
#define MARK_RADIUS 7

/* An error is a disc and a warning a triangle, so that colour is not all that tells them apart. */
static void draw_mark(cairo_t *cr, const EdView *view, EdPoint at, bool is_error)
{
    cairo_new_path(cr);
    if (is_error) {
        cairo_arc(cr, at.x, at.y, MARK_RADIUS, 0, 2 * G_PI);
    } else {
        cairo_move_to(cr, at.x, at.y - MARK_RADIUS - 2);
        cairo_rel_line_to(cr, MARK_RADIUS + 1, 2 * MARK_RADIUS + 1);
        cairo_rel_line_to(cr, -2 * MARK_RADIUS - 2, 0);
        cairo_close_path(cr);
    }
    ed_fill_outlined(cr, view, ed_ink(view, is_error ? ED_INK_BAD : ED_INK_WARNING));
    cairo_rectangle(cr, at.x - 1, at.y - 4, 2, 5);
    cairo_rectangle(cr, at.x - 1, at.y + 2, 2, 2);
    ed_set_ink(cr, view, ED_INK_FLOOR, 1);
    cairo_fill(cr);
}

void ed_draw_problems(cairo_t *cr, const EdView *view, const EdReport *report)
{
    const EdBox shown = ed_box_grow(ed_view_visible_box(view), 2 * MARK_RADIUS / view->zoom);
    for (guint i = 0, drawn = 0; report && i < report->problems->len && drawn < ED_MOST_MARKS;
         i++) {
        const EdProblem *problem = &g_array_index(report->problems, EdProblem, i);
        const EdSeverity severity = ed_problem_severity(problem);
        if (!problem->has_place || severity == ED_SEVERITY_NOTE ||
            !ed_boxes_meet((EdBox){problem->place.x, problem->place.y, 0, 0}, shown))
            continue;
        const EdPoint at = ed_view_to_widget(view, problem->place.x, problem->place.y);
        draw_mark(cr, view, (EdPoint){round(at.x), round(at.y)}, severity == ED_SEVERITY_ERROR);
        drawn++;
    }
}
