#include "query/batch.h"

void chf_lines_hit_portable(const chf_grid *grid, const chf_line *lines, size_t count,
                            bool *blocked)
{
    for (size_t i = 0; i < count; i++)
        blocked[i] = chf_line_hits(grid, lines[i].from, lines[i].to, NULL, NULL);
}

void chf_lines_hit(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked)
{
    if (!chf_lines_hit_avx2(grid, lines, count, blocked))
        chf_lines_hit_portable(grid, lines, count, blocked);
}
