/* A tile layer's <data>, to and from its cells. */
#pragma once

#include "model.h"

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

/* A <tile> that has more to it than a gid stays in the tree, with its cell's index under this name.
 * No attribute in a file can have that name, and it is never written. */
#define TMX_CELL_INDEX "#cell"
