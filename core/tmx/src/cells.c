/* Cells are a sorted list of pages, a page is a square of chunks, and both are shared until they
 * are written. So a copy costs one reference a page, and a first write copies one page and chunk.
 */
#include "model.h"

#define SIDE CHF_CHUNK_SIZE
#define PAGE_CHUNKS 8
#define PAGE_SIDE (PAGE_CHUNKS * SIDE)

typedef struct {
    int references; /* in the same line of memory as the first gids, which are read with it */
    uint8_t blocks; /* a bit for each quarter that holds something, in reading order */
    bool uniform;
    _Alignas(max_align_t) chf_gid gids[SIDE * SIDE];
} Chunk;

typedef struct {
    Chunk *chunks[PAGE_CHUNKS * PAGE_CHUNKS];
    uint32_t blocks[PAGE_SIDE / TMX_BLOCK_SIDE]; /* for each row of blocks, a bit for each column */
    int references;
    int chunk_count;
} Page;

typedef struct {
    int32_t column, row; /* of its top-left cell */
    Page *page;
} Entry;

struct chf_cells {
    Entry *entries; /* by row, then column; none is empty */
    uint32_t count, room;
    Chunk *recent[2]; /* the latest patterned and uniform chunks, for the next like them to share */
};

static const chf_gid nothing[SIDE * SIDE];

static Chunk *chunk_ref(Chunk *chunk)
{
    if (chunk)
        g_atomic_int_inc(&chunk->references);
    return chunk;
}

static void chunk_unref(Chunk *chunk)
{
    if (chunk && g_atomic_int_dec_and_test(&chunk->references))
        g_free(chunk);
}

/* An atomic step waits for its memory alone, so ask for all of a page's counts first. */
static void prefetch_references(const Page *page)
{
    for (size_t i = 0; i < G_N_ELEMENTS(page->chunks); i++)
        if (page->chunks[i])
            __builtin_prefetch(&page->chunks[i]->references, 1);
}

static void page_unref(Page *page)
{
    if (!g_atomic_int_dec_and_test(&page->references))
        return;
    prefetch_references(page);
    for (size_t i = 0; i < G_N_ELEMENTS(page->chunks); i++)
        chunk_unref(page->chunks[i]);
    g_free(page);
}

chf_cells *chf_cells_new(void)
{
    return g_new0(chf_cells, 1);
}

chf_cells *chf_cells_copy(const chf_cells *cells)
{
    chf_cells *copy = chf_cells_new();
    copy->entries = g_memdup2(cells->entries, cells->count * sizeof(Entry));
    copy->count = copy->room = cells->count;
    for (uint32_t i = 0; i < cells->count; i++)
        g_atomic_int_inc(&cells->entries[i].page->references);
    return copy;
}

void chf_cells_free(chf_cells *cells)
{
    if (!cells)
        return;
    for (uint32_t i = 0; i < cells->count; i++)
        page_unref(cells->entries[i].page);
    chunk_unref(cells->recent[0]);
    chunk_unref(cells->recent[1]);
    g_free(cells->entries);
    g_free(cells);
}

void chf_tmx_cells_swap(chf_cells *a, chf_cells *b)
{
    const chf_cells held = *a;
    *a = *b;
    *b = held;
}

