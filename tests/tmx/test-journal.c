/* Random edits: the views always equal those of a fresh read, and undo and redo are exact. */
#include "files.h"

#define STEPS 350

typedef struct {
    chf_map *map;
    GRand *random;
} Editor;

static int32_t pick(Editor *editor, size_t count)
{
    return g_rand_int_range(editor->random, 0, (int32_t)count);
}

static const char *some_name(Editor *editor)
{
    static const char *const names[] = {"a", "b", "<\"&'>", "two\nlines\r", " ü\t", "", "\x01\xFF"};
    return names[pick(editor, G_N_ELEMENTS(names))];
}

static const chf_layer *some_layer(Editor *editor, chf_layer_kind kind)
{
    const chf_map *map = editor->map;
    const size_t start = (size_t)pick(editor, map->layer_count + 1);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[(start + i) % map->layer_count];
        if (layer->kind == kind)
            return layer;
    }
    return chf_map_add_layer(editor->map, kind, some_name(editor), NULL, start);
}

static chf_area some_area(Editor *editor)
{
    chf_area area = {pick(editor, 50) - 25, 0, 0, 0};
    area.row = pick(editor, 50) - 25;
    area.columns = 1 + pick(editor, 40);
    area.rows = 1 + pick(editor, 40);
    return area;
}

static void edit_cells(Editor *editor)
{
    const chf_layer *layer = some_layer(editor, CHF_LAYER_TILES);
    const chf_area area = some_area(editor);
    const int32_t kind = pick(editor, 12);
    if (kind == 0)
        g_assert_true(chf_map_resize(editor->map, area, NULL));
    else if (kind == 1)
        chf_map_set_encoding(editor->map, layer, (chf_encoding)pick(editor, 6));
    else
        g_assert_true(chf_map_fill_cells(editor->map, layer, area, kind < 6 ? 0 : (chf_gid)kind));
}

static void edit_layers(Editor *editor)
{
    chf_map *map = editor->map;
    const chf_layer *group = pick(editor, 2) ? some_layer(editor, CHF_LAYER_GROUP) : NULL;
    const chf_layer *layer = some_layer(editor, (chf_layer_kind)pick(editor, 4));
    const int32_t kind = map->layer_count > 12 ? 0 : pick(editor, 8);
    if (kind == 0)
        chf_map_remove_layer(map, layer);
    else if (kind == 1)
        chf_map_add_layer(map, layer->kind, some_name(editor), group, 1);
    else if (kind == 2)
        chf_map_duplicate_layer(map, layer, layer->name);
    else if (kind == 3)
        chf_map_group_layer(map, layer, layer->name);
    else if (kind == 4)
        chf_map_set_number(map, layer->node, "opacity", pick(editor, 3) / 2.0, 1);
    else if (kind == 5)
        chf_map_set_layer_image(map, some_layer(editor, CHF_LAYER_IMAGE), "/a/sky.png", 8, 8);
    else
        chf_map_move_layer(map, layer, group, (size_t)pick(editor, 4));
}

static void edit_objects(Editor *editor)
{
    chf_map *map = editor->map;
    const chf_layer *layer = some_layer(editor, CHF_LAYER_OBJECTS);
    const chf_object *object = some_layer(editor, CHF_LAYER_OBJECTS)->last_object;
    const chf_extent box = {pick(editor, 99) / 4.0, 3, 16, 0};
    const int32_t kind = object ? pick(editor, 9) : 8;
    if (kind == 0)
        chf_map_remove_object(map, object);
    else if (kind == 1)
        chf_map_reorder_object(map, object, layer, layer->first_object);
    else if (kind == 2)
        g_ptr_array_unref(chf_map_copy_objects(map, layer, &object, 1));
    else if (kind == 3)
        chf_map_set_object_gid(map, object, (chf_gid)pick(editor, 12));
    else if (kind == 4)
        chf_map_set_class(map, object->node, some_name(editor));
    else if (kind == 5 && object->point_count > 0)
        chf_map_set_points(map, object, (chf_vertex[]){{box.x, 1}, {2, 3}}, 2);
    else if (kind <= 6)
        chf_map_place_object(map, object, box);
    else
        chf_map_add_object(map, layer, (chf_object_shape)pick(editor, 7), box);
}

static void edit_properties(Editor *editor, const chf_node *owner)
{
    const char *name = some_name(editor), *other = some_name(editor);
    const int32_t kind = pick(editor, 4);
    if (kind == 0)
        chf_map_remove_property(editor->map, owner, name);
    else if (kind == 1)
        chf_map_rename_property(editor->map, owner, name, other);
    else
        chf_map_set_property(editor->map, owner, name, (chf_property_type)pick(editor, 9), other);
}

