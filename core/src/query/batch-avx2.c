/* Eight lines at a time, in single precision, with the same answers as the exact query.
 *
 * Lines wait in a queue. A round takes each a few lanes on, as line.c does, up to the first wall
 * near it, and judges that wall: the line is plainly in it, plainly misses it and goes on, or is so
 * close that the exact query must decide. Unfinished lines are packed together for the next round.
 *
 * Here u runs along a lane, in cells, from the cell where the line starts; lines are turned round
 * so that it grows. */
#include "query/batch.h"

#if defined(__GNUC__) && defined(__x86_64__)

#include "grid/shapes.h"
#include "grid/storage.h"

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,fma,popcnt")))

typedef int32_t Ints __attribute__((vector_size(32)));
typedef uint32_t Bits __attribute__((vector_size(32)));
typedef float Floats __attribute__((vector_size(32)));

enum {
    WIDTH = 8,
    QUEUE_LENGTH = 128,
    LANES_A_ROUND = 4,
    RUN_BITS = 24,       /* that a gather gives, wherever in a byte they start */
    MAX_SIDE = 1 << 16,  /* in cells; it keeps the margin well below a cell */
    MAX_LINES = 1 << 24, /* that a tag can number */
};

/* A tag is a line's number, above two bits for its way. */
enum {
    WAY_Y = 1,
    WAY_DOWN = 2, /* the lanes' numbers fall */
    WAY_BITS = 2,
};

/* Of the line's length. Any u takes fewer than sixteen roundings of 2^-24 to work out. */
#define MARGIN 0x1p-19F

typedef struct {
    Ints tag;
    Ints bit, cell; /* where u = 0 of the first lane is among the wall bits, and the cells */
    Ints first;     /* the first cell of `lane` that is not cleared yet */
    Floats lane, last_lane; /* from 0 */
    Floats start, end;      /* u */
    Floats leaves, stride;  /* u where it leaves lane 0, and how that grows with each lane */
} Lines;

enum {
    FIELDS = sizeof(Lines) / sizeof(Ints)
};

/* Stores may run a vector past a list's end. */
typedef struct {
    int32_t tags[QUEUE_LENGTH + WIDTH];
    size_t count;
} TagList;

typedef struct {
    Ints bit_steps, cell_steps, along_steps; /* by way: to the next lane, and to the next cell */
    Floats facing_x, facing_y, bias;         /* by cell type */
    const chf_grid *grid;
    int32_t queue[FIELDS][QUEUE_LENGTH + WIDTH];
    size_t count;
    TagList blocked, unsure;
} Batch;

/* For each set of eight flags, the places of those that are set, as nibbles from the lowest up. */
#define PACK(set, i, rest) ((rest) << 4 * ((set) >> (i)&1) | (i) * ((set) >> (i)&1))
#define PACK_HIGH(s) PACK(s, 4U, PACK(s, 5U, PACK(s, 6U, PACK(s, 7U, 0U))))
#define PACK_1(s) PACK(s, 0U, PACK(s, 1U, PACK(s, 2U, PACK(s, 3U, PACK_HIGH(s)))))
#define PACK_4(s) PACK_1(s), PACK_1((s) + 1), PACK_1((s) + 2), PACK_1((s) + 3)
#define PACK_16(s) PACK_4(s), PACK_4((s) + 4), PACK_4((s) + 8), PACK_4((s) + 12)
#define PACK_64(s) PACK_16(s), PACK_16((s) + 16), PACK_16((s) + 32), PACK_16((s) + 48)
static const uint32_t packings[256] = {PACK_64(0U), PACK_64(64U), PACK_64(128U), PACK_64(192U)};

AVX2 CHF_INLINE Floats to_floats(Ints values)
{
    return _mm256_cvtepi32_ps((__m256i)values);
}

/* Rounds towards 0. */
AVX2 CHF_INLINE Ints to_ints(Floats values)
{
    return (Ints)_mm256_cvttps_epi32(values);
}

