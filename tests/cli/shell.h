/* Tests that read as a user's session: shell commands in a scratch folder. */
#pragma once

#include "support/support.h"

/* Runs `script` in the folder with bash, which stops at the first failure. The built chamfer-cli is
 * on the PATH, and $CHAMFER_SOURCE and $CHAMFER_BUILD are set. */
Run *run_shell(const Scratch *scratch, const char *script);

/* Returns the standard output of a script that must succeed. */
char *shell_output(const Scratch *scratch, const char *script);

/* The script must succeed and print exactly `expected`. */
void assert_prints(const Scratch *scratch, const char *script, const char *expected);

/* The script must exit with 2 and a message that matches `pattern`, in which * is any text, and
 * leave every file as it was. */
void assert_refuses(const Scratch *scratch, const char *script, const char *pattern);

/* A scratch folder with a copy of a folder below `shared`; or NULL, and the test is skipped. */
Scratch *scratch_from_shared(const char *relative);
