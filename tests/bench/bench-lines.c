/* Lines against their peers, and the other calls on a grid across maps of every character. */
#include "bench/bench.h"
#include "bench/line-peers.h"

#include <chamfer/chamfer.h>
#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    SIDE = 1000,
    CELL = 32,
    LINES = 100000, /* far more than the processor can learn the branches of */
    FEW_LINES = 10000,
    RUNS = 15,
};

typedef struct {
    chf_grid *grid;
    Peers *peers;
    PeerTest peer;
    size_t count;
    chf_line lines[LINES];
    FloatLine float_lines[LINES];
    bool blocked[LINES];
} Trial;

static bool pick_point(GRand *random, const chf_grid *grid, int32_t column, int32_t row,
                       chf_point *point)
{
    point->x = column * CELL * CHF_PX + g_rand_int_range(random, 1, CELL * CHF_PX);
    point->y = row * CELL * CHF_PX + g_rand_int_range(random, 1, CELL * CHF_PX);
    return chf_grid_get(grid, column, row) == CHF_EMPTY;
}

/* Lines between random places in empty cells that are at most `reach` cells apart. */
static void pick_lines(Trial *trial, int32_t reach)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)reach);
    for (size_t i = 0; i < LINES;) {
        const int32_t column = g_rand_int_range(random, 0, SIDE);
        const int32_t row = g_rand_int_range(random, 0, SIDE);
        const int32_t dx = g_rand_int_range(random, -reach, reach + 1);
        const int32_t dy = g_rand_int_range(random, -reach, reach + 1);
        chf_line *line = &trial->lines[i];
        if (dx * dx + dy * dy <= reach * reach &&
            pick_point(random, trial->grid, column, row, &line->from) &&
            pick_point(random, trial->grid, column + dx, row + dy, &line->to))
            trial->float_lines[i++] =
                (FloatLine){(float)line->from.x / CHF_PX, (float)line->from.y / CHF_PX,
                            (float)line->to.x / CHF_PX, (float)line->to.y / CHF_PX};
    }
}

static void ask_peer(void *data)
{
    Trial *trial = data;
    for (size_t i = 0; i < trial->count; i++)
        trial->blocked[i] = trial->peer(trial->peers, &trial->float_lines[i]);
}

static void ask_singly(void *data)
{
    Trial *trial = data;
    for (size_t i = 0; i < trial->count; i++)
        trial->blocked[i] =
            chf_line_hits(trial->grid, trial->lines[i].from, trial->lines[i].to, NULL, NULL);
}

static void ask_for_contacts(void *data)
{
    Trial *trial = data;
    chf_hit hit;
    for (size_t i = 0; i < trial->count; i++)
        trial->blocked[i] =
            chf_line_hits(trial->grid, trial->lines[i].from, trial->lines[i].to, &hit, NULL);
}

static void ask_in_batch(void *data)
{
    Trial *trial = data;
    chf_lines_hit(trial->grid, trial->lines, trial->count, trial->blocked);
}

typedef struct {
    const char *name;
    BenchJob job;
    PeerTest peer;
    size_t count;
    double may_differ; /* the share of wrong answers beyond which it is not doing the same job */
} Way;

enum {
    SINGLE,
    CONTACT,
    BATCH,
    WALK,
    FLAT_WALK,
    SLOW_PEERS
};

static const Way ways[] = {
    [SINGLE] = {"one line a call", ask_singly, NULL, LINES, 0},
    [CONTACT] = {"one line a call, with its contact", ask_for_contacts, NULL, LINES, 0},
    [BATCH] = {"a batch", ask_in_batch, NULL, LINES, 0},
    [WALK] = {"plain walk", ask_peer, walk_with_branches, LINES, 0.001},
    [FLAT_WALK] = {"plain walk", ask_peer, walk_without_branches, LINES, 0.001},
    {"sampling", ask_peer, sample_every_5_px, FEW_LINES, 0.05},
#ifdef HAVE_CHIPMUNK
    {"Chipmunk", ask_peer, ask_chipmunk, FEW_LINES, 0.001},
#endif
};

