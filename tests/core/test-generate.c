#include "core/grids.h"

#include <chamfer/autotile.h>
#include <chamfer/generate.h>

static chf_grid *generated(int32_t columns, int32_t rows, chf_level_kind kind, uint64_t seed)
{
    chf_grid *grid = chf_grid_new((chf_area){-3, 2, columns, rows}, 16, 16);
    chf_grid_fill(grid, chf_grid_bounds(grid), CHF_TOP_LEFT);
    g_assert_true(chf_generate(grid, kind, seed));
    return grid;
}

/* Fills in the open spaces one by one, and returns how many there were. */
static int fill_spaces(chf_grid *grid, int *filled)
{
    const chf_area bounds = chf_grid_bounds(grid);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(chf_place));
    int spaces = 0;
    *filled = 0;
    for (int32_t i = 0; i < bounds.columns * bounds.rows; i++) {
        const chf_place start = {bounds.column + i % bounds.columns,
                                 bounds.row + i / bounds.columns};
        spaces += chf_grid_get(grid, start.column, start.row) == CHF_EMPTY;
        g_array_append_val(pending, start);
        while (pending->len > 0) {
            const chf_place at = g_array_index(pending, chf_place, pending->len - 1);
            g_array_set_size(pending, pending->len - 1);
            if (chf_grid_get(grid, at.column, at.row) != CHF_EMPTY)
                continue;
            chf_grid_set(grid, at.column, at.row, CHF_SOLID);
            ++*filled;
            const chf_place sides[] = {{at.column - 1, at.row},
                                       {at.column + 1, at.row},
                                       {at.column, at.row - 1},
                                       {at.column, at.row + 1}};
            g_array_append_vals(pending, sides, G_N_ELEMENTS(sides));
        }
    }
    return spaces;
}

static void test_levels_are_one_autotiled_space(void)
{
    static const int32_t sides[] = {1, 2, 3, 4, 7, 20, 21, 90};
    for (chf_level_kind kind = CHF_LEVEL_CAVES; kind <= CHF_LEVEL_FIELD; kind++)
        for (uint64_t i = 0; i < 256; i++) {
            g_autoptr(chf_grid) grid = generated(sides[i % 8], sides[i / 8 % 8], kind, i);
            g_assert_true(
                chf_area_is_empty(chf_autotile(grid, chf_grid_bounds(grid), CHF_CORNERS_STEPS)));
            int filled;
            g_assert_cmpint(fill_spaces(grid, &filled), ==, 1);
        }
}

static double wall_percent(chf_level_kind kind)
{
    g_autoptr(chf_grid) grid = generated(400, 400, kind, 1);
    int filled;
    fill_spaces(grid, &filled);
    return 100 - filled / 1600.0;
}

static void test_share_of_wall(void)
{
    g_assert_cmpfloat_with_epsilon(wall_percent(CHF_LEVEL_CAVES), 35, 1);
    g_assert_cmpfloat_with_epsilon(wall_percent(CHF_LEVEL_FIELD), 3, 0.1);
}

static char *digest(chf_level_kind kind, uint64_t seed)
{
    g_autoptr(chf_grid) grid = generated(60, 40, kind, seed);
    uint8_t cells[60 * 40];
    chf_grid_read(grid, chf_grid_bounds(grid), cells);
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, cells, sizeof cells);
}

/* People keep seeds, so a seed's level must not drift between machines or releases. */
static void test_seeds_keep_their_levels(void)
{
    static const char *const digests[] = {"339faa0688ead7f8b948a3d1072f2b58",
                                          "eefdc4b90b6c68b9a3a967ea66d07360",
                                          "d10c45e6f6751899583cbed0da189c11"};
    for (chf_level_kind kind = CHF_LEVEL_CAVES; kind <= CHF_LEVEL_FIELD; kind++) {
        g_autofree char *first = digest(kind, 1);
        g_autofree char *second = digest(kind, 2);
        g_assert_cmpstr(first, ==, digests[kind]);
        g_assert_cmpstr(first, !=, second);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generate/one-space", test_levels_are_one_autotiled_space);
    g_test_add_func("/generate/share-of-wall", test_share_of_wall);
    g_test_add_func("/generate/seeds", test_seeds_keep_their_levels);
    return g_test_run();
}
