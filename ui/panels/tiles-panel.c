#include "panels/tiles-panel.h"

#include "dialogs/prompts.h"
#include "document/tilesets.h"
#include "panels/swatch.h"
#include "panels/terrain-list.h"
#include "panels/tile-grid.h"

#include <glib/gi18n.h>

struct _UiTilesPanel {
    UiPanel parent;
    GtkDropDown *chooser;
    GtkStack *pages;
    UiTileGrid *grid;
    GtkListBox *terrains;
    AdwStatusPage *nothing;
    GtkToggleButton *tiles_mode, *terrains_mode, *cells_mode;
    GtkWidget *bar, *cells_bar;
    GtkBox *cell_buttons;
    GtkLabel *cells_hint;

    GPtrArray *tilesets; /* as last listed; they may have left the map, so they are only compared */
    const chf_tileset *tileset;
    gboolean showing; /* the controls are being set from the document */
    gboolean picking; /* the stamp is being set from the grid */
};

G_DEFINE_FINAL_TYPE(UiTilesPanel, ui_tiles_panel, UI_TYPE_PANEL)

/* The ids (uint32_t) in an area of the grid, row after row. */
static GArray *ids_in(UiTilesPanel *self, chf_area area, gboolean with_gaps)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            const uint32_t id = ui_tile_grid_get_id(self->grid, column, row);
            if (with_gaps || id != ED_NO_TILE)
                g_array_append_val(ids, id);
        }
    }
    return ids;
}

/* Cell types */

static const char *cell_name(int cell)
{
    const char *const names[] = {_("empty"),
                                 _("a top-left slope"),
                                 _("a top-right slope"),
                                 _("a bottom-left slope"),
                                 _("a bottom-right slope"),
                                 _("solid")};
    return names[cell];
}

static void show_cells_hint(UiTilesPanel *self)
{
    g_autoptr(GArray) ids = ids_in(self, ui_tile_grid_get_selection(self->grid), FALSE);
    gtk_widget_set_sensitive(GTK_WIDGET(self->cell_buttons), ids->len > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tiles.suggest", ids->len > 0);
    if (ids->len != 1) {
        gtk_label_set_text(self->cells_hint, ids->len == 0 ? _("Select tiles to give them a type")
                                                           : _("Give the selected tiles a type"));
        return;
    }
    EdDocument *document = ui_panel_get_document(self);
    const uint32_t id = g_array_index(ids, uint32_t, 0);
    const chf_cell is = ed_tile_cell(document, self->tileset, id);
    const chf_cell looks = ed_tile_suggest_cell(document, self->tileset, id);
    g_autofree char *hint = is == looks
                                ? g_strdup_printf(_("Tile %u is %s"), id, cell_name((int)is))
                                : g_strdup_printf(_("Tile %u is %s; suggested: %s"), id,
                                                  cell_name((int)is), cell_name((int)looks));
    gtk_label_set_text(self->cells_hint, hint);
}

static void set_cell(GtkWidget *widget, const char *action, GVariant *cell)
{
    UiTilesPanel *self = UI_TILES_PANEL(widget);
    if (self->tileset == NULL)
        return;
    const chf_area area = g_str_equal(action, "tiles.suggest-all")
                              ? ui_tile_grid_get_bounds(self->grid)
                              : ui_tile_grid_get_selection(self->grid);
    g_autoptr(GArray) ids = ids_in(self, area, FALSE);
    const int type = cell != NULL ? g_variant_get_int32(cell) : ED_SUGGESTED_CELL;
    const guint count = ed_tiles_set_cell(ui_panel_get_document(self), self->tileset, ids, type);
    if (cell != NULL && ids->len == 1)
        return;
    g_autofree char *result = g_strdup_printf(
        ngettext("%u tile got another type", "%u tiles got another type", count), count);
    gtk_label_set_text(self->cells_hint, result);
}

static void add_cell_buttons(UiTilesPanel *self)
{
    for (int cell = 0; cell < CHF_CELL_TYPES; cell++) {
        GtkWidget *icon = ui_cell_swatch_new(18, (chf_cell)cell);
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "child", icon, "action-target", g_variant_new_int32(cell),
                         "action-name", "tiles.set-cell", NULL);
        gtk_widget_add_css_class(button, "image-button");
        g_autofree char *name = g_strdup_printf(_("Make it %s"), cell_name(cell));
        gtk_box_append(self->cell_buttons, ui_named(button, name));
    }
}

/* Showing */

