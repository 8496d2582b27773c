#include "draw/view.h"

#include <glib.h>
#include <math.h>

/* Far beyond any map, yet small enough that an area's sums stay within 32 bits. */
#define FARTHEST_CELL 5e8

EdPoint ed_view_origin(const EdView *view)
{
    const double density = view->zoom * view->scale;
    return (EdPoint){floor(0.5 - view->x * density), floor(0.5 - view->y * density)};
}

EdPoint ed_view_to_widget(const EdView *view, double map_x, double map_y)
{
    const EdPoint origin = ed_view_origin(view);
    return (EdPoint){origin.x / view->scale + map_x * view->zoom,
                     origin.y / view->scale + map_y * view->zoom};
}

EdPoint ed_view_fixed_to_widget(const EdView *view, chf_point point)
{
    const EdPoint at = ed_point_of_fixed(point);
    return ed_view_to_widget(view, at.x, at.y);
}

EdPoint ed_view_to_map(const EdView *view, double widget_x, double widget_y)
{
    const EdPoint origin = ed_view_origin(view);
    return (EdPoint){(widget_x - origin.x / view->scale) / view->zoom,
                     (widget_y - origin.y / view->scale) / view->zoom};
}

static EdPoint to_device_corner(const EdView *view, double map_x, double map_y)
{
    const EdPoint point = ed_view_to_widget(view, map_x, map_y);
    return (EdPoint){floor(point.x * view->scale + 0.5) / view->scale,
                     floor(point.y * view->scale + 0.5) / view->scale};
}

EdBox ed_view_box_to_widget(const EdView *view, EdBox box)
{
    const EdPoint first = to_device_corner(view, box.x, box.y);
    const EdPoint last = to_device_corner(view, box.x + box.width, box.y + box.height);
    return (EdBox){first.x, first.y, last.x - first.x, last.y - first.y};
}

EdBox ed_view_visible_box(const EdView *view)
{
    const EdPoint corner = ed_view_to_map(view, 0, 0);
    return (EdBox){corner.x, corner.y, view->width / view->zoom, view->height / view->zoom};
}

bool ed_view_shows(const EdView *view, EdPoint point, double margin)
{
    return ed_boxes_meet(ed_box_grow((EdBox){point.x, point.y, 0, 0}, margin),
                         ed_view_visible_box(view));
}

void ed_view_zoom_at(EdView *view, double zoom, double widget_x, double widget_y)
{
    zoom = CLAMP(zoom, ED_ZOOM_MIN, ED_ZOOM_MAX);
    view->x += widget_x / view->zoom - widget_x / zoom;
    view->y += widget_y / view->zoom - widget_y / zoom;
    view->zoom = zoom;
}

double ed_zoom_step(double zoom, int direction)
{
    /* The round zooms are the powers of two and 1.5 times each. */
    const double nudged = zoom * (direction > 0 ? 1.001 : 0.999);
    const double power = exp2(floor(log2(nudged)));
    const bool upper_half = nudged >= 1.5 * power;
    const double below = upper_half ? 1.5 * power : power;
    const double above = upper_half ? 2 * power : 1.5 * power;
    return CLAMP(direction > 0 ? above : below, ED_ZOOM_MIN, ED_ZOOM_MAX);
}

void ed_view_centre_on(EdView *view, double map_x, double map_y)
{
    view->x = map_x - view->width / view->zoom / 2;
    view->y = map_y - view->height / view->zoom / 2;
}

void ed_view_fit(EdView *view, EdBox box, double margin)
{
    const double zoom = fmin(fmax(view->width - 2 * margin, 1) / fmax(box.width, 1),
                             fmax(view->height - 2 * margin, 1) / fmax(box.height, 1));
    view->zoom = CLAMP(zoom, ED_ZOOM_MIN, ED_ZOOM_MAX);
    ed_view_centre_on(view, box.x + box.width / 2, box.y + box.height / 2);
}

EdBox ed_area_box(chf_area area, int cell_width, int cell_height)
{
    return (EdBox){(double)area.column * cell_width, (double)area.row * cell_height,
                   (double)area.columns * cell_width, (double)area.rows * cell_height};
}

static int32_t to_cell(double whole)
{
    return (int32_t)fmax(-FARTHEST_CELL, fmin(whole, FARTHEST_CELL));
}

chf_area ed_box_area(EdBox box, int cell_width, int cell_height)
{
    const int32_t column = to_cell(floor(box.x / cell_width));
    const int32_t row = to_cell(floor(box.y / cell_height));
    return (chf_area){column, row, to_cell(ceil((box.x + box.width) / cell_width)) - column,
                      to_cell(ceil((box.y + box.height) / cell_height)) - row};
}

EdBox ed_box_union(EdBox a, EdBox b)
{
    const double x = fmin(a.x, b.x);
    const double y = fmin(a.y, b.y);
    return (EdBox){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                   fmax(a.y + a.height, b.y + b.height) - y};
}
