/* A map as a picture, framed and drawn as Tiled's tmxrasterizer does it. */
#pragma once

#include "draw/pictures.h"

#include <chamfer/tmx/output.h>
#include <gio/gio.h>

/* A picture has at most this many px a side, and in all. */
#define ED_PNG_MAX_SIDE 1000000
#define ED_PNG_MAX_PIXELS ((int64_t)1 << 32)

/* Writes the visible layers at `scale` picture px for each map px, a band of rows at a time. The
 * caller commits `output`. Fails at once past the limits. Any thread may call it, and follow it as
 * progress.h says. */
gboolean ed_png_write(const chf_map *map, EdPictures *pictures, double scale, chf_output *output,
                      GError **error);
