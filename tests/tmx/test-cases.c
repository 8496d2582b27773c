/* The small maps in cases/, each of which other programs get wrong. */
#include "files.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static char *case_path(const char *name)
{
    g_autofree char *cases = source_path("tests/tmx/cases");
    return g_build_filename(cases, name, NULL);
}

/* Every case also has to be written back byte for byte. */
static chf_map *load_case(const char *name)
{
    g_autofree char *path = case_path(name);
    g_autofree char *text = read_text(path);
    chf_map *map = load_file(path);
    assert_text(map, text);
    return map;
}

static void test_crlf(void)
{
    g_autoptr(chf_map) map = load_case("csv-crlf/map.tmx");
    g_autofree char *before = map_text(map);
    assert_cells(map->layers[0], map->bounds, "1,2,3 / 4,1,2");
    assert_cells(map->layers[1], map->bounds, "1,2,3 / 4,1,2");
    g_assert_cmpstr(chf_properties_string(chf_properties_of(map->node), "note", NULL), ==,
                    "up\ndown");

    chf_map_set_cell(map, map->layers[0], 0, 1, 2);
    g_autofree char *after = map_text(map);
    g_assert_cmpint(lines_changed(before, after), ==, 1);
}

static void assert_refused(const char *name, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = case_path(name);
    g_assert_null(chf_map_load(path, &error));
    g_assert_true(g_str_has_prefix(error->message, path));
    assert_contains(error->message, cause);
}

static void test_trailing_comma(void)
{
    g_autoptr(chf_map) plain = load_case("csv-trailing-comma/map.tmx");
    g_autoptr(chf_map) last = load_case("csv-trailing-comma/last-comma.tmx");
    assert_cells(plain->layers[0], plain->bounds, "1,2 / 3,4");
    assert_cells(last->layers[0], last->bounds, "1,2 / 3,4");
    assert_refused("csv-trailing-comma/short.tmx", "holds 3 cells, but its size of 2x2 needs 4");
    assert_refused("csv-trailing-comma/long.tmx", "holds more than the 4 cells");
}

static void test_empty_layers(void)
{
    static const char *const names[] = {"Csv", "Zlib", "Objects", "Image", ""};
    g_autoptr(chf_map) map = load_case("empty-layers/map.tmx");
    g_assert_cmpuint(map->layer_count, ==, 5);
    for (size_t i = 0; i < 5; i++)
        g_assert_cmpstr(map->layers[i]->name, ==, names[i]);
    g_assert_cmpint(map->layers[1]->encoding, ==, CHF_ENCODING_ZLIB);
    g_assert_true(chf_area_is_empty(map->bounds));
}

static void assert_save_fails(chf_map *map, const Scratch *scratch, const char *old,
                              const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(chf_map_write(map, map->path, &error));
    assert_contains(error->message, reason);
    g_autofree char *text = read_text(map->path);
    g_assert_cmpstr(text, ==, old);
    g_assert_cmpint(count_files(scratch->folder), ==, 1);
}

static void test_failed_save(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = case_path("failed-save/map.tmx");
    g_autofree char *old = read_text(source);
    g_autofree char *path = scratch_write(scratch, "map.tmx", old);
    g_autoptr(chf_map) map = load_file(path);
    chf_map_set_cell(map, map->layers[0], 0, 0, 77);

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2048, limit.rlim_max});
    assert_save_fails(map, scratch, old, "File too large");
    setrlimit(RLIMIT_FSIZE, &limit);

    g_chmod(path, 0444);
    assert_save_fails(map, scratch, old, "Permission denied");

    /* A file that may be written, in a folder that may not. Root has to step down to see that. */
    const uid_t user = geteuid();
    g_chmod(path, 0666);
    g_chmod(scratch->folder, 0555);
    g_assert_cmpint(seteuid(user == 0 ? 65534 : user), ==, 0);
    assert_save_fails(map, scratch, old, "Permission denied");
    g_assert_cmpint(seteuid(user), ==, 0);
    g_chmod(scratch->folder, 0755);
}

static void assert_tile(const chf_map *map, chf_gid gid, const char *tileset, uint32_t id)
{
    const chf_tile_ref ref = chf_map_tile(map, gid);
    g_assert_cmpstr(ref.tileset->name, ==, tileset);
    g_assert_cmpuint(ref.id, ==, id);
}

