#include "grid/list.h"
#include "grid/numbers.h"
#include "level/sketch.h"

#include <stdlib.h>
#include <string.h>

static void open_between(chf_sketch *sketch, chf_place a, chf_place b)
{
    const chf_area area =
        chf_area_intersect(sketch->inner, chf_area_union((chf_area){a.column, a.row, 2, 2},
                                                         (chf_area){b.column, b.row, 2, 2}));
    for (int32_t y = 0; y < area.rows; y++)
        memset(chf_sketch_cell(sketch, area.column, area.row + y), CHF_SKETCH_OPEN,
               (size_t)area.columns);
}

void chf_sketch_dig(chf_sketch *sketch, chf_place from, chf_place to)
{
    const chf_place bend = {to.column, from.row};
    open_between(sketch, from, bend);
    open_between(sketch, bend, to);
}

/* Marks the open cells that join `start`, a run of a row at a time. */
static void flood(chf_sketch *sketch, chf_place start, chf_list *pending)
{
    CHF_APPEND(pending, chf_place, start);
    while (pending->count > 0) {
        const chf_place seed = ((const chf_place *)pending->items)[--pending->count];
        uint8_t *row = chf_sketch_cell(sketch, 0, seed.row);
        if (row[seed.column] != CHF_SKETCH_OPEN)
            continue;
        int32_t first = seed.column;
        int32_t end = seed.column;
        while (first > 0 && row[first - 1] == CHF_SKETCH_OPEN)
            first--;
        while (end < sketch->columns && row[end] == CHF_SKETCH_OPEN)
            end++;
        memset(row + first, CHF_SKETCH_JOINED, (size_t)(end - first));
        for (int32_t y = seed.row - 1; y <= seed.row + 1; y += 2) {
            if (y < 0 || y >= sketch->rows)
                continue;
            const uint8_t *beside = chf_sketch_cell(sketch, 0, y);
            for (int32_t x = first; x < end; x++)
                if (beside[x] == CHF_SKETCH_OPEN && (x == first || beside[x - 1] != beside[x]))
                    CHF_APPEND(pending, chf_place, (chf_place){x, y});
        }
    }
}

/* There is one. */
static chf_place nearest_joined(const chf_sketch *sketch, chf_place from)
{
    for (int32_t distance = 1;; distance++) {
        const int32_t last = (int32_t)chf_min(from.row + distance, sketch->rows - 1);
        for (int32_t y = (int32_t)chf_max(from.row - distance, 0); y <= last; y++)
            for (int side = -1; side <= 1; side += 2) {
                const int32_t x = from.column + side * (distance - abs(y - from.row));
                if (x >= 0 && x < sketch->columns &&
                    *chf_sketch_cell(sketch, x, y) == CHF_SKETCH_JOINED)
                    return (chf_place){x, y};
            }
    }
}

bool chf_sketch_join(chf_sketch *sketch)
{
    chf_list pending = {0};
    const uint8_t *end = chf_sketch_cell(sketch, 0, sketch->rows);
    bool is_first = true;
    for (const uint8_t *open = sketch->cells;
         !pending.failed && (open = memchr(open, CHF_SKETCH_OPEN, (size_t)(end - open))); open++) {
        const ptrdiff_t index = open - sketch->cells;
        const chf_place start = {(int32_t)(index % sketch->columns),
                                 (int32_t)(index / sketch->columns)};
        if (!is_first)
            chf_sketch_dig(sketch, start, nearest_joined(sketch, start));
        is_first = false;
        flood(sketch, start, &pending);
    }
    free(pending.items);
    return !pending.failed;
}
