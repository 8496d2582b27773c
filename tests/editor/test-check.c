/* The checks and their fixes, the monitor that runs them, and what is drawn of them. */
#include "draw/analysis.h"
#include "editor/documents.h"
#include "editor/pixels.h"

#include <chamfer/generate.h>
#include <chamfer/tmx/edit.h>
#include <math.h>

#define OBJECT(id, class, x, y, size, inside)                                                      \
    "<object id='" #id "' name='n" #id "' type='" class "' x='" #x "' y='" #y "' width='" #size    \
                                                        "' height='" #size "'>" inside "</object>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define LINE(id, class, x, y, points, inside)                                                      \
    "<object id='" #id "' type='" class "' x='" #x "' y='" #y "'>" inside                          \
                                        "<polyline points='" points "'/></object>"

#define PLAYER OBJECT(1, "player", 4, 4, 24, "")
#define BIG_PLAYER OBJECT(1, "player", 4, 4, 33, "")
#define GOAL OBJECT(2, "goal", 200, 10, 8, "")

/* Two rooms of 7 by 5 cells in all, with a door at cell 3, 2. */
#define OPEN "0005000 0005000 0000000 0005000 0005000"
#define SHUT "0005000 0005000 0005000 0005000 0005000"

static EdDocument *level_of(const char *cells, const char *objects)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    for (const char *cell = cells; *cell; cell++)
        if (*cell != ' ')
            g_string_append_printf(csv, "%s%c", csv->len ? "," : "", *cell);
    g_autofree char *text = g_strdup_printf(
        "<map orientation='orthogonal' width='7' height='5' tilewidth='32' tileheight='32' "
        "nextobjectid='20'>"
        "<layer name='Collision' width='7' height='5'><data encoding='csv'>%s</data></layer>"
        "<objectgroup name='Objects'>%s</objectgroup></map>",
        csv->str, objects);
    return document_of(text, NULL);
}

static EdReport *check(EdDocument *document, bool territory)
{
    return ed_check(ed_document_get_map(document), ed_document_get_grid(document),
                    &(EdCheckOptions){.territory = territory}, NULL, NULL);
}

static const EdProblem *problem_at(const EdReport *report, guint index)
{
    return &g_array_index(report->problems, EdProblem, index);
}

static void assert_kinds(const EdReport *report, const char *expected)
{
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (guint i = 0; i < report->problems->len; i++)
        g_string_append_printf(kinds, "%s%s", i ? " " : "",
                               ed_problem_kind_name(problem_at(report, i)->kind));
    g_assert_cmpstr(kinds->str, ==, expected);
}

static const struct {
    const char *cells, *objects;
    const char *kinds;
    const char *after_fix; /* of the first problem; NULL if it has none */
} cases[] = {
    {OPEN, PLAYER GOAL, "", NULL},
    {SHUT, "", "", NULL},
    {SHUT, GOAL, "no-player", NULL},
    {SHUT, PLAYER, "sealed-area", ""},
    {SHUT, PLAYER GOAL, "goal", NULL},
    {OPEN, PLAYER OBJECT(2, "goal", 200, 10, 8, PROPERTY("expect", "unreachable")), "goal", NULL},
    {OPEN, BIG_PLAYER GOAL, "goal narrow-gap", NULL},
    {OPEN, BIG_PLAYER, "sealed-area narrow-gap", ""},
    {OPEN, PLAYER OBJECT(2, "counter", 96, 64, 32, ""), "", NULL},
    {"0000000 0555550 0500050 0555550 0000000", OBJECT(1, "player", 68, 68, 24, ""), "", NULL},
    {SHUT, PLAYER OBJECT(2, "event", 200, 10, 8, ""), "event sealed-area", NULL},
    {OPEN, OBJECT(1, "player", 80, 4, 24, ""), "start-in-wall", ""},
    {OPEN, PLAYER OBJECT(2, "event", 96, 0, 32, ""), "", NULL},
    {OPEN, OBJECT(1, "player", 4, 4, 24, PROPERTY("speed", "fast")), "invalid-property", ""},
    {OPEN, LINE(1, "probe", 10, 10, "0,0 200,0", PROPERTY("expect", "clear")), "probe", ""},
    {OPEN, LINE(1, "probe", 10, 80, "0,0 200,0", PROPERTY("expect", "blocked")), "probe", ""},
    {OPEN,
     LINE(1, "probe", 10, 80, "0,0 200,0", PROPERTY("expect", "blocked"))
         OBJECT(2, "block", 96, 64, 32, ""),
     "", NULL},
    {OPEN,
     OBJECT(1, "event", 4, 4, 24, PROPERTY("route", "2")) LINE(2, "", 16, 16, "0,0 190,0", ""),
     "route-in-wall", NULL},
    {OPEN,
     "<object id='1'><properties><property name='sound' type='file' "
     "value='absent.ogg'/></properties></object>",
     "missing-file", NULL},
    {OPEN, "<properties><property name='export:1' type='file' value='absent.json'/></properties>",
     "", NULL},
    {OPEN,
     PLAYER OBJECT(2, "block", 64, 64, 32, PROPERTY("z_height", "35"))
         OBJECT(3, "block", 96, 64, 32, PROPERTY("z_height", "70")),
     "pit", NULL},
};

