#include "draw/png.h"

#include "draw/layers.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>
#include <png.h>

enum {
    BAND_PIXELS = 1 << 20,
    WIDEST_PATCH = 8192, /* objects are drawn by cairo, which has a limit */
    COMPRESSION_LEVEL = 3,
};

/* The map px that the picture shows. */
static EdBox frame_of(const chf_map *map)
{
    const chf_area bounds = chf_area_is_empty(map->bounds) ? (chf_area){0, 0, 1, 1} : map->bounds;
    const EdBox cells = ed_area_box(bounds, map->cell_width, map->cell_height);
    EdBox frame = cells;
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer_look *look = &map->layers[i]->shown;
        const double x = floor(look->offset_x);
        const double y = floor(look->offset_y);
        if (map->layers[i]->kind != CHF_LAYER_GROUP)
            frame = ed_box_union(frame, (EdBox){cells.x + x, cells.y + y,
                                                cells.width + ceil(look->offset_x) - x,
                                                cells.height + ceil(look->offset_y) - y});
    }
    return frame;
}

/* Turns premultiplied pixels into the bytes red, green, blue, alpha, in place. */
static void straighten(uint32_t *row, int32_t width)
{
    for (int32_t x = 0; x < width; x++) {
        const uint32_t alpha = row[x] >> 24;
        uint32_t channels[3] = {row[x] >> 16 & 0xff, row[x] >> 8 & 0xff, row[x] & 0xff};
        if (alpha != 0 && alpha != 0xff)
            for (int i = 0; i < 3; i++)
                channels[i] = MIN(255, (channels[i] * 255 + alpha / 2) / alpha);
        row[x] = GUINT32_TO_LE(channels[0] | channels[1] << 8 | channels[2] << 16 | alpha << 24);
    }
}

static void paint_band(EdPainter *painter, EdBitmap band, int32_t top, double scale)
{
    ed_bitmap_clear(band);
    painter->window = ed_box_grow((EdBox){-painter->shift.x, top / scale - painter->shift.y,
                                          band.width / scale, band.height / scale},
                                  ED_OBJECT_MARGIN / scale);
    for (int32_t left = 0; left < band.width; left += WIDEST_PATCH) {
        const chf_rect part = {left, 0, MIN(WIDEST_PATCH, band.width - left), band.height};
        const EdPatch patch = {ed_bitmap_part(band, part), left, top, scale};
        for (size_t i = 0; i < painter->map->layer_count; i++)
            ed_paint_layer(painter, &patch, painter->map->layers[i], 1);
    }
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size)
{
    chf_output_write(png_get_io_ptr(png), bytes, size);
}

static void leave_buffered(G_GNUC_UNUSED png_structp png)
{
}

/* The sizes are checked and an output keeps its own errors, so libpng can only run out of memory,
 * on which it aborts as GLib does. */
static bool write_bands(EdPainter *painter, int32_t width, int32_t height, double scale,
                        chf_output *output, GError **error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, output, write_bytes, leave_buffered);
    png_set_IHDR(png, info, (uint32_t)width, (uint32_t)height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Tiles repeat exactly, which filters would only hide from the compressor. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);

    EdBitmap band = ed_bitmap_new(width, CLAMP(BAND_PIXELS / width, 16, 1024));
    int32_t top = 0;
    for (; top < height && chf_progress_report(N_("Drawing the picture"), top, height, error);
         top += band.height) {
        band.height = MIN(band.height, height - top);
        paint_band(painter, band, top, scale);
        for (int32_t y = 0; y < band.height; y++) {
            straighten(ed_bitmap_row(band, y), width);
            png_write_row(png, (png_bytep)ed_bitmap_row(band, y));
        }
    }
    if (top == height)
        png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    g_free(band.pixels);
    return top == height;
}

gboolean ed_png_write(const chf_map *map, EdPictures *pictures, double scale, chf_output *output,
                      GError **error)
{
    if (!(scale > 0)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                            _("the scale must be above 0"));
        return FALSE;
    }
    const EdBox frame = frame_of(map);
    const double width = fmax(1, floor(frame.width * scale));
    const double height = fmax(1, floor(frame.height * scale));
    if (fmax(width, height) > ED_PNG_MAX_SIDE || width * height > ED_PNG_MAX_PIXELS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("a picture of %.0f×%.0f px is past the limit of %d px a side and %.0f px in "
                      "all; choose a smaller scale"),
                    width, height, ED_PNG_MAX_SIDE, (double)ED_PNG_MAX_PIXELS);
        return FALSE;
    }

    EdPainter painter = {
        .map = map,
        .pictures = pictures,
        .sprites = ed_sprites_new(map, pictures, 1),
        .objects = ed_object_index_new(),
        .clock = {0, ED_NEVER},
        .shift = {-frame.x, -frame.y},
        .shapes = true,
    };
    const bool drawn = write_bands(&painter, (int32_t)width, (int32_t)height, scale, output, error);
    ed_object_index_free(painter.objects);
    ed_sprites_free(painter.sprites);
    return drawn;
}