AVX2 CHF_INLINE Floats choose_floats(Ints mask, Floats yes, Floats no)
{
    return _mm256_blendv_ps(no, yes, (Floats)mask);
}

AVX2 CHF_INLINE Ints choose(Ints mask, Ints yes, Ints no)
{
    return (Ints)choose_floats(mask, (Floats)yes, (Floats)no);
}

AVX2 CHF_INLINE Ints look_up(Ints table, Ints index)
{
    return (Ints)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)index);
}

AVX2 CHF_INLINE Floats look_up_floats(Floats table, Ints index)
{
    return (Floats)look_up((Ints)table, index);
}

/* The four bytes at each offset, or 0 where `mask` is not set. */
AVX2 CHF_INLINE Ints gather(const uint8_t *bytes, Ints offsets, Ints mask)
{
    return (Ints)_mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const void *)bytes,
                                             (__m256i)offsets, (__m256i)mask, 1);
}

/* The order that puts the chosen lines first. Adds their number to `count`. */
AVX2 CHF_INLINE Ints packing(Ints chosen, size_t *count)
{
    const unsigned set = (unsigned)_mm256_movemask_ps((Floats)chosen);
    *count += (size_t)__builtin_popcount(set);
    return (Ints)(((Bits){0} + packings[set]) >> (Bits){0, 4, 8, 12, 16, 20, 24, 28});
}

AVX2 CHF_INLINE void store_packed(int32_t *place, Ints values, Ints order)
{
    _mm256_storeu_si256((void *)place, (__m256i)look_up(values, order));
}

AVX2 CHF_INLINE void add_tags(TagList *list, Ints tags, Ints chosen)
{
    int32_t *place = list->tags + list->count;
    store_packed(place, tags, packing(chosen, &list->count));
}

typedef union {
    Lines lines;
    Ints fields[FIELDS];
} Fields;

AVX2 CHF_INLINE void enqueue(Batch *batch, const Lines *lines, Ints chosen)
{
    const Fields all = {*lines};
    const size_t at = batch->count;
    const Ints order = packing(chosen, &batch->count);
#pragma GCC unroll 16
    for (int i = 0; i < FIELDS; i++)
        store_packed(batch->queue[i] + at, all.fields[i], order);
}

AVX2 CHF_INLINE Lines queued_at(const Batch *batch, size_t at)
{
    Fields all;
#pragma GCC unroll 16
    for (int i = 0; i < FIELDS; i++)
        all.fields[i] = (Ints)_mm256_loadu_si256((const void *)(batch->queue[i] + at));
    return all.lines;
}

/* Where the ends of eight lines are along one axis. */
typedef struct {
    Ints is_inside;
    Ints from, to; /* in 1/256 px from the grid's edge */
} Span;

AVX2 CHF_INLINE Span span_of(const chf_axis *axis, __m256i from, __m256i to)
{
    const Bits a = (Bits)from - (uint32_t)axis->origin;
    const Bits b = (Bits)to - (uint32_t)axis->origin;
    const Bits most = (Bits)_mm256_max_epu32((__m256i)(a - 1), (__m256i)(b - 1));
    const Ints is_inside = most <= (uint32_t)(axis->length - 2);
    return (Span){is_inside, (Ints)a & is_inside, (Ints)b & is_inside};
}

/* The cell that holds each position, exactly, and how far into it the position is. */
AVX2 CHF_INLINE Ints cell_of(Ints position, Ints size, Floats per_unit, Ints *rest)
{
    /* A guess that is right or one too low. */
    const Ints guess = to_ints(_mm256_fmadd_ps(to_floats(position), per_unit, (Floats){0} - 0.25F));
    const Ints left = position - guess * size;
    const Ints is_right = size > left;
    *rest = left - (size & ~is_right);
    return guess + 1 + is_right;
}

