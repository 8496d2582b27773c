/* Which part of a map a widget shows. Three units meet here: map px; widget px, in which every
 * drawing function expects its cairo_t; and device px, `scale` of which make a widget px. */
#pragma once

#include <chamfer/geometry.h>

#define ED_ZOOM_MIN (1.0 / 65536)
#define ED_ZOOM_MAX 64.0

typedef struct {
    double x, y;
} EdPoint;

typedef struct {
    double x, y, width, height;
} EdBox;

typedef struct {
    double x, y;       /* the map px at the widget's top-left corner */
    double zoom;       /* widget px for each map px */
    int width, height; /* widget px */
    int scale;         /* device px for each widget px; at least 1 */
    bool dark;
} EdView;

/* Where map px 0, 0 is, in device px. It is a whole number, so that scrolling moves pictures
 * without resampling them. The conversions below all start from it. */
EdPoint ed_view_origin(const EdView *view);

EdPoint ed_view_to_widget(const EdView *view, double map_x, double map_y);
EdPoint ed_view_fixed_to_widget(const EdView *view, chf_point point);
EdPoint ed_view_to_map(const EdView *view, double widget_x, double widget_y);

/* A box in map px as one in widget px, its edges on whole device px. */
EdBox ed_view_box_to_widget(const EdView *view, EdBox box);

/* The map px that the widget shows. */
EdBox ed_view_visible_box(const EdView *view);

/* Whether a point is in view or within `margin` of it, both in map px. */
bool ed_view_shows(const EdView *view, EdPoint point, double margin);

/* Sets the zoom, within its limits, and keeps the map px under the widget point in its place. */
void ed_view_zoom_at(EdView *view, double zoom, double widget_x, double widget_y);

/* The round zoom that comes after `zoom`: larger if `direction` is positive, else smaller. */
double ed_zoom_step(double zoom, int direction);

void ed_view_centre_on(EdView *view, double map_x, double map_y);

/* Shows all of `box`, in map px, centred, with at least `margin` widget px around it. */
void ed_view_fit(EdView *view, EdBox box, double margin);

/* The map px that an area of cells covers. */
EdBox ed_area_box(chf_area area, int cell_width, int cell_height);

/* The cells that a box in map px shares area with. */
chf_area ed_box_area(EdBox box, int cell_width, int cell_height);

/* The smallest box that holds both. */
EdBox ed_box_union(EdBox a, EdBox b);

static inline EdBox ed_box_of_rect(chf_rect rect)
{
    return (EdBox){rect.x, rect.y, rect.width, rect.height};
}

static inline EdPoint ed_box_centre(EdBox box)
{
    return (EdPoint){box.x + box.width / 2, box.y + box.height / 2};
}

static inline EdPoint ed_point_of_fixed(chf_point point)
{
    return (EdPoint){(double)point.x / CHF_PX, (double)point.y / CHF_PX};
}

static inline EdBox ed_box_grow(EdBox box, double margin)
{
    return (EdBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

/* Whether two boxes overlap or touch. */
static inline bool ed_boxes_meet(EdBox a, EdBox b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}
