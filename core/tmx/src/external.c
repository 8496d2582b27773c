/* The files that a map refers to: tilesets, templates and pictures. */
#include "model.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    bool exists;
    int32_t width, height; /* 0 unless it is a PNG */
} Picture;

static void clear_external(void *data)
{
    External *external = data;
    chf_node_unref(external->document);
    g_clear_error(&external->error);
}

void chf_tmx_external_unref(void *external)
{
    g_atomic_rc_box_release_full(external, clear_external);
}

/* A map must not make us wait on a pipe, or read a device without end. */
static bool is_plain_file(const char *path)
{
    return g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void load_external(Map *map, External *external, const char *path, const char *root)
{
    if (!is_plain_file(path)) {
        chf_tmx_fail_system(&external->error, ENOENT, path, "read");
        return;
    }
    chf_node *document = chf_tmx_parse(path, NULL, root, &external->error);
    if (!document)
        return;
    Document *place = document->view;
    place->path = g_strdup(path);
    place->folder = chf_tmx_folder_of(path);
    external->document = document;
    TMX_EACH_CHILD (node, chf_node_child(document, "template"), "tileset")
        chf_tmx_tileset_read(map, chf_tmx_tileset_ensure(node));
}

const External *chf_tmx_external(Map *map, const char *path, const char *root)
{
    g_autofree char *key = g_strconcat(root, " ", path, NULL);
    External *external = g_hash_table_lookup(map->externals, key);
    if (!external) {
        external = g_atomic_rc_box_new0(External);
        g_hash_table_insert(map->externals, g_steal_pointer(&key), external);
        load_external(map, external, path, root);
    }
    return external;
}

void chf_tmx_external_forget(Map *map, const char *path, const char *root)
{
    g_autofree char *key = g_strconcat(root, " ", path, NULL);
    g_hash_table_remove(map->externals, key);
}

static void read_png_size(const uint8_t *bytes, size_t size, Picture *picture)
{
    uint32_t sides[2];
    if (size < 24 || memcmp(bytes, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) != 0)
        return;
    memcpy(sides, bytes + 16, sizeof sides);
    picture->width = (int32_t)MIN(GUINT32_FROM_BE(sides[0]), CHF_MAP_MAX_PIXELS);
    picture->height = (int32_t)MIN(GUINT32_FROM_BE(sides[1]), CHF_MAP_MAX_PIXELS);
}

static const Picture *picture_at(Map *map, const char *path)
{
    Picture *picture = g_hash_table_lookup(map->pictures, path);
    if (picture)
        return picture;
    picture = g_atomic_rc_box_new0(Picture);
    g_hash_table_insert(map->pictures, g_strdup(path), picture);

    FILE *file = is_plain_file(path) ? fopen(path, "rbe") : NULL;
    if (file) {
        uint8_t header[24];
        picture->exists = true;
        read_png_size(header, fread(header, 1, sizeof header, file), picture);
        fclose(file);
    }
    return picture;
}

bool chf_tmx_picture_exists(Map *map, const char *path)
{
    return picture_at(map, path)->exists;
}

GBytes *chf_tmx_side_file(const Map *map, const chf_node *node)
{
    if (!chf_tmx_node_is(node, "image"))
        return NULL;
    GBytes *bytes = g_hash_table_lookup(map->side_files, chf_node_string(node, "source", ""));
    const Document *document = bytes ? chf_tmx_node_document(node) : NULL;
    return document && document->folder ? NULL : bytes;
}

void chf_tmx_image_clear(chf_image *image)
{
    g_free((char *)image->path);
    g_bytes_unref(image->bytes);
    *image = (chf_image){0};
}

void chf_tmx_image_read(Map *map, const chf_node *node, chf_image *image)
{
    chf_tmx_image_clear(image);
    if (!node)
        return;

    const char *source = chf_node_string(node, "source", "");
    const char *embedded = chf_node_text(chf_node_child(node, "data"));
    GBytes *side_file = chf_tmx_side_file(map, node);
    size_t size = 0;
    if (*source)
        image->path = chf_map_resolve_path(&map->public, node, source);
    if (side_file) {
        image->bytes = g_bytes_ref(side_file);
    } else if (!*source && !chf_tmx_is_blank(embedded)) {
        uint8_t *bytes = g_base64_decode(embedded, &size);
        image->bytes = g_bytes_new_take(bytes, size);
    }

    Picture picture = {0};
    if (image->bytes) {
        const uint8_t *bytes = g_bytes_get_data(image->bytes, &size);
        read_png_size(bytes, size, &picture);
    } else if (image->path) {
        picture = *picture_at(map, image->path);
    }
    const int32_t width = chf_node_int(node, "width", 0), height = chf_node_int(node, "height", 0);
    image->width = picture.width ? picture.width : CLAMP(width, 0, CHF_MAP_MAX_PIXELS);
    image->height = picture.height ? picture.height : CLAMP(height, 0, CHF_MAP_MAX_PIXELS);
    image->has_color_key = chf_color_parse(chf_node_string(node, "trans", NULL), &image->color_key);
}

const char *chf_map_add_side_file(chf_map *map, const char *name, GBytes *bytes)
{
    Map *self = chf_tmx_map(map);
    for (int number = 1;; number++) {
        g_autofree char *candidate = chf_tmx_numbered_name(name, number);
        void *held_name = NULL, *held = NULL;
        if (g_hash_table_lookup_extended(self->side_files, candidate, &held_name, &held)) {
            if (g_bytes_equal(held, bytes))
                return held_name;
            continue;
        }

        /* If the map already shows a picture of that name, it must be this one or be missing. */
        g_autofree char *path = g_build_filename(self->folder, candidate, NULL);
        const Picture *shown = g_hash_table_lookup(self->pictures, path);
        if (shown && g_file_test(path, G_FILE_TEST_EXISTS) && !chf_tmx_file_holds(path, bytes))
            continue;
        g_hash_table_insert(self->side_files, candidate, g_bytes_ref(bytes));
        if (shown && !shown->exists)
            chf_tmx_refresh(self);
        return g_steal_pointer(&candidate);
    }
}

void chf_map_reload_dependencies(chf_map *map)
{
    g_hash_table_remove_all(chf_tmx_map(map)->externals);
    g_hash_table_remove_all(chf_tmx_map(map)->pictures);
    chf_tmx_refresh(chf_tmx_map(map));
}
