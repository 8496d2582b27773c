/* What the reader makes of sound files, however they are spelled, and what it says of the rest. */
#include "files.h"

#include <libxml/parser.h>
#include <sys/stat.h>

#define LAYER(data) " <layer name=\"L\" width=\"2\" height=\"2\">\n  " data "\n </layer>\n</map>\n"
#define CSV(text) MAP_START LAYER("<data encoding=\"csv\">" text "</data>")
#define PACKED(how, text) MAP_START LAYER("<data encoding=\"base64\"" how ">" text "</data>")
#define CHUNK(attributes, text)                                                                    \
    INFINITE_START LAYER("<data encoding=\"csv\"><chunk " attributes ">" text "</chunk></data>")
#define OBJECT(rest) MAP_START "<objectgroup>\n<object " rest "</objectgroup></map>"
#define ZLIB " compression=\"zlib\""

/* The cells 1, 2, 3, 4, packed by Python. */
#define PLAIN_CELLS "AQAAAAIAAAADAAAABAAAAA=="
#define ZLIB_CELLS "eJxjZGBgYAJiZiBmAWIAAGAACw=="

static void test_spellings(void)
{
    static const char *const kept[] = {
        CSV("1,2,3,4"),
        "<map width=\"2\" height=\"2\"\r\n tilewidth=\"8\" tileheight=\"8\" a=\"b\r\nc\">\r\n"
        "<layer><data encoding=\"csv\">1,2,\r\n3,4</data></layer></map>\r\n",
        CSV("\n    1, 2,\n    3, 4\n  "),
        CSV("\n1,2\n3,4\n"),
        CSV("\n<!-- walls -->\n1,2,\n3,4\n"),
        CSV("\n1 ,2 ,\n\n3 ,4 ,\n"),
        PACKED("", PLAIN_CELLS),
        PACKED("", "AQAAAAIAAAAD\n AAAABAAAAA"),
        PACKED(" compression=''", PLAIN_CELLS),
        PACKED(ZLIB, ZLIB_CELLS),
        PACKED(" compression=\"gzip\"", ZLIB_CELLS),
        MAP_START LAYER("<data encoding = 'CSV' >1,2,3,4</data>"),
        MAP_START LAYER("<data>\n   <tile gid=\"1\"/>\n   <tile gid=\"2\" note=\"x\"/>\n"
                        "   <tile gid=\"3\"><more/></tile>\n   <tile gid=\"4\"/>\n  </data>"),
        MAP_START "<layer><data encoding=\"csv\">1,2,3,4</data></layer><a></a><x:b\n/></map>",
        "<?xml version='1.0'?>\n<!-- a -->\n<!DOCTYPE map SYSTEM \"map.dtd\">\n" CSV(
            "1,2,3,4") "<!-- z -->\n",
        INFINITE_START LAYER("<data encoding=\"csv\">1,2,3,4</data>"),
        CHUNK("x=\"0\" y=\"0\" width=\"2\" height=\"2\"", "1,2,3,4"),
    };
    static const char *const tidied[] = {
        CSV("01,2,<!-- half -->3,&#52;"),
        CSV("<![CDATA[1,2,3,4]]>"),
        PACKED(ZLIB, "eJxjZGBgYAJi<!-- half -->ZiBmAWIAAGAACw=="),
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!-- \xE9 -->" CSV("1,2,3,4"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kept) + G_N_ELEMENTS(tidied); i++) {
        const char *text = i < G_N_ELEMENTS(kept) ? kept[i] : tidied[i - G_N_ELEMENTS(kept)];
        g_autoptr(chf_map) map = load_text(text);
        assert_cells(map->layers[0], (chf_area){0, 0, 2, 2}, "1,2 / 3,4");
        if (i < G_N_ELEMENTS(kept))
            assert_text(map, text);
        chf_map_set_cell(map, map->layers[0], 1, 0, 0);
        g_autoptr(chf_map) saved = reloaded(map);
        assert_cells(saved->layers[0], (chf_area){0, 0, 2, 2}, "1,0 / 3,4");
    }
}

