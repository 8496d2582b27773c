/* The canvas's pointer: tools, panning and zooming. */
#include "views/canvas-private.h"
#include "views/surface.h"
#include "views/viewport.h"
#include "work/loop.h"

#include <math.h>

#define WHEEL_STEP 64.0         /* widget px for each notch */
#define TOUCHPAD_DOUBLING 160.0 /* px of touchpad travel that double the zoom */
#define EDGE_SCROLL_MOST 24.0   /* widget px a frame */

static EdPointer pointer_of(const UiCanvas *self, guint button)
{
    EdPointer pointer = ui_viewport_pointer(&self->view, self->at.x, self->at.y, self->modifiers);

    pointer.button = button == GDK_BUTTON_SECONDARY ? ED_BUTTON_SECONDARY : ED_BUTTON_PRIMARY;
    pointer.clicks = self->clicks;
    return pointer;
}

void ui_canvas_update_cursor(UiCanvas *self)
{
    const char *name = self->drag == UI_DRAG_PAN ? "grabbing"
                       : self->space_held        ? "grab"
                                                 : ed_toolbox_get_cursor(self->toolbox);

    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

void ui_canvas_report_pointer(UiCanvas *self)
{
    const EdPointer pointer = pointer_of(self, self->drag_button);

    if (!self->hovered)
        return;
    self->place = (EdPoint){pointer.x, pointer.y};
    if (self->drag == UI_DRAG_CHARACTER)
        ed_playtest_place(self->level->playtest, self->place);
    else
        ed_toolbox_motion(self->toolbox, &pointer);
    if (ui_settings_values(self->level->settings)->pointer_sight)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "pointer-moved");
}

/* How far to scroll in a frame when the pointer is at `at` on an axis of that `length`. */
static double edge_speed(double at, int length)
{
    const double past = at - CLAMP(at, 0, length);

    return CLAMP(past / 4, -EDGE_SCROLL_MOST, EDGE_SCROLL_MOST);
}

static EdPoint edge_velocity(const UiCanvas *self)
{
    if (self->drag != UI_DRAG_TOOL)
        return (EdPoint){0, 0};
    return (EdPoint){edge_speed(self->at.x, self->view.width),
                     edge_speed(self->at.y, self->view.height)};
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                               void *data G_GNUC_UNUSED)
{
    UiCanvas *self = UI_CANVAS(widget);
    const EdPoint velocity = edge_velocity(self);
    const EdBox shown = ed_view_visible_box(&self->view);
    const EdBox map = ui_viewport_map_box(self->level);
    const gboolean endless = ed_document_get_map(self->level->document)->infinite;
    const gboolean more_x =
        velocity.x < 0 ? shown.x > map.x : shown.x + shown.width < map.x + map.width;
    const gboolean more_y =
        velocity.y < 0 ? shown.y > map.y : shown.y + shown.height < map.y + map.height;
    const double right = more_x || endless ? velocity.x : 0;
    const double down = more_y || endless ? velocity.y : 0;

    if ((right == 0 && down == 0) || ed_loop_is_mid_edit()) {
        self->edge_scroll = 0;
        return G_SOURCE_REMOVE;
    }
    ui_canvas_scroll(self, right, down);
    return G_SOURCE_CONTINUE;
}

static void move_to(UiCanvas *self, EdPoint at)
{
    const EdPoint from = self->at;

    self->at = at;
    self->hovered = TRUE;
    if (self->drag == UI_DRAG_PAN)
        ui_canvas_scroll(self, from.x - at.x, from.y - at.y);
    else
        ui_canvas_report_pointer(self);

    const EdPoint velocity = edge_velocity(self);
    if ((velocity.x != 0 || velocity.y != 0) && self->edge_scroll == 0)
        self->edge_scroll =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edge, NULL, NULL);
}

static void leave(UiCanvas *self)
{
    if (self->drag != UI_DRAG_NONE || !self->hovered)
        return;
    self->hovered = FALSE;
    ed_toolbox_leave(self->toolbox);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "pointer-moved");
}

void ui_canvas_end_drag(UiCanvas *self)
{
    const EdPointer pointer = pointer_of(self, self->drag_button);
    const UiDrag drag = self->drag;

    self->drag = UI_DRAG_NONE;
    if (drag == UI_DRAG_TOOL)
        ed_toolbox_release(self->toolbox, &pointer);
    ui_canvas_update_cursor(self);
    if (!gtk_widget_contains(GTK_WIDGET(self), self->at.x, self->at.y))
        leave(self);
}

/* Ctrl+click moves the character, except where a tool selects with it. */
static gboolean moves_character(const UiCanvas *self, guint button)
{
    const EdToolKind tool = ed_toolbox_get_tool(self->toolbox);
    const gboolean has_selection = ed_document_get_selection(self->level->document) != NULL;
    const gboolean subtracts =
        has_selection && (tool == ED_TOOL_SELECT || tool == ED_TOOL_WAND || tool == ED_TOOL_SAME);

    return button == GDK_BUTTON_PRIMARY && (self->modifiers & GDK_CONTROL_MASK) && !subtracts;
}

