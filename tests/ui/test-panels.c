/* Builds the side panels and their dialogs in this process, and works their controls. */
#include "driver.h"

#include "dialogs/prompts.h"
#include "dialogs/recover-dialog.h"
#include "dialogs/sheet-dialog.h"
#include "document/layers.h"
#include "document/levels.h"
#include "document/tilesets.h"
#include "panels/field-row.h"
#include "panels/layer-actions.h"
#include "panels/layer-row.h"
#include "panels/layers-panel.h"
#include "panels/properties-panel.h"
#include "panels/tile-grid.h"
#include "panels/tiles-panel.h"
#include "support/saving.h"

#include <chamfer/tmx/classes.h>

typedef struct {
    Scratch *scratch;
    EdToolbox *toolbox;
    EdDocument *document;
    chf_map *map;
    GtkWidget *window, *layers, *tiles, *properties;
    GSimpleActionGroup *actions;
} Pane;

static void settle(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static void show_document(Pane *pane, EdDocument *document)
{
    ed_toolbox_set_document(pane->toolbox, document, NULL);
    ui_layers_panel_set_document(UI_LAYERS_PANEL(pane->layers), document);
    ui_tiles_panel_set_document(UI_TILES_PANEL(pane->tiles), document);
    ui_properties_panel_set_document(UI_PROPERTIES_PANEL(pane->properties), document);
}

static void set_up(Pane *pane, const void *data G_GNUC_UNUSED)
{
    const EdLevelPlan plan = {.columns = 8, .rows = 8, .cell_width = 8, .cell_height = 8};
    pane->scratch = scratch_new();
    pane->document = ed_document_new_level(&plan, NULL);
    pane->map = ed_document_get_map(pane->document);
    pane->toolbox = ed_toolbox_new();
    pane->window = gtk_window_new();
    pane->actions = g_simple_action_group_new();
    ui_layer_actions_add(G_ACTION_MAP(pane->actions), pane->window, pane->toolbox);
    gtk_widget_insert_action_group(pane->window, "win", G_ACTION_GROUP(pane->actions));

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_box_append(box, pane->layers = ui_layers_panel_new(pane->toolbox));
    gtk_box_append(box, pane->tiles = ui_tiles_panel_new(pane->toolbox));
    gtk_box_append(box, pane->properties = ui_properties_panel_new(pane->toolbox));
    gtk_window_set_child(GTK_WINDOW(pane->window), GTK_WIDGET(box));
    gtk_window_set_default_size(GTK_WINDOW(pane->window), 960, 300);
    gtk_window_present(GTK_WINDOW(pane->window));
    show_document(pane, pane->document);
    gtk_test_widget_wait_for_draw(pane->window);
}

static void tear_down(Pane *pane, const void *data G_GNUC_UNUSED)
{
    ed_toolbox_set_document(pane->toolbox, NULL, NULL);
    gtk_window_destroy(GTK_WINDOW(pane->window));
    g_object_unref(pane->actions);
    g_object_unref(pane->toolbox);
    settle();
    g_assert_finalize_object(pane->document);
    scratch_free(pane->scratch);
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        collect(child, type, found);
}

static GPtrArray *all(void *within, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    collect(within, type, found);
    return found;
}

static void *first(void *within, GType type)
{
    g_autoptr(GPtrArray) found = all(within, type);
    g_assert_cmpuint(found->len, >, 0);
    return found->pdata[0];
}

static const char *label_of(void *row)
{
    return gtk_label_get_text(first(row, GTK_TYPE_LABEL));
}

static void *field_row(const Pane *pane, const char *name)
{
    settle();
    g_autoptr(GPtrArray) rows = all(pane->properties, UI_TYPE_FIELD_ROW);
    for (guint i = 0; i < rows->len; i++) {
        if (g_str_equal(label_of(rows->pdata[i]), name))
            return rows->pdata[i];
    }
    g_error("no row %s", name);
}

static GtkWindow *dialog_that_is_up(const Pane *pane)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *item = windows; item != NULL; item = item->next) {
        if (gtk_window_get_transient_for(item->data) == GTK_WINDOW(pane->window)) {
            gtk_test_widget_wait_for_draw(item->data);
            return item->data;
        }
    }
    g_error("no dialog is up");
}

