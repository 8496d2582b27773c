/* From base64, compressed or not, to cells. Nothing is inflated past the layer's size. */
#include "data.h"

#include <gio/gio.h>
#include <libdeflate.h>
#include <zstd.h>

#define MAX_STRIP_CELLS (1 << 20)
#define MAX_DEFLATE_RATIO 1032

static void size_strip(Filler *filler)
{
    const chf_area area = filler->area;
    const int32_t to_chunk_edge =
        CHF_CHUNK_SIZE - ((area.row + filler->rows_done) & (CHF_CHUNK_SIZE - 1));
    const int32_t most = CLAMP(MAX_STRIP_CELLS / area.columns, 1, to_chunk_edge);
    filler->strip_size = (size_t)MIN(most, area.rows - filler->rows_done) * (size_t)area.columns;
    filler->used = 0;
}

void chf_tmx_filler_start(Filler *filler, const chf_node *node, Layer *layer, chf_area area)
{
    filler->node = node;
    filler->layer = layer;
    filler->area = area;
    filler->rows_done = 0;
    g_free(filler->strip);
    filler->strip = g_new(chf_gid, (size_t)CLAMP(CHF_CHUNK_SIZE * area.columns, area.columns,
                                                 MAX(area.columns, MAX_STRIP_CELLS)));
    size_strip(filler);
}

bool chf_tmx_filler_flush(Filler *filler, GError **error)
{
    const chf_area area = filler->area;
    const int32_t rows = (int32_t)(filler->used / (size_t)area.columns);

    /* A few columns at a time, since each row of a thin strip may take a whole chunk. */
    for (int32_t done = 0; done < area.columns; done += 4096) {
        const chf_area part = {area.column + done, area.row + filler->rows_done,
                               MIN(4096, area.columns - done), rows};
        filler->since_check += (int64_t)(part.columns + 2 * CHF_CHUNK_SIZE) * CHF_CHUNK_SIZE;
        if (filler->since_check > 4 << 20) {
            filler->since_check = 0;
            if (!chf_tmx_check_memory(filler->file, filler->node->line, error))
                return false;
        }
        const chf_area written = chf_tmx_cells_write(filler->layer->cells, part,
                                                     filler->strip + done, (size_t)area.columns);
        if (chf_tmx_node_is(filler->node, "chunk"))
            filler->spread = chf_area_union(filler->spread, written);
    }
    /* The bounds are checked exactly once all is read. This stops a hopeless map early. */
    if (chf_tmx_area_cells(filler->spread) > 2 * (int64_t)CHF_MAP_MAX_CELLS)
        return chf_tmx_check_size(filler->spread, 1, 1, filler->file, filler->node->line, error);
    filler->rows_done += rows;
    size_strip(filler);
    return true;
}

int64_t chf_tmx_filler_count(const Filler *filler)
{
    return (int64_t)filler->rows_done * filler->area.columns + (int64_t)filler->used;
}

static const char *subject(const Filler *filler)
{
    return chf_tmx_node_is(filler->node, "chunk") ? "a chunk of layer" : "layer";
}

static const char *layer_name(const Filler *filler)
{
    return chf_node_string(filler->layer->public.node, "name", "");
}

bool chf_tmx_filler_fail_long(const Filler *filler, int line, GError **error)
{
    return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, filler->file, line,
                        "%s \"%.60s\" holds more than the %" G_GINT64_FORMAT
                        " cells that its size of %dx%d needs",
                        subject(filler), layer_name(filler), chf_tmx_area_cells(filler->area),
                        filler->area.columns, filler->area.rows);
}

bool chf_tmx_filler_finish(const Filler *filler, GError **error)
{
    return filler->strip_size == 0 ||
           chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, filler->file, filler->node->line,
                        "%s \"%.60s\" holds %" G_GINT64_FORMAT
                        " cells, but its size of %dx%d needs "
                        "%" G_GINT64_FORMAT,
                        subject(filler), layer_name(filler), chf_tmx_filler_count(filler),
                        filler->area.columns, filler->area.rows, chf_tmx_area_cells(filler->area));
}

/* Little-endian bytes on their way into a filler, in pieces of any size. */
typedef struct {
    Filler *filler;
    chf_encoding encoding;
    size_t partial; /* bytes of the next gid that are already in the strip */
    GError **error;
} Stream;

static bool fail_broken(const Stream *stream, chf_encoding encoding)
{
    const Filler *filler = stream->filler;
    return chf_tmx_fail(stream->error, CHF_TMX_ERROR_INVALID, filler->file, filler->node->line,
                        "%s \"%.60s\" holds %s data that is broken or cut short", subject(filler),
                        layer_name(filler), chf_encoding_name(encoding));
}

