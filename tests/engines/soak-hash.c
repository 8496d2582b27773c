/* Prints what the soaks come to, for test-compilers.c. */
#include "core/soak.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    const Soak walls = soak_walls(), world = soak_world(100);
    printf("%" PRIx64 " %" PRIx64 "\n", walls.hash, world.hash);
    return walls.faults != 0 || world.faults != 0;
}
