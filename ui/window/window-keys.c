/* The keys that are held rather than pressed, which control has them, and the clock that runs the
 * preview. */
#include "app/commands.h"
#include "window/window-private.h"
#include "work/loop.h"

/* Each is a bit in `held`. */
enum {
    LEFT = 1,
    RIGHT = 2,
    UP = 4,
    DOWN = 8,
    JUMP = 16,
    ACT = 32,
    PAN = 64
};

static const struct {
    guint key;
    guint8 use;
    gboolean preview_only;
} bindings[] = {
    {GDK_KEY_Left, LEFT, FALSE}, {GDK_KEY_Right, RIGHT, FALSE}, {GDK_KEY_Up, UP, FALSE},
    {GDK_KEY_Down, DOWN, FALSE}, {GDK_KEY_a, LEFT, TRUE},       {GDK_KEY_d, RIGHT, TRUE},
    {GDK_KEY_w, UP, TRUE},       {GDK_KEY_s, DOWN, TRUE},       {GDK_KEY_space, JUMP, TRUE},
    {GDK_KEY_Return, ACT, TRUE}, {GDK_KEY_KP_Enter, ACT, TRUE}, {GDK_KEY_space, PAN, FALSE},
};

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, void *data G_GNUC_UNUSED)
{
    UiWindow *self = UI_WINDOW(widget);

    if (ed_loop_is_mid_edit())
        return G_SOURCE_CONTINUE;
    if (self->tab != NULL && ed_playtest_advance(ui_tab_level(self->tab)->playtest,
                                                 gdk_frame_clock_get_frame_time(clock)))
        return G_SOURCE_CONTINUE;
    self->clock = 0;
    return G_SOURCE_REMOVE;
}

void ui_window_wake_clock(UiWindow *self)
{
    if (self->clock == 0 && self->tab != NULL &&
        ed_playtest_is_awake(ui_tab_level(self->tab)->playtest))
        self->clock = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick, NULL, NULL);
}

static void apply_held_keys(UiWindow *self)
{
    guint held = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(self->held); i++)
        held |= self->held[i];
    if (self->tab == NULL)
        return;
    ed_playtest_set_direction(ui_tab_level(self->tab)->playtest, !!(held & RIGHT) - !!(held & LEFT),
                              !!(held & DOWN) - !!(held & UP));
    ui_canvas_hold_space(ui_tab_canvas(self->tab), (held & PAN) != 0);
}

void ui_window_release_keys(UiWindow *self)
{
    memset(self->held, 0, sizeof self->held);
    apply_held_keys(self);
}

/* Whether the focused control needs the arrows, Space and Enter: it takes text, is in a menu, or
 * the user came to it with Tab. One that was merely clicked leaves them to the level. */
static gboolean control_has_keys(UiWindow *self, GtkWidget *focus)
{
    if (focus == NULL || UI_IS_CANVAS(focus) || focus == ui_preview_stage(self->preview))
        return FALSE;
    return self->tabbing || GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
           gtk_widget_get_native(focus) != GTK_NATIVE(self);
}

static gboolean is_field(UiWindow *self, GtkWidget *focus)
{
    return self->tab != NULL && GTK_IS_TEXT(focus) &&
           gtk_widget_get_native(focus) == GTK_NATIVE(self);
}

static void focus_canvas(UiWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(ui_tab_canvas(self->tab)));
}

/* Hands the keys back from a field that was clicked, or the next tool's key would be typed into it.
 */
static gboolean finish_field(UiWindow *self, GtkWidget *field)
{
    g_autoptr(GtkWidget) control = g_object_ref(gtk_widget_get_parent(field));

    g_signal_emit_by_name(field, "activate");
    if (!gtk_widget_has_css_class(control, "error"))
        focus_canvas(self);
    return GDK_EVENT_STOP;
}

/* Likewise after a click on + or −, which gives the focus to the number beside them. */
static void finish_stepping(UiWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));

    if (is_field(self, focus) && GTK_IS_SPIN_BUTTON(gtk_widget_get_parent(focus)) &&
        !(gtk_widget_get_state_flags(focus) & GTK_STATE_FLAG_PRELIGHT))
        focus_canvas(self);
}

/* Gets an Escape only if the field had no typing to take back. */
static gboolean escape_field(UiWindow *self, guint key)
{
    if (key != GDK_KEY_Escape || !is_field(self, gtk_window_get_focus(GTK_WINDOW(self))))
        return GDK_EVENT_PROPAGATE;
    focus_canvas(self);
    return GDK_EVENT_STOP;
}