static void accept_dialog(const Pane *pane)
{
    g_signal_emit_by_name(gtk_window_get_default_widget(dialog_that_is_up(pane)), "clicked");
}

static const chf_object *place(const Pane *pane, const char *preset)
{
    const chf_map *map = ed_document_get_map(pane->document);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i]->kind != CHF_LAYER_OBJECTS)
            continue;
        ed_document_begin(pane->document, "Place");
        const chf_object *object =
            chf_map_add_preset(ed_document_get_map(pane->document), map->layers[i],
                               chf_preset_find(preset), (chf_extent){8, 8, 6, 6});
        ed_document_select_objects(pane->document, &object, 1);
        ed_document_commit(pane->document);
        return object;
    }
    return NULL;
}

static void test_typed_text_goes_to_its_object(Pane *pane, const void *data G_GNUC_UNUSED)
{
    const chf_object *guard = place(pane, "guard");
    gtk_editable_set_text(first(field_row(pane, "range"), GTK_TYPE_ENTRY), "99");
    const chf_object *other = place(pane, "guard");
    g_assert_cmpstr(gtk_editable_get_text(first(field_row(pane, "range"), GTK_TYPE_ENTRY)), ==,
                    "256");
    g_assert_cmpfloat(chf_properties_number(chf_object_properties(guard), "range", 0), ==, 99);
    g_assert_null(chf_properties_find(chf_object_properties(other), "range").node);
}

static void test_wrong_choice_stays(Pane *pane, const void *data G_GNUC_UNUSED)
{
    const chf_object *guard = place(pane, "guard");
    ed_document_begin(pane->document, "Spoil");
    chf_map_set_property(pane->map, guard->node, "trigger", CHF_PROPERTY_STRING, "smell");
    ed_document_commit(pane->document);
    GtkDropDown *list = first(field_row(pane, "trigger"), GTK_TYPE_DROP_DOWN);
    g_assert_cmpstr(gtk_string_object_get_string(gtk_drop_down_get_selected_item(list)), ==,
                    "smell");
    g_assert_cmpstr(ed_document_get_undo_label(pane->document), ==, "Spoil");
    gtk_drop_down_set_selected(list, 1);
    g_assert_cmpstr(chf_properties_string(chf_object_properties(guard), "trigger", NULL), ==,
                    "player_touch");
}

static void test_tileset_from_picture(Pane *pane, const void *data G_GNUC_UNUSED)
{
    g_autofree char *path = scratch_path(pane->scratch, "stones.png");
    g_autoptr(cairo_surface_t) picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 800, 800);
    cairo_surface_write_to_png(picture, path);
    ui_add_tileset(pane->window, pane->document, path);
    accept_dialog(pane);
    g_assert_cmpuint(pane->map->tilesets[1]->tile_count, ==, 10000);

    UiTileGrid *grid = first(pane->tiles, UI_TYPE_TILE_GRID);
    ui_tile_grid_select(grid, 9876);
    gtk_test_widget_wait_for_draw(pane->window);
    g_signal_emit_by_name(grid, "picked");
    const chf_tile_ref tile = ui_panel_get_tile(pane->tiles);
    g_assert_cmpstr(tile.tileset->name, ==, "stones");
    g_assert_cmpuint(tile.id, ==, 9876);
}

static const char *shown_tileset(const Pane *pane)
{
    settle();
    return gtk_string_object_get_string(
        gtk_drop_down_get_selected_item(first(pane->tiles, GTK_TYPE_DROP_DOWN)));
}

