/* Art that follows the walls. */
#include "art/art.h"
#include "art/layout.h"
#include "document/document.h"
#include "pixels.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <chamfer/tmx/output.h>
#include <math.h>

static EdDocument *random_level(int columns, int rows, int cell_width, int cell_height)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    chf_grid *grid = chf_grid_new((chf_area){0, 0, columns, rows}, cell_width, cell_height);
    for (int i = 0; i < columns * rows; i++) {
        /* From mostly open at the top to mostly wall at the bottom, with every join between. */
        const bool wall = g_rand_int_range(random, 0, rows) < i / columns;
        const bool slope = g_rand_int_range(random, 0, 4) == 0;
        chf_grid_set(grid, i % columns, i / columns,
                     slope  ? (chf_cell)g_rand_int_range(random, 1, 5)
                     : wall ? CHF_SOLID
                            : CHF_EMPTY);
    }
    EdDocument *document = ed_document_new(chf_map_new_from_grid(grid, NULL), NULL);
    chf_grid_free(grid);
    return document;
}

static const chf_tileset *add_template(const Scratch *scratch, chf_map *map, EdArtPart part,
                                       int rows)
{
    const int size = map->cell_width;
    g_autoptr(GBytes) png = ed_art_template_png(part, size, size, NULL);
    g_autofree char *path = scratch_path(scratch, "template.png");
    g_assert_true(chf_output_save(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), NULL));
    g_autoptr(Picture) sheet = picture_load(path);
    g_autoptr(Picture) top =
        cairo_surface_create_for_rectangle(sheet, 0, 0, 12 * size, rows * size);
    cairo_surface_write_to_png(top, path);
    return chf_map_add_sheet(
        map, &(chf_sheet){"mine", path, 12 * size, rows * size, size, size, 0, 0, NULL}, NULL);
}

static void test_layout_has_each_tile_once(void)
{
    int counts[CHF_CELL_TYPES][256] = {{0}};
    int kinds[CHF_CELL_TYPES] = {0};
    for (int id = 0; id < ED_ART_TILES; id++) {
        const EdArtTile tile = ed_art_tile(id);
        kinds[tile.shape] += counts[tile.shape][tile.joins]++ == 0;
    }
    g_assert_cmpint(kinds[CHF_SOLID], ==, 47);
    g_assert_cmpint(counts[CHF_SOLID][0xff], ==, 5);
    for (int slope = CHF_TOP_LEFT; slope <= CHF_BOTTOM_RIGHT; slope++)
        g_assert_cmpint(kinds[slope], ==, 5);
}

static bool in_part(const chf_grid *grid, EdArtPart part, double x, double y)
{
    const int size = chf_grid_cell_width(grid);
    const double u = x / size - floor(x / size);
    const double v = y / size - floor(y / size);
    const bool walls[] = {false, u + v<1, u> v, u<v, u + v> 1, true};
    return walls[chf_grid_get(grid, (int)floor(x / size), (int)floor(y / size))] ==
           (part == ED_ART_WALLS);
}

/* Whether all within `reach` px of a point, along x plus along y, is of the part. */
static bool is_deep(const chf_grid *grid, EdArtPart part, double x, double y, double reach)
{
    for (int step = 0; step < 64; step++) {
        const double along = reach * (step % 16) / 16;
        const double dx[] = {along, reach - along, -along, along - reach};
        if (!in_part(grid, part, x + dx[step / 16] + 0.01, y + dx[(step / 16 + 1) % 4] + 0.02))
            return false;
    }
    return true;
}

/* The template's rim is a quarter of a cell deep. Measured from the walls themselves, every pixel
 * of a tiled level must be on the right side of that, which only the right tile can do. */
