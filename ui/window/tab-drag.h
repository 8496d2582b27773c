#pragma once

#include <adwaita.h>

/* Lets tabs be dragged along the bar, but not torn off it. */
void ui_keep_tabs_in_bar(AdwTabBar *bar);
