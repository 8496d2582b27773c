#include "draw/chunks.h"

/* A chunk's blocks are the bits of a uint64_t, row after row. */
enum {
    BLOCKS = ED_CHUNK_SIDE / ED_BLOCK_SIDE,
    SPARE_CHUNKS = 24, /* kept beyond those in view */
};

typedef struct {
    chf_place place; /* in chunks */
    cairo_surface_t *surface;
    uint64_t stale, animated;
    int64_t expiry; /* of the animated blocks */
    GList link;
} Chunk;

struct EdChunks {
    double density;
    GHashTable *by_place; /* chf_place to the Chunk that starts with it */
    GQueue by_use;        /* the last shown comes first */
    guint most;
};

static guint hash_place(gconstpointer key)
{
    const chf_place *place = key;
    return (guint)place->column * 7919U + (guint)place->row;
}

static gboolean places_equal(gconstpointer first, gconstpointer second)
{
    const chf_place *a = first;
    const chf_place *b = second;
    return a->column == b->column && a->row == b->row;
}

EdChunks *ed_chunks_new(double density)
{
    EdChunks *chunks = g_new0(EdChunks, 1);
    chunks->density = density;
    chunks->by_place = g_hash_table_new(hash_place, places_equal);
    return chunks;
}

void ed_chunks_free(EdChunks *chunks)
{
    for (GList *link; (link = g_queue_pop_head_link(&chunks->by_use));) {
        Chunk *chunk = link->data;
        cairo_surface_destroy(chunk->surface);
        g_free(chunk);
    }
    g_hash_table_unref(chunks->by_place);
    g_free(chunks);
}

static EdPoint corner_of(const Chunk *chunk)
{
    return (EdPoint){(double)chunk->place.column * ED_CHUNK_SIDE,
                     (double)chunk->place.row * ED_CHUNK_SIDE};
}

static uint64_t block_bits(chf_area blocks)
{
    uint64_t bits = 0;
    for (int32_t row = blocks.row; row < blocks.row + blocks.rows; row++)
        bits |= (((uint64_t)1 << blocks.columns) - 1) << (row * BLOCKS + blocks.column);
    return bits;
}

/* The blocks that share area with a box in device px. */
static uint64_t blocks_under(const Chunk *chunk, EdBox box)
{
    const EdPoint corner = corner_of(chunk);
    box.x -= corner.x;
    box.y -= corner.y;
    if (!ed_boxes_meet(box, (EdBox){0, 0, ED_CHUNK_SIDE, ED_CHUNK_SIDE}))
        return 0;
    const chf_area blocks = chf_area_intersect(ed_box_area(box, ED_BLOCK_SIDE, ED_BLOCK_SIDE),
                                               (chf_area){0, 0, BLOCKS, BLOCKS});
    return chf_area_is_empty(blocks) ? 0 : block_bits(blocks);
}

void ed_chunks_damage(EdChunks *chunks, EdBox box, double margin)
{
    const double density = chunks->density;
    const EdBox pixels = ed_box_grow(
        (EdBox){box.x * density, box.y * density, box.width * density, box.height * density},
        margin);
    for (GList *link = chunks->by_use.head; link; link = link->next) {
        Chunk *chunk = link->data;
        chunk->stale |= blocks_under(chunk, pixels);
    }
}

static Chunk *take_chunk(EdChunks *chunks, chf_place place)
{
    Chunk *chunk = g_hash_table_lookup(chunks->by_place, &place);
    if (chunk) {
        g_queue_unlink(&chunks->by_use, &chunk->link);
    } else {
        cairo_surface_t *surface;
        if (chunks->by_use.length >= chunks->most) {
            chunk = g_queue_pop_tail_link(&chunks->by_use)->data;
            g_hash_table_remove(chunks->by_place, chunk);
            surface = chunk->surface;
        } else {
            chunk = g_new(Chunk, 1);
            surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, ED_CHUNK_SIDE, ED_CHUNK_SIDE);
        }
        *chunk = (Chunk){place, surface, UINT64_MAX, 0, INT64_MAX, {.data = chunk}};
        g_hash_table_add(chunks->by_place, chunk);
    }
    g_queue_push_head_link(&chunks->by_use, &chunk->link);
    return chunk;
}

