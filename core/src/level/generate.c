#include "grid/numbers.h"
#include "level/sketch.h"

#include <chamfer/autotile.h>
#include <chamfer/generate.h>
#include <stdlib.h>
#include <string.h>

enum {
    CAVE_SEED_WALLS = 118, /* of 256 cells; smoothing and digging leave 35% */
    CAVE_SMOOTHINGS = 4,
    ROOM_PLOT = 14, /* each room stands in a plot of about this many cells a side */
    FIELD_WALL_PERCENT = 3,
};

/* SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* From `low` to `high`, both included. */
static int32_t random_between(uint64_t *state, int32_t low, int32_t high)
{
    return low + (int32_t)((next_random(state) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

/* Noise, in which each cell then takes the side of most of its 3×3 a few times over. */
static bool sketch_caves(chf_sketch *sketch, uint64_t *random)
{
    /* Each pass reads below and to the right of what it writes, so it works in place, and the noise
     * shrinks by two cells each way. */
    const chf_area inner = sketch->inner;
    const size_t stride = (size_t)inner.columns + 2 * CAVE_SMOOTHINGS;
    const size_t size = stride * ((size_t)inner.rows + 2 * CAVE_SMOOTHINGS);
    uint8_t *noise = calloc(size + 2 * stride + 16, 1);
    if (!noise)
        return false;
    for (size_t i = 0; i < size; i += 8) {
        const uint64_t bits = next_random(random);
        for (size_t k = 0; k < 8; k++)
            noise[i + k] = (uint8_t)(bits >> 8 * k) < CAVE_SEED_WALLS;
    }
    for (int pass = 0; pass < CAVE_SMOOTHINGS; pass++)
        for (size_t i = 0; i < size; i += 8) {
            uint64_t walls = 3 * CHF_EACH_BYTE; /* so that five of them carry into bit 3 */
            for (const uint8_t *row = noise + i; row < noise + i + 3 * stride; row += stride)
                walls += chf_load_bytes(row) + chf_load_bytes(row + 1) + chf_load_bytes(row + 2);
            chf_store_bytes(noise + i, walls >> 3 & CHF_EACH_BYTE);
        }
    for (int32_t y = 0; y < inner.rows; y++)
        memcpy(chf_sketch_cell(sketch, inner.column, inner.row + y), noise + (size_t)y * stride,
               (size_t)inner.columns);
    free(noise);
    return true;
}

/* Where plot `index` of `count` starts along a length. */
static int32_t plot_start(int32_t length, int32_t count, int32_t index)
{
    return (int32_t)((int64_t)length * index / count);
}

static chf_area plot_at(chf_area inner, int32_t columns, int32_t rows, int32_t x, int32_t y)
{
    const int32_t left = plot_start(inner.columns, columns, x);
    const int32_t top = plot_start(inner.rows, rows, y);
    return (chf_area){inner.column + left, inner.row + top,
                      plot_start(inner.columns, columns, x + 1) - left,
                      plot_start(inner.rows, rows, y + 1) - top};
}

static chf_place middle_of(chf_area area)
{
    return (chf_place){area.column + (area.columns - 1) / 2, area.row + (area.rows - 1) / 2};
}

/* Every room holds the middle of its plot, where the corridors meet. */
static void open_room(chf_sketch *sketch, chf_area plot, uint64_t *random)
{
    int32_t margins[4];
    for (int i = 0; i < 4; i++) {
        const int32_t most = (i < 2 ? plot.columns : plot.rows) * 3 / 10;
        margins[i] = random_between(random, most > 0, most);
    }
    for (int32_t y = margins[2]; y < plot.rows - margins[3]; y++)
        memset(chf_sketch_cell(sketch, plot.column + margins[0], plot.row + y), CHF_SKETCH_OPEN,
               (size_t)(plot.columns - margins[0] - margins[1]));
}

static void sketch_rooms(chf_sketch *sketch, uint64_t *random)
{
    const chf_area inner = sketch->inner;
    const int32_t columns = (int32_t)chf_max((inner.columns + ROOM_PLOT / 2) / ROOM_PLOT, 1);
    const int32_t rows = (int32_t)chf_max((inner.rows + ROOM_PLOT / 2) / ROOM_PLOT, 1);
    for (int32_t y = 0; y < rows; y++)
        for (int32_t x = 0; x < columns; x++) {
            const chf_area plot = plot_at(inner, columns, rows, x, y);
            open_room(sketch, plot, random);
            /* A corridor to the west, to the north, or both, which makes a loop. */
            const int32_t ways = random_between(random, 0, 4);
            if (x > 0 && (ways <= 2 || y == 0))
                chf_sketch_dig(sketch, middle_of(plot),
                               middle_of(plot_at(inner, columns, rows, x - 1, y)));
            if (y > 0 && (ways >= 2 || x == 0))
                chf_sketch_dig(sketch, middle_of(plot),
                               middle_of(plot_at(inner, columns, rows, x, y - 1)));
        }
}

/* Fills `box`, less the corners of a large one, and returns how many cells became wall. */
static int32_t drop_boulder(chf_sketch *sketch, chf_area box)
{
    const chf_area part = chf_area_intersect(box, sketch->inner);
    int32_t added = 0;
    for (int32_t row = part.row; row < part.row + part.rows; row++)
        for (int32_t column = part.column; column < part.column + part.columns; column++) {
            const bool is_corner = (column - box.column) % (box.columns - 1) == 0 &&
                                   (row - box.row) % (box.rows - 1) == 0;
            uint8_t *cell = chf_sketch_cell(sketch, column, row);
            if (*cell == CHF_SKETCH_OPEN && !(is_corner && box.columns >= 4 && box.rows >= 4)) {
                *cell = CHF_SKETCH_WALL;
                added++;
            }
        }
    return added;
}

static void sketch_field(chf_sketch *sketch, uint64_t *random)
{
    int64_t wanted = (int64_t)sketch->columns * sketch->rows * FIELD_WALL_PERCENT / 100;
    while (wanted > 0) {
        chf_area box;
        box.columns = random_between(random, 2, 5);
        box.rows = random_between(random, 2, 5);
        box.column = random_between(random, -1, sketch->columns - 1);
        box.row = random_between(random, -1, sketch->rows - 1);
        wanted -= drop_boulder(sketch, box);
    }
}

static bool sketch_level(chf_sketch *sketch, chf_level_kind kind, uint64_t random)
{
    const size_t size = (size_t)sketch->columns * (size_t)sketch->rows;
    const bool is_field = kind == CHF_LEVEL_FIELD;
    const bool has_outer_wall = !is_field && sketch->columns > 2 && sketch->rows > 2;
    sketch->inner = chf_area_grow((chf_area){0, 0, sketch->columns, sketch->rows}, -has_outer_wall);
    memset(sketch->cells, is_field ? CHF_SKETCH_OPEN : CHF_SKETCH_WALL, size);
    if (is_field)
        sketch_field(sketch, &random);
    else if (kind == CHF_LEVEL_ROOMS)
        sketch_rooms(sketch, &random);
    else if (!sketch_caves(sketch, &random))
        return false;
    /* Even the smallest level has somewhere to stand. */
    chf_sketch_dig(sketch, middle_of(sketch->inner), middle_of(sketch->inner));
    if (!chf_sketch_join(sketch))
        return false;
    for (size_t i = 0; i < size; i++)
        sketch->cells[i] = sketch->cells[i] == CHF_SKETCH_WALL ? CHF_SOLID : CHF_EMPTY;
    return true;
}

bool chf_generate(chf_grid *grid, chf_level_kind kind, uint64_t seed)
{
    const chf_area bounds = chf_grid_bounds(grid);
    if (chf_area_is_empty(bounds))
        return true;
    chf_sketch sketch = {.cells = malloc((size_t)bounds.columns * (size_t)bounds.rows),
                         .columns = bounds.columns,
                         .rows = bounds.rows};
    const bool is_made = sketch.cells && sketch_level(&sketch, kind, seed);
    if (is_made) {
        chf_grid_write(grid, bounds, sketch.cells);
        chf_autotile(grid, bounds, CHF_CORNERS_STEPS);
    }
    free(sketch.cells);
    return is_made;
}