/* Queues the eight lines from number `first` on. */
AVX2 CHF_INLINE void admit(Batch *batch, const chf_line *lines, int32_t first)
{
    const chf_axis *x_axis = &batch->grid->axes[CHF_X];
    const chf_axis *y_axis = &batch->grid->axes[CHF_Y];
    __m256i pairs[4];
    memcpy(pairs, lines + first, sizeof pairs);
    const __m256i from[2] = {_mm256_unpacklo_epi32(pairs[0], pairs[1]),
                             _mm256_unpacklo_epi32(pairs[2], pairs[3])};
    const __m256i to[2] = {_mm256_unpackhi_epi32(pairs[0], pairs[1]),
                           _mm256_unpackhi_epi32(pairs[2], pairs[3])};
    const Ints number = first + (Ints){0, 2, 4, 6, 1, 3, 5, 7};
    const Span x = span_of(x_axis, _mm256_unpacklo_epi64(from[0], from[1]),
                           _mm256_unpacklo_epi64(to[0], to[1]));
    const Span y = span_of(y_axis, _mm256_unpackhi_epi64(from[0], from[1]),
                           _mm256_unpackhi_epi64(to[0], to[1]));

    const Floats per_x = (Floats){0} + (float)x_axis->cells_per_unit;
    const Floats per_y = (Floats){0} + (float)y_axis->cells_per_unit;
    const Floats columns = to_floats((Ints)_mm256_abs_epi32((__m256i)(x.to - x.from))) * per_x;
    const Floats rows = to_floats((Ints)_mm256_abs_epi32((__m256i)(y.to - y.from))) * per_y;
    const Ints is_y = rows > columns;
    const Ints u_from = choose(is_y, y.from, x.from);
    const Ints u_to = choose(is_y, y.to, x.to);
    const Ints v_from = choose(is_y, x.from, y.from);
    const Ints v_to = choose(is_y, x.to, y.to);
    const Ints u = (Ints)_mm256_min_epi32((__m256i)u_from, (__m256i)u_to);
    const Ints v = choose(u_from > u_to, v_to, v_from);
    const Ints v_end = v ^ v_from ^ v_to;
    const Ints down = v > v_end;

    const Ints sizes = (Ints){0} + (int32_t)(x_axis->cell_size ^ y_axis->cell_size);
    const Ints u_size = (int32_t)x_axis->cell_size ^ (sizes & is_y);
    const Ints v_size = u_size ^ sizes;
    const Floats per_u = choose_floats(is_y, per_y, per_x);
    const Floats per_v = choose_floats(is_y, per_x, per_y);
    Ints u_rest;
    Ints v_rest;
    Ints end_rest;
    const Ints cell = cell_of(u - 1, u_size, per_u, &u_rest);
    const Ints lane = cell_of(v - 1 - down, v_size, per_v, &v_rest);
    const Ints last_lane = cell_of(v_end + down, v_size, per_v, &end_rest);
    const Floats to_next_lane = to_floats(choose(down, v_rest, v_size - 1 - v_rest)) * per_v;

    /* A line along an axis gets a slant too small to matter, which saves dividing by 0. */
    const Floats least = (Floats){0} + 0x1p-60F;
    const Floats length = _mm256_max_ps(_mm256_max_ps(columns, rows), least);
    const Floats stride = length / _mm256_max_ps(_mm256_min_ps(columns, rows), least);
    const Floats start = to_floats(u_rest + 1) * per_u;
    const Ints way = is_y & WAY_Y;
    const Lines queued = {
        .tag = number << WAY_BITS | way | (down & WAY_DOWN),
        .bit = lane * look_up(batch->bit_steps, way) + cell +
               (is_y & (int32_t)(8 * (y_axis->walls - x_axis->walls))),
        .cell =
            choose(is_y, cell, lane) * (int32_t)batch->grid->row_bytes + choose(is_y, lane, cell),
        .last_lane = to_floats((Ints)_mm256_abs_epi32((__m256i)(last_lane - lane))),
        .start = start,
        .end = start + length,
        .leaves = _mm256_fmadd_ps(to_next_lane, stride, start),
        .stride = stride,
    };
    const Ints is_plain = x.is_inside & y.is_inside & ~((v == v_end) & (lane != last_lane));
    enqueue(batch, &queued, is_plain);
    add_tags(&batch->unsure, queued.tag, ~is_plain);
}

