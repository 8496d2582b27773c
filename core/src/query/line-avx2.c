/* One line a call. */
#include "query/line.h"

#ifdef CHF_HAS_AVX2_PATH

#include "query/pieces-avx2.h"

#include <string.h>

/* Whether the line really meets one of the walls, of which there is at least one.
 *
 * Going row by row finds the same first wall as the portable path, unless several are met at once.
 * That happens only at a corner of cells or at the start, where the portable path is asked. */
AVX2 static bool meets_exactly(const chf_grid *grid, chf_point from, chf_point to, NearWalls *walls,
                               chf_hit *hit)
{
    const chf_path path = chf_line_path(grid, from, to);
    chf_place cell;
    chf_cell type;
    for (;;) {
        cell = take_near_wall(walls, to.x < from.x, to.y < from.y);
        type = chf_wall_at(grid, cell.column, cell.row);
        if (chf_path_meets(grid, &path, cell, type, 0))
            break;
        if (!walls->rows)
            return false;
    }
    if (!hit)
        return true;
    const chf_contact contact = chf_cell_contact(grid, &path, cell, type);
    chf_set_line_hit(hit, from, to, chf_map_place(grid, cell), contact.normal, contact.time);
    const int64_t x = hit->point.x - hit->cell.column * grid->axes[CHF_X].cell_size;
    const int64_t y = hit->point.y - hit->cell.row * grid->axes[CHF_Y].cell_size;
    const int64_t off_corner =
        x * (grid->axes[CHF_X].cell_size - x) | y * (grid->axes[CHF_Y].cell_size - y);
    return (off_corner && contact.time.numerator > 0) ||
           chf_line_hits_portable(grid, from, to, hit, NULL);
}

/* One point as x, y, x, y and so on. */
AVX2 CHF_INLINE Floats spread(const chf_strips *strips, chf_point point)
{
    int64_t bits;
    memcpy(&bits, &point, sizeof bits);
    return ends_in_cells(strips, _mm256_set1_epi64x(bits));
}

AVX2 CHF_INLINE Lines spread_line(Floats start, Floats end)
{
    return lines_of(_mm256_moveldup_ps(start), _mm256_movehdup_ps(start), _mm256_moveldup_ps(end),
                    _mm256_movehdup_ps(end));
}

/* Eight pieces of the line are worked out at once. */
AVX2 __attribute__((noinline)) static bool follow(const chf_grid *grid, chf_point from,
                                                  chf_point to, chf_hit *hit)
{
    const chf_strips *strips = &grid->strips;
    const Floats start = spread(strips, from);
    const Floats end = spread(strips, to);
    if (near_edge(strips, _mm256_blend_ps(start, end, 0xf0)))
        return chf_line_hits_portable(grid, from, to, hit, NULL);
    Lines lines = spread_line(start, end);
    for (int first = 0;; first += WIDTH) {
        lines.part =
            _mm256_min_ps(((Floats){0, 1, 2, 3, 4, 5, 6, 7} + (float)first) * lines.pace, all(1));
        const Pieces thick = pieces_of(strips, &lines, strips->margin);
        const unsigned is_last = last_pieces(&lines);
        const size_t count = (size_t)chf_lowest_bit(is_last | 1U << (WIDTH - 1)) + 1;
        for (size_t i = 0; i < count; i++) {
            if (!is_near_wall(strips, piece_at(&thick, i)))
                continue;
            if (!hit) {
                const Pieces thin = pieces_of(strips, &lines, -strips->margin);
                if (is_in_solid(strips, piece_at(&thin, i)))
                    return true;
            }
            NearWalls walls;
            find_near_walls(strips, piece_at(&thick, i), &walls);
            if (meets_exactly(grid, from, to, &walls, hit))
                return true;
        }
        if (is_last)
            return false;
    }
}

/* Makes the thick and the thin piece of a line that is only one, and well inside the grid. */
AVX2 CHF_INLINE bool as_one_piece(const chf_strips *strips, chf_point from, chf_point to,
                                  Pieces *pieces)
{
    const Floats start = spread(strips, from);
    const Floats end = spread(strips, to);
    const Floats room =
        _mm256_unpacklo_ps(all(PIECE_COLUMNS), all(PIECE_ROWS)) - size_of(end - start);
    if (near_edge(strips, _mm256_blend_ps(start, end, 0xf0)) | _mm256_movemask_ps(room))
        return false;
    const Lines line = spread_line(start, end);
    *pieces =
        pieces_between(strips, line.x, line.y, _mm256_moveldup_ps(end), _mm256_movehdup_ps(end),
                       line.slant, strips->margin * (Floats){1, -1, 1, -1, 1, -1, 1, -1});
    return true;
}

AVX2 bool chf_line_is_blocked_avx2(const chf_grid *grid, chf_point from, chf_point to)
{
    Pieces pieces;
    if (!as_one_piece(&grid->strips, from, to, &pieces))
        return follow(grid, from, to, NULL);
    if (!is_near_wall(&grid->strips, piece_at(&pieces, 0)))
        return false;
    if (is_in_solid(&grid->strips, piece_at(&pieces, 1)))
        return true;
    NearWalls walls;
    find_near_walls(&grid->strips, piece_at(&pieces, 0), &walls);
    return meets_exactly(grid, from, to, &walls, NULL);
}

AVX2 bool chf_line_contact_avx2(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit)
{
    Pieces pieces;
    if (!as_one_piece(&grid->strips, from, to, &pieces))
        return follow(grid, from, to, hit);
    if (!is_near_wall(&grid->strips, piece_at(&pieces, 0)))
        return false;
    NearWalls walls;
    find_near_walls(&grid->strips, piece_at(&pieces, 0), &walls);
    return meets_exactly(grid, from, to, &walls, hit);
}

#endif
