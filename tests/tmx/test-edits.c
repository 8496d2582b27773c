/* What single edits do, and the XML that they write. */
#include "files.h"

static void test_new_map(void)
{
    g_autoptr(chf_map) map = chf_map_new(2, 2, 16, 8, false, NULL);
    chf_map_set_path(map, "/nowhere/map.tmx");
    const chf_layer *ground = chf_map_add_layer(map, CHF_LAYER_TILES, "Ground", NULL, 0);
    const chf_layer *things = chf_map_add_layer(map, CHF_LAYER_OBJECTS, "Things", NULL, SIZE_MAX);
    const chf_sheet sheet = {"art", "/nowhere/art/a.png", 32, 8, 16, 8, 0, 0, NULL};
    const chf_tileset *tileset = chf_map_add_sheet(map, &sheet, NULL);
    chf_map_set_property(map, chf_map_edit_tile(map, tileset, 1), "cell", CHF_PROPERTY_INT, "5");
    chf_map_set_cell(map, ground, 1, 0, chf_map_claim_gid(map, tileset, 1));
    const chf_object *object =
        chf_map_add_object(map, things, CHF_OBJECT_POINT, (chf_extent){1.5, 2, 0, 0});
    chf_map_set_class(map, object->node, "goal");
    chf_map_set_attribute(map, object->node, "name", "\"A\" & <B>");
    chf_map_set_property(map, object->node, "say", CHF_PROPERTY_STRING, "one\ntwo");
    chf_map_set_property(map, object->node, "big", CHF_PROPERTY_BOOL, "true");
    chf_map_group_layer(map, things, "All");
    assert_text(
        map,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"2\" "
        "height=\"2\" tilewidth=\"16\" tileheight=\"8\" infinite=\"0\" nextlayerid=\"4\" "
        "nextobjectid=\"2\">\n"
        " <tileset firstgid=\"1\" name=\"art\" tilewidth=\"16\" tileheight=\"8\" tilecount=\"2\" "
        "columns=\"2\">\n"
        "  <image source=\"art/a.png\" width=\"32\" height=\"8\"/>\n"
        "  <tile id=\"1\">\n"
        "   <properties>\n"
        "    <property name=\"cell\" type=\"int\" value=\"5\"/>\n"
        "   </properties>\n"
        "  </tile>\n"
        " </tileset>\n"
        " <layer id=\"1\" name=\"Ground\" width=\"2\" height=\"2\">\n"
        "  <data encoding=\"csv\">\n0,2,\n0,0\n</data>\n"
        " </layer>\n"
        " <group id=\"3\" name=\"All\">\n"
        "  <objectgroup id=\"2\" name=\"Things\">\n"
        "   <object id=\"1\" name=\"&quot;A&quot; &amp; &lt;B&gt;\" type=\"goal\" x=\"1.5\" "
        "y=\"2\">\n"
        "    <properties>\n"
        "     <property name=\"big\" type=\"bool\" value=\"true\"/>\n"
        "     <property name=\"say\">one\ntwo</property>\n"
        "    </properties>\n"
        "    <point/>\n"
        "   </object>\n"
        "  </objectgroup>\n"
        " </group>\n"
        "</map>\n");
}

static void test_resize(void)
{
    g_autoptr(chf_map) map =
        load_text(MAP_START "<layer><data encoding=\"csv\">1,2,3,4</data></layer><imagelayer/>"
                            "<objectgroup><object x=\"20\" y=\"1\"/></objectgroup></map>");
    g_assert_true(chf_map_resize(map, (chf_area){1, -1, 2, 3}, NULL));
    g_autoptr(chf_map) saved = reloaded(map);
    assert_cells(saved->layers[0], saved->bounds, "0,0 / 2,0 / 4,0");
    g_assert_true(saved->layers[1]->own.offset_x == -16 && saved->layers[1]->own.offset_y == 16);
    const chf_object *object = saved->layers[2]->first_object;
    g_assert_true(object->x == 4 && object->y == 17);

    g_autoptr(GError) error = NULL;
    g_assert_false(chf_map_resize(map, (chf_area){0, 0, 20000, 20000}, &error));
    g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_LIMIT);
    assert_same_views(map, saved);
}

static void test_infinite(void)
{
    g_autoptr(chf_map) map = chf_map_new(4, 4, 32, 32, true, NULL);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "L", NULL, 0);
    g_assert_true(chf_map_set_cell(map, layer, 40, 3, 1) &&
                  chf_map_set_cell(map, layer, -1, -1, 2));
    g_assert_true(map->bounds.column == -16 && map->bounds.columns == 64 && map->bounds.rows == 32);
    g_assert_false(chf_map_set_cell(map, layer, 20000, 20000, 1));
    g_assert_true(chf_map_set_cell(map, layer, 20000, 20000, 0));

    /* New chunks fall in between the old in Tiled's order, and emptied ones go. */
    g_autoptr(chf_map) saved = reloaded(map);
    chf_map_set_cell(saved, saved->layers[0], -1, -1, 0);
    chf_map_set_cell(saved, saved->layers[0], 0, 0, 3);
    g_autofree char *text = map_text(saved);
    assert_contains(text, "<data encoding=\"csv\">\n"
                          "   <chunk x=\"0\" y=\"0\" width=\"16\" height=\"16\">\n3,0,");
    assert_contains(text, "0\n</chunk>\n   <chunk x=\"32\" y=\"0\"");
    assert_contains(text, "0\n</chunk>\n  </data>");
    g_assert_null(strstr(text, "-16"));
}

