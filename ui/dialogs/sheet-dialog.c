#include "dialogs/sheet-dialog.h"

#include "dialogs/dialog.h"
#include "dialogs/prompts.h"
#include "dialogs/thumbnail.h"
#include "document/tilesets.h"
#include "draw/ink.h"
#include "draw/pictures.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(UiSheetDialog, ui_sheet_dialog, UI, SHEET_DIALOG, UiDialog)

struct _UiSheetDialog {
    UiDialog parent;
    GtkDrawingArea *preview;
    GtkEditable *name;
    GtkSpinButton *tile_width, *tile_height, *margin, *spacing;
    GtkSwitch *keyed;
    AdwBin *key_bin;
    GtkLabel *status;

    EdDocument *document;
    EdPictures *pictures; /* its own, so that the colour keys tried are not kept */
    char *path;
    chf_color key;
};

G_DEFINE_FINAL_TYPE(UiSheetDialog, ui_sheet_dialog, UI_TYPE_DIALOG)

static EdBitmap picture(UiSheetDialog *self)
{
    const chf_image image = {.path = self->path,
                             .has_color_key = gtk_switch_get_active(self->keyed),
                             .color_key = self->key};
    return ed_pictures_image(self->pictures, &image);
}

static chf_sheet read_sheet(UiSheetDialog *self)
{
    const EdBitmap bitmap = picture(self);
    return (chf_sheet){
        .name = gtk_editable_get_text(self->name),
        .picture = self->path,
        .picture_width = bitmap.width,
        .picture_height = bitmap.height,
        .tile_width = gtk_spin_button_get_value_as_int(self->tile_width),
        .tile_height = gtk_spin_button_get_value_as_int(self->tile_height),
        .margin = gtk_spin_button_get_value_as_int(self->margin),
        .spacing = gtk_spin_button_get_value_as_int(self->spacing),
        .color_key = gtk_switch_get_active(self->keyed) ? &self->key : NULL,
    };
}

static chf_area tiles_of(const chf_sheet *sheet)
{
    return (chf_area){
        0, 0,
        chf_tiles_along(sheet->picture_width, sheet->tile_width, sheet->margin, sheet->spacing),
        chf_tiles_along(sheet->picture_height, sheet->tile_height, sheet->margin, sheet->spacing)};
}

