/* The probes that are saved in a map. */
#include "draw/analysis.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Widget px. */
#define END_ROOM 7
#define LABEL_ROOM 200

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
    ed_path_line(cr, view, ed_point_of_fixed(probe->line.from), ed_point_of_fixed(stop));
    ed_stroke_outlined(cr, view, colour, is_broken ? 2.5 : 1.5);
    cairo_set_dash(cr, (const double[]){3, 4}, 2, 0);
    ed_path_line(cr, view, ed_point_of_fixed(stop), ed_point_of_fixed(probe->line.to));
    ed_stroke_outlined(cr, view, colour, 1.5);
    cairo_restore(cr);

    const chf_point ends[] = {probe->line.from, stop, probe->line.to};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const EdPoint at = ed_view_fixed_to_widget(view, ends[i]);
        cairo_new_sub_path(cr);
        if (ed_view_shows(view, ed_point_of_fixed(ends[i]), END_ROOM / view->zoom))
            cairo_arc(cr, at.x, at.y, 2.5, 0, 2 * G_PI);
    }
    ed_fill_outlined(cr, view, colour);

    const EdPoint from = ed_view_fixed_to_widget(view, probe->line.from);
    const EdPoint to = ed_view_fixed_to_widget(view, probe->line.to);
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (!is_broken && (!*probe->name || length < LABEL_ROOM / 3.0))
        return;
    const char *verdict = !is_broken ? "" : blocked ? _("should be clear") : _("should be blocked");
    g_autofree char *text =
        g_strconcat(probe->name, *probe->name && is_broken ? ": " : "", verdict, NULL);
    /* Some way along, since a probe mostly starts on a character with a name of its own. */
    const double part = LABEL_ROOM / fmax(length, 2.0 * LABEL_ROOM);
    if (ed_view_shows(view, ed_point_of_fixed(probe->line.from), 2 * LABEL_ROOM / view->zoom))
        ed_draw_label(cr, view,
                      (EdPoint){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)},
                      from.y > to.y ? ED_LABEL_ABOVE : ED_LABEL_BELOW, colour, text);
}

void ed_draw_saved_probes(cairo_t *cr, const EdView *view, EdPlaytest *playtest)
{
    const chf_level *level = ed_playtest_get_level(playtest);
    const EdBox shown = ed_box_grow(ed_view_visible_box(view), END_ROOM / view->zoom);
    for (size_t i = 0, drawn = 0; i < level->probe_count && drawn < ED_MOST_MARKS; i++) {
        const EdPoint from = ed_point_of_fixed(level->probes[i].line.from);
        const EdPoint to = ed_point_of_fixed(level->probes[i].line.to);
        const EdBox box = {fmin(from.x, to.x), fmin(from.y, to.y), fabs(to.x - from.x),
                           fabs(to.y - from.y)};
        if (ed_boxes_meet(box, shown)) {
            draw_probe(cr, view, ed_playtest_get_world(playtest), &level->probes[i]);
            drawn++;
        }
    }
}
