/* Waiting in the main loop without breaking into an edit.
 *
 * An edit runs on the main thread from start to end. If it takes long, the window turns the main
 * loop from inside it, to show progress and hear Cancel. The document is then half changed, so
 * whatever the loop calls and that uses a document must be scheduled through this file. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Set while the main loop is turned from inside an edit. */
void ed_loop_set_mid_edit(gboolean mid_edit);
gboolean ed_loop_is_mid_edit(void);

/* In place of g_timeout_add_full() and, with 0 ms, g_idle_add_full(). */
guint ed_later(int priority, guint ms, GSourceFunc call, void *data);

/* In place of g_task_new(). If `cancellable` is an EdProgress, it is over once `done` is called. */
GTask *ed_task_new(void *source, GCancellable *cancellable, GAsyncReadyCallback done, void *data);

G_END_DECLS
