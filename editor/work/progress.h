/* A GCancellable that also knows how far its work has come. Any thread may use it. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define ED_TYPE_PROGRESS (ed_progress_get_type())
G_DECLARE_FINAL_TYPE(EdProgress, ed_progress, ED, PROGRESS, GCancellable)

typedef struct {
    const char *stage; /* untranslated; NULL until the work has said anything */
    double fraction;   /* of that stage */
    gboolean is_over;
} EdProgressState;

EdProgress *ed_progress_new(void);
EdProgressState ed_progress_get(EdProgress *self);
void ed_progress_set(EdProgress *self, EdProgressState state);

/* Runs a task's function on this thread. What that reports through chf_progress_report() stops when
 * the task is cancelled, and goes to the task's cancellable if that is an EdProgress. */
void ed_task_perform(GTask *task, GTaskThreadFunc work);

/* The same, in place of g_task_run_in_thread(). */
void ed_task_run_in_thread(GTask *task, GTaskThreadFunc work);

G_END_DECLS
