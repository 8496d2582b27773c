#include "tools/probe.h"

#include "draw/ink.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_EXAMINED = 8192,
    /* In widget px. */
    END_RADIUS = 5,
    CROSS_RADIUS = 5,
    NORMAL_LENGTH = 30,
    ARROW_HEAD = 6,
    LABEL_RISE = 24,
};

typedef enum {
    HOLDING_NOTHING,
    HOLDING_START,
    HOLDING_END,
} Holding;

struct _EdProbe {
    GObject parent;
    EdPlaytest *playtest;
    EdPoint start, end;
    gboolean placed, pinned;

    Holding holding;
    EdPoint pressed;
    bool dragged;

    EdProbeResult result;
    char *status;
};

G_DEFINE_FINAL_TYPE(EdProbe, ed_probe, G_TYPE_OBJECT)

enum {
    PROP_PINNED = 1,
    PROP_PLACED,
    PROP_STATUS,
    PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static chf_point to_fixed(EdPoint point)
{
    return (chf_point){(chf_fixed)lround(CLAMP(point.x, -CHF_MAX_PIXEL, CHF_MAX_PIXEL) * CHF_PX),
                       (chf_fixed)lround(CLAMP(point.y, -CHF_MAX_PIXEL, CHF_MAX_PIXEL) * CHF_PX)};
}

/* To as many as two decimals. */
static double shown(double value)
{
    return round(value * 100) / 100 + 0.0;
}

static char *describe(const EdProbeResult *result)
{
    const EdPoint at = ed_point_of_fixed(result->hit.point);
    if (!result->blocked)
        return g_strdup_printf(_("probe clear for %.0f px"), result->distance);
    return g_strdup_printf(_("probe blocked at %.10g, %.10g after %.0f px"), shown(at.x),
                           shown(at.y), result->distance);
}

/* That of a saved probe, so that keeping this one does not change its answer. */
static double height(void)
{
    double z = 0;
    chf_number_parse(chf_class_find_property(chf_class_get(CHF_CLASS_PROBE), "z")->fallback, &z);
    return z;
}

static void update(EdProbe *self)
{
    if (self->pinned)
        self->start = ed_playtest_get_centre(self->playtest);
    EdProbeResult result = {.line = {to_fixed(self->start), to_fixed(self->end)}};
    if (self->placed) {
        result.blocked =
            chf_world_line_hits(ed_playtest_get_world(self->playtest), result.line.from,
                                result.line.to, height(), &result.hit);
        const EdPoint from = ed_point_of_fixed(result.line.from);
        const EdPoint to = ed_point_of_fixed(result.blocked ? result.hit.point : result.line.to);
        result.distance = hypot(to.x - from.x, to.y - from.y);
    }
    const bool moved =
        self->placed && memcmp(&result.line, &self->result.line, sizeof(chf_line)) != 0;
    self->result = result;

    g_autofree char *status = self->placed ? describe(&result) : g_strdup("");
    const bool differs = !g_str_equal(status, self->status);
    if (differs) {
        g_free(self->status);
        self->status = g_steal_pointer(&status);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_STATUS]);
    }
    if (differs || moved)
        g_signal_emit_by_name(self, "changed");
}

static void set_flag(EdProbe *self, int property, gboolean value)
{
    gboolean *flag = property == PROP_PINNED ? &self->pinned : &self->placed;
    const bool differs = *flag != value;
    *flag = value;
    update(self);
    if (differs) {
        g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
        g_signal_emit_by_name(self, "changed");
    }
}

