#include "query/line.h"

#ifdef CHF_HAS_AVX2_PATH

#include "query/pieces-avx2.h"

#include <string.h>

enum {
    MAX_NEAR_WALLS = 16 * 18 /* the rows and columns that a thick piece can span */
};

/* Lists the walls that thick piece `i` touches. There is at least one. */
AVX2 CHF_INLINE size_t list_near_walls(const chf_strips *strips, const Pieces *pieces, size_t i,
                                       chf_place *cells)
{
    const Block block = crossed(strips, strips->walls, pieces, i);
    const __m256i columns = _mm256_set1_epi32(pieces->columns[i]);
    const __m256i halves[2] = {
        _mm256_permute2x128_si256(block.halves[0], block.halves[1], 0x20) & columns,
        _mm256_permute2x128_si256(block.halves[0], block.halves[1], 0x31) & columns};
    uint32_t walls[2 * WIDTH];
    memcpy(walls, halves, sizeof walls);
    unsigned rows = (unsigned)(_mm256_movemask_ps((Floats)((Ints)halves[0] != 0)) |
                               _mm256_movemask_ps((Floats)((Ints)halves[1] != 0)) << WIDTH);
    const chf_place corner = {pieces->word[i] / strips->strip_words * CHF_STRIP_COLUMNS,
                              pieces->word[i] % strips->strip_words};
    size_t count = 0;
    do {
        const int row = chf_lowest_bit(rows);
        cells[count++] = (chf_place){corner.column + chf_lowest_bit(walls[row]), corner.row + row};
        walls[row] &= walls[row] - 1;
        rows ^= (unsigned)(walls[row] == 0) << row;
    } while (rows);
    return count;
}

