/* Sparse, shared cells against a plain array. */
#include <chamfer/tmx/cells.h>
#include <string.h>

/* It straddles the origin, where four pages meet. */
#define SIDE 160
static const chf_area field = {-75, -85, SIDE, SIDE};

typedef struct {
    chf_cells *cells;
    chf_gid plain[SIDE * SIDE];
} Pair;

static chf_gid *plain_at(Pair *pair, int32_t column, int32_t row)
{
    return &pair->plain[(row - field.row) * SIDE + column - field.column];
}

static chf_area random_area(GRand *random)
{
    const int32_t most = g_rand_boolean(random) ? 4 : SIDE + 1;
    const int32_t columns = g_rand_int_range(random, 1, most),
                  rows = g_rand_int_range(random, 1, most);
    return (chf_area){field.column + g_rand_int_range(random, 0, SIDE - columns + 1),
                      field.row + g_rand_int_range(random, 0, SIDE - rows + 1), columns, rows};
}

static void scribble(Pair *pair, GRand *random)
{
    const chf_area area = random_area(random);
    const int kind = g_rand_int_range(random, 0, 6);
    const chf_gid gid = kind < 3 ? 0 : (chf_gid)g_rand_int_range(random, 1, 3);
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)(area.columns * area.rows));
    for (int32_t i = 0; i < area.columns * area.rows; i++) {
        gids[i] = kind == 5 && g_rand_int_range(random, 0, 300) == 0 ? g_rand_int(random) : gid;
        if (kind == 4 && gid == 2)
            gids[i] = (chf_gid)(area.column + i % area.columns) % 4;
        *plain_at(pair, area.column + i % area.columns, area.row + i / area.columns) = gids[i];
    }
    if (kind < 2 || kind == 3)
        chf_cells_fill(pair->cells, area, gid);
    else
        chf_cells_write(pair->cells, area, gids);
}

static void check(Pair *pair, chf_area within)
{
    static chf_gid read[SIDE * SIDE];
    chf_cells_read(pair->cells, field, read);
    g_assert_true(memcmp(read, pair->plain, sizeof read) == 0);
    g_assert_cmpuint(chf_cells_get(pair->cells, within.column, within.row), ==,
                     *plain_at(pair, within.column, within.row));

    chf_area bounds = {0};
    int expected = 0, walked = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t column = field.column + i % SIDE, row = field.row + i / SIDE;
        if (!pair->plain[i])
            continue;
        expected += chf_area_contains(within, column, row);
        bounds = chf_area_union(bounds, (chf_area){chf_floor_div(column, 16) * 16,
                                                   chf_floor_div(row, 16) * 16, 16, 16});
    }
    const chf_area found = chf_cells_bounds(pair->cells);
    g_assert_true(memcmp(&found, &bounds, sizeof found) == 0);

    for (chf_chunk_iter it = chf_cells_chunks(pair->cells, within); chf_chunk_iter_next(&it);) {
        for (int32_t i = 0; i < it.area.columns * it.area.rows; i++) {
            const int32_t column = i % it.area.columns, row = i / it.area.columns;
            const chf_gid gid = it.gids[row * CHF_CHUNK_SIZE + column];
            g_assert_true(gid == *plain_at(pair, it.area.column + column, it.area.row + row));
            g_assert_true(!it.uniform || gid == it.gids[0]);
            walked += gid != 0;
        }
    }
    g_assert_cmpint(walked, ==, expected);
}

static bool plainly_equal(Pair *a, Pair *b, chf_area area)
{
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        if (memcmp(plain_at(a, area.column, row), plain_at(b, area.column, row),
                   (size_t)area.columns * sizeof(chf_gid)) != 0)
            return false;
    }
    return true;
}

static void test_random(void)
{
    static Pair pairs[2];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    pairs[0].cells = chf_cells_new();
    pairs[1].cells = chf_cells_new();
    for (int step = 0; step < 1200; step++) {
        Pair *pair = &pairs[g_rand_boolean(random)], *other = &pairs[pair == &pairs[0]];
        if (step % 8 == 0) {
            chf_cells_free(pair->cells);
            *pair = *other;
            pair->cells = chf_cells_copy(other->cells);
        }
        scribble(pair, random);
        const chf_area area = random_area(random);
        check(pair, area);
        check(other, area);
        g_assert_true(chf_cells_equal(pair->cells, other->cells, area) ==
                      plainly_equal(pair, other, area));
    }
    chf_cells_free(pairs[0].cells);
    chf_cells_free(pairs[1].cells);
}

static void test_fill_shares_one_chunk(void)
{
    const chf_area area = {0, 0, 4096, 4096};
    g_autoptr(chf_cells) cells = chf_cells_new();
    chf_cells_fill(cells, area, 7);
    const chf_gid *first = NULL;
    int count = 0;
    for (chf_chunk_iter it = chf_cells_chunks(cells, area); chf_chunk_iter_next(&it); count++) {
        first = first ? first : it.gids;
        g_assert_true(it.uniform && it.gids == first);
    }
    g_assert_cmpint(count, ==, 128 * 128);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cells/random", test_random);
    g_test_add_func("/cells/fill-shares-one-chunk", test_fill_shares_one_chunk);
    return g_test_run();
}
