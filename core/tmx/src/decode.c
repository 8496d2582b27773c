/* Reads the <data> of tile layers as the parser meets it. CSV and <tile> elements go straight into
 * the cells, and only their layout is remembered. Base64 stays in the tree as text. */
#include "reading.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

/* Plain base64 that is longer than this is encoded anew when it is saved, rather than kept. */
#define MAX_KEPT_BASE64 (1 << 20)

/* Up to this many compressed cells are stored quickly enough for no rehearsal to be needed. */
#define MAX_UNREHEARSED_CELLS (1 << 26)

typedef struct {
    uint64_t value;
    bool in_number;
    int commas; /* since the last number */
    int line;
    Gap gap;          /* the text since the last number */
    bool is_learning; /* the layout, which the layer's first two rows show */
    bool is_odd;      /* a gap was too long to keep */
} Scanner;

struct Decoder {
    const char *file;
    chf_node *data;
    const chf_node *root;
    Layer *layer;
    chf_encoding encoding;
    chf_node *block; /* the <data> or <chunk> being read; NULL between chunks */
    bool is_started; /* whether the filler is on that block yet */
    Filler filler;
    Scanner scanner;
    Inflater *inflater; /* NULL until it is needed */
    GPtrArray *layers;  /* of Layer */
    GArray *compressed; /* of Block: those still to inflate */
    int64_t compressed_cells, unpacked_cells;
};

Decoder *chf_tmx_decoder_new(const char *file)
{
    Decoder *decoder = g_new0(Decoder, 1);
    decoder->file = file;
    decoder->layers = g_ptr_array_new();
    decoder->compressed = g_array_new(false, false, sizeof(Block));
    return decoder;
}

void chf_tmx_decoder_free(Decoder *decoder)
{
    g_ptr_array_unref(decoder->layers);
    g_array_unref(decoder->compressed);
    g_clear_pointer(&decoder->inflater, chf_tmx_inflater_free);
    g_free(decoder->filler.strip);
    g_free(decoder);
}

static bool is_scanned(chf_encoding encoding)
{
    return encoding == CHF_ENCODING_CSV || encoding == CHF_ENCODING_XML;
}

static bool fail(const Decoder *decoder, int line, const char *cause, GError **error)
{
    return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, decoder->file, line, "layer \"%.60s\" %s",
                        chf_node_string(decoder->data->parent, "name", ""), cause);
}

/* Makes the open <data> or <chunk> the filler's block. */
static bool take_block(Decoder *decoder, GError **error)
{
    const chf_node *node = decoder->block;
    const chf_area area = node == decoder->data ? chf_tmx_layer_area(node->parent, decoder->root)
                                                : chf_tmx_chunk_area(node);
    if (!chf_tmx_check_size(area, chf_node_int(decoder->root, "tilewidth", 1),
                            chf_node_int(decoder->root, "tileheight", 1), decoder->file, node->line,
                            error))
        return false;
    chf_tmx_filler_start(&decoder->filler, (Block){decoder->file, node, decoder->layer, area});
    return true;
}

/* A <data> waits for its first cell: the size of a layer that has chunks means nothing. */
static bool start_block(Decoder *decoder, int line, GError **error)
{
    if (decoder->is_started)
        return true;
    if (!decoder->block)
        return fail(decoder, line, "has cells outside its chunks", error);
    decoder->is_started = true;
    decoder->layer->original.is_flat = decoder->block == decoder->data;
    return !decoder->layer->original.is_flat || take_block(decoder, error);
}

