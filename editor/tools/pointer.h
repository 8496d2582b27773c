/* The pointer, as a tool sees it. */
#pragma once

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
