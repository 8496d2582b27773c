#include "views/minimap.h"

#include "dialogs/controls.h"
#include "draw/ink.h"
#include "views/viewport.h"
#include "work/loop.h"

#include <glib/gi18n-lib.h>

#define LONGEST_SIDE 150
#define SHORTEST_SIDE 24

struct _UiMinimap {
    GtkDrawingArea parent;
    UiLevel *level;
    UiCanvas *canvas;
    EdView view;
    guint update; /* an idle source */
};

G_DEFINE_FINAL_TYPE(UiMinimap, ui_minimap, GTK_TYPE_DRAWING_AREA)

static void draw(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                 int height G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    UiMinimap *self = UI_MINIMAP(area);
    const EdView *view = &self->view;

    ui_viewport_measure(GTK_WIDGET(self), &self->view);
    ed_view_fit(&self->view, ui_viewport_map_box(self->level), 0);
    ui_viewport_draw_map(GTK_WIDGET(self), self->level, cr, view, ED_SHOW_AVERAGED);
    ed_path_box(cr, view, ed_view_visible_box(ui_canvas_view(self->canvas)));
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 1.5);

    const EdPoint centre = ed_playtest_get_centre(self->level->playtest);
    const EdPoint dot = ed_view_to_widget(view, centre.x, centre.y);
    cairo_arc(cr, dot.x, dot.y, 2.5, 0, 2 * G_PI);
    ed_fill_outlined(cr, view, ed_ink(view, ED_INK_PLAYER));
}

static gboolean update(void *data)
{
    UiMinimap *self = data;
    const EdBox map = ui_viewport_map_box(self->level);
    const EdBox shown = ed_box_grow(ed_view_visible_box(ui_canvas_view(self->canvas)), 1);
    const gboolean all_shown = shown.x <= map.x && shown.x + shown.width >= map.x + map.width &&
                               shown.y <= map.y && shown.y + shown.height >= map.y + map.height;
    const double zoom = LONGEST_SIDE / MAX(map.width, map.height);

    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(self),
                                       MAX((int)(map.width * zoom), SHORTEST_SIDE));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self),
                                        MAX((int)(map.height * zoom), SHORTEST_SIDE));
    gtk_widget_set_visible(GTK_WIDGET(self),
                           ui_settings_values(self->level->settings)->minimap && !all_shown);
    self->update = 0;
    return G_SOURCE_REMOVE;
}

/* The canvas's view also changes during layout, when no widget may be shown or resized. */
static void queue_update(UiMinimap *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->update == 0)
        self->update = ed_later(G_PRIORITY_HIGH_IDLE, 0, update, self);
}

static void follow_drag(GtkGesture *drag, double dx G_GNUC_UNUSED, double dy G_GNUC_UNUSED,
                        UiMinimap *self)
{
    double x, y;

    if (gtk_gesture_get_point(drag, gtk_gesture_get_last_updated_sequence(drag), &x, &y))
        ui_canvas_centre_on(self->canvas, ed_view_to_map(&self->view, x, y));
}

static void finalize(GObject *object)
{
    UiMinimap *self = UI_MINIMAP(object);

    g_clear_handle_id(&self->update, g_source_remove);
    g_object_unref(self->level);
    g_object_unref(self->canvas);
    G_OBJECT_CLASS(ui_minimap_parent_class)->finalize(object);
}

static void ui_minimap_class_init(UiMinimapClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "minimap");
}

static void ui_minimap_init(UiMinimap *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();

    self->view.zoom = 1;
    g_signal_connect(drag, "drag-begin", G_CALLBACK(follow_drag), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(follow_drag), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    ui_named(GTK_WIDGET(self), _("Minimap"));
}

GtkWidget *ui_minimap_new(UiLevel *level, UiCanvas *canvas)
{
    UiMinimap *self = g_object_new(UI_TYPE_MINIMAP, "halign", GTK_ALIGN_END, "valign",
                                   GTK_ALIGN_END, "visible", FALSE, NULL);

    self->level = g_object_ref(level);
    self->canvas = g_object_ref(canvas);
    g_signal_connect_object(level, "changed", G_CALLBACK(queue_update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "view-changed", G_CALLBACK(queue_update), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
