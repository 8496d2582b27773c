#include "panels/terrain-list.h"

#include "dialogs/controls.h"
#include "draw/ink.h"
#include "draw/pictures.h"
#include "panels/swatch.h"

#include <glib/gi18n.h>

#define SWATCH 26

typedef struct {
    EdDocument *document;
    const chf_tileset *tileset;
    int set, color; /* as ed_toolbox_pick_terrain() counts them */
} Terrain;

/* The tile that stands for a colour: the one named, or else the one that has most of it. */
static int64_t sample_tile(const chf_wang_set *set, int color)
{
    int64_t best = set->colors[color - 1].tile_id;
    int most = best >= 0 ? G_MAXINT : 0;
    for (size_t i = 0; i < set->tile_count; i++) {
        int count = 0;
        for (size_t side = 0; side < G_N_ELEMENTS(set->tiles[i].colors); side++)
            count += set->tiles[i].colors[side] == color;
        if (count > most) {
            most = count;
            best = set->tiles[i].tile_id;
        }
    }
    return best;
}

static void draw_swatch(cairo_t *cr, const EdView *view, const void *subject)
{
    const Terrain *terrain = subject;
    const chf_wang_set *set = &terrain->tileset->wang_sets[terrain->set];
    const chf_color color = set->colors[terrain->color - 1].color;
    ed_set_colour(cr, (EdColour){color.red / 255.0, color.green / 255.0, color.blue / 255.0, 1});
    const int64_t id = sample_tile(set, terrain->color);
    cairo_rectangle(cr, 0, 0, id >= 0 ? 4 : view->width, view->height);
    cairo_fill(cr);
    if (id < 0)
        return;
    const chf_tile_ref tile = {terrain->tileset, chf_tileset_tile(terrain->tileset, (uint32_t)id),
                               (uint32_t)id, 0};
    ed_draw_tile_fitted(cr, ed_document_get_pictures(terrain->document), tile,
                        (EdBox){view->width - SWATCH, 0, SWATCH, SWATCH});
}

static GtkWidget *row_new(Terrain terrain)
{
    const chf_wang_set *set = &terrain.tileset->wang_sets[terrain.set];
    const char *given = set->colors[terrain.color - 1].name;
    g_autofree char *name =
        *given != '\0' ? g_strdup(given) : g_strdup_printf(_("Terrain %d"), terrain.color);
    Terrain *kept = g_memdup2(&terrain, sizeof terrain);

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    gtk_box_append(box, ui_swatch_new(SWATCH + 6, SWATCH, draw_swatch, kept));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", name, "hexpand", TRUE, "xalign", 0.0F,
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", set->name, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "css-classes",
                                     (const char *[]){"dim-label", "caption", NULL}, NULL));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text",
                                  _("Paint with this terrain (T)"), NULL);
    ui_set_accessible_name(row, name);
    g_object_set_data_full(G_OBJECT(row), "terrain", kept, g_free);
    return row;
}

void ui_terrain_list_fill(GtkListBox *list, EdDocument *document, const chf_tileset *tileset)
{
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(list);
    const Terrain *old = selected != NULL ? g_object_get_data(G_OBJECT(selected), "terrain") : NULL;
    const int index =
        old != NULL && old->tileset == tileset ? gtk_list_box_row_get_index(selected) : -1;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0)) != NULL;)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    for (int set = 0; tileset != NULL && set < (int)tileset->wang_set_count; set++) {
        for (int color = 1; color <= (int)tileset->wang_sets[set].color_count; color++)
            gtk_list_box_append(list, row_new((Terrain){document, tileset, set, color}));
    }
    if (index >= 0)
        gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, index));
}

void ui_terrain_list_pick(GtkListBoxRow *row, EdToolbox *toolbox)
{
    const Terrain terrain = *(const Terrain *)g_object_get_data(G_OBJECT(row), "terrain");
    ed_toolbox_pick_terrain(toolbox, terrain.tileset, terrain.set, terrain.color);
}
