/* The pointer, as a tool sees it. */
#pragma once

#include "draw/view.h"

#include <math.h>

/* How near the pointer must come to a line or a handle, and how far it must go for a press to
 * become a drag, in widget px. */
#define ED_GRAB_DISTANCE 7.0
#define ED_DRAG_DISTANCE 4.0

typedef enum {
    ED_BUTTON_PRIMARY,
    ED_BUTTON_SECONDARY,
} EdButton;

typedef enum {
    ED_SHIFT = 1 << 0,
    ED_CONTROL = 1 << 1,
    ED_ALT = 1 << 2,
} EdModifiers;

typedef struct {
    double x, y; /* map px */
    double zoom; /* widget px for each map px, so that a handle is as easy to hit at any zoom */
    EdModifiers modifiers;
    EdButton button; /* on a press or release */
    int clicks;      /* on a press: 2 for the second of a double click */
} EdPointer;

static inline EdPoint ed_pointer_point(const EdPointer *pointer)
{
    return (EdPoint){pointer->x, pointer->y};
}

/* How far it is from a point of the map, in widget px. */
static inline double ed_pointer_distance(const EdPointer *pointer, EdPoint point)
{
    return hypot(pointer->x - point.x, pointer->y - point.y) * pointer->zoom;
}