AVX2 CHF_INLINE Floats leaving(const Lines *lines, Floats lane)
{
    return _mm256_fmadd_ps(lane, lines->stride, lines->leaves);
}

/* Moves the lines on to the first lane that has a wall near them, or by a round's lanes. Returns
 * that lane's wall bits from `first` on, or 0. */
AVX2 CHF_INLINE Ints scan(const Batch *batch, Lines *lines, Ints is_live, Floats margin)
{
    const uint8_t *walls = batch->grid->axes[CHF_X].walls;
    const Ints bit_step = look_up(batch->bit_steps, lines->tag);
    const Ints lanes_left = to_ints(lines->last_lane - lines->lane) | ~is_live;
    Bits bit = (Bits)lines->bit + (Bits)to_ints(lines->lane) * (Bits)bit_step;
    Ints first = lines->first;
    Ints found = {0};
    Ints is_clear = ~found;
    Ints passed = {0};
#pragma GCC unroll 8
    for (int i = 0; i < LANES_A_ROUND; i++, bit += (Bits)bit_step) {
        const Floats leaves = leaving(lines, lines->lane + (float)i);
        const Ints end = to_ints(_mm256_min_ps(leaves, lines->end) + (margin + 1));
        const Bits at = bit + (Bits)first;
        const Ints word = gather(walls, (Ints)(at >> 3), lanes_left > i - 1);
        /* The end of what was loaded stops a longer run, as a wall that will be missed. */
        const Ints run = word >> (Ints)(at & 7) | ((lanes_left > i - 1) & 1 << RUN_BITS);
        const Ints near = run & ~(Ints)_mm256_sllv_epi32(_mm256_set1_epi32(-1),
                                                         (__m256i)((Bits)end - (Bits)first));
        found |= near & is_clear;
        is_clear = found == 0;
        passed -= is_clear;
        first = to_ints(leaves - margin);
    }
    lines->lane += to_floats(passed);
    lines->first =
        choose(passed > 0, to_ints(leaving(lines, lines->lane - 1) - margin), lines->first);
    return found;
}

/* Takes eight lines through a round. */
AVX2 CHF_INLINE void advance(Batch *batch, Lines lines, Ints is_live)
{
    const Floats margin = (lines.end + 1) * MARGIN;
    const Ints found = scan(batch, &lines, is_live, margin);
    const Ints has_wall = found != 0;

    /* A power of two as a float has its bit's number in the exponent. */
    const Ints lowest = (Ints)((Bits)found & -(Bits)found);
    const Ints at = (lines.first & has_wall) + ((Ints)to_floats(lowest) >> 23) - 127;
    const Ints cell = lines.cell +
                      (to_ints(lines.lane) & has_wall) * look_up(batch->cell_steps, lines.tag) +
                      at * look_up(batch->along_steps, lines.tag);
    const Ints type = gather(batch->grid->cells, cell, has_wall);

    /* The stretch of the line in that cell, about the cell's middle. */
    const Floats middle = to_floats(at) + 0.5F;
    const Floats leaves = leaving(&lines, lines.lane);
    const Floats enters = _mm256_max_ps(leaving(&lines, lines.lane - 1), lines.start);
    const Floats a = _mm256_max_ps(enters - middle, (Floats){0} - 0.5F);
    const Floats b = _mm256_min_ps(_mm256_min_ps(leaves, lines.end) - middle, (Floats){0} + 0.5F);

    /* How far its nearer end is in front of the slope, times the stride. */
    const Ints is_y = (Ints)((Bits)lines.tag << 31);
    const Ints down_sign = (Ints)((Bits)lines.tag >> 1 << 31);
    const Floats facing_x = look_up_floats(batch->facing_x, type);
    const Floats facing_y = look_up_floats(batch->facing_y, type);
    const Floats facing_u = choose_floats(is_y, facing_y, facing_x);
    const Floats facing_v = (Floats)((Ints)choose_floats(is_y, facing_x, facing_y) ^ down_sign);
    const Floats rate = _mm256_fmadd_ps(facing_u, lines.stride, facing_v);
    const Floats gap = _mm256_min_ps(a * rate, b * rate) +
                       facing_v * (lines.stride * 0.5F + (middle - leaves)) +
                       look_up_floats(batch->bias, type) * lines.stride;

    const Floats doubt = 4 * margin * lines.stride;
    const Ints is_blocked = has_wall & (gap < -doubt) & (b - a > 2 * margin);
    const Ints is_stopped = has_wall & (gap <= doubt);
    lines.first = choose(has_wall, at + 1, lines.first);
    add_tags(&batch->blocked, lines.tag, is_blocked);
    if (_mm256_movemask_ps((Floats)(is_stopped ^ is_blocked)))
        add_tags(&batch->unsure, lines.tag, is_stopped ^ is_blocked);
    enqueue(batch, &lines, is_live & ~is_stopped & (lines.lane <= lines.last_lane));
}