/* The ways take turns, so that a busy spell of the machine falls on all of them alike. Each turn
 * is two runs, so that none is timed with the cache full of the one before. */
static void time_ways(Trial *trial, double *seconds)
{
    static bool exact[LINES];
    for (int run = 0; run < RUNS; run++)
        for (size_t i = 0; i < (run < 3 ? G_N_ELEMENTS(ways) : SLOW_PEERS); i++) {
            trial->peer = ways[i].peer;
            trial->count = ways[i].count;
            const double each = bench_best_of(2, ways[i].job, trial) / (double)trial->count;
            seconds[i] = run == 0 ? each : fmin(seconds[i], each);
            if (run > 0)
                continue;
            if (i == SINGLE)
                memcpy(exact, trial->blocked, sizeof exact);
            double wrong = 0;
            for (size_t k = 0; k < trial->count; k++)
                wrong += trial->blocked[k] != exact[k];
            if (wrong > ways[i].may_differ * (double)trial->count)
                bench_fail(ways[i].name, "disagrees with the exact query");
        }
}

static chf_grid *new_level(chf_level_kind kind, int32_t side)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, CELL, CELL);
    if (!grid || !chf_generate(grid, kind, 1))
        g_error("Out of memory");
    return grid;
}

static void race(Trial *trial, const char *name, chf_level_kind kind, double single_target,
                 double batch_target)
{
    static const int32_t reaches[] = {16, 200};
    trial->grid = new_level(kind, SIDE);
    trial->peers = peers_new(trial->grid);
    for (size_t r = 0; r < G_N_ELEMENTS(reaches); r++) {
        g_autofree char *title = g_strdup_printf("%s, lines up to %d cells", name, reaches[r]);
        bench_section(title);
        pick_lines(trial, reaches[r]);
        double seconds[G_N_ELEMENTS(ways)];
        time_ways(trial, seconds);
        const double walk = fmin(seconds[WALK], seconds[FLAT_WALK]);
        const double targets[] = {[SINGLE] = single_target, [BATCH] = batch_target};
        for (size_t i = SINGLE; i <= BATCH; i++)
            bench_compare(ways[i].name, BENCH_SECONDS, seconds[i], ways[WALK].name, walk,
                          targets[i]);
        for (size_t i = SLOW_PEERS; i < G_N_ELEMENTS(ways); i++)
            bench_compare(ways[SINGLE].name, BENCH_SECONDS, seconds[SINGLE], ways[i].name,
                          seconds[i], 0);
    }
    peers_free(trial->peers);
    chf_grid_free(trial->grid);
}

static chf_box hitbox_at(chf_point point)
{
    return (chf_box){point.x - 6 * CHF_PX, point.y - 6 * CHF_PX, 12 * CHF_PX, 12 * CHF_PX};
}

static void ask_boxes(void *data)
{
    Trial *trial = data;
    for (size_t i = 0; i < trial->count; i++)
        trial->blocked[i] = chf_box_hits(trial->grid, hitbox_at(trial->lines[i].from), NULL);
}

static void ask_big_boxes(void *data)
{
    Trial *trial = data;
    for (size_t i = 0; i < trial->count; i++) {
        const chf_line line = trial->lines[i];
        const chf_box box = {MIN(line.from.x, line.to.x), MIN(line.from.y, line.to.y),
                             ABS(line.to.x - line.from.x), ABS(line.to.y - line.from.y)};
        trial->blocked[i] = chf_box_hits(trial->grid, box, NULL);
    }
}

static void sweep_part(Trial *trial, int32_t divisor)
{
    chf_hit hit;
    for (size_t i = 0; i < trial->count; i++) {
        const chf_line line = trial->lines[i];
        const chf_point motion = {(line.to.x - line.from.x) / divisor,
                                  (line.to.y - line.from.y) / divisor};
        trial->blocked[i] = chf_sweep_hits(trial->grid, hitbox_at(line.from), motion, &hit, NULL);
    }
}

static void ask_short_sweeps(void *data)
{
    sweep_part(data, 1024);
}

static void ask_long_sweeps(void *data)
{
    sweep_part(data, 1);
}

