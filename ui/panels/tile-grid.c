#include "panels/tile-grid.h"

#include "document/tilesets.h"
#include "draw/cell.h"
#include "draw/ink.h"
#include "draw/pictures.h"
#include "tools/stamp.h"
#include "views/viewport.h"

#include <math.h>

/* The px that the longer side of a tile may take. */
static const int sizes[] = {8, 12, 16, 24, 32, 48, 64, 96, 128, 256};

#define GAP 1
#define BORDER 6

/* A header may claim any number of tiles; this many rows keep the px within an int. */
#define MAX_PLACES (1 << 22)

struct _UiTileGrid {
    GtkWidget parent;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */

    EdDocument *document;
    const chf_tileset *tileset;
    gboolean shows_cells;
    int zoom; /* an index of `sizes`, or -1 until one has been fitted to the width */

    uint32_t count;
    int32_t columns, rows;
    int across, down; /* px from one tile to the next */

    gboolean selected;
    chf_place anchor, cursor; /* opposite corners of the selection */
    uint32_t wanted;          /* the id to select once there is a layout, or ED_NO_TILE */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(UiTileGrid, ui_tile_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

/* Layout */

static double scrolled(UiTileGrid *self, GtkOrientation orientation)
{
    return floor(gtk_adjustment_get_value(self->adjustments[orientation]));
}

static EdBox box_of(UiTileGrid *self, chf_area area)
{
    return (EdBox){BORDER + (double)area.column * self->across - scrolled(self, 0),
                   BORDER + (double)area.row * self->down - scrolled(self, 1),
                   (double)area.columns * self->across - GAP, (double)area.rows * self->down - GAP};
}

/* The place nearest to a point of the widget. */
static chf_place place_at(UiTileGrid *self, double x, double y)
{
    const double column = floor((x + scrolled(self, 0) - BORDER) / self->across);
    const double row = floor((y + scrolled(self, 1) - BORDER) / self->down);
    return (chf_place){(int32_t)CLAMP(column, 0, self->columns - 1),
                       (int32_t)CLAMP(row, 0, self->rows - 1)};
}

static chf_area spanned(chf_place a, chf_place b)
{
    return chf_area_union((chf_area){a.column, a.row, 1, 1}, (chf_area){b.column, b.row, 1, 1});
}

/* The largest size up to 48 px at which a sheet's rows fit, but no less than 16 px. */
static int fitting_zoom(int32_t columns, int width)
{
    int zoom = 5;
    while (zoom > 2 && (int64_t)columns * (sizes[zoom] + GAP) > width)
        zoom--;
    return zoom;
}

/* A sheet keeps the columns of its picture, so that stamps hang together. A collection wraps. */
static void lay_out(UiTileGrid *self, int width)
{
    const chf_tileset *tileset = self->tileset;
    const gboolean wraps = tileset->is_collection || tileset->columns < 1;
    if (self->zoom < 0)
        self->zoom = fitting_zoom(wraps ? 1 : tileset->columns, width);
    const double scale = (double)sizes[self->zoom] / MAX(tileset->tile_width, tileset->tile_height);
    self->across = GAP + (wraps ? sizes[self->zoom] : (int)ceil(tileset->tile_width * scale));
    self->down = GAP + (wraps ? sizes[self->zoom] : (int)ceil(tileset->tile_height * scale));

    const int32_t columns =
        wraps ? MAX(1, width / self->across) : MIN(tileset->columns, MAX_PLACES);
    if (columns != self->columns && self->selected) {
        self->wanted = ui_tile_grid_get_id(self, self->anchor.column, self->anchor.row);
        self->selected = FALSE;
    }
    self->columns = columns;
    self->rows = (int32_t)((self->count + (uint32_t)columns - 1) / (uint32_t)columns);
}

static void scroll_to_cursor(UiTileGrid *self)
{
    const double left = (double)self->cursor.column * self->across;
    const double top = (double)self->cursor.row * self->down;
    gtk_adjustment_clamp_page(self->adjustments[0], left, left + self->across + 2 * BORDER);
    gtk_adjustment_clamp_page(self->adjustments[1], top, top + self->down + 2 * BORDER);
}

static void select_wanted(UiTileGrid *self)
{
    uint32_t index = self->wanted;
    self->wanted = ED_NO_TILE;
    if (self->tileset->is_collection) {
        const uint32_t id = index;
        for (index = 0; index < self->count && self->tileset->tiles[index]->id != id;)
            index++;
    }
    self->selected = index < self->count;
    if (self->selected) {
        self->anchor = self->cursor =
            (chf_place){(int32_t)index % self->columns, (int32_t)index / self->columns};
        scroll_to_cursor(self);
    }
}

static void configure(GtkAdjustment *adjustment, double length, int page, int step)
{
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0,
                             MAX(length + 2 * BORDER, page), step, page * 0.9, page);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
    UiTileGrid *self = UI_TILE_GRID(widget);
    if (self->count > 0)
        lay_out(self, width - 2 * BORDER);
    configure(self->adjustments[0], (double)self->columns * self->across, width, self->across);
    configure(self->adjustments[1], (double)self->rows * self->down, height, self->down);
    if (self->count > 0 && self->wanted != ED_NO_TILE)
        select_wanted(self);
}

/* Drawing */

static void draw_tile(UiTileGrid *self, cairo_t *cr, const EdView *view, uint32_t id, EdBox box)
{
    const chf_tile_ref tile = {self->tileset, chf_tileset_tile(self->tileset, id), id, 0};
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    ed_set_ink(cr, view, ED_INK_TEXT, 0.08);
    cairo_fill(cr);
    ed_draw_tile_fitted(cr, ed_document_get_pictures(self->document), tile, box);
    if (!self->shows_cells)
        return;
    ed_path_cell(cr, ed_tile_cell(self->document, self->tileset, id), ed_box_grow(box, -1.5));
    ed_set_ink(cr, view, ED_INK_LINES, 0.25);
    cairo_fill_preserve(cr);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_LINES), 1);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    UiTileGrid *self = UI_TILE_GRID(widget);
    if (self->count == 0 || self->rows == 0)
        return;
    EdView view = {.zoom = 1};
    ui_viewport_measure(widget, &view);
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)view.width, (float)view.height));
    const chf_area shown = spanned(place_at(self, 0, 0), place_at(self, view.width, view.height));
    for (int32_t row = shown.row; row < shown.row + shown.rows; row++) {
        for (int32_t column = shown.column; column < shown.column + shown.columns; column++) {
            const uint32_t id = ui_tile_grid_get_id(self, column, row);
            if (id != ED_NO_TILE)
                draw_tile(self, cr, &view, id, box_of(self, (chf_area){column, row, 1, 1}));
        }
    }
    const chf_area marked =
        chf_area_intersect(ui_tile_grid_get_selection(self), chf_area_grow(shown, 1));
    if (!chf_area_is_empty(marked)) {
        const EdBox box = box_of(self, marked);
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        ed_set_ink(cr, &view, ED_INK_ACCENT, 0.2);
        cairo_fill_preserve(cr);
        ed_stroke_outlined(cr, &view, ed_ink(&view, ED_INK_ACCENT), 2);
    }
    cairo_destroy(cr);
}

