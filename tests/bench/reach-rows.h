/* The rows of bench-world for sight, reach and the survey. */
#pragma once

void bench_sight_and_reach(void);