static void test_problems_and_fixes(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("case %zu", i);
        g_autoptr(EdDocument) document = level_of(cases[i].cells, cases[i].objects);
        g_autoptr(EdReport) report = check(document, false);
        assert_kinds(report, cases[i].kinds);
        const bool has_fix =
            report->problems->len > 0 && problem_at(report, 0)->fix.kind != ED_FIX_NONE;
        g_assert_cmpint(has_fix, ==, cases[i].after_fix != NULL);
        if (!has_fix)
            continue;
        ed_problem_fix(problem_at(report, 0), ed_document_get_map(document));
        g_autoptr(EdReport) after = check(document, false);
        assert_kinds(after, cases[i].after_fix);
    }
}

static void test_generated_levels_are_sound(void)
{
    for (int round = 0; round < 12; round++) {
        chf_grid *grid =
            chf_grid_new((chf_area){0, 0, 90, 70}, round % 2 ? 32 : 24, round % 2 ? 32 : 12);
        chf_generate(grid, (chf_level_kind)(round % 3), (uint64_t)round);
        g_autoptr(chf_map) map = chf_map_new_from_grid(grid, NULL);
        g_autoptr(chf_level) level = chf_level_new(map);
        g_autoptr(chf_world) world = chf_level_new_world(level, grid, NULL);
        const chf_rect box = chf_world_body(world, 0).mover.box;
        chf_map_add_preset(map, chf_map_find_layer(map, "Objects"), chf_preset_find("player"),
                           (chf_extent){box.x, box.y, box.width, box.height});
        g_autoptr(EdReport) report = ed_check(map, grid, &(EdCheckOptions){0}, NULL, NULL);
        assert_kinds(report, "");
        chf_grid_free(grid);
    }
}

static void test_monitor_follows_edits(void)
{
    g_autoptr(EdDocument) document = level_of(OPEN, PLAYER);
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    g_autoptr(EdMonitor) monitor = ed_monitor_new(document, playtest);
    int reports = 0;
    count_signal(monitor, "changed", &reports);
    WAIT_UNTIL(!ed_monitor_is_busy(monitor));
    assert_kinds(ed_monitor_get_report(monitor), "");

    paint_cell(document, 0, 4, CHF_SOLID);
    paint_cell(document, 3, 2, CHF_SOLID);
    WAIT_UNTIL(!ed_monitor_is_busy(monitor));
    g_assert_cmpint(reports, ==, 2);
    assert_kinds(ed_monitor_get_report(monitor), "sealed-area");

    const EdProblem *problem = problem_at(ed_monitor_get_report(monitor), 0);
    g_assert_true(ed_monitor_apply_fix(monitor, problem));
    g_assert_false(ed_monitor_apply_fix(monitor, problem));
    WAIT_UNTIL(!ed_monitor_is_busy(monitor));
    assert_kinds(ed_monitor_get_report(monitor), "");

    ed_document_undo(document);
    ed_document_undo(document);
    g_object_set(playtest, "hitbox-height", 34, NULL);
    WAIT_UNTIL(!ed_monitor_is_busy(monitor));
    assert_kinds(ed_monitor_get_report(monitor), "sealed-area narrow-gap");
    g_assert_null(g_main_context_find_source_by_user_data(NULL, monitor));
}

