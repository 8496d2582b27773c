/* From a block's base64, compressed or not, to gids. Nothing is inflated past the block's size. */
#include "reading.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

struct Inflater {
    const Block *block;
    uint8_t *packed;  /* the block's text, decoded */
    ZSTD_inBuffer in; /* of that, for zstd and for plain base64 */
    int64_t given;    /* gids so far */
    struct inflate_state deflate;
    ZSTD_DCtx *zstd;
    bool is_between_frames;
};

Inflater *chf_tmx_inflater_new(void)
{
    return g_new0(Inflater, 1);
}

void chf_tmx_inflater_free(Inflater *inflater)
{
    ZSTD_freeDCtx(inflater->zstd);
    g_free(inflater->packed);
    g_free(inflater);
}

static bool fail_broken(const Block *block, chf_encoding encoding, GError **error)
{
    return chf_tmx_block_fail(block, block->node->line, error,
                              "%s data that is broken or cut short", chf_encoding_name(encoding));
}

static bool decode_base64(Inflater *inflater, GError **error)
{
    const Block *block = inflater->block;
    const char *text = block->node->markup->text;
    const size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/ \t\r\n");
    if (text[length + strspn(text + length, "= \t\r\n")] != '\0')
        return fail_broken(block, CHF_ENCODING_BASE64, error);

    g_free(inflater->packed);
    uint8_t *bytes = inflater->packed = g_try_malloc(length / 4 * 3 + 6);
    if (!bytes)
        return chf_tmx_fail_memory(error, block->file, block->node->line);

    /* The padding is supplied here, so that text without it reads the same. */
    int state = 0;
    guint saved = 0;
    size_t size = g_base64_decode_step(text, length, bytes, &state, &saved);
    if (state >= 2)
        size += g_base64_decode_step("==", (size_t)(4 - state), bytes + size, &state, &saved);
    inflater->in = (ZSTD_inBuffer){bytes, size, 0};
    return true;
}

static void start_deflate(Inflater *inflater)
{
    /* Like Tiled, go by the data's own header where it differs from the attribute. */
    const bool gzip = inflater->in.size >= 2 && memcmp(inflater->packed, "\x1F\x8B", 2) == 0;
    isal_inflate_init(&inflater->deflate);
    inflater->deflate.crc_flag = gzip ? ISAL_GZIP : ISAL_ZLIB;
    inflater->deflate.next_in = inflater->packed;
    inflater->deflate.avail_in = (uint32_t)MIN(inflater->in.size, UINT32_MAX);
}

static bool start_zstd(Inflater *inflater, GError **error)
{
    const Block *block = inflater->block;
    if (ZSTD_isError(ZSTD_findFrameCompressedSize(inflater->in.src, inflater->in.size)))
        return fail_broken(block, CHF_ENCODING_ZSTD, error);
    if (!inflater->zstd && !(inflater->zstd = ZSTD_createDCtx()))
        return chf_tmx_fail_memory(error, block->file, block->node->line);
    ZSTD_DCtx_reset(inflater->zstd, ZSTD_reset_session_only);
    inflater->is_between_frames = true;
    return true;
}

bool chf_tmx_inflater_start(Inflater *inflater, const Block *block, GError **error)
{
    const chf_encoding encoding = block->layer->original.encoding;
    inflater->block = block;
    inflater->given = 0;
    if (!decode_base64(inflater, error))
        return false;
    if (encoding == CHF_ENCODING_ZLIB || encoding == CHF_ENCODING_GZIP)
        start_deflate(inflater);
    return encoding != CHF_ENCODING_ZSTD || start_zstd(inflater, error);
}

static bool pull_deflate(Inflater *inflater, ZSTD_outBuffer *out, GError **error)
{
    struct inflate_state *state = &inflater->deflate;
    state->next_out = out->dst;
    state->avail_out = (uint32_t)out->size;
    const bool is_sound = isal_inflate(state) == ISAL_DECOMP_OK &&
                          (state->avail_out == 0 || state->block_state == ISAL_BLOCK_FINISH);
    out->pos = out->size - state->avail_out;
    return is_sound ||
           fail_broken(inflater->block, inflater->block->layer->original.encoding, error);
}

static bool pull_zstd(Inflater *inflater, ZSTD_outBuffer *out, GError **error)
{
    const Block *block = inflater->block;
    ZSTD_inBuffer *in = &inflater->in;
    while (out->pos < out->size && (in->pos < in->size || !inflater->is_between_frames)) {
        const size_t pending = ZSTD_decompressStream(inflater->zstd, out, in);
        if (ZSTD_getErrorCode(pending) == ZSTD_error_memory_allocation)
            return chf_tmx_fail_memory(error, block->file, block->node->line);
        if (ZSTD_isError(pending) || (pending != 0 && in->pos == in->size && out->pos < out->size))
            return fail_broken(block, CHF_ENCODING_ZSTD, error);
        inflater->is_between_frames = pending == 0;
    }
    return true;
}

/* Fills `out`, unless the data comes to a sound end first. */
static bool pull(Inflater *inflater, ZSTD_outBuffer *out, GError **error)
{
    const chf_encoding encoding = inflater->block->layer->original.encoding;
    if (encoding == CHF_ENCODING_ZSTD)
        return pull_zstd(inflater, out, error);
    if (encoding != CHF_ENCODING_BASE64)
        return pull_deflate(inflater, out, error);
    out->pos = MIN(out->size, inflater->in.size - inflater->in.pos);
    memcpy(out->dst, inflater->packed + inflater->in.pos, out->pos);
    inflater->in.pos += out->pos;
    return true;
}

bool chf_tmx_inflater_read(Inflater *inflater, chf_gid *gids, size_t count, GError **error)
{
    const Block *block = inflater->block;
    ZSTD_outBuffer out = {gids, count * sizeof *gids, 0};
    if (!pull(inflater, &out, error))
        return false;
    inflater->given += (int64_t)(out.pos / sizeof *gids);
    if (out.pos < out.size)
        return chf_tmx_block_fail_short(block, inflater->given, error);
    for (size_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    if (inflater->given < chf_tmx_area_cells(block->area))
        return true;

    /* Asking for one byte more also takes the stream through its checksum. */
    uint8_t byte = 0;
    ZSTD_outBuffer more = {&byte, 1, 0};
    return pull(inflater, &more, error) &&
           (more.pos == 0 || chf_tmx_block_fail_long(block, block->node->line, error));
}
