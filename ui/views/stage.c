#include "views/stage.h"

#include "draw/analysis.h"
#include "draw/scene.h"
#include "views/viewport.h"

#include <math.h>

struct _UiStage {
    GtkDrawingArea parent;
    UiLevel *level;
    EdView view;
    gboolean probing;
};

G_DEFINE_FINAL_TYPE(UiStage, ui_stage, GTK_TYPE_DRAWING_AREA)

/* The camera's centre on one axis: on the character, unless that shows more than `margin` of what
 * lies outside the map. */
static double aim(double character, double map_start, double map_length, double shown,
                  double margin)
{
    const double slack = MAX((map_length - shown) / 2 + margin, 0);
    const double middle = map_start + map_length / 2;

    return CLAMP(character, middle - slack, middle + slack);
}

static void follow_character(UiStage *self)
{
    const chf_map *map = ed_document_get_map(self->level->document);
    const EdBox box = ui_viewport_map_box(self->level);
    const EdPoint character = ed_playtest_get_centre(self->level->playtest);
    EdView *view = &self->view;

    ui_viewport_measure(GTK_WIDGET(self), view);
    view->zoom = ui_settings_values(self->level->settings)->preview_zoom / 100.0;
    ed_view_centre_on(
        view, aim(character.x, box.x, box.width, view->width / view->zoom, map->cell_width),
        aim(character.y, box.y, box.height, view->height / view->zoom, map->cell_height));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                 int height G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    UiStage *self = UI_STAGE(area);
    UiLevel *level = self->level;

    if (level == NULL)
        return;

    const UiSettingValues *shown = ui_settings_values(level->settings);
    follow_character(self);
    ui_viewport_draw_map(GTK_WIDGET(self), level, cr, &self->view,
                         ED_SHOW_ANIMATION | (shown->lines ? ED_SHOW_OUTLINES : 0));
    if (shown->guard_sight)
        ed_draw_guard_sight(cr, &self->view, level->playtest);
    ed_draw_scene(cr, &self->view, level->playtest,
                  ED_SCENE_ACTION | (shown->lines ? ED_SCENE_HITBOX : 0) |
                      (shown->examined ? ED_SCENE_EXAMINED : 0));
    ed_probe_draw(level->probe, cr, &self->view, shown->examined);
}

static EdPointer pointer_of(const UiStage *self, GtkGestureDrag *drag)
{
    double x = 0, y = 0, dx = 0, dy = 0;

    gtk_gesture_drag_get_start_point(drag, &x, &y);
    gtk_gesture_drag_get_offset(drag, &dx, &dy);
    return ui_viewport_pointer(
        &self->view, x + dx, y + dy,
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
}

static void begin_drag(GtkGestureDrag *drag, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                       UiStage *self)
{
    const EdPointer pointer = pointer_of(self, drag);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->level != NULL && (pointer.modifiers & ED_CONTROL))
        ed_playtest_place(self->level->playtest, (EdPoint){pointer.x, pointer.y});
}

/* The probe begins only once the pointer has moved, so a click for the focus leaves it alone. */
static void update_drag(GtkGestureDrag *drag, double dx, double dy, UiStage *self)
{
    const EdPointer pointer = pointer_of(self, drag);

    if (self->level == NULL)
        return;
    if (!self->probing && !(pointer.modifiers & ED_CONTROL) && hypot(dx, dy) > 3) {
        EdPointer start = pointer;
        start.x -= dx / self->view.zoom;
        start.y -= dy / self->view.zoom;
        ed_probe_press(self->level->probe, &start);
        self->probing = TRUE;
    }
    if (self->probing)
        ed_probe_motion(self->level->probe, &pointer);
}

static void end_drag(GtkGestureDrag *drag, double dx G_GNUC_UNUSED, double dy G_GNUC_UNUSED,
                     UiStage *self)
{
    const EdPointer pointer = pointer_of(self, drag);

    if (self->probing)
        ed_probe_release(self->level->probe, &pointer);
    self->probing = FALSE;
}

static gboolean scroll(UiStage *self, double dx G_GNUC_UNUSED, double dy)
{
    return gtk_widget_activate_action(GTK_WIDGET(self), "win.zoom-preview", "i", dy < 0 ? 1 : -1);
}

void ui_stage_set_level(UiStage *self, UiLevel *level)
{
    if (self->level != NULL)
        g_signal_handlers_disconnect_by_data(self->level, self);
    g_set_object(&self->level, level);
    self->probing = FALSE;
    if (level != NULL)
        g_signal_connect_swapped(level, "changed", G_CALLBACK(gtk_widget_queue_draw), self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    ui_stage_set_level(UI_STAGE(object), NULL);
    G_OBJECT_CLASS(ui_stage_parent_class)->dispose(object);
}

static void ui_stage_class_init(UiStageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "stage");
}

static void ui_stage_init(UiStage *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *wheel = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

    self->view = (EdView){.zoom = 1, .scale = 1};
    g_signal_connect(drag, "drag-begin", G_CALLBACK(begin_drag), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(update_drag), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(end_drag), self);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