static void press(UiCanvas *self, guint button)
{
    const EdPointer pointer = pointer_of(self, button);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->drag == UI_DRAG_TOOL && button == GDK_BUTTON_SECONDARY)
        ed_toolbox_press(self->toolbox, &pointer); /* which cancels the drag */
    if (self->drag != UI_DRAG_NONE || button > GDK_BUTTON_SECONDARY)
        return;

    self->drag_button = button;
    if (button == GDK_BUTTON_MIDDLE || self->space_held) {
        self->drag = UI_DRAG_PAN;
    } else if (!moves_character(self, button)) {
        self->drag = UI_DRAG_TOOL;
        ed_toolbox_press(self->toolbox, &pointer);
    } else if (self->modifiers & GDK_SHIFT_MASK) {
        ui_level_walk_to(self->level, self->place);
    } else {
        self->drag = UI_DRAG_CHARACTER;
        ed_playtest_place(self->level->playtest, self->place);
    }
    ui_canvas_update_cursor(self);
}

/* GTK merges the motions of a frame into one event. A stroke needs them all to keep its curve. */
static void replay_history(UiCanvas *self, GdkEvent *event)
{
    guint count = 0;
    g_autofree GdkTimeCoord *history = gdk_event_get_history(event, &count);

    for (guint i = 0; i < count; i++) {
        if ((history[i].flags & GDK_AXIS_FLAG_X) && (history[i].flags & GDK_AXIS_FLAG_Y))
            move_to(self, ui_surface_to_widget(GTK_WIDGET(self), history[i].axes[GDK_AXIS_X],
                                               history[i].axes[GDK_AXIS_Y]));
    }
}

/* Raw events, since a gesture cannot follow a second button that is pressed in mid-drag. */
static gboolean handle_event(UiCanvas *self, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    const gboolean is_button = type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE;
    const gboolean is_finger =
        (type == GDK_TOUCH_BEGIN || type == GDK_TOUCH_UPDATE || type == GDK_TOUCH_END) &&
        gdk_touch_event_get_emulating_pointer(event);
    double x, y;

    if ((!is_button && !is_finger && type != GDK_MOTION_NOTIFY) ||
        !gdk_event_get_position(event, &x, &y))
        return GDK_EVENT_PROPAGATE;

    const guint button = is_button ? gdk_button_event_get_button(event) : GDK_BUTTON_PRIMARY;
    self->modifiers = gdk_event_get_modifier_state(event);
    if (type == GDK_MOTION_NOTIFY && self->drag != UI_DRAG_NONE) {
        /* A dialog or a menu may have taken the release. */
        if (!(self->modifiers & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)))
            ui_canvas_end_drag(self);
        else if (self->drag == UI_DRAG_TOOL)
            replay_history(self, event);
    }
    move_to(self, ui_surface_to_widget(GTK_WIDGET(self), x, y));
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        press(self, button);
    else if ((type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END) && button == self->drag_button)
        ui_canvas_end_drag(self);
    return GDK_EVENT_PROPAGATE;
}

void ui_canvas_second_button(UiCanvas *self, GdkEvent *event)
{
    if (self->drag != UI_DRAG_NONE)
        handle_event(self, event);
}

static void count_clicks(UiCanvas *self, int clicks)
{
    self->clicks = clicks;
}

static void zoom_at_pointer(UiCanvas *self, double zoom)
{
    ed_view_zoom_at(&self->view, zoom, self->at.x, self->at.y);
    ui_canvas_view_changed(self);
}

static gboolean scroll(GtkEventControllerScroll *controller, double dx, double dy, UiCanvas *self)
{
    const GdkModifierType held =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    const gboolean wheel =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    const double step = wheel ? WHEEL_STEP : 1;

    if ((held & GDK_CONTROL_MASK) && wheel && fabs(dy) >= 1)
        zoom_at_pointer(self, ed_zoom_step(self->view.zoom, dy < 0 ? 1 : -1));
    else if (held & GDK_CONTROL_MASK)
        zoom_at_pointer(self, self->view.zoom * exp2(-dy * step / TOUCHPAD_DOUBLING));
    else if (held & GDK_SHIFT_MASK)
        ui_canvas_scroll(self, dy * step, dx * step);
    else
        ui_canvas_scroll(self, dx * step, dy * step);
    return GDK_EVENT_STOP;
}

static void begin_pinch(UiCanvas *self)
{
    self->pinch_zoom = self->view.zoom;
    if (self->drag == UI_DRAG_TOOL)
        ed_toolbox_cancel(self->toolbox); /* the first finger began a stroke */
    ui_canvas_end_drag(self);
}

static void pinch(UiCanvas *self, double scale)
{
    zoom_at_pointer(self, self->pinch_zoom * scale);
}

void ui_canvas_hold_space(UiCanvas *self, gboolean held)
{
    self->space_held = held;
    ui_canvas_update_cursor(self);
}

void ui_canvas_hold_modifiers(UiCanvas *self, GdkModifierType held)
{
    self->modifiers = held;
    ui_canvas_report_pointer(self);
}

void ui_canvas_add_controllers(UiCanvas *self)
{
    GtkEventController *events = gtk_event_controller_legacy_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *clicks = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    GtkEventController *zoom = GTK_EVENT_CONTROLLER(gtk_gesture_zoom_new());
    GtkEventController *const all[] = {events, motion, wheel, clicks, zoom};

    gtk_event_controller_set_propagation_phase(clicks, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(handle_event), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
    g_signal_connect(wheel, "scroll", G_CALLBACK(scroll), self);
    g_signal_connect_swapped(clicks, "pressed", G_CALLBACK(count_clicks), self);
    g_signal_connect_swapped(zoom, "begin", G_CALLBACK(begin_pinch), self);
    g_signal_connect_swapped(zoom, "scale-changed", G_CALLBACK(pinch), self);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        gtk_widget_add_controller(GTK_WIDGET(self), all[i]);
}
