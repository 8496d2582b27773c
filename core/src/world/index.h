/* Finds the boxes in an area, in time that follows their number, and never allocates once made.
 *
 * A box is filed by its top-left corner in a hashed square, on the finest tier whose squares are as
 * large as it is. A search widens its area by the largest box of each tier. Each group of bodies
 * has tiers of its own, so that a heap of them costs nothing to a search for others. */
#pragma once

#include <chamfer/geometry.h>

/* Bits, of which an entry has one and a search any. */
typedef enum {
    CHF_FIXTURES = 1,   /* blocks and counters */
    CHF_CHARACTERS = 2, /* the player and solid events */
    CHF_GHOSTS = 4,     /* those who move and are not solid */
    CHF_ZONES = 8,      /* the other events */
    CHF_SOLIDS = CHF_FIXTURES | CHF_CHARACTERS,
    CHF_MOVABLES = CHF_CHARACTERS | CHF_GHOSTS,
    CHF_ALL_BUT_FIXTURES = CHF_MOVABLES | CHF_ZONES,
    CHF_ALL_BODIES = CHF_FIXTURES | CHF_ALL_BUT_FIXTURES,
} chf_groups;

/* A shelf is one tier of one group. */
#define CHF_INDEX_GROUPS 4
#define CHF_INDEX_TIERS 10
#define CHF_INDEX_SHELVES (CHF_INDEX_GROUPS * CHF_INDEX_TIERS)

typedef struct {
    chf_rect box;
    uint64_t square; /* its shelf and place; 0 while it is not filed */
    int32_t next, previous;
} chf_entry;

typedef struct {
    chf_entry *entries;
    int32_t *buckets;
    int32_t count;
    int bucket_bits;
    int32_t largest[CHF_INDEX_SHELVES]; /* the longest side that each has held */
    uint64_t shelves;                   /* a bit for each that has held anything */
} chf_index;

/* False if memory is short. Clear it either way. */
bool chf_index_init(chf_index *index, int32_t count);
void chf_index_clear(chf_index *index);

/* Both were made with the same count. */
void chf_index_assign(chf_index *index, const chf_index *from);

/* Files an entry, or moves it. No search may be under way. */
void chf_index_set(chf_index *index, int32_t entry, chf_groups group, chf_rect box);

/* Starts loading what a search for solids in a small area will read, in two stages: the second
 * reads what the first has loaded. */
void chf_index_prefetch(const chf_index *index, chf_rect area, bool second_stage);

typedef struct {
    const chf_index *index;
    chf_rect area;
    uint64_t shelves; /* that are yet to be opened */
    int shelf;
    int32_t column, row, first_column, last_column, last_row;
    uint64_t square;
    int32_t next;
    bool scans; /* the area has more squares than there are entries */
} chf_search;

chf_search chf_search_begin(const chf_index *index, chf_groups groups, chf_rect area);

/* The next entry that shares area with the search's, or -1. */
int32_t chf_search_next(chf_search *search);