static bool open_data(Decoder *decoder, chf_node *data, GError **error)
{
    decoder->data = data;
    decoder->root = chf_node_child(chf_tmx_node_top(data), NULL);
    if (chf_tmx_layer_of(data->parent))
        return fail(decoder, data->line, "has more than one <data>", error);
    if (!chf_tmx_data_encoding(data, &decoder->encoding))
        return chf_tmx_fail(error, CHF_TMX_ERROR_UNSUPPORTED, decoder->file, data->line,
                            "encoding \"%.40s\" with compression \"%.40s\" is not supported",
                            chf_node_string(data, "encoding", ""),
                            chf_node_string(data, "compression", ""));
    decoder->layer = chf_tmx_layer_ensure(data->parent);
    decoder->layer->original.encoding = decoder->encoding;
    g_ptr_array_add(decoder->layers, decoder->layer);
    return true;
}

bool chf_tmx_decoder_open(Decoder *decoder, chf_node *node, int line, GError **error)
{
    if (chf_tmx_node_is(node, "data")) {
        if (!open_data(decoder, node, error))
            return false;
    } else if (decoder->is_started || !chf_tmx_is_blank(node->markup->before)) {
        return fail(decoder, node->line, "has cells outside its chunks", error);
    } else if (chf_node_int(node, "x", INT32_MIN) == INT32_MIN ||
               chf_node_int(node, "y", INT32_MIN) == INT32_MIN) {
        return fail(decoder, node->line, "has a chunk whose x or y is missing or out of range",
                    error);
    }
    decoder->block = node;
    decoder->is_started = false;
    decoder->scanner = (Scanner){.line = line, .is_learning = !decoder->layer->original.has_layout};
    return node == decoder->data || take_block(decoder, error);
}

void chf_tmx_decoder_interrupt(Decoder *decoder)
{
    if (!decoder->is_started)
        decoder->scanner.gap = (Gap){0};
}

static bool push(Decoder *decoder, chf_gid gid, int line, GError **error)
{
    Filler *filler = &decoder->filler;
    if (filler->strip_size == 0)
        return chf_tmx_block_fail_long(&filler->block, line, error);
    filler->strip[filler->used++] = gid;
    return filler->used < filler->strip_size || chf_tmx_filler_flush(filler, error);
}

bool chf_tmx_decoder_tile(Decoder *decoder, const char *gid, int line, int64_t *index,
                          GError **error)
{
    chf_gid value = 0;
    if (decoder->encoding != CHF_ENCODING_XML)
        return fail(decoder, line, "has <tile> elements although it names an encoding", error);
    if (gid && !chf_tmx_parse_unsigned(gid, &value))
        return fail(decoder, line, "has a gid that is not a number from 0 to 4294967295", error);
    if (!start_block(decoder, line, error))
        return false;
    decoder->layer->original.layout.spells_zero |= gid && value == 0;
    *index = chf_tmx_filler_count(&decoder->filler);
    return push(decoder, value, line, error);
}

/* Notes the gap before the cell that is about to be read. */
static void learn(Decoder *decoder)
{
    Scanner *scanner = &decoder->scanner;
    Layout *layout = &decoder->layer->original.layout;
    const int64_t index = chf_tmx_filler_count(&decoder->filler);
    if (index == 0) {
        layout->lead = scanner->gap;
        layout->between_cells = (Gap){",", 1};
        layout->between_rows = (Gap){",\n", 2};
    } else if (index == decoder->filler.block.area.columns) {
        layout->between_rows = scanner->gap;
        scanner->is_learning = false;
    } else if (index == 1) {
        layout->between_cells = scanner->gap;
    }
}

static bool start_number(Decoder *decoder, GError **error)
{
    Scanner *scanner = &decoder->scanner;
    if (!start_block(decoder, scanner->line, error))
        return false;
    const int64_t index = chf_tmx_filler_count(&decoder->filler);

    /* A line end alone may part two rows. */
    if (scanner->commas == 0 && index > 0 &&
        (index % decoder->filler.block.area.columns != 0 || !strchr(scanner->gap.text, '\n')))
        return fail(decoder, scanner->line, "has two numbers with no comma between them", error);
    if (scanner->is_learning)
        learn(decoder);
    scanner->in_number = true;
    scanner->value = 0;
    return true;
}

