/* Fields of view, saved probes and the marks of problems. The shade of reach is in shade.c. */
#include "draw/analysis.h"

#include "draw/pen.h"

#include <chamfer/sight.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Widget px. */
#define MARK_RADIUS 7
#define LABEL_ROOM 200

/* More would only hide the map. */
#define MOST_MARKS 300

static EdPoint map_point(chf_point point)
{
    return (EdPoint){(double)point.x / CHF_PX, (double)point.y / CHF_PX};
}

static EdPoint widget_point(const EdView *view, chf_point point)
{
    return ed_view_to_widget(view, (double)point.x / CHF_PX, (double)point.y / CHF_PX);
}

static bool is_in_view(const EdView *view, EdPoint at, double margin)
{
    return ed_boxes_meet(ed_box_grow((EdBox){at.x, at.y, 0, 0}, margin), ed_view_visible_box(view));
}

/* ---- Sight ---- */

static void path_view(cairo_t *cr, const EdView *view, chf_point eye, double range,
                      const chf_view_corner *corners, size_t count)
{
    const EdPoint centre = widget_point(view, eye);
    const EdPoint radius = {range * view->zoom, range * view->zoom};
    EdPen pen = ed_pen_start(cr);
    cairo_new_path(cr);
    for (size_t i = 0; i < count; i++) {
        const EdPoint at = widget_point(view, corners[i].at);
        const EdPoint next = widget_point(view, corners[(i + 1) % count].at);
        ed_pen_line_to(&pen, at.x, at.y);
        if (!corners[i].arc)
            continue;
        const double from = atan2(at.y - centre.y, at.x - centre.x);
        const double turn = remainder(atan2(next.y - centre.y, next.x - centre.x) - from, 2 * G_PI);
        if (turn > 0)
            ed_pen_arc(&pen, centre, radius, from, turn);
    }
    ed_pen_close(&pen);
}

/* No range need go past the widget's farthest corner. */
static double farthest_shown(const EdView *view, EdPoint eye)
{
    const EdBox shown = ed_view_visible_box(view);
    const double x = fmax(fabs(shown.x - eye.x), fabs(shown.x + shown.width - eye.x));
    const double y = fmax(fabs(shown.y - eye.y), fabs(shown.y + shown.height - eye.y));
    return fmin(hypot(x, y) + 2 / view->zoom, CHF_MAX_PIXEL);
}

void ed_draw_sight(cairo_t *cr, const EdView *view, const chf_grid *grid, EdPoint eye, double range,
                   EdInk ink)
{
    range = fmin(range, farthest_shown(view, eye));
    if (range * view->zoom < 2 || !is_in_view(view, eye, range) ||
        fmax(fabs(eye.x), fabs(eye.y)) > CHF_MAX_PIXEL)
        return;

    const chf_point from = {(chf_fixed)lround(eye.x * CHF_PX), (chf_fixed)lround(eye.y * CHF_PX)};
    g_autofree chf_view_corner *corners = NULL;
    size_t count = 1024;
    for (size_t capacity = 0; count > capacity;) {
        corners = g_renew(chf_view_corner, corners, capacity = count);
        count = chf_field_of_view(grid, from, (chf_fixed)(range * CHF_PX), corners, capacity);
    }
    cairo_save(cr);
    path_view(cr, view, from, range, corners, count);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    ed_set_ink(cr, view, ink, 0.18);
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, 1);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    /* The dark style's pale inks would vanish on light art. */
    ed_set_ink(cr, &(EdView){.dark = false}, ink, view->dark ? 0.9 : 0.55);
    cairo_stroke(cr);
    cairo_restore(cr);
}

/* Adds the shadow behind each side of a box, out to past `range`. All wind the same way. */
static void path_shadow(cairo_t *cr, const EdView *view, EdPoint eye, double range, EdBox box)
{
    const EdPoint corners[] = {{box.x, box.y},
                               {box.x, box.y + box.height},
                               {box.x + box.width, box.y + box.height},
                               {box.x + box.width, box.y}};
    const double radius = (range + box.width + box.height) * view->zoom + 2;
    EdPen pen = ed_pen_start(cr);
    for (int i = 0; i < 4; i++) {
        const EdPoint from = corners[i], to = corners[(i + 1) % 4];
        const double start = atan2(from.y - eye.y, from.x - eye.x);
        const double turn = remainder(atan2(to.y - eye.y, to.x - eye.x) - start, 2 * G_PI);
        if (turn <= 0)
            continue;
        const EdPoint centre = ed_view_to_widget(view, eye.x, eye.y);
        const EdPoint first = ed_view_to_widget(view, from.x, from.y);
        const EdPoint last = ed_view_to_widget(view, to.x, to.y);
        ed_pen_line_to(&pen, last.x, last.y);
        ed_pen_line_to(&pen, first.x, first.y);
        ed_pen_arc(&pen, centre, (EdPoint){radius, radius}, start, turn);
        ed_pen_close(&pen);
    }
}