static void test_utf16(void)
{
    size_t size = 0;
    char *wide = g_convert("<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n" MAP_START
                           "<group name=\"Grüße\"/></map>\n",
                           -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
    g_autoptr(chf_map) map = chf_map_load_bytes(bytes, NULL, NULL);
    g_autoptr(chf_map) saved = reloaded(map);
    g_assert_cmpstr(saved->layers[0]->name, ==, "Grüße");
}

/* Gids of every length, across the parser's blocks, against printf. */
static void test_long_csv(void)
{
    enum {
        COLUMNS = 331,
        ROWS = 211
    };
    static chf_gid expected[COLUMNS * ROWS], found[COLUMNS * ROWS];
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = g_string_new("<map width=\"331\" height=\"211\" tilewidth=\"1\" "
                                           "tileheight=\"1\"><layer><data encoding=\"csv\">\n");
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        expected[i] = g_rand_int(random) >> (i / 50 % 2 ? 29 : g_rand_int_range(random, 0, 32));
        g_string_append_printf(text, "%u%s%s", expected[i], i + 1 < COLUMNS * ROWS ? "," : "",
                               (i + 1) % COLUMNS ? "" : "\n");
    }
    g_string_append(text, "</data></layer></map>\n");
    g_autoptr(chf_map) map = load_text(text->str);
    chf_cells_read(map->layers[0]->cells, map->bounds, found);
    g_assert_true(memcmp(found, expected, sizeof found) == 0);
    assert_text(map, text->str);
}

static void assert_refused(const char *text, int line, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autofree char *place = g_strdup_printf("m.tmx:%d: ", line);
    if (chf_map_load_bytes(bytes, "m.tmx", &error))
        g_error("this was accepted: %.400s", text);
    assert_contains(error->message, place);
    assert_contains(error->message, cause);
}