/* Input */

static void move_cursor(UiTileGrid *self, chf_place place, gboolean extend)
{
    self->cursor =
        (chf_place){CLAMP(place.column, 0, self->columns - 1), CLAMP(place.row, 0, self->rows - 1)};
    if (!extend || !self->selected)
        self->anchor = self->cursor;
    self->selected = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean is_held(void *controller, GdkModifierType modifier)
{
    return (gtk_event_controller_get_current_event_state(controller) & modifier) != 0;
}

static void on_drag_begin(UiTileGrid *self, double x, double y, GtkGestureDrag *drag)
{
    if (self->rows > 0)
        move_cursor(self, place_at(self, x, y), is_held(drag, GDK_SHIFT_MASK));
}

static void on_drag_update(UiTileGrid *self, double dx, double dy, GtkGestureDrag *drag)
{
    double x;
    double y;
    if (self->rows == 0 || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    move_cursor(self, place_at(self, x + dx, y + dy), TRUE);
    if (!gtk_widget_contains(GTK_WIDGET(self), x + dx, y + dy))
        scroll_to_cursor(self);
}

static void on_drag_end(UiTileGrid *self)
{
    if (self->selected)
        g_signal_emit_by_name(self, "picked");
}

static gboolean on_key(UiTileGrid *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state)
{
    const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (self->rows == 0 || (right == 0 && down == 0) || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    const chf_place next = {self->cursor.column + right, self->cursor.row + down};
    move_cursor(self, self->selected ? next : (chf_place){0, 0}, (state & GDK_SHIFT_MASK) != 0);
    scroll_to_cursor(self);
    g_signal_emit_by_name(self, "picked");
    return TRUE;
}

static gboolean on_scroll(UiTileGrid *self, double dx G_GNUC_UNUSED, double dy,
                          GtkEventController *wheel)
{
    if (!is_held(wheel, GDK_CONTROL_MASK) || dy == 0)
        return FALSE;
    ui_tile_grid_zoom(self, dy < 0 ? 1 : -1);
    return TRUE;
}

/* The interface */

void ui_tile_grid_show(UiTileGrid *self, EdDocument *document, const chf_tileset *tileset)
{
    const size_t count = tileset == NULL          ? 0
                         : tileset->is_collection ? tileset->described_count
                                                  : tileset->tile_count;
    if (tileset != self->tileset || count != self->count) {
        self->zoom = -1;
        self->columns = self->rows = 0;
        ui_tile_grid_select(self, ED_NO_TILE);
        gtk_adjustment_set_value(self->adjustments[0], 0);
        gtk_adjustment_set_value(self->adjustments[1], 0);
    }
    self->document = document;
    self->tileset = tileset;
    self->count = (uint32_t)MIN(count, MAX_PLACES);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ui_tile_grid_set_shows_cells(UiTileGrid *self, gboolean shows_cells)
{
    self->shows_cells = shows_cells;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ui_tile_grid_zoom(UiTileGrid *self, int direction)
{
    const int zoom = self->zoom + direction;
    if (self->rows == 0 || zoom < 0 || zoom >= (int)G_N_ELEMENTS(sizes))
        return;
    const double factor = (double)(sizes[zoom] + GAP) / (sizes[self->zoom] + GAP);
    self->zoom = zoom;
    for (size_t i = 0; i < G_N_ELEMENTS(self->adjustments); i++) {
        GtkAdjustment *adjustment = self->adjustments[i];
        const double value = gtk_adjustment_get_value(adjustment);
        gtk_adjustment_set_upper(adjustment, gtk_adjustment_get_upper(adjustment) * factor);
        gtk_adjustment_set_value(adjustment, value * factor);
    }
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ui_tile_grid_select(UiTileGrid *self, uint32_t id)
{
    self->selected = FALSE;
    self->wanted = id;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

chf_area ui_tile_grid_get_selection(UiTileGrid *self)
{
    return self->selected ? spanned(self->anchor, self->cursor) : (chf_area){0};
}

chf_area ui_tile_grid_get_bounds(UiTileGrid *self)
{
    return (chf_area){0, 0, self->columns, self->rows};
}

uint32_t ui_tile_grid_get_id(UiTileGrid *self, int32_t column, int32_t row)
{
    const uint32_t index = (uint32_t)(row * self->columns + column);
    if (index >= self->count)
        return ED_NO_TILE;
    return self->tileset->is_collection ? self->tileset->tiles[index]->id : index;
}

/* The first two are 1 + a GtkOrientation. */
enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, UI_TILE_GRID(object)->adjustments[id - 1]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void set_property(GObject *object, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    if (id > PROP_VADJUSTMENT || g_value_get_object(value) == NULL)
        return;
    g_set_object(&UI_TILE_GRID(object)->adjustments[id - 1], g_value_get_object(value));
    g_signal_connect_object(g_value_get_object(value), "value-changed",
                            G_CALLBACK(gtk_widget_queue_draw), object, G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    g_clear_object(&UI_TILE_GRID(object)->adjustments[0]);
    g_clear_object(&UI_TILE_GRID(object)->adjustments[1]);
    G_OBJECT_CLASS(ui_tile_grid_parent_class)->finalize(object);
}

static void ui_tile_grid_class_init(UiTileGridClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->get_property = get_property;
    object->set_property = set_property;
    object->finalize = finalize;
    widget->size_allocate = size_allocate;
    widget->snapshot = snapshot;
    g_object_class_override_property(object, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object, PROP_VSCROLL_POLICY, "vscroll-policy");
    g_signal_new("picked", UI_TYPE_TILE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_GRID);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/panels/tile-grid.ui");
    gtk_widget_class_bind_template_callback(widget, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget, on_drag_update);
    gtk_widget_class_bind_template_callback(widget, on_drag_end);
    gtk_widget_class_bind_template_callback(widget, on_key);
    gtk_widget_class_bind_template_callback(widget, on_scroll);
}

static void ui_tile_grid_init(UiTileGrid *self)
{
    self->wanted = ED_NO_TILE;
    gtk_widget_init_template(GTK_WIDGET(self));
}
