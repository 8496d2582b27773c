#include "panels/layers-panel.h"

#include "document/layers.h"
#include "panels/layer-row.h"

#include <glib/gi18n.h>

struct _UiLayersPanel {
    UiPanel parent;
    GtkListView *list;
    GtkLabel *source;
    GtkMenuButton *source_button;
    GtkRange *opacity;
    GtkPopover *popover;

    GPtrArray *layers; /* those that are listed, top first; NULL is the walls without a layer */
    GListStore *model; /* a blank item for each: a row finds its layer by its position */
    GtkSingleSelection *selection;
    GPtrArray *items;   /* the GtkListItems that are bound */
    GHashTable *folded; /* of groups; they may have left the map, so they are only compared */
    gboolean showing;   /* the controls are being set from the document */
};

G_DEFINE_FINAL_TYPE(UiLayersPanel, ui_layers_panel, UI_TYPE_PANEL)

static void show_row(UiLayersPanel *self, GtkListItem *item)
{
    const guint position = gtk_list_item_get_position(item);
    const chf_layer *layer = position < self->layers->len ? self->layers->pdata[position] : NULL;
    ui_layer_row_show(UI_LAYER_ROW(gtk_list_item_get_child(item)), ui_panel_get_document(self),
                      layer, g_hash_table_contains(self->folded, layer));
}

static gboolean is_folded_away(UiLayersPanel *self, const chf_layer *layer)
{
    for (const chf_layer *group = layer->parent; group != NULL; group = group->parent) {
        if (g_hash_table_contains(self->folded, group))
            return TRUE;
    }
    return FALSE;
}

static void list_layers(UiLayersPanel *self, EdDocument *document)
{
    g_ptr_array_set_size(self->layers, 0);
    if (document != NULL) {
        if (ed_document_get_collision_layer(document) == NULL)
            g_ptr_array_add(self->layers, NULL);
        g_autoptr(GPtrArray) all = ed_layers_from_top(ed_document_get_map(document));
        for (guint i = 0; i < all->len; i++) {
            if (!is_folded_away(self, all->pdata[i]))
                g_ptr_array_add(self->layers, all->pdata[i]);
        }
    }

    const guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->model));
    const guint kept = MIN(listed, self->layers->len);
    g_autoptr(GPtrArray) blanks = g_ptr_array_new_with_free_func(g_object_unref);
    while (kept + blanks->len < self->layers->len)
        g_ptr_array_add(blanks, g_object_new(G_TYPE_OBJECT, NULL));
    if (listed != self->layers->len)
        g_list_store_splice(self->model, kept, listed - kept, blanks->pdata, blanks->len);
    for (guint i = 0; i < self->items->len; i++)
        show_row(self, self->items->pdata[i]);
}

static char *describe_source(const chf_collision *walls)
{
    if (walls == NULL || chf_collision_get_source(walls) == CHF_COLLISION_NONE)
        return g_strdup(_("Nothing makes a wall yet"));
    const chf_layer *layer = chf_collision_layer(walls);
    g_autofree char *source = layer != NULL
                                  ? g_strdup_printf(_("Walls from the layer “%s”"), layer->name)
                                  : g_strdup(_("Walls from collision shapes"));
    const size_t inexact = chf_collision_inexact_cells(walls);
    if (inexact == 0)
        return g_steal_pointer(&source);
    return g_strdup_printf(
        ngettext("%s; %zu cell is not exact", "%s; %zu cells are not exact", inexact), source,
        inexact);
}

static void show_source(UiLayersPanel *self, EdDocument *document)
{
    const chf_collision *walls = document != NULL ? ed_document_get_collision(document) : NULL;
    g_autofree char *text = describe_source(walls);
    g_autofree char *details = walls != NULL ? chf_collision_describe(walls) : NULL;
    gtk_label_set_text(self->source, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->source), details);
}

static void show(UiLayersPanel *self, gboolean reveal)
{
    EdDocument *document = ui_panel_get_document(self);
    const chf_layer *current = document != NULL ? ed_document_get_current_layer(document) : NULL;
    for (const chf_layer *layer = current; reveal && layer != NULL; layer = layer->parent)
        g_hash_table_remove(self->folded, layer->parent);

    self->showing = TRUE;
    list_layers(self, document);
    guint position = GTK_INVALID_LIST_POSITION;
    const gboolean listed = g_ptr_array_find(self->layers, current, &position);
    reveal |= position != gtk_single_selection_get_selected(self->selection);
    gtk_single_selection_set_selected(self->selection, position);
    if (listed && reveal)
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
    gtk_widget_set_sensitive(GTK_WIDGET(self->opacity), current != NULL);
    gtk_range_set_value(self->opacity, current != NULL ? current->own.opacity : 1);
    show_source(self, document);
    self->showing = FALSE;
}

static void changed(UiPanel *panel, unsigned what)
{
    UiLayersPanel *self = UI_LAYERS_PANEL(panel);
    if (what & ED_CHANGED_MAP)
        g_hash_table_remove_all(self->folded);
    if (what & (ED_CHANGED_STRUCTURE | UI_CHANGED_CURRENT_LAYER))
        show(self, (what & (ED_CHANGED_MAP | UI_CHANGED_CURRENT_LAYER)) != 0);
    else if (what & ED_CHANGED_OBJECTS)
        show_source(self, ui_panel_get_document(self));
}

