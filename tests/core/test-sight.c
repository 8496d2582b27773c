/* The field of view against line queries. */
#include "core/tangle.h"

#include <math.h>

#define MOST_CORNERS 16384

typedef struct {
    chf_point eye;
    chf_fixed range;
    size_t count;
    chf_view_corner corners[MOST_CORNERS];
} View;

static View view;

static void look(const chf_grid *grid, chf_point eye, chf_fixed range)
{
    view.eye = eye;
    view.range = range;
    view.count = chf_field_of_view(grid, eye, range, view.corners, MOST_CORNERS);
    g_assert_cmpuint(view.count, <=, MOST_CORNERS);
}

/* Whether the point is in the view, by the crossing rule, and how far it is from any edge. An arc
 * is replaced by two edges that pass outside the circle. */
static bool is_in_view(chf_point point, double *clearance)
{
    const double distance = hypot((double)point.x - view.eye.x, (double)point.y - view.eye.y);
    *clearance = fabs(distance - view.range);
    bool inside = false;
    for (size_t i = 0; i < view.count; i++) {
        const chf_point from = view.corners[i].at;
        const chf_point to = view.corners[(i + 1) % view.count].at;
        const double bulge = view.corners[i].arc ? 1 : 0;
        const double xs[] = {from.x, from.x + bulge * ((double)to.x - view.eye.x), to.x};
        const double ys[] = {from.y, from.y + bulge * ((double)to.y - view.eye.y), to.y};
        for (int j = 0; j < 2; j++) {
            const double x = xs[j] - point.x, y = ys[j] - point.y;
            const double dx = xs[j + 1] - xs[j], dy = ys[j + 1] - ys[j];
            const double along = CLAMP(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1);
            const double off_x = x + along * dx, off_y = y + along * dy;
            *clearance = MIN(*clearance, sqrt(off_x * off_x + off_y * off_y));
            if ((y > 0) != (y + dy > 0) && x - y * dx / dy > 0)
                inside = !inside;
        }
    }
    return inside && distance < view.range;
}

/* Returns how many of the points were seen. */
static int compare_with_lines(const chf_grid *grid, GRand *random, int points)
{
    int seen = 0;
    for (int i = 0; i < points; i++) {
        /* Half of the points lie close to a corner, where a mistake would be. */
        const chf_point centre =
            i % 2 ? view.eye : view.corners[g_rand_int_range(random, 0, (int)view.count)].at;
        const double spread = i % 2 ? view.range * g_rand_double(random) : CHF_PX;
        const double x = centre.x + g_rand_double_range(random, -spread, spread);
        const double y = centre.y + g_rand_double_range(random, -spread, spread);
        const chf_point point = {(chf_fixed)CLAMP(x, INT32_MIN, INT32_MAX),
                                 (chf_fixed)CLAMP(y, INT32_MIN, INT32_MAX)};
        double clearance;
        const bool inside = is_in_view(point, &clearance);
        const bool in_range =
            hypot((double)point.x - view.eye.x, (double)point.y - view.eye.y) < view.range;
        if (clearance > 1.5)
            g_assert_cmpint(inside, ==,
                            in_range && !chf_line_hits(grid, view.eye, point, NULL, NULL));
        seen += inside;
    }
    return seen;
}

static void test_random_maps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int seen = 0;
    for (int round = 0; round < 1500; round++) {
        const int cell_width = g_rand_int_range(random, 1, 40);
        const int cell_height = round % 2 ? cell_width : g_rand_int_range(random, 1, 40);
        const chf_area bounds = {-7, -3, g_rand_int_range(random, 1, 30),
                                 g_rand_int_range(random, 1, 30)};
        g_autoptr(chf_grid) grid =
            tangled_grid(random, bounds, cell_width, cell_height, g_rand_double(random) * 0.4);
        const chf_box map = chf_box_of_rect(chf_grid_extent(grid));

        /* An eye on a cell's border or in its middle lines up with many corners. */
        chf_point eye = {g_rand_int_range(random, 0, map.width),
                         g_rand_int_range(random, 0, map.height)};
        eye.x -= round % 3 ? eye.x % (cell_width * CHF_PX / 2) : 0;
        eye.y -= round % 5 > 1 ? eye.y % (cell_height * CHF_PX / 2) : 0;
        look(grid, (chf_point){map.x + eye.x, map.y + eye.y},
             g_rand_int_range(random, CHF_PX, map.width + map.height));
        g_assert_cmpint(view.count == 0, ==, chf_point_hits(grid, view.eye, NULL));
        if (view.count > 0)
            seen += compare_with_lines(grid, random, 200);
    }
    g_assert_cmpint(seen, >, 40000);
}

/* More wedges wait here than there is room for. */
static void test_long_hall(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(chf_grid) grid = tangled_grid(random, (chf_area){0, 0, 1500, 40}, 8, 8, 0.002);
    look(grid, (chf_point){6001 * CHF_PX, 163 * CHF_PX}, 9000 * CHF_PX);
    g_assert_cmpint(compare_with_lines(grid, random, 4000), >, 500);
}

static void test_largest_map(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){-1, -1, 2, 2}, CHF_MAX_PIXEL, CHF_MAX_PIXEL);
    chf_grid_set(grid, 0, -1, CHF_TOP_RIGHT);
    look(grid, (chf_point){-CHF_MAX_PIXEL * CHF_PX + 5, -CHF_MAX_PIXEL * CHF_PX + 9}, INT32_MAX);
    g_assert_cmpint(compare_with_lines(grid, random, 4000), >, 500);
}

static void test_room_and_circle(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("0000/0000/0000", 32, 32);
    const chf_point eye = {40 * CHF_PX, 50 * CHF_PX};
    look(grid, eye, 10 * CHF_PX);
    for (size_t i = 0; i < 4; i++) {
        g_assert_true(view.corners[i].arc);
        g_assert_cmpint(ABS(view.corners[i].at.x - eye.x) + ABS(view.corners[i].at.y - eye.y), ==,
                        10 * CHF_PX);
    }

    look(grid, eye, 1000 * CHF_PX);
    int64_t twice_area = 0;
    for (size_t i = 0; i < view.count; i++) {
        const chf_point a = view.corners[i].at, b = view.corners[(i + 1) % view.count].at;
        twice_area += (int64_t)a.x * b.y - (int64_t)a.y * b.x;
    }
    g_assert_cmpint(twice_area, ==, (int64_t)2 * 128 * 96 * CHF_PX * CHF_PX);
    g_assert_cmpuint(view.count, <=, 9);
    g_assert_cmpuint(chf_field_of_view(grid, eye, 1000 * CHF_PX, NULL, 0), ==, view.count);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sight/random-maps", test_random_maps);
    g_test_add_func("/sight/long-hall", test_long_hall);
    g_test_add_func("/sight/largest-map", test_largest_map);
    g_test_add_func("/sight/room-and-circle", test_room_and_circle);
    return g_test_run();
}