/* The index of the page that holds a cell, or the one that it would get. */
static uint32_t search(const chf_cells *cells, int32_t column, int32_t row, bool *found)
{
    column &= -PAGE_SIDE;
    row &= -PAGE_SIDE;
    uint32_t low = 0;
    for (uint32_t high = cells->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const Entry *entry = &cells->entries[middle];
        if (entry->row < row || (entry->row == row && entry->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < cells->count && cells->entries[low].column == column &&
             cells->entries[low].row == row;
    return low;
}

static int slot_of(int32_t column, int32_t row)
{
    return (row & (PAGE_SIDE - 1)) / SIDE * PAGE_CHUNKS + (column & (PAGE_SIDE - 1)) / SIDE;
}

static int offset_of(int32_t column, int32_t row)
{
    return (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));
}

static Chunk *chunk_at(const chf_cells *cells, int32_t column, int32_t row)
{
    bool found = false;
    const uint32_t index = search(cells, column, row, &found);
    return found ? cells->entries[index].page->chunks[slot_of(column, row)] : NULL;
}

static const chf_gid *gids_at(const chf_cells *cells, int32_t column, int32_t row)
{
    const Chunk *chunk = chunk_at(cells, column, row);
    return (chunk ? chunk->gids : nothing) + offset_of(column, row);
}

chf_gid chf_cells_get(const chf_cells *cells, int32_t column, int32_t row)
{
    return *gids_at(cells, column, row);
}

/* Steps `piece`, which starts as all zeros, through the parts of `area` that lie in one chunk. */
static bool next_piece(chf_area area, chf_area *piece)
{
    if (chf_area_is_empty(area))
        return false;
    const int32_t right = area.column + area.columns, bottom = area.row + area.rows;
    if (piece->columns == 0) {
        *piece = area;
    } else if ((piece->column += piece->columns) == right) {
        piece->column = area.column;
        piece->row += piece->rows;
    }
    piece->columns = MIN(SIDE - (piece->column & (SIDE - 1)), right - piece->column);
    piece->rows = MIN(SIDE - (piece->row & (SIDE - 1)), bottom - piece->row);
    return piece->rows > 0;
}

static size_t offset_in(chf_area area, chf_area piece, size_t stride)
{
    return (size_t)(piece.row - area.row) * stride + (size_t)(piece.column - area.column);
}

static void copy_rows(chf_area piece, chf_gid *to, size_t to_stride, const chf_gid *from,
                      size_t from_stride)
{
    for (size_t row = 0; row < (size_t)piece.rows; row++) {
        /* A constant size compiles to a few vector moves. */
        if (piece.columns == SIDE)
            memcpy(to + row * to_stride, from + row * from_stride, SIDE * sizeof *to);
        else
            memmove(to + row * to_stride, from + row * from_stride,
                    (size_t)piece.columns * sizeof *to);
    }
}

static bool rows_equal(chf_area piece, const chf_gid *a, size_t a_stride, const chf_gid *b,
                       size_t b_stride)
{
    if (piece.columns == SIDE && a_stride == SIDE && b_stride == SIDE)
        return memcmp(a, b, (size_t)piece.rows * SIDE * sizeof *a) == 0;
    for (size_t row = 0; row < (size_t)piece.rows; row++) {
        if (memcmp(a + row * a_stride, b + row * b_stride, (size_t)piece.columns * sizeof *a) != 0)
            return false;
    }
    return true;
}

void chf_cells_read(const chf_cells *cells, chf_area area, chf_gid *gids)
{
    const size_t stride = (size_t)area.columns;
    for (chf_area piece = {0}; next_piece(area, &piece);)
        copy_rows(piece, gids + offset_in(area, piece, stride), stride,
                  gids_at(cells, piece.column, piece.row), SIDE);
}

/* The index of the page that holds a cell, which from now on exists and is not shared. */
static uint32_t own_page(chf_cells *cells, int32_t column, int32_t row)
{
    bool found = false;
    const uint32_t index = search(cells, column, row, &found);
    if (!found) {
        if (cells->count == cells->room) {
            cells->room = 2 * cells->room + 4;
            cells->entries = g_renew(Entry, cells->entries, cells->room);
        }
        Entry *entry = &cells->entries[index];
        memmove(entry + 1, entry, (cells->count++ - index) * sizeof *entry);
        *entry = (Entry){column & -PAGE_SIDE, row & -PAGE_SIDE, g_new0(Page, 1)};
        entry->page->references = 1;
    }

    Page *shared = cells->entries[index].page;
    if (g_atomic_int_get(&shared->references) > 1) {
        Page *page = g_new(Page, 1);
        prefetch_references(shared);
        for (size_t i = 0; i < G_N_ELEMENTS(page->chunks); i++)
            page->chunks[i] = chunk_ref(shared->chunks[i]);
        memcpy(page->blocks, shared->blocks, sizeof page->blocks);
        page->references = 1;
        page->chunk_count = shared->chunk_count;
        cells->entries[index].page = page;
        page_unref(shared);
    }
    return index;
}

static void classify(Chunk *chunk)
{
    const chf_area block = {0, 0, TMX_BLOCK_SIDE, TMX_BLOCK_SIDE};
    chunk->uniform =
        memcmp(chunk->gids, chunk->gids + 1, sizeof chunk->gids - sizeof(chf_gid)) == 0;
    chunk->blocks = 0;
    for (int i = 0; i < 4; i++) {
        const chf_gid *gids =
            chunk->gids + offset_of(i % 2 * TMX_BLOCK_SIDE, i / 2 * TMX_BLOCK_SIDE);
        if (!rows_equal(block, gids, SIDE, nothing, 0))
            chunk->blocks |= (uint8_t)(1 << i);
    }
}

/* Takes the reference to `chunk` and returns one to the same with `piece` written, or NULL if that
 * leaves it empty. */
static Chunk *written(chf_cells *cells, Chunk *chunk, chf_area piece, const chf_gid *gids,
                      size_t stride)
{
    const bool whole = piece.columns == SIDE && piece.rows == SIDE;
    for (int i = 0; whole && i < 2; i++) {
        Chunk *recent = cells->recent[i];
        if (recent && (stride == 0 ? recent->uniform && recent->gids[0] == gids[0]
                                   : rows_equal(piece, recent->gids, SIDE, gids, stride))) {
            chunk_unref(chunk);
            return chunk_ref(recent);
        }
    }

    if (!chunk || g_atomic_int_get(&chunk->references) > 1) {
        Chunk *own = g_new(Chunk, 1);
        own->references = 1;
        if (!whole)
            memcpy(own->gids, chunk ? chunk->gids : nothing, sizeof own->gids);
        chunk_unref(chunk);
        chunk = own;
    }
    copy_rows(piece, chunk->gids + offset_of(piece.column, piece.row), SIDE, gids, stride);
    classify(chunk);
    Chunk **recent = &cells->recent[chunk->uniform];
    if (chunk->uniform &&
        (chunk->blocks == 0 || (*recent && (*recent)->gids[0] == chunk->gids[0]))) {
        Chunk *equal = chunk->blocks ? chunk_ref(*recent) : NULL;
        chunk_unref(chunk);
        return equal;
    }
    if (whole || chunk->uniform) {
        chunk_unref(*recent);
        *recent = chunk_ref(chunk);
    }
    return chunk;
}

/* With a stride of 0, `gids` is one row of equal gids. Returns whether anything changed. */
static bool write_piece(chf_cells *cells, chf_area piece, const chf_gid *gids, size_t stride)
{
    if (rows_equal(piece, gids_at(cells, piece.column, piece.row), SIDE, gids, stride))
        return false;

    const uint32_t index = own_page(cells, piece.column, piece.row);
    Page *page = cells->entries[index].page;
    const int slot = slot_of(piece.column, piece.row);
    page->chunk_count -= page->chunks[slot] != NULL;
    const Chunk *chunk = page->chunks[slot] =
        written(cells, page->chunks[slot], piece, gids, stride);
    page->chunk_count += chunk != NULL;

    const uint32_t blocks = chunk ? chunk->blocks : 0;
    const int shift = slot % PAGE_CHUNKS * 2;
    uint32_t *rows = &page->blocks[slot / PAGE_CHUNKS * 2];
    rows[0] = (rows[0] & ~(3U << shift)) | (blocks & 3) << shift;
    rows[1] = (rows[1] & ~(3U << shift)) | (blocks >> 2) << shift;

    if (page->chunk_count == 0) {
        page_unref(page);
        Entry *entry = &cells->entries[index];
        memmove(entry, entry + 1, (--cells->count - index) * sizeof *entry);
    }
    return true;
}

chf_area chf_tmx_cells_write(chf_cells *cells, chf_area area, const chf_gid *gids, size_t stride)
{
    chf_area changed = {0};
    for (chf_area piece = {0}; next_piece(area, &piece);) {
        if (write_piece(cells, piece, gids + offset_in(area, piece, stride), stride))
            changed = chf_area_union(changed, piece);
    }
    return changed;
}

chf_area chf_tmx_cells_fill(chf_cells *cells, chf_area area, chf_gid gid)
{
    chf_gid row[SIDE];
    for (int i = 0; i < SIDE; i++)
        row[i] = gid;
    if (gid == 0 && chf_tmx_area_cells(area) > (int64_t)PAGE_SIDE * PAGE_SIDE)
        area = chf_area_intersect(area, chf_cells_bounds(cells));

    chf_area changed = {0};
    for (chf_area piece = {0}; next_piece(area, &piece);) {
        if (write_piece(cells, piece, row, 0))
            changed = chf_area_union(changed, piece);
    }
    return changed;
}

void chf_cells_write(chf_cells *cells, chf_area area, const chf_gid *gids)
{
    chf_tmx_cells_write(cells, area, gids, (size_t)area.columns);
}

void chf_cells_fill(chf_cells *cells, chf_area area, chf_gid gid)
{
    chf_tmx_cells_fill(cells, area, gid);
}

chf_area chf_cells_bounds(const chf_cells *cells)
{
    chf_area bounds = {0};
    for (uint32_t i = 0; i < cells->count; i++) {
        const Entry *entry = &cells->entries[i];
        uint32_t columns = 0, rows = 0;
        for (size_t row = 0; row < G_N_ELEMENTS(entry->page->blocks); row++) {
            columns |= entry->page->blocks[row];
            rows |= (uint32_t)(entry->page->blocks[row] != 0) << row;
        }
        const int left = g_bit_nth_lsf(columns, -1), top = g_bit_nth_lsf(rows, -1);
        const chf_area held = {entry->column + left * TMX_BLOCK_SIDE,
                               entry->row + top * TMX_BLOCK_SIDE,
                               ((int)g_bit_storage(columns) - left) * TMX_BLOCK_SIDE,
                               ((int)g_bit_storage(rows) - top) * TMX_BLOCK_SIDE};
        bounds = chf_area_union(bounds, held);
    }
    return bounds;
}

chf_chunk_iter chf_cells_chunks(const chf_cells *cells, chf_area within)
{
    bool found = false;
    const uint32_t first = search(cells, within.column, within.row, &found);
    return (chf_chunk_iter){.cells = cells, .within = within, .page = first};
}

/* Goes on through the part of one page that was asked for. */
static bool next_in_page(chf_chunk_iter *iter, const Entry *entry, chf_area part)
{
    const int first = slot_of(part.column, part.row);
    const int last = slot_of(part.column + part.columns - 1, part.row + part.rows - 1);
    for (int slot = MAX((int)iter->slot, first); slot <= last; slot++) {
        const Chunk *chunk = entry->page->chunks[slot];
        const int column = slot % PAGE_CHUNKS;
        if (!chunk || column < first % PAGE_CHUNKS || column > last % PAGE_CHUNKS)
            continue;
        const chf_area whole = {entry->column + column * SIDE,
                                entry->row + slot / PAGE_CHUNKS * SIDE, SIDE, SIDE};
        iter->area = chf_area_intersect(whole, part);
        iter->gids = chunk->gids + offset_of(iter->area.column, iter->area.row);
        iter->uniform = chunk->uniform;
        iter->slot = (uint32_t)slot + 1;
        return true;
    }
    return false;
}

bool chf_chunk_iter_next(chf_chunk_iter *iter)
{
    for (; iter->page < iter->cells->count; iter->page++, iter->slot = 0) {
        const Entry *entry = &iter->cells->entries[iter->page];
        if (entry->row >= iter->within.row + iter->within.rows)
            break;
        const chf_area part = chf_area_intersect(
            iter->within, (chf_area){entry->column, entry->row, PAGE_SIDE, PAGE_SIDE});
        if (!chf_area_is_empty(part) && next_in_page(iter, entry, part))
            return true;
    }
    return false;
}

/* Whether `b` agrees with `a` wherever `a` has a chunk. */
static bool agrees(const chf_cells *a, const chf_cells *b, chf_area area)
{
    for (chf_chunk_iter it = chf_cells_chunks(a, area); chf_chunk_iter_next(&it);) {
        bool found = false;
        const uint32_t index = search(b, it.area.column, it.area.row, &found);
        if (found && b->entries[index].page == a->entries[it.page].page) {
            it.slot = PAGE_CHUNKS * PAGE_CHUNKS;
            continue;
        }
        const chf_gid *other = gids_at(b, it.area.column, it.area.row);
        if (other != it.gids && !rows_equal(it.area, it.gids, SIDE, other, SIDE))
            return false;
    }
    return true;
}

bool chf_cells_equal(const chf_cells *a, const chf_cells *b, chf_area area)
{
    return agrees(a, b, area) && agrees(b, a, area);
}

bool chf_tmx_cells_are_empty(const chf_cells *cells, chf_area area)
{
    return agrees(cells, &(chf_cells){0}, area);
}
