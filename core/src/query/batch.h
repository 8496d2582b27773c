/* The two ways to answer a batch of lines. */
#pragma once

#include <chamfer/query.h>

void chf_lines_hit_portable(const chf_grid *grid, const chf_line *lines, size_t count,
                            bool *blocked);

/* Returns false, having done nothing, if the processor or the grid does not suit it. */
bool chf_lines_hit_avx2(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked);
