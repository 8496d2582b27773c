/* What the tests share: where things are, scratch folders, and running programs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A path below the source tree, or below the build folder. */
char *source_path(const char *relative);
char *build_path(const char *relative);

/* A path below the folder `shared` beside the checkout, which holds other people's maps. Where it
 * is absent, marks the test as skipped and returns NULL. */
char *shared_path_or_skip(const char *relative);

/* Whether `program` is on the PATH. If not, the test is skipped, or in CI fails. */
bool have_program_or_skip(const char *program);

/* A new empty folder. `g_autoptr(Scratch)` removes it with all that it holds. */
typedef struct {
    char *folder;
} Scratch;

Scratch *scratch_new(void);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

char *scratch_path(const Scratch *scratch, const char *relative);

/* Writes `text` to a file in the folder, making its parents, and returns the file's path. */
char *scratch_write(const Scratch *scratch, const char *relative, const char *text);

/* The whole of a file that must exist. */
char *read_text(const char *path);

/* How a program ended. `status` is its exit code, or 128 plus the signal that killed it. */
typedef struct {
    int status;
    char *out;
    char *err;
} Run;

/* Runs the NULL-ended `argv` with `input` (or NULL) on its standard input. */
Run *run_program(const char *input, const char *const *argv);

/* Runs the built chamfer-cli with the NULL-ended arguments. */
Run *run_cli(const char *input, ...) G_GNUC_NULL_TERMINATED;

void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
