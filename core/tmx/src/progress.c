#include "tree.h"

#include <chamfer/tmx/progress.h>

static _Thread_local chf_progress *follower;

void chf_progress_follow(chf_progress *progress)
{
    follower = progress;
}

bool chf_progress_report(const char *stage, int64_t done, int64_t total, GError **error)
{
    if (follower)
        follower->report(follower, stage, done < total ? (double)done / (double)total : 1);
    return !chf_progress_is_stopped() ||
           chf_tmx_fail(error, CHF_TMX_ERROR_STOPPED, NULL, 0, "the work was stopped");
}

bool chf_progress_is_stopped(void)
{
    return follower && follower->stopped;
}

void chf_progress_resume(void)
{
    if (follower)
        follower->stopped = false;
}
