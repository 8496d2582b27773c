/* Following long work, and stopping it. Loading, saving and large edits report to whoever follows
 * the thread that they run on. Reports mostly come milliseconds apart, but no gap is promised.
 *
 * A load or a save that is stopped fails with CHF_TMX_ERROR_STOPPED and leaves the map's file
 * alone. An edit that is stopped may be left half done, for chf_map_roll_back(). */
#pragma once

#include <chamfer/geometry.h>
#include <glib.h>

typedef struct chf_progress chf_progress;

/* Make it the first member of a struct that holds what `report` needs. */
struct chf_progress {
    /* `stage` is a constant phrase in English, and `fraction` tells how much of that stage is done.
     * It must not use the map that is being worked on. */
    void (*report)(chf_progress *self, const char *stage, double fraction);

    bool stopped; /* for `report` to set */
};

CHF_BEGIN_DECLS

/* Has `progress` follow this thread from now on, or nobody if it is NULL. */
CHF_API void chf_progress_follow(chf_progress *progress);

/* Says how far a stage has come, and returns whether the work may go on. `error` may be NULL. */
CHF_API bool chf_progress_report(const char *stage, int64_t done, int64_t total, GError **error);

CHF_API bool chf_progress_is_stopped(void);

/* Call once the stopped work has been cleared away, so that what comes next can run. */
CHF_API void chf_progress_resume(void);

CHF_END_DECLS
