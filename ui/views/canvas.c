/* The canvas's picture, and which part of the map it shows. */
#include "draw/analysis.h"
#include "draw/markers.h"
#include "views/canvas-private.h"
#include "views/viewport.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIT_MARGIN 12.0       /* widget px */
#define SMALLEST_FIRST_CELL 7 /* widget px */
#define LARGEST_FIRST_ZOOM 2.0
#define SIGHT_RANGE 12 /* cells */

G_DEFINE_FINAL_TYPE(UiCanvas, ui_canvas, GTK_TYPE_DRAWING_AREA)

static void draw_sight(UiCanvas *self, cairo_t *cr, const UiSettingValues *shown)
{
    const chf_grid *grid = ed_document_get_grid(self->level->document);
    const double range = SIGHT_RANGE * MAX(chf_grid_cell_width(grid), chf_grid_cell_height(grid));

    if (shown->guard_sight && shown->objects)
        ed_draw_guard_sight(cr, &self->view, self->level->playtest);
    if (shown->character_sight)
        ed_draw_sight(cr, &self->view, grid, ed_playtest_get_centre(self->level->playtest), range,
                      ED_INK_PLAYER);
    if (shown->pointer_sight && self->hovered)
        ed_draw_sight(cr, &self->view, grid, self->place, range, ED_INK_ACCENT);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                 int height G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    UiCanvas *self = UI_CANVAS(area);
    UiLevel *level = self->level;
    const EdView *view = &self->view;
    const UiSettingValues *shown = ui_settings_values(level->settings);
    const EdReport *report = ed_monitor_get_report(level->monitor);

    ui_viewport_measure(GTK_WIDGET(self), &self->view);
    ui_viewport_draw_map(GTK_WIDGET(self), level, cr, view,
                         ED_SHOW_ANIMATION | (shown->walls ? ED_SHOW_COLLISION : 0) |
                             (shown->grid ? ED_SHOW_GRID : 0) |
                             (shown->objects ? ED_SHOW_SHAPES | ED_SHOW_NAMES : 0) |
                             (shown->highlight_layer ? ED_SHOW_HIGHLIGHT : 0));
    if (shown->reach)
        ed_draw_reach(cr, view, report);
    draw_sight(self, cr, shown);
    if (shown->objects) {
        ed_draw_markers(cr, view, level->playtest);
        ed_draw_saved_probes(cr, view, level->playtest);
        ed_draw_problems(cr, view, report);
    }
    ed_draw_character_marker(cr, view, level->playtest);
    ed_toolbox_draw(self->toolbox, cr, view);
    ed_probe_draw(level->probe, cr, view, shown->examined);
}

const EdView *ui_canvas_view(UiCanvas *self)
{
    return &self->view;
}

const EdPoint *ui_canvas_pointer(UiCanvas *self)
{
    return self->hovered ? &self->place : NULL;
}

/* Keeps a corner of the map in view, so that it cannot be scrolled away and lost. */
static void keep_map_in_view(UiCanvas *self)
{
    const double most = CHF_MAP_MAX_PIXELS;
    const EdBox shown = ed_view_visible_box(&self->view);
    const EdBox map = ed_document_get_map(self->level->document)->infinite
                          ? (EdBox){-most, -most, 2 * most, 2 * most}
                          : ui_viewport_map_box(self->level);
    const double keep_x = MIN(map.width, shown.width / 8),
                 keep_y = MIN(map.height, shown.height / 8);

    self->view.x = CLAMP(self->view.x, map.x + keep_x - shown.width, map.x + map.width - keep_x);
    self->view.y = CLAMP(self->view.y, map.y + keep_y - shown.height, map.y + map.height - keep_y);
}

void ui_canvas_view_changed(UiCanvas *self)
{
    keep_map_in_view(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "view-changed");
    ui_canvas_report_pointer(self);
}

