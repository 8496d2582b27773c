#include "tools.h"

#include "bench.h"
#include "editor/desk.h"

#include <chamfer/generate.h>

enum {
    SMALL = 1024,
    LARGE = 4096,
    FEW_OBJECTS = 3125,
    MANY_OBJECTS = 50000,
    DABS = 500,
};

typedef struct {
    const char *name;
    void (*run)(Desk *desk, int size);
} Job;

static void draw_overlay(Desk *desk, double zoom)
{
    static cairo_surface_t *screen;
    if (!screen)
        screen = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1600, 900);
    cairo_t *cr = cairo_create(screen);
    ed_toolbox_draw(desk->toolbox, cr,
                    &(EdView){.zoom = zoom, .width = 1600, .height = 900, .scale = 1});
    cairo_destroy(cr);
}

static void draw_far(Desk *desk, int size G_GNUC_UNUSED)
{
    draw_overlay(desk, 900.0 / (desk->map->bounds.rows * DESK_CELL));
}

static void draw_near(Desk *desk, int size G_GNUC_UNUSED)
{
    draw_overlay(desk, 0.3);
}

static void click_open_cell(Desk *desk, EdToolKind tool, int side)
{
    int column = side / 2;
    while (column < side &&
           chf_grid_get(ed_document_get_grid(desk->document), column, side / 2 + 1) != CHF_EMPTY)
        column++;
    ed_toolbox_select_none(desk->toolbox);
    desk_set(desk, "tool", tool);
    desk_click(desk, column, side / 2 + 1);
}

static void wand(Desk *desk, int side)
{
    click_open_cell(desk, ED_TOOL_WAND, side);
}

static void same(Desk *desk, int side)
{
    click_open_cell(desk, ED_TOOL_SAME, side);
}

static void fill(Desk *desk, int side)
{
    click_open_cell(desk, ED_TOOL_FILL, side);
}

static void ellipse(Desk *desk, int side)
{
    desk_set(desk, "tool", ED_TOOL_ELLIPSE);
    desk_drag(desk, 0, 0, side - 1, side - 1);
}

static void nudge(Desk *desk, int size G_GNUC_UNUSED)
{
    ed_toolbox_nudge(desk->toolbox, 1, 1);
}

static void rotate(Desk *desk, int size G_GNUC_UNUSED)
{
    ed_toolbox_turn(desk->toolbox, ED_TURN_RIGHT);
}

static void undo(Desk *desk, int size G_GNUC_UNUSED)
{
    ed_document_undo(desk->document);
}

#define COMMAND_JOB(command)                                                                       \
    static void command##_job(Desk *desk, int size G_GNUC_UNUSED)                                  \
    {                                                                                              \
        ed_toolbox_##command(desk->toolbox);                                                       \
    }

COMMAND_JOB(select_all)
COMMAND_JOB(autotile)
COMMAND_JOB(copy)
COMMAND_JOB(delete)
COMMAND_JOB(paste_in_place)

static void fill_with_a_stamp(Desk *desk, int side)
{
    desk_add_art(desk);
    desk_pick(desk, desk_add_tiles(desk, "props"), "abc def");
    fill(desk, side);
}

static void fill_at_random(Desk *desk, int side)
{
    desk_set(desk, "random", TRUE);
    fill_with_a_stamp(desk, side);
}

static void hover(Desk *desk, int count G_GNUC_UNUSED)
{
    desk_move(desk, 48, 48);
    draw_overlay(desk, 1);
}

static void drag_object(Desk *desk, int count G_GNUC_UNUSED)
{
    desk_drag(desk, 1, 1, 2, 2);
}

static void band(Desk *desk, int count G_GNUC_UNUSED)
{
    desk_drag(desk, -1, -1, 1000, 1000);
}

/* Each list runs in order, on one map. */
static const Job wall_jobs[] = {
    {"wand", wand},
    {"  drawing it, whole map in view", draw_far},
    {"  drawing it at 30%", draw_near},
    {"select the same", same},
    {"select all", select_all_job},
    {"autotile", autotile_job},
    {"copy", copy_job},
    {"nudge", nudge},
    {"rotate", rotate},
    {"delete", delete_job},
    {"paste", paste_in_place_job},
    {"fill", fill},
    {"undo", undo},
    {"filled ellipse", ellipse},
    {0},
};

static const Job art_jobs[] = {
    {"fill with a stamp", fill_with_a_stamp},
    {"fill at random", fill_at_random},
    {"wand", wand},
    {"select all", select_all_job},
    {"copy", copy_job},
    {"rotate", rotate},
    {"delete", delete_job},
    {"paste", paste_in_place_job},
    {"undo", undo},
    {0},
};

static const Job object_jobs[] = {
    {"hover", hover},
    {"drag one", drag_object},
    {"rubber band", band},
    {"  drawing it", draw_far},
    {"copy", copy_job},
    {"nudge", nudge},
    {"rotate", rotate},
    {"delete", delete_job},
    {"paste", paste_in_place_job},
    {"undo", undo},
    {0},
};