static void on_selected(UiLayersPanel *self)
{
    const guint position = gtk_single_selection_get_selected(self->selection);
    if (!self->showing && position < self->layers->len)
        ed_document_set_current_layer(ui_panel_get_document(self), self->layers->pdata[position]);
    else if (!self->showing)
        show(self, FALSE);
}

static void on_opacity(UiLayersPanel *self)
{
    EdDocument *document = ui_panel_get_document(self);
    if (!self->showing && document != NULL && ed_document_get_current_layer(document) != NULL)
        ed_layer_set_opacity(document, ed_document_get_current_layer(document),
                             gtk_range_get_value(self->opacity));
}

static void on_activate(UiLayersPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.layer-rename", NULL);
}

static void on_fold(UiLayersPanel *self, const chf_layer *group)
{
    if (!g_hash_table_remove(self->folded, group))
        g_hash_table_add(self->folded, (void *)group);
    EdDocument *document = ui_panel_get_document(self);
    const chf_layer *current = ed_document_get_current_layer(document);
    if (current != NULL && is_folded_away(self, current))
        ed_document_set_current_layer(document, group);
    show(self, FALSE);
}

static void on_menu(UiLayersPanel *self, double x, double y, GtkWidget *row)
{
    gtk_widget_translate_coordinates(row, gtk_widget_get_parent(GTK_WIDGET(self->popover)), x, y,
                                     &x, &y);
    gtk_popover_set_pointing_to(self->popover, &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(self->popover);
}

static void on_setup(UiLayersPanel *self, GtkListItem *item)
{
    GtkWidget *row = g_object_new(UI_TYPE_LAYER_ROW, NULL);
    g_signal_connect_swapped(row, "fold", G_CALLBACK(on_fold), self);
    g_signal_connect_swapped(row, "menu", G_CALLBACK(on_menu), self);
    gtk_list_item_set_child(item, row);
}

static void on_bind(UiLayersPanel *self, GtkListItem *item)
{
    g_ptr_array_add(self->items, item);
    show_row(self, item);
}

static void on_unbind(UiLayersPanel *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->items, item);
    ui_layer_row_show(UI_LAYER_ROW(gtk_list_item_get_child(item)), NULL, NULL, FALSE);
}

static void on_walls_chosen(GSimpleAction *action, GVariant *index, void *panel)
{
    EdDocument *document = ui_panel_get_document(panel);
    const chf_map *map = ed_document_get_map(document);
    const guint32 i = g_variant_get_uint32(index);
    g_simple_action_set_state(action, index);
    if (i < map->layer_count && map->layers[i]->kind == CHF_LAYER_TILES)
        ed_layer_use_as_walls(document, map->layers[i]);
}

/* Lists the tile layers, each time that the menu opens. */
static void fill_source_menu(GtkMenuButton *button, void *panel)
{
    EdDocument *document = ui_panel_get_document(panel);
    const chf_map *map = ed_document_get_map(document);
    g_autoptr(GMenu) layers = g_menu_new();
    guint32 chosen = G_MAXUINT32;
    for (guint32 i = 0; i < map->layer_count; i++) {
        if (map->layers[i]->kind != CHF_LAYER_TILES)
            continue;
        g_autoptr(GString) label = g_string_new(map->layers[i]->name);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "walls.layer", "u", i);
        g_menu_prepend_item(layers, item);
        if (map->layers[i] == ed_document_get_collision_layer(document))
            chosen = i;
    }
    if (g_menu_model_get_n_items(G_MENU_MODEL(layers)) == 0)
        g_menu_append(layers, _("Painting a wall adds a tile layer"), "walls.none");

    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("layer", G_VARIANT_TYPE_UINT32, g_variant_new_uint32(chosen));
    g_signal_connect(action, "change-state", G_CALLBACK(on_walls_chosen), panel);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(GTK_WIDGET(button), "walls", G_ACTION_GROUP(actions));
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, _("Take the Walls From"), G_MENU_MODEL(layers));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void finalize(GObject *object)
{
    UiLayersPanel *self = UI_LAYERS_PANEL(object);
    g_ptr_array_unref(self->layers);
    g_ptr_array_unref(self->items);
    g_hash_table_unref(self->folded);
    G_OBJECT_CLASS(ui_layers_panel_parent_class)->finalize(object);
}

static void ui_layers_panel_class_init(UiLayersPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    UI_PANEL_CLASS(class)->changed = changed;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/panels/layers-panel.ui");
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, list);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, source);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, source_button);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, opacity);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, popover);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, model);
    gtk_widget_class_bind_template_child(widget, UiLayersPanel, selection);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, on_opacity);
    gtk_widget_class_bind_template_callback(widget, on_activate);
    gtk_widget_class_bind_template_callback(widget, on_setup);
    gtk_widget_class_bind_template_callback(widget, on_bind);
    gtk_widget_class_bind_template_callback(widget, on_unbind);
}

static void ui_layers_panel_init(UiLayersPanel *self)
{
    self->layers = g_ptr_array_new();
    self->items = g_ptr_array_new();
    self->folded = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->source_button, fill_source_menu, self, NULL);
}

GtkWidget *ui_layers_panel_new(EdToolbox *toolbox)
{
    return ui_panel_new(UI_TYPE_LAYERS_PANEL, toolbox);
}

void ui_layers_panel_set_document(UiLayersPanel *self, EdDocument *document)
{
    ui_panel_set_document(UI_PANEL(self), document);
}
