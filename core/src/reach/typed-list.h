/* A chf_list whose items have a type. */
#pragma once

#include "grid/list.h"

#include <stdlib.h>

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
