/* In a batch, lines wait in a queue. Each round tests one piece of every line, in loops that have
 * no branch to guess, and then packs the unfinished lines together. */
#include "query/line.h"

#ifdef CHF_HAS_AVX2_PATH

#include "query/pieces-avx2.h"

#include <string.h>

enum {
    QUEUE_LENGTH = 128,
    FIELDS = sizeof(Lines) / sizeof(Ints),
    MAX_NEAR_WALLS = 16 * 32,
    MAX_LINES = 1 << 30, /* that are numbered at a time */
};

typedef union {
    Lines lines;
    Ints fields[FIELDS];
} Fields;

/* A piece for each line in the queue. */
typedef struct {
    _Alignas(sizeof(Ints)) uint32_t word[QUEUE_LENGTH];
    uint32_t rows[QUEUE_LENGTH], columns[QUEUE_LENGTH];
    float first[QUEUE_LENGTH], past[QUEUE_LENGTH], slant[QUEUE_LENGTH];
} PieceList;

typedef struct {
    PieceList thick, thin;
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

AVX2 CHF_INLINE void list_pieces(PieceList *list, size_t at, Pieces pieces)
{
    _mm256_store_si256((void *)(list->word + at), (__m256i)pieces.word);
    _mm256_store_si256((void *)(list->rows + at), (__m256i)pieces.rows);
    _mm256_store_si256((void *)(list->columns + at), (__m256i)pieces.columns);
    _mm256_store_ps(list->first + at, pieces.first);
    _mm256_store_ps(list->past + at, pieces.past);
    _mm256_store_ps(list->slant + at, pieces.slant);
}

CHF_INLINE Piece listed_at(const PieceList *list, size_t at)
{
    return (Piece){list->word[at],  list->rows[at], list->columns[at],
                   list->first[at], list->past[at], list->slant[at]};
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
    Lines lines = lines_of(
        _mm256_shuffle_ps(from[0], from[1], 0x44), _mm256_shuffle_ps(from[0], from[1], 0xee),
        _mm256_shuffle_ps(to[0], to[1], 0x44), _mm256_shuffle_ps(to[0], to[1], 0xee));
    lines.number = (int32_t)first + (Ints){0, 2, 4, 6, 1, 3, 5, 7};
    memset(batch->blocked + first, false, WIDTH * sizeof *batch->blocked);
    enqueue(batch, &lines, (1U << WIDTH) - 1);
}

AVX2 CHF_INLINE int32_t number_at(const Batch *batch, size_t at)
{
    return batch->queue[offsetof(Lines, number) / sizeof(Ints)][at];
}

/* Tests pieces exactly. Their walls are listed first, so that the cells come from memory together.
 */
AVX2 static void settle(Batch *batch, const uint32_t *unsure, size_t unsure_count)
{
    const chf_grid *grid = batch->grid;
    chf_place cells[QUEUE_LENGTH + MAX_NEAR_WALLS];
    uint8_t types[QUEUE_LENGTH + MAX_NEAR_WALLS];
    uint8_t owners[QUEUE_LENGTH + MAX_NEAR_WALLS]; /* at each piece's first cell, its place + 1 */
    for (size_t k = 0; k < unsure_count;) {
        memset(owners, 0, sizeof owners);
        size_t count = 0;
        for (; k < unsure_count && count <= QUEUE_LENGTH; k++) {
            owners[count] = (uint8_t)(unsure[k] + 1);
            NearWalls walls;
            find_near_walls(&grid->strips, listed_at(&batch->thick, unsure[k]), &walls);
            do {
                const chf_place cell = cells[count] = take_near_wall(&walls, false, false);
                types[count++] = (uint8_t)chf_wall_at(grid, cell.column, cell.row);
            } while (walls.rows);
        }
        size_t at = 0;
        for (size_t i = 0; i < count; i++) {
            at = (size_t)chf_max((int64_t)at, owners[i] - 1);
            const chf_line *line = &batch->lines[number_at(batch, at)];
            const chf_path path = chf_line_path(grid, line->from, line->to);
            batch->is_blocked[at] |= chf_path_meets(grid, &path, cells[i], types[i], 0);
            batch->blocked[number_at(batch, at)] = batch->is_blocked[at];
        }
    }
}

AVX2 CHF_INLINE uint32_t bits_of(const bool flags[32])
{
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_slli_epi64(_mm256_loadu_si256((const void *)flags), 7));
}

AVX2 CHF_INLINE void test_pieces(Batch *batch)
{
    const chf_strips strips = batch->grid->strips;
    const size_t count = batch->count;
    bool *is_blocked = batch->is_blocked;
    memset(is_blocked, false, sizeof batch->is_blocked);
#pragma GCC unroll 2
    for (size_t at = 0; at < count; at++)
        is_blocked[at] = is_near_wall(&strips, listed_at(&batch->thick, at));

    uint32_t unsure[QUEUE_LENGTH];
    size_t unsure_count = 0;
    for (size_t first = 0; first < count; first += 64)
        for (uint64_t near =
                 bits_of(is_blocked + first) | (uint64_t)bits_of(is_blocked + first + 32) << 32;
             near; near &= near - 1) {
            const size_t at = first + (size_t)chf_lowest_bit(near);
            const bool is_sure = is_in_solid(&strips, listed_at(&batch->thin, at));
            batch->blocked[number_at(batch, at)] = is_blocked[at] = is_sure;
            unsure[unsure_count] = (uint32_t)at;
            unsure_count += !is_sure;
        }
    settle(batch, unsure, unsure_count);
}

AVX2 CHF_INLINE void play_round(Batch *batch)
{
    const chf_strips strips = batch->grid->strips;
    const size_t count = batch->count;
    for (size_t at = 0; at < count; at += WIDTH) {
        const Lines lines = queued_at(batch, at);
        list_pieces(&batch->thick, at, pieces_of(&strips, &lines, strips.margin));
        list_pieces(&batch->thin, at, pieces_of(&strips, &lines, -strips.margin));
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
    memset(batch.queue, 0, sizeof batch.queue); /* the last vector reads past the lines */
    size_t next = 0;
    while (next + WIDTH <= count || batch.count > 0) {
        for (; next + WIDTH <= count && batch.count + WIDTH <= QUEUE_LENGTH; next += WIDTH) {
            if (next + 2 * QUEUE_LENGTH < count) {
                __builtin_prefetch(lines + next + QUEUE_LENGTH);
                __builtin_prefetch(lines + next + QUEUE_LENGTH + WIDTH / 2);
            }
            admit(&batch, next);
        }
        play_round(&batch);
    }
    answer_singly(&batch, next, count - next);
}

#endif
