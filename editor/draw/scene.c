#include "draw/scene.h"

#include "draw/figures.h"
#include "draw/specks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In map px. Nothing is drawn higher than HIGHEST, which bounds how far below the view to look. */
#define HIGHEST 320.0
#define COUNTER_HEIGHT 10.0
#define RAMP_STRIPE 8.0

/* How much of its height a figure shows above its hitbox. */
#define STATURE 0.4

typedef struct {
    int32_t index;
    const chf_spec *spec;
    chf_body body;
    EdBox outline; /* what it covers on screen, in map px */
    bool visited;
} Item;

typedef struct {
    cairo_t *cr;
    const EdView *view;
    const chf_world *world;
    chf_rect near; /* the ground from which anything could show */
    Item *items;
    int32_t count;
    const Item *player; /* once it is drawn */
    bool player_is_hidden;
} Scene;

static double rise(double z)
{
    return CLAMP(z, 0, HIGHEST);
}

static EdBox raised(chf_rect rect, double z)
{
    return (EdBox){rect.x, rect.y - rise(z), rect.width, rect.height};
}

static EdPoint project(const Scene *scene, double x, double y, double z)
{
    return ed_view_to_widget(scene->view, x, y - rise(z));
}

/* Keeps the coordinates of a huge box within what cairo can hold. */
static chf_rect near_part(const Scene *scene, chf_rect rect)
{
    const chf_rect near = scene->near;
    const int32_t x = MAX(rect.x, near.x), y = MAX(rect.y, near.y);
    return (chf_rect){x, y, MIN(rect.x + rect.width, near.x + near.width) - x,
                      MIN(rect.y + rect.height, near.y + near.height) - y};
}

static double top_at(const Scene *scene, const Item *item, int32_t x, int32_t y)
{
    if (item->spec->kind == CHF_COUNTER)
        return COUNTER_HEIGHT;
    return chf_world_top(scene->world, item->index, (chf_rect){x, y, 0, 0});
}

/* ---- Blocks ---- */

static void fill_face(const Scene *scene, const EdPoint corners[4], EdColour fill, EdColour edge)
{
    for (int i = 0; i < 4; i++)
        cairo_line_to(scene->cr, corners[i].x, corners[i].y);
    cairo_close_path(scene->cr);
    ed_set_colour(scene->cr, fill);
    cairo_fill_preserve(scene->cr);
    ed_set_colour(scene->cr, edge);
    cairo_set_line_width(scene->cr, 1);
    cairo_stroke(scene->cr);
}

static EdPoint top_point(const Scene *scene, const Item *item, int32_t x, int32_t y)
{
    return project(scene, x, y, top_at(scene, item, x, y));
}

/* Lines of equal height, like the slats of a gangway. */
static void draw_stripes(const Scene *scene, const Item *item, chf_rect rect, EdColour colour)
{
    const bool along_x = item->spec->ramp == CHF_RAMP_X;
    const chf_rect box = item->body.mover.box;
    const int32_t gap = (int32_t)ceil(RAMP_STRIPE / fmin(scene->view->zoom, 1));
    const int32_t first =
        along_x ? rect.x - (rect.x - box.x) % gap : rect.y - (rect.y - box.y) % gap;
    const int32_t right = rect.x + rect.width, bottom = rect.y + rect.height;
    for (int32_t at = first + gap; at < (along_x ? right : bottom); at += gap) {
        const EdPoint from = top_point(scene, item, along_x ? at : rect.x, along_x ? rect.y : at);
        const EdPoint to = top_point(scene, item, along_x ? at : right, along_x ? bottom : at);
        cairo_move_to(scene->cr, from.x, from.y);
        cairo_line_to(scene->cr, to.x, to.y);
    }
    ed_set_colour(scene->cr, colour);
    cairo_stroke(scene->cr);
}