static GdkModifierType modifier_of(guint key)
{
    switch (key) {
    case GDK_KEY_Shift_L:
    case GDK_KEY_Shift_R:
        return GDK_SHIFT_MASK;
    case GDK_KEY_Control_L:
    case GDK_KEY_Control_R:
        return GDK_CONTROL_MASK;
    case GDK_KEY_Alt_L:
    case GDK_KEY_Alt_R:
        return GDK_ALT_MASK;
    default:
        return 0;
    }
}

static guint8 use_of(guint key, gboolean in_preview)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++) {
        if (bindings[i].key == gdk_keyval_to_lower(key) &&
            (in_preview || !bindings[i].preview_only))
            return bindings[i].use;
    }
    return 0;
}

static gboolean press(UiWindow *self, guint key, guint code, GdkModifierType modifiers)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    const gboolean in_preview = focus == ui_preview_stage(self->preview);
    const guint8 use = use_of(key, in_preview);
    const gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

    /* A list that was merely clicked would take Ctrl+A, Home and more for itself. */
    gtk_event_controller_set_propagation_phase(
        self->command_keys, control_has_keys(self, focus) ? GTK_PHASE_BUBBLE : GTK_PHASE_CAPTURE);
    if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab)
        self->tabbing = TRUE;
    if (self->tab == NULL || code >= G_N_ELEMENTS(self->held))
        return GDK_EVENT_PROPAGATE;
    if (modifier_of(key) != 0)
        ui_canvas_hold_modifiers(ui_tab_canvas(self->tab), modifiers | modifier_of(key));
    if (self->held[code] != 0)
        return GDK_EVENT_STOP; /* a held key repeats */
    if (is_enter && is_field(self, focus) && !self->tabbing)
        return finish_field(self, focus);
    if (control_has_keys(self, focus) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Escape)
        return ed_toolbox_cancel(self->toolbox);
    if (!in_preview && is_enter)
        return ed_toolbox_finish(self->toolbox);
    if (use == 0)
        return GDK_EVENT_PROPAGATE;

    /* By its code, since `d` is released as `D` if Shift goes down meanwhile. */
    self->held[code] = use;
    apply_held_keys(self);
    if (use == JUMP)
        ed_playtest_jump(ui_tab_level(self->tab)->playtest);
    if (use == ACT)
        ed_playtest_act(ui_tab_level(self->tab)->playtest);
    return GDK_EVENT_STOP;
}

static void release(UiWindow *self, guint key, guint code, GdkModifierType modifiers)
{
    if (self->tab != NULL && modifier_of(key) != 0)
        ui_canvas_hold_modifiers(ui_tab_canvas(self->tab), modifiers & ~modifier_of(key));
    if (code < G_N_ELEMENTS(self->held) && self->held[code] != 0) {
        self->held[code] = 0;
        apply_held_keys(self);
    }
}

static gboolean handle_event(UiWindow *self, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);

    if (type == GDK_BUTTON_PRESS)
        self->tabbing = FALSE;
    if (type == GDK_BUTTON_RELEASE)
        finish_stepping(self);
    if (type != GDK_KEY_PRESS && type != GDK_KEY_RELEASE)
        return GDK_EVENT_PROPAGATE;

    const guint key = gdk_key_event_get_keyval(event), code = gdk_key_event_get_keycode(event);
    if (type == GDK_KEY_PRESS)
        return press(self, key, code, gdk_event_get_modifier_state(event));
    release(self, key, code, gdk_event_get_modifier_state(event));
    return GDK_EVENT_PROPAGATE;
}

static void release_if_taken(UiWindow *self)
{
    if (self->tab != NULL && control_has_keys(self, gtk_window_get_focus(GTK_WINDOW(self))))
        ui_window_release_keys(self);
}

void ui_window_add_keys(UiWindow *self)
{
    GtkEventController *events = gtk_event_controller_legacy_new();
    GtkEventController *unused_keys = gtk_event_controller_key_new();

    /* Of the controllers in one phase, the one added last runs first. */
    self->command_keys = ui_commands_add_keys(GTK_WIDGET(self));
    g_signal_connect_swapped(unused_keys, "key-pressed", G_CALLBACK(escape_field), self);
    gtk_widget_add_controller(GTK_WIDGET(self), unused_keys);
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(handle_event), self);
    gtk_widget_add_controller(GTK_WIDGET(self), events);

    /* A release goes to whatever has the keyboard by then. */
    g_signal_connect(self, "notify::is-active", G_CALLBACK(ui_window_release_keys), NULL);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(release_if_taken), NULL);
}
