/* From cells to base64, compressed or not. */
#include "writer.h"

#include <gio/gio.h>
#include <libdeflate.h>
#include <zstd.h>

#define DEFLATE_LEVEL 6
#define PIECE_SIZE (1 << 16)
#define BAND_SIZE ((size_t)1 << 20)

/* libdeflate is the faster, but needs room for a whole layer. Larger ones are streamed. */
#define MAX_WHOLE_SIZE ((size_t)64 << 20)

typedef struct {
    Writer *writer;
    chf_encoding encoding;
    int state, saved;     /* of the base64 */
    ZSTD_CCtx *zstd;      /* for zstd */
    GConverter *streamer; /* for zlib and gzip in more than one band */
} Packer;

static void emit(Packer *packer, const uint8_t *bytes, size_t size)
{
    char text[4096 + 8];
    for (size_t done = 0, count = 0; done < size; done += count) {
        count = MIN(3072, size - done);
        chf_output_write(
            packer->writer->output, text,
            g_base64_encode_step(bytes + done, count, false, text, &packer->state, &packer->saved));
    }
}

static bool pack_zstd(Packer *packer, const uint8_t *bytes, size_t size, bool is_last)
{
    g_autofree uint8_t *piece = g_malloc(PIECE_SIZE);
    ZSTD_inBuffer in = {bytes, size, 0};
    for (size_t pending = 1; in.pos < in.size || (is_last && pending != 0);) {
        ZSTD_outBuffer out = {piece, PIECE_SIZE, 0};
        pending =
            ZSTD_compressStream2(packer->zstd, &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(pending))
            return false;
        emit(packer, piece, out.pos);
    }
    return true;
}

static bool pack_streamed(Packer *packer, const uint8_t *bytes, size_t size, bool is_last)
{
    g_autofree uint8_t *piece = g_malloc(PIECE_SIZE);
    GConverterResult result = G_CONVERTER_CONVERTED;
    while (is_last ? result != G_CONVERTER_FINISHED : size > 0) {
        size_t taken = 0, count = 0;
        result = g_converter_convert(packer->streamer, bytes, size, piece, PIECE_SIZE,
                                     is_last ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                     &taken, &count, NULL);
        if (result == G_CONVERTER_ERROR)
            return false;
        emit(packer, piece, count);
        bytes += taken;
        size -= taken;
    }
    return true;
}

static bool pack_whole(Packer *packer, const uint8_t *bytes, size_t size)
{
    Writer *writer = packer->writer;
    if (!writer->deflater)
        writer->deflater = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    const size_t room = libdeflate_gzip_compress_bound(NULL, size);
    g_autofree uint8_t *packed = g_try_malloc(room);
    if (!packed || !writer->deflater)
        return false;
    emit(packer, packed,
         (packer->encoding == CHF_ENCODING_GZIP
              ? libdeflate_gzip_compress
              : libdeflate_zlib_compress)(writer->deflater, bytes, size, packed, room));
    return true;
}

static bool pack(Packer *packer, const uint8_t *bytes, size_t size, bool is_last)
{
    if (packer->encoding == CHF_ENCODING_BASE64) {
        emit(packer, bytes, size);
        return true;
    }
    if (packer->encoding == CHF_ENCODING_ZSTD)
        return packer->zstd && pack_zstd(packer, bytes, size, is_last);
    return packer->streamer ? pack_streamed(packer, bytes, size, is_last)
                            : pack_whole(packer, bytes, size);
}

static bool pack_cells(Packer *packer, const chf_cells *cells, chf_area area, size_t band_size)
{
    const size_t row_size = (size_t)area.columns * sizeof(chf_gid);
    const int32_t rows = (int32_t)CLAMP(band_size / row_size, 1, (size_t)area.rows);
    g_autofree chf_gid *gids = g_try_malloc((size_t)rows * row_size);
    bool packed = gids != NULL && !packer->writer->error;
    for (int32_t done = 0; packed && done < area.rows; done += rows) {
        const chf_area band = {area.column, area.row + done, area.columns,
                               MIN(rows, area.rows - done)};
        chf_cells_read(cells, band, gids);
        for (int64_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < chf_tmx_area_cells(band); i++)
            gids[i] = GUINT32_TO_LE(gids[i]);
        packed = pack(packer, (const uint8_t *)gids, (size_t)band.rows * row_size,
                      done + rows >= area.rows) &&
                 chf_tmx_writer_advance(packer->writer, chf_tmx_area_cells(band));
    }
    return packed;
}

void chf_tmx_write_base64(Writer *writer, const Layer *layer, chf_area area)
{
    Packer packer = {.writer = writer, .encoding = layer->public.encoding};
    const size_t size = (size_t)chf_tmx_area_cells(area) * sizeof(chf_gid);
    const bool gzip = packer.encoding == CHF_ENCODING_GZIP;
    const bool deflates = gzip || packer.encoding == CHF_ENCODING_ZLIB;
    if (packer.encoding == CHF_ENCODING_ZSTD && (packer.zstd = ZSTD_createCCtx()))
        ZSTD_CCtx_setPledgedSrcSize(packer.zstd, size);
    if (deflates && size > MAX_WHOLE_SIZE)
        packer.streamer = G_CONVERTER(g_zlib_compressor_new(
            gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB, DEFLATE_LEVEL));

    chf_tmx_write_raw(writer, "\n   ");
    if (!pack_cells(&packer, layer->cells, area, deflates && !packer.streamer ? size : BAND_SIZE) &&
        !writer->error)
        chf_tmx_fail(&writer->error, CHF_TMX_ERROR_LIMIT, NULL, 0,
                     "there is not enough memory to encode layer \"%.60s\"", layer->public.name);
    char tail[8];
    chf_output_write(writer->output, tail,
                     g_base64_encode_close(false, tail, &packer.state, &packer.saved));
    chf_tmx_write_raw(writer, "\n  ");
    ZSTD_freeCCtx(packer.zstd);
    g_clear_object(&packer.streamer);
}
