/* Every tool and command, on maps of several kinds. Beside each time stands 16 times that for a map
 * of a sixteenth the size, so a ratio far below 1 shows something worse than linear. */
#pragma once

/* Runs the sections whose titles hold `only`, or with NULL all of them. */
void bench_tools(const char *only);
