/* The play-test, and what is drawn of it. */
#include "draw/markers.h"
#include "draw/scene.h"
#include "editor/documents.h"
#include "editor/pixels.h"

#include <chamfer/tmx/edit.h>
#include <math.h>

typedef struct {
    EdDocument *document;
    EdPlaytest *playtest;
    gint64 now;
} Game;

static void game_clear(Game *game)
{
    g_object_unref(game->playtest);
    g_object_unref(game->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static Game game_of(EdDocument *document)
{
    g_assert_nonnull(document);
    return (Game){document, ed_playtest_new(document), G_USEC_PER_SEC};
}

/* 20 by 20 cells of 16 px. The player, object 1, is 12 px wide at 100, 100. */
static Game game_with(const char *objects)
{
    g_autofree char *text = g_strconcat(
        "<map orientation='orthogonal' width='20' height='20' tilewidth='16' tileheight='16'>"
        "<objectgroup><object id='1' type='player' x='100' y='100' width='12' height='12'/>",
        objects, "</objectgroup></map>", NULL);
    return game_of(document_of(text, NULL));
}

static chf_body body_of(const Game *game, int32_t index)
{
    return chf_world_body(ed_playtest_get_world(game->playtest), index);
}

static int64_t clock_of(const Game *game)
{
    return chf_world_clock(ed_playtest_get_world(game->playtest));
}

static void show_frames(Game *game, int frames, int rate)
{
    for (int i = 0; i < frames; i++)
        ed_playtest_advance(game->playtest, game->now += G_USEC_PER_SEC / rate);
}

static chf_rect walk(Game *game, int ticks, double dx, double dy)
{
    ed_playtest_set_direction(game->playtest, dx, dy);
    show_frames(game, ticks, 60);
    ed_playtest_set_direction(game->playtest, 0, 0);
    return body_of(game, 0).mover.box;
}

static void set_property(Game *game, uint32_t id, const char *name, const char *value)
{
    chf_map *map = ed_document_get_map(game->document);
    ed_document_begin(game->document, "Edit");
    chf_map_set_property(map, chf_map_find_object(map, id)->node, name, CHF_PROPERTY_STRING, value);
    ed_document_commit(game->document);
}

static void move_object(Game *game, uint32_t id, chf_extent box)
{
    chf_map *map = ed_document_get_map(game->document);
    ed_document_begin(game->document, "Move");
    chf_map_place_object(map, chf_map_find_object(map, id), box);
    ed_document_commit(game->document);
}

static void test_runs_at_60_ticks_on_any_display(void)
{
    const int rates[] = {24, 60, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_auto(Game) game = game_with("");
        ed_playtest_set_direction(game.playtest, 1, 0);
        show_frames(&game, 1 + 5 * rates[i], rates[i]);
        g_assert_cmpint(clock_of(&game), ==, 301);
        g_object_set(game.playtest, "slow", TRUE, NULL);
        show_frames(&game, rates[i], rates[i]);
        g_assert_cmpint(clock_of(&game), ==, 316);
    }
}

static void test_sleeps_when_nothing_moves(void)
{
    g_auto(Game) game = game_with("");
    show_frames(&game, 3, 60);
    g_assert_false(ed_playtest_is_awake(game.playtest));

    /* A tap between two frames still counts, and the hour asleep does not. */
    const int64_t before = clock_of(&game);
    walk(&game, 0, 1, 0);
    game.now += 3600 * (gint64)G_USEC_PER_SEC;
    show_frames(&game, 1, 60);
    g_assert_cmpint(clock_of(&game), ==, before + 1);
    g_assert_cmpint(body_of(&game, 0).mover.box.x, ==, 103);

    ed_playtest_jump(game.playtest);
    show_frames(&game, 20, 60);
    g_assert_true(ed_playtest_is_awake(game.playtest));
    show_frames(&game, 10, 60);
    g_assert_false(ed_playtest_is_awake(game.playtest));
}

static void test_pause_step_and_restart(void)
{
    g_auto(Game) game = game_with("");
    ed_playtest_set_direction(game.playtest, 0, 1);
    ed_playtest_step(game.playtest);
    ed_playtest_step(game.playtest);
    g_assert_cmpint(walk(&game, 10, 0, 1).y, ==, 106);
    g_assert_cmpuint(ed_playtest_get_examined(game.playtest)->count, >, 0);
    ed_playtest_restart(game.playtest);
    g_assert_cmpint(body_of(&game, 0).mover.box.y, ==, 100);
    g_assert_cmpint(clock_of(&game), ==, 0);
}

static void test_paint_collides_at_once(void)
{
    g_auto(Game) game = game_with("");
    paint_cell(game.document, 8, 6, CHF_SOLID);
    g_assert_cmpint(walk(&game, 20, 1, 0).x, ==, 116);
    paint_cell(game.document, 7, 6, CHF_SOLID);
    g_assert_cmpint(body_of(&game, 0).mover.box.y, ==, 112);
}

static void test_object_edits_reach_the_running_level(void)
{
    g_auto(Game) game =
        game_with("<object id='2' type='block' x='200' y='90' width='32' height='32'/>");
    g_assert_cmpint(walk(&game, 40, 1, 0).x, ==, 188);
    set_property(&game, 2, "z_height", "3");
    g_assert_cmpint(walk(&game, 5, 1, 0).x, ==, 203);
    set_property(&game, 2, "z_height", "20");
    g_assert_cmpfloat(body_of(&game, 0).z, ==, 20);
    move_object(&game, 2, (chf_extent){0, 0, 32, 32});
    walk(&game, 30, 0, 0);
    g_assert_cmpfloat(body_of(&game, 0).z, ==, 0);
    ed_document_undo(game.document);
    g_assert_cmpfloat(body_of(&game, 0).z, ==, 20);
    set_property(&game, 2, "move_y", "100");
    g_assert_true(ed_playtest_is_awake(game.playtest));
    set_property(&game, 2, "z", "high");
    g_assert_cmpuint(ed_playtest_get_level(game.playtest)->fault_count, ==, 1);
    move_object(&game, 1, (chf_extent){50, 60, 12, 12});
    g_assert_cmpint(body_of(&game, 0).mover.box.x, ==, 50);
}

/* A drag takes a short cut, which must end where reading the whole level again does. */
static void test_dragging_equals_reading_again(void)
{
    g_auto(Game) game = game_with("<object id='2' type='block' width='40' height='40'/>"
                                  "<object id='3' type='event' x='200' width='12' height='12'/>"
                                  "<object id='4' type='counter' y='200' width='40' height='9'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    set_property(&game, 3, "solid", "true");
    int short_cuts = 0;
    for (int round = 0; round < 300; round++) {
        ed_playtest_restart(game.playtest);
        const chf_world *before = ed_playtest_get_world(game.playtest);
        g_autoptr(chf_world) old = chf_world_copy(before);
        move_object(&game, 2 + (uint32_t)round % 3,
                    (chf_extent){g_rand_int_range(random, 150, 230),
                                 g_rand_int_range(random, 150, 230), 20, 20});
        short_cuts += ed_playtest_get_world(game.playtest) == before;

        g_autoptr(chf_level) level = chf_level_new(ed_document_get_map(game.document));
        g_autoptr(chf_world) world =
            chf_level_new_world(level, ed_document_get_grid(game.document), NULL);
        g_assert_true(chf_world_resume(world, old));
        for (int32_t i = 0; i < level->count; i++) {
            const chf_body ours = body_of(&game, i), theirs = chf_world_body(world, i);
            g_assert_true(memcmp(&ours.mover.box, &theirs.mover.box, sizeof(chf_rect)) == 0);
            g_assert_true(ours.z == theirs.z && ours.grounded == theirs.grounded);
        }
    }
    g_assert_cmpint(short_cuts, >, 100);
}

static void test_overrides_last_until_the_object_changes(void)
{
    g_auto(Game) game = game_with("");
    int changes = 0;
    count_signal(game.playtest, "start-changed", &changes);
    g_object_set(game.playtest, "speed", 5.0, "hitbox-width", 20, NULL);
    const chf_rect box = walk(&game, 10, 1, 0);
    g_assert_cmpint(box.x + box.width / 2, ==, 156);
    g_assert_cmpint(box.width, ==, 20);
    set_property(&game, 1, "speed", "1");
    g_assert_cmpint(walk(&game, 10, 1, 0).x, ==, box.x + 10);
    g_assert_cmpint(changes, ==, 3);
}

static void test_plays_without_a_player_object(void)
{
    g_auto(Game) game = game_of(new_level());
    ed_playtest_place(game.playtest, (EdPoint){-50, 30});
    g_assert_cmpfloat(ed_playtest_get_centre(game.playtest).x, ==, 6);
    walk(&game, 10, 1, 0);
    ed_playtest_restart(game.playtest);
    g_assert_cmpint(body_of(&game, 0).mover.box.x, ==, 0);
    g_assert_cmpint(body_of(&game, 0).mover.box.y, ==, 24);
}

static void test_logs_events(void)
{
    g_auto(Game) game =
        game_with("<object id='2' name='Ann' type='event' x='100' y='115' width='9' height='9'/>");
    set_property(&game, 2, "message", "Good\nday");
    ed_playtest_act(game.playtest);
    show_frames(&game, 100, 60);
    g_assert_cmpstr(ed_playtest_get_fired(game.playtest)->text, ==, "1  Ann (action): Good day");
    show_frames(&game, 100, 60);
    g_assert_null(ed_playtest_get_fired(game.playtest));
    g_assert_false(ed_playtest_is_awake(game.playtest));
    g_assert_cmpuint(ed_playtest_get_log(game.playtest)->len, ==, 1);
}

static void note_position(GString *walked, const Game *game)
{
    const chf_body player = body_of(game, 0);
    char z[CHF_NUMBER_SIZE];
    g_string_append_printf(walked, "%d %d %d %s\n", (int)clock_of(game), player.mover.box.x,
                           player.mover.box.y, chf_number_format(player.z, z));
}

static void test_recording_repeats_here_and_in_the_cli(void)
{
    g_autofree char *path = source_path("data/samples/course.tmx");
    g_auto(Game) game = game_of(ed_document_open(path, NULL));
    g_autoptr(GString) walked = g_string_new(NULL);
    g_autoptr(GString) replayed = g_string_new(NULL);
    walk(&game, 50, 0.3, 0);
    ed_playtest_place(game.playtest, (EdPoint){320, 180});
    g_object_set(game.playtest, "speed", 2.2, "hitbox-height", 17, "recording", TRUE, NULL);
    for (int tick = 0; tick < 400; tick++) {
        ed_playtest_set_direction(game.playtest, cos(tick / 70.0), sin(tick / 9.0) / 3);
        if (tick % 45 == 0)
            ed_playtest_jump(game.playtest);
        ed_playtest_step(game.playtest);
        note_position(walked, &game);
    }
    ed_playtest_set_direction(game.playtest, 0, 0);
    g_object_set(game.playtest, "recording", FALSE, "speed", 7.0, NULL);

    ed_playtest_replay(game.playtest);
    for (gboolean replaying = TRUE; replaying;
         g_object_get(game.playtest, "replaying", &replaying, NULL)) {
        ed_playtest_step(game.playtest);
        note_position(replayed, &game);
    }
    g_assert_cmpstr(replayed->str, ==, walked->str);

    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *saved = scratch_path(scratch, "walk.txt");
    g_assert_true(ed_playtest_save_recording(game.playtest, saved, NULL));
    g_autofree char *script = read_text(saved);
    g_autoptr(Run) run = run_cli(script, "play", path, NULL);
    g_assert_cmpstr(run->out, ==, walked->str);
}

static void test_replay_meets_the_edited_level(void)
{
    g_auto(Game) game = game_with("");
    g_object_set(game.playtest, "recording", TRUE, NULL);
    g_assert_cmpint(walk(&game, 20, 1, 0).x, ==, 160);
    paint_cell(game.document, 8, 6, CHF_SOLID);
    ed_playtest_replay(game.playtest);
    show_frames(&game, 30, 60);
    g_assert_cmpint(body_of(&game, 0).mover.box.x, ==, 116);
}

/* ---- Drawing, at 4 widget px for each map px ---- */

static Picture *picture_of(const Game *game, bool scene, double zoom)
{
    const EdView view = {0, 0, zoom, 800, 800, 1, false};
    Picture *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view.width, view.height);
    cairo_t *cr = cairo_create(picture);
    if (scene)
        ed_draw_scene(cr, &view, game->playtest, 0);
    else
        ed_draw_markers(cr, &view, game->playtest);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    return picture;
}

static uint32_t scene_at(const Game *game, int x, int y)
{
    g_autoptr(Picture) picture = picture_of(game, true, 4);
    return picture_pixel(picture, 4 * x, 4 * y);
}

static bool is_the_player(uint32_t pixel)
{
    return (int)(pixel >> 16 & 0xff) - (int)(pixel & 0xff) > 150;
}

static void test_scene_draws_from_back_to_front(void)
{
    g_auto(Game) game =
        game_with("<object id='2' type='block' x='60' y='112' width='100' height='40'/>");
    g_assert_false(is_the_player(scene_at(&game, 106, 107)));
    ed_playtest_place(game.playtest, (EdPoint){106, 120});
    g_assert_true(is_the_player(scene_at(&game, 106, 121 - 16)));
    ed_playtest_place(game.playtest, (EdPoint){106, 158});
    g_assert_true(is_the_player(scene_at(&game, 106, 148)));

    set_property(&game, 2, "z", "16");
    ed_playtest_place(game.playtest, (EdPoint){106, 120});
    g_assert_cmpfloat(body_of(&game, 0).z, ==, 0);
    g_assert_false(is_the_player(scene_at(&game, 106, 121)));
}

static void test_scene_leaves_a_shadow_under_a_jump(void)
{
    g_auto(Game) game = game_with("");
    ed_playtest_jump(game.playtest);
    show_frames(&game, 12, 60);
    g_assert_true(is_the_player(scene_at(&game, 106, 107 - 39)));
    g_assert_cmphex(scene_at(&game, 106, 108), ==, 0x47000000);
}

static void test_markers_show_travel_and_crowds(void)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(
            objects, "<object id='%d' type='block' x='%d' y='1000' width='8' height='8'/>", i + 2,
            4 * i);
    g_auto(Game) game = game_with(objects->str);
    g_autoptr(Picture) crowd = picture_of(&game, false, 0.125);
    g_assert_cmphex(picture_pixel(crowd, 300, 125) >> 24, ==, 0xff);
    g_assert_cmphex(picture_pixel(crowd, 300, 130), ==, 0);

    /* The block is out of view, and its travel is not. */
    set_property(&game, 12, "move_y", "-990");
    g_autoptr(Picture) travel = picture_of(&game, false, 4);
    g_assert_cmphex(picture_pixel(travel, 4 * 44, 600) >> 24, >, 0xc0);
}

static void test_markers_show_where_a_patrol_is_now(void)
{
    g_auto(Game) game = game_with(
        "<object id='2' type='event' x='20' y='20' width='12' height='12'><properties>"
        "<property name='solid' value='true'/><property name='route' type='object' value='3'/>"
        "</properties></object><object id='3' x='26' y='26'><polyline points='0,0 "
        "100,0'/></object>");
    g_autoptr(Picture) before = picture_of(&game, false, 4);
    show_frames(&game, 40, 60);
    g_autoptr(Picture) after = picture_of(&game, false, 4);
    const int x = body_of(&game, 1).mover.box.x + 6;
    g_assert_cmpint(x, >, 50);
    g_assert_cmphex(picture_pixel(before, 4 * x, 4 * 29), ==, 0);
    g_assert_cmphex(picture_pixel(after, 4 * x, 4 * 29) >> 24, >, 0x80);
}

static void test_heights_do_not_bury_a_small_block(void)
{
    g_auto(Game) game =
        game_with("<object id='2' type='block' x='40' y='40' width='16' height='16'/>");
    g_autoptr(Picture) picture = picture_of(&game, false, 1);
    for (int y = 30; y < 66; y++)
        g_assert_cmphex(picture_pixel(picture, 37, y), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/playtest/runs-at-60-ticks-on-any-display",
                    test_runs_at_60_ticks_on_any_display);
    g_test_add_func("/playtest/sleeps-when-nothing-moves", test_sleeps_when_nothing_moves);
    g_test_add_func("/playtest/pause-step-and-restart", test_pause_step_and_restart);
    g_test_add_func("/playtest/paint-collides-at-once", test_paint_collides_at_once);
    g_test_add_func("/playtest/object-edits-reach-the-running-level",
                    test_object_edits_reach_the_running_level);
    g_test_add_func("/playtest/overrides-last-until-the-object-changes",
                    test_overrides_last_until_the_object_changes);
    g_test_add_func("/playtest/plays-without-a-player-object", test_plays_without_a_player_object);
    g_test_add_func("/playtest/dragging-equals-reading-again", test_dragging_equals_reading_again);
    g_test_add_func("/playtest/logs-events", test_logs_events);
    g_test_add_func("/playtest/recording-repeats-here-and-in-the-cli",
                    test_recording_repeats_here_and_in_the_cli);
    g_test_add_func("/playtest/replay-meets-the-edited-level", test_replay_meets_the_edited_level);
    g_test_add_func("/playtest/scene-draws-from-back-to-front",
                    test_scene_draws_from_back_to_front);
    g_test_add_func("/playtest/scene-leaves-a-shadow-under-a-jump",
                    test_scene_leaves_a_shadow_under_a_jump);
    g_test_add_func("/playtest/markers-show-travel-and-crowds",
                    test_markers_show_travel_and_crowds);
    g_test_add_func("/playtest/markers-show-where-a-patrol-is-now",
                    test_markers_show_where_a_patrol_is_now);
    g_test_add_func("/playtest/heights-do-not-bury-a-small-block",
                    test_heights_do_not_bury_a_small_block);
    return g_test_run();
}