static void show_nothing(UiTilesPanel *self)
{
    const chf_tileset *tileset = self->tileset;
    const char *path = tileset == NULL ? NULL : tileset->path ? tileset->path : tileset->image.path;
    g_autofree char *file = g_filename_display_name(path != NULL ? path : "");
    g_autofree char *markup = g_markup_escape_text(file, -1);
    adw_status_page_set_title(self->nothing, tileset == NULL ? _("No Tilesets")
                                             : tileset->state == CHF_TILESET_MISSING
                                                 ? _("The Tileset Is Missing")
                                                 : _("No Tiles Can Be Read"));
    adw_status_page_set_description(
        self->nothing, tileset == NULL ? _("Add one from a picture or a .tsx file") : markup);
    gtk_stack_set_visible_child_name(self->pages, "nothing");
}

static void show_mode(UiTilesPanel *self)
{
    const chf_tileset *tileset = self->tileset;
    const gboolean usable =
        tileset != NULL && tileset->state == CHF_TILESET_USABLE && tileset->tile_count > 0;
    const gboolean has_terrains = usable && tileset->wang_set_count > 0;
    if (!has_terrains && gtk_toggle_button_get_active(self->terrains_mode))
        gtk_toggle_button_set_active(self->tiles_mode, TRUE);
    const gboolean cells = usable && gtk_toggle_button_get_active(self->cells_mode);
    gtk_widget_set_visible(GTK_WIDGET(self->terrains_mode), has_terrains);
    gtk_widget_set_visible(self->bar, usable);
    gtk_widget_set_visible(self->cells_bar, cells);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tiles.remove", tileset != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tiles.zoom",
                                  !gtk_toggle_button_get_active(self->terrains_mode));
    ui_tile_grid_set_shows_cells(self->grid, cells);
    if (cells)
        show_cells_hint(self);
    if (!usable)
        show_nothing(self);
    else
        gtk_stack_set_visible_child_name(
            self->pages, gtk_toggle_button_get_active(self->terrains_mode) ? "terrains" : "tiles");
}

static void show_tileset(UiTilesPanel *self, const chf_tileset *tileset)
{
    EdDocument *document = ui_panel_get_document(self);
    guint position = GTK_INVALID_LIST_POSITION;
    g_ptr_array_find(self->tilesets, tileset, &position);
    self->tileset = tileset;
    self->showing = TRUE;
    gtk_drop_down_set_selected(self->chooser, position);
    self->showing = FALSE;
    ui_tile_grid_show(self->grid, document, tileset);
    ui_terrain_list_fill(self->terrains, document, tileset);
    show_mode(self);
}

static void list_names(UiTilesPanel *self, const chf_map *map)
{
    const guint count = map != NULL ? (guint)map->tileset_count : 0;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = *map->tilesets[i]->name != '\0' ? map->tilesets[i]->name : _("Unnamed");
    self->showing = TRUE;
    ui_drop_down_set_strings(self->chooser, names);
    self->showing = FALSE;
    gtk_widget_set_sensitive(GTK_WIDGET(self->chooser), count > 0);
}

/* Tiles that stand for walls are painted from the palette of cells, so they are the last choice. */
static gboolean is_art(const chf_tileset *tileset)
{
    if (g_ascii_strncasecmp(tileset->name, "collision", strlen("collision")) == 0)
        return FALSE;
    const chf_tile *first = chf_tileset_tile(tileset, 0);
    return tileset->tile_count != CHF_CELL_TYPES - 1 || first == NULL ||
           chf_properties_find(chf_properties_of(first->node), "cell").node == NULL;
}

/* Shows a tileset that was just added, else the one shown before, else the first with art. */
static void list_tilesets(UiTilesPanel *self, gboolean new_map)
{
    EdDocument *document = ui_panel_get_document(self);
    const chf_map *map = document != NULL ? ed_document_get_map(document) : NULL;
    g_autoptr(GPtrArray) old = self->tilesets;
    self->tilesets = g_ptr_array_new();
    const chf_tileset *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; map != NULL && i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        g_ptr_array_add(self->tilesets, (void *)tileset);
        int rank = is_art(tileset);
        if (!new_map && tileset == self->tileset)
            rank = 2;
        else if (!new_map && rank > 0 && !g_ptr_array_find(old, tileset, NULL))
            rank = 3;
        if (rank > best_rank) {
            best = tileset;
            best_rank = rank;
        }
    }
    if (new_map)
        ui_tile_grid_show(self->grid, NULL, NULL);
    list_names(self, map);
    show_tileset(self, best);
}

/* Follows tiles that were picked up from the canvas. */
static void show_stamp(UiTilesPanel *self)
{
    const EdStamp *stamp = ed_toolbox_get_stamp(ui_panel_get_toolbox(self));
    const chf_tile_ref tile = ui_panel_get_tile(self);
    const gboolean single =
        tile.tileset != NULL && ed_stamp_area(stamp).columns == 1 && ed_stamp_area(stamp).rows == 1;
    if (tile.tileset != NULL && tile.tileset != self->tileset)
        show_tileset(self, tile.tileset);
    ui_tile_grid_select(self->grid, single ? tile.id : ED_NO_TILE);
}

