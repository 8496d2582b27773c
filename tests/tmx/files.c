#include "files.h"

#include <libxml/c14n.h>
#include <libxml/parser.h>

chf_map *load_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    chf_map *map = chf_map_load(path, &error);
    g_assert_no_error(error);
    return map;
}

static chf_map *load_as(const char *text, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    chf_map *map = chf_map_load_bytes(bytes, path, &error);
    g_assert_no_error(error);
    return map;
}

chf_map *load_text(const char *text)
{
    return load_as(text, "/nowhere/map.tmx");
}

char *map_text(const chf_map *map)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = chf_map_to_bytes(map, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void save_as(chf_map *map, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0755);
    const bool saved = chf_map_save(map, path, &error);
    g_assert_no_error(error);
    g_assert_true(saved);
}

chf_map *reloaded(const chf_map *map)
{
    g_autofree char *text = map_text(map);
    return load_as(text, map->path);
}

void assert_text(const chf_map *map, const char *expected)
{
    g_autofree char *text = map_text(map);
    g_assert_cmpstr(text, ==, expected);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("\"%s\" is not in:\n%.4000s", part, text);
}

void assert_cells(const chf_layer *layer, chf_area area, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int32_t row = 0; row < area.rows; row++) {
        for (int32_t column = 0; column < area.columns; column++) {
            g_string_append(text, column ? "," : row ? " / " : "");
            g_string_append_printf(
                text, "%u", chf_cells_get(layer->cells, area.column + column, area.row + row));
        }
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void assert_same_objects(const chf_layer *first, const chf_layer *second)
{
    const chf_object *a = first->first_object, *b = second->first_object, *last = NULL;
    g_assert_cmpuint(first->object_count, ==, second->object_count);
    for (; a && b; last = a, a = a->next, b = b->next) {
        g_assert_true(a->layer == first && a->previous == last);
        g_assert_true(a->id == b->id && a->shape == b->shape && a->gid == b->gid);
        g_assert_true(a->x == b->x && a->y == b->y && a->width == b->width);
        g_assert_cmpstr(a->name, ==, b->name);
        g_assert_cmpstr(chf_object_class(a), ==, chf_object_class(b));
        g_assert_cmpuint(a->point_count, ==, b->point_count);
        for (size_t i = 0; i < a->point_count; i++)
            g_assert_true(a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y);
        g_assert_true(!a->template_node == !b->template_node);
        g_assert_true((chf_map_find_object(first->map, a->id) == a) ==
                      (chf_map_find_object(second->map, b->id) == b));
    }
    g_assert_true(!a && !b && first->last_object == last);
}

void assert_same_views(const chf_map *a, const chf_map *b)
{
    g_assert_true(memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0);
    g_assert_cmpuint(a->layer_count, ==, b->layer_count);
    g_assert_cmpuint(a->top_layer_count, ==, b->top_layer_count);
    for (size_t i = 0; i < a->layer_count; i++) {
        const chf_layer *first = a->layers[i], *second = b->layers[i];
        g_assert_cmpstr(first->name, ==, second->name);
        g_assert_true(first->kind == second->kind && first->id == second->id);
        g_assert_true(first->encoding == second->encoding);
        g_assert_true(first->child_count == second->child_count);
        g_assert_true(first->shown.opacity == second->shown.opacity);
        g_assert_true(first->shown.offset_x == second->shown.offset_x);
        g_assert_cmpstr(first->image.path, ==, second->image.path);
        g_assert_true(memcmp(&first->area, &second->area, sizeof first->area) == 0);
        g_assert_true(!first->cells ||
                      chf_cells_equal(first->cells, second->cells, chf_area_grow(first->area, 64)));
        assert_same_objects(first, second);
    }
    g_assert_cmpuint(a->tileset_count, ==, b->tileset_count);
    for (size_t i = 0; i < a->tileset_count; i++) {
        const chf_tileset *first = a->tilesets[i], *second = b->tilesets[i];
        g_assert_cmpstr(first->name, ==, second->name);
        g_assert_cmpstr(first->path, ==, second->path);
        g_assert_cmpstr(first->image.path, ==, second->image.path);
        g_assert_true(first->first_gid == second->first_gid && first->state == second->state);
        g_assert_true(first->tile_count == second->tile_count);
        g_assert_cmpuint(first->described_count, ==, second->described_count);
        for (size_t j = 0; j < first->described_count; j++) {
            g_assert_cmpuint(first->tiles[j]->id, ==, second->tiles[j]->id);
            g_assert_cmpuint(first->tiles[j]->shape_count, ==, second->tiles[j]->shape_count);
            g_assert_cmpstr(first->tiles[j]->class_name, ==, second->tiles[j]->class_name);
        }
    }
}

int lines_changed(const char *a, const char *b)
{
    int count = 0;
    while (*a && *b) {
        const size_t first = strcspn(a, "\n"), second = strcspn(b, "\n");
        count += first != second || memcmp(a, b, first) != 0;
        a += first + (a[first] != '\0');
        b += second + (b[second] != '\0');
    }
    g_assert_true(!*a && !*b);
    return count;
}

char *canonical_xml(const char *path)
{
    xmlDoc *document = xmlReadFile(path, NULL, XML_PARSE_NONET);
    g_assert_nonnull(document);
    xmlChar *text = NULL;
    g_assert_cmpint(xmlC14NDocDumpMemory(document, NULL, XML_C14N_1_0, NULL, true, &text), >, 0);
    char *copy = g_strdup((const char *)text);
    xmlFree(text);
    xmlFreeDoc(document);
    return copy;
}

int count_files(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}
