/* What canvas.c and canvas-input.c share. */
#pragma once

#include "views/canvas.h"

typedef enum {
    UI_DRAG_NONE,
    UI_DRAG_TOOL,
    UI_DRAG_PAN,
    UI_DRAG_CHARACTER,
} UiDrag;

struct _UiCanvas {
    GtkDrawingArea parent;
    UiLevel *level;
    EdToolbox *toolbox;
    EdView view;
    gboolean framed; /* the first view has been chosen */

    gboolean hovered;
    EdPoint at;    /* the pointer, in widget px */
    EdPoint place; /* the same in map px */
    GdkModifierType modifiers;
    gboolean space_held;
    int clicks; /* of the latest press */

    UiDrag drag;
    guint drag_button;
    guint edge_scroll; /* a tick callback, while a drag is past the edge */
    double pinch_zoom; /* the zoom at which a pinch began */
};

/* Call after any change to `view`. */
void ui_canvas_view_changed(UiCanvas *self);

void ui_canvas_add_controllers(UiCanvas *self);
void ui_canvas_update_cursor(UiCanvas *self);

/* Tells whoever follows the pointer where it now is in the map. */
void ui_canvas_report_pointer(UiCanvas *self);
