#include "play/log.h"

#include <glib/gi18n-lib.h>

#define LOG_LENGTH 500

static void log_entry_free(void *data)
{
    EdLogEntry *entry = data;
    g_free(entry->name);
    g_free(entry->message);
    g_free(entry->text);
    g_free(entry);
}

GPtrArray *ed_log_new(void)
{
    return g_ptr_array_new_with_free_func(log_entry_free);
}

const EdLogEntry *ed_log_add(GPtrArray *log, const chf_level *level, int32_t index, int64_t tick)
{
    const chf_spec *spec = &level->specs[index];
    const chf_origin *origin = &level->origins[index];
    const char *trigger =
        chf_class_find_property(chf_class_get(CHF_CLASS_EVENT), "trigger")->choices[spec->trigger];
    g_autofree char *unnamed = g_strdup_printf(_("event %u"), spec->id);
    char *text = g_strdup_printf("%" G_GINT64_FORMAT "  %s (%s)%s%s", tick,
                                 *origin->name ? origin->name : unnamed, trigger,
                                 *origin->message ? ": " : "", origin->message);

    EdLogEntry *entry = g_new(EdLogEntry, 1);
    *entry = (EdLogEntry){tick,
                          spec->id,
                          spec->trigger,
                          g_strdup(origin->name),
                          g_strdup(origin->message),
                          g_strdelimit(text, "\r\n", ' ')};
    if (log->len == LOG_LENGTH)
        g_ptr_array_remove_index(log, 0);
    g_ptr_array_add(log, entry);
    return entry;
}
