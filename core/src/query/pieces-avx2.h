/* Lines in single precision, a piece at a time.
 *
 * A piece is short enough to lie within 16 rows of two strips, which are two loads. The cells that
 * the line crosses in each of those rows become a bit mask, all rows at once. A piece made a little
 * too thick that touches no wall is clear; one made a little too thin that touches a solid cell is
 * blocked; what is left goes to the exact test, cell by cell. Nothing here uses a gather, which is
 * slow on many processors.
 *
 * Coordinates are in cells from the grid's top-left corner. */
#pragma once

#include "query/contact.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma,popcnt")))

typedef int32_t Ints __attribute__((vector_size(32)));
typedef uint32_t Bits __attribute__((vector_size(32)));
typedef float Floats __attribute__((vector_size(32)));

enum {
    WIDTH = 8
};

/* The most that a piece spans. With its margins it fits wherever in a strip or a row it starts. */
#define PIECE_COLUMNS 15.8F
#define PIECE_ROWS 14.8F

/* Eight lines, each at one of its pieces. */
typedef struct {
    Floats x, y, dx, dy;
    Floats slant;      /* dx / dy */
    Floats part, pace; /* of the way: where the piece starts, and how long a whole one is */
    Ints number;
} Lines;

/* What the masks of eight pieces are made from. Columns count from the first of the two strips. */
typedef struct {
    Ints word;          /* of the first row, in the first strip */
    Ints row_count;     /* 0 to 16 */
    Ints columns;       /* a bit for each between the piece's ends */
    Floats first, past; /* the columns that the line crosses in the first row, were it endless */
    Floats slant;
} Pieces;

/* 32 columns of 16 rows, in the order of `block_rows`. */
typedef struct {
    __m256i halves[2];
} Block;

static const Floats block_rows[2] = {{0, 1, 2, 3, 8, 9, 10, 11}, {4, 5, 6, 7, 12, 13, 14, 15}};

AVX2 CHF_INLINE Floats all(float value)
{
    return _mm256_set1_ps(value);
}

AVX2 CHF_INLINE Floats size_of(Floats values)
{
    return _mm256_andnot_ps(all(-0.0F), values);
}

/* Rounds towards 0. What is too large becomes 2^31. */
AVX2 CHF_INLINE Ints to_ints(Floats values)
{
    return (Ints)_mm256_cvttps_epi32(values);
}

AVX2 CHF_INLINE Floats to_floats(Ints values)
{
    return _mm256_cvtepi32_ps((__m256i)values);
}

/* All bits from number `first` up; none if that is 32 or more. */
AVX2 CHF_INLINE Ints bits_from(Ints first)
{
    return (Ints)_mm256_sllv_epi32(_mm256_set1_epi32(-1), (__m256i)first);
}

/* The ends of a line, or of two, as x, y, x, y in cells. */
AVX2 CHF_INLINE Floats ends_in_cells(const chf_strips *strips, __m256i ends)
{
    const __m256i origin = _mm256_broadcastq_epi64(_mm_loadu_si64(strips->origin));
    const __m256i scale = _mm256_broadcastq_epi64(_mm_loadu_si64(strips->scale));
    return to_floats((Ints)_mm256_sub_epi32(ends, origin)) * (Floats)scale;
}

/* A bit for each of those coordinates that is not well inside the grid. */
AVX2 CHF_INLINE int near_edge(const chf_strips *strips, Floats ends)
{
    const Floats most = (Floats)_mm256_broadcastq_epi64(_mm_loadu_si64(strips->most));
    return _mm256_movemask_ps((Floats)((Ints)(ends - 2 * strips->margin) | (Ints)(most - ends)));
}

AVX2 CHF_INLINE Lines lines_of(Floats x, Floats y, Floats end_x, Floats end_y)
{
    /* A level line gets a rise smaller than any other line has, which saves dividing by 0. */
    const Floats dx = end_x - x;
    const Floats dy = (end_y - y) + 0x1p-40F;
    const Floats pieces =
        _mm256_max_ps(size_of(dx) * (1 / PIECE_COLUMNS), size_of(dy) * (1 / PIECE_ROWS));
    return (Lines){.x = x, .y = y, .dx = dx, .dy = dy, .slant = dx / dy, .pace = 1 / pieces};
}

