/* The renderer and the PNG writer. tests/engines/test-rasterizer.c compares them with Tiled. */
#include "art/art.h"
#include "draw/ink.h"
#include "draw/pictures.h"
#include "draw/png.h"
#include "draw/renderer.h"
#include "pixels.h"
#include "stopper.h"

#include <chamfer/generate.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <chamfer/tmx/progress.h>

#define MAP_START                                                                                  \
    "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>"
#define SHEET_START                                                                                \
    "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16'><image source='sheet.png'/>"
#define LAYER(name, cells)                                                                         \
    "<layer name='" name "' width='4' height='2'><data encoding='csv'>" cells "</data></layer>"

static const EdView whole = {.zoom = 1, .width = 64, .height = 32, .scale = 1};

static Picture *draw_at(EdDocument *document, const EdView *view, EdShow show, int64_t time,
                        guint *wait)
{
    Picture *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view->width * view->scale,
                                                  view->height * view->scale);
    cairo_surface_set_device_scale(picture, view->scale, view->scale);
    cairo_t *cr = cairo_create(picture);
    *wait = ed_renderer_draw(ed_renderer_for(document), cr, view, show, time);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    return picture;
}

static Picture *draw(EdDocument *document, const EdView *view, EdShow show)
{
    guint wait;
    return draw_at(document, view, show, 0, &wait);
}

static uint32_t pixel_on_screen(EdDocument *document, EdShow show, int x, int y)
{
    g_autoptr(Picture) picture = draw(document, &whole, show);
    return picture_pixel(picture, x, y);
}

static uint32_t sheet_pixel(const Scratch *scratch, int x, int y)
{
    g_autofree char *path = scratch_path(scratch, "sheet.png");
    g_autoptr(Picture) sheet = picture_load(path);
    return picture_pixel(sheet, x, y);
}

static EdDocument *document_of_text(const Scratch *scratch, const char *text)
{
    picture_write_noise(scratch, "sheet.png", 48, 16, false);
    return ed_document_new(map_of_text(scratch, text), NULL);
}

static void test_screen_is_the_png(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = document_of_text(
        scratch, MAP_START SHEET_START
        "</tileset>" LAYER("Art", "1,2,3,2147483649,536870914,1073741827,2684354561,2") "</map>");
    for (int scale = 1; scale <= 2; scale++) {
        const EdView view = {.zoom = 3, .width = 192, .height = 96, .scale = scale};
        g_autoptr(Picture) screen = draw(document, &view, 0);
        g_autoptr(Picture) png = picture_of_map(scratch, ed_document_get_map(document), 3 * scale);
        g_assert_cmpuint(picture_differences(screen, png, 0), ==, 0);
    }
}

/* Every other column is wall, and a pixel spans four, so a single sample sees only one kind. */
static void test_averaged(void)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, 400, 400}, 16, 16);
    for (int32_t column = 0; column < 200; column += 2)
        chf_grid_fill(grid, (chf_area){column, 0, 1, 400}, CHF_SOLID);
    chf_grid_fill(grid, (chf_area){300, 0, 100, 400}, CHF_SOLID);
    g_autoptr(EdDocument) document = ed_document_new(chf_map_new_from_grid(grid, NULL), NULL);
    chf_grid_free(grid);
    const EdView view = {.zoom = 1 / 64.0, .width = 100, .height = 100, .scale = 1};
    g_autoptr(Picture) picture = draw(document, &view, ED_SHOW_AVERAGED);
    const uint32_t floor = picture_pixel(picture, 60, 80);
    const uint32_t wall = picture_pixel(picture, 90, 80);
    const uint32_t middle = (floor >> 1 & 0x7f7f7f7f) + (wall >> 1 & 0x7f7f7f7f);
    g_assert_cmpint(pixel_difference(floor, wall), >, 50);
    for (int x = 0; x < 50; x++)
        g_assert_cmpint(pixel_difference(picture_pixel(picture, x, 2 * x), middle), <=, 2);
}

