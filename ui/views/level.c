#include "views/level.h"

#include "document/drafts.h"
#include "document/files.h"

#include <adwaita.h>
#include <math.h>

G_DEFINE_FINAL_TYPE(UiLevel, ui_level, G_TYPE_OBJECT)

static guint changed_signal;

static void emit_changed(UiLevel *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void follow_settings(UiLevel *self)
{
    ed_monitor_set_shows_reach(self->monitor, ui_settings_values(self->settings)->reach);
    emit_changed(self);
}

void ui_level_walk_to(UiLevel *self, EdPoint place)
{
    const double x = CLAMP(floor(place.x), -CHF_MAP_MAX_PIXELS, CHF_MAP_MAX_PIXELS);
    const double y = CLAMP(floor(place.y), -CHF_MAP_MAX_PIXELS, CHF_MAP_MAX_PIXELS);

    ed_monitor_walk_to(self->monitor, (chf_pixel){(int32_t)x, (int32_t)y});
}

static void finalize(GObject *object)
{
    UiLevel *self = UI_LEVEL(object);

    g_object_unref(self->monitor);
    g_object_unref(self->probe);
    g_object_unref(self->playtest);
    g_object_unref(self->document);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(ui_level_parent_class)->finalize(object);
}

static void ui_level_class_init(UiLevelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", UI_TYPE_LEVEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void ui_level_init(UiLevel *self G_GNUC_UNUSED)
{
}

static void follow(UiLevel *self, void *source, const char *signal, void (*handler)(UiLevel *))
{
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

UiLevel *ui_level_new(EdDocument *document, UiSettings *settings)
{
    UiLevel *self = g_object_new(UI_TYPE_LEVEL, NULL);

    self->document = g_object_ref(document);
    self->settings = g_object_ref(settings);
    self->playtest = ed_playtest_new(document);
    self->probe = ed_probe_new(self->playtest);
    self->monitor = ed_monitor_new(document, self->playtest);
    ed_document_watch(document);
    ed_document_keep_drafts(document);

    follow(self, document, "changed", emit_changed);
    follow(self, document, "notify::current-layer", emit_changed);
    follow(self, self->probe, "changed", emit_changed);
    follow(self, self->monitor, "changed", emit_changed);
    follow(self, adw_style_manager_get_default(), "notify::dark", emit_changed);
    follow(self, self->playtest, "changed", emit_changed);
    follow(self, settings, "notify", follow_settings);
    follow_settings(self);
    return self;
}