/* A bit for each line that is at its last piece. */
AVX2 CHF_INLINE unsigned last_pieces(const Lines *lines)
{
    return (unsigned)_mm256_movemask_ps((Floats)(lines->part + lines->pace >= 1));
}

/* The pieces from x, y to the ends, thicker by `margin` on every side. It may be negative. */
AVX2 CHF_INLINE Pieces pieces_between(const chf_strips *strips, Floats x, Floats y, Floats end_x,
                                      Floats end_y, Floats slant, Floats margin)
{
    const Ints left = to_ints(_mm256_min_ps(x, end_x) - margin);
    const Ints top = to_ints(_mm256_min_ps(y, end_y) - margin);
    const Ints right = to_ints(_mm256_max_ps(x, end_x) + (margin + 1));
    const Ints bottom = to_ints(_mm256_max_ps(y, end_y) + (margin + 1));

    const Ints strip_start = left & -CHF_STRIP_COLUMNS;
    const Floats middle =
        _mm256_fmadd_ps(to_floats(top) - (y - 0.5F), slant, x - to_floats(strip_start));
    const Floats reach = _mm256_fmadd_ps(size_of(slant), margin + 0.5F, margin);
    return (Pieces){
        .word = (Ints)((Bits)left / CHF_STRIP_COLUMNS) * strips->strip_words + top,
        .row_count = bottom - top,
        .columns = bits_from(left - strip_start) & ~bits_from(right - strip_start),
        .first = middle - reach,
        .past = middle + (reach + 1),
        .slant = slant,
    };
}

/* The same for the pieces that the lines are at. */
AVX2 CHF_INLINE Pieces pieces_of(const chf_strips *strips, const Lines *lines, float margin)
{
    const Floats end = _mm256_min_ps(lines->part + lines->pace, all(1));
    return pieces_between(strips, _mm256_fmadd_ps(lines->part, lines->dx, lines->x),
                          _mm256_fmadd_ps(lines->part, lines->dy, lines->y),
                          _mm256_fmadd_ps(end, lines->dx, lines->x),
                          _mm256_fmadd_ps(end, lines->dy, lines->y), lines->slant, all(margin));
}

/* The cells of `plane` that piece `i` crosses, not yet limited to its `columns`. */
AVX2 CHF_INLINE Block crossed(const chf_strips *strips, const uint16_t *plane, const Pieces *pieces,
                              size_t i)
{
    static const int16_t row_masks[32] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                 -1, -1, -1, -1, -1, -1, -1, -1};
    const uint16_t *words = plane + pieces->word[i];
    const __m256i rows =
        _mm256_loadu_si256((const void *)(row_masks + 16 - pieces->row_count[i]));
    const __m256i low = rows & _mm256_loadu_si256((const void *)words);
    const __m256i high = rows & _mm256_loadu_si256((const void *)(words + strips->strip_words));
    Block block = {{_mm256_unpacklo_epi16(low, high), _mm256_unpackhi_epi16(low, high)}};
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const Floats slant = all(pieces->slant[i]);
        const Floats first = _mm256_fmadd_ps(block_rows[half], slant, all(pieces->first[i]));
        const Floats past = _mm256_fmadd_ps(block_rows[half], slant, all(pieces->past[i]));
        block.halves[half] &= (__m256i)(bits_from(to_ints(_mm256_max_ps(first, all(0)))) &
                                        ~bits_from(to_ints(_mm256_max_ps(past, all(0)))));
    }
    return block;
}

AVX2 CHF_INLINE bool touches(const chf_strips *strips, const uint16_t *plane, const Pieces *pieces,
                             size_t i)
{
    const Block block = crossed(strips, plane, pieces, i);
    return !_mm256_testz_si256(block.halves[0] | block.halves[1],
                               _mm256_set1_epi32(pieces->columns[i]));
}