AVX2 static bool meets_exactly(const chf_grid *grid, chf_point from, chf_point to,
                               const Pieces *pieces, size_t i)
{
    chf_place cells[MAX_NEAR_WALLS];
    const size_t count = list_near_walls(&grid->strips, pieces, i, cells);
    const chf_path path = chf_line_path(grid, from, to);
    bool is_met = false;
    for (size_t k = 0; k < count; k++)
        is_met |= chf_path_meets(grid, &path, cells[k], 0);
    return is_met;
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
AVX2 __attribute__((noinline)) static bool follow(const chf_grid *grid, chf_point from, chf_point to)
{
    const chf_strips *strips = &grid->strips;
    const Floats start = spread(strips, from);
    const Floats end = spread(strips, to);
    if (near_edge(strips, _mm256_blend_ps(start, end, 0xf0)))
        return chf_line_hits_portable(grid, from, to, NULL, NULL);
    Lines lines = spread_line(start, end);
    for (int first = 0;; first += WIDTH) {
        lines.part = _mm256_min_ps(((Floats){0, 1, 2, 3, 4, 5, 6, 7} + (float)first) * lines.pace, all(1));
        const Pieces thick = pieces_of(strips, &lines, strips->margin);
        const unsigned is_last = last_pieces(&lines);
        const size_t count = (size_t)chf_lowest_bit(is_last | 1U << (WIDTH - 1)) + 1;
        for (size_t i = 0; i < count; i++) {
            if (!touches(strips, strips->walls, &thick, i))
                continue;
            const Pieces thin = pieces_of(strips, &lines, -strips->margin);
            if (touches(strips, strips->solids, &thin, i) || meets_exactly(grid, from, to, &thick, i))
                return true;
        }
        if (is_last)
            return false;
    }
}

/* A line of one piece is tested thick and thin together, which leaves no branch to guess. */
AVX2 bool chf_line_is_blocked_avx2(const chf_grid *grid, chf_point from, chf_point to)
{
    const chf_strips *strips = &grid->strips;
    const Floats start = spread(strips, from);
    const Floats end = spread(strips, to);
    const Floats room = (Floats){PIECE_COLUMNS, PIECE_ROWS, PIECE_COLUMNS, PIECE_ROWS, PIECE_COLUMNS,
                                 PIECE_ROWS, PIECE_COLUMNS, PIECE_ROWS} - size_of(end - start);
    if (near_edge(strips, _mm256_blend_ps(start, end, 0xf0)) | _mm256_movemask_ps(room))
        return follow(grid, from, to);
    const Lines line = spread_line(start, end);
    const Pieces pieces =
        pieces_between(strips, line.x, line.y, _mm256_moveldup_ps(end), _mm256_movehdup_ps(end),
                       line.slant, strips->margin * (Floats){1, -1, 1, -1, 1, -1, 1, -1});
    const bool is_near = touches(strips, strips->walls, &pieces, 0);
    const bool is_blocked = touches(strips, strips->solids, &pieces, 1);
    if (is_near == is_blocked)
        return is_blocked;
    const Pieces kept = pieces;
    return meets_exactly(grid, from, to, &kept, 0);
}

/* In a batch, lines wait in a queue. Each round tests one piece of every line, in loops that have
 * no branch to guess, and then packs the unfinished lines together. */
enum {
    QUEUE_LENGTH = 128,
    GROUPS = QUEUE_LENGTH / WIDTH,
    FIELDS = sizeof(Lines) / sizeof(Ints),
    MAX_LINES = 1 << 30, /* that are numbered at a time */
};

typedef union {
    Lines lines;
    Ints fields[FIELDS];
} Fields;

typedef struct {
    Pieces thick[GROUPS], thin[GROUPS];
    int32_t queue[FIELDS][QUEUE_LENGTH + WIDTH];
    bool is_blocked[QUEUE_LENGTH];
    size_t count;
    const chf_grid *grid;
    const chf_line *lines;
    bool *blocked;
} Batch;

/* For each set of eight flags, the places of those that are set, as nibbles from the lowest up. */
#define PACK(set, i, rest) ((rest) << 4 * ((set) >> (i)&1) | (i) * ((set) >> (i)&1))
#define PACK_HIGH(s) PACK(s, 4U, PACK(s, 5U, PACK(s, 6U, PACK(s, 7U, 0U))))
#define PACK_1(s) PACK(s, 0U, PACK(s, 1U, PACK(s, 2U, PACK(s, 3U, PACK_HIGH(s)))))
#define PACK_4(s) PACK_1(s), PACK_1((s) + 1), PACK_1((s) + 2), PACK_1((s) + 3)
#define PACK_16(s) PACK_4(s), PACK_4((s) + 4), PACK_4((s) + 8), PACK_4((s) + 12)
#define PACK_64(s) PACK_16(s), PACK_16((s) + 16), PACK_16((s) + 32), PACK_16((s) + 48)
static const uint32_t packings[256] = {PACK_64(0U), PACK_64(64U), PACK_64(128U), PACK_64(192U)};

/* Appends the lines whose bits are set in `chosen`. It writes a whole vector past them. */
AVX2 CHF_INLINE void enqueue(Batch *batch, const Lines *lines, unsigned chosen)
{
    const Fields all_of = {*lines};
    const Bits order = ((Bits){0} + packings[chosen]) >> (Bits){0, 4, 8, 12, 16, 20, 24, 28};
    const size_t at = batch->count;
#pragma GCC unroll 8
    for (int i = 0; i < FIELDS; i++)
        _mm256_storeu_si256((void *)(batch->queue[i] + at),
                            _mm256_permutevar8x32_epi32((__m256i)all_of.fields[i], (__m256i)order));
    batch->count = at + (size_t)__builtin_popcount(chosen);
}

AVX2 CHF_INLINE Lines queued_at(const Batch *batch, size_t at)
{
    Fields all_of;
#pragma GCC unroll 8
    for (int i = 0; i < FIELDS; i++)
        all_of.fields[i] = (Ints)_mm256_loadu_si256((const void *)(batch->queue[i] + at));
    return all_of.lines;
}

static void answer_singly(const Batch *batch, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        batch->blocked[i] =
            chf_line_is_blocked_avx2(batch->grid, batch->lines[i].from, batch->lines[i].to);
}

/* Queues the eight lines from number `first` on. */
AVX2 CHF_INLINE void admit(Batch *batch, size_t first)
{
    const chf_strips *strips = &batch->grid->strips;
    Floats pairs[4];
    int is_near_edge = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        pairs[i] =
            ends_in_cells(strips, _mm256_loadu_si256((const void *)(batch->lines + first + 2 * i)));
        is_near_edge |= near_edge(strips, pairs[i]);
    }
    if (is_near_edge) {
        answer_singly(batch, first, WIDTH);
        return;
    }
    const Floats from[2] = {_mm256_unpacklo_ps(pairs[0], pairs[1]),
                            _mm256_unpacklo_ps(pairs[2], pairs[3])};
    const Floats to[2] = {_mm256_unpackhi_ps(pairs[0], pairs[1]),
                          _mm256_unpackhi_ps(pairs[2], pairs[3])};
    Lines lines =
        lines_of(_mm256_shuffle_ps(from[0], from[1], 0x44), _mm256_shuffle_ps(from[0], from[1], 0xee),
                 _mm256_shuffle_ps(to[0], to[1], 0x44), _mm256_shuffle_ps(to[0], to[1], 0xee));
    lines.number = (int32_t)first + (Ints){0, 2, 4, 6, 1, 3, 5, 7};
    memset(batch->blocked + first, false, WIDTH * sizeof *batch->blocked);
    enqueue(batch, &lines, (1U << WIDTH) - 1);
}