static void test_tileset_follows_the_stamp(Pane *pane, const void *data G_GNUC_UNUSED)
{
    ed_layers_add_builtin_art(pane->document, NULL);
    g_assert_cmpstr(shown_tileset(pane), ==, "garden-floor");
    g_autoptr(EdStamp) stamp =
        ed_stamp_new_tiles(pane->map, pane->map->tilesets[2], (uint32_t[]){2, 3}, 2, 1);
    ed_toolbox_pick_stamp(pane->toolbox, stamp);
    g_assert_cmpstr(shown_tileset(pane), ==, "garden-walls");
}

static void test_art_is_shown_before_collision_tiles(Pane *pane, const void *data G_GNUC_UNUSED)
{
    ed_layers_add_builtin_art(pane->document, NULL);
    ed_document_begin(pane->document, "Rename");
    chf_map_set_attribute(pane->map, pane->map->tilesets[1]->node, "name", "Collisions");
    ed_document_commit(pane->document);
    show_document(pane, NULL);
    show_document(pane, pane->document);
    g_assert_cmpstr(shown_tileset(pane), ==, "garden-walls");
}

static void test_following_again_keeps_the_art(Pane *pane, const void *data G_GNUC_UNUSED)
{
    ed_layers_add_builtin_art(pane->document, NULL);
    const chf_layer *floor = chf_map_find_layer(pane->map, "Floor");
    ed_document_set_current_layer(pane->document, floor);
    g_action_group_activate_action(G_ACTION_GROUP(pane->actions), "art-bind", NULL);
    accept_dialog(pane);
    EdArtPart part;
    g_assert_cmpstr(ed_art_binding(floor, &part)->name, ==, "garden-floor");
    g_assert_cmpint(part, ==, ED_ART_FLOOR);
}

static void on_recovered(EdDocument *document, void *kept)
{
    *(EdDocument **)kept = g_object_ref(document);
}

static void test_recover(Pane *pane, const void *data G_GNUC_UNUSED)
{
    const EdLevelPlan plan = {.columns = 5, .rows = 3, .cell_width = 8, .cell_height = 8};
    g_autofree char *path = scratch_path(pane->scratch, "<b>&.tmx");
    EdDocument *lost = ed_document_new_level(&plan, NULL);
    g_assert_true(save_and_wait(lost, path, ED_SAVE_CAREFULLY, NULL));
    ed_document_keep_drafts(lost);
    ed_layer_add(lost, CHF_LAYER_GROUP, NULL);
    g_object_unref(lost);

    g_autoptr(EdDocument) found = NULL;
    g_autoptr(GPtrArray) drafts = ed_drafts_find();
    ui_recover_dialog_present(pane->window, drafts, on_recovered, &found);
    accept_dialog(pane);
    g_assert_nonnull(chf_map_find_layer(ed_document_get_map(found), "Group"));
    ed_document_discard_draft(found);
}

static void test_long_message_fits_the_screen(Pane *pane, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    for (int i = 0; i < 30; i++)
        g_string_append(notes, "level.h: This format carries no art.\n\n");
    ui_show_error(pane->window, "Notes", notes->str);
    GtkWindow *dialog = dialog_that_is_up(pane);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(dialog)), <, SCREEN_HEIGHT);
    g_autofree char *shown = NULL;
    g_object_get(gtk_text_view_get_buffer(first(dialog, GTK_TYPE_TEXT_VIEW)), "text", &shown, NULL);
    g_assert_cmpstr(shown, ==, notes->str);
    gtk_window_close(dialog);
}

static void reload(Pane *pane)
{
    g_autofree char *path = scratch_path(pane->scratch, "map.tmx");
    g_assert_true(save_and_wait(pane->document, path, ED_SAVE_CAREFULLY, NULL));
    ed_document_reload(pane->document);
    while (ed_document_get_map(pane->document) == pane->map)
        g_main_context_iteration(NULL, TRUE);
    pane->map = ed_document_get_map(pane->document);
}