static void test_refusals(void)
{
    static const struct {
        const char *text;
        int line;
        const char *cause;
    } files[] = {
        {"", 1, "not a Tiled map"},
        {"{\"width\": 2}", 1, "not a Tiled map"},
        {"<tileset/>", 1, "starts with <tileset>"},
        {MAP_START "<group>", 2, "cut short inside the <group> of line 2"},
        {MAP_START "<a></b></map>", 2, "broken XML"},
        {MAP_START "<a b=\"\xFF\"/></map>", 2, "broken XML"},
        {MAP_START "</map><map/>", 2, "broken XML"},
        {"<map orientation=\"staggered\"/>", 1, "staggered"},
        {"<map width=\"2\" height=\"2\" tilewidth=\"8\"/>", 1, "no tileheight"},
        {"<map width=\"2\" height=\"2\" tilewidth=\"0\" tileheight=\"8\"/>", 1, "0x8 px"},
        {"<map width=\"-2\" height=\"2\" tilewidth=\"8\" tileheight=\"8\"/>", 1, "-2x2 cells"},
        {"<map width=\"2.5\" height=\"2\" tilewidth=\"8\" tileheight=\"8\"/>", 1, "whole number"},
        {"<map width=\"16385\" height=\"16384\" tilewidth=\"8\" tileheight=\"8\"/>", 1, "limit"},
        {"<map width=\"4097\" height=\"1\" tilewidth=\"1024\" tileheight=\"8\"/>", 1, "4194304 px"},
        {"<map width=\"4294967298\" height=\"1\" tilewidth=\"8\" tileheight=\"8\"/>", 1, "limit"},
        {MAP_START "<layer width=\"99999\" height=\"99999\"/></map>", 2, "limit"},
        {MAP_START "<group><layer width=\"0\"/></group></map>", 2, "0x2 cells"},
        {MAP_START "<layer><data/>\n<data/></layer></map>", 3, "more than one <data>"},
        {MAP_START "<tileset source=\"a.tsx\"/></map>", 2, "no firstgid"},
        {MAP_START "<tileset firstgid=\"0\"/></map>", 2, "firstgid=\"0\""},
        {CSV("\n1,2,\n,3,4"), 5, "comma with no gid"},
        {CSV(",1,2,3,4"), 3, "comma with no gid"},
        {CSV("1 2,3,4"), 3, "no comma"},
        {CSV("1,2,\n3,4294967298"), 4, "above 4294967295"},
        {CSV("1,2,3,-4"), 3, "\"-\" where a gid"},
        {CSV("1;2;3;4"), 3, "\";\" where a gid"},
        {CSV("1,2,3,4.0"), 3, "\".\" where a gid"},
        {CSV("<tile gid=\"1\"/>"), 3, "<tile>"},
        {MAP_START LAYER("<data>1,2,3,4</data>"), 3, "names no encoding"},
        {MAP_START LAYER("<data><tile gid=\"-1\"/></data>"), 3, "gid"},
        {MAP_START LAYER("<data><tile/></data>"), 3, "holds 1 cells"},
        {MAP_START LAYER("<data encoding=\"hex\"/>"), 3, "\"hex\""},
        {PACKED(" compression=\"lzma\"", ZLIB_CELLS), 3, "\"lzma\""},
        {PACKED("", "AQAAAAIAAAADAAAA"), 3, "holds 3 cells"},
        {PACKED("", "AQAAAAIAAAADAAAABAAAAAA="), 3, "holds more"},
        {PACKED("", "AQAAAAIAAA*ADAAAABAAAAA=="), 3, "base64"},
        {PACKED(ZLIB, "eJxjZGBgYAJiZiBm"), 3, "layer \"L\" holds"},
        {PACKED(ZLIB, "eJxjZGBgYAJiZiBmAWIAAGAADA=="), 3, "zlib data that is broken"},
        {PACKED(" compression=\"zstd\"", ZLIB_CELLS), 3, "zstd data that is broken"},
        {CHUNK("x=\"0\" y=\"0\" width=\"0\" height=\"1\"", "1"), 3, "0x1 cells"},
        {CHUNK("x=\"2147483647\" y=\"0\" width=\"1\" height=\"1\"", "1"), 3, "limit"},
        {CHUNK("y=\"0\" width=\"1\" height=\"1\"", "1"), 3, "x or y"},
        {CHUNK("x=\"0\" y=\"0\" width=\"1\" height=\"1\"", ""), 3, "no cells"},
        {CHUNK("x=\"0\" y=\"0\" width=\"1\" height=\"1\"",
               "1</chunk><chunk x=\"20000\" y=\"20000\" width=\"1\" height=\"1\">1"),
         2, "limit"},
        {CHUNK("x=\"0\" y=\"0\" width=\"1\" height=\"1\"",
               "1</chunk><chunk x=\"90000\" y=\"90000\" width=\"1\" height=\"1\">1"),
         3, "limit"},
        {OBJECT("x=\"1,5\"/>"), 3, "x=\"1,5\""},
        {OBJECT("y=\"nan\"/>"), 3, "y=\"nan\""},
        {OBJECT("gid=\"4294967298\"/>"), 3, "gid="},
        {OBJECT("><polygon points=\"0,0 5\"/></object>"), 3, "points="},
        {"<!DOCTYPE map [<!ENTITY a \"b\">]>" MAP_START "</map>", 1, "entity"},
        {"<!DOCTYPE map [<!ENTITY % a SYSTEM \"a.dtd\">%a;]>" MAP_START "</map>", 1, "entity"},
        {"<!DOCTYPE map [<!ATTLIST a b CDATA \"c\">]>" MAP_START "</map>", 1, "attributes"},
        {"<!DOCTYPE map SYSTEM \"a.dtd\">" MAP_START "<a>&b;</a></map>", 2, "broken XML"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_refused(files[i].text, files[i].line, files[i].cause);
}

static void count_message(void *count, G_GNUC_UNUSED const char *format, ...)
{
    ++*(int *)count;
}

/* The handler stands for libxml2's own, which prints on standard error. */
static void test_bytes_outside_encoding(void)
{
    int messages = 0;
    xmlSetGenericErrorFunc(&messages, count_message);
    assert_refused("<?xml version='1.0' encoding='EUC-JP'?>\n" MAP_START
                   "\n<a b='\xFF\xFF'/></map>",
                   4, "encoding");
    assert_refused("<?xml version='1.0' encoding='Shift_JIS'?>\n" MAP_START "<a>\x81 </a></map>", 3,
                   "encoding");
    g_assert_cmpint(messages, ==, 0);
    g_assert_null(xmlReadMemory("<", 1, NULL, NULL, 0));
    g_assert_cmpint(messages, >, 0);
    xmlSetGenericErrorFunc(NULL, NULL);
}

static void assert_too_many(const char *start, const char *format, int count, const char *end,
                            const char *cause)
{
    g_autoptr(GString) text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, format, i);
    assert_refused(g_string_append(text, end)->str, 2, cause);
}

static void test_limits(void)
{
    assert_too_many(MAP_START, "<group id=\"%d\">", 100000, "", "256 levels");
    assert_too_many(MAP_START, "<a%d/>", 20001, "</map>", "20000 different names");
    assert_too_many(MAP_START, "<group/>", 50001, "</map>", "50000 layers");
    assert_too_many(MAP_START "<a", " a%d=''", 1001, "/></map>", "1000 attributes");
    assert_too_many(MAP_START "<a", " a%d=''", 300000, "/></map>", "1000 attributes");
    assert_too_many(MAP_START, "<tileset firstgid=\"1%d\"/>", 4097, "</map>", "4096 tilesets");
    assert_too_many(
        MAP_START,
        "<layer id=\"%d\" width=\"16384\" height=\"16384\"><data encoding=\"base64\"" ZLIB
        ">" ZLIB_CELLS "</data></layer>",
        9, "</map>", "compressed layers together");

    const char *largest = "<map width=\"16384\" height=\"16384\" tilewidth=\"256\" "
                          "tileheight=\"256\">\n<layer>%s</layer></map>";
    g_autofree char *empty = g_strdup_printf(largest, "");
    g_autofree char *short_of = g_strdup_printf(largest, "<data encoding=\"csv\">1,2</data>");
    g_autoptr(chf_map) map = load_text(empty);
    g_assert_cmpint(map->layers[0]->area.columns, ==, 16384);
    assert_refused(short_of, 2, "holds 2 cells");
}

/* Just past the size up to which a layer is deflated in one piece. */
static void test_streamed(const void *name)
{
    chf_encoding encoding = CHF_ENCODING_CSV;
    g_assert_true(chf_encoding_parse(name, &encoding));
    g_autoptr(chf_map) map = chf_map_new(4100, 4096, 8, 8, false, NULL);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "L", NULL, 0);
    chf_map_fill_cells(map, layer, (chf_area){4000, 77, 100, 4019}, 0x80000009);
    chf_map_set_encoding(map, layer, encoding);
    g_autofree char *text = map_text(map);
    g_autoptr(chf_map) saved = load_text(text);
    assert_same_views(map, saved);

    memset(strstr(text, "\n  </data>") - 8, ' ', 8);
    assert_refused(text, 4, "data that is broken or cut short");
}

