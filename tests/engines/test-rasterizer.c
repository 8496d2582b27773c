/* Our pictures beside those of Tiled's tmxrasterizer. */
#include "../editor/pixels.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <string.h>

/* Qt and cairo round differently each time they blend. */
enum {
    ROUNDING = 3
};

static Picture *picture_by_tiled(const Scratch *scratch, const char *map_path, double scale)
{
    g_autofree char *path = scratch_path(scratch, "theirs.png");
    char number[CHF_NUMBER_SIZE];
    const char *argv[] = {"tmxrasterizer",
                          "--no-smoothing",
                          "--scale",
                          chf_number_format(scale, number),
                          map_path,
                          path,
                          NULL};
    g_autoptr(Run) run = run_program(NULL, argv);
    g_assert_cmpint(run->status, ==, 0);
    return picture_load(path);
}

static size_t differences_at(const Scratch *scratch, const chf_map *map, const char *path,
                             double scale)
{
    g_autoptr(Picture) ours = picture_of_map(scratch, map, scale);
    g_autoptr(Picture) theirs = picture_by_tiled(scratch, path, scale);
    return picture_differences(ours, theirs, ROUNDING);
}

/* Tiled 1.8 draws the whole picture for a tile that is a part of one, and its own mark for a tile
 * that is missing. */
static bool tiled_can_judge(const chf_map *map)
{
    g_autoptr(GPtrArray) warnings = chf_map_warnings(map);
    for (size_t i = 0; i < map->tileset_count; i++)
        for (size_t k = 0; k < map->tilesets[i]->described_count; k++)
            if (map->tilesets[i]->tiles[k]->source.width > 0)
                return false;
    return warnings->len == 0;
}

static bool compare_tile_and_image_layers(const char *path)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = chf_map_load(path, NULL);
    if (!map || !tiled_can_judge(map)) {
        g_test_message("not compared: %s", path);
        return false;
    }
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i]->kind == CHF_LAYER_OBJECTS)
            chf_map_set_attribute(map, map->layers[i]->node, "visible", "0");
    g_autofree char *copy = scratch_path(scratch, "copy.tmx");
    g_assert_true(chf_map_write(map, copy, NULL));
    const size_t count = differences_at(scratch, map, copy, 1);
    if (count > 0)
        g_test_fail_printf("%zu px differ in %s", count, path);
    g_test_message("%zu px differ in %s", count, path);
    return true;
}

static void test_real_maps(void)
{
    g_autofree char *folder = shared_path_or_skip("maps");
    if (!folder || !have_program_or_skip("tmxrasterizer"))
        return;
    g_autofree char *manifest_path = g_build_filename(folder, "MANIFEST.tsv", NULL);
    g_autofree char *manifest = read_text(manifest_path);
    g_auto(GStrv) lines = g_strsplit(manifest, "\n", -1);
    int compared = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
        if (g_strv_length(fields) < 2 || !g_str_equal(fields[1], "orthogonal"))
            continue;
        g_autofree char *path = g_build_filename(folder, fields[0], NULL);
        compared += compare_tile_and_image_layers(path);
    }
    g_assert_cmpint(compared, >=, 45);
}

static void test_cases(void)
{
    g_autofree char *folder = shared_path_or_skip("cases");
    if (!folder || !have_program_or_skip("tmxrasterizer"))
        return;
    const char *names[] = {
        "csv-crlf",  "csv-trailing-comma", "empty-layers", "failed-save", "firstgid-tileset-grew",
        "flip-bits", "locale-decimals",    "unknown-xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], "map.tmx", NULL);
        g_assert_true(compare_tile_and_image_layers(path));
    }
}

static void append_random_layer(GString *text, GRand *random, const char *attributes, int gids)
{
    g_string_append_printf(text, "<layer width='9' height='7' %s><data encoding='csv'>",
                           attributes);
    for (int i = 0; i < 9 * 7; i++) {
        const uint32_t gid = (uint32_t)g_rand_int_range(random, 0, gids + 1);
        g_string_append_printf(text, "%s%u", i ? "," : "",
                               gid ? gid | (g_rand_int(random) & 0xe0000000U) : 0);
    }
    g_string_append(text, "</data></layer>");
}

/* Gids 1 to 6 fill a cell; 7 to 10 are larger, offset and see-through; 11 and 12 are a collection.
 */
