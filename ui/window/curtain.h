/* Holds the widgets that show a map. While it is closed they are hidden, so they neither read the
 * map nor take input, and a dimmed picture of them stands in. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_CURTAIN (ui_curtain_get_type())
G_DECLARE_FINAL_TYPE(UiCurtain, ui_curtain, UI, CURTAIN, AdwBin)

void ui_curtain_set_closed(UiCurtain *self, gboolean closed);