static void test_groups_and_objects(void)
{
    g_autoptr(chf_map) map = load_text(
        MAP_START
        "<tileset firstgid=\"3\" objectalignment=\"center\"><tile id=\"7\" type=\"coin\">"
        "<image width=\"8\" height=\"6\" source=\"c.png\"/><properties>"
        "<property name=\"worth\" value=\"1\"/><property name=\"glow\" value=\"true\"/>"
        "</properties></tile></tileset>"
        "<group offsetx=\"4\" opacity=\"0.5\" visible=\"0\" tintcolor=\"#80ff00\">"
        "<objectgroup offsetx=\"1\" opacity=\"0.5\">"
        "<object id=\"4\" gid=\"10\" x=\"20\" y=\"20\" name=\"a &amp; &#38;#38; &lt;b&gt;&#10;\">"
        "<properties><property name=\"worth\"> 5\n</property></properties></object>"
        "<object id=\"4\" class=\"sign\"><text halign=\"right\" color=\"#80102030\">Hi</text>"
        "</object></objectgroup></group></map>");
    const chf_layer_look look = map->layers[1]->shown;
    g_assert_true(look.offset_x == 5 && look.opacity == 0.25 && !look.visible);
    g_assert_true(look.tint.red == 128 && look.tint.blue == 0);

    const chf_object *coin = chf_map_find_object(map, 4), *sign = coin->next;
    g_assert_cmpstr(coin->name, ==, "a & &#38; <b>\n");
    g_assert_cmpstr(chf_object_class(coin), ==, "coin");
    g_assert_cmpuint(map->tilesets[0]->tile_count, ==, 8);
    const chf_extent box = chf_object_box(coin);
    g_assert_true(box.x == 16 && box.y == 17 && box.width == 8 && box.height == 6);
    g_autoptr(GArray) list = chf_properties_list(chf_object_properties(coin));
    g_assert_cmpuint(list->len, ==, 2);
    g_assert_cmpstr(g_array_index(list, chf_property, 0).value, ==, " 5\n");
    g_assert_true(g_array_index(list, chf_property, 1).inherited);

    const chf_text text = chf_object_text(sign);
    g_assert_cmpstr(chf_object_class(sign), ==, "sign");
    g_assert_cmpstr(text.text, ==, "Hi");
    g_assert_true(text.horizontal == CHF_ALIGN_END && text.color.alpha == 0x80);
    chf_map_remove_object(map, coin);
    g_assert_true(chf_map_find_object(map, 4) == sign);
}