/* A rectangle of the blocks in `bits` that starts at the first of them. */
static chf_area first_rectangle(uint64_t bits)
{
    const int first = __builtin_ctzll(bits);
    chf_area blocks = {first % BLOCKS, first / BLOCKS, 1, 1};
    while (blocks.column + blocks.columns < BLOCKS && (bits >> (first + blocks.columns) & 1))
        blocks.columns++;
    const uint64_t row = block_bits(blocks);
    while (blocks.row + blocks.rows < BLOCKS && (row << (blocks.rows * BLOCKS) & ~bits) == 0)
        blocks.rows++;
    return blocks;
}

static void refresh(Chunk *chunk, uint64_t wanted, double density, EdPatchFunc paint, void *data)
{
    const EdPoint corner = corner_of(chunk);
    cairo_surface_flush(chunk->surface);
    while (chunk->stale & wanted) {
        const chf_area blocks = first_rectangle(chunk->stale & wanted);
        const chf_rect part = {blocks.column * ED_BLOCK_SIDE, blocks.row * ED_BLOCK_SIDE,
                               blocks.columns * ED_BLOCK_SIDE, blocks.rows * ED_BLOCK_SIDE};
        const EdPatch patch = {ed_bitmap_part(ed_bitmap_of_surface(chunk->surface), part),
                               corner.x + part.x, corner.y + part.y, density};
        const int64_t expiry = paint(&patch, data);
        chunk->stale &= ~block_bits(blocks);
        if (expiry != INT64_MAX)
            chunk->animated |= block_bits(blocks);
        chunk->expiry = MIN(chunk->expiry, expiry);
    }
    cairo_surface_mark_dirty(chunk->surface);
}

/* The one place where pixels leave for the screen. `cr` is in device px. */
static void blit(cairo_t *cr, const Chunk *chunk, EdBox shown)
{
    const EdPoint corner = corner_of(chunk);
    const EdPoint at = {corner.x - shown.x, corner.y - shown.y};
    const double left = fmax(at.x, 0);
    const double top = fmax(at.y, 0);
    cairo_set_source_surface(cr, chunk->surface, at.x, at.y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_rectangle(cr, left, top, fmin(at.x + ED_CHUNK_SIDE, shown.width) - left,
                    fmin(at.y + ED_CHUNK_SIDE, shown.height) - top);
    cairo_fill(cr);
}

int64_t ed_chunks_show(EdChunks *chunks, cairo_t *cr, const EdView *view, int64_t time,
                       EdPatchFunc paint, void *data)
{
    const EdPoint origin = ed_view_origin(view);
    const EdBox shown = {-origin.x, -origin.y, view->width * view->scale,
                         view->height * view->scale};
    const chf_area places = ed_box_area(shown, ED_CHUNK_SIDE, ED_CHUNK_SIDE);
    chunks->most = MAX(chunks->most, (guint)(places.columns * places.rows * 3 / 2 + SPARE_CHUNKS));

    int64_t expiry = INT64_MAX;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_scale(cr, 1.0 / view->scale, 1.0 / view->scale);
    for (int32_t i = 0; i < places.columns * places.rows; i++) {
        Chunk *chunk = take_chunk(chunks, (chf_place){places.column + i % places.columns,
                                                      places.row + i / places.columns});
        if (time >= chunk->expiry) {
            chunk->stale |= chunk->animated;
            chunk->animated = 0;
            chunk->expiry = INT64_MAX;
        }
        const uint64_t wanted = blocks_under(chunk, shown);
        if (chunk->stale & wanted)
            refresh(chunk, wanted, chunks->density, paint, data);
        if (chunk->animated & wanted)
            expiry = MIN(expiry, chunk->expiry);
        blit(cr, chunk, shown);
    }
    cairo_restore(cr);
    return expiry;
}
