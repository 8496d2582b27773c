/* The edits that the Layers and Tiles panels make. */
#include "document/layers.h"
#include "document/tilesets.h"
#include "documents.h"
#include "support/support.h"

#include <cairo.h>

static const chf_layer *named(EdDocument *document, const char *name)
{
    return chf_map_find_layer(ed_document_get_map(document), name);
}

/* The list from the top, with a > for each group around a layer. */
static void assert_list(EdDocument *document, const char *wanted)
{
    g_autoptr(GPtrArray) layers = ed_layers_from_top(ed_document_get_map(document));
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < layers->len; i++) {
        const chf_layer *layer = layers->pdata[i];
        for (const chf_layer *group = layer->parent; group != NULL; group = group->parent)
            g_string_append_c(list, '>');
        g_string_append_printf(list, "%s ", layer->name);
    }
    g_assert_cmpstr(g_strchomp(list->str), ==, wanted);
}

static void test_shift_through_group(void)
{
    g_autoptr(EdDocument) document = new_level();
    ed_layer_group(document, named(document, "Objects"));
    const chf_layer *layer = ed_layer_add(document, CHF_LAYER_TILES, NULL);
    const char *const lists[] = {"Group >Objects Collision Tiles", "Group >Objects Tiles Collision",
                                 "Group >Objects >Tiles Collision",
                                 "Group >Tiles >Objects Collision",
                                 "Tiles Group >Objects Collision"};
    for (size_t i = 1; i < 5; i++) {
        assert_list(document, lists[i]);
        ed_layer_shift(document, layer, 1);
    }
    g_assert_false(ed_layer_can_shift(layer, 1));
    for (size_t i = 5; i > 0; i--) {
        assert_list(document, lists[i - 1]);
        ed_layer_shift(document, layer, -1);
    }
    ed_layer_move(document, named(document, "Group"), ED_LAYER_BELOW, named(document, "Objects"));
    assert_list(document, lists[0]);
}

static void test_walls_stay_with_their_layer(void)
{
    g_autoptr(EdDocument) document = new_level();
    const chf_layer *walls = named(document, "Collision");
    paint_cell(document, 2, 2, CHF_SOLID);
    const chf_layer *rival = ed_layer_add(document, CHF_LAYER_TILES, NULL);
    ed_layer_rename(document, rival, "collision, old");
    ed_layer_shift(document, rival, -1);
    g_assert_true(ed_document_get_collision_layer(document) == walls);
    ed_layer_rename(document, walls, "Stone");
    ed_layer_duplicate(document, walls);
    ed_layer_shift(document, named(document, "Copy of Stone"), -1);
    g_assert_true(ed_document_get_collision_layer(document) == walls);
    g_assert_cmpint(cell_at(document, 2, 2), ==, CHF_SOLID);

    ed_layer_use_as_walls(document, rival);
    g_assert_cmpint(cell_at(document, 2, 2), ==, CHF_EMPTY);
    g_autofree char *text = text_of(document);
    g_autoptr(EdDocument) reopened = document_of(text, NULL);
    g_assert_cmpstr(ed_document_get_collision_layer(reopened)->name, ==, "collision, old");
}

static void test_ungroup_keeps_look(void)
{
    g_autoptr(EdDocument) document = document_of(
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
        "<group name='G' offsetx='5' opacity='0.5' tintcolor='#ff8000' visible='0'>"
        "<objectgroup name='A' offsetx='2' opacity='0.5'/><objectgroup name='B'/></group></map>",
        NULL);
    const chf_layer *layer = named(document, "A");
    ed_layer_ungroup(document, named(document, "G"));
    assert_list(document, "B A");
    g_assert_cmpfloat(layer->shown.offset_x, ==, 7);
    g_assert_cmpfloat(layer->shown.opacity, ==, 0.25);
    g_assert_cmpint(layer->shown.tint.green, ==, 0x80);
    g_assert_false(layer->shown.visible);
}