static void test_tileset_grew(void)
{
    g_autoptr(chf_map) map = load_case("firstgid-tileset-grew/map.tmx");
    assert_tile(map, 4, "a", 3);
    assert_tile(map, 5, "b", 0);
    g_assert_cmpuint(chf_map_claim_gid(map, map->tilesets[0], 3), ==, 4);
    assert_cells(map->layers[0], map->bounds, "1,4,5,6 / 0,0,0,0");

    chf_map_set_cell(map, map->layers[0], 0, 1, chf_map_claim_gid(map, map->tilesets[0], 4));
    g_autoptr(chf_map) saved = reloaded(map);
    assert_cells(saved->layers[0], map->bounds, "1,4,7,8 / 5,0,0,0");
    assert_tile(saved, 5, "a", 4);
    assert_tile(saved, 7, "b", 0);
    g_assert_cmpuint(saved->layers[1]->first_object->gid, ==, CHF_GID_FLIP_X | 8);
}

static void test_flip_bits(void)
{
    g_autoptr(chf_map) map = load_case("flip-bits/map.tmx");
    unsigned orientations = 0;
    for (int32_t column = 0; column < 8; column++) {
        const chf_tile_ref ref = chf_map_tile(map, chf_cells_get(map->layers[0]->cells, column, 0));
        g_assert_cmpuint(ref.id, ==, 0);
        orientations |= 1U << (ref.flags >> 29);
    }
    g_assert_cmpuint(orientations, ==, 0xFF);
    const chf_tile_ref turned = chf_map_tile(map, chf_cells_get(map->layers[0]->cells, 0, 1));
    g_assert_true(turned.id == 1 && turned.flags == CHF_GID_HEX_TURN);
    const chf_tile_ref object = chf_object_tile(map->layers[1]->first_object);
    g_assert_true(object.id == 2 && object.flags == (CHF_GID_FLIP_X | CHF_GID_FLIP_Y));
}

static void test_huge_map(void)
{
    g_autoptr(chf_map) map = load_case("huge-map/map.tmx");
    g_autofree char *before = map_text(map);
    const chf_area corner = {4094, 4095, 2, 1};
    assert_cells(map->layers[0], corner, "0,2");
    chf_map_begin_change(map);
    chf_map_fill_cells(map, map->layers[0], map->bounds, 1);
    g_autoptr(chf_change) change = chf_map_end_change(map);
    assert_cells(map->layers[0], corner, "1,1");
    chf_map_swap_change(map, change);
    assert_text(map, before);

    g_autofree char *packed = case_path("huge-map/big-csv.tmx.gz");
    g_autoptr(Run) run = run_program(NULL, (const char *[]){"gzip", "-dc", packed, NULL});
    g_autoptr(chf_map) big = load_text(run->out);
    assert_cells(big->layers[0], (chf_area){2398, 2399, 2, 1}, "0,2");
    assert_text(big, run->out);
}

