/* The editor on a map of 4096×4096 cells with a collision layer and three art layers, and the PNG
 * export beside tmxrasterizer. */
#include "art/art.h"
#include "art/noise.h"
#include "bench.h"
#include "draw/markers.h"
#include "draw/renderer.h"
#include "draw/scene.h"
#include "support/support.h"
#include "tools.h"
#include "tools/toolbox.h"
#include "window.h"

#include <chamfer/generate.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <math.h>
#include <sys/resource.h>

enum {
    SIDE = 4096,
    CELL = 32,
    WIDTH = 1600,
    HEIGHT = 900,
    PREVIEW_WIDTH = 400,
    PREVIEW_HEIGHT = 300,
    FRAMES = 200,
    SCROLL_STEP = 30, /* widget px a frame */
    DABS = 1000,
};

#define CANVAS_SHOWS                                                                               \
    (ED_SHOW_COLLISION | ED_SHOW_GRID | ED_SHOW_SHAPES | ED_SHOW_NAMES | ED_SHOW_ANIMATION)

typedef struct {
    EdDocument *document;
    EdToolbox *toolbox;
    EdPlaytest *playtest;
    EdView canvas;
    cairo_surface_t *screen;
    gint64 now; /* µs */
} Editor;

/* Caves with the built-in floor and walls, and a third layer with a tile in every tenth cell. */
static void write_level(const char *path, int side)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, CELL, CELL);
    chf_generate(grid, CHF_LEVEL_CAVES, 1);
    g_autoptr(chf_map) map = chf_map_new_from_grid(grid, NULL);
    ed_art_add_builtin(map, grid, NULL);
    chf_grid_free(grid);
    const chf_gid first = ed_art_binding(chf_map_find_layer(map, "Walls"), NULL)->first_gid;
    const chf_layer *props = chf_map_add_layer(map, CHF_LAYER_TILES, "Props", NULL, SIZE_MAX);
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const chf_gid pick = (chf_gid)(ed_noise(column, row) * 720);
            gids[column] = pick < 72 ? first + pick : 0;
        }
        chf_map_write_cells(map, props, (chf_area){0, row, side, 1}, gids);
    }
    g_autoptr(GError) error = NULL;
    if (!chf_map_write(map, path, &error))
        g_error("%s", error->message);
}

static Editor open_editor(const char *path)
{
    g_autoptr(GError) error = NULL;
    Editor editor = {.document = ed_document_open(path, &error)};
    if (!editor.document)
        g_error("%s", error->message);
    editor.toolbox = ed_toolbox_new();
    editor.playtest = ed_playtest_new(editor.document);
    editor.screen = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    editor.canvas = (EdView){.width = WIDTH, .height = HEIGHT, .scale = 1};
    ed_toolbox_set_document(editor.toolbox, editor.document, NULL);
    ed_view_fit(&editor.canvas, (EdBox){0, 0, SIDE * CELL, SIDE * CELL}, 10);
    return editor;
}

static void close_editor(Editor *editor)
{
    g_object_unref(editor->toolbox);
    g_object_unref(editor->playtest);
    g_object_unref(editor->document);
    cairo_surface_destroy(editor->screen);
}

/* A canvas of the window's whole size and the preview, recorded and then played back, as GTK's
 * cairo renderer does it. Returns the CPU time. */
static double draw_frame(Editor *editor)
{
    const double start = bench_cpu_time();
    EdRenderer *renderer = ed_renderer_for(editor->document);
    cairo_surface_t *recording = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, WIDTH, HEIGHT});
    cairo_t *cr = cairo_create(recording);
    ed_renderer_draw(renderer, cr, &editor->canvas, CANVAS_SHOWS, editor->now / 1000);
    ed_draw_markers(cr, &editor->canvas, editor->playtest);
    ed_draw_character_marker(cr, &editor->canvas, editor->playtest);
    ed_toolbox_draw(editor->toolbox, cr, &editor->canvas);

    EdView preview = {.zoom = 1, .width = PREVIEW_WIDTH, .height = PREVIEW_HEIGHT, .scale = 1};
    const EdPoint centre = ed_playtest_get_centre(editor->playtest);
    ed_view_centre_on(&preview, centre.x, centre.y);
    ed_renderer_draw(renderer, cr, &preview, ED_SHOW_OUTLINES | ED_SHOW_ANIMATION,
                     editor->now / 1000);
    ed_draw_scene(cr, &preview, editor->playtest, ED_SCENE_HITBOX);
    cairo_destroy(cr);

    cr = cairo_create(editor->screen);
    cairo_set_source_surface(cr, recording, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(recording);
    return bench_cpu_time() - start;
}

