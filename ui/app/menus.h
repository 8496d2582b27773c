/* The window's menus. Their labels come from the table of commands. */
#pragma once

#include <gio/gio.h>

GMenuModel *ui_main_menu_new(void);

/* The menu of what the canvas shows. */
GMenuModel *ui_show_menu_new(void);

/* The menu of what the preview shows and records. */
GMenuModel *ui_preview_menu_new(void);

GMenuModel *ui_snap_menu_new(void);