static void test_decimal_comma(void)
{
    if (!have_program_or_skip("localedef"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *locale = scratch_path(scratch, "de_DE");
    run_free(run_program(
        NULL, (const char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale, NULL}));
    g_setenv("LOCPATH", scratch->folder, true);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");

    g_autoptr(chf_map) map = load_case("locale-decimals/map.tmx");
    const chf_layer_look look = map->layers[0]->own;
    g_assert_true(look.opacity == 0.35 && look.offset_x == 1.5 && look.offset_y == -2.25);
    const chf_object *polygon = map->layers[1]->first_object, *box = polygon->next;
    g_assert_true(polygon->point_count == 3 && polygon->points[2].x == -1.75);

    chf_map_place_object(map, box, (chf_extent){box->x, 2.5, box->width, box->height});
    chf_map_set_points(map, polygon, (chf_vertex[]){{0.5, 0}, {1, 1.25}}, 2);
    g_autofree char *text = map_text(map);
    assert_contains(text, "x=\"1234.56789\" y=\"2.5\" width=\"0.5\"");
    assert_contains(text, "points=\"0.5,0 1,1.25\"");
    assert_contains(text, "value=\"0.1234567890123\"");
    setlocale(LC_NUMERIC, "C");
    g_unsetenv("LOCPATH");
}

static void test_missing_tileset(void)
{
    g_autoptr(chf_map) map = load_case("missing-tileset/map.tmx");
    g_autoptr(GPtrArray) warnings = chf_map_warnings(map);
    g_assert_cmpuint(warnings->len, ==, 2);
    const chf_warning *tileset = warnings->pdata[0], *picture = warnings->pdata[1];
    assert_contains(tileset->message, "map.tmx:3: the tileset absent.tsx is missing");
    assert_contains(picture->message, "map.tmx:5: the picture absent.png is missing");
    g_assert_cmpint(map->tilesets[0]->state, ==, CHF_TILESET_MISSING);
    assert_cells(map->layers[0], map->bounds, "7,102,203,2147483698");
}

static void test_save_as(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = case_path("save-as-paths/.");
    run_free(run_program(NULL, (const char *[]){"cp", "-r", source, scratch->folder, NULL}));
    g_autofree char *path = scratch_path(scratch, "maps/map.tmx");
    g_autofree char *elsewhere = scratch_path(scratch, "out/deep/map.tmx");
    g_autofree char *original = read_text(path);
    g_autoptr(chf_map) map = load_file(path);
    save_as(map, elsewhere);

    g_autoptr(GString) expected = g_string_new(original);
    g_string_replace(expected, "source=\"../", "source=\"../../", 0);
    g_string_replace(expected, "template=\"../", "template=\"../../", 0);
    g_string_replace(expected, "file\" value=\"../", "file\" value=\"../../", 0);
    g_string_replace(expected, "\"notes.txt", "\"../../maps/notes.txt", 0);
    g_autofree char *text = read_text(elsewhere);
    g_assert_cmpstr(text, ==, expected->str);
    g_assert_cmpint(lines_changed(original, text), ==, 7);
    g_assert_cmpstr(map->path, ==, elsewhere);

    g_autoptr(chf_map) moved = load_file(elsewhere);
    assert_same_views(map, moved);
    const chf_object *crate = moved->layers[2]->first_object;
    g_assert_cmpstr(crate->name, ==, "crate");
    g_assert_true(chf_object_tile(crate).id == 2 && chf_object_box(crate).y == 16);
    save_as(moved, path);
    assert_text(moved, original);
}

static void test_unknown_xml(void)
{
    g_autoptr(chf_map) map = load_case("unknown-xml/map.tmx");
    g_autofree char *before = map_text(map);
    chf_map_set_cell(map, map->layers[0], 1, 1, 1);
    g_autoptr(GString) expected = g_string_new(before);
    g_assert_cmpuint(g_string_replace(expected, "\n3,4\n", "\n3,1\n", 0), ==, 1);
    assert_text(map, expected->str);

    chf_map_set_attribute(map, map->node, "backgroundcolor", "#102030");
    g_autoptr(chf_map) saved = reloaded(map);
    g_assert_cmpstr(chf_node_string(saved->node, "zz:rev", NULL), ==, "12");
    g_assert_cmpstr(chf_node_string(saved->node, "xmlns:zz", NULL), ==, "urn:example:zz");
    g_assert_cmpint(saved->layers[1]->first_object->shape, ==, CHF_OBJECT_CAPSULE);
    g_autoptr(GArray) items =
        chf_property_items(chf_properties_find(chf_properties_of(saved->node), "q"));
    g_assert_cmpstr(g_array_index(items, chf_property, 1).value, ==, "w");
}

static void test_zero_tile_size(void)
{
    g_autoptr(chf_map) map = load_case("zero-tile-size/map.tmx");
    g_autoptr(GPtrArray) warnings = chf_map_warnings(map);
    g_assert_cmpint(map->tilesets[0]->state, ==, CHF_TILESET_UNUSABLE);
    assert_contains(((chf_warning *)warnings->pdata[0])->cause,
                    "tiles.tsx is unusable: its tileheight");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cases/csv-crlf", test_crlf);
    g_test_add_func("/cases/csv-trailing-comma", test_trailing_comma);
    g_test_add_func("/cases/empty-layers", test_empty_layers);
    g_test_add_func("/cases/failed-save", test_failed_save);
    g_test_add_func("/cases/firstgid-tileset-grew", test_tileset_grew);
    g_test_add_func("/cases/flip-bits", test_flip_bits);
    g_test_add_func("/cases/huge-map", test_huge_map);
    g_test_add_func("/cases/locale-decimals", test_decimal_comma);
    g_test_add_func("/cases/missing-tileset", test_missing_tileset);
    g_test_add_func("/cases/save-as-paths", test_save_as);
    g_test_add_func("/cases/unknown-xml", test_unknown_xml);
    g_test_add_func("/cases/zero-tile-size", test_zero_tile_size);
    return g_test_run();
}
