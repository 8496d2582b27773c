#include "draw/pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    PLACEHOLDER_SIZE = 32,
    MOST_PIXELS = 1 << 28,
};

typedef struct {
    chf_image image; /* owns its path and bytes */
    EdBitmap bitmap;
} Picture;

struct EdPictures {
    GHashTable *pictures; /* chf_image to the Picture that starts with it */
    EdBitmap placeholder;
};

static guint hash_image(gconstpointer key)
{
    const chf_image *image = key;
    return image->bytes ? g_direct_hash(image->bytes) : g_str_hash(image->path);
}

/* The colour that is drawn as transparent, opaque; or 0. */
static uint32_t key_pixel(const chf_image *image)
{
    chf_color key = image->color_key;
    key.alpha = image->has_color_key ? 255 : 0;
    return ed_pixel_of_color(key);
}

static gboolean images_equal(gconstpointer first, gconstpointer second)
{
    const chf_image *a = first;
    const chf_image *b = second;
    return a->bytes == b->bytes && g_strcmp0(a->path, b->path) == 0 && key_pixel(a) == key_pixel(b);
}

static void free_picture(gpointer data)
{
    Picture *picture = data;
    g_free((char *)picture->image.path);
    g_bytes_unref(picture->image.bytes);
    g_free(picture->bitmap.pixels);
    g_free(picture);
}

static EdBitmap make_placeholder(void)
{
    const EdBitmap bitmap = ed_bitmap_new(PLACEHOLDER_SIZE, PLACEHOLDER_SIZE);
    const double near = 10;
    const double far = PLACEHOLDER_SIZE - near;
    cairo_t *cr = ed_bitmap_context(bitmap);
    cairo_set_source_rgba(cr, 0.78, 0.25, 0.62, 0.25);
    cairo_paint(cr);
    cairo_rectangle(cr, 2, 2, PLACEHOLDER_SIZE - 4, PLACEHOLDER_SIZE - 4);
    cairo_move_to(cr, near, near);
    cairo_line_to(cr, far, far);
    cairo_move_to(cr, far, near);
    cairo_line_to(cr, near, far);
    cairo_set_source_rgba(cr, 0.78, 0.25, 0.62, 0.9);
    cairo_stroke(cr);
    cairo_destroy(cr);
    return bitmap;
}

EdPictures *ed_pictures_new(void)
{
    EdPictures *pictures = g_new(EdPictures, 1);
    pictures->pictures = g_hash_table_new_full(hash_image, images_equal, NULL, free_picture);
    pictures->placeholder = make_placeholder();
    return pictures;
}

void ed_pictures_free(EdPictures *pictures)
{
    if (!pictures)
        return;
    g_hash_table_unref(pictures->pictures);
    g_free(pictures->placeholder.pixels);
    g_free(pictures);
}

void ed_pictures_reload(EdPictures *pictures)
{
    g_hash_table_remove_all(pictures->pictures);
}

EdBitmap ed_pictures_placeholder(const EdPictures *pictures)
{
    return pictures->placeholder;
}

static void refuse_too_many_pixels(GdkPixbufLoader *loader, int width, int height)
{
    if ((int64_t)width * height > MOST_PIXELS)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static GdkPixbuf *decode_bytes(GBytes *bytes)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_too_many_pixels), NULL);
    const bool written =
        g_bytes_get_size(bytes) > 0 && gdk_pixbuf_loader_write_bytes(loader, bytes, NULL);
    const bool decoded = gdk_pixbuf_loader_close(loader, NULL) && written;
    GdkPixbuf *pixbuf = decoded ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf ? g_object_ref(pixbuf) : NULL;
}

static GdkPixbuf *decode(const chf_image *image)
{
    if (image->bytes)
        return decode_bytes(image->bytes);

    /* Reading a pipe or a device might never end. */
    int width = 0;
    int height = 0;
    if (!g_file_test(image->path, G_FILE_TEST_IS_REGULAR) ||
        !gdk_pixbuf_get_file_info(image->path, &width, &height) ||
        (int64_t)width * height > MOST_PIXELS)
        return NULL;
    return gdk_pixbuf_new_from_file(image->path, NULL);
}