static bool end_number(Decoder *decoder, GError **error)
{
    Scanner *scanner = &decoder->scanner;
    if (!scanner->in_number)
        return true;
    scanner->in_number = false;
    scanner->commas = 0;
    scanner->gap = (Gap){0};
    return push(decoder, (chf_gid)scanner->value, scanner->line, error);
}

static bool scan_character(Decoder *decoder, const char *at, GError **error)
{
    Scanner *scanner = &decoder->scanner;
    if (g_ascii_isdigit(*at)) {
        if (!scanner->in_number && !start_number(decoder, error))
            return false;
        scanner->value = scanner->value * 10 + (uint64_t)(*at - '0');
        return scanner->value <= UINT32_MAX ||
               fail(decoder, scanner->line, "has a gid above 4294967295", error);
    }
    if (*at != ',' && !g_ascii_isspace(*at)) {
        g_autofree char *cause = g_strdup_printf("has \"%.*s\" where a gid or a comma should be",
                                                 (int)(g_utf8_next_char(at) - at), at);
        return fail(decoder, scanner->line, cause, error);
    }
    if (!end_number(decoder, error))
        return false;
    if (*at == ',' && (scanner->commas++ > 0 || !decoder->is_started))
        return fail(decoder, scanner->line, "has a comma with no gid before it", error);
    scanner->line += *at == '\n';
    if (scanner->gap.length + 1U < sizeof scanner->gap.text)
        scanner->gap.text[scanner->gap.length++] = *at;
    else
        scanner->is_odd = true;
    return true;
}

/* Reads gids that a comma follows at once, which nearly all are, while the strip has room to spare.
 * The scanner is just past a comma before and after. Returns how far it got. */
static const char *scan_run(Filler *filler, const char *at, const char *end)
{
    chf_gid *to = filler->strip + filler->used;
    const chf_gid *last = filler->strip + filler->strip_size - 1;
    while (to < last && end - at > 11) {
        uint64_t word = 0;
        memcpy(&word, at, sizeof word);
        word = GUINT64_FROM_LE(word) ^ 0x3030303030303030;

        /* Four gids of one digit, as in a collision layer or an empty stretch. */
        const uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
        if (others == 0x8000800080008000 && (word & 0xFF00FF00FF00FF00) == 0x1C001C001C001C00 &&
            last - to >= 4) {
            for (int i = 0; i < 4; i++)
                *to++ = (uint8_t)(word >> 16 * i);
            at += 8;
            continue;
        }

        int digits = others ? __builtin_ctzll(others) / 8 : 8;
        if (digits == 0)
            break;
        word <<= 64 - 8 * digits;
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
        word = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
        for (; !others && digits < 10 && g_ascii_isdigit(at[digits]); digits++)
            word = word * 10 + (uint64_t)(at[digits] - '0');
        if (at[digits] != ',' || word > UINT32_MAX)
            break;
        *to++ = (chf_gid)word;
        at += digits + 1;
    }
    filler->used = (size_t)(to - filler->strip);
    return at;
}

bool chf_tmx_decoder_text(Decoder *decoder, const char *text, size_t size, GError **error)
{
    const char *end = text + size;
    Scanner *scanner = &decoder->scanner;
    for (const char *at = text; at < end;) {
        if (decoder->encoding == CHF_ENCODING_XML && !g_ascii_isspace(*at))
            return fail(decoder, scanner->line, "has text in its <data> but names no encoding",
                        error);
        const bool is_comma = *at == ',';
        if (!scan_character(decoder, at++, error))
            return false;
        if (is_comma && !scanner->is_learning && scanner->gap.length == 1 &&
            decoder->filler.strip_size > 0)
            at = scan_run(&decoder->filler, at, end);
    }
    return true;
}