/* The palette's way of drawing a tile is cairo's, and so independent of the layers'. */
static void test_single_tiles_match_layers(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = document_of_text(
        scratch, MAP_START SHEET_START "</tileset>" LAYER("Art", "0,0,0,0,0,0,0,0") "</map>");
    chf_map *map = ed_document_get_map(document);
    g_autoptr(Picture) singly = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 32);
    cairo_t *cr = cairo_create(singly);
    for (int i = 0; i < 8; i++) {
        const chf_gid gid = 2 | (chf_gid)i * CHF_GID_FLIP_DIAGONAL;
        chf_map_set_cell(map, map->layers[0], i % 4, i / 4, gid);
        ed_draw_tile(cr, ed_document_get_pictures(document), chf_map_tile(map, gid),
                     ed_area_box((chf_area){i % 4, i / 4, 1, 1}, 16, 16), 1);
    }
    cairo_destroy(cr);
    g_autoptr(Picture) layered = picture_of_map(scratch, map, 1);
    g_assert_cmpuint(picture_differences(singly, layered, 0), ==, 0);
}

static void test_bare_walls(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document =
        document_of_text(scratch, MAP_START LAYER("Collision", "0,0,0,5,0,4,0,0") "</map>");
    for (int dark = 0; dark <= 1; dark++) {
        const EdView view = {.zoom = 2, .width = 160, .height = 64, .scale = 1, .dark = dark};
        g_autoptr(Picture) picture = draw(document, &view, 0);
        const uint32_t wall = ed_colour_pixel(ed_ink(&view, ED_INK_WALL));
        const uint32_t floor = ed_colour_pixel(ed_ink(&view, ED_INK_FLOOR));
        g_assert_cmphex(picture_pixel(picture, 112, 16), ==, wall);
        g_assert_cmphex(picture_pixel(picture, 56, 56), ==, wall);
        g_assert_cmphex(picture_pixel(picture, 40, 40), ==, floor);
        g_assert_cmphex(picture_pixel(picture, 150, 16), ==,
                        ed_colour_pixel(ed_ink(&view, ED_INK_BACKDROP)));
    }
}

static void test_overlay_and_highlight(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = document_of_text(
        scratch, MAP_START SHEET_START "</tileset>" LAYER("Ground", "1,1,0,0,0,0,0,0") LAYER(
                     "Props", "0,0,2,0,0,0,0,0") LAYER("Collision", "3,0,0,0,0,0,0,0") "</map>");
    const uint32_t ground = sheet_pixel(scratch, 8, 8);
    const uint32_t prop = sheet_pixel(scratch, 24, 8);
    g_assert_cmphex(pixel_on_screen(document, 0, 8, 8), ==, ground);
    g_assert_cmphex(pixel_on_screen(document, ED_SHOW_COLLISION, 8, 8), !=, ground);
    g_assert_cmphex(pixel_on_screen(document, ED_SHOW_COLLISION, 24, 8), ==, ground);
    g_assert_cmphex(pixel_on_screen(document, ED_SHOW_OUTLINES, 16, 8), ==,
                    ed_colour_pixel(ed_ink(&whole, ED_INK_LINES)));
    g_assert_cmphex(pixel_on_screen(document, ED_SHOW_GRID, 32, 24), !=,
                    pixel_on_screen(document, 0, 32, 24));

    const chf_map *map = ed_document_get_map(document);
    for (int current = 0; current <= 1; current++) {
        ed_document_set_current_layer(document, map->layers[current]);
        g_assert_cmpint(pixel_on_screen(document, ED_SHOW_HIGHLIGHT, 24, 8) == ground, ==,
                        !current);
        g_assert_cmpint(pixel_on_screen(document, ED_SHOW_HIGHLIGHT, 40, 8) == prop, ==, current);
    }
}

static void test_animation(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = document_of_text(
        scratch, MAP_START SHEET_START
        "<tile id='0'><animation><frame tileid='2' duration='100'/><frame tileid='1' "
        "duration='50'/></animation></tile></tileset>" LAYER("Art", "1,0,0,0,0,0,0,0") "</map>");
    const struct {
        int64_t time;
        int tile;
        guint wait;
    } steps[] = {{0, 2, 100}, {99, 2, 1}, {100, 1, 50}, {160, 2, 90}, {1620, 1, 30}};
    guint wait;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(Picture) shown =
            draw_at(document, &whole, ED_SHOW_ANIMATION, steps[i].time, &wait);
        g_assert_cmphex(picture_pixel(shown, 3, 5), ==,
                        sheet_pixel(scratch, 16 * steps[i].tile + 3, 5));
        g_assert_cmpuint(wait, ==, steps[i].wait);
    }
    g_autoptr(Picture) still = draw_at(document, &whole, 0, 120, &wait);
    g_assert_cmphex(picture_pixel(still, 3, 5), ==, sheet_pixel(scratch, 35, 5));
    g_assert_cmpuint(wait, ==, 0);

    EdView elsewhere = whole;
    elsewhere.x = 1000;
    cairo_surface_destroy(draw_at(document, &elsewhere, ED_SHOW_ANIMATION, 2000, &wait));
    g_assert_cmpuint(wait, ==, 0);
}