/* Of a large sheet it shows the top-left corner, so that the cuts can be judged. */
static void draw_preview(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                         int height G_GNUC_UNUSED, void *data)
{
    const EdBitmap bitmap = picture(data);
    if (bitmap.pixels == NULL)
        return;
    const chf_sheet sheet = read_sheet(data);
    const int across = sheet.tile_width + sheet.spacing;
    const int down = sheet.tile_height + sheet.spacing;
    const EdBox shown = {0, 0, MIN(bitmap.width, sheet.margin + 16 * across),
                         MIN(bitmap.height, sheet.margin + 8 * down)};
    const EdView view = ui_view_fitting(GTK_WIDGET(area), shown);
    ed_path_box(cr, &view, shown);
    cairo_clip(cr);
    ed_set_ink(cr, &view, ED_INK_FLOOR, 1);
    cairo_paint(cr);
    ed_draw_bitmap(cr, bitmap,
                   ed_view_box_to_widget(&view, (EdBox){0, 0, bitmap.width, bitmap.height}), 1);

    const chf_area tiles = tiles_of(&sheet);
    for (int row = 0; row < MIN(tiles.rows, 8); row++) {
        for (int column = 0; column < MIN(tiles.columns, 16); column++) {
            const EdBox box = ed_view_box_to_widget(
                &view, (EdBox){sheet.margin + column * across, sheet.margin + row * down,
                               sheet.tile_width, sheet.tile_height});
            cairo_rectangle(cr, box.x + 0.5, box.y + 0.5, box.width, box.height);
        }
    }
    ed_set_ink(cr, &view, ED_INK_ACCENT, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void update(UiSheetDialog *self)
{
    if (self->document == NULL)
        return;
    const chf_sheet sheet = read_sheet(self);
    const chf_area tiles = tiles_of(&sheet);
    g_autofree char *summary =
        g_strdup_printf(_("%d × %d tiles in a picture of %d × %d px"), tiles.columns, tiles.rows,
                        sheet.picture_width, sheet.picture_height);
    g_autoptr(GError) error = NULL;
    if (chf_area_is_empty(tiles))
        g_set_error(&error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("No such tile fits in a picture of %d × %d px"), sheet.picture_width,
                    sheet.picture_height);
    ui_dialog_set_status(UI_DIALOG(self), self->status, summary, error);
    gtk_widget_set_sensitive(GTK_WIDGET(self->key_bin), sheet.color_key != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
}

static void on_key_picked(UiSheetDialog *self, GtkWidget *button)
{
    self->key = ui_color_button_get(button);
    self->key.alpha = 0xff;
    ed_pictures_reload(self->pictures);
    update(self);
}

static void on_accept(UiSheetDialog *self)
{
    const chf_sheet sheet = read_sheet(self);
    g_autoptr(GError) error = NULL;
    if (ed_tileset_add_sheet(self->document, &sheet, &error) != NULL)
        gtk_window_destroy(GTK_WINDOW(self));
    else
        ui_dialog_set_status(UI_DIALOG(self), self->status, NULL, error);
}

static void dispose(GObject *object)
{
    UiSheetDialog *self = UI_SHEET_DIALOG(object);
    g_clear_object(&self->document);
    g_clear_pointer(&self->pictures, ed_pictures_free);
    g_clear_pointer(&self->path, g_free);
    G_OBJECT_CLASS(ui_sheet_dialog_parent_class)->dispose(object);
}

static void ui_sheet_dialog_class_init(UiSheetDialogClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/dialogs/sheet-dialog.ui");
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, preview);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, name);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, tile_width);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, tile_height);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, margin);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, spacing);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, keyed);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, key_bin);
    gtk_widget_class_bind_template_child(widget, UiSheetDialog, status);
    gtk_widget_class_bind_template_callback(widget, update);
    gtk_widget_class_bind_template_callback(widget, on_accept);
}

static void ui_sheet_dialog_init(UiSheetDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->preview, draw_preview, self, NULL);
}

/* Offers the colour of the picture's first pixel, which is where a colour key usually shows. */
static void add_key_button(UiSheetDialog *self, uint32_t pixel)
{
    self->key = (chf_color){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 0xff};
    GtkWidget *button = ui_color_button_new(_("Transparent colour"));
    ui_color_button_set(button, self->key);
    g_signal_connect_swapped(button, "color-set", G_CALLBACK(on_key_picked), self);
    adw_bin_set_child(self->key_bin, button);
}

void ui_add_tileset(GtkWidget *parent, EdDocument *document, const char *path)
{
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    const EdBitmap bitmap = ed_pictures_image(pictures, &(chf_image){.path = path});
    if (bitmap.pixels == NULL) {
        g_autoptr(GError) error = NULL;
        if (ed_tileset_add_file(document, path, &error) != NULL)
            return;
        g_autofree char *body = g_strdup_printf(
            _("The file reads neither as a picture nor as a .tsx tileset.\n\n%s"), error->message);
        ui_show_error(parent, _("Could Not Add the Tileset"), body);
        return;
    }

    UiSheetDialog *self = g_object_new(ui_sheet_dialog_get_type(), NULL);
    const chf_map *map = ed_document_get_map(document);
    g_autofree char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name)
        *dot = '\0';
    gtk_editable_set_text(self->name, name);
    gtk_spin_button_set_value(self->tile_width, MIN(map->cell_width, bitmap.width));
    gtk_spin_button_set_value(self->tile_height, MIN(map->cell_height, bitmap.height));
    ui_spin_buttons_keep_square(self->tile_width, self->tile_height);
    add_key_button(self, bitmap.pixels[0]);
    self->document = g_object_ref(document);
    self->pictures = g_steal_pointer(&pictures);
    self->path = g_strdup(path);
    update(self);
    ui_dialog_present(UI_DIALOG(self), parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->tile_width));
}
