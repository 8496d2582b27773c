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
#include <math.h>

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

/* What a piece's masks are made from. Columns count from the first of its two strips. */
typedef struct {
    uint32_t word;     /* of the first row, in the first strip */
    uint32_t rows;     /* where their numbers start in `row_numbers` */
    uint32_t columns;  /* a bit for each between the piece's ends */
    float first, past; /* the columns that the line crosses in the first row, were it endless */
    float slant;
} Piece;

/* Eight of them. */
typedef struct {
    Bits word, rows, columns;
    Floats first, past, slant;
} Pieces;

/* 32 columns of 16 rows: rows 0 to 3 and 8 to 11, then the others. */
typedef struct {
    __m256i halves[2];
} Block;

/* For pieces of 0 to 16 rows, the number of each row of a block. Those that the piece lacks are
 * NaN, which leads to an empty mask at no cost. */
#define ROW(count, i) ((i) < (count) ? (float)(i) : NAN)
#define ROW_4(count, i) ROW(count, i), ROW(count, (i) + 1), ROW(count, (i) + 2), ROW(count, (i) + 3)
#define ROWS(count) ROW_4(count, 0), ROW_4(count, 8), ROW_4(count, 4), ROW_4(count, 12)
#define ROWS_4(count) ROWS(count), ROWS((count) + 1), ROWS((count) + 2), ROWS((count) + 3)
static _Alignas(64) const
    float row_numbers[17 * 16] = {ROWS(0), ROWS_4(1), ROWS_4(5), ROWS_4(9), ROWS_4(13)};

AVX2 CHF_INLINE Floats all(float value)
{
    return _mm256_set1_ps(value);
}

AVX2 CHF_INLINE Floats size_of(Floats values)
{
    return _mm256_andnot_ps(all(-0.0F), values);
}

/* Rounds towards 0. NaN, and what is too large, become 2^31. */
AVX2 CHF_INLINE Bits to_bits(Floats values)
{
    return (Bits)_mm256_cvttps_epi32(values);
}

AVX2 CHF_INLINE Floats to_floats(Ints values)
{
    return _mm256_cvtepi32_ps((__m256i)values);
}

/* All bits from number `first` up; none if that is 32 or more. */
AVX2 CHF_INLINE Bits bits_from(Bits first)
{
    return (Bits)_mm256_sllv_epi32(_mm256_set1_epi32(-1), (__m256i)first);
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
    const Bits left = to_bits(_mm256_min_ps(x, end_x) - margin);
    const Bits top = to_bits(_mm256_min_ps(y, end_y) - margin);
    const Bits right = to_bits(_mm256_max_ps(x, end_x) + (margin + 1));
    const Bits bottom = to_bits(_mm256_max_ps(y, end_y) + (margin + 1));

    const Bits strip_start = left & ~(CHF_STRIP_COLUMNS - 1U);
    const Floats middle =
        _mm256_fmadd_ps(to_floats((Ints)top) - (y - 0.5F), slant, x - to_floats((Ints)strip_start));
    const Floats reach = _mm256_fmadd_ps(size_of(slant), margin + 0.5F, margin);
    return (Pieces){
        .word = left / CHF_STRIP_COLUMNS * (uint32_t)strips->strip_words + top,
        .rows = (bottom - top) << 4,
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

AVX2 CHF_INLINE Piece piece_at(const Pieces *pieces, size_t i)
{
    return (Piece){pieces->word[i],  pieces->rows[i], pieces->columns[i],
                   pieces->first[i], pieces->past[i], pieces->slant[i]};
}

/* The walls that a thick piece crosses, or the solid cells that a thin one does. They are not yet
 * limited to its `columns`. */
AVX2 CHF_INLINE Block crossed(const chf_strips *strips, Piece piece, bool is_thin)
{
    const uint16_t *words = (is_thin ? strips->solids : strips->walls) + piece.word;
    const __m256i low = _mm256_loadu_si256((const void *)words);
    const __m256i high = _mm256_loadu_si256((const void *)(words + strips->strip_words));
    Block block = {{_mm256_unpacklo_epi16(low, high), _mm256_unpackhi_epi16(low, high)}};
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const Floats rows = _mm256_load_ps(row_numbers + piece.rows + half * WIDTH);
        const Floats first = _mm256_fmadd_ps(rows, all(piece.slant), all(piece.first));
        const Floats past = _mm256_fmadd_ps(rows, all(piece.slant), all(piece.past));
        /* The maximum keeps a NaN in its second place. A `past` below 0 would let the whole row
         * through, which only a thick piece can afford. */
        block.halves[half] &=
            (__m256i)(bits_from(to_bits(_mm256_max_ps(all(0), first))) &
                      ~bits_from(to_bits(is_thin ? (Floats)_mm256_max_ps(all(0), past) : past)));
    }
    return block;
}

AVX2 CHF_INLINE bool touches(const chf_strips *strips, Piece piece, bool is_thin)
{
    const Block block = crossed(strips, piece, is_thin);
    return !_mm256_testz_si256(block.halves[0] | block.halves[1],
                               _mm256_set1_epi32((int32_t)piece.columns));
}

AVX2 CHF_INLINE bool is_near_wall(const chf_strips *strips, Piece thick)
{
    return touches(strips, thick, false);
}

AVX2 CHF_INLINE bool is_in_solid(const chf_strips *strips, Piece thin)
{
    return touches(strips, thin, true);
}

/* The walls that a thick piece touches. */
typedef struct {
    _Alignas(sizeof(Ints)) uint32_t columns[2 * WIDTH]; /* a bit a cell, for each row */
    uint32_t rows;                                      /* a bit for each that has any */
    chf_place corner;
} NearWalls;

AVX2 CHF_INLINE void find_near_walls(const chf_strips *strips, Piece thick, NearWalls *walls)
{
    CHF_PREFETCH(strips->solids + thick.word + WIDTH);
    CHF_PREFETCH(strips->low_bits[0] + thick.word + WIDTH);
    CHF_PREFETCH(strips->low_bits[1] + thick.word + WIDTH);
    const Block block = crossed(strips, thick, false);
    const __m256i columns = _mm256_set1_epi32((int32_t)thick.columns);
    const __m256i top = _mm256_permute2x128_si256(block.halves[0], block.halves[1], 0x20) & columns;
    const __m256i bottom =
        _mm256_permute2x128_si256(block.halves[0], block.halves[1], 0x31) & columns;
    _mm256_store_si256((void *)walls->columns, top);
    _mm256_store_si256((void *)(walls->columns + WIDTH), bottom);
    walls->rows = (uint32_t)(_mm256_movemask_ps((Floats)((Ints)top == 0)) |
                             _mm256_movemask_ps((Floats)((Ints)bottom == 0)) << WIDTH) ^
                  0xffff;
    walls->corner = (chf_place){(int32_t)thick.word / strips->strip_words * CHF_STRIP_COLUMNS,
                                (int32_t)thick.word % strips->strip_words};
}

CHF_INLINE int end_bit(uint32_t bits, bool highest)
{
    return (int)chf_choose(highest, chf_highest_bit(bits), chf_lowest_bit(bits));
}

/* Takes out the first of them for a line that goes this way. There is one. */
CHF_INLINE chf_place take_near_wall(NearWalls *walls, bool goes_left, bool goes_up)
{
    const int row = end_bit(walls->rows, goes_up);
    const int column = end_bit(walls->columns[row], goes_left);
    walls->columns[row] ^= 1U << column;
    walls->rows ^= (uint32_t)(walls->columns[row] == 0) << row;
    return (chf_place){walls->corner.column + column, walls->corner.row + row};
}
