/* Reach against a search of every pixel; routes step by step; gaps of known sizes. */
#include "core/tangle.h"

#define MOST_OBSTACLES 6

typedef struct {
    chf_grid *grid;
    chf_reach_options options;
    chf_rect obstacles[MOST_OBSTACLES];
    chf_rect positions; /* a px more than the map on each side */
    uint32_t *labels;
    uint32_t label_count;
} Case;

static bool rects_overlap(chf_rect a, chf_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* A one-pixel step covers part of every pixel in the bounds of its two ends. */
static bool step_is_free(const Case *c, chf_pixel from, int dx, int dy)
{
    const chf_rect box = {from.x, from.y, c->options.width, c->options.height};
    const chf_rect swept = {box.x + MIN(dx, 0), box.y + MIN(dy, 0), box.width + ABS(dx),
                            box.height + ABS(dy)};
    for (size_t i = 0; i < c->options.obstacle_count; i++)
        if (rects_overlap(swept, c->obstacles[i]))
            return false;
    if (c->options.within.width > 0 &&
        !rects_overlap((chf_rect){from.x + dx, from.y + dy, 1, 1}, c->options.within))
        return false;
    return !chf_sweep_hits(c->grid, chf_box_of_rect(box), (chf_point){dx * CHF_PX, dy * CHF_PX},
                           NULL, NULL);
}

static chf_pixel position_of(const Case *c, int index)
{
    return (chf_pixel){c->positions.x + index % c->positions.width,
                       c->positions.y + index / c->positions.width};
}

static void label_every_pixel(Case *c)
{
    const int count = c->positions.width * c->positions.height;
    g_autofree int *stack = g_new(int, (size_t)count);
    c->labels = g_new0(uint32_t, (size_t)count);
    for (int seed = 0; seed < count; seed++) {
        if (c->labels[seed] || !step_is_free(c, position_of(c, seed), 0, 0))
            continue;
        c->labels[seed] = ++c->label_count;
        stack[0] = seed;
        for (int waiting = 1; waiting > 0;) {
            const int at = stack[--waiting];
            for (int way = 0; way < 9; way++) {
                const int dx = way % 3 - 1, dy = way / 3 - 1;
                const int next = at + dx + dy * c->positions.width;
                if (!c->labels[next] && step_is_free(c, position_of(c, at), dx, dy)) {
                    c->labels[next] = c->label_count;
                    stack[waiting++] = next;
                }
            }
        }
    }
}

/* Often a size that fits a corridor exactly, or misses it by a px. */
static int random_size(GRand *random, int cell)
{
    const int fit = (int[]){cell / 2, cell, 2 * cell}[g_rand_int_range(random, 0, 3)];
    return g_rand_boolean(random) ? fit + (fit > 1 ? g_rand_int_range(random, -1, 2) : 1)
                                  : g_rand_int_range(random, 1, cell + 2);
}

static chf_rect random_rect(GRand *random, chf_rect map, int largest)
{
    chf_rect rect = {map.x + g_rand_int_range(random, -3, map.width), 0, 0, 0};
    rect.y = map.y + g_rand_int_range(random, -3, map.height);
    rect.width = g_rand_int_range(random, 1, largest);
    rect.height = g_rand_int_range(random, 1, largest);
    return rect;
}

static void make_case(Case *c, GRand *random, int round)
{
    const int cell_width = g_rand_int_range(random, 1, 13);
    const int cell_height = round % 2 ? cell_width : g_rand_int_range(random, 1, 13);
    const chf_area bounds = {-4, -5, round % 16 ? 10 : 40, 9};
    *c = (Case){
        .grid = tangled_grid(random, bounds, cell_width, cell_height, g_rand_double(random) * 0.6)};
    const chf_rect map = chf_grid_extent(c->grid);
    c->positions = (chf_rect){map.x - 1, map.y - 1, map.width + 2, map.height + 2};
    c->options.width = random_size(random, cell_width);
    c->options.height = random_size(random, cell_height);
    c->options.obstacles = c->obstacles;
    c->options.obstacle_count = round % 3 ? 0 : MOST_OBSTACLES;
    for (size_t i = 0; i < c->options.obstacle_count; i++)
        c->obstacles[i] = random_rect(random, map, 14);
    if (round % 7 == 0)
        c->options.within = random_rect(random, map, 100);
    label_every_pixel(c);
}

static bool count_positions(chf_rect positions, chf_region region, void *data)
{
    ((uint64_t *)data)[region] += (uint64_t)positions.width * (uint64_t)positions.height;
    return true;
}

static void compare_regions(const Case *c, const chf_reach *reach)
{
    g_assert_cmpuint(chf_reach_region_count(reach), ==, c->label_count);
    g_autofree chf_region *region_of = g_new0(chf_region, c->label_count + 1);
    g_autofree uint64_t *sizes = g_new0(uint64_t, c->label_count + 1);
    g_autofree uint64_t *visited = g_new0(uint64_t, c->label_count + 1);
    for (int i = 0; i < c->positions.width * c->positions.height; i++) {
        const chf_pixel at = position_of(c, i);
        const chf_region region = chf_reach_region_at(reach, at);
        g_assert_cmpint(region != CHF_NO_REGION, ==, c->labels[i] != 0);
        if (!region)
            continue;
        if (!region_of[c->labels[i]])
            region_of[c->labels[i]] = region;
        g_assert_cmpuint(region, ==, region_of[c->labels[i]]);
        g_assert_true(rects_overlap((chf_rect){at.x, at.y, 1, 1},
                                    chf_reach_region_info(reach, region).bounds));
        sizes[region]++;
    }
    chf_reach_visit(reach, c->positions, count_positions, visited);
    for (chf_region region = 1; region <= c->label_count; region++) {
        const chf_region_info info = chf_reach_region_info(reach, region);
        g_assert_cmpuint(info.positions, ==, sizes[region]);
        g_assert_cmpuint(visited[region], ==, sizes[region]);
        g_assert_cmpuint(chf_reach_region_at(reach, info.first), ==, region);
    }
}

/* Returns whether there was a route to walk. */
static bool walk_route(const Case *c, const chf_reach *reach, int from, int to)
{
    chf_route route;
    chf_pixel at = position_of(c, from);
    const chf_pixel goal = position_of(c, to);
    const bool found = chf_reach_route(reach, at, goal, (chf_stop){0}, &route);
    g_assert_cmpint(found, ==, c->labels[from] && c->labels[from] == c->labels[to]);
    for (size_t i = 0; i < route.count; i++) {
        const int dx = route.points[i].x - at.x, dy = route.points[i].y - at.y;
        const int steps = MAX(ABS(dx), ABS(dy));
        g_assert_true(dx == 0 || dy == 0 || ABS(dx) == ABS(dy));
        for (int step = 0; step < steps; step++, at.x += dx / steps, at.y += dy / steps)
            g_assert_true(step_is_free(c, at, dx / steps, dy / steps));
    }
    g_assert_true(!found || (at.x == goal.x && at.y == goal.y));
    chf_route_clear(&route);
    return found;
}

/* What a gap says does pass must fit there, and be smaller by the miss. */
static size_t check_gaps(const Case *c, const chf_reach *reach)
{
    chf_gaps gaps;
    g_assert_true(chf_reach_gaps(reach, 3, (chf_stop){0}, &gaps));
    for (size_t i = 0; i < gaps.count; i++) {
        const chf_gap gap = gaps.gaps[i];
        g_assert_false(chf_box_hits(c->grid, chf_box_of_rect(gap.fits), NULL));
        g_assert_cmpint(MAX(c->options.width - gap.fits.width, c->options.height - gap.fits.height),
                        ==, gap.miss);
        g_assert_true(gap.miss >= 1 && gap.miss <= 3 && (gap.sides[0] || gap.sides[1]));
    }
    const size_t count = gaps.count;
    chf_gaps_clear(&gaps);
    return count;
}

static void test_random_maps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int routes = 0;
    size_t gaps = 0;
    for (int round = 0; round < (g_test_slow() ? 30000 : 1200); round++) {
        Case c;
        make_case(&c, random, round);
        g_autoptr(chf_reach) reach = chf_reach_new(c.grid, &c.options);
        compare_regions(&c, reach);
        const int count = c.positions.width * c.positions.height;
        for (int i = 0; i < 40; i++) {
            const int from = g_rand_int_range(random, 0, count);
            routes += walk_route(&c, reach, from, g_rand_int_range(random, 0, count));
        }
        gaps += check_gaps(&c, reach);
        g_free(c.labels);
        chf_grid_free(c.grid);
    }
    g_assert_cmpint(routes, >, 2000);
    g_assert_cmpuint(gaps, >, 500);
}