EdProbe *ed_probe_new(EdPlaytest *playtest)
{
    EdProbe *self = g_object_new(ED_TYPE_PROBE, NULL);
    self->playtest = g_object_ref(playtest);
    g_signal_connect_object(playtest, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    return self;
}

/* ---- The pointer ---- */

/* Whole px, or as fine a part of one as the zoom lets the user aim at. */
static EdPoint aim(const EdPointer *pointer, EdPoint point)
{
    const double steps = exp2(CLAMP(floor(log2(pointer->zoom)), 0, 8));
    return (EdPoint){round(point.x * steps) / steps, round(point.y * steps) / steps};
}

static EdPoint aim_from(const EdPointer *pointer, EdPoint other)
{
    if (!(pointer->modifiers & ED_SHIFT))
        return aim(pointer, ed_pointer_point(pointer));
    const EdPoint run = aim(pointer, (EdPoint){pointer->x - other.x, pointer->y - other.y});
    const double length = fmax(fabs(run.x), fabs(run.y));
    const double steep = tan(G_PI / 8) * length;
    return (EdPoint){other.x + (fabs(run.x) < steep ? 0 : copysign(length, run.x)),
                     other.y + (fabs(run.y) < steep ? 0 : copysign(length, run.y))};
}

static Holding end_under(const EdProbe *self, const EdPointer *pointer)
{
    const double to_start = ed_pointer_distance(pointer, self->start);
    const double to_end = ed_pointer_distance(pointer, self->end);
    if (!self->placed || fmin(to_start, to_end) > ED_GRAB_DISTANCE + END_RADIUS)
        return HOLDING_NOTHING;
    return to_end <= to_start ? HOLDING_END : HOLDING_START;
}

static bool is_on_character(const EdProbe *self, const EdPointer *pointer)
{
    return ed_pointer_distance(pointer, ed_playtest_get_centre(self->playtest)) <=
           ED_GRAB_DISTANCE + END_RADIUS;
}

gboolean ed_probe_is_over_end(EdProbe *self, const EdPointer *pointer)
{
    return end_under(self, pointer) != HOLDING_NOTHING;
}

void ed_probe_press(EdProbe *self, const EdPointer *pointer)
{
    self->holding = end_under(self, pointer);
    self->pressed = ed_pointer_point(pointer);
    self->dragged = false;
    if (self->holding != HOLDING_NOTHING)
        return;
    self->holding = HOLDING_END;
    self->end = aim(pointer, self->pressed);
    if (!self->pinned)
        self->start = self->end;
    set_flag(self, PROP_PLACED, self->pinned);
    if (is_on_character(self, pointer))
        set_flag(self, PROP_PINNED, TRUE);
}

void ed_probe_motion(EdProbe *self, const EdPointer *pointer)
{
    self->dragged |= ed_pointer_distance(pointer, self->pressed) >= ED_DRAG_DISTANCE;
    if (self->holding == HOLDING_NOTHING || !self->dragged)
        return;
    if (self->holding == HOLDING_START) {
        self->start = aim_from(pointer, self->end);
        set_flag(self, PROP_PINNED, is_on_character(self, pointer));
    } else {
        self->end = aim_from(pointer, self->start);
        set_flag(self, PROP_PLACED, TRUE);
    }
}

void ed_probe_release(EdProbe *self, const EdPointer *pointer)
{
    ed_probe_motion(self, pointer);
    self->holding = HOLDING_NOTHING;
}

void ed_probe_clear(EdProbe *self)
{
    self->holding = HOLDING_NOTHING;
    set_flag(self, PROP_PLACED, FALSE);
    set_flag(self, PROP_PINNED, FALSE);
}

const EdProbeResult *ed_probe_get_result(EdProbe *self)
{
    return self->placed ? &self->result : NULL;
}

const char *ed_probe_get_status(EdProbe *self)
{
    return self->status;
}

/* ---- Drawing ---- */

static void draw_examined(EdProbe *self, cairo_t *cr, const EdView *view)
{
    const chf_grid *grid = ed_document_get_grid(ed_playtest_get_document(self->playtest));
    g_autofree chf_place *cells = g_new(chf_place, MOST_EXAMINED);
    chf_trace trace = {cells, MOST_EXAMINED, 0};
    chf_hit hit;
    chf_line_hits(grid, self->result.line.from, self->result.line.to, &hit, &trace);
    for (size_t i = 0; i < trace.count; i++)
        ed_path_box(cr, view,
                    ed_area_box((chf_area){cells[i].column, cells[i].row, 1, 1},
                                chf_grid_cell_width(grid), chf_grid_cell_height(grid)));
    ed_set_ink(cr, view, ED_INK_WARNING, 0.25);
    cairo_fill(cr);
}

static bool is_near_view(const EdView *view, EdPoint at)
{
    return ed_boxes_meet((EdBox){0, 0, view->width, view->height},
                         ed_box_grow((EdBox){at.x, at.y, 0, 0}, 2 * NORMAL_LENGTH));
}

static void path_arrow(cairo_t *cr, EdPoint from, EdPoint way)
{
    const EdPoint tip = {from.x + way.x * NORMAL_LENGTH, from.y + way.y * NORMAL_LENGTH};
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, tip.x, tip.y);
    cairo_move_to(cr, tip.x - ARROW_HEAD * (way.x + way.y / 2),
                  tip.y - ARROW_HEAD * (way.y - way.x / 2));
    cairo_line_to(cr, tip.x, tip.y);
    cairo_line_to(cr, tip.x - ARROW_HEAD * (way.x - way.y / 2),
                  tip.y - ARROW_HEAD * (way.y + way.x / 2));
}

