/* Keeps the check of an open map current. Shortly after the last edit it checks a snapshot in a
 * thread, and a newer edit cancels that. It does nothing while the map stays as it is.
 *
 * Signals:
 *
 *   changed ()      there is a new report
 *   walk-failed ()  ed_monitor_walk_to() found no way
 *
 * The read-only property "busy" tells whether a check is due or under way. */
#pragma once

#include "check/check.h"
#include "play/playtest.h"

G_BEGIN_DECLS

#define ED_TYPE_MONITOR (ed_monitor_get_type())
G_DECLARE_FINAL_TYPE(EdMonitor, ed_monitor, ED, MONITOR, GObject)

/* Keeps both. The hitbox that it checks with is the one that `playtest` starts with. */
EdMonitor *ed_monitor_new(EdDocument *document, EdPlaytest *playtest);

EdDocument *ed_monitor_get_document(EdMonitor *self);

/* The latest report, or NULL before the first. It lasts until "changed". */
EdReport *ed_monitor_get_report(EdMonitor *self);

gboolean ed_monitor_is_busy(EdMonitor *self);

/* Whether reports have the territory that ed_draw_reach() shades. It takes memory, so it is off at
 * first. */
void ed_monitor_set_shows_reach(EdMonitor *self, gboolean shows);

/* Applies a problem's fix as one undo step. Returns FALSE, and does nothing, if it has none or the
 * map has been edited since the report. */
gboolean ed_monitor_apply_fix(EdMonitor *self, const EdProblem *problem);

/* Looks, in a thread, for a way from where the character is to a place in map px, jumps and rides
 * included, and has the play-test walk it. The play-test is paused meanwhile, so that platforms are
 * where the way expects them. */
void ed_monitor_walk_to(EdMonitor *self, chf_pixel place);

G_END_DECLS