static EdBitmap load(const chf_image *image)
{
    g_autoptr(GdkPixbuf) pixbuf = decode(image);
    if (!pixbuf)
        return (EdBitmap){0};

    const int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    const EdBitmap bitmap = {g_try_new(uint32_t, (size_t)width * (size_t)height), width, height,
                             width};
    if (!bitmap.pixels)
        return (EdBitmap){0};
    const int channels = gdk_pixbuf_get_n_channels(pixbuf);
    const uint32_t key = key_pixel(image);
    for (int32_t y = 0; y < bitmap.height; y++) {
        const uint8_t *from =
            gdk_pixbuf_read_pixels(pixbuf) + (ptrdiff_t)y * gdk_pixbuf_get_rowstride(pixbuf);
        uint32_t *row = ed_bitmap_row(bitmap, y);
        for (int32_t x = 0; x < bitmap.width; x++, from += channels) {
            const uint32_t pixel = ed_pixel_of_color(
                (chf_color){from[0], from[1], from[2], channels == 4 ? from[3] : 255});
            row[x] = pixel == key ? 0 : pixel;
        }
    }
    return bitmap;
}

EdBitmap ed_pictures_image(EdPictures *pictures, const chf_image *image)
{
    if (!image->path && !image->bytes)
        return (EdBitmap){0};
    Picture *picture = g_hash_table_lookup(pictures->pictures, image);
    if (!picture) {
        picture = g_new(Picture, 1);
        *picture = (Picture){*image, load(image)};
        picture->image.path = g_strdup(image->path);
        if (image->bytes)
            g_bytes_ref(image->bytes);
        g_hash_table_insert(pictures->pictures, &picture->image, picture);
    }
    return picture->bitmap;
}

