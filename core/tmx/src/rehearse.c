/* Inflates blocks without storing them, on several cores. Storing takes several times as long, so
 * this is the quick way to learn that a huge map is broken or cannot fit in memory. */
#include "reading.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

/* Each thread costs address space for its stack and its heap. */
#define MAX_THREADS 4

/* Small enough to stay in a core's cache. */
#define BAND_CELLS (1 << 17)

#define CHUNK_BYTES ((int64_t)CHF_CHUNK_SIZE * CHF_CHUNK_SIZE * (int64_t)sizeof(chf_gid))

typedef struct {
    const Block *blocks;
    int count;
    int64_t cells;

    /* Atomic. */
    int next;        /* the first block that no thread has taken */
    int chunks_left; /* how many more the memory can hold */
    gsize cells_done;
    int is_stopped;

    GMutex lock; /* of all below */
    GCond ended;
    size_t threads_ended;
    const Block *failed;
    GError *error;
} Rehearsal;

/* Only the calling thread has a follower, so it passes a stop on to the others. */
static bool advance(Rehearsal *rehearsal, size_t cells, GError **error)
{
    const gsize done = (gsize)g_atomic_pointer_add(&rehearsal->cells_done, (gssize)cells);
    if (!chf_progress_report(N_("Checking cells"), (int64_t)done, rehearsal->cells, error))
        g_atomic_int_set(&rehearsal->is_stopped, true);
    return !g_atomic_int_get(&rehearsal->is_stopped);
}

/* How many chunks there is memory for, as far as it matters to `cells` cells. */
static int measure_room(int64_t cells)
{
    int64_t room = 0;
    const int64_t most = cells * (int64_t)sizeof(chf_gid);
    for (int64_t step = most; step > 1 << 20 && room < most; step /= 2)
        room += chf_tmx_has_memory((uint64_t)(room + step)) ? step : 0;
    return room < most ? (int)(room / CHUNK_BYTES) : INT_MAX;
}

/* How many of the chunks that a row of an area crosses are sure to take memory. A chunk that is
 * not of one gid can share only the memory of the last such chunk. */
static int count_unshared(const chf_gid *row, chf_area area)
{
    int count = 0;
    const chf_gid *last = NULL;
    for (int32_t at = -area.column & (CHF_CHUNK_SIZE - 1); at + CHF_CHUNK_SIZE <= area.columns;
         at += CHF_CHUNK_SIZE) {
        if (memcmp(row + at, row + at + 1, (CHF_CHUNK_SIZE - 1) * sizeof *row) == 0)
            continue;
        count += last && memcmp(row + at, last, CHF_CHUNK_SIZE * sizeof *row) != 0;
        last = row + at;
    }
    return count;
}

static bool rehearse_block(Rehearsal *rehearsal, Inflater *inflater, const Block *block,
                           GError **error)
{
    const chf_area area = block->area;
    const size_t columns = (size_t)area.columns;
    const int32_t band_rows = CLAMP(BAND_CELLS / area.columns, 1, area.rows);
    g_autofree chf_gid *band = g_try_new(chf_gid, (size_t)band_rows * columns);
    if (!band)
        return chf_tmx_fail_memory(error, block->file, block->node->line);
    if (!chf_tmx_inflater_start(inflater, block, error))
        return false;

    for (int32_t done = 0; done < area.rows; done += band_rows) {
        const int32_t rows = MIN(band_rows, area.rows - done);
        if (!chf_tmx_inflater_read(inflater, band, (size_t)rows * columns, error) ||
            !advance(rehearsal, (size_t)rows * columns, NULL))
            return false;
        int chunks = 0;
        for (int32_t row = -(area.row + done) & (CHF_CHUNK_SIZE - 1); row < rows;
             row += CHF_CHUNK_SIZE)
            chunks += count_unshared(band + (size_t)row * columns, area);
        if (chunks > 0 && g_atomic_int_add(&rehearsal->chunks_left, -chunks) < chunks)
            return chf_tmx_fail_memory(error, block->file, block->node->line);
    }
    return true;
}

/* Blocks are taken in order, so that of several broken ones the first is named. */
static void *work(void *data)
{
    Rehearsal *rehearsal = data;
    g_autoptr(Inflater) inflater = chf_tmx_inflater_new();
    g_autoptr(GError) error = NULL;
    const Block *failed = NULL;
    for (int i; !failed && (i = g_atomic_int_add(&rehearsal->next, 1)) < rehearsal->count;) {
        if (!rehearse_block(rehearsal, inflater, &rehearsal->blocks[i], &error))
            failed = &rehearsal->blocks[i];
    }
    g_atomic_int_set(&rehearsal->next, rehearsal->count);

    g_mutex_lock(&rehearsal->lock);
    if (error && (!rehearsal->failed || failed < rehearsal->failed)) {
        g_clear_error(&rehearsal->error);
        rehearsal->error = g_steal_pointer(&error);
        rehearsal->failed = failed;
    }
    rehearsal->threads_ended++;
    g_cond_signal(&rehearsal->ended);
    g_mutex_unlock(&rehearsal->lock);
    return NULL;
}

static void wait_for(Rehearsal *rehearsal, size_t threads)
{
    g_mutex_lock(&rehearsal->lock);
    while (rehearsal->threads_ended < threads) {
        advance(rehearsal, 0, NULL);
        g_cond_wait_until(&rehearsal->ended, &rehearsal->lock,
                          g_get_monotonic_time() + 10 * G_TIME_SPAN_MILLISECOND);
    }
    g_mutex_unlock(&rehearsal->lock);
}

bool chf_tmx_rehearse(const Block *blocks, size_t count, int64_t cells, GError **error)
{
    Rehearsal rehearsal = {blocks, (int)count, cells, .chunks_left = measure_room(cells)};
    g_mutex_init(&rehearsal.lock);
    g_cond_init(&rehearsal.ended);
    GThread *helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < MIN(MIN(count, MAX_THREADS), g_get_num_processors()) &&
           (helpers[started] = g_thread_try_new("inflate", work, &rehearsal, NULL)))
        started++;
    work(&rehearsal);
    wait_for(&rehearsal, started + 1);
    while (started > 0)
        g_thread_join(helpers[--started]);
    g_cond_clear(&rehearsal.ended);
    g_mutex_clear(&rehearsal.lock);
    if (!rehearsal.error)
        return advance(&rehearsal, 0, error);
    g_propagate_error(error, rehearsal.error);
    return false;
}