static GString *begin_made_map(const Scratch *scratch, const char *order)
{
    picture_write_noise(scratch, "plain.png", 54, 37, false);
    picture_write_noise(scratch, "large.png", 48, 80, true);
    picture_write_noise(scratch, "wide.png", 40, 10, true);
    picture_write_noise(scratch, "small.png", 6, 8, false);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "<map orientation='orthogonal' renderorder='%s' width='9' height='7' tilewidth='16' "
        "tileheight='16'><tileset firstgid='1' name='a' tilewidth='16' tileheight='16' margin='2' "
        "spacing='1'><image source='plain.png'/><tile id='0'><animation><frame tileid='3' "
        "duration='90'/><frame tileid='0' duration='90'/></animation></tile></tileset>"
        "<tileset firstgid='7' name='b' tilewidth='24' tileheight='40'><tileoffset x='-5' y='3'/>"
        "<image source='large.png'/></tileset>"
        "<tileset firstgid='11' name='c' tilewidth='40' tileheight='10'>"
        "<tile id='0'><image source='wide.png'/></tile><tile id='1'><image source='small.png'/>"
        "</tile></tileset>",
        order);
    return text;
}

static void assert_like_tiled(const Scratch *scratch, GString *text, const double *scales,
                              size_t count)
{
    g_string_append(text, "</map>");
    g_autoptr(chf_map) map = map_of_text(scratch, text->str);
    for (size_t i = 0; i < count; i++) {
        const size_t differences = differences_at(scratch, map, map->path, scales[i]);
        g_test_message("%zu px differ at scale %g", differences, scales[i]);
        if (differences > 0)
            g_test_fail();
    }
}

static void test_overlapping_tiles(gconstpointer order)
{
    if (!have_program_or_skip("tmxrasterizer"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = begin_made_map(scratch, order);
    append_random_layer(text, random, "", 12);
    g_string_append(text, "<group offsetx='-7' offsety='4' opacity='0.8' tintcolor='#ffc080'>");
    append_random_layer(text, random, "offsety='9' opacity='0.6' tintcolor='#40ff90'", 12);
    g_string_append(
        text,
        "<imagelayer offsetx='30' tintcolor='#c040ff90'><image source='large.png'/></imagelayer>"
        "</group><imagelayer offsetx='3' offsety='50' repeatx='1'>"
        "<image source='wide.png'/></imagelayer><group visible='0'>");
    append_random_layer(text, random, "offsetx='20'", 12);
    g_string_append(text, "</group>");
    assert_like_tiled(scratch, text, (double[]){1, 2}, 2);
}

static void test_scales(void)
{
    if (!have_program_or_skip("tmxrasterizer"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = begin_made_map(scratch, "right-down");
    append_random_layer(text, random, "", 6);
    assert_like_tiled(scratch, text, (double[]){3, 0.5, 0.25, 0.0625}, 4);
}

static void test_fractional_offsets(void)
{
    if (!have_program_or_skip("tmxrasterizer"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) text = begin_made_map(scratch, "right-down");
    append_random_layer(text, random, "offsetx='-2.25' offsety='3.75'", 6);
    g_string_append(text, "<imagelayer offsetx='10.5' offsety='20.5'><image source='large.png'/>"
                          "</imagelayer>");
    assert_like_tiled(scratch, text, (double[]){1}, 1);
}

static void test_tile_objects(void)
{
    if (!have_program_or_skip("tmxrasterizer"))
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) text = begin_made_map(scratch, "right-down");
    g_string_append(text, "<objectgroup offsetx='2' opacity='0.9'><object gid='2' x='10' y='40'/>"
                          "<object gid='2147483651' x='15' y='35' width='32' height='32'/>"
                          "<object gid='1073741831' x='60' y='90' width='48' height='80'/>"
                          "<object gid='4' x='110' y='20' width='16' height='16' rotation='90'/>"
                          "<object gid='5' x='90' y='60' visible='0'/></objectgroup>"
                          "<objectgroup draworder='index' tintcolor='#80ff40'>"
                          "<object gid='11' x='5' y='100'/><object gid='6' x='9' y='95'/>"
                          "<object gid='3' x='130' y='70' rotation='180'/></objectgroup>");
    assert_like_tiled(scratch, text, (double[]){1}, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_test_add_func("/rasterizer/real-maps", test_real_maps);
    g_test_add_func("/rasterizer/cases", test_cases);
    const char *orders[] = {"right-down", "right-up", "left-down", "left-up"};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        g_autofree char *name = g_strconcat("/rasterizer/overlapping/", orders[i], NULL);
        g_test_add_data_func(name, orders[i], test_overlapping_tiles);
    }
    g_test_add_func("/rasterizer/scales", test_scales);
    g_test_add_func("/rasterizer/fractional-offsets", test_fractional_offsets);
    g_test_add_func("/rasterizer/tile-objects", test_tile_objects);
    return g_test_run();
}
