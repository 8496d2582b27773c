#include "draw/markers.h"

#include "draw/figures.h"
#include "draw/specks.h"

#include <math.h>

enum {
    MOST_LABELS = 40,
    SMALLEST_LABELLED = 14, /* widget px */
    NARROWEST_BLOCK_LABELLED = 30,
    LARGEST_FIGURE = 512,
    MARKER_RADIUS = 7,
    CIRCLE_SIDES = 96,
};

/* An arrow between two map points, of which either may be far out of view. */
static void draw_arrow(cairo_t *cr, const EdView *view, EdPoint from, EdPoint to, EdColour colour)
{
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (length * view->zoom < 6)
        return;
    ed_path_line(cr, view, from, to);
    if (ed_view_shows(view, to, 0)) {
        const EdPoint tip = ed_view_to_widget(view, to.x, to.y);
        ed_path_arrow(
            cr, (EdPoint){tip.x - (to.x - from.x) / length, tip.y - (to.y - from.y) / length}, tip);
    }
    ed_stroke_outlined(cr, view, colour, 1.5);
}

static EdBox travelled(const chf_spec *spec)
{
    return (EdBox){spec->box.x + spec->move_x, spec->box.y + spec->move_y, spec->box.width,
                   spec->box.height};
}

/* All that its marker covers, in map px. */
static EdBox extent_of(const chf_spec *spec)
{
    const EdBox box =
        ed_box_grow(ed_box_of_rect(spec->box), ed_spec_is_guard(spec) ? spec->range : 0);
    EdPoint low = {box.x + MIN(spec->move_x, 0), box.y + MIN(spec->move_y, 0)};
    EdPoint high = {box.x + box.width + MAX(spec->move_x, 0),
                    box.y + box.height + MAX(spec->move_y, 0)};
    for (int32_t i = 0; i < spec->route_length; i++) {
        low = (EdPoint){MIN(low.x, spec->route[i].x), MIN(low.y, spec->route[i].y)};
        high = (EdPoint){MAX(high.x, spec->route[i].x), MAX(high.y, spec->route[i].y)};
    }
    return (EdBox){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void draw_route(cairo_t *cr, const EdView *view, const chf_spec *spec, EdColour colour)
{
    const int32_t count = spec->route_length;
    for (int32_t leg = 0; leg < (spec->route_loops ? count : count - 1); leg++) {
        const chf_pixel from = spec->route[leg], to = spec->route[(leg + 1) % count];
        ed_path_line(cr, view, (EdPoint){from.x, from.y}, (EdPoint){to.x, to.y});
    }
    ed_stroke_outlined(cr, view, colour, 1.5);
    for (int32_t i = 0; i < count; i++) {
        const EdPoint at = ed_view_to_widget(view, spec->route[i].x, spec->route[i].y);
        if (ed_view_shows(view, (EdPoint){spec->route[i].x, spec->route[i].y}, 0))
            cairo_rectangle(cr, round(at.x) - 2, round(at.y) - 2, 4, 4);
    }
    ed_fill_outlined(cr, view, colour);
}

/* As lines, which are cut to the view: at a high zoom the circle is too large for cairo. */
static void draw_range(cairo_t *cr, const EdView *view, EdPoint centre, double range,
                       EdColour colour)
{
    for (int side = 0; side < CIRCLE_SIDES; side++) {
        const double from = 2 * G_PI * side / CIRCLE_SIDES, to = from + 1.2 * G_PI / CIRCLE_SIDES;
        ed_path_line(cr, view,
                     (EdPoint){centre.x + range * cos(from), centre.y + range * sin(from)},
                     (EdPoint){centre.x + range * cos(to), centre.y + range * sin(to)});
    }
    ed_set_colour(cr, ed_colour_fade(colour, 0.8));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

/* A ramp is tinted more strongly towards its high end, where its arrow points. */
static void draw_ramp(cairo_t *cr, const EdView *view, const chf_spec *spec, EdColour colour)
{
    const EdBox box = ed_box_of_rect(spec->box);
    const EdPoint centre = ed_box_centre(box);
    const double up = spec->z_height_end >= spec->z_height ? 0.3 : -0.3;
    const EdPoint half = {spec->ramp == CHF_RAMP_X ? up * box.width : 0,
                          spec->ramp == CHF_RAMP_Y ? up * box.height : 0};
    for (int band = 1; band < 4; band++) {
        const double cut_x = half.x != 0 ? box.width * band / 4 : 0;
        const double cut_y = half.y != 0 ? box.height * band / 4 : 0;
        ed_path_box(cr, view,
                    (EdBox){box.x + (up > 0 ? cut_x : 0), box.y + (up > 0 ? cut_y : 0),
                            box.width - cut_x, box.height - cut_y});
        ed_set_colour(cr, ed_colour_fade(colour, 0.25));
        cairo_fill(cr);
    }
    draw_arrow(cr, view, (EdPoint){centre.x - half.x, centre.y - half.y},
               (EdPoint){centre.x + half.x, centre.y + half.y}, ed_ink(view, ED_INK_TEXT));
}

/* The figure of a character whose hitbox is `box`, unless it is too small or too large to draw. */
static bool draw_figure_in(cairo_t *cr, const EdView *view, const chf_grid *grid,
                           const chf_spec *spec, EdBox box, double alpha, chf_pixel facing)
{
    const EdBox shown = ed_view_box_to_widget(view, box);
    const EdPoint centre = ed_box_centre(shown);
    const double size = fmin(shown.width, shown.height) * 0.86;
    if (ed_spec_is_zone(spec) || ed_spec_is_boxy(spec, grid) || size <= 5 ||
        fmax(shown.width, shown.height) >= LARGEST_FIGURE)
        return false;
    ed_draw_figure(cr, spec, (EdBox){centre.x - size / 2, centre.y - size / 2, size, size},
                   ed_colour_fade(ed_colour_of_spec(view, spec), alpha), facing);
    return true;
}

static void draw_shape(cairo_t *cr, const EdView *view, const chf_grid *grid, const chf_spec *spec)
{
    const EdColour colour = ed_colour_of_spec(view, spec);
    const EdBox box = ed_box_of_rect(spec->box);
    const bool is_zone = ed_spec_is_zone(spec);
    const bool is_block = spec->kind == CHF_BLOCK || spec->kind == CHF_COUNTER;
    if (spec->route_length > 0)
        draw_route(cr, view, spec, colour);
    if (ed_spec_is_guard(spec))
        draw_range(cr, view, ed_box_centre(box), spec->range, colour);

    ed_path_box(cr, view, box);
    ed_set_colour(cr, ed_colour_fade(colour, is_block && spec->ramp == CHF_FLAT ? 0.55 : 0.18));
    cairo_fill_preserve(cr);
    if (is_zone) {
        ed_stroke_dashed(cr, view, colour);
    } else {
        ed_set_colour(cr, is_block && !view->dark ? ed_colour_shade(colour, -0.3) : colour);
        cairo_set_line_width(cr, 1.5);
        cairo_stroke(cr);
    }

    draw_figure_in(cr, view, grid, spec, box, spec->kind == CHF_PLAYER ? 0.55 : 1,
                   (chf_pixel){0, 1});
    if (spec->ramp != CHF_FLAT)
        draw_ramp(cr, view, spec, colour);
    if (spec->move_x != 0 || spec->move_y != 0) {
        ed_path_box(cr, view, travelled(spec));
        ed_stroke_dashed(cr, view, colour);
        draw_arrow(cr, view, ed_box_centre(box), ed_box_centre(travelled(spec)), colour);
    }
}

static void append_height(GString *text, const char *before, double z)
{
    char number[CHF_NUMBER_SIZE];
    g_string_append(text, before);
    g_string_append(text, chf_number_format(round(z * 100) / 100, number));
}

/* "z 16" is a top, "z 0 → 16" a ramp, "z 40–48" a bridge, and "↕ 32" a lift's travel. */
static void append_heights(GString *text, const chf_spec *spec)
{
    const double top = spec->z + spec->z_height;
    if (spec->kind != CHF_BLOCK) {
        append_height(text, "z ", spec->z);
    } else if (spec->ramp != CHF_FLAT) {
        append_height(text, "z ", top);
        append_height(text, " → ", spec->z + spec->z_height_end);
    } else {
        append_height(text, "z ", spec->z > 0 ? spec->z : top);
        if (spec->z > 0)
            append_height(text, "–", top);
    }
    if (spec->move_z != 0)
        append_height(text, " ↕ ", spec->move_z);
}

static void draw_labels(cairo_t *cr, const EdView *view, const chf_spec *spec, const char *name)
{
    const EdBox box = ed_view_box_to_widget(view, ed_box_of_rect(spec->box));
    const EdColour colour = ed_ink(view, ED_INK_TEXT);
    if (fmax(box.width, box.height) < SMALLEST_LABELLED)
        return;
    if (*name)
        ed_draw_label(cr, view, (EdPoint){box.x + box.width / 2, box.y + 3}, ED_LABEL_ABOVE, colour,
                      name);
    /* A block's label lies on it, and would bury a small one and its neighbours. */
    if (spec->kind == CHF_BLOCK ? box.width >= NARROWEST_BLOCK_LABELLED : spec->z != 0) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_heights(text, spec);
        ed_draw_label(cr, view, (EdPoint){box.x + box.width / 2, box.y + box.height + 3},
                      spec->kind == CHF_BLOCK ? ED_LABEL_ABOVE : ED_LABEL_BELOW, colour, text->str);
    }
}

static bool is_shown(const chf_object *object)
{
    return object && object->visible && object->layer && object->layer->shown.visible;
}

static void draw_goal(cairo_t *cr, const EdView *view, const chf_goal *goal)
{
    const EdBox box = ed_box_of_rect(goal->box), shown = ed_view_box_to_widget(view, box);
    const double height = goal->is_point ? 16 : CLAMP(shown.height * 0.6, 8, 28);
    const EdPoint centre = ed_box_centre(shown);
    if (!goal->is_point) {
        ed_path_box(cr, view, box);
        ed_stroke_dashed(cr, view,
                         ed_ink(view, goal->expects_reachable ? ED_INK_GOOD : ED_INK_OBJECT));
    }
    if (ed_view_shows(view, ed_box_centre(box), 0))
        ed_draw_flag(cr, view, (EdPoint){centre.x, centre.y + height / 2}, height,
                     goal->expects_reachable);
}

static void draw_goals(cairo_t *cr, const EdView *view, const chf_level *level)
{
    const EdBox visible = ed_view_visible_box(view);
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    for (size_t i = 0; i < level->goal_count; i++)
        if (ed_boxes_meet(visible, ed_box_of_rect(level->goals[i].box)) &&
            is_shown(level->goals[i].object))
            g_ptr_array_add(goals, (void *)&level->goals[i]);

    if (goals->len > ED_CROWD) {
        EdSpecks specks = ed_specks_begin(view);
        for (guint i = 0; i < goals->len; i++)
            ed_specks_add(&specks, ((const chf_goal *)goals->pdata[i])->box,
                          ed_ink(view, ED_INK_GOOD));
        ed_specks_finish(&specks, cr);
        return;
    }
    for (guint i = 0; i < goals->len; i++) {
        const chf_goal *goal = goals->pdata[i];
        const EdBox box = ed_view_box_to_widget(view, ed_box_of_rect(goal->box));
        draw_goal(cr, view, goal);
        if (*goal->name && goals->len <= MOST_LABELS && box.width >= SMALLEST_LABELLED)
            ed_draw_label(cr, view, (EdPoint){box.x + box.width / 2, box.y + 3}, ED_LABEL_ABOVE,
                          ed_ink(view, ED_INK_TEXT), goal->name);
    }
}

static void draw_faults(cairo_t *cr, const EdView *view, const chf_level *level)
{
    for (size_t i = 0, drawn = 0; i < level->fault_count && drawn < MOST_LABELS; i++) {
        const chf_fault *fault = &level->faults[i];
        if (!ed_view_shows(view, (EdPoint){fault->place.x, fault->place.y}, 0) ||
            !is_shown(fault->object))
            continue;
        ed_draw_label(cr, view, ed_view_to_widget(view, fault->place.x, fault->place.y + 8),
                      ED_LABEL_BELOW, ed_ink(view, ED_INK_BAD), fault->message);
        drawn++;
    }
}

/* Where the preview has taken a patrol or a platform: a guard's sight starts there. */
static void draw_ghost(cairo_t *cr, const EdView *view, const chf_world *world, int32_t index)
{
    const chf_spec *spec = chf_world_spec(world, index);
    const chf_body body = chf_world_body(world, index);
    const EdBox box = ed_box_of_rect(body.mover.box);
    if ((spec->route_length == 0 && !chf_spec_is_platform(spec)) ||
        (box.x == spec->box.x && box.y == spec->box.y) ||
        draw_figure_in(cr, view, chf_world_grid(world), spec, box, 0.7, body.facing))
        return;
    ed_path_box(cr, view, box);
    ed_set_colour(cr, ed_colour_fade(ed_colour_of_spec(view, spec), 0.4));
    cairo_fill(cr);
}

/* Blocks go under everything else, and labels over it. */
static void draw_specs(cairo_t *cr, const EdView *view, EdPlaytest *playtest,
                       const int32_t *indices, int32_t count)
{
    const chf_level *level = ed_playtest_get_level(playtest);
    const chf_grid *grid = chf_world_grid(ed_playtest_get_world(playtest));
    for (int blocks = 1; blocks >= 0; blocks--)
        for (int32_t i = 0; i < count; i++)
            if ((level->specs[indices[i]].kind == CHF_BLOCK) == blocks)
                draw_shape(cr, view, grid, &level->specs[indices[i]]);
    for (int32_t i = 0; i < count; i++)
        draw_ghost(cr, view, ed_playtest_get_world(playtest), indices[i]);
    for (int32_t i = 0; i < count && count <= MOST_LABELS; i++)
        draw_labels(cr, view, &level->specs[indices[i]], level->origins[indices[i]].name);
}

void ed_draw_markers(cairo_t *cr, const EdView *view, EdPlaytest *playtest)
{
    const chf_level *level = ed_playtest_get_level(playtest);
    const EdBox visible = ed_view_visible_box(view);
    g_autofree int32_t *indices = g_new(int32_t, (size_t)level->count);
    int32_t count = 0;
    for (int32_t i = 0; i < level->count; i++)
        if (ed_boxes_meet(visible, extent_of(&level->specs[i])) &&
            is_shown(level->origins[i].object))
            indices[count++] = i;

    cairo_save(cr);
    cairo_new_path(cr);
    if (count > ED_CROWD) {
        EdSpecks specks = ed_specks_begin(view);
        for (int32_t i = 0; i < count; i++)
            ed_specks_add(&specks, level->specs[indices[i]].box,
                          ed_colour_of_spec(view, &level->specs[indices[i]]));
        ed_specks_finish(&specks, cr);
    } else {
        draw_specs(cr, view, playtest, indices, count);
    }
    draw_goals(cr, view, level);
    draw_faults(cr, view, level);
    cairo_restore(cr);
}

void ed_draw_character_marker(cairo_t *cr, const EdView *view, EdPlaytest *playtest)
{
    const chf_world *world = ed_playtest_get_world(playtest);
    const chf_body player = chf_world_body(world, 0);
    const EdBox box = ed_box_of_rect(player.mover.box), shown = ed_view_box_to_widget(view, box);
    const EdPoint centre = ed_box_centre(shown);
    const EdColour colour = ed_ink(view, ED_INK_PLAYER);
    const double size =
        CLAMP(fmin(shown.width, shown.height) - 3, 2 * MARKER_RADIUS, LARGEST_FIGURE);
    if (!ed_boxes_meet(ed_box_grow(ed_view_visible_box(view), MARKER_RADIUS / view->zoom), box))
        return;

    cairo_save(cr);
    cairo_new_path(cr);
    if (fmax(shown.width, shown.height) > size) {
        ed_path_box(cr, view, box);
        ed_stroke_outlined(cr, view, colour, 1);
    }
    if (fabs(centre.x) < view->width + size && fabs(centre.y) < view->height + size)
        ed_draw_figure(cr, chf_world_spec(world, 0),
                       (EdBox){centre.x - size / 2, centre.y - size / 2, size, size}, colour,
                       player.facing);
    cairo_restore(cr);
}