static void test_missing_picture_and_reload(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map =
        map_of_text(scratch, MAP_START SHEET_START
                    "</tileset><tileset firstgid='50' source='absent.tsx'/>" LAYER(
                        "Art", "1,55,0,0,0,0,0,0") "</map>");
    g_autoptr(Picture) png = picture_of_map(scratch, map, 1);
    g_assert_cmphex(picture_pixel(png, 8, 8), !=, 0);
    g_assert_cmphex(picture_pixel(png, 24, 8), ==, picture_pixel(png, 8, 8));
    g_assert_cmphex(picture_pixel(png, 40, 8), ==, 0);

    g_autoptr(EdPictures) pictures = ed_pictures_new();
    g_assert_null(ed_pictures_tile(pictures, chf_map_tile(map, 1)).pixels);
    picture_write_noise(scratch, "sheet.png", 48, 16, false);
    ed_pictures_reload(pictures);
    const EdBitmap tile = ed_pictures_tile(pictures, chf_map_tile(map, 2));
    g_assert_cmphex(tile.pixels ? tile.pixels[0] : 0, ==, sheet_pixel(scratch, 16, 0));
}

static void test_part_of_a_picture(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = document_of_text(
        scratch, MAP_START "<tileset firstgid='1' name='a' tilewidth='8' tileheight='6'><tile "
                           "id='0' x='20' y='4' width='8' height='6'><image source='sheet.png'/>"
                           "</tile></tileset>" LAYER("Art", "1,0,0,0,0,0,0,0") "</map>");
    g_autoptr(Picture) png = picture_of_map(scratch, ed_document_get_map(document), 1);
    g_assert_cmphex(picture_pixel(png, 7, 10), ==, sheet_pixel(scratch, 27, 4));
    g_assert_cmphex(picture_pixel(png, 8, 10) | picture_pixel(png, 7, 9), ==, 0);
}

static void test_object_shapes(void)
{
    const struct {
        const char *object;
        chf_pixel marked, clear;
    } cases[] = {
        {"x='10' y='4' width='40' height='24'>", {12, 6}, {5, 6}},
        {"x='10' y='4' width='40' height='24'><ellipse/>", {30, 16}, {11, 5}},
        {"x='10' y='4' width='40' height='24'><capsule/>", {21, 5}, {11, 5}},
        {"x='30' y='2' width='26' height='8' rotation='90'>", {26, 24}, {45, 5}},
        {"x='20' y='20'><point/>", {20, 20}, {40, 20}},
        {"x='4' y='4'><polygon points='0,0 50,0 0,24'/>", {14, 10}, {50, 24}},
        {"x='4' y='4'><polyline points='50,0 0,0 0,24'/>", {30, 4}, {14, 10}},
        {"width='64' height='32'><text halign='right' pixelsize='24'>█</text>", {57, 14}, {8, 14}},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(MAP_START "<objectgroup><object ", cases[i].object,
                                            "</object></objectgroup></map>", NULL);
        g_autoptr(chf_map) map = map_of_text(scratch, text);
        g_autoptr(Picture) png = picture_of_map(scratch, map, 1);
        g_test_message("%s", cases[i].object);
        g_assert_cmphex(picture_pixel(png, cases[i].marked.x, cases[i].marked.y), !=, 0);
        g_assert_cmphex(picture_pixel(png, cases[i].clear.x, cases[i].clear.y), ==, 0);
    }
}

static void edit_at_random(EdDocument *document, GRand *random, const chf_layer *props,
                           const chf_tileset *trees)
{
    chf_map *map = ed_document_get_map(document);
    const chf_layer *objects = chf_map_find_layer(map, "Objects");
    const chf_area area = {g_rand_int_range(random, 0, 24), g_rand_int_range(random, 0, 18), 2, 1};
    const chf_extent box = {area.column * 16.3, area.row * 15.1, 41, 27};
    const uint8_t cells[] = {(uint8_t)g_rand_int_range(random, 0, 6), CHF_SOLID};
    const int kind = g_rand_int_range(random, 0, 12);
    if (kind == 0 && ed_document_undo(document))
        return;
    ed_document_begin(document, "Edit");
    if (kind <= 3)
        chf_collision_write(ed_document_get_collision(document), map, area, cells, 2);
    else if (kind <= 5)
        chf_map_fill_cells(map, props, area, trees->first_gid | (g_rand_int(random) & 0xe0000000U));
    else if (kind <= 8 || !objects->first_object)
        chf_map_add_object(map, objects, (chf_object_shape)g_rand_int_range(random, 0, 4), box);
    else if (kind == 9)
        chf_map_place_object(map, objects->first_object, box);
    else if (kind == 10)
        chf_map_reorder_object(map, objects->first_object, objects, NULL);
    else
        chf_map_remove_object(map, objects->last_object);
    ed_document_commit(document);
}