#define DOOR "0005000/0005000/0000000/0005000/0005000"
#define TUNNEL "00555500/00555500/00000000/00555500"
#define RECESS "000555/000555/000005/000555"
#define OFFSET "005000/005000/000000/000050/000050"
#define WEDGE "555100/551000/510000/000000"
#define DIAGONAL "55551000/55514000/55145000/51455555/00055555/00055555"

static void test_gaps(void)
{
    static const struct {
        const char *rows;
        int cell_width, cell_height, width, height;
        int miss; /* 0 for no gap */
    } cases[] = {
        {DOOR, 32, 32, 32, 32, 0},     {DOOR, 32, 32, 33, 33, 1},     {DOOR, 32, 32, 20, 37, 5},
        {DOOR, 32, 32, 60, 32, 0},     {TUNNEL, 32, 32, 34, 34, 2},   {RECESS, 32, 32, 33, 33, 0},
        {OFFSET, 32, 32, 35, 34, 2},   {WEDGE, 32, 32, 33, 33, 0},    {WEDGE, 32, 32, 24, 24, 0},
        {DIAGONAL, 32, 32, 16, 16, 0}, {DIAGONAL, 32, 32, 17, 16, 1}, {DIAGONAL, 32, 32, 24, 24, 8},
        {DIAGONAL, 24, 12, 14, 8, 3}, /* 12×6 slides through, but not by whole pixels */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(chf_grid) grid =
            grid_from_text(cases[i].rows, cases[i].cell_width, cases[i].cell_height);
        chf_reach_options options = {.width = cases[i].width, .height = cases[i].height};
        g_autoptr(chf_reach) reach = chf_reach_new(grid, &options);
        chf_gaps gaps;
        g_test_message("case %zu", i);
        g_assert_true(chf_reach_gaps(reach, 10, (chf_stop){0}, &gaps));
        g_assert_cmpuint(gaps.count, ==, cases[i].miss > 0);
        if (gaps.count > 0) {
            const chf_gap gap = gaps.gaps[0];
            g_assert_cmpint(gap.miss, ==, cases[i].miss);
            g_assert_true(gap.sides[0] && gap.sides[1] && gap.sides[0] != gap.sides[1]);

            /* The box that it names does get through, and one a px larger does not. */
            const chf_pixel from = chf_reach_region_info(reach, gap.sides[0]).first;
            const chf_pixel to = chf_reach_region_info(reach, gap.sides[1]).first;
            for (int extra = 0; extra <= 1; extra++) {
                options.width = MIN(gap.fits.width + extra, cases[i].width);
                options.height = MIN(gap.fits.height + extra, cases[i].height);
                g_autoptr(chf_reach) smaller = chf_reach_new(grid, &options);
                g_assert_cmpint(chf_reach_connects(smaller, from, to), ==, !extra);
            }
        }
        chf_gaps_clear(&gaps);
    }
}

