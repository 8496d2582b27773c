/* The open list of a best-first search. A zeroed one is empty; free its `items`. */
#pragma once

#include "grid/list.h"

#include <stdint.h>

typedef struct {
    int64_t cost;
    uint32_t node;
} chf_queued;

typedef CHF_LIST(chf_queued) chf_queue;

static inline bool chf_queue_push(chf_queue *queue, int64_t cost, uint32_t node)
{
    const chf_queued entry = {cost, node};
    if (!CHF_PUSH(*queue, entry))
        return false;
    size_t at = queue->count - 1;
    for (; at > 0 && queue->items[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = entry;
    return true;
}

/* Takes out the cheapest node. There is one. */
static inline uint32_t chf_queue_pop(chf_queue *queue)
{
    const uint32_t node = queue->items[0].node;
    const chf_queued last = queue->items[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < queue->count && queue->items[child + 1].cost < queue->items[child].cost;
        if (queue->items[child].cost >= last.cost)
            break;
        queue->items[at] = queue->items[child];
    }
    queue->items[at] = last;
    return node;
}