static void test_edits_equal_fresh(gconstpointer with_art)
{
    g_autoptr(Scratch) scratch = scratch_new();
    picture_write_noise(scratch, "tree.png", 30, 56, true);
    g_autofree char *tree = scratch_path(scratch, "tree.png");
    chf_grid *grid = chf_grid_new((chf_area){0, 0, 26, 20}, 16, 16);
    chf_generate(grid, CHF_LEVEL_CAVES, 1);
    chf_map *map = chf_map_new_from_grid(grid, NULL);
    g_assert_true(!with_art || ed_art_add_builtin(map, grid, NULL));
    chf_grid_free(grid);
    const chf_tileset *trees =
        chf_map_add_sheet(map, &(chf_sheet){"trees", tree, 30, 56, 30, 56, 0, 0, NULL}, NULL);
    const chf_layer *props = chf_map_add_layer(map, CHF_LAYER_TILES, "Props", NULL, SIZE_MAX);
    chf_map_set_number(map, props->node, "offsetx", -37, 0);
    g_autoptr(EdDocument) document = ed_document_new(map, NULL);

    const EdShow show = ED_SHOW_COLLISION | ED_SHOW_GRID | ED_SHOW_SHAPES | ED_SHOW_OUTLINES;
    EdView views[] = {{-20, -9, 0.93, 400, 300, 1, false},
                      {100, 90, 1.7, 200, 150, 2, true},
                      {-60, -60, 0.3, 200, 150, 1, false},
                      {-300, -300, 0.11, 100, 100, 1, true}};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int step = 0; step < 120; step++) {
        edit_at_random(document, random, props, trees);
        EdView *view = &views[step % 2 ? 0 : step / 2 % 4];
        view->x += g_rand_double_range(random, -30, 30);
        g_autoptr(Picture) kept = draw(document, view, show);
        g_autoptr(EdDocument) copy = ed_document_new(chf_map_snapshot(map), NULL);
        g_autoptr(Picture) fresh = draw(copy, view, show);
        /* cairo smooths a slanted line a little differently where it is cut off. */
        g_assert_cmpuint(picture_differences(kept, fresh, 24), ==, 0);
    }
}

static Picture *picture_of_object(const Scratch *scratch, const char *object, double scale)
{
    picture_write_noise(scratch, "sheet.png", 48, 16, false);
    g_autofree char *text = g_strconcat(
        MAP_START SHEET_START "</tileset><tileset firstgid='9' tilewidth='16' tileheight='16' "
                              "fillmode='preserve-aspect-fit'><image source='sheet.png'/></tileset>"
                              "<objectgroup><object ",
        object, "</object></objectgroup></map>", NULL);
    g_autoptr(chf_map) map = map_of_text(scratch, text);
    return picture_of_map(scratch, map, scale);
}

/* Each object covers one place and spares another, at a scale that takes it past cairo's reach. */
static void test_objects_keep_their_bounds(void)
{
    static const struct {
        const char *object;
        chf_pixel covered, spared;
    } cases[] = {
        {"><polyline points='-4000000,-2000000 4000000,2000000'/>", {40, 20}, {40, 10}},
        {"><polygon points='0,0 4000000,1000000 4000000,0'/>", {48, 6}, {48, 20}},
        {"x='32' y='-1999984' width='4000000' height='4000000'><ellipse/>", {40, 16}, {24, 16}},
        {"x='32' width='4000000' height='4000000' rotation='45'>", {32, 16}, {8, 8}},
        {"gid='1' y='8' width='4000000' height='8' rotation='10'>", {56, 14}, {56, 4}},
        {"gid='9' y='32' width='64' height='32'>", {20, 16}, {12, 16}},
        {"width='20' height='32'><text pixelsize='24'>████</text>", {10, 14}, {30, 14}},
        {"width='64' height='20'><text valign='bottom'>█\n\n\n\n.</text>", {4, 0}, {4, 26}},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int scale = 1; scale <= 8; scale *= 8) {
            g_autoptr(Picture) picture = picture_of_object(scratch, cases[i].object, scale);
            const chf_pixel covered = cases[i].covered, spared = cases[i].spared;
            g_test_message("%s at %d", cases[i].object, scale);
            g_assert_cmphex(picture_pixel(picture, covered.x * scale, covered.y * scale), !=, 0);
            g_assert_cmphex(picture_pixel(picture, spared.x * scale, spared.y * scale), ==, 0);
        }
    }
}

