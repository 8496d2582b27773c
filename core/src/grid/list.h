/* An array that grows. A zeroed one is empty, and the owner frees `items`. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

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

/* A chf_list whose items have a type. */
#define CHF_LIST(type)                                                                             \
    union {                                                                                        \
        chf_list untyped;                                                                          \
        struct {                                                                                   \
            type *items;                                                                           \
            size_t count, capacity;                                                                \
        };                                                                                         \
    }

/* Appends a value. False if memory is short. */
#define CHF_PUSH(list, ...)                                                                        \
    (((list).count < (list).capacity || chf_list_grow(&(list).untyped, sizeof *(list).items)) &&   \
     ((list).items[(list).count++] = (__VA_ARGS__), true))
