/* Long random runs. They need libc only, so that any compiler can build them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t hash; /* of every position */
    int64_t ticks;
    int64_t faults; /* ticks that ended with someone inside something; the first is printed */

    /* How often the hard cases came up. */
    int64_t contacts, rides, events, boardings;
} Soak;

/* A million ticks of one hitbox, over many cell sizes, hitboxes and speeds. */
Soak soak_walls(void);

/* Ticks among platforms, ramps, patrols, followers and vehicles: 2,000 for each scene. */
Soak soak_world(int scenes);
