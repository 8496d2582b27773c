/* Streams nested records and lists as JSON or as a Lua table, and text as a literal of a language.
 */
#pragma once

#include <chamfer/tmx/output.h>

typedef enum {
    ED_SYNTAX_JSON, /* its strings are also those of Godot and GameMaker */
    ED_SYNTAX_LUA,
    ED_SYNTAX_C, /* strings only */
} EdSyntax;

/* Writes `text` in double quotes. Bytes that are not UTF-8, as in a file's name, become U+FFFD. */
void ed_write_string(chf_output *output, EdSyntax syntax, const char *text);

/* As chf_output_number(), but quick for whole numbers. */
void ed_write_number(chf_output *output, double value);

typedef enum {
    ED_TREE_RECORD = 0,
    ED_TREE_LIST = 1 << 0,
    ED_TREE_ONE_LINE = 1 << 1, /* with all that it holds */
    /* A list that may grow long. In a tree that is `split`, it is written in pieces. */
    ED_TREE_LONG_LIST = ED_TREE_LIST | 1 << 2,
} EdTreeForm;

typedef struct {
    chf_output *output;
    EdSyntax syntax;
    bool split;
    size_t values; /* written so far */
    GArray *open;  /* the records and lists that have not ended */
} EdTree;

/* Starts the outermost record. LuaJIT refuses a function with more than 65,536 tables and strings,
 * so a large Lua tree must be `split` among functions. */
EdTree ed_tree_start(chf_output *output, EdSyntax syntax, bool split);
void ed_tree_finish(EdTree *tree);

/* In a record each value has a `key`; in a list the key is ignored. */
void ed_tree_begin(EdTree *tree, const char *key, EdTreeForm form);
void ed_tree_end(EdTree *tree);
void ed_tree_string(EdTree *tree, const char *key, const char *value);
void ed_tree_number(EdTree *tree, const char *key, double value);
void ed_tree_bool(EdTree *tree, const char *key, bool value);

/* Adds numbers to a list, on one line. */
void ed_tree_row(EdTree *tree, const uint32_t *values, size_t count);