static void ask_places(void *data)
{
    Trial *trial = data;
    chf_pixel place;
    for (size_t i = 0; i < trial->count; i++) {
        const chf_point at = trial->lines[i].from;
        trial->blocked[i] = chf_nearest_free_place(
            trial->grid, (chf_rect){at.x / CHF_PX + CELL, at.y / CHF_PX, 24, 24}, NULL, &place);
    }
}

static void find_start(void *data)
{
    Trial *trial = data;
    chf_pixel place;
    trial->blocked[0] = chf_start_place(trial->grid, 24, 24, &place);
}

static void find_edges(void *data)
{
    const Trial *trial = data;
    chf_outline *outline = chf_outline_new(trial->grid);
    size_t count;
    chf_outline_edges(outline, chf_grid_bounds(trial->grid), &count);
    chf_outline_free(outline);
}

static void find_loops(void *data)
{
    chf_polygons_free(chf_outline_loops(((const Trial *)data)->grid));
}

static void find_pieces(void *data)
{
    chf_polygons_free(chf_outline_convex(((const Trial *)data)->grid));
}

static void autotile_copy(void *data)
{
    chf_grid *copy = chf_grid_copy(((const Trial *)data)->grid);
    chf_autotile(copy, chf_grid_bounds(copy), CHF_CORNERS_ALL);
    chf_grid_free(copy);
}

/* A maze of one-cell passages, each of which opens to the north or to the west. */
static chf_cell maze_cell(int32_t x, int32_t y)
{
    const uint32_t mixed = ((uint32_t)(x | 1) * 2654435761U ^ (uint32_t)(y | 1)) * 2246822519U;
    const bool opens_west = mixed >> 31;
    return (x & y & 1) || (y & 1 && opens_west) || (x & 1 && !opens_west) ? CHF_EMPTY : CHF_SOLID;
}

static chf_cell checkerboard_cell(int32_t x, int32_t y)
{
    return (x + y) % 2 ? CHF_EMPTY : (chf_cell)(1 + (x / 2 + y) % 4);
}

static chf_cell room_cell(int32_t x, int32_t y)
{
    return MIN(x, y) == 0 || MAX(x, y) == SIDE - 1 ? CHF_SOLID : CHF_EMPTY;
}

static void survey(Trial *trial, const char *title, chf_cell (*cell_at)(int32_t x, int32_t y))
{
    static const struct {
        const char *name;
        BenchJob job;
        size_t count;
    } calls[] = {
        {"a line, up to 200 cells", ask_singly, FEW_LINES},
        {"the same in a batch", ask_in_batch, FEW_LINES},
        {"a 12 px box", ask_boxes, LINES},
        {"a box, up to 200 cells", ask_big_boxes, FEW_LINES},
        {"a sweep, up to 6 px", ask_short_sweeps, LINES},
        {"a sweep, up to 200 cells", ask_long_sweeps, FEW_LINES},
        {"the nearest free place", ask_places, FEW_LINES},
        {"the start place", find_start, 1},
        {"all edges", find_edges, 1},
        {"all loops", find_loops, 1},
        {"all convex pieces", find_pieces, 1},
        {"copying and autotiling the map", autotile_copy, 1},
    };
    bench_section(title);
    trial->grid = new_level(CHF_LEVEL_CAVES, SIDE);
    for (int32_t y = 0; cell_at && y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            chf_grid_set(trial->grid, x, y, cell_at(x, y));
    pick_lines(trial, 200);
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        trial->count = calls[i].count;
        bench_note(calls[i].name, BENCH_SECONDS,
                   bench_best_of(3, calls[i].job, trial) / (double)trial->count);
    }
    chf_grid_free(trial->grid);
}

int main(void)
{
    g_autofree Trial *trial = g_new(Trial, 1);
    race(trial, "Caves", CHF_LEVEL_CAVES, 1, 2.5);
    race(trial, "Field", CHF_LEVEL_FIELD, 2, 5);
    survey(trial, "Caves, 1000×1000", NULL);
    survey(trial, "A maze, 1000×1000", maze_cell);
    survey(trial, "A checkerboard of slopes, 1000×1000", checkerboard_cell);
    survey(trial, "One room, 1000×1000", room_cell);
    return bench_finish();
}
