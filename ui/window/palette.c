#include "window/palette.h"

#include "app/menus.h"
#include "dialogs/controls.h"
#include "draw/cell.h"
#include "draw/markers.h"
#include "panels/swatch.h"

#include <chamfer/tmx/classes.h>
#include <glib/gi18n-lib.h>

#define COLUMNS 4
#define CELL_PICTURE 26 /* widget px */
#define OBJECT_PICTURE 22

/* A little wall with its corners cut. */
static void draw_auto(cairo_t *cr, const EdView *view, const void *subject G_GNUC_UNUSED)
{
    static const chf_cell cells[2][2] = {{CHF_EMPTY, CHF_BOTTOM_RIGHT},
                                         {CHF_BOTTOM_RIGHT, CHF_SOLID}};
    const double half = view->width / 2.0;

    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++)
            ed_draw_cell(cr, cells[row][column], (EdBox){column * half, row * half, half, half},
                         view->dark);
    }
}

static void draw_preset(cairo_t *cr, const EdView *view, const void *preset)
{
    ed_draw_preset_icon(cr, preset, view->width, view->dark);
}

static GtkWidget *icon_new(const char *name)
{
    g_autofree char *icon = g_strdup_printf("chamfer-%s-symbolic", name);

    return gtk_image_new_from_icon_name(icon);
}

/* A button for `action`, with the string `target` if that is not NULL. */
static GtkWidget *button_new(GType type, GtkWidget *child, const char *action, const char *target)
{
    GtkWidget *button =
        g_object_new(type, "child", child, "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    if (target != NULL)
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

static GtkGrid *add_section(GtkBox *column, const char *title)
{
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 1,
                                   "column-spacing", 1, NULL);

    gtk_widget_add_css_class(heading, "caption-heading");
    gtk_widget_add_css_class(heading, "dim-label");
    gtk_box_append(column, heading);
    gtk_box_append(column, grid);
    return GTK_GRID(grid);
}

static void put(GtkGrid *grid, size_t index, GtkWidget *button)
{
    gtk_grid_attach(grid, button, (int)(index % COLUMNS), (int)(index / COLUMNS), 1, 1);
}

static void add_tools(GtkGrid *grid)
{
    static const char *const tools[] = {"brush",  "eraser",    "fill",    "terrain",
                                        "line",   "rectangle", "ellipse", "probe",
                                        "select", "wand",      "same",    "objects"};

    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        put(grid, i, button_new(GTK_TYPE_TOGGLE_BUTTON, icon_new(tools[i]), "win.tool", tools[i]));
}

static GtkWidget *cell_button_new(GtkWidget *picture, const char *label, const char *target)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 3, "halign", GTK_ALIGN_CENTER, NULL);

    gtk_box_append(box, picture);
    gtk_box_append(box, gtk_label_new(label));
    return button_new(GTK_TYPE_TOGGLE_BUTTON, GTK_WIDGET(box), "win.cell", target);
}

/* The chosen cell stands out only while it is what a stroke would paint. */
static void follow_hand(EdToolbox *toolbox, GParamSpec *spec G_GNUC_UNUSED, GtkWidget *cells)
{
    g_autoptr(EdDocument) document = NULL;

    g_object_get(toolbox, "document", &document, NULL);
    ui_set_css_class(cells, "resting",
                     document == NULL || !ed_document_is_on_walls(document) ||
                         ed_toolbox_get_stamp(toolbox) != NULL);
}

static void add_cells(GtkGrid *grid, EdToolbox *toolbox)
{
    GtkWidget *wall = ui_swatch_new(CELL_PICTURE, CELL_PICTURE, draw_auto, NULL);

    gtk_widget_add_css_class(GTK_WIDGET(grid), "cells");
    g_signal_connect_object(toolbox, "notify", G_CALLBACK(follow_hand), grid, 0);
    gtk_grid_attach(grid, cell_button_new(wall, _("Auto"), "auto"), 0, 0, 3, 1);
    for (int cell = 0; cell < CHF_CELL_TYPES; cell++) {
        const char digit[] = {(char)('0' + cell), '\0'};
        GtkWidget *picture = ui_cell_swatch_new(CELL_PICTURE, (chf_cell)cell);

        gtk_grid_attach(grid, cell_button_new(picture, digit, digit), cell % 3, 1 + cell / 3, 1, 1);
    }
}

