/* A tile layer's <data>, to and from its cells. */
#pragma once

#include "model.h"

/* All the compressed layers of a map together inflate to no more cells than this. */
#define TMX_MAX_INFLATED_CELLS ((int64_t)1 << 31)

/* libdeflate is the faster, but needs room for a whole layer. Larger ones are streamed. */
#define TMX_MAX_WHOLE_SIZE ((size_t)64 << 20)

/* False if its encoding or compression is unknown. */
bool chf_tmx_data_encoding(const chf_node *data, chf_encoding *encoding);

/* Sets the attributes of a <data> for an encoding; NULL stands for an absent one. */
void chf_tmx_encoding_attributes(chf_encoding encoding, const char **name,
                                 const char **compression);

/* The cells that a finite <layer> of the map at `root`, or a <chunk> of a layer, stands for. */
chf_area chf_tmx_layer_area(const chf_node *layer, const chf_node *root);
chf_area chf_tmx_chunk_area(const chf_node *chunk);

static inline bool chf_tmx_is_compressed(chf_encoding encoding)
{
    return encoding == CHF_ENCODING_GZIP || encoding == CHF_ENCODING_ZLIB ||
           encoding == CHF_ENCODING_ZSTD;
}

/* ---- Reading ---- */

/* Takes the gids of one area in reading order, and stores them a strip of rows at a time. */
typedef struct {
    const char *file;
    const chf_node *node; /* the <data> or <chunk> */
    Layer *layer;
    chf_area area;
    chf_gid *strip;
    size_t strip_size; /* in gids; 0 once the area is full */
    size_t used;       /* of the strip */
    int32_t rows_done;
    chf_area spread;     /* of all the chunks so far that held something */
    int64_t since_check; /* of memory, in cells */
} Filler;

void chf_tmx_filler_start(Filler *filler, const chf_node *node, Layer *layer, chf_area area);

/* Stores a full strip and starts the next. */
bool chf_tmx_filler_flush(Filler *filler, GError **error);
int64_t chf_tmx_filler_count(const Filler *filler);
bool chf_tmx_filler_fail_long(const Filler *filler, int line, GError **error);

/* Fails unless the area is full. */
bool chf_tmx_filler_finish(const Filler *filler, GError **error);

/* Fills the area from base64 text. */
bool chf_tmx_decode_base64(Filler *filler, const char *text, chf_encoding encoding, GError **error);

/* Follows the parser through the <data> of one layer after another. */
typedef struct Decoder Decoder;

Decoder *chf_tmx_decoder_new(const char *file);
void chf_tmx_decoder_free(Decoder *decoder);

/* Starts a <data> or one of its chunks, whose text starts on `line`. */
bool chf_tmx_decoder_open(Decoder *decoder, chf_node *node, int line, GError **error);
bool chf_tmx_decoder_text(Decoder *decoder, const char *text, size_t size, GError **error);

/* A comment or another node has taken the blanks since the last text. */
void chf_tmx_decoder_interrupt(Decoder *decoder);

/* A <tile>. `gid` is NULL if it has none. Gives the index of its cell. */
bool chf_tmx_decoder_tile(Decoder *decoder, const char *gid, int line, int64_t *index,
                          GError **error);
bool chf_tmx_decoder_close(Decoder *decoder, chf_node *node, GError **error);

/* Inflates the compressed layers, which wait until all else is known to be sound. */
bool chf_tmx_decoder_finish(Decoder *decoder, GError **error);

/* A <tile> that has more to it than a gid stays in the tree, with its cell's index under this name.
 * No attribute in a file can have that name, and it is never written. */
#define TMX_CELL_INDEX "#cell"