static void test_unreadable_pictures(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    picture_write_noise(scratch, "sheet.png", 48, 16, false);
    g_free(scratch_write(scratch, "text.png", "no picture"));
    g_autoptr(chf_map) map = map_of_text(
        scratch, MAP_START SHEET_START
        "</tileset><imagelayer><image source='text.png'/></imagelayer>"
        "<imagelayer><image source='text.png'/></imagelayer>"
        "<imagelayer><image source='absent.png'/></imagelayer>"
        "<imagelayer><image><data encoding='base64'>AAAA</data></image></imagelayer></map>");
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ed_pictures_note_unreadable(pictures, map, notes);
    g_assert_cmpuint(notes->len, ==, 2);
    g_assert_true(g_str_has_prefix(notes->pdata[0], "the picture text.png is broken"));
    g_assert_true(g_str_has_prefix(notes->pdata[1], "an embedded picture is broken"));
}

static void test_png_wider_than_cairo(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    picture_write_noise(scratch, "sheet.png", 48, 16, false);
    g_autoptr(chf_map) map = map_of_text(
        scratch, "<map orientation='orthogonal' width='2500' height='2' tilewidth='16' "
                 "tileheight='16'>" SHEET_START
                 "</tileset><objectgroup><object gid='2' x='39984' y='32'/><object x='8180' y='4' "
                 "width='30000' height='8'><ellipse/></object></objectgroup></map>");
    g_autoptr(chf_output) output = chf_output_new_in_memory();
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    g_assert_true(ed_png_write(map, pictures, 1, output, NULL));
    g_autoptr(GBytes) bytes = chf_output_take_bytes(output);
    const EdBitmap png = ed_pictures_image(pictures, &(chf_image){.bytes = bytes});
    g_assert_cmpint(png.width, ==, 40000);
    g_assert_cmphex(ed_bitmap_row(png, 31)[39999], ==, sheet_pixel(scratch, 31, 15));
    g_assert_cmphex(ed_bitmap_row(png, 8)[35000], !=, 0);
}

static void test_png_refusals(void)
{
    g_autoptr(chf_map) map = chf_map_new(4096, 4096, 32, 32, false, NULL);
    g_autoptr(chf_output) output = chf_output_new_in_memory();
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(ed_png_write(map, pictures, 1, output, &error));
    g_assert_nonnull(strstr(error->message, "131072×131072"));
    g_clear_error(&error);

    Stopper stopper;
    stopper_start(&stopper, 1);
    g_assert_false(ed_png_write(map, pictures, 0.25, output, &error));
    chf_progress_follow(NULL);
    g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draw/screen-is-the-png", test_screen_is_the_png);
    g_test_add_func("/draw/single-tiles-match-layers", test_single_tiles_match_layers);
    g_test_add_func("/draw/objects-keep-their-bounds", test_objects_keep_their_bounds);
    g_test_add_func("/draw/unreadable-pictures", test_unreadable_pictures);
    g_test_add_func("/draw/averaged", test_averaged);
    g_test_add_func("/draw/bare-walls", test_bare_walls);
    g_test_add_func("/draw/overlay-and-highlight", test_overlay_and_highlight);
    g_test_add_func("/draw/animation", test_animation);
    g_test_add_func("/draw/missing-picture-and-reload", test_missing_picture_and_reload);
    g_test_add_func("/draw/part-of-a-picture", test_part_of_a_picture);
    g_test_add_func("/draw/object-shapes", test_object_shapes);
    g_test_add_data_func("/draw/edits-equal-fresh/bare", NULL, test_edits_equal_fresh);
    g_test_add_data_func("/draw/edits-equal-fresh/art", "art", test_edits_equal_fresh);
    g_test_add_func("/draw/png/wider-than-cairo", test_png_wider_than_cairo);
    g_test_add_func("/draw/png/refusals", test_png_refusals);
    return g_test_run();
}