AVX2 static void prepare(Batch *batch, const chf_grid *grid)
{
    batch->grid = grid;
    batch->count = batch->blocked.count = batch->unsure.count = 0;
    for (int i = 0; i < WIDTH; i++) {
        const int axis = i & WAY_Y;
        const int64_t sign = i & WAY_DOWN ? -1 : 1;
        batch->bit_steps[i] = (int32_t)(sign * 8 * grid->axes[axis].lane_bytes);
        batch->cell_steps[i] = (int32_t)(sign * (axis == CHF_X ? grid->row_bytes : 1));
        batch->along_steps[i] = (int32_t)(axis == CHF_X ? 1 : grid->row_bytes);

        const chf_cell type = i < CHF_CELL_TYPES ? (chf_cell)i : CHF_EMPTY;
        batch->facing_x[i] = chf_shapes[type].facing.x;
        batch->facing_y[i] = chf_shapes[type].facing.y;
        batch->bias[i] = (float)((type == CHF_EMPTY) - (type == CHF_SOLID));
    }
}

/* `count` is a multiple of WIDTH. */
AVX2 static void answer(const chf_grid *grid, const chf_line *lines, int32_t count, bool *blocked)
{
    Batch batch;
    prepare(&batch, grid);
    memset(blocked, 0, (size_t)count * sizeof *blocked);
    for (int32_t next = 0; next < count || batch.count > 0;) {
        for (; next < count && batch.count + batch.unsure.count + WIDTH <= QUEUE_LENGTH;
             next += WIDTH)
            admit(&batch, lines, next);

        const size_t waiting = batch.count;
        batch.count = 0;
        for (size_t at = 0; at < waiting; at += WIDTH)
            advance(&batch, queued_at(&batch, at),
                    (Ints){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)(waiting - at));

        for (size_t i = 0; i < batch.blocked.count; i++)
            blocked[batch.blocked.tags[i] >> WAY_BITS] = true;
        for (size_t i = 0; i < batch.unsure.count; i++) {
            const int32_t number = batch.unsure.tags[i] >> WAY_BITS;
            chf_lines_hit_portable(grid, lines + number, 1, blocked + number);
        }
        batch.blocked.count = batch.unsure.count = 0;
    }
}

bool chf_lines_hit_avx2(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked)
{
    const chf_area bounds = grid->bounds;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        chf_area_is_empty(bounds) || bounds.columns > MAX_SIDE || bounds.rows > MAX_SIDE)
        return false;
    size_t done = 0;
    while (count - done >= WIDTH) {
        const size_t part = count - done < MAX_LINES ? (count - done) / WIDTH * WIDTH : MAX_LINES;
        answer(grid, lines + done, (int32_t)part, blocked + done);
        done += part;
    }
    if (done < count)
        chf_lines_hit_portable(grid, lines + done, count - done, blocked + done);
    return true;
}

#else

bool chf_lines_hit_avx2(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked)
{
    (void)grid, (void)lines, (void)count, (void)blocked;
    return false;
}

#endif