/* Its grid is copied in several goes, with an edit between two of them. */
static void test_monitor_on_a_large_map(void)
{
    chf_map *map = chf_map_new_level(1100, 1100, 32, 32, NULL);
    chf_map_add_preset(map, chf_map_find_layer(map, "Objects"), chf_preset_find("player"),
                       (chf_extent){400, 400, 24, 24});
    g_autoptr(EdDocument) document = ed_document_new(map, NULL);
    paint_cell(document, 1098, 1099, CHF_SOLID);
    paint_cell(document, 1099, 1098, CHF_SOLID);
    paint_cell(document, 1, 0, CHF_SOLID);
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    g_autoptr(EdMonitor) monitor = ed_monitor_new(document, playtest);
    g_main_context_iteration(NULL, TRUE);
    paint_cell(document, 0, 1, CHF_SOLID);
    WAIT_UNTIL(!ed_monitor_is_busy(monitor));
    assert_kinds(ed_monitor_get_report(monitor), "sealed-area sealed-area");
}

static gboolean draw_again(void *data G_GNUC_UNUSED)
{
    return G_SOURCE_CONTINUE;
}

static void test_monitor_runs_while_drawing_never_ends(void)
{
    g_autoptr(EdDocument) document = level_of(OPEN, PLAYER);
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    g_autoptr(EdMonitor) monitor = ed_monitor_new(document, playtest);
    const int gdk_priority_redraw = G_PRIORITY_HIGH_IDLE + 20;
    const guint drawing = g_idle_add_full(gdk_priority_redraw, draw_again, NULL, NULL);
    WAIT_UNTIL(ed_monitor_get_report(monitor) != NULL);
    g_source_remove(drawing);
}

static void test_monitor_waits_for_the_stroke(void)
{
    g_autoptr(EdDocument) document = level_of(OPEN, PLAYER);
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    g_autoptr(EdMonitor) monitor = ed_monitor_new(document, playtest);
    ed_document_begin(document, "Stroke");
    run_loop_for(500);
    g_assert_null(ed_monitor_get_report(monitor));
    ed_document_commit(document);
    WAIT_UNTIL(ed_monitor_get_report(monitor) != NULL);
}

static gboolean is_set(EdPlaytest *playtest, const char *property)
{
    gboolean value;
    g_object_get(playtest, property, &value, NULL);
    return value;
}

static void test_walk_to(void)
{
    g_autoptr(EdDocument) document = level_of(OPEN, PLAYER OBJECT(2, "block", 96, 64, 32, ""));
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    EdMonitor *monitor = ed_monitor_new(document, playtest);
    int failures = 0;
    count_signal(monitor, "walk-failed", &failures);
    ed_monitor_walk_to(monitor, (chf_pixel){110, 10});
    WAIT_UNTIL(failures == 1);

    ed_monitor_walk_to(monitor, (chf_pixel){200, 20});
    WAIT_UNTIL(is_set(playtest, "replaying"));
    g_assert_false(is_set(playtest, "paused"));
    for (int tick = 0; tick < 300; tick++)
        ed_playtest_step(playtest);
    g_assert_cmpfloat_with_epsilon(ed_playtest_get_centre(playtest).x, 200, 1.1);
    g_assert_cmpfloat_with_epsilon(ed_playtest_get_centre(playtest).y, 20, 1.1);

    /* Closing the map in mid-search leaves nothing behind. */
    ed_monitor_walk_to(monitor, (chf_pixel){10, 10});
    g_object_unref(monitor);
    run_loop_for(100);
}

static Picture *new_picture(const EdView *view, cairo_t **cr)
{
    Picture *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view->width, view->height);
    *cr = cairo_create(picture);
    return picture;
}

static bool is_marked(Picture *picture, const EdView *view, double x, double y)
{
    const EdPoint at = ed_view_to_widget(view, x, y);
    cairo_surface_flush(picture);
    return picture_pixel(picture, (int)at.x, (int)at.y) != 0;
}

