/* An array that grows. A zeroed one is empty, and the owner frees `items`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *items;
    size_t count, capacity;
    bool failed; /* memory ran short and an item was dropped; it stays set */
} chf_list;

/* Makes room for more items of `size` bytes, or sets `failed`. */
bool chf_list_grow(chf_list *list, size_t size);

/* Appends a value of `type`. */
#define CHF_APPEND(list, type, ...)                                                                \
    do {                                                                                           \
        if ((list)->count < (list)->capacity || chf_list_grow(list, sizeof(type)))                 \
            ((type *)(list)->items)[(list)->count++] = (__VA_ARGS__);                              \
    } while (0)