AVX2 CHF_INLINE int32_t number_at(const Batch *batch, size_t at)
{
    return batch->queue[offsetof(Lines, number) / sizeof(Ints)][at];
}

/* Tests pieces exactly. Their walls are listed first, so that the cells come from memory together. */
AVX2 static void settle(Batch *batch, const uint32_t *unsure, size_t unsure_count)
{
    const chf_grid *grid = batch->grid;
    chf_place cells[QUEUE_LENGTH + MAX_NEAR_WALLS];
    uint8_t owners[QUEUE_LENGTH + MAX_NEAR_WALLS]; /* at each piece's first cell, its place + 1 */
    for (size_t k = 0; k < unsure_count;) {
        memset(owners, 0, sizeof owners);
        size_t count = 0;
        for (; k < unsure_count && count <= QUEUE_LENGTH; k++) {
            const size_t first = count;
            owners[first] = (uint8_t)(unsure[k] + 1);
            count += list_near_walls(&grid->strips, &batch->thick[unsure[k] / WIDTH],
                                     unsure[k] % WIDTH, cells + first);
            __builtin_prefetch(grid->cells + cells[first].row * grid->row_bytes + cells[first].column);
            __builtin_prefetch(grid->cells + cells[count - 1].row * grid->row_bytes + cells[count - 1].column);
        }
        size_t at = 0;
        for (size_t i = 0; i < count; i++) {
            at = (size_t)chf_max((int64_t)at, owners[i] - 1);
            const chf_line *line = &batch->lines[number_at(batch, at)];
            const chf_path path = chf_line_path(grid, line->from, line->to);
            batch->is_blocked[at] |= chf_path_meets(grid, &path, cells[i], 0);
            batch->blocked[number_at(batch, at)] = batch->is_blocked[at];
        }
    }
}

AVX2 CHF_INLINE void test_pieces(Batch *batch)
{
    const chf_strips strips = batch->grid->strips;
    const size_t count = batch->count;
    uint32_t near[QUEUE_LENGTH];
    size_t near_count = 0;
    for (size_t at = 0; at < count; at += WIDTH) {
#pragma GCC unroll 8
        for (size_t i = 0; i < WIDTH; i++) {
            if (at + i >= count)
                break;
            near[near_count] = (uint32_t)(at + i);
            near_count += touches(&strips, strips.walls, &batch->thick[at / WIDTH], i);
        }
    }

    memset(batch->is_blocked, false, sizeof batch->is_blocked);
    size_t unsure_count = 0;
    for (size_t k = 0; k < near_count; k++) {
        const uint32_t at = near[k];
        const bool is_blocked = touches(&strips, strips.solids, &batch->thin[at / WIDTH], at % WIDTH);
        batch->blocked[number_at(batch, at)] = batch->is_blocked[at] = is_blocked;
        near[unsure_count] = at;
        unsure_count += !is_blocked;
    }

    settle(batch, near, unsure_count);
}

AVX2 CHF_INLINE void play_round(Batch *batch)
{
    const chf_strips *strips = &batch->grid->strips;
    const size_t count = batch->count;
    for (size_t at = 0; at < count; at += WIDTH) {
        const Lines lines = queued_at(batch, at);
        batch->thick[at / WIDTH] = pieces_of(strips, &lines, strips->margin);
        batch->thin[at / WIDTH] = pieces_of(strips, &lines, -strips->margin);
    }
    test_pieces(batch);
    batch->count = 0;
    for (size_t at = 0; at < count; at += WIDTH) {
        Lines lines = queued_at(batch, at);
        const unsigned is_blocked =
            (unsigned)_mm_movemask_epi8(_mm_slli_epi64(_mm_loadu_si64(batch->is_blocked + at), 7));
        const unsigned is_queued = (1U << chf_min((int64_t)(count - at), WIDTH)) - 1;
        const unsigned goes_on = is_queued & ~is_blocked & ~last_pieces(&lines);
        lines.part += lines.pace;
        enqueue(batch, &lines, goes_on);
    }
}

AVX2 void chf_lines_hit_avx2(const chf_grid *grid, const chf_line *lines, size_t count,
                             bool *blocked)
{
    for (; count > MAX_LINES; count -= MAX_LINES, lines += MAX_LINES, blocked += MAX_LINES)
        chf_lines_hit_avx2(grid, lines, MAX_LINES, blocked);
    Batch batch;
    batch.grid = grid;
    batch.lines = lines;
    batch.blocked = blocked;
    batch.count = 0;
    size_t next = 0;
    while (next + WIDTH <= count || batch.count > 0) {
        for (; next + WIDTH <= count && batch.count + WIDTH <= QUEUE_LENGTH; next += WIDTH)
            admit(&batch, next);
        play_round(&batch);
    }
    answer_singly(&batch, next, count - next);
}

#endif