static void add_brush(GtkGrid *grid, EdToolbox *toolbox)
{
    static const char *const options[] = {"filled", "random", "mirror-x", "mirror-y"};
    GtkWidget *size = gtk_spin_button_new_with_range(1, ED_MAX_BRUSH_SIZE, 1);

    ui_named(size, _("Brush Size, in Cells ([ and ])"));
    gtk_widget_set_focus_on_click(size, FALSE);
    g_object_bind_property(toolbox, "brush-size", size, "value",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    gtk_grid_attach(grid, size, 0, 0, COLUMNS, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *action = g_strconcat("win.", options[i], NULL);
        put(grid, COLUMNS + i,
            button_new(GTK_TYPE_TOGGLE_BUTTON, icon_new(options[i]), action, NULL));
    }
}

/* What is to be placed stands out only while the place tool is in hand. */
static void follow_tool(EdToolbox *toolbox, GParamSpec *spec G_GNUC_UNUSED, GtkWidget *objects)
{
    ui_set_css_class(objects, "resting", ed_toolbox_get_tool(toolbox) != ED_TOOL_PLACE);
}

static void add_objects(GtkGrid *grid, EdToolbox *toolbox)
{
    static const struct {
        const char *name, *label;
    } shapes[] = {
        {"rectangle", N_("Rectangle Object")}, {"ellipse", N_("Ellipse Object")},
        {"point", N_("Point Object")},         {"polyline", N_("Polyline, or a Route")},
        {"polygon", N_("Polygon Object")},     {"tile", N_("Tile Object")},
    };
    size_t count;
    const chf_preset *presets = chf_presets(&count);

    for (size_t i = 0; i < count; i++) {
        GtkWidget *picture =
            ui_swatch_new(OBJECT_PICTURE, OBJECT_PICTURE, draw_preset, &presets[i]);
        GtkWidget *button =
            button_new(GTK_TYPE_TOGGLE_BUTTON, picture, "win.placing", presets[i].name);
        g_autofree char *tooltip =
            g_strdup_printf("%s\n%s", _(presets[i].label), _(presets[i].description));

        ui_named(button, _(presets[i].label));
        gtk_widget_set_tooltip_text(button, tooltip);
        put(grid, i, button);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        GtkWidget *button = button_new(GTK_TYPE_TOGGLE_BUTTON, icon_new(shapes[i].name),
                                       "win.placing", shapes[i].name);

        ui_named(button, _(shapes[i].label));
        put(grid, count++, button);
    }

    g_autoptr(GMenuModel) menu = ui_snap_menu_new();
    GtkWidget *snap = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Snap"), "menu-model", menu,
                                   "has-frame", FALSE, NULL);
    ui_named(snap, _("What Objects Snap To"));
    gtk_grid_attach(grid, snap, (int)(count % COLUMNS), (int)(count / COLUMNS),
                    COLUMNS - (int)(count % COLUMNS), 1);
    g_signal_connect_object(toolbox, "notify::tool", G_CALLBACK(follow_tool), grid, 0);
    follow_tool(toolbox, NULL, GTK_WIDGET(grid));
}

static void add_probe(GtkGrid *grid)
{
    put(grid, 0, button_new(GTK_TYPE_TOGGLE_BUTTON, icon_new("pin"), "win.pin-probe", NULL));
    gtk_grid_attach(grid,
                    button_new(GTK_TYPE_BUTTON, gtk_label_new(_("Keep")), "win.keep-probe", NULL),
                    1, 0, 2, 1);
    put(grid, 3,
        button_new(GTK_TYPE_BUTTON, gtk_image_new_from_icon_name("edit-clear-symbolic"),
                   "win.clear-probe", NULL));
}

GtkWidget *ui_palette_new(EdToolbox *toolbox)
{
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

    gtk_widget_add_css_class(GTK_WIDGET(column), "palette");
    add_tools(add_section(column, _("Tools")));
    add_cells(add_section(column, _("Cells")), toolbox);
    add_brush(add_section(column, _("Brush")), toolbox);
    add_objects(add_section(column, _("Objects")), toolbox);
    add_probe(add_section(column, _("Probe")));
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand",
                        FALSE, "child", column, NULL);
}