static double reference(const chf_object *object, const char *name)
{
    return chf_properties_number(chf_object_properties(object), name, -1);
}

static void test_copy_objects(void)
{
    g_autoptr(chf_map) from = load_text(
        MAP_START "<tileset firstgid=\"7\" name=\"t\" tilewidth=\"8\" tileheight=\"8\">"
                  "<image source=\"t.png\" width=\"16\" height=\"8\"/></tileset><objectgroup>"
                  "<object id=\"5\" gid=\"2147483656\"><properties>"
                  "<property name=\"mate\" type=\"object\" value=\"6\"/>"
                  "<property name=\"other\" type=\"object\" value=\"7\"/>"
                  "<property name=\"script\" type=\"file\" value=\"s.lua\"/></properties></object>"
                  "<object id=\"6\"/><object id=\"7\"/></objectgroup></map>");
    g_autoptr(chf_map) clipboard = chf_map_snapshot(from);
    const chf_object *const pair[] = {chf_map_find_object(clipboard, 5),
                                      chf_map_find_object(clipboard, 6)};
    g_autoptr(GPtrArray) near = chf_map_copy_objects(from, from->layers[0], pair, 2);
    g_assert_true(reference(near->pdata[0], "mate") == 9 &&
                  reference(near->pdata[0], "other") == 7);
    g_assert_cmpuint(from->tileset_count, ==, 1);

    g_autoptr(chf_map) to = chf_map_new(2, 2, 8, 8, false, NULL);
    chf_map_set_path(to, "/nowhere/deep/map.tmx");
    const chf_layer *layer = chf_map_add_layer(to, CHF_LAYER_OBJECTS, "O", NULL, 0);
    g_ptr_array_unref(chf_map_copy_objects(to, layer, pair, 2));
    g_autoptr(GPtrArray) far = chf_map_copy_objects(to, layer, pair, 2);
    g_assert_true(reference(far->pdata[0], "mate") == 4 && reference(far->pdata[0], "other") == 0);
    g_assert_cmpuint(((chf_object *)far->pdata[0])->gid, ==, CHF_GID_FLIP_X | 2);
    g_assert_cmpuint(to->tileset_count, ==, 1);
    g_autofree char *text = map_text(to);
    assert_contains(text, "source=\"../t.png\"");
    assert_contains(text, "value=\"../s.lua\"");
}

static void test_tilesets(void)
{
    g_autofree char *path = source_path("tests/tmx/cases/save-as-paths/maps/map.tmx");
    g_autoptr(chf_map) map = load_file(path);
    const chf_tileset *tileset = map->tilesets[0];
    g_autofree char *file = g_strdup(tileset->path);
    g_autofree char *picture = g_strdup(tileset->image.path);
    g_assert_true(chf_map_add_tileset_file(map, file, NULL) == tileset);
    g_autoptr(GError) error = NULL;
    g_assert_null(chf_map_add_tileset_file(map, path, &error));
    assert_contains(error->message, "not a Tiled tileset");

    g_assert_nonnull(chf_map_edit_tile(map, tileset, 2));
    g_autoptr(chf_map) saved = reloaded(map);
    g_assert_null(saved->tilesets[0]->path);
    g_assert_cmpstr(saved->tilesets[0]->image.path, ==, picture);

    /* A gid that no tileset explains must not come to mean a new tile. */
    chf_map_set_cell(map, map->layers[0], 2, 0, 40);
    g_assert_cmpuint(chf_map_add_tileset_file(map, file, NULL)->first_gid, ==, 41);
    chf_map_remove_tileset(map, tileset);
    assert_cells(map->layers[0], map->bounds, "0,5,40 / 0,0,0");
}

static void test_deepest_group_still_opens(void)
{
    g_autoptr(chf_map) map = chf_map_new(2, 2, 8, 8, false, NULL);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "L", NULL, 0);
    int depth = 0;
    while (depth < 1000 && chf_map_group_layer(map, layer, "G"))
        depth++;
    g_assert_cmpint(depth, ==, 200);
    g_assert_false(chf_map_move_layer(map, map->layers[0], map->layers[1], 0));
    g_autoptr(chf_map) saved = reloaded(map);
    assert_same_views(map, saved);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/new-map", test_new_map);
    g_test_add_func("/edits/resize", test_resize);
    g_test_add_func("/edits/infinite", test_infinite);
    g_test_add_func("/edits/copy-objects", test_copy_objects);
    g_test_add_func("/edits/tilesets", test_tilesets);
    g_test_add_func("/edits/deepest-group-still-opens", test_deepest_group_still_opens);
    return g_test_run();
}
