/* Where a level is edited. It draws the map with all its overlays, pans and zooms, and hands the
 * pointer to the toolbox.
 *
 * Signals:
 *
 *   view-changed ()    it shows another part of the map
 *   pointer-moved ()   the pointer is over another place, or has left
 */
#pragma once

#include "tools/toolbox.h"
#include "views/level.h"

#include <gtk/gtk.h>

#define UI_TYPE_CANVAS (ui_canvas_get_type())
G_DECLARE_FINAL_TYPE(UiCanvas, ui_canvas, UI, CANVAS, GtkDrawingArea)

UiCanvas *ui_canvas_new(UiLevel *level, EdToolbox *toolbox);

const EdView *ui_canvas_view(UiCanvas *self);

/* Where the pointer is, in map px, or NULL if it is elsewhere. */
const EdPoint *ui_canvas_pointer(UiCanvas *self);

/* To the next round zoom in `direction`, or with 0 to 100%. */
void ui_canvas_zoom(UiCanvas *self, int direction);
void ui_canvas_fit(UiCanvas *self);
void ui_canvas_centre_on(UiCanvas *self, EdPoint place);

/* By widget px. */
void ui_canvas_scroll(UiCanvas *self, double right, double down);

/* While Space is held, a drag pans. */
void ui_canvas_hold_space(UiCanvas *self, gboolean held);
void ui_canvas_hold_modifiers(UiCanvas *self, GdkModifierType held);

/* Ends a drag as if its button had been released. */
void ui_canvas_end_drag(UiCanvas *self);

/* A press or release while another button is down. A right click cancels a stroke. */
void ui_canvas_second_button(UiCanvas *self, GdkEvent *event);