void ui_canvas_zoom(UiCanvas *self, int direction)
{
    const EdPoint centre = {self->view.width / 2.0, self->view.height / 2.0};
    const EdPoint at = self->hovered ? self->at : centre;

    ed_view_zoom_at(&self->view, direction == 0 ? 1 : ed_zoom_step(self->view.zoom, direction),
                    at.x, at.y);
    ui_canvas_view_changed(self);
}

void ui_canvas_fit(UiCanvas *self)
{
    ed_view_fit(&self->view, ui_viewport_map_box(self->level), FIT_MARGIN);
    ui_canvas_view_changed(self);
}

void ui_canvas_centre_on(UiCanvas *self, EdPoint place)
{
    ed_view_centre_on(&self->view, place.x, place.y);
    ui_canvas_view_changed(self);
}

void ui_canvas_scroll(UiCanvas *self, double right, double down)
{
    self->view.x += right / self->view.zoom;
    self->view.y += down / self->view.zoom;
    ui_canvas_view_changed(self);
}

/* The whole map with cells of whole px, or if that is too small to paint on, the character. */
static void choose_first_view(UiCanvas *self)
{
    const EdBox map = ui_viewport_map_box(self->level);
    const int cell = ed_document_get_map(self->level->document)->cell_width;
    EdPoint centre = {map.x + map.width / 2, map.y + map.height / 2};

    ed_view_fit(&self->view, map, FIT_MARGIN);
    if (self->view.zoom * cell < SMALLEST_FIRST_CELL ||
        chf_area_is_empty(ed_document_get_map(self->level->document)->bounds)) {
        self->view.zoom = 1;
        centre = ed_playtest_get_centre(self->level->playtest);
    } else if (self->view.zoom >= 1) {
        self->view.zoom = MIN(floor(self->view.zoom), LARGEST_FIRST_ZOOM);
    } else {
        self->view.zoom = floor(self->view.zoom * cell) / cell;
    }
    ed_view_centre_on(&self->view, centre.x, centre.y);
}

static void resize(GtkDrawingArea *area, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED)
{
    UiCanvas *self = UI_CANVAS(area);
    const EdPoint centre =
        ed_view_to_map(&self->view, self->view.width / 2.0, self->view.height / 2.0);

    ui_viewport_measure(GTK_WIDGET(self), &self->view);
    if (self->framed)
        ed_view_centre_on(&self->view, centre.x, centre.y);
    else
        choose_first_view(self);
    self->framed = TRUE;
    g_signal_emit_by_name(self, "view-changed");
}

static void finalize(GObject *object)
{
    UiCanvas *self = UI_CANVAS(object);

    g_object_unref(self->level);
    g_object_unref(self->toolbox);
    G_OBJECT_CLASS(ui_canvas_parent_class)->finalize(object);
}

static void ui_canvas_class_init(UiCanvasClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_DRAWING_AREA_CLASS(class)->resize = resize;
    g_signal_new("view-changed", UI_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("pointer-moved", UI_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ui_canvas_init(UiCanvas *self)
{
    self->view = (EdView){.zoom = 1, .scale = 1};
    self->clicks = 1;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Canvas"),
                                   -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    ui_canvas_add_controllers(self);
}

UiCanvas *ui_canvas_new(UiLevel *level, EdToolbox *toolbox)
{
    UiCanvas *self = g_object_new(UI_TYPE_CANVAS, NULL);
    const GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);

    self->level = g_object_ref(level);
    self->toolbox = g_object_ref(toolbox);
    g_signal_connect_object(level, "changed", redraw, self, G_CONNECT_SWAPPED);
    g_signal_connect_object(toolbox, "redraw", redraw, self, G_CONNECT_SWAPPED);
    g_signal_connect_object(toolbox, "notify::cursor", G_CALLBACK(ui_canvas_update_cursor), self,
                            G_CONNECT_SWAPPED);
    ui_canvas_update_cursor(self);
    return self;
}
