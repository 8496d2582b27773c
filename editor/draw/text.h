/* The words of a text object. */
#pragma once

#include "draw/view.h"

#include <cairo.h>
#include <chamfer/tmx/object.h>

/* In px from the object's x and y. It clips `cr` to the object's box, as Tiled does. */
void ed_draw_text(cairo_t *cr, const chf_object *object, double alpha);
