/* Pictures, for the tests that look at them. */
#pragma once

#include "support/support.h"

#include <cairo.h>
#include <chamfer/tmx/map.h>

typedef cairo_surface_t Picture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, cairo_surface_destroy)

Picture *picture_load(const char *path);

/* The map's PNG, written to "ours.png" in the scratch folder and read back. */
Picture *picture_of_map(const Scratch *scratch, const chf_map *map, double scale);

/* Premultiplied 0xAARRGGBB. */
uint32_t picture_pixel(Picture *picture, int x, int y);

/* The most by which a channel differs. */
int pixel_difference(uint32_t a, uint32_t b);

/* How many pixels of two pictures of one size differ by more than `tolerance`. */
size_t picture_differences(Picture *a, Picture *b, int tolerance);

/* Writes a PNG in which no two pixels are alike, some of them see-through if `translucent`. */
void picture_write_noise(const Scratch *scratch, const char *name, int width, int height,
                         bool translucent);

/* Writes "map.tmx", which must be valid, and loads it. */
chf_map *map_of_text(const Scratch *scratch, const char *text);
