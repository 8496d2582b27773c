/* The two ways to follow lines. They give the same answers, bit for bit. */
#pragma once

#include "grid/storage.h"

#include <chamfer/query.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define CHF_HAS_AVX2_PATH
#endif

bool chf_line_hits_portable(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit,
                            chf_trace *trace);

#ifdef CHF_HAS_AVX2_PATH
/* Single precision is too coarse for a grid with a longer side than this. */
#define CHF_AVX2_MAX_SIDE (1 << 16)

static inline bool chf_avx2_suits(const chf_grid *grid)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           grid->bounds.columns <= CHF_AVX2_MAX_SIDE && grid->bounds.rows <= CHF_AVX2_MAX_SIDE;
}

bool chf_line_is_blocked_avx2(const chf_grid *grid, chf_point from, chf_point to);
bool chf_line_contact_avx2(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit);
void chf_lines_hit_avx2(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked);
#endif
