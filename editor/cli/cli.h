/* What the commands of chamfer-cli share. A command is a file that defines one CliCommand, and a
 * line in the table in main.c. */
#pragma once

#include "export/export.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/output.h>

typedef enum {
    CLI_OK,
    CLI_LEVEL_HAS_ERRORS,
    CLI_FAILED, /* main() prints the error, if one was set */
} CliStatus;

typedef struct CliCall CliCall;

/* Its texts are untranslated. */
typedef struct {
    const char *name;
    const char *operands; /* as in "MAP OUT" or "MAP...": they also say how many it takes */
    const char *summary;
    const char *details; /* for its --help */
    bool reads_maps;     /* it takes --collision-layer and --cell-types */
    CliStatus (*run)(CliCall *call, GError **error);
} CliCommand;

extern const CliCommand cli_info;
extern const CliCommand cli_export;
extern const CliCommand cli_autotile;
extern const CliCommand cli_generate;
extern const CliCommand cli_check;
extern const CliCommand cli_query;
extern const CliCommand cli_play;

/* ---- Arguments ---- */

struct CliCall {
    const CliCommand *command;
    GStrv words;     /* the command's name and all after it */
    char **operands; /* set by cli_parse(); NULL-ended */
    char *collision_layer;
    gboolean cell_types;
};

/* Reads the command's own `options` (or NULL), the common ones and the operands, and answers
 * --help. Give text options the type G_OPTION_ARG_FILENAME, which does not depend on the locale. */
bool cli_parse(CliCall *call, const GOptionEntry *options, GError **error);

/* Sets an error about an argument, and returns false. */
bool cli_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These read the `text` given to `option`. With NULL they leave the value as it is. A size is WxH
 * in whole numbers from 1, and a choice is an index into the NULL-ended `names`. */
bool cli_read_number(const char *option, const char *text, double least, double most, double *value,
                     GError **error);
bool cli_read_size(const char *option, const char *text, int32_t *width, int32_t *height,
                   GError **error);
bool cli_read_choice(const char *option, const char *text, const char *const *names, int *choice,
                     GError **error);

/* ---- Levels ---- */

typedef struct {
    const char *path; /* as typed */
    chf_map *map;
    chf_collision *collision; /* this and the grid are NULL until cli_level_find_walls() */
    const chf_grid *grid;
} CliLevel;

/* Opens a map or a CSV grid and finds its walls. With `warn`, tells the user of missing files and
 * of walls that are not exact. */
CliLevel *cli_level_open(const CliCall *call, const char *path, bool warn, GError **error);

/* The same in two steps. */
CliLevel *cli_level_read(const CliCall *call, const char *path, bool warn, GError **error);
bool cli_level_find_walls(CliLevel *level, const CliCall *call, bool warn, GError **error);

void cli_level_free(CliLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliLevel, cli_level_free)

/* ---- Standard input and output ---- */

/* Writes a line to standard error. */
void cli_tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Copies an output from chf_output_new_in_memory() to standard output. main() checks for failed
 * writes, here and with printf(). */
void cli_print_output(chf_output *output);

/* Calls `take` with the words of each line of standard input, NULL-ended, until it returns false;
 * its error then gains "<stdin>:LINE: ". Blank lines and comments after # are passed over. Standard
 * output is flushed whenever input must be waited for, so that another program can converse. */
typedef bool (*CliLineTaker)(void *context, char **words, size_t count, GError **error);
bool cli_read_lines(CliLineTaker take, void *context, GError **error);
