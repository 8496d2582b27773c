#include "window/palette.h"

#include "app/commands.h"
#include "app/menus.h"
#include "draw/cell.h"
#include "draw/markers.h"

#include <adwaita.h>
#include <chamfer/tmx/classes.h>
#include <glib/gi18n-lib.h>

#define COLUMNS 4
#define CELL_PICTURE 26 /* widget px */
#define OBJECT_PICTURE 22

static gboolean is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static void draw_cell(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                      void *cell)
{
    ed_draw_cell(cr, GPOINTER_TO_INT(cell), (EdBox){0, 0, width, height}, is_dark());
}

/* A little wall with its corners cut. */
static void draw_auto(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                      void *data G_GNUC_UNUSED)
{
    static const chf_cell cells[2][2] = {{CHF_EMPTY, CHF_BOTTOM_RIGHT},
                                         {CHF_BOTTOM_RIGHT, CHF_SOLID}};

    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            const EdBox box = {column * width / 2.0, row * height / 2.0, width / 2.0, height / 2.0};
            ed_draw_cell(cr, cells[row][column], box, is_dark());
        }
    }
}

static void draw_preset(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width,
                        int height G_GNUC_UNUSED, void *preset)
{
    ed_draw_preset_icon(cr, preset, width, is_dark());
}

static GtkWidget *picture_new(int size, GtkDrawingAreaDrawFunc draw, const void *subject)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, (void *)subject, NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
    return area;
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

static void add_cells(GtkGrid *grid)
{
    gtk_widget_add_css_class(GTK_WIDGET(grid), "cells");
    gtk_grid_attach(grid,
                    cell_button_new(picture_new(CELL_PICTURE, draw_auto, NULL), _("Auto"), "auto"),
                    0, 0, 3, 1);
    for (int cell = 0; cell < CHF_CELL_TYPES; cell++) {
        const char digit[] = {(char)('0' + cell), '\0'};
        GtkWidget *picture = picture_new(CELL_PICTURE, draw_cell, GINT_TO_POINTER(cell));

        gtk_grid_attach(grid, cell_button_new(picture, digit, digit), cell % 3, 1 + cell / 3, 1, 1);
    }
}

static void add_brush(GtkGrid *grid, EdToolbox *toolbox)
{
    static const char *const options[] = {"filled", "random", "mirror-x", "mirror-y"};
    GtkWidget *size = gtk_spin_button_new_with_range(1, ED_MAX_BRUSH_SIZE, 1);

    ui_name_control(size, _("Brush Size, in Cells ([ and ])"));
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
    if (ed_toolbox_get_tool(toolbox) == ED_TOOL_PLACE)
        gtk_widget_remove_css_class(objects, "resting");
    else
        gtk_widget_add_css_class(objects, "resting");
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
        GtkWidget *picture = picture_new(OBJECT_PICTURE, draw_preset, &presets[i]);
        GtkWidget *button =
            button_new(GTK_TYPE_TOGGLE_BUTTON, picture, "win.placing", presets[i].name);
        g_autofree char *tooltip =
            g_strdup_printf("%s\n%s", _(presets[i].label), _(presets[i].description));

        ui_name_control(button, _(presets[i].label));
        gtk_widget_set_tooltip_text(button, tooltip);
        put(grid, i, button);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        GtkWidget *button = button_new(GTK_TYPE_TOGGLE_BUTTON, icon_new(shapes[i].name),
                                       "win.placing", shapes[i].name);

        ui_name_control(button, _(shapes[i].label));
        put(grid, count++, button);
    }

    g_autoptr(GMenuModel) menu = ui_snap_menu_new();
    GtkWidget *snap = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Snap"), "menu-model", menu,
                                   "has-frame", FALSE, NULL);
    ui_name_control(snap, _("What Objects Snap To"));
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
    add_cells(add_section(column, _("Cells")));
    add_brush(add_section(column, _("Brush")), toolbox);
    add_objects(add_section(column, _("Objects")), toolbox);
    add_probe(add_section(column, _("Probe")));
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand",
                        FALSE, "child", column, NULL);
}