static void test_rims_follow_walls(gconstpointer data)
{
    const EdArtPart part = (EdArtPart)GPOINTER_TO_INT(data);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = random_level(70, 70, 16, 16);
    chf_map *map = ed_document_get_map(document);
    const chf_grid *grid = ed_document_get_grid(document);
    const chf_tileset *tileset = add_template(scratch, map, part, ED_ART_ROWS);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "Art", NULL, SIZE_MAX);
    g_assert_true(ed_art_bind(map, grid, layer, tileset, part, NULL));
    chf_map_set_attribute(map, map->layers[0]->node, "visible", "0");
    g_autoptr(Picture) png = picture_of_map(scratch, map, 1);

    const uint32_t rim = part == ED_ART_WALLS ? 0xffb4c4e4 : 0xffd2c8b0;
    const uint32_t inside = part == ED_ART_WALLS ? 0xff66748f : 0xfff6f1e4;
    static const int places[] = {0, 1, 6, 9, 14, 15};
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < 70 * 6 * 70 * 6; i++) {
        const int x = i % 420 / 6 * 16 + places[i % 6];
        const int y = i / 420 / 6 * 16 + places[i / 420 % 6];
        const uint32_t pixel = picture_pixel(png, x, y);
        g_hash_table_add(used, GUINT_TO_POINTER(chf_cells_get(layer->cells, x / 16, y / 16)));
        if (is_deep(grid, part, x + 0.5, y + 0.5, 5.1))
            g_assert_cmpint(pixel_difference(pixel, inside), <=, 10);
        else if (is_deep(grid, part, x + 0.5, y + 0.5, 0.9) &&
                 !is_deep(grid, part, x + 0.5, y + 0.5, 3))
            g_assert_cmpint(pixel_difference(pixel, rim), <=, 10);
        else if (part == ED_ART_WALLS && is_deep(grid, ED_ART_FLOOR, x + 0.5, y + 0.5, 0.9))
            g_assert_cmphex(pixel, ==, 0);
    }
    /* Every tile but the unused one, and the empty cell. */
    g_assert_cmpuint(g_hash_table_size(used), ==, ED_ART_TILES);
}

static void assert_art_is_fresh(EdDocument *document)
{
    const chf_map *map = ed_document_get_map(document);
    g_autoptr(chf_map) fresh = chf_map_snapshot(map);
    for (size_t i = 0; i < map->layer_count; i++)
        if (ed_art_binding(fresh->layers[i], NULL))
            chf_map_fill_cells(fresh, fresh->layers[i], fresh->bounds, 1);
    ed_art_update(fresh, ed_document_get_grid(document), map->bounds);
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i]->kind == CHF_LAYER_TILES)
            g_assert_true(
                chf_cells_equal(map->layers[i]->cells, fresh->layers[i]->cells, map->bounds));
}

static void add_builtin(EdDocument *document)
{
    ed_document_begin(document, "Art");
    g_assert_true(
        ed_art_add_builtin(ed_document_get_map(document), ed_document_get_grid(document), NULL));
    ed_document_commit(document);
}

static void test_edits_equal_fresh(gconstpointer infinite)
{
    g_autoptr(EdDocument) document =
        infinite ? ed_document_new(chf_map_new(1, 1, 8, 8, true, NULL), NULL)
                 : random_level(110, 100, 8, 8);
    chf_map *map = ed_document_get_map(document);
    g_autoptr(GBytes) before = chf_map_to_bytes(map, NULL);
    add_builtin(document);

    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int step = 0; step < 150; step++) {
        const int side = step % 10 == 9 ? 75 : g_rand_int_range(random, 1, 4);
        const chf_area area = {g_rand_int_range(random, -20, 90), g_rand_int_range(random, -20, 90),
                               side, side};
        uint8_t row[75];
        memset(row, g_rand_int_range(random, 0, 8) % 6, sizeof row);
        ed_document_begin(document, "Paint");
        chf_collision_write(ed_document_get_collision(document), map, area, row, 0);
        ed_document_commit(document);
        assert_art_is_fresh(document);
    }
    while (ed_document_undo(document))
        continue;
    g_autoptr(GBytes) after = chf_map_to_bytes(map, NULL);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_builtin_survives_saving(void)
{
    const chf_pixel sizes[] = {{1, 1}, {24, 12}, {64, 64}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autoptr(EdDocument) document = random_level(8, 8, sizes[i].x, sizes[i].y);
        add_builtin(document);
        g_autofree char *path = scratch_path(scratch, "level.tmx");
        g_assert_true(chf_map_write(ed_document_get_map(document), path, NULL));

        g_autoptr(chf_map) map = chf_map_load(path, NULL);
        g_autoptr(GPtrArray) warnings = chf_map_warnings(map);
        g_assert_cmpuint(warnings->len, ==, 0);
        EdArtPart part;
        g_assert_nonnull(ed_art_binding(chf_map_find_layer(map, "Floor"), &part));
        g_assert_cmpint(part, ==, ED_ART_FLOOR);

        chf_map_set_attribute(map, map->layers[0]->node, "visible", "0");
        g_autoptr(Picture) png = picture_of_map(scratch, map, 1);
        for (int y = 0; y < 8 * sizes[i].y; y++)
            for (int x = 0; x < 8 * sizes[i].x; x++)
                g_assert_cmphex(picture_pixel(png, x, y) >> 24, ==, 0xff);
    }
}

