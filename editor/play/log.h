/* The events that have started in a play-test. */
#pragma once

#include <chamfer/tmx/level.h>

typedef struct {
    int64_t tick;
    uint32_t object; /* the event's id */
    chf_trigger trigger;
    char *name, *message; /* either may be "" */
    char *text;           /* all of it on one line, for a list */
} EdLogEntry;

/* An array of EdLogEntry *, oldest first. */
GPtrArray *ed_log_new(void);

/* Adds the start of the level's event `index`. The oldest entry goes once there are some hundreds.
 */
const EdLogEntry *ed_log_add(GPtrArray *log, const chf_level *level, int32_t index, int64_t tick);
