/* A libFuzzer target for the TMX, tileset and CSV readers; build-aux/fuzz runs it. Whatever opens
 * must also save as something that opens the same, before and after an edit. */
#include "files.h"

#include <chamfer/tmx/csv.h>

#define MAX_SAVED_CELLS 100000

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *cases;

/* The linker sends the library here, so that no path in an input leads out of the test cases. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
gboolean __real_g_file_test(const char *path, GFileTest test);
gboolean __wrap_g_file_test(const char *path, GFileTest test);

gboolean __wrap_g_file_test(const char *path, GFileTest test)
{
    return g_str_has_prefix(path, cases) && !strstr(path, "..") && __real_g_file_test(path, test);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void look_at(const chf_map *map)
{
    g_ptr_array_unref(chf_map_warnings(map));
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const chf_object *object = map->layers[i]->first_object; object;
             object = object->next) {
            chf_object_box(object);
            chf_object_text(object);
            g_array_unref(chf_properties_list(chf_object_properties(object)));
        }
    }
}

static void assert_saves(const chf_map *map)
{
    g_autoptr(chf_map) saved = reloaded(map);
    assert_same_views(map, saved);
}

static void exercise(chf_map *map, size_t seed)
{
    look_at(map);
    int64_t cells = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        cells += (int64_t)map->layers[i]->area.columns * map->layers[i]->area.rows;
    if (cells > MAX_SAVED_CELLS)
        return;

    g_autofree char *before = map_text(map);
    assert_saves(map);
    chf_map_begin_change(map);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        chf_map_fill_cells(map, layer, (chf_area){-3, -3, 20, 4}, (chf_gid)(seed % 2));
        chf_map_set_encoding(map, layer, (chf_encoding)(seed / 2 % 6));
        chf_map_set_property(map, layer->node, "p", CHF_PROPERTY_INT, "1");
    }
    if (seed % 5 == 0)
        chf_map_resize(map, (chf_area){1, -1, 3, 5}, NULL);
    if (seed % 7 == 0 && map->layer_count > 0) {
        chf_map_duplicate_layer(map, map->layers[0], "copy");
        chf_map_group_layer(map, map->layers[0], "group");
    }
    if (seed % 3 == 0 && map->tileset_count > 0) {
        chf_map_claim_gid(map, map->tilesets[0], 9);
        chf_map_edit_tile(map, map->tilesets[0], 9);
    }
    assert_saves(map);
    chf_map_roll_back(map);
    assert_text(map, before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!cases) {
        g_autofree char *folder = source_path("tests/tmx/cases");
        cases = g_canonicalize_filename(folder, NULL);
    }
    g_autofree char *path = g_build_filename(cases, "firstgid-tileset-grew/input.tmx", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(chf_map) map = chf_map_load_bytes(bytes, path, &error);
    g_assert_true(map ? !error : g_str_has_prefix(error->message, path));
    if (!map)
        map = chf_map_from_csv((const char *)data, size, "input.csv", CHF_CSV_GUESS, NULL, NULL);
    if (map)
        exercise(map, size);
    return 0;
}
