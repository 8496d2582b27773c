/* The preview's picture: a camera that follows the character. A drag in it draws the probe, and
 * Ctrl+click puts the character there. */
#pragma once

#include "views/level.h"

#include <gtk/gtk.h>

#define UI_TYPE_STAGE (ui_stage_get_type())
G_DECLARE_FINAL_TYPE(UiStage, ui_stage, UI, STAGE, GtkDrawingArea)

/* `level` may be NULL. */
void ui_stage_set_level(UiStage *self, UiLevel *level);
