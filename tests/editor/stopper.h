/* Stands in for a user who presses Cancel. */
#pragma once

#include <chamfer/tmx/progress.h>

typedef struct {
    chf_progress progress;
    int reports; /* so far */
    int stop_at; /* the report at which it stops the work, from 1; or 0 */
} Stopper;

static inline void stopper_report(chf_progress *progress, const char *stage, double fraction)
{
    Stopper *stopper = (Stopper *)progress;
    g_assert_nonnull(stage);
    g_assert_true(fraction >= 0 && fraction <= 1);
    progress->stopped |= ++stopper->reports == stopper->stop_at;
}

/* Until chf_progress_follow(NULL). */
static inline void stopper_start(Stopper *stopper, int stop_at)
{
    *stopper = (Stopper){{.report = stopper_report}, .stop_at = stop_at};
    chf_progress_follow(&stopper->progress);
}
