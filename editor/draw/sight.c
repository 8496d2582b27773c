/* Fields of view. */
#include "draw/analysis.h"
#include "draw/figures.h"
#include "draw/pen.h"

#include <chamfer/sight.h>
#include <math.h>

static void path_view(cairo_t *cr, const EdView *view, chf_point eye, double range,
                      const chf_view_corner *corners, size_t count)
{
    const EdPoint centre = ed_view_fixed_to_widget(view, eye);
    const EdPoint radius = {range * view->zoom, range * view->zoom};
    EdPen pen = ed_pen_start(cr);
    cairo_new_path(cr);
    for (size_t i = 0; i < count; i++) {
        const EdPoint at = ed_view_fixed_to_widget(view, corners[i].at);
        const EdPoint next = ed_view_fixed_to_widget(view, corners[(i + 1) % count].at);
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
    if (range * view->zoom < 2 || !ed_view_shows(view, eye, range) ||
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
    int32_t near[ED_MOST_MARKS];
    const int32_t count = chf_world_find(
        world, (chf_rect){(int32_t)eye.x - reach, (int32_t)eye.y - reach, 2 * reach, 2 * reach},
        near, ED_MOST_MARKS);

    cairo_save(cr);
    cairo_new_path(cr);
    ed_path_box(cr, view, ed_box_grow((EdBox){eye.x, eye.y, 0, 0}, range + 2 / view->zoom));
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_clip(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    for (int32_t i = 0; i < MIN(count, ED_MOST_MARKS); i++) {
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
    for (int32_t i = 1; i < chf_world_count(world) && drawn < ED_MOST_MARKS; i++) {
        const chf_spec *spec = chf_world_spec(world, i);
        if (!ed_spec_is_guard(spec))
            continue;
        const chf_rect box = chf_world_body(world, i).mover.box;
        const EdPoint eye = ed_box_centre(ed_box_of_rect(box));
        if (ed_view_shows(view, eye, spec->range)) {
            draw_guard(cr, view, world, i, eye);
            drawn++;
        }
    }
}
