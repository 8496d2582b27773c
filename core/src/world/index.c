#include "world/index.h"

#include "grid/rects.h"

#include <stdlib.h>
#include <string.h>

#define NONE (-1)
#define FINEST_SHIFT 7

/* Added to coordinates, so that shifting rounds them down. */
#define BIAS (INT64_C(1) << 31)

static int shift_of(int tier)
{
    return FINEST_SHIFT + 2 * tier;
}

static int32_t square_along(int64_t coordinate, int tier)
{
    return (int32_t)(chf_max(coordinate + BIAS, 0) >> shift_of(tier));
}

static uint64_t square_at(int tier, int32_t column, int32_t row)
{
    return (uint64_t)(tier + 1) << 56 | (uint64_t)row << 28 | (uint64_t)column;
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
    index->tier_count = from->tier_count;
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

void chf_index_set(chf_index *index, int32_t entry, chf_rect box)
{
    const int32_t side = (int32_t)chf_max(box.width, box.height);
    int tier = 0;
    while (tier < CHF_INDEX_TIERS - 1 && side > 1 << shift_of(tier))
        tier++;
    index->largest[tier] = (int32_t)chf_max(index->largest[tier], side);
    index->tier_count = (int)chf_max(index->tier_count, tier + 1);

    chf_entry *filed = &index->entries[entry];
    const uint64_t square = square_at(tier, square_along(box.x, tier), square_along(box.y, tier));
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

void chf_index_prefetch(const chf_index *index, chf_rect area, bool second_stage)
{
    const int32_t margin = index->largest[0];
    const int32_t columns[] = {square_along(area.x - margin, 0),
                               square_along(area.x + area.width, 0)};
    const int32_t rows[] = {square_along(area.y - margin, 0),
                            square_along(area.y + area.height, 0)};
    for (int corner = 0; corner < 4; corner++) {
        const int32_t *bucket =
            bucket_of(index, square_at(0, columns[corner & 1], rows[corner >> 1]));
        if (second_stage)
            CHF_PREFETCH(&index->entries[chf_max(*bucket, 0)]);
        else
            CHF_PREFETCH(bucket);
    }
}

chf_search chf_search_begin(const chf_index *index, chf_rect area)
{
    const int64_t squares =
        (int64_t)((area.width >> FINEST_SHIFT) + 2) * ((area.height >> FINEST_SHIFT) + 2);
    const bool scans = squares > index->count;
    return (chf_search){index, area, .tier = -1, .next = scans ? 0 : NONE, .scans = scans};
}

static bool open_next_tier(chf_search *search)
{
    const chf_index *index = search->index;
    do {
        if (search->tier + 1 >= index->tier_count)
            return false;
    } while (index->largest[++search->tier] == 0);

    const chf_rect area = search->area;
    const int tier = search->tier;
    const int64_t margin = index->largest[tier] - 1;
    search->column = search->first_column = square_along(area.x - margin, tier);
    search->row = square_along(area.y - margin, tier);
    search->last_column = square_along((int64_t)area.x + area.width - 1, tier);
    search->last_row = square_along((int64_t)area.y + area.height - 1, tier);
    return true;
}

static bool open_next_square(chf_search *search)
{
    if (search->column < search->last_column) {
        search->column++;
    } else if (search->row < search->last_row) {
        search->column = search->first_column;
        search->row++;
    } else if (!open_next_tier(search)) {
        return false;
    }
    search->square = square_at(search->tier, search->column, search->row);
    search->next = *bucket_of(search->index, search->square);
    return true;
}

int32_t chf_search_next(chf_search *search)
{
    const chf_entry *entries = search->index->entries;
    if (search->scans) {
        while (search->next < search->index->count) {
            const chf_entry *entry = &entries[search->next++];
            if (entry->square != 0 && chf_rects_overlap(entry->box, search->area))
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
