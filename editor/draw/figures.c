#include "draw/figures.h"

#include <glib.h>
#include <math.h>

enum {
    ARROW_HEAD = 6,
};

static const uint32_t block_colours[] = {0xff8d9db8, 0xff8494b4};
static const uint32_t counter_colours[] = {0xffb5835a, 0xffc08f62};

EdColour ed_colour_of_spec(const EdView *view, const chf_spec *spec)
{
    switch (spec->kind) {
    case CHF_PLAYER:
        return ed_ink(view, ED_INK_PLAYER);
    case CHF_BLOCK:
        return chf_spec_is_platform(spec) ? ed_ink(view, ED_INK_LINES)
                                          : ed_colour_from_argb(block_colours[view->dark]);
    case CHF_EVENT:
        return ed_ink(view, ed_spec_is_guard(spec) ? ED_INK_BAD : ED_INK_SPECIAL);
    case CHF_COUNTER:
        return ed_colour_from_argb(counter_colours[view->dark]);
    case CHF_FOLLOWER:
        return ed_ink(view, ED_INK_GOOD);
    case CHF_VEHICLE:
        break;
    }
    return ed_ink(view, ED_INK_ACCENT);
}

EdColour ed_colour_shade(EdColour colour, double amount)
{
    const double kept = 1 - fabs(amount), added = fmax(amount, 0);
    return (EdColour){colour.red * kept + added, colour.green * kept + added,
                      colour.blue * kept + added, colour.alpha};
}

bool ed_spec_is_zone(const chf_spec *spec)
{
    return spec->kind == CHF_EVENT && !spec->solid && spec->route_length == 0;
}

bool ed_spec_is_guard(const chf_spec *spec)
{
    return spec->kind == CHF_EVENT && spec->trigger == CHF_TRIGGER_SIGHT;
}

bool ed_spec_is_boxy(const chf_spec *spec, const chf_grid *grid)
{
    const chf_rect box = spec->box;
    if (spec->kind != CHF_EVENT || spec->route_length > 0)
        return spec->kind == CHF_BLOCK || spec->kind == CHF_COUNTER;
    return MAX(box.width, box.height) > 2 * MIN(box.width, box.height) ||
           box.width > 2 * chf_grid_cell_width(grid) ||
           chf_box_hits(grid, chf_box_of_rect(box), NULL);
}

void ed_path_arrow(cairo_t *cr, EdPoint from, EdPoint to)
{
    const double angle = atan2(from.y - to.y, from.x - to.x), spread = G_PI / 5;
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_move_to(cr, to.x + ARROW_HEAD * cos(angle - spread),
                  to.y + ARROW_HEAD * sin(angle - spread));
    cairo_line_to(cr, to.x, to.y);
    cairo_line_to(cr, to.x + ARROW_HEAD * cos(angle + spread),
                  to.y + ARROW_HEAD * sin(angle + spread));
}

/* A part of `box`, in fractions of its size. */
static EdBox part_of(EdBox box, double x, double y, double width, double height)
{
    return (EdBox){box.x + x * box.width, box.y + y * box.height, width * box.width,
                   height * box.height};
}

static void fill_rounded(cairo_t *cr, EdBox box, double radius, EdColour colour)
{
    ed_path_rounded(cr, box, radius);
    ed_set_colour(cr, colour);
    cairo_fill(cr);
}

static void draw_cart(cairo_t *cr, EdBox box, EdColour colour, chf_pixel facing)
{
    const double radius = box.width / 6;
    for (int wheel = 0; wheel < 4; wheel++) {
        const double along = wheel & 1 ? 0.6 : 0.12, aside = wheel & 2 ? 0.8 : 0;
        fill_rounded(cr,
                     facing.y == 0 ? part_of(box, along, aside, 0.28, 0.2)
                                   : part_of(box, aside, along, 0.2, 0.28),
                     radius / 2, ed_colour_shade(colour, -0.75));
    }
    const EdBox hull = facing.y == 0 ? part_of(box, 0, 0.1, 1, 0.8) : part_of(box, 0.1, 0, 0.8, 1);
    fill_rounded(cr, hull, radius, ed_colour_shade(colour, -0.35));
    fill_rounded(cr, part_of(hull, 0.04, 0.04, 0.92, 0.82), radius, colour);
    fill_rounded(cr, part_of(hull, 0.2, 0.18, 0.6, 0.54), radius, ed_colour_shade(colour, -0.45));
}

static void draw_person(cairo_t *cr, EdBox box, EdColour colour, chf_pixel facing, bool has_visor)
{
    const double radius = box.width * 0.42;
    const EdColour dark = ed_colour_shade(colour, -0.75);
    fill_rounded(cr, box, radius, ed_colour_shade(colour, -0.45));
    const EdBox inner = ed_box_grow(box, -fmax(box.width / 20, 0.75));
    fill_rounded(cr, part_of(inner, 0, 0, 1, 0.88), radius, ed_colour_shade(colour, 0.12));
    if (box.width < 8)
        return;

    /* The face is on the side that it looks to. */
    const EdBox face = part_of(box, 0.22 + 0.13 * facing.x, 0.24 + 0.11 * facing.y, 0.56, 0.26);
    if (has_visor)
        fill_rounded(cr, part_of(face, -0.12, -0.1, 1.24, 1.2), radius, dark);
    for (int eye = 0; eye < 2; eye++) {
        const EdBox white = part_of(face, eye * 0.56, 0, 0.44, 1);
        fill_rounded(cr, white, radius, ed_colour_shade(colour, 1));
        fill_rounded(cr, part_of(white, 0.2 + 0.18 * facing.x, 0.22 + 0.18 * facing.y, 0.6, 0.56),
                     radius, dark);
    }
}

void ed_draw_figure(cairo_t *cr, const chf_spec *spec, EdBox box, EdColour colour, chf_pixel facing)
{
    if (spec->kind == CHF_VEHICLE)
        draw_cart(cr, box, colour, facing);
    else
        draw_person(cr, box, colour, facing, ed_spec_is_guard(spec));
}

/* A goal that must stay out of reach is a cross instead. */
void ed_draw_flag(cairo_t *cr, const EdView *view, EdPoint foot, double height, bool reachable)
{
    if (!reachable) {
        const double arm = height / 4;
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(cr, foot.x - arm, foot.y - height / 2 - side * arm);
            cairo_rel_line_to(cr, 2 * arm, 2 * side * arm);
        }
        ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_OBJECT), 2);
        return;
    }
    const double pole = foot.x - height / 4;
    cairo_rectangle(cr, pole - 1, foot.y - height, 2, height);
    cairo_move_to(cr, pole, foot.y - height);
    cairo_rel_line_to(cr, height * 0.7, height / 4);
    cairo_rel_line_to(cr, -height * 0.7, height / 4);
    cairo_close_path(cr);
    ed_fill_outlined(cr, view, ed_ink(view, ED_INK_GOOD));
}
