#include "document/tilesets.h"

#include "draw/pictures.h"

#include <glib/gi18n-lib.h>

const chf_tileset *ed_tileset_add_file(EdDocument *document, const char *path, GError **error)
{
    ed_document_begin(document, _("Add Tileset"));
    const chf_tileset *tileset =
        chf_map_add_tileset_file(ed_document_get_map(document), path, error);
    ed_document_commit(document);
    return tileset;
}

const chf_tileset *ed_tileset_add_sheet(EdDocument *document, const chf_sheet *sheet,
                                        GError **error)
{
    ed_document_begin(document, _("Add Tileset"));
    const chf_tileset *tileset = chf_map_add_sheet(ed_document_get_map(document), sheet, error);
    ed_document_commit(document);
    return tileset;
}

void ed_tileset_remove(EdDocument *document, const chf_tileset *tileset)
{
    ed_document_begin(document, _("Remove Tileset"));
    chf_map_remove_tileset(ed_document_get_map(document), tileset);
    ed_document_commit(document);
}

chf_cell ed_tile_cell(EdDocument *document, const chf_tileset *tileset, uint32_t id)
{
    /* A tileset that has outgrown its gids has tiles whose gid belongs to the next one. */
    const chf_gid gid = tileset->first_gid + id;
    if (chf_map_tile(ed_document_get_map(document), gid).tileset != tileset)
        return CHF_SOLID;
    return chf_collision_cell_of(ed_document_get_collision(document), gid);
}

chf_cell ed_tile_suggest_cell(EdDocument *document, const chf_tileset *tileset, uint32_t id)
{
    const chf_tile_ref tile = {tileset, chf_tileset_tile(tileset, id), id, 0};
    const EdBitmap bitmap = ed_pictures_tile(ed_document_get_pictures(document), tile);
    if (bitmap.pixels == NULL)
        return ed_tile_cell(document, tileset, id);

    /* Collision tiles are often see-through all over, so opaque means at least half as opaque as
     * the tile's most opaque pixel. */
    const size_t width = (size_t)bitmap.width;
    const size_t count = width * (size_t)bitmap.height;
    g_autofree uint8_t *coverage = g_malloc(count);
    uint8_t most = 1;
    for (size_t i = 0; i < count; i++) {
        coverage[i] = (uint8_t)(bitmap.pixels[i / width * (size_t)bitmap.stride + i % width] >> 24);
        most = MAX(most, coverage[i]);
    }
    for (size_t i = 0; i < count; i++)
        coverage[i] = 2 * coverage[i] >= most;
    return chf_cell_nearest(coverage, bitmap.width, bitmap.height, width);
}

guint ed_tiles_set_cell(EdDocument *document, const chf_tileset *tileset, const GArray *ids,
                        int cell)
{
    /* The collision answers only for a map that it is up to date with, so ask before editing. */
    g_autofree uint8_t *wanted = g_malloc(ids->len);
    for (guint i = 0; i < ids->len; i++) {
        const uint32_t id = g_array_index(ids, uint32_t, i);
        const chf_cell type = cell == ED_SUGGESTED_CELL
                                  ? ed_tile_suggest_cell(document, tileset, id)
                                  : (chf_cell)cell;
        wanted[i] = type != ed_tile_cell(document, tileset, id) ? (uint8_t)type : CHF_KEEP_CELL;
    }

    chf_map *map = ed_document_get_map(document);
    guint changed = 0;
    ed_document_begin(document, _("Set Cell Types"));
    for (guint i = 0; i < ids->len; i++) {
        const chf_gid gid = wanted[i] != CHF_KEEP_CELL
                                ? chf_map_claim_gid(map, tileset, g_array_index(ids, uint32_t, i))
                                : 0;
        if (gid != 0) {
            chf_map_set_tile_cell(map, gid, (chf_cell)wanted[i]);
            changed++;
        }
    }
    ed_document_commit(document);
    return changed;
}
