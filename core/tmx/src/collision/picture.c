/* The five-tile tileset's picture: each cell shape as a slate-blue stone, lit from the top left. */
#include <chamfer/tmx/collision.h>
#include <libdeflate.h>
#include <math.h>

#define TILES (CHF_CELL_TYPES - 1)

static const double stone[3] = {86, 108, 148};

/* The nearest edge of a shape: how far inside it a point lies, in px, and how much it is lit. */
typedef struct {
    double depth, light;
} nearest_edge;

static nearest_edge find_nearest_edge(const chf_shape *shape, double x, double y, double width,
                                      double height)
{
    nearest_edge nearest = {INFINITY, 0};
    for (int i = 0; i < shape->corner_count; i++) {
        const int next = (i + 1) % shape->corner_count;
        const double from_x = shape->corners[i].x * width, from_y = shape->corners[i].y * height;
        const double along_x = shape->corners[next].x * width - from_x;
        const double along_y = shape->corners[next].y * height - from_y;
        const double length = sqrt(along_x * along_x + along_y * along_y);
        const double inward_x = -along_y / length, inward_y = along_x / length;
        const double depth = (x - from_x) * inward_x + (y - from_y) * inward_y;
        if (depth < nearest.depth)
            nearest = (nearest_edge){depth, 0.45 * inward_x + 0.9 * inward_y};
    }
    return nearest;
}

static void paint_row(uint8_t *pixel, chf_cell cell, int32_t y, int32_t width, int32_t height)
{
    const chf_shape *shape = chf_cell_shape(cell);
    const double bevel = fmax(1, floor(MIN(width, height) / 16.0));
    for (int32_t x = 0; x < width; x++, pixel += 4) {
        const nearest_edge edge = find_nearest_edge(shape, x + 0.5, y + 0.5, width, height);
        const double on_bevel = CLAMP(bevel + 0.5 - edge.depth, 0, 1);
        const double opacity = CLAMP(edge.depth + 0.5, 0, 1);
        for (int channel = 0; channel < 3 && opacity > 0; channel++)
            pixel[channel] = (uint8_t)(stone[channel] * (1 + 0.28 * edge.light * on_bevel));
        pixel[3] = (uint8_t)(255 * opacity);
    }
}

static void append_number(GByteArray *png, uint32_t number)
{
    const uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(png, (const uint8_t *)&big_endian, sizeof big_endian);
}

static void append_chunk(GByteArray *png, const char *type, const uint8_t *data, size_t length)
{
    append_number(png, (uint32_t)length);
    const guint start = png->len;
    g_byte_array_append(png, (const uint8_t *)type, 4);
    g_byte_array_append(png, data, (guint)length);
    append_number(png, libdeflate_crc32(0, png->data + start, png->len - start));
}

static void append_pixels(GByteArray *png, int32_t cell_width, int32_t cell_height)
{
    const size_t tile_bytes = 4 * (size_t)cell_width;
    const size_t stride = 1 + TILES * tile_bytes; /* each row starts with its filter, 0 */
    const size_t size = stride * (size_t)cell_height;
    g_autofree uint8_t *rows = g_malloc0(size);
    for (int32_t y = 0; y < cell_height; y++)
        for (size_t tile = 0; tile < TILES; tile++)
            paint_row(rows + (size_t)y * stride + 1 + tile * tile_bytes, (chf_cell)(tile + 1), y,
                      cell_width, cell_height);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    g_autofree uint8_t *packed = g_malloc(room);
    append_chunk(png, "IDAT", packed,
                 libdeflate_zlib_compress(compressor, rows, size, packed, room));
    libdeflate_free_compressor(compressor);
}

GBytes *chf_cell_tiles_png(int32_t cell_width, int32_t cell_height)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t eight_bit_rgba[] = {8, 6, 0, 0, 0};

    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, TILES * (uint32_t)cell_width);
    append_number(header, (uint32_t)cell_height);
    g_byte_array_append(header, eight_bit_rgba, sizeof eight_bit_rgba);

    GByteArray *png = g_byte_array_new();
    g_byte_array_append(png, signature, sizeof signature);
    append_chunk(png, "IHDR", header->data, header->len);
    append_pixels(png, cell_width, cell_height);
    append_chunk(png, "IEND", NULL, 0);
    return g_byte_array_free_to_bytes(png);
}