/* Higher tops are lighter. */
static void draw_block(const Scene *scene, const Item *item)
{
    const chf_rect rect = near_part(scene, item->body.mover.box);
    const int32_t right = rect.x + rect.width, bottom = rect.y + rect.height;
    const EdPoint top[] = {
        top_point(scene, item, rect.x, rect.y), top_point(scene, item, right, rect.y),
        top_point(scene, item, right, bottom), top_point(scene, item, rect.x, bottom)};
    const EdPoint front[] = {top[3], top[2], project(scene, right, bottom, item->body.z),
                             project(scene, rect.x, bottom, item->body.z)};
    const double height =
        (top_at(scene, item, rect.x, rect.y) + top_at(scene, item, right, bottom)) / 2;
    const EdColour colour = ed_colour_of_spec(scene->view, item->spec);
    const EdColour edge = ed_colour_shade(colour, -0.55);
    fill_face(scene, front, ed_colour_shade(colour, -0.3), edge);
    fill_face(scene, top, ed_colour_shade(colour, 0.1 + 0.55 * CLAMP(height / 96, 0, 1)), edge);
    if (item->spec->kind == CHF_BLOCK && item->spec->ramp != CHF_FLAT)
        draw_stripes(scene, item, rect, ed_colour_fade(edge, 0.35));
}

static void draw_block_shadows(const Scene *scene)
{
    for (int32_t i = 0; i < scene->count; i++) {
        const Item *item = &scene->items[i];
        const EdBox box = ed_box_of_rect(item->body.mover.box);
        if (item->spec->kind != CHF_BLOCK && item->spec->kind != CHF_COUNTER)
            continue;
        ed_path_box(scene->cr, scene->view,
                    item->body.z > 0 ? box : (EdBox){box.x, box.y + box.height, box.width, 3});
        cairo_set_source_rgba(scene->cr, 0, 0, 0, 0.22);
        cairo_fill(scene->cr);
    }
}

/* ---- Characters ---- */

static EdBox figure_box(const Item *item)
{
    EdBox box = raised(item->body.mover.box, item->body.z);
    const double stature =
        item->spec->kind == CHF_VEHICLE ? 0 : rise(item->spec->z_height) * STATURE;
    box.y -= stature;
    box.height += stature;
    return box;
}

static void draw_shadow(const Scene *scene, const Item *item)
{
    const EdBox box =
        ed_view_box_to_widget(scene->view, raised(item->body.mover.box, item->body.floor_z));
    const double size = 1.1 / (1 + (item->body.z - item->body.floor_z) / 160);
    const double width = box.width * size, height = box.height * size * 0.7;
    ed_path_rounded(scene->cr,
                    (EdBox){box.x + (box.width - width) / 2, box.y + box.height * 0.72 - height / 2,
                            width, height},
                    height / 2);
    cairo_set_source_rgba(scene->cr, 0, 0, 0, 0.28);
    cairo_fill(scene->cr);
}

static void draw_character(const Scene *scene, const Item *item, double alpha)
{
    const EdView *view = scene->view;
    EdBox box = ed_view_box_to_widget(view, figure_box(item));
    const int32_t vehicle = item->index == 0 ? chf_world_vehicle(scene->world) : CHF_NOBODY;
    if (vehicle != CHF_NOBODY) {
        const chf_spec *spec = chf_world_spec(scene->world, vehicle);
        ed_draw_figure(scene->cr, spec,
                       ed_view_box_to_widget(view, raised(item->body.mover.box, item->body.z)),
                       ed_colour_fade(ed_colour_of_spec(view, spec), alpha), item->body.facing);
        const double size = fmin(box.width, box.height) * 0.55;
        box = (EdBox){box.x + (box.width - size) / 2, box.y + box.height * 0.65 - size * 1.15, size,
                      size * 1.15};
    }
    ed_draw_figure(scene->cr, item->spec, box,
                   ed_colour_fade(ed_colour_of_spec(view, item->spec), alpha), item->body.facing);
    if (item->body.sees_player)
        ed_draw_label(scene->cr, view, (EdPoint){box.x + box.width / 2, box.y}, ED_LABEL_ABOVE,
                      ed_ink(view, ED_INK_BAD), "!");
}

