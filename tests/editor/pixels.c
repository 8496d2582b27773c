#include "pixels.h"

#include "draw/bitmap.h"
#include "draw/png.h"

#include <chamfer/tmx/file.h>

Picture *picture_load(const char *path)
{
    Picture *picture = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_surface_status(picture), ==, CAIRO_STATUS_SUCCESS);
    return picture;
}

Picture *picture_of_map(const Scratch *scratch, const chf_map *map, double scale)
{
    g_autofree char *path = scratch_path(scratch, "ours.png");
    g_autoptr(GError) error = NULL;
    g_autoptr(chf_output) output = chf_output_open(path, &error);
    g_assert_no_error(error);
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    const bool written =
        ed_png_write(map, pictures, scale, output, &error) && chf_output_commit(output, &error);
    g_assert_no_error(error);
    g_assert_true(written);
    return picture_load(path);
}

uint32_t picture_pixel(Picture *picture, int x, int y)
{
    const EdBitmap bitmap = ed_bitmap_of_surface(picture);
    g_assert_true(x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height);
    return ed_bitmap_row(bitmap, y)[x];
}

int pixel_difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return most;
}

size_t picture_differences(Picture *a, Picture *b, int tolerance)
{
    const EdBitmap first = ed_bitmap_of_surface(a);
    const EdBitmap second = ed_bitmap_of_surface(b);
    g_assert_cmpint(first.width, ==, second.width);
    g_assert_cmpint(first.height, ==, second.height);
    size_t count = 0;
    for (int32_t y = 0; y < first.height; y++) {
        for (int32_t x = 0; x < first.width; x++) {
            const uint32_t one = ed_bitmap_row(first, y)[x];
            const uint32_t other = ed_bitmap_row(second, y)[x];
            if (one != other && pixel_difference(one, other) > tolerance && count++ == 0)
                g_test_message("first difference at %d, %d: %08x and %08x", x, y, one, other);
        }
    }
    return count;
}

void picture_write_noise(const Scratch *scratch, const char *name, int width, int height,
                         bool translucent)
{
    g_autoptr(Picture) picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    static const uint32_t alphas[] = {255, 255, 128, 0};
    for (int i = 0; i < width * height; i++)
        ed_bitmap_of_surface(picture).pixels[i] = ed_pixel_fade(
            g_rand_int(random) | 0xff000000U, alphas[translucent ? g_rand_int(random) % 4 : 0]);
    cairo_surface_mark_dirty(picture);
    g_autofree char *path = scratch_path(scratch, name);
    g_assert_cmpint(cairo_surface_write_to_png(picture, path), ==, CAIRO_STATUS_SUCCESS);
}

chf_map *map_of_text(const Scratch *scratch, const char *text)
{
    g_autofree char *path = scratch_write(scratch, "map.tmx", text);
    g_autoptr(GError) error = NULL;
    chf_map *map = chf_map_load(path, &error);
    g_assert_no_error(error);
    return map;
}
