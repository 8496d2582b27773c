/* The words of a text object. Both functions work in px from the object's x and y. */
#pragma once

#include "draw/view.h"

#include <cairo.h>
#include <chamfer/tmx/object.h>

/* What the words cover, which may be more than the object's box. */
EdBox ed_text_extent(const chf_object *object);

void ed_draw_text(cairo_t *cr, const chf_object *object, double alpha);