static void draw_contact(const EdProbeResult *result, cairo_t *cr, const EdView *view)
{
    const EdPoint point = ed_point_of_fixed(result->hit.point);
    const EdPoint at = ed_view_to_widget(view, point.x, point.y);
    if (!is_near_view(view, at))
        return;
    const double length = hypot(result->hit.normal.x, result->hit.normal.y);
    const EdPoint normal = {result->hit.normal.x / fmax(length, 1),
                            result->hit.normal.y / fmax(length, 1)};
    if (length > 0) {
        path_arrow(cr, at, normal);
        ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_SPECIAL), 2);
    }
    for (int way = -1; way <= 1; way += 2) {
        cairo_move_to(cr, at.x - CROSS_RADIUS, at.y - way * CROSS_RADIUS);
        cairo_line_to(cr, at.x + CROSS_RADIUS, at.y + way * CROSS_RADIUS);
    }
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_BAD), 3);

    g_autofree char *text =
        length > 0
            ? g_strdup_printf(_("%.10g, %.10g after %.0f px\nnormal %.2g, %.2g"), shown(point.x),
                              shown(point.y), result->distance, shown(normal.x), shown(normal.y))
            : g_strdup(_("starts in a wall"));
    /* In a quarter that the line does not cross, and of those two the one away from the arrow. */
    const chf_line line = result->line;
    EdPoint away = {line.to.y >= line.from.y ? 1 : -1, line.to.x >= line.from.x ? -1 : 1};
    if (away.x * normal.x + away.y * normal.y > 0)
        away = (EdPoint){-away.x, -away.y};
    ed_draw_label(cr, view, (EdPoint){at.x + away.x * CROSS_RADIUS, at.y + away.y * LABEL_RISE},
                  away.x > 0 ? ED_LABEL_RIGHT : ED_LABEL_LEFT, ed_ink(view, ED_INK_TEXT), text);
}

/* A ring, or with `solid` a dot. */
static void draw_end(cairo_t *cr, const EdView *view, EdPoint point, EdInk ink, bool solid)
{
    const EdPoint at = ed_view_to_widget(view, point.x, point.y);
    if (!is_near_view(view, at))
        return;
    cairo_arc(cr, at.x, at.y, END_RADIUS, 0, 2 * G_PI);
    ed_set_ink(cr, view, solid ? ink : ED_INK_FLOOR, 1);
    cairo_fill_preserve(cr);
    ed_stroke_outlined(cr, view, ed_ink(view, ink), 2);
}

void ed_probe_draw(EdProbe *self, cairo_t *cr, const EdView *view, gboolean examined)
{
    const EdProbeResult *result = ed_probe_get_result(self);
    if (!result)
        return;
    const EdPoint start = ed_point_of_fixed(result->line.from);
    const EdPoint end = ed_point_of_fixed(result->line.to);
    const EdPoint stop = result->blocked ? ed_point_of_fixed(result->hit.point) : end;
    cairo_save(cr);
    cairo_new_path(cr);
    if (examined)
        draw_examined(self, cr, view);

    /* Thick and whole while it is clear, thin and dashed once it is blocked. */
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    ed_path_line(cr, view, start, stop);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_GOOD), 3);
    if (result->blocked) {
        cairo_set_dash(cr, (const double[]){4, 7}, 2, 0);
        ed_path_line(cr, view, stop, end);
        ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_BAD), 2);
        cairo_set_dash(cr, NULL, 0, 0);
    }
    draw_end(cr, view, start, result->distance > 0 ? ED_INK_GOOD : ED_INK_BAD, self->pinned);
    draw_end(cr, view, end, result->blocked ? ED_INK_BAD : ED_INK_GOOD, false);

    if (result->blocked) {
        draw_contact(result, cr, view);
    } else {
        const bool below = end.y > start.y;
        const EdPoint at = ed_view_to_widget(view, end.x, end.y);
        g_autofree char *text = g_strdup_printf(_("clear for %.0f px"), result->distance);
        ed_draw_label(cr, view, (EdPoint){at.x, at.y + (below ? END_RADIUS : -END_RADIUS)},
                      below ? ED_LABEL_BELOW : ED_LABEL_ABOVE, ed_ink(view, ED_INK_GOOD), text);
    }
    cairo_restore(cr);
}

/* ---- The object ---- */

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    const EdProbe *self = ED_PROBE(object);
    if (id == PROP_STATUS)
        g_value_set_string(value, self->status);
    else
        g_value_set_boolean(value, id == PROP_PINNED ? self->pinned : self->placed);
}

static void set_property(GObject *object, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    set_flag(ED_PROBE(object), (int)id, g_value_get_boolean(value));
}

static void finalize(GObject *object)
{
    EdProbe *self = ED_PROBE(object);
    g_clear_object(&self->playtest);
    g_free(self->status);
    G_OBJECT_CLASS(ed_probe_parent_class)->finalize(object);
}

static void ed_probe_class_init(EdProbeClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;

    const GParamFlags flags = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    properties[PROP_PINNED] =
        g_param_spec_boolean("pinned", NULL, NULL, FALSE, flags | G_PARAM_WRITABLE);
    properties[PROP_PLACED] = g_param_spec_boolean("placed", NULL, NULL, FALSE, flags);
    properties[PROP_STATUS] = g_param_spec_string("status", NULL, NULL, "", flags);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);
    g_signal_new("changed", ED_TYPE_PROBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ed_probe_init(EdProbe *self)
{
    self->status = g_strdup("");
}
