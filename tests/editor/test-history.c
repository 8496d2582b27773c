/* Undo steps, and what the document says and keeps up to date as they come and go. */
#include "document/layers.h"
#include "document/levels.h"
#include "documents.h"

#include <chamfer/tmx/edit.h>

static void keep_change(EdChange *kept, const EdChange *change)
{
    *kept = *change;
}

static void test_changed_rectangle(void)
{
    g_autoptr(EdDocument) document = new_level();
    EdChange change = {0};
    g_signal_connect_swapped(document, "changed", G_CALLBACK(keep_change), &change);
    const chf_area cell = {5, 3, 1, 1};
    paint_cell(document, 5, 3, CHF_SOLID);
    g_assert_cmpint(change.flags, ==, ED_CHANGED_CELLS | ED_CHANGED_WALLS);
    assert_area(change.walls, cell);
    assert_area(change.cells, cell);

    change = (EdChange){0};
    g_assert_true(ed_document_undo(document));
    assert_area(change.walls, cell);
    g_assert_cmpint(cell_at(document, 5, 3), ==, CHF_EMPTY);
}

static void test_modified_follows_history(void)
{
    g_autoptr(EdDocument) document = new_level();
    paint_cell(document, 0, 0, CHF_EMPTY);
    g_assert_false(ed_document_is_modified(document));
    g_assert_null(ed_document_get_undo_label(document));

    paint_cell(document, 0, 0, CHF_SOLID);
    g_assert_true(ed_document_is_modified(document));
    ed_document_undo(document);
    g_assert_false(ed_document_is_modified(document));
    g_assert_false(ed_document_undo(document));
    g_assert_cmpstr(ed_document_get_redo_label(document), ==, "Paint");

    paint_cell(document, 1, 1, CHF_SOLID);
    g_assert_false(ed_document_redo(document));
}

static void test_cancel_keeps_redo(void)
{
    g_autoptr(EdDocument) document = new_level();
    const chf_layer *walls = ed_document_get_current_layer(document);
    paint_cell(document, 0, 0, CHF_SOLID);
    ed_document_undo(document);

    ed_document_begin(document, "Stroke");
    paint_cell(document, 2, 2, CHF_SOLID);
    ed_layer_add(document, CHF_LAYER_TILES, NULL);
    g_assert_true(ed_document_is_modified(document));
    g_assert_false(ed_document_redo(document));
    ed_document_cancel(document);

    g_assert_false(ed_document_is_modified(document));
    g_assert_cmpint(cell_at(document, 2, 2), ==, CHF_EMPTY);
    g_assert_true(ed_document_get_current_layer(document) == walls);
    g_assert_true(ed_document_redo(document));
}

static void test_merging(void)
{
    g_autoptr(EdDocument) document = new_level();
    const chf_map *map = ed_document_get_map(document);
    ed_layer_set_opacity(document, map->layers[0], 0.8);
    ed_layer_set_opacity(document, map->layers[0], 0.5);
    ed_layer_set_opacity(document, map->layers[1], 0.3);
    ed_document_undo(document);
    g_assert_cmpfloat(map->layers[0]->own.opacity, ==, 0.5);
    ed_document_undo(document);
    g_assert_cmpfloat(map->layers[0]->own.opacity, ==, 1);
    ed_document_redo(document);
    g_assert_cmpfloat(map->layers[0]->own.opacity, ==, 0.5);
}

static void test_selection_comes_back(void)
{
    g_autoptr(EdDocument) document = new_level();
    chf_map *map = ed_document_get_map(document);
    const chf_layer *layer = chf_map_find_layer(map, "Objects");
    ed_document_begin(document, "Add");
    const chf_object *object = chf_map_add_object(map, layer, CHF_OBJECT_POINT, (chf_extent){0});
    ed_document_commit(document);
    ed_document_set_current_layer(document, layer);
    ed_document_select_objects(document, &object, 1);

    ed_layer_delete(document, layer);
    g_assert_cmpuint(ed_document_get_selected_objects(document)->len, ==, 0);
    g_assert_true(ed_document_is_on_walls(document));
    ed_document_undo(document);
    g_assert_true(ed_document_is_object_selected(document, object));
    g_assert_true(ed_document_get_current_layer(document) == layer);
    ed_document_undo(document);
    g_assert_false(ed_document_is_object_selected(document, object));
}

static void test_resize_moves_selection(void)
{
    g_autoptr(EdDocument) document = new_level();
    g_autoptr(EdMask) selected = ed_mask_new_area((chf_area){1, 1, 3, 1});
    paint_cell(document, 3, 1, CHF_TOP_LEFT);
    ed_document_set_selection(document, selected);
    g_assert_true(ed_document_resize(document, (chf_area){2, -1, 5, 5}, NULL));
    g_assert_cmpint(cell_at(document, 1, 2), ==, CHF_TOP_LEFT);
    const chf_area bounds = ed_mask_bounds(ed_document_get_selection(document));
    const chf_area wanted = {0, 2, 2, 1};
    assert_area(bounds, wanted);
    ed_document_undo(document);
    g_assert_true(ed_document_get_selection(document) == selected);
}

