/* Finds the boxes in an area, in time that follows their number, and never allocates once made.
 *
 * A box is filed by its top-left corner in a hashed square, on the finest tier whose squares are as
 * large as it is. A search widens its area by the largest box of each tier. */
#pragma once

#include <chamfer/geometry.h>

#define CHF_INDEX_TIERS 10

typedef struct {
    chf_rect box;
    uint64_t square; /* its tier and place; 0 while it is not filed */
    int32_t next, previous;
} chf_entry;

typedef struct {
    chf_entry *entries;
    int32_t *buckets;
    int32_t count;
    int bucket_bits;
    int32_t largest[CHF_INDEX_TIERS]; /* the longest side that each tier has held */
    int tier_count;                   /* those above have held nothing */
} chf_index;

/* False if memory is short. Clear it either way. */
bool chf_index_init(chf_index *index, int32_t count);
void chf_index_clear(chf_index *index);

/* Both were made with the same count. */
void chf_index_assign(chf_index *index, const chf_index *from);

/* Files an entry, or moves it. No search may be under way. */
void chf_index_set(chf_index *index, int32_t entry, chf_rect box);

/* Starts loading what a search of a small area will read, in two stages: the second reads what the
 * first has loaded. */
void chf_index_prefetch(const chf_index *index, chf_rect area, bool second_stage);

typedef struct {
    const chf_index *index;
    chf_rect area;
    int tier;
    int32_t column, row, first_column, last_column, last_row;
    uint64_t square;
    int32_t next;
    bool scans; /* the area has more squares than there are entries */
} chf_search;

chf_search chf_search_begin(const chf_index *index, chf_rect area);

/* The next entry that shares area with the search's, or -1. */
int32_t chf_search_next(chf_search *search);
