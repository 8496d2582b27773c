/* The preview pane: the stage, its controls, and the log of events. */
#pragma once

#include "views/level.h"

#include <adwaita.h>

#define UI_TYPE_PREVIEW (ui_preview_get_type())
G_DECLARE_FINAL_TYPE(UiPreview, ui_preview, UI, PREVIEW, AdwBin)

/* `level` may be NULL. */
void ui_preview_set_level(UiPreview *self, UiLevel *level);

/* The widget that has the focus while the preview has the keys. */
GtkWidget *ui_preview_stage(UiPreview *self);
