#include "bench/bench.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    NAME_WIDTH = 46
};

static int met_count;
static int miss_count;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_time(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_time(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double bench_best_of(int runs, BenchJob job, void *data)
{
    double best = INFINITY;
    for (int i = 0; i < runs; i++) {
        const double start = bench_cpu_time();
        job(data);
        best = fmin(best, bench_cpu_time() - start);
    }
    return best;
}

static int compare_samples(const void *a, const void *b)
{
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

double bench_percentile(double *samples, size_t count, double percent)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    const size_t rank = (size_t)ceil((double)count * percent / 100);
    return samples[CLAMP(rank, 1, count) - 1];
}

static void print_figure(BenchUnit unit, double value)
{
    static const char *const names[][4] = {
        [BENCH_SECONDS] = {"ns", "µs", "ms", "s "},
        [BENCH_BYTES] = {"B ", "kB", "MB", "GB"},
    };
    if (unit == BENCH_NUMBER) {
        printf("%10.*f", value == floor(value) ? 0 : 2, value);
        return;
    }
    int scale = 0;
    for (value *= unit == BENCH_SECONDS ? 1e9 : 1; value >= 1000 && scale < 3; scale++)
        value /= 1000;
    printf("%7.*f %s", value < 10 ? 2 : 1, value, names[unit][scale]);
}

static void print_name(const char *name)
{
    printf("  %s%*s", name, (int)MAX(NAME_WIDTH - g_utf8_strlen(name, -1), 1), "");
}

static void end_line(const char *verdict)
{
    puts(verdict);
    fflush(stdout);
}

static void judge(bool is_met)
{
    met_count += is_met;
    miss_count += !is_met;
    end_line(is_met ? "  ok" : "  MISS");
}

void bench_section(const char *title)
{
    printf("\n%s\n", title);
}

void bench_compare(const char *name, BenchUnit unit, double ours, const char *peer, double theirs,
                   double target)
{
    print_name(name);
    print_figure(unit, ours);
    printf("  %14s", peer);
    print_figure(unit, theirs);
    printf(" %7.2f×", theirs / ours);
    if (target > 0) {
        printf("  target %.3g×", target);
        judge(theirs / ours >= target);
    } else {
        end_line("");
    }
}

void bench_limit(const char *name, BenchUnit unit, double ours, double limit)
{
    print_name(name);
    print_figure(unit, ours);
    printf("  %14s", "at most");
    print_figure(unit, limit);
    judge(ours <= limit);
}

void bench_note(const char *name, BenchUnit unit, double ours)
{
    print_name(name);
    print_figure(unit, ours);
    end_line("");
}

void bench_fail(const char *name, const char *reason)
{
    print_name(name);
    fputs(reason, stdout);
    judge(false);
}

int bench_finish(void)
{
    printf("\n%d targets met, %d missed\n", met_count, miss_count);
    return miss_count > 0;
}
