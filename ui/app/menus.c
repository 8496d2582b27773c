#include "app/menus.h"

#include "app/commands.h"

#include <glib/gi18n-lib.h>

/* A menu of the detailed actions in `layout`. Spaces separate items, and "|" separates sections.
 * An action that asks for more before it runs is followed by "…". */
static GMenu *menu_new(const char *layout)
{
    GMenu *menu = g_menu_new();
    g_auto(GStrv) sections = g_strsplit(layout, " | ", -1);

    for (char **actions = sections; *actions != NULL; actions++) {
        g_autoptr(GMenu) section = g_menu_new();
        g_auto(GStrv) items = g_strsplit(*actions, " ", -1);

        for (char **item = items; *item != NULL; item++) {
            const gboolean asks = g_str_has_suffix(*item, "…");
            g_autofree char *action = g_strndup(*item, strlen(*item) - (asks ? strlen("…") : 0));
            g_autofree char *label =
                g_strconcat(_(ui_command_find(action)->label), asks ? "…" : "", NULL);
            g_menu_append(section, label, action);
        }
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    }
    return menu;
}

static void append_submenu(GMenu *menu, const char *label, const char *layout)
{
    g_autoptr(GMenu) submenu = menu_new(layout);

    g_menu_append_submenu(menu, label, G_MENU_MODEL(submenu));
}

GMenuModel *ui_main_menu_new(void)
{
    GMenu *menu = menu_new("win.save win.save-as… win.reload win.export-again win.close-map | "
                           "win.shortcuts app.about");
    g_autoptr(GMenu) more = g_menu_new();

    append_submenu(more, _("Edit"),
                   "win.cut win.copy win.paste win.paste-in-place win.duplicate win.delete | "
                   "win.select-all win.select-none win.select-invert | "
                   "win.turn::x win.turn::y win.turn::right win.turn::left");
    append_submenu(more, _("Map"),
                   "win.resize… win.crop | win.art-add win.tileset-add… | win.autotile | "
                   "win.corners::steps win.corners::all");
    append_submenu(more, _("View"),
                   "win.fit win.zoom(0) win.find-character | win.side-pane | "
                   "win.style(0) win.style(1) win.style(4)");
    g_menu_insert_section(menu, 1, NULL, G_MENU_MODEL(more));
    return G_MENU_MODEL(menu);
}

GMenuModel *ui_show_menu_new(void)
{
    return G_MENU_MODEL(
        menu_new("win.grid win.walls win.objects win.highlight-layer win.minimap | "
                 "win.reach win.character-sight win.pointer-sight win.guard-sight"));
}

GMenuModel *ui_preview_menu_new(void)
{
    return G_MENU_MODEL(menu_new("win.lines win.examined | win.replay win.save-walk…"));
}

GMenuModel *ui_snap_menu_new(void)
{
    return G_MENU_MODEL(
        menu_new("win.snap::cell win.snap::half win.snap::quarter win.snap::pixel"));
}
