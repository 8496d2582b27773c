/* An open map together with all that runs beside it. Every view of the map shares one.
 *
 * Signal:
 *
 *   changed ()   something in it, or a setting, looks different
 */
#pragma once

#include "app/settings.h"
#include "check/monitor.h"
#include "play/playtest.h"
#include "tools/probe.h"

#define UI_TYPE_LEVEL (ui_level_get_type())
G_DECLARE_FINAL_TYPE(UiLevel, ui_level, UI, LEVEL, GObject)

/* The fields are owned, and never change. */
struct _UiLevel {
    GObject parent;
    EdDocument *document;
    EdPlaytest *playtest;
    EdProbe *probe;
    EdMonitor *monitor;
    UiSettings *settings;
};

/* Starts watching the document's files and keeping its drafts. */
UiLevel *ui_level_new(EdDocument *document, UiSettings *settings);

/* Has the character find its way to a place in map px. */
void ui_level_walk_to(UiLevel *self, EdPoint place);