static bool pour(Stream *stream, const uint8_t *bytes, size_t size)
{
    Filler *filler = stream->filler;
    while (size > 0) {
        if (filler->strip_size == 0)
            return chf_tmx_filler_fail_long(filler, filler->node->line, stream->error);
        const size_t held = filler->used * sizeof(chf_gid) + stream->partial;
        const size_t count = MIN(size, filler->strip_size * sizeof(chf_gid) - held);
        memcpy((uint8_t *)filler->strip + held, bytes, count);
        bytes += count;
        size -= count;
        filler->used = (held + count) / sizeof(chf_gid);
        stream->partial = (held + count) % sizeof(chf_gid);
        if (filler->used < filler->strip_size)
            break;
        for (size_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < filler->used; i++)
            filler->strip[i] = GUINT32_FROM_LE(filler->strip[i]);
        if (!chf_tmx_filler_flush(filler, stream->error))
            return false;
    }
    return true;
}

static bool inflate_whole(Stream *stream, const uint8_t *bytes, size_t size, bool gzip, size_t room)
{
    const Filler *filler = stream->filler;
    if (room > MAX_STRIP_CELLS &&
        !chf_tmx_check_memory(filler->file, filler->node->line, stream->error))
        return false;
    g_autofree uint8_t *whole = g_malloc(room);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t count = 0;
    const enum libdeflate_result result =
        (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(inflater, bytes, size,
                                                                         whole, room, &count);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return chf_tmx_filler_fail_long(filler, filler->node->line, stream->error);
    return result == LIBDEFLATE_SUCCESS ? pour(stream, whole, count)
                                        : fail_broken(stream, stream->encoding);
}

static bool inflate_deflate(Stream *stream, const uint8_t *bytes, size_t size)
{
    /* Like Tiled, go by the data's own header where it differs from the attribute. */
    const bool gzip = size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
    const size_t needed = (size_t)chf_tmx_area_cells(stream->filler->area) * sizeof(chf_gid);
    if (needed > size * MAX_DEFLATE_RATIO)
        return fail_broken(stream, stream->encoding);
    if (needed <= TMX_MAX_WHOLE_SIZE)
        return inflate_whole(stream, bytes, size, gzip, needed);

    /* A gzip stream ends with its size, which saves inflating a gigabyte to find it cut short. */
    uint32_t stated = 0;
    memcpy(&stated, bytes + size - sizeof stated, sizeof stated);
    if (gzip && GUINT32_FROM_LE(stated) != needed)
        return fail_broken(stream, stream->encoding);

    g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(
        gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    const size_t piece_size = 1 << 18;
    g_autofree uint8_t *piece = g_malloc(piece_size);
    for (GConverterResult result = G_CONVERTER_CONVERTED; result != G_CONVERTER_FINISHED;) {
        size_t taken = 0, count = 0;
        result = g_converter_convert(G_CONVERTER(inflater), bytes, size, piece, piece_size,
                                     G_CONVERTER_INPUT_AT_END, &taken, &count, NULL);
        if (result == G_CONVERTER_ERROR)
            return fail_broken(stream, stream->encoding);
        if (!pour(stream, piece, count))
            return false;
        bytes += taken;
        size -= taken;
    }
    return true;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_DCtx, ZSTD_freeDCtx)

static bool inflate_zstd(Stream *stream, const uint8_t *bytes, size_t size)
{
    if (ZSTD_isError(ZSTD_findFrameCompressedSize(bytes, size)))
        return fail_broken(stream, CHF_ENCODING_ZSTD);
    g_autoptr(ZSTD_DCtx) context = ZSTD_createDCtx();
    g_autofree uint8_t *piece = g_malloc(ZSTD_DStreamOutSize());
    ZSTD_inBuffer in = {bytes, size, 0};
    for (size_t pending = 1; pending != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out = {piece, ZSTD_DStreamOutSize(), 0};
        pending = ZSTD_decompressStream(context, &out, &in);
        if (ZSTD_isError(pending) || (pending != 0 && in.pos == in.size && out.pos < out.size))
            return fail_broken(stream, CHF_ENCODING_ZSTD);
        if (!pour(stream, piece, out.pos))
            return false;
    }
    return true;
}

bool chf_tmx_decode_base64(Filler *filler, const char *text, chf_encoding encoding, GError **error)
{
    Stream stream = {.filler = filler, .encoding = encoding, .error = error};
    const size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/ \t\r\n");
    if (text[length + strspn(text + length, "= \t\r\n")] != '\0')
        return fail_broken(&stream, CHF_ENCODING_BASE64);

    /* The padding is supplied here, so that text without it reads the same. */
    g_autofree uint8_t *bytes = g_malloc(length / 4 * 3 + 6);
    int state = 0;
    guint saved = 0;
    size_t size = g_base64_decode_step(text, length, bytes, &state, &saved);
    if (state >= 2)
        size += g_base64_decode_step("==", (size_t)(4 - state), bytes + size, &state, &saved);

    bool poured = false;
    if (encoding == CHF_ENCODING_BASE64)
        poured = pour(&stream, bytes, size);
    else if (encoding == CHF_ENCODING_ZSTD)
        poured = inflate_zstd(&stream, bytes, size);
    else
        poured = inflate_deflate(&stream, bytes, size);
    return poured && chf_tmx_filler_finish(filler, error);
}
