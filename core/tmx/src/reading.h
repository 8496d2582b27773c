/* From the text of a tile layer's <data> to its cells. */
#pragma once

#include "data.h"

/* All the compressed layers of a map together inflate to no more cells than this. */
#define TMX_MAX_INFLATED_CELLS ((int64_t)1 << 31)

/* A <data> that holds cells, or a <chunk>. */
typedef struct {
    const char *file;
    const chf_node *node;
    Layer *layer;
    chf_area area;
} Block;

/* Fails with: layer "NAME" holds ... */
bool chf_tmx_block_fail(const Block *block, int line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool chf_tmx_block_fail_long(const Block *block, int line, GError **error);
bool chf_tmx_block_fail_short(const Block *block, int64_t count, GError **error);

/* Takes the gids of one block after another in reading order. */
typedef struct {
    Block block;
    chf_gid *strip;
    size_t strip_room; /* in gids, as allocated */
    size_t strip_size; /* of the present strip; 0 once the block is full */
    size_t used;       /* of that */
    int32_t rows_done;
    chf_area spread;     /* of all the chunks so far that held something */
    int64_t since_check; /* of memory, in cells */
} Filler;

void chf_tmx_filler_start(Filler *filler, Block block);

/* Stores a full strip and starts the next. */
bool chf_tmx_filler_flush(Filler *filler, GError **error);
int64_t chf_tmx_filler_count(const Filler *filler);

/* Gives the gids of one block of base64 after another. */
typedef struct Inflater Inflater;

Inflater *chf_tmx_inflater_new(void);
void chf_tmx_inflater_free(Inflater *inflater);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inflater, chf_tmx_inflater_free)

/* `block` has to last while it is read. */
bool chf_tmx_inflater_start(Inflater *inflater, const Block *block, GError **error);

/* The next `count` gids. With the block's last, it checks that the data ends there. */
bool chf_tmx_inflater_read(Inflater *inflater, chf_gid *gids, size_t count, GError **error);

/* Fails if one of the blocks, which have `cells` cells in all, is broken, or if they surely cannot
 * fit in memory. Stores nothing. */
bool chf_tmx_rehearse(const Block *blocks, size_t count, int64_t cells, GError **error);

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
