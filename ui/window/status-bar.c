#include "window/status-bar.h"

#include "dialogs/work-row.h"

#include <chamfer/grid.h>
#include <glib/gi18n-lib.h>
#include <math.h>

struct _UiStatusBar {
    AdwBin parent;
    GtkInscription *place, *hint;
    GtkLabel *layer, *probe, *zoom;
    GtkBox *works;
};

G_DEFINE_FINAL_TYPE(UiStatusBar, ui_status_bar, ADW_TYPE_BIN)

void ui_status_bar_show_place(UiStatusBar *self, EdDocument *document, const EdPoint *pointer)
{
    static const char *const signs[CHF_CELL_TYPES] = {"", "◤", "◥", "◣", "◢", "■"};
    g_autofree char *text = NULL;

    if (pointer != NULL) {
        const chf_map *map = ed_document_get_map(document);
        const chf_area cell = ed_box_area((EdBox){floor(pointer->x), floor(pointer->y), 1, 1},
                                          map->cell_width, map->cell_height);
        const chf_cell type =
            chf_area_contains(map->bounds, cell.column, cell.row)
                ? chf_grid_get(ed_document_get_grid(document), cell.column, cell.row)
                : CHF_EMPTY;
        text = g_strdup_printf(_("cell %d, %d %s"), cell.column, cell.row, signs[type]);
    } else {
        const chf_area bounds = ed_document_get_map(document)->bounds;
        text = g_strdup_printf(_("%d × %d cells"), bounds.columns, bounds.rows);
    }
    gtk_inscription_set_text(self->place, text);

    const chf_layer *layer = ed_document_get_current_layer(document);
    g_autofree char *on = g_strdup_printf(_("on %s"), layer != NULL ? layer->name : _("Walls"));
    gtk_label_set_text(self->layer, g_strdelimit(on, "\r\n", ' '));
}

void ui_status_bar_clear(UiStatusBar *self)
{
    gtk_inscription_set_text(self->place, NULL);
    gtk_label_set_text(self->layer, NULL);
    gtk_inscription_set_text(self->hint, NULL);
    ui_status_bar_show_probe(self, "");
    ui_status_bar_show_zoom(self, 1);
}

void ui_status_bar_show_probe(UiStatusBar *self, const char *text)
{
    gtk_label_set_text(self->probe, text);
    gtk_widget_set_visible(GTK_WIDGET(self->probe), *text != '\0');
}

void ui_status_bar_show_hint(UiStatusBar *self, const char *text)
{
    gtk_inscription_set_text(self->hint, text);
}

void ui_status_bar_show_zoom(UiStatusBar *self, double zoom)
{
    g_autofree char *text = g_strdup_printf(zoom < 0.1 ? "%.2g%%" : "%.0f%%", zoom * 100);

    if (!g_str_equal(text, gtk_label_get_text(self->zoom)))
        gtk_label_set_text(self->zoom, text);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ui_status_bar_parent_class)->root(widget);
    ui_work_set_place(GTK_WINDOW(gtk_widget_get_root(widget)), UI_STATUS_BAR(widget)->works);
}

static void unroot(GtkWidget *widget)
{
    ui_work_set_place(GTK_WINDOW(gtk_widget_get_root(widget)), NULL);
    GTK_WIDGET_CLASS(ui_status_bar_parent_class)->unroot(widget);
}

static void ui_status_bar_class_init(UiStatusBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    widget->root = root;
    widget->unroot = unroot;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/window/status-bar.ui");
    gtk_widget_class_bind_template_child(widget, UiStatusBar, place);
    gtk_widget_class_bind_template_child(widget, UiStatusBar, layer);
    gtk_widget_class_bind_template_child(widget, UiStatusBar, probe);
    gtk_widget_class_bind_template_child(widget, UiStatusBar, hint);
    gtk_widget_class_bind_template_child(widget, UiStatusBar, works);
    gtk_widget_class_bind_template_child(widget, UiStatusBar, zoom);
}

static void ui_status_bar_init(UiStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
