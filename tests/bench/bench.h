/* What the benchmarks share: clocks, and a table of figures with their targets.
 *
 * A suite calls bench_section and then bench_compare, bench_limit or bench_note for each figure,
 * and returns bench_finish() from main. */
#pragma once

#include <stddef.h>

typedef enum {
    BENCH_SECONDS, /* printed as ns, µs, ms or s */
    BENCH_BYTES,
    BENCH_NUMBER,
} BenchUnit;

/* The CPU time of this process, and the time on the wall, in seconds. */
double bench_cpu_time(void);
double bench_wall_time(void);

typedef void (*BenchJob)(void *data);

/* The least CPU time, in seconds, that `job` takes in `runs` runs. */
double bench_best_of(int runs, BenchJob job, void *data);

/* The value that `percent` of the samples do not exceed. Sorts them. */
double bench_percentile(double *samples, size_t count, double percent);

void bench_section(const char *title);

/* Our figure beside a peer's from the same run, where less is better. It is a miss unless
 * theirs / ours is at least `target`; a target of 0 only shows the ratio. */
void bench_compare(const char *name, BenchUnit unit, double ours, const char *peer, double theirs,
                   double target);

/* A figure that is a miss if it is above `limit`. */
void bench_limit(const char *name, BenchUnit unit, double ours, double limit);

/* A figure with no target. */
void bench_note(const char *name, BenchUnit unit, double ours);

/* Counts as a miss: a wrong answer, or a peer that could not be run. */
void bench_fail(const char *name, const char *reason);

/* Prints how many targets were met. Returns the exit status: 1 after any miss. */
int bench_finish(void);
