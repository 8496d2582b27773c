/* A map's pictures, decoded when first needed and then kept, and single tiles drawn from them.
 * One thread at a time may use an EdPictures. */
#pragma once

#include "draw/bitmap.h"

#include <chamfer/tmx/map.h>

typedef struct EdPictures EdPictures;

EdPictures *ed_pictures_new(void);
void ed_pictures_free(EdPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdPictures, ed_pictures_free)

/* Forgets every picture, so that each is read again. Follow with ED_CHANGED_STRUCTURE. */
void ed_pictures_reload(EdPictures *pictures);

/* A picture with its colour key applied. It has no pixels if it is missing or cannot be decoded,
 * and lasts until the next reload. */
EdBitmap ed_pictures_image(EdPictures *pictures, const chf_image *image);

/* Adds to `notes` (owned strings) a sentence for each of the map's pictures that is there but
 * cannot be shown. chf_map_warnings() names those that are missing. */
void ed_pictures_note_unreadable(EdPictures *pictures, const chf_map *map, GPtrArray *notes);

/* A tile's part of its picture, unflipped. One that is missing has no pixels, and the size that its
 * placeholder should have. */
EdBitmap ed_pictures_tile(EdPictures *pictures, chf_tile_ref tile);

/* What stands in for a missing tile or picture. */
EdBitmap ed_pictures_placeholder(const EdPictures *pictures);

/* The map px that a tile covers when it is given `box`: it may keep its proportions, and be offset.
 */
EdBox ed_tile_in_box(EdPictures *pictures, chf_tile_ref tile, EdBox box);

/* The map px that a tile covers when it lies in `cell`: it may be larger, and offset. */
EdBox ed_tile_box(EdPictures *pictures, chf_tile_ref tile, EdBox cell);

/* Draws a tile with its flips, or a placeholder, stretched over `box` in the units of `cr`. */
void ed_draw_tile(cairo_t *cr, EdPictures *pictures, chf_tile_ref tile, EdBox box, double alpha);

/* The same at the largest size that fits `box` and keeps its proportions, for a palette. */
void ed_draw_tile_fitted(cairo_t *cr, EdPictures *pictures, chf_tile_ref tile, EdBox box);
