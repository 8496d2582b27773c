#include "core/grids.h"

#include <chamfer/place.h>
#include <chamfer/query.h>

static bool overlaps(const void *context, chf_rect rect)
{
    const chf_rect *other = context;
    return rect.x < other->x + other->width && other->x < rect.x + rect.width &&
           rect.y < other->y + other->height && other->y < rect.y + rect.height;
}

static bool slow_nearest(const chf_grid *grid, chf_rect hitbox, const chf_place_search *search,
                         chf_pixel *place)
{
    const chf_rect extent = chf_grid_extent(grid);
    int64_t best = -1;
    for (int32_t y = extent.y; y < extent.y + extent.height; y++)
        for (int32_t x = extent.x; x < extent.x + extent.width; x++) {
            const int64_t dx = x - hitbox.x;
            const int64_t dy = y - hitbox.y;
            const chf_rect rect = {x, y, hitbox.width, hitbox.height};
            if ((best >= 0 && dx * dx + dy * dy >= best) ||
                (search->range > 0 && MAX(ABS(dx), ABS(dy)) > search->range) ||
                chf_box_hits(grid, chf_box_of_rect(rect), NULL) ||
                (search->context && overlaps(search->context, rect)))
                continue;
            best = dx * dx + dy * dy;
            *place = (chf_pixel){x, y};
        }
    return best >= 0;
}

static void test_nearest(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    int counts[2] = {0};
    for (int round = 0; round < 1500; round++) {
        g_autoptr(chf_grid) grid =
            chf_grid_new((chf_area){-4, -2, 12, 9}, 1 + round % 13, 1 + round % 9);
        if (round % 2)
            chf_grid_fill(grid, chf_grid_bounds(grid), (chf_cell)(1 + round % 5));
        scatter_walls(random, grid, round % 2 ? 6 : 40 + round % 61);
        int32_t numbers[4];
        for (int i = 0; i < 4; i++)
            numbers[i] =
                i < 2 ? g_rand_int_range(random, -60, 90) : g_rand_int_range(random, 1, 12);
        const chf_rect hitbox = {numbers[0], numbers[1], numbers[2], numbers[3]};
        const chf_rect obstacle = {hitbox.x - 10, hitbox.y - 7, 25, 20};
        const chf_place_search search = {round % 4 ? 0 : 30, round % 3 ? NULL : overlaps,
                                         round % 3 ? NULL : &obstacle};
        chf_pixel expected = {0};
        chf_pixel place = {0};
        const bool is_found = slow_nearest(grid, hitbox, &search, &expected);
        g_assert_cmpint(chf_nearest_free_place(grid, hitbox, &search, &place), ==, is_found);
        assert_same_bytes(&place, sizeof place, &expected, sizeof expected);
        counts[is_found]++;
    }
    g_assert_cmpint(MIN(counts[false], counts[true]), >, 200);
}

static void test_far_away(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0, 0, 2000, 2000}, 32, 32);
    chf_grid_fill(grid, chf_grid_bounds(grid), CHF_SOLID);
    const chf_rect hitbox = {INT32_MIN, INT32_MAX, 24, 24};
    chf_pixel place;
    g_assert_false(chf_nearest_free_place(grid, hitbox, NULL, &place));
    chf_grid_fill(grid, (chf_area){0, 100, 2000, 1900}, CHF_BOTTOM_LEFT);
    g_assert_false(chf_start_place(grid, 24, 24, &place));
    chf_grid_set(grid, 1999, 3, CHF_EMPTY);
    g_assert_true(chf_nearest_free_place(grid, hitbox, NULL, &place));
    g_assert_cmpint(place.x, ==, 1999 * 32);
    g_assert_cmpint(place.y, ==, 3 * 32 + 8);
}

static void check_start(const char *rows, int32_t x, int32_t y)
{
    g_autoptr(chf_grid) grid = grid_from_text(rows, 32, 16);
    chf_pixel place;
    g_assert_true(chf_start_place(grid, 8, 8, &place));
    g_assert_cmpint(place.x, ==, x);
    g_assert_cmpint(place.y, ==, y);
}

static void test_start(void)
{
    check_start("005000/005000/055000", 4 * 32 + 12, 16 + 4);
    check_start("0000000", 3 * 32 + 12, 4);
}

/* For each cell, the side of the largest empty square that ends there comes from its neighbours'.
 */
static chf_area largest_square_slowly(const chf_grid *grid)
{
    const chf_area bounds = chf_grid_bounds(grid);
    const int32_t stride = bounds.columns + 1;
    g_autofree int32_t *sides = g_new0(int32_t, (size_t)stride * (size_t)(bounds.rows + 1));
    chf_area best = {0};
    int32_t best_offset = 0;
    for (int32_t y = 1; y <= bounds.rows; y++)
        for (int32_t x = 1; x <= bounds.columns; x++) {
            if (chf_grid_get(grid, bounds.column + x - 1, bounds.row + y - 1) != CHF_EMPTY)
                continue;
            int32_t *side = &sides[y * stride + x];
            *side = MIN(side[-1], MIN(side[-stride], side[-stride - 1])) + 1;
            const int32_t offset =
                abs(2 * x - *side - bounds.columns) + abs(2 * y - *side - bounds.rows);
            if (*side > best.columns || (*side == best.columns && offset < best_offset)) {
                best = (chf_area){bounds.column + x - *side, bounds.row + y - *side, *side, *side};
                best_offset = offset;
            }
        }
    return best;
}

static void test_start_in_random_maps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 600; round++) {
        const chf_area bounds = {-7, -90, g_rand_int_range(random, 2, 200),
                                 g_rand_int_range(random, 1, 200)};
        g_autoptr(chf_grid) grid = chf_grid_new(bounds, 32, 32);
        for (int32_t walls = bounds.columns * bounds.rows >> (1 + round % 15); walls > 0; walls--)
            chf_grid_set(grid, bounds.column + g_rand_int_range(random, 0, bounds.columns),
                         bounds.row + g_rand_int_range(random, 0, bounds.rows),
                         (chf_cell)(1 + walls % CHF_SOLID));
        const chf_area square = largest_square_slowly(grid);
        chf_pixel place;
        g_assert_true(chf_start_place(grid, 8, 8, &place));
        g_assert_cmpint(place.x, ==, square.column * 32 + square.columns * 16 - 4);
        g_assert_cmpint(place.y, ==, square.row * 32 + square.rows * 16 - 4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/place/nearest", test_nearest);
    g_test_add_func("/place/far-away", test_far_away);
    g_test_add_func("/place/start", test_start);
    g_test_add_func("/place/start-in-random-maps", test_start_in_random_maps);
    return g_test_run();
}
