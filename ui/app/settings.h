/* What the window shows and how it is laid out, remembered from one run to the next.
 *
 * Each setting is a property, named in the table in settings.c, and a field of UiSettingValues. */
#pragma once

#include <glib-object.h>

typedef struct {
    /* The canvas */
    gboolean grid, walls, objects, highlight_layer, minimap;
    gboolean reach, character_sight, pointer_sight, guard_sight;
    /* The preview */
    gboolean lines, examined;
    int preview_zoom; /* per cent */
    /* The window */
    gboolean maximized, side_pane;
    int width, height, canvas_width, preview_height;
    int style; /* an AdwColorScheme */
} UiSettingValues;

#define UI_TYPE_SETTINGS (ui_settings_get_type())
G_DECLARE_FINAL_TYPE(UiSettings, ui_settings, UI, SETTINGS, GObject)

/* The settings as last saved. One that is missing or invalid has its default. */
UiSettings *ui_settings_load(void);
gboolean ui_settings_save(UiSettings *self, GError **error);

const UiSettingValues *ui_settings_values(UiSettings *self);
