/* Very many boxes as coarse outlines, at a few ns each. */
#pragma once

#include "draw/ink.h"

typedef struct {
    const EdView *view;
    EdPoint origin;
    cairo_surface_t *surface;
} EdSpecks;

/* With more objects than this in view, they are drawn as specks. */
#define ED_CROWD 400

EdSpecks ed_specks_begin(const EdView *view);
void ed_specks_add(EdSpecks *specks, chf_rect rect, EdColour colour);
void ed_specks_finish(EdSpecks *specks, cairo_t *cr);
