/* Tiled reads what the edits write, in every encoding, and would itself have written the same. */
#include "support/support.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>

static chf_map *build_map(bool infinite, const char *picture)
{
    chf_map *map = chf_map_new(40, 20, 16, 16, infinite, NULL);
    const chf_sheet sheet = {"art", picture, 32, 32, 16, 16, 0, 0, &(chf_color){255, 0, 255, 255}};
    const chf_tileset *tileset = chf_map_add_sheet(map, &sheet, NULL);
    const chf_node *tile = chf_map_edit_tile(map, tileset, 2);
    chf_map_add_tile_polygon(map, tile, (chf_vertex[]){{0, 0}, {16, 0}, {0, 16}}, 3);
    chf_map_set_property(map, tile, "cell", CHF_PROPERTY_INT, "1");
    chf_map_set_property(map, map->node, "say", CHF_PROPERTY_STRING, "\"a\" <&>\nü");
    chf_map_set_property(map, map->node, "art", CHF_PROPERTY_FILE, "");

    const chf_layer *ground = chf_map_add_layer(map, CHF_LAYER_TILES, "Ground", NULL, 0);
    chf_map_fill_cells(map, ground, (chf_area){-20, -3, 39, 9}, 3);
    chf_map_set_cell(map, ground, 39, 19, CHF_GID_FLIP_X | CHF_GID_FLIP_DIAGONAL | 4);
    chf_map_set_number(map, ground->node, "offsety", 2.5, 0);
    chf_map_set_number(map, ground->node, "offsetx", -1, 0);
    chf_map_set_number(map, ground->node, "opacity", 0.5, 1);

    const chf_layer *things = chf_map_add_layer(map, CHF_LAYER_OBJECTS, "Things", NULL, 1);
    const chf_extent box = {1.5, 32, 16, 16};
    chf_map_set_object_gid(map, chf_map_add_object(map, things, CHF_OBJECT_TILE, box), 2);
    const chf_object *ellipse = chf_map_add_object(map, things, CHF_OBJECT_ELLIPSE, box);
    chf_map_set_class(map, ellipse->node, "event");
    chf_map_set_property(map, ellipse->node, "route", CHF_PROPERTY_OBJECT, "1");
    chf_map_duplicate_layer(map, chf_map_group_layer(map, things, "Group"), "Copy");
    chf_map_set_layer_image(map, chf_map_add_layer(map, CHF_LAYER_IMAGE, "Sky", NULL, 0), picture,
                            32, 32);
    return map;
}

/* All below the <map> tag, where Tiled adds its version. */
static char *body_of(const char *path)
{
    g_autofree char *text = read_text(path);
    return g_strdup(strchr(strstr(text, "<map"), '\n'));
}

static void test_encodings(const void *infinite)
{
    if (!have_program_or_skip("tiled"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *cases = source_path("tests/tmx/cases/flip-bits/tiles.png");
    g_autofree char *picture = g_canonicalize_filename(cases, NULL);
    g_autofree char *ours = scratch_path(scratch, "ours.tmx");
    g_autofree char *theirs = scratch_path(scratch, "theirs.tmx");
    g_autoptr(chf_map) map = build_map(infinite != NULL, picture);
    const chf_layer *ground = chf_map_find_layer(map, "Ground");
    g_setenv("QT_QPA_PLATFORM", "offscreen", true);
    g_setenv("XDG_CONFIG_HOME", scratch->folder, true);

    for (chf_encoding encoding = 0; encoding <= CHF_ENCODING_XML; encoding++) {
        chf_map_set_encoding(map, ground, encoding);
        g_assert_true(chf_map_write(map, ours, NULL));
        g_autoptr(Run) run =
            run_program(NULL, (const char *[]){"tiled", "--export-map", "tmx", ours, theirs, NULL});
        g_assert_cmpint(run->status, ==, 0);

        g_autoptr(chf_map) back = chf_map_load(theirs, NULL);
        g_assert_true(chf_cells_equal(chf_map_find_layer(back, "Ground")->cells, ground->cells,
                                      chf_area_grow(map->bounds, 32)));

        /* Compressors are free to differ. */
        if (encoding <= CHF_ENCODING_BASE64 || encoding == CHF_ENCODING_XML) {
            g_autofree char *written = body_of(ours);
            g_autofree char *expected = body_of(theirs);
            g_assert_cmpstr(written, ==, expected);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/tiled-files/finite", NULL, test_encodings);
    g_test_add_data_func("/tiled-files/infinite", "infinite", test_encodings);
    return g_test_run();
}