static void test_solo(void)
{
    g_autoptr(EdDocument) document = new_level();
    g_autofree char *before = text_of(document);
    ed_layer_solo(document, named(document, "Objects"));
    g_assert_false(named(document, "Collision")->shown.visible);
    ed_layer_solo(document, named(document, "Objects"));
    g_autofree char *after = text_of(document);
    g_assert_cmpstr(after, ==, before);
}

static void test_art_follows_in_the_same_step(void)
{
    g_autoptr(EdDocument) document = new_level();
    g_assert_true(ed_layers_add_builtin_art(document, NULL));
    const chf_layer *art = named(document, "Walls");
    paint_cell(document, 4, 4, CHF_SOLID);
    g_assert_cmpuint(chf_cells_get(art->cells, 4, 4), !=, 0);
    ed_document_undo(document);
    g_assert_cmpuint(chf_cells_get(art->cells, 4, 4), ==, 0);

    g_autoptr(GError) error = NULL;
    const chf_tileset *five = ed_document_get_map(document)->tilesets[0];
    g_assert_false(ed_layer_follow(document, art, five, ED_ART_WALLS, &error));
    g_assert_nonnull(error);
    g_assert_cmpstr(ed_document_get_redo_label(document), ==, "Paint");
    ed_layer_follow(document, art, NULL, ED_ART_WALLS, NULL);
    paint_cell(document, 4, 4, CHF_SOLID);
    g_assert_cmpuint(chf_cells_get(art->cells, 4, 4), ==, 0);
}

static void test_new_layer_is_not_under_art(void)
{
    g_autoptr(EdDocument) document = new_level();
    g_assert_true(ed_layers_add_builtin_art(document, NULL));
    ed_layer_add(document, CHF_LAYER_TILES, NULL);
    assert_list(document, "Objects Tiles Walls Floor Collision");
}

/* Three see-through tiles: blank, a bottom-left half, and a square. */
static void write_collision_sheet(const char *path)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 48, 16);
    cairo_t *cr = cairo_create(surface);
    cairo_move_to(cr, 16, 0);
    cairo_line_to(cr, 32, 16);
    cairo_line_to(cr, 16, 16);
    cairo_rectangle(cr, 33, 1, 14, 14);
    cairo_set_source_rgba(cr, 1, 0, 0, 0.3);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_write_to_png(surface, path);
    cairo_surface_destroy(surface);
}

static void test_suggested_cells(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *picture = scratch_path(scratch, "marks.png");
    g_autofree char *path = scratch_path(scratch, "map.tmx");
    write_collision_sheet(picture);
    g_autoptr(EdDocument) document = document_of(
        "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='marks' tilewidth='16' tileheight='16'>"
        "<image source='marks.png'/></tileset><layer name='Collision' width='3' height='1'>"
        "<data encoding='csv'>1,2,3</data></layer></map>",
        path);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(ids, ((const uint32_t[]){0, 1, 2}), 3);
    const chf_tileset *tileset = ed_document_get_map(document)->tilesets[0];
    g_assert_cmpuint(ed_tiles_set_cell(document, tileset, ids, ED_SUGGESTED_CELL), ==, 2);
    g_assert_cmpint(cell_at(document, 0, 0), ==, CHF_EMPTY);
    g_assert_cmpint(cell_at(document, 1, 0), ==, CHF_BOTTOM_LEFT);
    g_assert_cmpint(cell_at(document, 2, 0), ==, CHF_SOLID);
    ed_document_undo(document);
    g_assert_cmpint(cell_at(document, 0, 0), ==, CHF_SOLID);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/shift-through-group", test_shift_through_group);
    g_test_add_func("/layers/walls-stay-with-their-layer", test_walls_stay_with_their_layer);
    g_test_add_func("/layers/ungroup-keeps-look", test_ungroup_keeps_look);
    g_test_add_func("/layers/solo", test_solo);
    g_test_add_func("/layers/art-follows-in-the-same-step", test_art_follows_in_the_same_step);
    g_test_add_func("/layers/new-layer-is-not-under-art", test_new_layer_is_not_under_art);
    g_test_add_func("/tilesets/suggested-cells", test_suggested_cells);
    return g_test_run();
}