static void edit_tilesets(Editor *editor)
{
    chf_map *map = editor->map;
    const int32_t kind = map->tileset_count ? pick(editor, 6) : 0;
    if (kind == 0) {
        const chf_sheet sheet = {some_name(editor), "/a/b.png", 32, 32, 16, 16, 0, 0, NULL};
        g_assert_nonnull(chf_map_add_sheet(map, &sheet, NULL));
        return;
    }
    const chf_tileset *tileset = map->tilesets[pick(editor, map->tileset_count)];
    const uint32_t id = (uint32_t)pick(editor, 7);
    if (kind == 1)
        chf_map_remove_tileset(map, tileset);
    else if (kind == 2)
        g_assert_true(chf_map_tile(map, chf_map_claim_gid(map, tileset, id)).tileset == tileset);
    else if (kind == 3)
        chf_map_add_tile_polygon(map, chf_map_edit_tile(map, tileset, id), &(chf_vertex){1, 2}, 1);
    else if (kind == 4)
        chf_map_set_class(map, chf_map_edit_tile(map, tileset, id), some_name(editor));
    else
        edit_properties(editor, chf_map_edit_tile(map, tileset, id));
}

static void edit(Editor *editor)
{
    const int32_t kind = pick(editor, 9);
    if (kind < 3)
        edit_cells(editor);
    else if (kind < 5)
        edit_objects(editor);
    else if (kind < 7)
        edit_layers(editor);
    else if (kind == 7)
        edit_tilesets(editor);
    else
        edit_properties(editor, pick(editor, 2) ? editor->map->node
                                                : some_layer(editor, CHF_LAYER_TILES)->node);
}

static void assert_state(const chf_map *map, const char *text)
{
    assert_text(map, text);
    g_autoptr(chf_map) fresh = reloaded(map);
    assert_same_views(map, fresh);
}

/* Outside the areas that were reported, each layer still has the cells that it had. */
static void assert_touched(chf_map *map)
{
    g_autoptr(chf_touched) touched = chf_map_take_touched(map);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (!layer->cells)
            continue;
        g_autoptr(chf_cells) before = chf_cells_copy(chf_map_cells_before(map, layer));
        g_autoptr(chf_cells) after = chf_cells_copy(layer->cells);
        for (guint j = 0; touched && j < touched->cells->len; j++) {
            const chf_touched_cells cells = g_array_index(touched->cells, chf_touched_cells, j);
            if (cells.layer == layer) {
                chf_cells_fill(before, cells.area, 0);
                chf_cells_fill(after, cells.area, 0);
            }
        }
        g_assert_true(chf_cells_equal(before, after, (chf_area){-999, -999, 9999, 9999}));
    }
}

static void test_random(const void *name)
{
    g_autofree char *path = source_path(name);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func((GDestroyNotify)chf_change_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    g_autoptr(chf_map) map = load_file(path);
    g_autoptr(chf_map) snapshot = chf_map_snapshot(map);
    Editor editor = {map, random};

    g_ptr_array_add(texts, map_text(map));
    for (int step = 0; step < STEPS; step++) {
        chf_map_begin_change(map);
        for (int count = 1 + pick(&editor, 3); count > 0; count--)
            edit(&editor);
        assert_touched(map);
        if (pick(&editor, 10) == 0)
            chf_map_roll_back(map);
        chf_change *change = chf_map_end_change(map);
        if (change) {
            g_ptr_array_add(changes, change);
            g_ptr_array_add(texts, map_text(map));
        }
        assert_state(map, texts->pdata[changes->len]);
    }

    g_assert_cmpuint(changes->len, >, STEPS / 2);
    for (guint i = changes->len; i-- > 0;) {
        chf_map_swap_change(map, changes->pdata[i]);
        assert_state(map, texts->pdata[i]);
    }
    for (guint i = 0; i < changes->len; i++)
        chf_map_swap_change(map, changes->pdata[i]);
    assert_state(map, texts->pdata[changes->len]);
    assert_state(snapshot, texts->pdata[0]);
}

static void test_no_change(void)
{
    const char *text =
        MAP_START " <layer name='L'><data encoding='csv'>1,2,3,4</data></layer></map>";
    g_autoptr(chf_map) map = load_text(text);
    const chf_layer *layer = map->layers[0];
    chf_map_begin_change(map);
    chf_map_set_cell(map, layer, 0, 0, 1);
    chf_map_set_cell(map, layer, 5, 5, 1);
    chf_map_set_number(map, layer->node, "opacity", 1, 1);
    chf_map_set_attribute(map, layer->node, "offsetx", "left");
    chf_map_move_layer(map, layer, NULL, 0);
    g_assert_null(chf_map_take_touched(map));

    chf_map_set_cell(map, layer, 0, 0, 9);
    chf_map_set_attribute(map, layer->node, "name", "M");
    chf_map_set_cell(map, layer, 0, 0, 1);
    chf_map_set_attribute(map, layer->node, "name", "L");
    g_assert_null(chf_map_end_change(map));
    assert_text(map, text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/journal/unknown-xml", "tests/tmx/cases/unknown-xml/map.tmx",
                         test_random);
    g_test_add_data_func("/journal/infinite", "tests/tmx/cases/empty-layers/map.tmx", test_random);
    g_test_add_data_func("/journal/crlf", "tests/tmx/cases/csv-crlf/map.tmx", test_random);
    g_test_add_data_func("/journal/other-files", "tests/tmx/cases/save-as-paths/maps/map.tmx",
                         test_random);
    g_test_add_func("/journal/no-change", test_no_change);
    return g_test_run();
}