static void test_route_is_short(void)
{
    g_autoptr(chf_grid) grid = grid_from_text(DOOR, 32, 32);
    g_autoptr(chf_reach) reach =
        chf_reach_new(grid, &(chf_reach_options){.width = 24, .height = 24});
    chf_route route;
    g_assert_true(
        chf_reach_route(reach, (chf_pixel){0, 0}, (chf_pixel){200, 0}, (chf_stop){0}, &route));
    int steps = 0;
    for (size_t i = 1; i < route.count; i++)
        steps += MAX(ABS(route.points[i].x - route.points[i - 1].x),
                     ABS(route.points[i].y - route.points[i - 1].y));
    g_assert_cmpint(steps, ==, 200);
    chf_route_clear(&route);
}

static bool always(void *data G_GNUC_UNUSED)
{
    return true;
}

static void test_refusals(void)
{
    g_autoptr(chf_grid) grid = grid_from_text(DOOR, 32, 32);
    g_assert_null(chf_reach_new(grid, &(chf_reach_options){.width = 0, .height = 8}));
    g_assert_null(
        chf_reach_new(grid, &(chf_reach_options){.width = 8, .height = 8, .stop = {always, NULL}}));
    g_autoptr(chf_reach) huge =
        chf_reach_new(grid, &(chf_reach_options){.width = INT32_MAX, .height = INT32_MAX});
    g_assert_cmpuint(chf_reach_region_count(huge), ==, 0);
    g_assert_false(chf_reach_connects(huge, (chf_pixel){0, 0}, (chf_pixel){0, 0}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reach/random-maps", test_random_maps);
    g_test_add_func("/reach/gaps", test_gaps);
    g_test_add_func("/reach/route-is-short", test_route_is_short);
    g_test_add_func("/reach/refusals", test_refusals);
    return g_test_run();
}