static void test_sheet_without_slopes(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(EdDocument) document = random_level(20, 20, 16, 16);
    chf_map *map = ed_document_get_map(document);
    const chf_grid *grid = ed_document_get_grid(document);
    const chf_tileset *tileset = add_template(scratch, map, ED_ART_WALLS, 4);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "Art", NULL, SIZE_MAX);
    g_assert_true(ed_art_bind(map, grid, layer, tileset, ED_ART_WALLS, NULL));
    for (int i = 0; i < 400; i++) {
        const chf_tile_ref tile = chf_map_tile(map, chf_cells_get(layer->cells, i % 20, i / 20));
        g_assert_cmpint(tile.tileset == tileset && tile.id < ED_ART_BLOB_TILES, ==,
                        chf_grid_get(grid, i % 20, i / 20) != CHF_EMPTY);
    }
}

static void test_refusals_and_unbinding(void)
{
    g_autoptr(EdDocument) document = random_level(8, 8, 16, 16);
    add_builtin(document);
    chf_map *map = ed_document_get_map(document);
    const chf_grid *grid = ed_document_get_grid(document);
    const chf_layer *walls = chf_map_find_layer(map, "Walls");
    g_assert_false(
        ed_art_bind(map, grid, map->layers[0], ed_art_binding(walls, NULL), ED_ART_WALLS, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(ed_art_bind(map, grid, walls, map->tilesets[0], ED_ART_WALLS, &error));
    g_assert_nonnull(strstr(error->message, "12 columns"));
    g_assert_null(ed_art_builtin_png(ED_ART_WALLS, 1025, 16, NULL));

    ed_art_unbind(map, walls);
    chf_map_set_cell(map, walls, 3, 3, 2);
    ed_art_update(map, grid, map->bounds);
    g_assert_cmpuint(chf_cells_get(walls->cells, 3, 3), ==, 2);
}

static void test_follows_command_line(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *sample = source_path("data/samples/library.tmx");
    g_autofree char *path = scratch_path(scratch, "cut.tmx");
    g_autoptr(Run) run = run_cli(NULL, "autotile", sample, path, "--corners", "all", NULL);
    g_assert_cmpint(run->status, ==, 0);

    g_autoptr(chf_map) map = chf_map_load(path, NULL);
    g_autoptr(chf_collision) walls = chf_collision_new(map, NULL, NULL);
    g_autoptr(GBytes) written = chf_map_to_bytes(map, NULL);
    g_assert_nonnull(ed_art_binding(chf_map_find_layer(map, "Walls"), NULL));
    ed_art_update(map, chf_collision_grid(walls), map->bounds);

    g_autoptr(GBytes) fresh = chf_map_to_bytes(map, NULL);
    g_assert_true(g_bytes_equal(written, fresh));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/art/layout-has-each-tile-once", test_layout_has_each_tile_once);
    g_test_add_data_func("/art/rims/walls", GINT_TO_POINTER(ED_ART_WALLS), test_rims_follow_walls);
    g_test_add_data_func("/art/rims/floor", GINT_TO_POINTER(ED_ART_FLOOR), test_rims_follow_walls);
    g_test_add_data_func("/art/edits-equal-fresh/finite", NULL, test_edits_equal_fresh);
    g_test_add_data_func("/art/edits-equal-fresh/infinite", "yes", test_edits_equal_fresh);
    g_test_add_func("/art/builtin-survives-saving", test_builtin_survives_saving);
    g_test_add_func("/art/sheet-without-slopes", test_sheet_without_slopes);
    g_test_add_func("/art/refusals-and-unbinding", test_refusals_and_unbinding);
    g_test_add_func("/art/follows-command-line", test_follows_command_line);
    return g_test_run();
}
