#include "grid/list.h"

#include <stdint.h>
#include <stdlib.h>

bool chf_list_grow(chf_list *list, size_t size)
{
    const size_t capacity = list->capacity ? 2 * list->capacity : 64;
    const bool is_hopeless = list->failed || capacity > SIZE_MAX / 2 / size;
    void *items = is_hopeless ? NULL : realloc(list->items, capacity * size);
    if (!items) {
        list->failed = true;
        return false;
    }
    list->items = items;
    list->capacity = capacity;
    return true;
}
