#include <chamfer/query.h>

void chf_lines_hit(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked)
{
    for (size_t i = 0; i < count; i++)
        blocked[i] = chf_line_hits(grid, lines[i].from, lines[i].to, NULL, NULL);
}