static void draw_area(const Scene *scene, EdBox box, EdColour colour, double tint)
{
    static const double dashes[] = {4, 3};
    ed_path_box(scene->cr, scene->view, ed_box_grow(box, -0.5 / scene->view->zoom));
    ed_set_colour(scene->cr, ed_colour_fade(colour, tint));
    cairo_fill_preserve(scene->cr);
    ed_set_colour(scene->cr, colour);
    cairo_set_line_width(scene->cr, 1);
    cairo_set_dash(scene->cr, dashes, G_N_ELEMENTS(dashes), 0);
    cairo_stroke(scene->cr);
    cairo_set_dash(scene->cr, NULL, 0, 0);
}

/* Only a box can be cut to the view. */
static bool is_boxy(const Scene *scene, const Item *item)
{
    const chf_rect box = item->body.mover.box;
    return box.width > scene->near.width || box.height > scene->near.height ||
           ed_spec_is_boxy(item->spec, chf_world_grid(scene->world));
}

static void draw_item(Scene *scene, const Item *item)
{
    if (ed_spec_is_zone(item->spec)) {
        draw_area(scene, item->outline, ed_colour_of_spec(scene->view, item->spec), 0.14);
    } else if (is_boxy(scene, item)) {
        draw_block(scene, item);
        scene->player_is_hidden |=
            scene->player && ed_boxes_meet(item->outline, ed_box_grow(scene->player->outline, -1));
    } else {
        draw_shadow(scene, item);
        draw_character(scene, item, 1);
        scene->player = item->index == 0 ? item : scene->player;
    }
}

/* ---- Order ---- */

/* Of two that overlap on screen, the farther one is behind; or else the lower one. */
static bool is_behind(const Item *a, const Item *b)
{
    const chf_rect first = a->body.mover.box, second = b->body.mover.box;
    if (first.x >= second.x + second.width || second.x >= first.x + first.width ||
        !ed_boxes_meet(a->outline, b->outline))
        return false;
    if (first.y + first.height <= second.y || second.y + second.height <= first.y)
        return first.y < second.y;
    if (a->body.z != b->body.z)
        return a->body.z < b->body.z;
    const int a_rank = a->spec->kind == CHF_BLOCK ? 0 : ed_spec_is_zone(a->spec) ? 1 : 2;
    const int b_rank = b->spec->kind == CHF_BLOCK ? 0 : ed_spec_is_zone(b->spec) ? 1 : 2;
    if (a_rank != b_rank)
        return a_rank < b_rank;
    if (a_rank == 0 && a->spec->z_height != b->spec->z_height)
        return a->spec->z_height < b->spec->z_height;
    const int32_t lead = second.y + second.height - first.y - first.height;
    return lead != 0 ? lead > 0 : a->index > b->index;
}

/* No single key sorts boxes of different sizes rightly, so each waits for all that are behind it.
 */
static void draw_in_order(Scene *scene, Item *item)
{
    if (item->visited)
        return;
    item->visited = true;
    for (Item *other = scene->items; other < scene->items + scene->count; other++)
        if (!other->visited && is_behind(other, item))
            draw_in_order(scene, other);
    draw_item(scene, item);
}