static void test_infinite_level_is_closed(void)
{
    const EdLevelPlan plan = {40, 30, 8, 8, TRUE, TRUE, CHF_LEVEL_CAVES, 3};
    g_autoptr(EdDocument) document = ed_document_new_level(&plan, NULL);
    const chf_area bounds = chf_grid_bounds(ed_document_get_grid(document));
    g_assert_true(ed_document_get_map(document)->infinite);
    g_assert_false(ed_document_is_modified(document));
    g_assert_cmpint(bounds.columns, ==, 48);
    for (int32_t row = 0; row < bounds.rows; row++)
        g_assert_cmpint(cell_at(document, bounds.columns - 1, row), !=, CHF_EMPTY);
}

static void edit_at_random(EdDocument *document, GRand *random)
{
    const chf_map *map = ed_document_get_map(document);
    const chf_layer *layer = map->layers[g_rand_int(random) % map->layer_count];
    const chf_layer *other = map->layers[g_rand_int(random) % map->layer_count];
    const int x = g_rand_int_range(random, map->infinite ? -20 : 0, 20);
    const int y = g_rand_int_range(random, 0, 12);
    const int action = g_rand_int_range(random, 0, 20);
    if (action == 0 && map->layer_count < 12)
        ed_layer_add(document, x % 2 ? CHF_LAYER_GROUP : CHF_LAYER_TILES, NULL);
    else if (action == 1 && map->layer_count < 12)
        ed_layer_duplicate(document, layer);
    else if (action == 2 && layer->kind != CHF_LAYER_GROUP && map->layer_count > 4)
        ed_layer_delete(document, layer);
    else if (action == 3)
        ed_layer_move(document, layer, x % 2 ? ED_LAYER_ABOVE : ED_LAYER_BELOW, other);
    else if (action == 4)
        ed_layer_shift(document, layer, x % 2 ? 1 : -1);
    else if (action == 5 && map->layer_count > 4)
        ed_layer_ungroup(document, layer);
    else if (action == 6)
        ed_layer_rename(document, layer, x % 2 ? "collision 2" : "Other");
    else if (action == 7 && layer->kind == CHF_LAYER_TILES)
        ed_layer_use_as_walls(document, layer);
    else if (action == 8)
        ed_layer_solo(document, layer);
    else if (action == 9)
        ed_document_resize(document, (chf_area){x % 3, y % 3 - 1, 20 + x % 4, 14}, NULL);
    else if (action == 10 || action == 11)
        ed_document_undo(document);
    else if (action == 12)
        ed_document_redo(document);
    else
        paint_cell(document, x, y, (chf_cell)g_rand_int_range(random, 0, CHF_CELL_TYPES));
}

static void test_random_edits(const void *infinite)
{
    const EdLevelPlan plan = {20, 14, 8, 8, infinite != NULL, TRUE, CHF_LEVEL_CAVES, 1};
    g_autoptr(EdDocument) document = ed_document_new_level(&plan, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autofree char *first = text_of(document);
    g_assert_true(ed_layers_add_builtin_art(document, NULL));
    for (int i = 0; i < 1500; i++) {
        edit_at_random(document, random);
        assert_same_as_fresh(document);
    }
    while (ed_document_redo(document))
        continue;
    g_autofree char *last = text_of(document);

    int steps = 0;
    for (; ed_document_undo(document); steps++)
        assert_same_as_fresh(document);
    g_assert_cmpint(steps, >, 300);
    g_autofree char *undone = text_of(document);
    g_assert_cmpstr(undone, ==, first);
    g_assert_false(ed_document_is_modified(document));
    while (ed_document_redo(document))
        continue;
    g_autofree char *redone = text_of(document);
    g_assert_cmpstr(redone, ==, last);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/changed-rectangle", test_changed_rectangle);
    g_test_add_func("/history/modified", test_modified_follows_history);
    g_test_add_func("/history/cancel-keeps-redo", test_cancel_keeps_redo);
    g_test_add_func("/history/merging", test_merging);
    g_test_add_func("/history/selection-comes-back", test_selection_comes_back);
    g_test_add_func("/history/resize-moves-selection", test_resize_moves_selection);
    g_test_add_func("/history/infinite-level-is-closed", test_infinite_level_is_closed);
    g_test_add_data_func("/history/random/finite", NULL, test_random_edits);
    g_test_add_data_func("/history/random/infinite", "", test_random_edits);
    return g_test_run();
}
