/* Other people's maps come back whole. */
#include "files.h"

typedef void (*Check)(chf_map *map, const char *text);

static void check_refusal(const char *path, const char *orientation)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(chf_map_load(path, &error));
    g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_UNSUPPORTED);
    assert_contains(error->message + strlen(path), orientation);
}

static void for_each_map(const void *data)
{
    g_autofree char *folder = shared_path_or_skip("maps");
    if (!folder)
        return;
    g_autofree char *manifest_path = g_build_filename(folder, "MANIFEST.tsv", NULL);
    g_autofree char *manifest = read_text(manifest_path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(manifest), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 40);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        g_autofree char *path = g_build_filename(folder, fields[0], NULL);
        g_test_message("%s", fields[0]);
        if (strcmp(fields[1], "orthogonal") != 0) {
            check_refusal(path, fields[1]);
            continue;
        }
        g_autofree char *text = read_text(path);
        g_autoptr(chf_map) map = load_file(path);
        (*(const Check *)data)(map, text);
    }
}

static void check_unedited(chf_map *map, const char *text)
{
    assert_text(map, text);
    g_autoptr(chf_map) snapshot = chf_map_snapshot(map);
    assert_text(snapshot, text);
    assert_same_views(map, snapshot);
}

static void check_elsewhere(chf_map *map, G_GNUC_UNUSED const char *text)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *home = g_strdup(map->path);
    g_autofree char *away = scratch_path(scratch, "a b/c/map.tmx");
    save_as(map, away);
    g_autoptr(chf_map) moved = load_file(away);
    assert_same_views(map, moved);
    g_auto(GStrv) needed = chf_map_dependencies(map);
    g_auto(GStrv) still_needed = chf_map_dependencies(moved);
    g_assert_cmpstrv(needed, still_needed);

    /* Brought home again, it is the same XML to an independent reader. */
    chf_map_set_path(moved, home);
    g_autofree char *returned = map_text(moved);
    g_autofree char *copy = scratch_write(scratch, "returned.tmx", returned);
    g_autofree char *expected = canonical_xml(home);
    g_autofree char *found = canonical_xml(copy);
    g_assert_cmpstr(found, ==, expected);
}

static void check_encodings(chf_map *map, const char *text)
{
    for (chf_encoding encoding = 0; encoding <= CHF_ENCODING_XML; encoding++) {
        chf_map_begin_change(map);
        for (size_t i = 0; i < map->layer_count; i++)
            chf_map_set_encoding(map, map->layers[i], encoding);
        g_autoptr(chf_map) saved = reloaded(map);
        assert_same_views(map, saved);
        chf_map_roll_back(map);
        g_assert_null(chf_map_end_change(map));
    }
    assert_text(map, text);
}

static void check_one_cell(chf_map *map, const char *text)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (!layer->cells)
            continue;
        chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
        const chf_area area = chf_chunk_iter_next(&it) ? it.area : layer->area;
        const int32_t column = area.column + area.columns - 1, row = area.row + area.rows - 1;
        const chf_gid old = chf_cells_get(layer->cells, column, row);
        if (map->infinite && old == 0)
            continue;
        chf_map_set_cell(map, layer, column, row, old + 1);
        g_autofree char *painted = map_text(map);
        g_assert_cmpint(lines_changed(text, painted), ==, 1);
        chf_map_set_cell(map, layer, column, row, old);
    }
    assert_text(map, text);
}

int main(int argc, char **argv)
{
    static const Check checks[] = {check_unedited, check_elsewhere, check_encodings,
                                   check_one_cell};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/round-trip/byte-for-byte", &checks[0], for_each_map);
    g_test_add_data_func("/round-trip/elsewhere-and-back", &checks[1], for_each_map);
    g_test_add_data_func("/round-trip/every-encoding", &checks[2], for_each_map);
    g_test_add_data_func("/round-trip/one-cell-is-one-line", &checks[3], for_each_map);
    return g_test_run();
}