static Item item_of(const Scene *scene, int32_t index)
{
    Item item = {index, chf_world_spec(scene->world, index),
                 .body = chf_world_body(scene->world, index)};
    const chf_rect box = item.body.mover.box;
    const double top = ed_spec_is_zone(item.spec)
                           ? item.body.z
                           : fmax(top_at(scene, &item, box.x, box.y),
                                  top_at(scene, &item, box.x + box.width, box.y + box.height));
    item.outline = raised(box, top);
    item.outline.height += rise(top) - rise(item.body.z);
    return item;
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void draw_bodies(Scene *scene)
{
    const int32_t total = chf_world_count(scene->world);
    g_autofree int32_t *indices = g_new(int32_t, (size_t)total);
    const int32_t found = chf_world_find(scene->world, scene->near, indices, total);
    if (found > ED_CROWD) {
        EdSpecks specks = ed_specks_begin(scene->view);
        for (int32_t i = 0; i < found; i++)
            ed_specks_add(&specks, chf_world_body(scene->world, indices[i]).mover.box,
                          ed_colour_of_spec(scene->view, chf_world_spec(scene->world, indices[i])));
        ed_specks_finish(&specks, scene->cr);
        const Item player = item_of(scene, 0);
        draw_item(scene, &player);
        scene->player = NULL;
        return;
    }

    qsort(indices, (size_t)found, sizeof *indices, compare_indices);
    g_autofree Item *items = g_new(Item, (size_t)found);
    scene->items = items;
    for (int32_t i = 0; i < found; i++)
        if (indices[i] != chf_world_vehicle(scene->world))
            items[scene->count++] = item_of(scene, indices[i]);
    draw_block_shadows(scene);
    for (int32_t i = 0; i < scene->count; i++)
        draw_in_order(scene, &items[i]);
    if (scene->player_is_hidden)
        draw_character(scene, scene->player, 0.3);
}

/* ---- Overlays ---- */

static void draw_goals(const Scene *scene, const chf_level *level)
{
    const EdBox visible = ed_view_visible_box(scene->view);
    for (size_t i = 0, drawn = 0; i < level->goal_count && drawn < ED_CROWD; i++) {
        const chf_rect box = level->goals[i].box;
        if (!level->goals[i].expects_reachable || !ed_boxes_meet(visible, ed_box_of_rect(box)))
            continue;
        const chf_rect spot = {box.x + box.width / 2, box.y + box.height / 2, 1, 1};
        int32_t under[8];
        const int32_t count = chf_world_find(scene->world, spot, under, G_N_ELEMENTS(under));
        double z = 0;
        for (int32_t n = 0; n < MIN(count, (int32_t)G_N_ELEMENTS(under)); n++)
            if (chf_world_spec(scene->world, under[n])->kind == CHF_BLOCK)
                z = fmax(z, chf_world_top(scene->world, under[n], spot));
        ed_draw_flag(scene->cr, scene->view, project(scene, spot.x, spot.y, z),
                     CLAMP(20 * scene->view->zoom, 8, 64), true);
        drawn++;
    }
}

static void draw_examined(const Scene *scene, const chf_trace *trace)
{
    const chf_grid *grid = chf_world_grid(scene->world);
    for (size_t i = 0; i < trace->count; i++) {
        const chf_area cell = {trace->cells[i].column, trace->cells[i].row, 1, 1};
        ed_path_box(scene->cr, scene->view,
                    ed_area_box(cell, chf_grid_cell_width(grid), chf_grid_cell_height(grid)));
    }
    ed_set_ink(scene->cr, scene->view, ED_INK_WARNING, 0.25);
    cairo_fill_preserve(scene->cr);
    ed_set_ink(scene->cr, scene->view, ED_INK_WARNING, 0.9);
    cairo_set_line_width(scene->cr, 1);
    cairo_stroke(scene->cr);
}

static void draw_hitbox(const Scene *scene, const chf_body *player)
{
    const EdBox box = raised(player->mover.box, player->floor_z);
    ed_path_box(scene->cr, scene->view, box);
    ed_set_ink(scene->cr, scene->view, ED_INK_TEXT, 0.75);
    cairo_set_line_width(scene->cr, 1);
    cairo_stroke(scene->cr);
    if (player->z > 0) {
        char height[CHF_NUMBER_SIZE];
        g_autofree char *text =
            g_strconcat("z ", chf_number_format(round(player->z * 10) / 10, height), NULL);
        ed_draw_label(scene->cr, scene->view,
                      ed_view_to_widget(scene->view, box.x + box.width / 2, box.y + box.height),
                      ED_LABEL_BELOW, ed_ink(scene->view, ED_INK_TEXT), text);
    }

    const chf_pixel normal = player->mover.normal;
    const double length = hypot(normal.x, normal.y);
    if (length == 0)
        return;
    const EdPoint centre = ed_box_centre(box);
    const EdPoint contact =
        ed_view_to_widget(scene->view, centre.x - CLAMP(normal.x, -1, 1) * box.width / 2,
                          centre.y - CLAMP(normal.y, -1, 1) * box.height / 2);
    const EdColour colour = ed_ink(scene->view, ED_INK_ACCENT);
    const double reach = 16 + hypot(box.width, box.height) * fmin(scene->view->zoom, 4);
    ed_path_arrow(
        scene->cr, contact,
        (EdPoint){contact.x + reach * normal.x / length, contact.y + reach * normal.y / length});
    ed_stroke_outlined(scene->cr, scene->view, colour, 1.5);
    cairo_arc(scene->cr, contact.x, contact.y, 3, 0, 2 * G_PI);
    ed_fill_outlined(scene->cr, scene->view, colour);
}

/* Rings a body, and returns the widget point above it. */
static EdPoint ring(const Scene *scene, int32_t index, EdInk ink)
{
    const Item item = item_of(scene, index);
    const bool is_figure = !ed_spec_is_zone(item.spec) && !is_boxy(scene, &item);
    const EdBox box =
        ed_box_grow(is_figure ? figure_box(&item) : item.outline, 2 / scene->view->zoom);
    ed_path_box(scene->cr, scene->view, box);
    ed_stroke_outlined(scene->cr, scene->view, ed_ink(scene->view, ink), 1.5);
    return ed_view_to_widget(scene->view, box.x + box.width / 2, box.y);
}

static void draw_action(const Scene *scene, const chf_body *player)
{
    if (chf_world_vehicle(scene->world) != CHF_NOBODY || chf_world_count(scene->world) == 1)
        return;
    draw_area(scene, raised(chf_world_action_area(scene->world), player->z),
              ed_colour_fade(ed_ink(scene->view, ED_INK_ACCENT), 0.8), 0.15);
    const int32_t target = chf_world_action_target(scene->world);
    if (target != CHF_NOBODY)
        ring(scene, target, ED_INK_ACCENT);
}

static void draw_fired(const Scene *scene, const EdLogEntry *entry)
{
    const EdView *view = scene->view;
    EdPoint at = {view->width / 2.0, 0};
    for (int32_t i = 1; i < chf_world_count(scene->world); i++) {
        if (chf_world_spec(scene->world, i)->id == entry->object) {
            at = ring(scene, i, ED_INK_WARNING);
            break;
        }
    }
    const char *const *triggers =
        chf_class_find_property(chf_class_get(CHF_CLASS_EVENT), "trigger")->choices;
    g_autofree char *title = g_strdup_printf("%s · %s", *entry->name ? entry->name : _("event"),
                                             triggers[entry->trigger]);
    at = (EdPoint){CLAMP(at.x, 0, view->width), CLAMP(at.y, 0, view->height)};
    ed_draw_label(scene->cr, view, at, ED_LABEL_ABOVE, ed_ink(view, ED_INK_WARNING), title);
    if (*entry->message)
        ed_draw_label(scene->cr, view, (EdPoint){view->width / 2.0, view->height - 4},
                      ED_LABEL_ABOVE, ed_ink(view, ED_INK_TEXT), entry->message);
}

void ed_draw_scene(cairo_t *cr, const EdView *view, EdPlaytest *playtest, EdSceneFlags flags)
{
    const EdBox box = ed_box_grow(ed_view_visible_box(view), 8);
    const double limit = 4.0 * CHF_MAX_PIXEL;
    const double left = CLAMP(box.x, -limit, limit), top = CLAMP(box.y, -limit, limit);
    Scene scene = {
        .cr = cr,
        .view = view,
        .world = ed_playtest_get_world(playtest),
        .near = {(int32_t)left, (int32_t)top, (int32_t)fmin(box.width, 2 * limit),
                 (int32_t)(fmin(box.height, 2 * limit) + HIGHEST)},
    };
    const chf_body player = chf_world_body(scene.world, 0);

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (flags & ED_SCENE_EXAMINED)
        draw_examined(&scene, ed_playtest_get_examined(playtest));
    draw_bodies(&scene);
    draw_goals(&scene, ed_playtest_get_level(playtest));
    if (flags & ED_SCENE_ACTION)
        draw_action(&scene, &player);
    if (flags & ED_SCENE_HITBOX)
        draw_hitbox(&scene, &player);
    if (ed_playtest_get_fired(playtest))
        draw_fired(&scene, ed_playtest_get_fired(playtest));
    cairo_restore(cr);
}
