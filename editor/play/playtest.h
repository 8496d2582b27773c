/* The level of a document, being played. Painting and object edits reach it at once.
 *
 * The window calls ed_playtest_advance() on each frame for as long as "awake" is true.
 *
 * Properties, all of which notify:
 *
 *   paused          gboolean
 *   slow            gboolean   runs at a quarter of the speed
 *   speed           double     px a tick: the player object's, until it is set
 *   hitbox-width    int        px: likewise
 *   hitbox-height   int        px: likewise
 *   recording       gboolean   setting it restarts the level with the character where it is
 *   has-recording   gboolean   read-only
 *   replaying       gboolean   read-only: a script has the controls, until a key takes them back
 *   awake           gboolean   read-only: time passing would change something
 *
 * Editing the player object's speed or size takes back what was set here, and moving it brings the
 * character along. Changing any of these, or placing the character, ends a recording.
 *
 * Signals:
 *
 *   changed ()                      it looks different
 *   logged (const EdLogEntry *)     an event started; NULL when the log was emptied
 *   start-changed ()                ed_playtest_get_start() has another answer
 */
#pragma once

#include "document/document.h"
#include "draw/view.h"
#include "play/log.h"
#include "play/script.h"

G_BEGIN_DECLS

#define ED_TYPE_PLAYTEST (ed_playtest_get_type())
G_DECLARE_FINAL_TYPE(EdPlaytest, ed_playtest, ED, PLAYTEST, GObject)

/* Keeps a reference to the document. */
EdPlaytest *ed_playtest_new(EdDocument *document);
EdDocument *ed_playtest_get_document(EdPlaytest *self);

/* Time */

/* Runs the ticks that are due by `now`, a monotonic time in µs, at 60 a second. Time spent asleep
 * or in a long stall is not made up for. Returns "awake". */
gboolean ed_playtest_advance(EdPlaytest *self, gint64 now);
gboolean ed_playtest_is_awake(EdPlaytest *self);

/* Pauses, and runs one tick. */
void ed_playtest_step(EdPlaytest *self);

/* Back to tick 0, with the character at its start and the log empty. */
void ed_playtest_restart(EdPlaytest *self);

/* Input */

/* The direction that is held. One that is let go before the next tick still counts for that. */
void ed_playtest_set_direction(EdPlaytest *self, double dx, double dy);

/* Each presses a button for the next tick. */
void ed_playtest_jump(EdPlaytest *self);
void ed_playtest_act(EdPlaytest *self);

/* Puts the character's centre at a map px, or as near as there is room. In a map with no player
 * object, it also restarts there from now on. */
void ed_playtest_place(EdPlaytest *self, EdPoint centre);

/* Scripts */

/* The last recording, or NULL. With ed_script_to_text(), `chamfer-cli play` repeats it. */
const EdScript *ed_playtest_get_recording(EdPlaytest *self);

/* Restarts as the recording did, and plays it in the level as that is now. */
void ed_playtest_replay(EdPlaytest *self);

/* Writes the recording, atomically. */
gboolean ed_playtest_save_recording(EdPlaytest *self, const char *path, GError **error);

/* Plays a copy of the lines of `script` from the present state. */
void ed_playtest_run(EdPlaytest *self, const EdScript *script);

/* State. Pointers last until the next edit, or the next call above. */

const chf_level *ed_playtest_get_level(EdPlaytest *self);

/* Its bodies have the indices of the level's specs. */
const chf_world *ed_playtest_get_world(EdPlaytest *self);

/* What a restart passes to chf_level_new_world(), with place, size and speed all filled in. */
chf_start ed_playtest_get_start(EdPlaytest *self);

/* The centre of the character's hitbox, in map px: for the camera and the probe. */
EdPoint ed_playtest_get_centre(EdPlaytest *self);

/* The cells that the character's last walking tick examined. */
const chf_trace *ed_playtest_get_examined(EdPlaytest *self);

/* Of EdLogEntry *, oldest first: the last few hundred. */
const GPtrArray *ed_playtest_get_log(EdPlaytest *self);

/* The newest entry for as long as its message should show, else NULL. */
const EdLogEntry *ed_playtest_get_fired(EdPlaytest *self);

G_END_DECLS
