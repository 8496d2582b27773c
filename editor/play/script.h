/* A `play` script: the input of a walk, tick by tick.
 *
 * Its text has lines `TICKS DX DY [jump] [action]`, with the buttons pressed on a line's first
 * tick. Before them may stand `at X Y [Z]`, `size W H` and `speed V`. `#` starts a comment. */
#pragma once

#include <chamfer/survey.h>
#include <chamfer/tmx/level.h>

typedef struct {
    chf_start start;
    GArray *lines; /* of chf_stride, each at least a tick long */
} EdScript;

EdScript *ed_script_new(void);
EdScript *ed_script_copy(const EdScript *script);
void ed_script_free(EdScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdScript, ed_script_free)

/* Adds a line of a script's text, given as its words, NULL-ended. */
bool ed_script_read_line(EdScript *script, char **words, GError **error);

/* Text that reads as a script with the same effect. The caller frees it. */
char *ed_script_to_text(const EdScript *script);

/* Adds ticks, to the last line if they only continue it. */
void ed_script_append(EdScript *script, chf_input input, int64_t ticks);

/* A place in a script. Zeroed, it is at the start. */
typedef struct {
    guint line;
    int64_t tick;
} EdScriptCursor;

/* Gives the next tick's input, or returns false at the end. */
bool ed_script_next(const EdScript *script, EdScriptCursor *cursor, chf_input *input);