static void note_if_unreadable(EdPictures *pictures, const chf_image *image, GPtrArray *notes)
{
    if (ed_pictures_image(pictures, image).pixels ||
        !(image->bytes || (image->path && g_file_test(image->path, G_FILE_TEST_IS_REGULAR))))
        return;
    g_autofree char *name = image->path ? g_filename_display_basename(image->path) : NULL;
    g_autofree char *note =
        name ? g_strdup_printf(_("the picture %s is broken, too large or of an unknown format"),
                               name)
             : g_strdup(_("an embedded picture is broken, too large or of an unknown format"));
    if (!g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

void ed_pictures_note_unreadable(EdPictures *pictures, const chf_map *map, GPtrArray *notes)
{
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        note_if_unreadable(pictures, &tileset->image, notes);
        for (size_t k = 0; k < tileset->described_count; k++)
            note_if_unreadable(pictures, &tileset->tiles[k]->image, notes);
    }
    for (size_t i = 0; i < map->layer_count; i++)
        note_if_unreadable(pictures, &map->layers[i]->image, notes);
}

static EdBitmap own_picture(EdPictures *pictures, const chf_tile *tile)
{
    const EdBitmap whole = ed_pictures_image(pictures, &tile->image);
    if (!whole.pixels || tile->source.width <= 0)
        return whole;
    chf_rect part = tile->source;
    if (part.x < 0 || part.y < 0 || part.x >= whole.width || part.y >= whole.height ||
        part.height <= 0)
        return (EdBitmap){0};
    part.width = MIN(part.width, whole.width - part.x);
    part.height = MIN(part.height, whole.height - part.y);
    return ed_bitmap_part(whole, part);
}

EdBitmap ed_pictures_tile(EdPictures *pictures, chf_tile_ref tile)
{
    const chf_tileset *tileset = tile.tileset;
    if (!tileset)
        return (EdBitmap){.width = PLACEHOLDER_SIZE, .height = PLACEHOLDER_SIZE};

    EdBitmap missing = {.width = tileset->tile_width, .height = tileset->tile_height};
    if (tile.tile && (tile.tile->image.path || tile.tile->image.bytes)) {
        const EdBitmap own = own_picture(pictures, tile.tile);
        if (tile.tile->image.width > 0 && tile.tile->image.height > 0)
            missing =
                (EdBitmap){.width = tile.tile->image.width, .height = tile.tile->image.height};
        return own.pixels ? own : missing;
    }
    const EdBitmap sheet = ed_pictures_image(pictures, &tileset->image);
    chf_rect part;
    if (sheet.pixels && chf_tileset_locate(tileset, tile.id, sheet.width, sheet.height, &part))
        return ed_bitmap_part(sheet, part);
    return missing;
}

static bool has_attribute(const chf_tileset *tileset, const char *name, const char *value)
{
    return g_str_equal(chf_node_string(tileset->content, name, ""), value);
}

static EdBox fit_into(EdBox box, double width, double height)
{
    const double scale = fmin(box.width / width, box.height / height);
    return (EdBox){box.x + (box.width - width * scale) / 2,
                   box.y + (box.height - height * scale) / 2, width * scale, height * scale};
}

static EdPoint flipped_size(EdBitmap bitmap, chf_gid flags)
{
    return flags & CHF_GID_FLIP_DIAGONAL ? (EdPoint){bitmap.height, bitmap.width}
                                         : (EdPoint){bitmap.width, bitmap.height};
}

static bool has_usable_tileset(chf_tile_ref tile)
{
    return tile.tileset && tile.tileset->state == CHF_TILESET_USABLE;
}

EdBox ed_tile_in_box(EdPictures *pictures, chf_tile_ref tile, EdBox box)
{
    if (!has_usable_tileset(tile))
        return box;
    const EdPoint size = flipped_size(ed_pictures_tile(pictures, tile), tile.flags);
    if (has_attribute(tile.tileset, "fillmode", "preserve-aspect-fit"))
        box = fit_into(box, size.x, size.y);
    box.x += tile.tileset->tile_offset.x * box.width / size.x;
    box.y += tile.tileset->tile_offset.y * box.height / size.y;
    return box;
}

EdBox ed_tile_box(EdPictures *pictures, chf_tile_ref tile, EdBox cell)
{
    if (has_usable_tileset(tile) && !has_attribute(tile.tileset, "tilerendersize", "grid")) {
        const EdPoint size = flipped_size(ed_pictures_tile(pictures, tile), tile.flags);
        cell = (EdBox){cell.x, cell.y + cell.height - size.y, size.x, size.y};
    }
    return ed_tile_in_box(pictures, tile, cell);
}

void ed_draw_tile(cairo_t *cr, EdPictures *pictures, chf_tile_ref tile, EdBox box, double alpha)
{
    const EdBitmap bitmap = ed_pictures_tile(pictures, tile);
    EdPoint size = {box.width, box.height};
    cairo_save(cr);
    cairo_translate(cr, box.x + box.width / 2, box.y + box.height / 2);
    cairo_scale(cr, tile.flags & CHF_GID_FLIP_X ? -1 : 1, tile.flags & CHF_GID_FLIP_Y ? -1 : 1);
    if (tile.flags & CHF_GID_FLIP_DIAGONAL) {
        cairo_transform(cr, &(cairo_matrix_t){.xy = 1, .yx = 1});
        size = (EdPoint){box.height, box.width};
    }
    ed_draw_bitmap(cr, bitmap.pixels ? bitmap : pictures->placeholder,
                   (EdBox){-size.x / 2, -size.y / 2, size.x, size.y}, alpha);
    cairo_restore(cr);
}

void ed_draw_tile_fitted(cairo_t *cr, EdPictures *pictures, chf_tile_ref tile, EdBox box)
{
    const EdPoint size = flipped_size(ed_pictures_tile(pictures, tile), tile.flags);
    ed_draw_tile(cr, pictures, tile, fit_into(box, size.x, size.y), 1);
}