static Desk *new_walls(int side, chf_cell (*pattern)(int column, int row))
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, DESK_CELL, DESK_CELL);
    if (!pattern)
        chf_generate(grid, CHF_LEVEL_CAVES, 1);
    for (int row = 0; pattern && row < side; row++)
        for (int column = 0; column < side; column++)
            chf_grid_set(grid, column, row, pattern(column, row));
    Desk *desk = desk_new(chf_map_new_from_grid(grid, NULL));
    chf_grid_free(grid);
    return desk;
}

static Desk *new_caves(int side)
{
    return new_walls(side, NULL);
}

/* Each room opens upwards or to the left. */
static chf_cell maze_cell(int column, int row)
{
    const bool up = ((uint32_t)(column / 2 * 7919 ^ row / 2 * 104729) * 0x9e3779b1U) >> 31;
    const bool open = column % 2 ? row % 2 || up : row % 2 && !up;
    return open ? CHF_EMPTY : CHF_SOLID;
}

static Desk *new_maze(int side)
{
    return new_walls(side, maze_cell);
}

static chf_cell checker_cell(int column, int row)
{
    return (column + row) % 2 ? CHF_EMPTY : (chf_cell)(1 + column / 2 % 4);
}

static Desk *new_checkerboard(int side)
{
    return new_walls(side, checker_cell);
}

static Desk *new_room(int side)
{
    return desk_new_blank(side, side);
}

static Desk *new_sparse(int side)
{
    Desk *desk = desk_new(chf_map_new(8, 8, DESK_CELL, DESK_CELL, true, NULL));
    desk_drag(desk, 0, 0, 20, 20);
    desk_drag(desk, side - 21, side - 21, side - 1, side - 1);
    return desk;
}

static Desk *new_crowd(int count)
{
    chf_map *map = chf_map_new_level(500, 500, DESK_CELL, DESK_CELL, NULL);
    const chf_layer *layer = chf_map_find_layer(map, "Objects");
    for (int i = 0; i < count; i++) {
        const div_t at = div(i, 250);
        chf_map_add_preset(map, layer, chf_preset_find("event"),
                           (chf_extent){at.rem * 64 + 36, at.quot * 64 + 36, 24, 24});
    }
    Desk *desk = desk_new(map);
    desk_set(desk, "tool", ED_TOOL_OBJECTS);
    return desk;
}

static double time_job(const Job *job, Desk *desk, int size)
{
    const double start = bench_cpu_time();
    job->run(desk, size);
    const double time = bench_cpu_time() - start;
    if (desk->refusal)
        bench_fail(job->name, desk->refusal);
    g_clear_pointer(&desk->refusal, g_free);
    return time;
}

static double time_dabs(Desk *desk)
{
    double times[DABS];
    desk_set(desk, "cell", ED_CELL_AUTO);
    desk_press(desk, 0, 0);
    for (int i = 0; i < DABS; i++) {
        const double start = bench_cpu_time();
        desk_move(desk, i * DESK_CELL, i * DESK_CELL / 2.0);
        times[i] = bench_cpu_time() - start;
    }
    ed_toolbox_cancel(desk->toolbox);
    return bench_percentile(times, DABS, 99);
}

static void run(const char *title, Desk *(*make)(int size), const Job *jobs, const char *only)
{
    if (only && !strstr(title, only))
        return;
    const int small = jobs == object_jobs ? FEW_OBJECTS : SMALL;
    const int large = jobs == object_jobs ? MANY_OBJECTS : LARGE;
    g_autoptr(Desk) small_desk = make(small);
    g_autoptr(Desk) large_desk = make(large);
    bench_section(title);
    if (jobs == wall_jobs)
        bench_limit("a dab in a long stroke, 99th percentile", BENCH_SECONDS, time_dabs(large_desk),
                    1e-3);
    for (const Job *job = jobs; job->name; job++) {
        const double small_time = time_job(job, small_desk, small);
        const double large_time = time_job(job, large_desk, large);
        if (job->run == fill || job->run == fill_with_a_stamp)
            bench_limit(job->name, BENCH_SECONDS, large_time, 0.2);
        else
            bench_compare(job->name, BENCH_SECONDS, large_time, "16 of 1/16", 16 * small_time, 0);
    }
}

void bench_tools(const char *only)
{
    run("4096×4096, caves", new_caves, wall_jobs, only);
    run("4096×4096, a maze", new_maze, wall_jobs, only);
    run("4096×4096, a checkerboard of slopes", new_checkerboard, wall_jobs, only);
    run("4096×4096, one room", new_room, wall_jobs, only);
    run("4096×4096, a sparse infinite map", new_sparse, wall_jobs, only);
    run("4096×4096, an art layer", new_room, art_jobs, only);
    run("50,000 objects", new_crowd, object_jobs, only);
}
