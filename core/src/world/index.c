#include "world/index.h"

#include "grid/rects.h"

#include <stdlib.h>
#include <string.h>

#define NONE (-1)
#define FINEST_SHIFT 7

/* Added to coordinates, so that shifting rounds them down. */
#define BIAS (INT64_C(1) << 31)

#define SHELF_SHIFT 56

/* The finest tier's shelves are the first, in the order of the groups' bits. */
static int shift_of(int shelf)
{
    return FINEST_SHIFT + 2 * (int)((unsigned)shelf / CHF_INDEX_GROUPS);
}

static int32_t square_along(int64_t coordinate, int shelf)
{
    return (int32_t)(chf_max(coordinate + BIAS, 0) >> shift_of(shelf));
}

static uint64_t square_at(int shelf, int32_t column, int32_t row)
{
    return (uint64_t)(shelf + 1) << SHELF_SHIFT | (uint64_t)row << 28 | (uint64_t)column;
}

static int32_t *bucket_of(const chf_index *index, uint64_t square)
{
    return &index->buckets[square * UINT64_C(0x9e3779b97f4a7c15) >> (64 - index->bucket_bits)];
}

static size_t bucket_bytes(const chf_index *index)
{
    return sizeof *index->buckets << index->bucket_bits;
}

bool chf_index_init(chf_index *index, int32_t count)
{
    *index = (chf_index){.count = count, .bucket_bits = chf_highest_bit((uint64_t)count) + 3};
    index->entries = calloc((size_t)count, sizeof *index->entries);
    index->buckets = malloc(bucket_bytes(index));
    if (!index->entries || !index->buckets)
        return false;
    memset(index->buckets, 0xff, bucket_bytes(index));
    return true;
}

void chf_index_clear(chf_index *index)
{
    free(index->entries);
    free(index->buckets);
}

void chf_index_assign(chf_index *index, const chf_index *from)
{
    memcpy(index->entries, from->entries, (size_t)from->count * sizeof *from->entries);
    memcpy(index->buckets, from->buckets, bucket_bytes(from));
    memcpy(index->largest, from->largest, sizeof from->largest);
    index->shelves = from->shelves;
}

static void unfile(chf_index *index, const chf_entry *entry)
{
    if (entry->next != NONE)
        index->entries[entry->next].previous = entry->previous;
    if (entry->previous != NONE)
        index->entries[entry->previous].next = entry->next;
    else
        *bucket_of(index, entry->square) = entry->next;
}

void chf_index_set(chf_index *index, int32_t entry, chf_groups group, chf_rect box)
{
    const int32_t side = (int32_t)chf_max(box.width, box.height);
    int shelf = chf_lowest_bit(group);
    while (shelf + CHF_INDEX_GROUPS < CHF_INDEX_SHELVES && side > 1 << shift_of(shelf))
        shelf += CHF_INDEX_GROUPS;
    if (side > index->largest[shelf]) {
        index->largest[shelf] = side;
        index->shelves |= UINT64_C(1) << shelf;
    }

    chf_entry *filed = &index->entries[entry];
    const uint64_t square =
        square_at(shelf, square_along(box.x, shelf), square_along(box.y, shelf));
    filed->box = box;
    if (filed->square == square)
        return;
    if (filed->square != 0)
        unfile(index, filed);
    int32_t *bucket = bucket_of(index, square);
    *filed = (chf_entry){box, square, *bucket, NONE};
    if (*bucket != NONE)
        index->entries[*bucket].previous = entry;
    *bucket = entry;
}

CHF_INLINE void prefetch_shelf(const chf_index *index, int shelf, chf_rect area, bool second_stage)
{
    const int32_t margin = index->largest[shelf];
    const int32_t columns[] = {square_along(area.x - margin, shelf),
                               square_along(area.x + area.width, shelf)};
    const int32_t rows[] = {square_along(area.y - margin, shelf),
                            square_along(area.y + area.height, shelf)};
    for (int corner = 0; corner < 4 && margin > 0; corner++) {
        const int32_t *bucket =
            bucket_of(index, square_at(shelf, columns[corner & 1], rows[corner >> 1]));
        if (second_stage)
            CHF_PREFETCH(&index->entries[chf_max(*bucket, 0)]);
        else
            CHF_PREFETCH(bucket);
    }
}

void chf_index_prefetch(const chf_index *index, chf_rect area, bool second_stage)
{
    prefetch_shelf(index, chf_lowest_bit(CHF_FIXTURES), area, second_stage);
    prefetch_shelf(index, chf_lowest_bit(CHF_CHARACTERS), area, second_stage);
}

chf_search chf_search_begin(const chf_index *index, chf_groups groups, chf_rect area)
{
    const uint64_t each_tier = UINT64_MAX / CHF_ALL_BODIES;
    const uint64_t shelves = index->shelves & groups * each_tier;
    const int64_t squares =
        (int64_t)((area.width >> FINEST_SHIFT) + 2) * ((area.height >> FINEST_SHIFT) + 2);
    const bool scans = squares > index->count && shelves != 0;
    return (chf_search){index, area, shelves, .next = scans ? 0 : NONE, .scans = scans};
}

static bool open_next_shelf(chf_search *search)
{
    if (search->shelves == 0)
        return false;
    const int shelf = search->shelf = chf_lowest_bit(search->shelves);
    search->shelves &= search->shelves - 1;

    const chf_rect area = search->area;
    const int64_t margin = search->index->largest[shelf] - 1;
    search->column = search->first_column = square_along(area.x - margin, shelf);
    search->row = square_along(area.y - margin, shelf);
    search->last_column = square_along((int64_t)area.x + area.width - 1, shelf);
    search->last_row = square_along((int64_t)area.y + area.height - 1, shelf);
    return true;
}

static bool open_next_square(chf_search *search)
{
    if (search->column < search->last_column) {
        search->column++;
    } else if (search->row < search->last_row) {
        search->column = search->first_column;
        search->row++;
    } else if (!open_next_shelf(search)) {
        return false;
    }
    search->square = square_at(search->shelf, search->column, search->row);
    search->next = *bucket_of(search->index, search->square);
    return true;
}

int32_t chf_search_next(chf_search *search)
{
    const chf_entry *entries = search->index->entries;
    if (search->scans) {
        while (search->next < search->index->count) {
            const chf_entry *entry = &entries[search->next++];
            const bool is_wanted = search->shelves << 1 >> (entry->square >> SHELF_SHIFT) & 1;
            if (is_wanted && chf_rects_overlap(entry->box, search->area))
                return search->next - 1;
        }
        return NONE;
    }
    do {
        while (search->next != NONE) {
            const int32_t found = search->next;
            search->next = entries[found].next;
            if (entries[found].square == search->square &&
                chf_rects_overlap(entries[found].box, search->area))
                return found;
        }
    } while (open_next_square(search));
    return NONE;
}
