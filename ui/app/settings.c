#include "app/settings.h"

#include <adwaita.h>

#define GROUP "Window"

struct _UiSettings {
    GObject parent;
    UiSettingValues values;
};

G_DEFINE_FINAL_TYPE(UiSettings, ui_settings, G_TYPE_OBJECT)

typedef struct {
    const char *name;
    size_t offset; /* of an int or a gboolean in UiSettingValues */
    int usual;
    int least, most; /* both 0 for a switch */
} Setting;

#define AT(field) offsetof(UiSettingValues, field)

static const Setting settings[] = {
    {"grid", AT(grid), TRUE, 0, 0},
    {"walls", AT(walls), TRUE, 0, 0},
    {"objects", AT(objects), TRUE, 0, 0},
    {"highlight-layer", AT(highlight_layer), FALSE, 0, 0},
    {"minimap", AT(minimap), TRUE, 0, 0},
    {"reach", AT(reach), FALSE, 0, 0},
    {"character-sight", AT(character_sight), FALSE, 0, 0},
    {"pointer-sight", AT(pointer_sight), FALSE, 0, 0},
    {"guard-sight", AT(guard_sight), TRUE, 0, 0},
    {"lines", AT(lines), TRUE, 0, 0},
    {"examined", AT(examined), FALSE, 0, 0},
    {"preview-zoom", AT(preview_zoom), 100, 6, 1600},
    {"maximized", AT(maximized), FALSE, 0, 0},
    {"side-pane", AT(side_pane), TRUE, 0, 0},
    {"width", AT(width), 1280, 320, 16384},
    {"height", AT(height), 720, 240, 16384},
    {"canvas-width", AT(canvas_width), 740, 0, 16384},
    {"preview-height", AT(preview_height), 280, 0, 16384},
    {"style", AT(style), ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_DEFAULT,
     ADW_COLOR_SCHEME_FORCE_DARK},
};

static int *field_of(void *self, const Setting *setting)
{
    return G_STRUCT_MEMBER_P(&UI_SETTINGS(self)->values, setting->offset);
}

static gboolean is_switch(const Setting *setting)
{
    return setting->most == 0;
}

static void get_property(GObject *self, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    const Setting *setting = &settings[id - 1];

    if (is_switch(setting))
        g_value_set_boolean(value, *field_of(self, setting));
    else
        g_value_set_int(value, *field_of(self, setting));
}

static void set_property(GObject *self, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    const Setting *setting = &settings[id - 1];

    *field_of(self, setting) =
        is_switch(setting) ? g_value_get_boolean(value) : g_value_get_int(value);
}

static void ui_settings_class_init(UiSettingsClass *class)
{
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_LAX_VALIDATION;

    G_OBJECT_CLASS(class)->get_property = get_property;
    G_OBJECT_CLASS(class)->set_property = set_property;
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        const Setting *setting = &settings[i];
        g_object_class_install_property(
            G_OBJECT_CLASS(class), i + 1,
            is_switch(setting)
                ? g_param_spec_boolean(setting->name, NULL, NULL, setting->usual, flags)
                : g_param_spec_int(setting->name, NULL, NULL, setting->least, setting->most,
                                   setting->usual, flags));
    }
}

static void ui_settings_init(UiSettings *self G_GNUC_UNUSED)
{
}

static char *settings_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "chamfer", "window.ini", NULL);
}

UiSettings *ui_settings_load(void)
{
    UiSettings *self = g_object_new(UI_TYPE_SETTINGS, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *path = settings_path();

    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return self;
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(GError) error = NULL;
        const int value = g_key_file_get_integer(file, GROUP, settings[i].name, &error);
        if (error == NULL)
            g_object_set(self, settings[i].name, value, NULL);
    }
    return self;
}

gboolean ui_settings_save(UiSettings *self, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *path = settings_path();
    g_autofree char *folder = g_path_get_dirname(path);

    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_key_file_set_integer(file, GROUP, settings[i].name, *field_of(self, &settings[i]));
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(file, path, error);
}

const UiSettingValues *ui_settings_values(UiSettings *self)
{
    return &self->values;
}