/* A guard does not see through the blocks at the height of its eyes. */
static void draw_guard(cairo_t *cr, const EdView *view, const chf_world *world, int32_t index,
                       EdPoint eye)
{
    const chf_spec *spec = chf_world_spec(world, index);
    const chf_body guard = chf_world_body(world, index);
    const double range = fmin(spec->range, farthest_shown(view, eye));
    const int32_t reach = (int32_t)range + 1;
    int32_t near[MOST_MARKS];
    const int32_t count = chf_world_find(
        world, (chf_rect){(int32_t)eye.x - reach, (int32_t)eye.y - reach, 2 * reach, 2 * reach},
        near, MOST_MARKS);

    cairo_save(cr);
    cairo_new_path(cr);
    ed_path_box(cr, view, ed_box_grow((EdBox){eye.x, eye.y, 0, 0}, range + 2 / view->zoom));
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_clip(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    for (int32_t i = 0; i < MIN(count, MOST_MARKS); i++) {
        chf_box slice;
        if (chf_world_slice(world, near[i], guard.z + spec->z_height / 2, &slice))
            path_shadow(cr, view, eye, range,
                        (EdBox){(double)slice.x / CHF_PX, (double)slice.y / CHF_PX,
                                (double)slice.width / CHF_PX, (double)slice.height / CHF_PX});
    }
    cairo_path_t *shadows = cairo_has_current_point(cr) ? cairo_copy_path(cr) : NULL;
    if (shadows)
        cairo_push_group(cr);
    ed_draw_sight(cr, view, chf_world_grid(world), eye, spec->range,
                  guard.sees_player ? ED_INK_BAD : ED_INK_WARNING);
    if (shadows) {
        cairo_new_path(cr);
        cairo_append_path(cr, shadows);
        cairo_path_destroy(shadows);
        cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
        cairo_fill(cr);
        cairo_pop_group_to_source(cr);
        cairo_paint(cr);
    }
    cairo_restore(cr);
}

void ed_draw_guard_sight(cairo_t *cr, const EdView *view, EdPlaytest *playtest)
{
    const chf_world *world = ed_playtest_get_world(playtest);
    int drawn = 0;
    for (int32_t i = 1; i < chf_world_count(world) && drawn < MOST_MARKS; i++) {
        const chf_spec *spec = chf_world_spec(world, i);
        if (spec->kind != CHF_EVENT || spec->trigger != CHF_TRIGGER_SIGHT)
            continue;
        const chf_rect box = chf_world_body(world, i).mover.box;
        const EdPoint eye = {box.x + box.width / 2.0, box.y + box.height / 2.0};
        if (is_in_view(view, eye, spec->range)) {
            draw_guard(cr, view, world, i, eye);
            drawn++;
        }
    }
}

/* ---- Saved probes ---- */

static void draw_probe(cairo_t *cr, const EdView *view, const chf_world *world,
                       const chf_probe *probe)
{
    chf_hit hit;
    const bool blocked =
        chf_world_line_hits(world, probe->line.from, probe->line.to, probe->z, &hit);
    const bool is_broken = blocked == probe->expects_clear;
    const EdColour colour = ed_ink(view, is_broken ? ED_INK_BAD : ED_INK_GOOD);
    const chf_point stop = blocked ? hit.point : probe->line.to;
    cairo_save(cr);
    ed_path_line(cr, view, map_point(probe->line.from), map_point(stop));
    ed_stroke_outlined(cr, view, colour, is_broken ? 2.5 : 1.5);
    cairo_set_dash(cr, (const double[]){3, 4}, 2, 0);
    ed_path_line(cr, view, map_point(stop), map_point(probe->line.to));
    ed_stroke_outlined(cr, view, colour, 1.5);
    cairo_restore(cr);

    const chf_point ends[] = {probe->line.from, stop, probe->line.to};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const EdPoint at = widget_point(view, ends[i]);
        cairo_new_sub_path(cr);
        if (is_in_view(view, map_point(ends[i]), MARK_RADIUS / view->zoom))
            cairo_arc(cr, at.x, at.y, 2.5, 0, 2 * G_PI);
    }
    ed_fill_outlined(cr, view, colour);

    const EdPoint from = widget_point(view, probe->line.from);
    const EdPoint to = widget_point(view, probe->line.to);
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (!is_broken && (!*probe->name || length < LABEL_ROOM / 3.0))
        return;
    const char *verdict = !is_broken ? "" : blocked ? _("should be clear") : _("should be blocked");
    g_autofree char *text =
        g_strconcat(probe->name, *probe->name && is_broken ? ": " : "", verdict, NULL);
    /* Some way along, since a probe mostly starts on a character with a name of its own. */
    const double part = LABEL_ROOM / fmax(length, 2.0 * LABEL_ROOM);
    if (is_in_view(view, map_point(probe->line.from), 2 * LABEL_ROOM / view->zoom))
        ed_draw_label(cr, view,
                      (EdPoint){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)},
                      from.y > to.y ? ED_LABEL_ABOVE : ED_LABEL_BELOW, colour, text);
}

void ed_draw_saved_probes(cairo_t *cr, const EdView *view, EdPlaytest *playtest)
{
    const chf_level *level = ed_playtest_get_level(playtest);
    const EdBox shown = ed_box_grow(ed_view_visible_box(view), MARK_RADIUS / view->zoom);
    for (size_t i = 0, drawn = 0; i < level->probe_count && drawn < MOST_MARKS; i++) {
        const EdPoint from = map_point(level->probes[i].line.from);
        const EdPoint to = map_point(level->probes[i].line.to);
        const EdBox box = {fmin(from.x, to.x), fmin(from.y, to.y), fabs(to.x - from.x),
                           fabs(to.y - from.y)};
        if (ed_boxes_meet(box, shown)) {
            draw_probe(cr, view, ed_playtest_get_world(playtest), &level->probes[i]);
            drawn++;
        }
    }
}

/* ---- Problems ---- */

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
    for (guint i = 0, drawn = 0; report && i < report->problems->len && drawn < MOST_MARKS; i++) {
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