static void test_terrains(void)
{
    g_autoptr(chf_map) map = load_text(
        MAP_START "<tileset firstgid=\"1\"><terraintypes><terrain name=\"a\"/><terrain name=\"b\"/>"
                  "</terraintypes><tile id=\"0\" terrain=\"0,1,,0\"/><wangsets>"
                  "<wangset><wangedgecolor/><wangcornercolor/><wangcornercolor/>"
                  "<wangtile tileid=\"1\" wangid=\"0x10000021\"/></wangset>"
                  "<wangset type=\"edge\"><wangcolor/><wangcolor/>"
                  "<wangtile tileid=\"2\" wangid=\"1,0,2,0,9,0,1,0\"/></wangset>"
                  "</wangsets></tileset></map>");
    static const uint8_t colors[3][8] = {
        {0, 2, 0, 1, 0, 0, 0, 1}, {1, 3, 0, 0, 0, 0, 0, 2}, {1, 0, 2, 0, 0, 0, 1, 0}};
    static const chf_wang_type types[3] = {CHF_WANG_CORNER, CHF_WANG_MIXED, CHF_WANG_EDGE};
    g_assert_cmpuint(map->tilesets[0]->wang_set_count, ==, 3);
    for (size_t i = 0; i < 3; i++) {
        const chf_wang_set *set = &map->tilesets[0]->wang_sets[i];
        g_assert_true(set->type == types[i] && set->tiles[0].tile_id == i);
        g_assert_true(memcmp(set->tiles[0].colors, colors[i], 8) == 0);
    }
}

static void test_other_files(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *pipe = scratch_path(scratch, "pipe");
    g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
    g_free(scratch_write(scratch, "sets/a.tsx", "<tileset name="));
    g_autofree char *path =
        scratch_write(scratch, "map.tmx",
                      MAP_START "<tileset firstgid=\"1\" source=\"sets/a.tsx\"/>"
                                "<tileset firstgid=\"90\" source=\"pipe\"/><objectgroup>"
                                "<object template=\"sets/b.tx\"/><object template=\"map.tmx\"/>"
                                "</objectgroup></map>");
    g_autoptr(chf_map) map = load_file(path);
    g_autoptr(GPtrArray) before = chf_map_warnings(map);
    g_assert_cmpuint(before->len, ==, 4);
    assert_contains(((chf_warning *)before->pdata[0])->cause, "a.tsx:1: ");
    assert_contains(((chf_warning *)before->pdata[2])->cause, "template sets/b.tx is missing");

    g_free(scratch_write(
        scratch, "sets/a.tsx",
        "<tileset tilewidth=\"8\" tileheight=\"8\" margin=\"1\" spacing=\"2\">"
        "<image source=\"a.png\" width=\"29\" height=\"19\"/>"
        "<tile id=\"0\"><objectgroup><object template=\"b.tx\"/></objectgroup></tile></tileset>"));
    g_free(scratch_write(scratch, "sets/b.tx",
                         "<template><tileset firstgid=\"1\" source=\"a.tsx\"/>"
                         "<object name=\"b\" width=\"9\"><ellipse/></object></template>"));
    chf_map_reload_dependencies(map);
    g_autoptr(chf_touched) touched = chf_map_take_touched(map);
    g_assert_true(touched->tilesets);
    g_assert_true(map->tilesets[0]->columns == 3 && map->tilesets[0]->tile_count == 6);
    g_assert_true(g_str_has_suffix(map->tilesets[0]->image.path, "/sets/a.png"));
    const chf_object *object = map->layers[0]->first_object;
    g_assert_true(object->shape == CHF_OBJECT_ELLIPSE && object->width == 9);
    g_assert_cmpfloat(map->tilesets[0]->tiles[0]->shapes[0]->width, ==, 9);

    /* Leaving the width out would bring the template's back. */
    chf_map_place_object(map, object, (chf_extent){0, 0, 0, 0});
    g_assert_cmpfloat(object->width, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reader/spellings", test_spellings);
    g_test_add_func("/reader/utf-16", test_utf16);
    g_test_add_func("/reader/long-csv", test_long_csv);
    g_test_add_func("/reader/refusals", test_refusals);
    g_test_add_func("/reader/bytes-outside-encoding", test_bytes_outside_encoding);
    g_test_add_func("/reader/limits", test_limits);
    g_test_add_data_func("/reader/streamed/zlib", "zlib", test_streamed);
    g_test_add_data_func("/reader/streamed/gzip", "gzip", test_streamed);
    g_test_add_data_func("/reader/streamed/zstd", "zstd", test_streamed);
    g_test_add_func("/reader/groups-and-objects", test_groups_and_objects);
    g_test_add_func("/reader/terrains", test_terrains);
    g_test_add_func("/reader/other-files", test_other_files);
    return g_test_run();
}