static EdPointer pointer_at(const Editor *editor, double widget_x, double widget_y)
{
    const EdPoint at = ed_view_to_map(&editor->canvas, widget_x, widget_y);
    return (EdPointer){.x = at.x, .y = at.y, .zoom = editor->canvas.zoom, .clicks = 1};
}

typedef enum {
    SCROLLING,
    PAINTING,
    PLAYING,
    ACTIVITIES
} Activity;

static double slowest_frames(Editor *editor, Activity activity)
{
    double times[FRAMES];
    ed_view_centre_on(&editor->canvas, SIDE * CELL / 2.0, SIDE * CELL / 2.0);
    draw_frame(editor);
    for (int frame = 0; frame < FRAMES; frame++) {
        const double turn = frame * 2 * G_PI / FRAMES;
        const EdPointer pointer =
            pointer_at(editor, WIDTH / 2.0 + 400 * cos(turn), HEIGHT / 2.0 + 400 * sin(2 * turn));
        editor->now += G_USEC_PER_SEC / 60;
        if (activity == SCROLLING) {
            editor->canvas.x += SCROLL_STEP * cos(2 * turn) / editor->canvas.zoom;
            editor->canvas.y += SCROLL_STEP * sin(2 * turn) / editor->canvas.zoom;
        } else if (activity == PLAYING) {
            ed_playtest_set_direction(editor->playtest, cos(3 * turn), sin(3 * turn));
            ed_playtest_advance(editor->playtest, editor->now);
        } else if (frame == 0) {
            ed_toolbox_press(editor->toolbox, &pointer);
        } else {
            ed_toolbox_motion(editor->toolbox, &pointer);
        }
        times[frame] = draw_frame(editor);
    }
    ed_toolbox_cancel(editor->toolbox);
    return bench_percentile(times, FRAMES, 99);
}

static void time_frames(Editor *editor, const char *title)
{
    static const char *const names[] = {"scrolling", "painting", "playing"};
    const double zooms[] = {editor->canvas.zoom,
                            1 / 64.0,
                            1 / 32.0,
                            1 / 16.0,
                            3 / 32.0,
                            0.125,
                            3 / 16.0,
                            0.25,
                            0.5,
                            0.75,
                            1,
                            1.5,
                            2,
                            4,
                            8};
    bench_section(title);
    double slowest_zoom = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        ed_view_zoom_at(&editor->canvas, zooms[i], WIDTH / 2.0, HEIGHT / 2.0);
        const double first_frame = draw_frame(editor);
        slowest_zoom = fmax(slowest_zoom, first_frame);
        double worst = 0;
        Activity hardest = SCROLLING;
        for (Activity activity = SCROLLING; activity < ACTIVITIES; activity++) {
            const double time = slowest_frames(editor, activity);
            hardest = time > worst ? activity : hardest;
            worst = fmax(worst, time);
        }
        g_autofree char *name = g_strdup_printf("at %.3g%%, %s", zooms[i] * 100, names[hardest]);
        bench_limit(name, BENCH_SECONDS, worst, 8e-3);
    }
    bench_note("the first frame at a new zoom, at most", BENCH_SECONDS, slowest_zoom);
    editor->canvas.zoom = zooms[0];
}

static void set_art_visible(Editor *editor, bool visible)
{
    chf_map *map = ed_document_get_map(editor->document);
    ed_document_begin(editor->document, "Show");
    for (size_t i = 1; i < map->layer_count; i++)
        chf_map_set_number(map, map->layers[i]->node, "visible", visible, 1);
    ed_document_commit(editor->document);
}

static double time_click(Editor *editor, double column, double row)
{
    const EdPointer pointer = {.x = column * CELL, .y = row * CELL, .zoom = 1, .clicks = 1};
    const double start = bench_cpu_time();
    ed_toolbox_press(editor->toolbox, &pointer);
    ed_toolbox_release(editor->toolbox, &pointer);
    size_t count;
    chf_outline_edges(ed_document_get_outlines(editor->document),
                      chf_area_grow((chf_area){(int)column, (int)row, 1, 1}, 2), &count);
    return bench_cpu_time() - start;
}

