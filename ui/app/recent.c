#include "app/recent.h"

#include <glib/gi18n-lib.h>

#define MOST_SHOWN 10

void ui_recent_add(const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    const GtkRecentData data = {
        .mime_type = g_str_has_suffix(path, ".csv") ? "text/csv" : "application/x-tiled-tmx",
        .app_name = "Chamfer",
        .app_exec = "chamfer %u",
    };

    if (uri != NULL)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static void append_map(GMenu *menu, const char *text, const char *uri)
{
    g_autoptr(GString) label = g_string_new(text);

    g_string_replace(label, "_", "__", 0); /* or it would mark a mnemonic */

    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-file", "s", uri);
    g_menu_append_item(menu, item);
}

static void append_recent(GMenu *menu, const char *uri)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    g_autofree char *folder_path = g_path_get_dirname(path);
    g_autofree char *folder = g_filename_display_basename(folder_path);
    g_autofree char *name = g_filename_display_basename(path);
    /* Translators: a map's file, then its folder. */
    g_autofree char *text = g_strdup_printf(_("%s in %s"), name, folder);

    append_map(menu, text, uri);
}

static int newest_first(const void *a, const void *b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

void ui_recent_fill(GMenu *menu)
{
    GList *items = gtk_recent_manager_get_items(gtk_recent_manager_get_default());
    int shown = 0;

    items = g_list_sort(items, newest_first);
    g_menu_remove_all(menu);
    for (const GList *item = items; item != NULL && shown < MOST_SHOWN; item = item->next) {
        if (gtk_recent_info_has_application(item->data, "Chamfer") &&
            gtk_recent_info_exists(item->data)) {
            append_recent(menu, gtk_recent_info_get_uri(item->data));
            shown++;
        }
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
    if (shown == 0)
        g_menu_append(menu, _("No Recent Maps"), "win.nothing");
}

void ui_samples_fill(GMenu *menu)
{
    const char *chosen = g_getenv("CHAMFER_SAMPLES");
    const char *folder = chosen != NULL ? chosen : CHAMFER_SAMPLES;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GList) names = NULL;
    const char *name;

    while (listing != NULL && (name = g_dir_read_name(listing)) != NULL) {
        if (g_str_has_suffix(name, ".tmx"))
            names =
                g_list_insert_sorted(names, (char *)g_intern_string(name), (GCompareFunc)strcmp);
    }
    for (const GList *item = names; item != NULL; item = item->next) {
        g_autoptr(GFile) file = g_file_new_build_filename(folder, item->data, NULL);
        g_autofree char *uri = g_file_get_uri(file);
        append_map(menu, item->data, uri);
    }
}