static void test_shade(void)
{
    g_autoptr(EdDocument) document = level_of("0005100 0005000 0005000 0005000 0045000", PLAYER);
    g_autoptr(EdReport) report = check(document, true);
    static const double zooms[] = {0.125, 0.6, 1, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        const EdView view = {-13, -21, zooms[i], 800, 600, 1, false};
        cairo_t *cr;
        g_autoptr(Picture) picture = new_picture(&view, &cr);
        ed_draw_reach(cr, &view, report);
        cairo_destroy(cr);
        g_assert_true(is_marked(picture, &view, 176, 80));
        g_assert_true(is_marked(picture, &view, 152, 24));
        g_assert_false(is_marked(picture, &view, 112, 80));
        g_assert_false(is_marked(picture, &view, 240, 80));
        g_assert_true(zooms[i] < 0.5 || !is_marked(picture, &view, 134, 6));
        for (int at = 0; at < 96 * 160; at++)
            g_assert_false(is_marked(picture, &view, at % 96, floor(at / 96.0)));
    }
}

static void test_sight_and_probes(void)
{
    g_autoptr(EdDocument) document =
        level_of(OPEN, LINE(1, "probe", 10, 80, "0,0 200,0", PROPERTY("expect", "clear")));
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    const EdView view = {0, 0, 2, 448, 320, 1, false};
    cairo_t *cr;
    g_autoptr(Picture) picture = new_picture(&view, &cr);
    ed_draw_sight(cr, &view, ed_document_get_grid(document), (EdPoint){48, 80}, 150, ED_INK_PLAYER);
    g_assert_true(is_marked(picture, &view, 195, 80));
    g_assert_false(is_marked(picture, &view, 201, 80));
    g_assert_false(is_marked(picture, &view, 150, 40));

    ed_draw_saved_probes(cr, &view, playtest);
    cairo_surface_flush(picture);
    const uint32_t sound = picture_pixel(picture, 150, 160);
    paint_cell(document, 3, 2, CHF_SOLID);
    ed_draw_saved_probes(cr, &view, playtest);
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    const uint32_t broken = picture_pixel(picture, 150, 160);
    g_assert_cmpuint(sound >> 8 & 0xff, >, sound >> 16 & 0xff);
    g_assert_cmpuint(broken >> 8 & 0xff, <, broken >> 16 & 0xff);
}

static void test_guard_sight(void)
{
    g_autoptr(EdDocument) document =
        level_of(OPEN, OBJECT(1, "event", 20, 70, 20, PROPERTY("trigger", "sight"))
                           OBJECT(2, "block", 50, 100, 20, "")
                               OBJECT(3, "block", 50, 40, 20, PROPERTY("z_height", "4"))
                                   OBJECT(4, "block", 150, 75, 9, ""));
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    const EdView view = {0, 0, 2, 448, 320, 1, false};
    cairo_t *cr;
    g_autoptr(Picture) picture = new_picture(&view, &cr);
    ed_draw_guard_sight(cr, &view, playtest);
    cairo_destroy(cr);

    /* Wherever the guard's own line gives one answer all round a point, the picture has it too. */
    const chf_world *world = ed_playtest_get_world(playtest);
    for (int y = 2; y < 160; y += 3) {
        for (int x = 2; x < 224; x += 3) {
            int clear = 0;
            for (int i = 0; i < 25; i++)
                clear += !chf_world_line_hits(
                    world, (chf_point){30 * CHF_PX, 80 * CHF_PX},
                    (chf_point){(x + i % 5 - 2) * CHF_PX, (y + i / 5 - 2) * CHF_PX}, 8, NULL);
            if (clear % 25 == 0)
                g_assert_cmpint(is_marked(picture, &view, x, y), ==, clear > 0);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/problems-and-fixes", test_problems_and_fixes);
    g_test_add_func("/check/generated-levels-are-sound", test_generated_levels_are_sound);
    g_test_add_func("/check/monitor-follows-edits", test_monitor_follows_edits);
    g_test_add_func("/check/monitor-waits-for-the-stroke", test_monitor_waits_for_the_stroke);
    g_test_add_func("/check/monitor-runs-while-drawing",
                    test_monitor_runs_while_drawing_never_ends);
    g_test_add_func("/check/walk-to", test_walk_to);
    g_test_add_func("/check/shade", test_shade);
    g_test_add_func("/check/sight-and-probes", test_sight_and_probes);
    g_test_add_func("/check/guard-sight", test_guard_sight);
    g_test_add_func("/check/monitor-on-a-large-map", test_monitor_on_a_large_map);
    return g_test_run();
}