static void changed(UiPanel *panel, unsigned what)
{
    UiTilesPanel *self = UI_TILES_PANEL(panel);
    if (what & ED_CHANGED_STRUCTURE)
        list_tilesets(self, (what & ED_CHANGED_MAP) != 0);
    if ((what & UI_CHANGED_STAMP) && !self->picking &&
        !gtk_toggle_button_get_active(self->cells_mode))
        show_stamp(self);
}

/* Input */

static void on_chosen(UiTilesPanel *self)
{
    const guint position = gtk_drop_down_get_selected(self->chooser);
    if (!self->showing && position < self->tilesets->len)
        show_tileset(self, self->tilesets->pdata[position]);
}

static void on_picked(UiTilesPanel *self)
{
    if (gtk_toggle_button_get_active(self->cells_mode)) {
        show_cells_hint(self);
        return;
    }
    const chf_area area = ui_tile_grid_get_selection(self->grid);
    g_autoptr(GArray) ids = ids_in(self, area, TRUE);
    if (g_array_index(ids, uint32_t, 0) == ED_NO_TILE) {
        ui_tile_grid_select(self->grid, ED_NO_TILE);
        return;
    }
    g_autoptr(EdStamp) stamp =
        ed_stamp_new_tiles(ed_document_get_map(ui_panel_get_document(self)), self->tileset,
                           (const uint32_t *)ids->data, area.columns, area.rows);
    self->picking = TRUE;
    ed_toolbox_pick_stamp(ui_panel_get_toolbox(self), stamp);
    self->picking = FALSE;
}

static void on_terrain(UiTilesPanel *self, GtkListBoxRow *row)
{
    ui_terrain_list_pick(row, ui_panel_get_toolbox(self));
}

static void zoom(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *direction)
{
    ui_tile_grid_zoom(UI_TILES_PANEL(widget)->grid, g_variant_get_int32(direction));
}

static void on_remove_answered(const char *id, void *data)
{
    UiTilesPanel *self = data;
    if (g_str_equal(id, "remove") && self->tileset != NULL)
        ed_tileset_remove(ui_panel_get_document(self), self->tileset);
}

static void ask_to_remove(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                          GVariant *parameter G_GNUC_UNUSED)
{
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"remove", _("_Remove"), ADW_RESPONSE_DESTRUCTIVE},
                                    {0}};
    g_autofree char *body =
        g_strdup_printf(_("Every tile and object that uses “%s” is erased with it."),
                        UI_TILES_PANEL(widget)->tileset->name);
    ui_ask(widget, _("Remove the Tileset?"), body, responses, on_remove_answered, widget, NULL);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(UI_TILES_PANEL(object)->tilesets);
    G_OBJECT_CLASS(ui_tiles_panel_parent_class)->finalize(object);
}

static void ui_tiles_panel_class_init(UiTilesPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    UI_PANEL_CLASS(class)->changed = changed;
    gtk_widget_class_install_action(widget, "tiles.zoom", "i", zoom);
    gtk_widget_class_install_action(widget, "tiles.set-cell", "i", set_cell);
    gtk_widget_class_install_action(widget, "tiles.suggest", NULL, set_cell);
    gtk_widget_class_install_action(widget, "tiles.suggest-all", NULL, set_cell);
    gtk_widget_class_install_action(widget, "tiles.remove", NULL, ask_to_remove);
    g_type_ensure(UI_TYPE_TILE_GRID);
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/panels/tiles-panel.ui");
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, chooser);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, pages);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, grid);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, terrains);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, nothing);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, tiles_mode);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, terrains_mode);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, cells_mode);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, bar);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, cells_bar);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, cell_buttons);
    gtk_widget_class_bind_template_child(widget, UiTilesPanel, cells_hint);
    gtk_widget_class_bind_template_callback(widget, on_chosen);
    gtk_widget_class_bind_template_callback(widget, on_picked);
    gtk_widget_class_bind_template_callback(widget, on_terrain);
    gtk_widget_class_bind_template_callback(widget, show_mode);
}

static void ui_tiles_panel_init(UiTilesPanel *self)
{
    self->tilesets = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_named(GTK_WIDGET(self->chooser), _("Tileset"));
    ui_drop_down_ellipsize(self->chooser);
    add_cell_buttons(self);
    show_mode(self);
}

GtkWidget *ui_tiles_panel_new(EdToolbox *toolbox)
{
    return ui_panel_new(UI_TYPE_TILES_PANEL, toolbox);
}

void ui_tiles_panel_set_document(UiTilesPanel *self, EdDocument *document)
{
    ui_panel_set_document(UI_PANEL(self), document);
}