static void act_at_random(Pane *pane, GRand *random)
{
    static const char *const actions[] = {
        "layer-duplicate", "layer-delete", "layer-delete", "layer-group",       "layer-ungroup",
        "layer-ungroup",   "layer-raise",  "layer-lower",  "layer-above",       "layer-below",
        "layer-hide",      "layer-solo",   "art-unbind",   "layer-use-as-walls"};
    const chf_map *map = pane->map;
    const chf_tileset *tileset =
        map->tileset_count > 0 ? map->tilesets[g_rand_int(random) % map->tileset_count] : NULL;
    const guint32 roll = g_rand_int(random) % 28;
    if (roll < G_N_ELEMENTS(actions)) {
        g_action_group_activate_action(G_ACTION_GROUP(pane->actions), actions[roll], NULL);
    } else if (roll < 16) {
        ed_layer_add(pane->document, roll % 2 ? CHF_LAYER_TILES : CHF_LAYER_OBJECTS, NULL);
    } else if (roll < 18) {
        place(pane, roll % 2 ? "guard" : "ramp");
    } else if (roll < 20 && tileset != NULL) {
        g_autoptr(EdStamp) stamp = ed_stamp_new_tiles(map, tileset, (uint32_t[]){2}, 1, 1);
        ed_toolbox_pick_stamp(pane->toolbox, stamp);
    } else if (roll < 21 && tileset != NULL) {
        ed_tileset_remove(pane->document, tileset);
    } else if (roll < 22 && map->tileset_count < 2) {
        ed_layers_add_builtin_art(pane->document, NULL);
    } else if (roll < 23) {
        reload(pane);
    } else if (roll < 24) {
        show_document(pane, NULL);
        show_document(pane, pane->document);
    } else {
        ed_document_undo(pane->document);
    }
}

static void test_panels_follow(Pane *pane, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 150; i++) {
        act_at_random(pane, random);
        settle();
        g_autoptr(GPtrArray) layers = ed_layers_from_top(pane->map);
        if (ed_document_get_collision_layer(pane->document) == NULL)
            g_ptr_array_insert(layers, 0, NULL);
        g_autoptr(GPtrArray) rows = all(pane->layers, UI_TYPE_LAYER_ROW);
        g_assert_cmpuint(rows->len, ==, layers->len);
        for (guint row = 0; row < rows->len; row++) {
            const chf_layer *layer = layers->pdata[row];
            const GtkStateFlags state =
                gtk_widget_get_state_flags(gtk_widget_get_parent(rows->pdata[row]));
            g_assert_cmpstr(label_of(rows->pdata[row]), ==, layer != NULL ? layer->name : "Walls");
            g_assert_true(((state & GTK_STATE_FLAG_SELECTED) != 0) ==
                          (layer == ed_document_get_current_layer(pane->document)));
        }
    }
}

static void skip(void)
{
    g_test_skip("There is no X server");
}

static void add(const char *name, void (*test)(Pane *, const void *))
{
    if (g_getenv("DISPLAY") != NULL)
        g_test_add(name, Pane, NULL, set_up, test, tear_down);
    else
        g_test_add_func(name, skip);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);

    g_autoptr(Scratch) home = scratch_new();
    g_setenv("HOME", home->folder, TRUE);
    if (g_getenv("DISPLAY") != NULL) {
        adw_init();
        g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    }
    add("/panels/typed-text-goes-to-its-object", test_typed_text_goes_to_its_object);
    add("/panels/wrong-choice-stays", test_wrong_choice_stays);
    add("/panels/tileset-from-picture", test_tileset_from_picture);
    add("/panels/tileset-follows-the-stamp", test_tileset_follows_the_stamp);
    add("/panels/art-before-collision-tiles", test_art_is_shown_before_collision_tiles);
    add("/panels/following-again", test_following_again_keeps_the_art);
    add("/panels/recover", test_recover);
    add("/panels/long-message", test_long_message_fits_the_screen);
    add("/panels/follow-random-edits", test_panels_follow);
    return g_test_run();
}
