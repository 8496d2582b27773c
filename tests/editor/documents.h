/* What the tests of editor/document share. */
#pragma once

#include "document/document.h"

/* An empty, untitled level of 12 by 8 cells of 16 px. */
EdDocument *new_level(void);

/* A document of TMX `text`, as if read from `path`, which may be NULL. */
EdDocument *document_of(const char *text, const char *path);

/* Paints one cell, as an undo step. */
void paint_cell(EdDocument *document, int32_t column, int32_t row, chf_cell cell);
chf_cell cell_at(EdDocument *document, int32_t column, int32_t row);

/* What a save would write. */
char *text_of(EdDocument *document);

void assert_area(chf_area area, chf_area expected);

/* Asserts that the grid and the outlines are what reading the whole map again gives. */
void assert_same_as_fresh(EdDocument *document);

/* Counts the emissions of a signal in `*count`. */
void count_signal(void *object, const char *signal, int *count);

/* Runs the main loop until `condition` holds, and fails if it never does. */
#define WAIT_UNTIL(condition)                                                                      \
    for (gint64 began = 0; keep_waiting(&began, (condition), G_STRLOC ": " #condition);)           \
    run_loop_for(5)

gboolean keep_waiting(gint64 *began, gboolean holds, const char *condition);
void run_loop_for(guint ms);