static double time_undo(Editor *editor)
{
    const double start = bench_cpu_time();
    ed_document_undo(editor->document);
    return bench_cpu_time() - start;
}

static void time_fill(Editor *editor, const char *name, chf_cell cell, chf_place at)
{
    const chf_grid *grid = ed_document_get_grid(editor->document);
    const uint64_t before = chf_grid_revision(grid);
    g_object_set(editor->toolbox, "cell", cell == CHF_EMPTY ? CHF_EMPTY : ED_CELL_AUTO, NULL);
    g_object_set(editor->toolbox, "tool", ED_TOOL_FILL, NULL);
    const double time = time_click(editor, at.column + 0.5, at.row + 0.5);
    if (chf_grid_revision(grid) == before)
        bench_fail(name, "it changed nothing");
    bench_limit(name, BENCH_SECONDS, time, 0.2);
    bench_limit("  undoing that", BENCH_SECONDS, time_undo(editor), 0.2);
    ed_document_redo(editor->document);
}

static void time_edits(Editor *editor)
{
    bench_section("Edits, with their autotiling, art, outline and collision");
    double times[DABS];
    for (int i = 0; i < DABS; i++)
        times[i] = time_click(editor, ed_noise(i, 1) * SIDE, ed_noise(i, 2) * SIDE);
    bench_limit("a dab, 99th percentile", BENCH_SECONDS, bench_percentile(times, DABS, 99), 1e-3);
    while (ed_document_undo(editor->document))
        continue;

    chf_place open = {SIDE / 2, SIDE / 2};
    while (chf_grid_get(ed_document_get_grid(editor->document), open.column, open.row) != CHF_EMPTY)
        open.column++;
    time_fill(editor, "filling all the caves", CHF_SOLID, open);

    chf_grid *solid = chf_grid_new((chf_area){0, 0, SIDE, SIDE}, CELL, CELL);
    chf_grid_fill(solid, chf_grid_bounds(solid), CHF_SOLID);
    ed_document_begin(editor->document, "Solid");
    chf_collision_write_grid(ed_document_get_collision(editor->document),
                             ed_document_get_map(editor->document), solid);
    ed_document_commit(editor->document);
    chf_grid_free(solid);
    time_fill(editor, "filling a solid map with floor", CHF_EMPTY, open);
    time_fill(editor, "filling an empty map with wall", CHF_SOLID, open);
}

static struct rusage children_usage(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage;
}

static double seconds_of(struct rusage usage)
{
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* The least CPU time of three runs of a program. */
static double time_program(const char *const *argv)
{
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double start = seconds_of(children_usage());
        g_autoptr(Run) run = run_program(NULL, argv);
        if (run->status != 0)
            bench_fail(argv[0], run->err);
        least = fmin(least, seconds_of(children_usage()) - start);
    }
    return least;
}

static void time_png(const Scratch *scratch)
{
    bench_section("PNG of 1000×1000 cells at 1/16, CPU time");
    g_autofree char *map = scratch_path(scratch, "small.tmx");
    g_autofree char *png = scratch_path(scratch, "small.png");
    g_autofree char *cli = build_path("editor/cli/chamfer-cli");
    write_level(map, 1000);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    const double ours =
        time_program((const char *[]){cli, "export", map, png, "--scale", "0.0625", NULL});
    const double theirs = time_program(
        (const char *[]){"tmxrasterizer", "--no-smoothing", "--scale", "0.0625", map, png, NULL});
    bench_compare("four layers", BENCH_SECONDS, ours, "tmxrasterizer", theirs, 2);
}

int main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], "--tools")) {
        bench_tools(argv[2]);
        return bench_finish();
    }
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "large.tmx");
    write_level(path, SIDE);
    if (argc == 2 && g_str_equal(argv[1], "--edits")) {
        Editor editor = open_editor(path);
        draw_frame(&editor);
        time_edits(&editor);
        close_editor(&editor);
        return bench_finish();
    }
    bench_window(path, WIDTH, HEIGHT);

    Editor editor = open_editor(path);
    time_frames(&editor, "A frame at 1600×900: the 99th percentile of the slowest activity");
    set_art_visible(&editor, false);
    time_frames(&editor, "The same with the art hidden");
    set_art_visible(&editor, true);
    time_edits(&editor);
    close_editor(&editor);
    time_png(scratch);
    bench_tools(NULL);
    return bench_finish();
}