/* Stores the filler's block. Plain base64 counts as part of reading the file. */
static bool inflate(Decoder *decoder, GError **error)
{
    Filler *filler = &decoder->filler;
    if (!decoder->inflater)
        decoder->inflater = chf_tmx_inflater_new();
    if (!chf_tmx_inflater_start(decoder->inflater, &filler->block, error))
        return false;
    while (filler->strip_size > 0) {
        if (chf_tmx_is_compressed(filler->block.layer->original.encoding) &&
            !chf_progress_report(N_("Unpacking cells"),
                                 decoder->unpacked_cells + chf_tmx_filler_count(filler),
                                 decoder->compressed_cells, error))
            return false;
        if (!chf_tmx_inflater_read(decoder->inflater, filler->strip, filler->strip_size, error) ||
            !chf_tmx_filler_flush(filler, error))
            return false;
    }
    return true;
}

static bool close_base64(Decoder *decoder, chf_node *node, GError **error)
{
    const char *text = node->markup->text;
    if (chf_tmx_is_blank(text))
        return true;
    if (!start_block(decoder, node->line, error))
        return false;
    if (chf_tmx_is_compressed(decoder->encoding)) {
        g_array_append_val(decoder->compressed, decoder->filler.block);
        decoder->compressed_cells += chf_tmx_area_cells(decoder->filler.block.area);
        return decoder->compressed_cells <= TMX_MAX_INFLATED_CELLS ||
               chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, decoder->file, node->line,
                            "the compressed layers together are past the limit of %" G_GINT64_FORMAT
                            " cells",
                            TMX_MAX_INFLATED_CELLS);
    }
    if (!inflate(decoder, error))
        return false;
    if (strnlen(text, MAX_KEPT_BASE64) == MAX_KEPT_BASE64) {
        Markup parts = *node->markup;
        parts.text = "";
        chf_tmx_node_replace(node, chf_tmx_markup_new(&parts));
    }
    return true;
}

static bool close_scanned(Decoder *decoder, GError **error)
{
    Original *original = &decoder->layer->original;
    if (!decoder->is_started)
        return true;
    if (!end_number(decoder, error))
        return false;
    if (decoder->filler.strip_size > 0)
        return chf_tmx_block_fail_short(&decoder->filler.block,
                                        chf_tmx_filler_count(&decoder->filler), error);
    if (decoder->encoding == CHF_ENCODING_CSV && !original->has_layout) {
        original->layout.trail = decoder->scanner.gap;
        original->has_layout = !decoder->scanner.is_odd;
    }
    return true;
}

bool chf_tmx_decoder_close(Decoder *decoder, chf_node *node, GError **error)
{
    if (!(is_scanned(decoder->encoding) ? close_scanned(decoder, error)
                                        : close_base64(decoder, node, error)))
        return false;
    if (!decoder->is_started && node != decoder->data)
        return fail(decoder, node->line, "has a chunk that holds no cells", error);
    decoder->block = NULL;
    decoder->is_started = false;
    return true;
}

bool chf_tmx_decoder_finish(Decoder *decoder, GError **error)
{
    const Block *blocks = (const Block *)decoder->compressed->data;
    if (decoder->compressed_cells > MAX_UNREHEARSED_CELLS &&
        !chf_tmx_rehearse(blocks, decoder->compressed->len, decoder->compressed_cells, error))
        return false;
    for (guint i = 0; i < decoder->compressed->len; i++) {
        chf_tmx_filler_start(&decoder->filler, blocks[i]);
        if (!inflate(decoder, error))
            return false;
        decoder->unpacked_cells += chf_tmx_area_cells(blocks[i].area);
    }
    for (guint i = 0; i < decoder->layers->len; i++) {
        Layer *layer = decoder->layers->pdata[i];
        const bool is_rewritten = layer->original.is_flat && is_scanned(layer->original.encoding) &&
                                  !chf_node_bool(decoder->root, "infinite", false);
        layer->original.cells = is_rewritten ? NULL : chf_cells_copy(layer->cells);
        layer->original.area = chf_tmx_layer_area(layer->public.node, decoder->root);
    }
    return true;
}
