/* Finds what a map's XML holds beyond TMX, which only a .tmx can keep. */
#include "export/tiled.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED 5

/* The names of TMX's elements and attributes. */
static const char vocabulary[] =
    "animation backgroundcolor bold capsule chunk chunksize class color columns compression "
    "compressionlevel data draworder duration editorsettings ellipse encoding export fillmode "
    "firstgid fontfamily format frame gid grid group halign height hexsidelength hflip id image "
    "imagelayer infinite italic item kerning layer locked map margin mode name nextlayerid "
    "nextobjectid object objectalignment objectgroup offsetx offsety opacity orientation "
    "parallaxoriginx parallaxoriginy parallaxx parallaxy pixelsize point points polygon polyline "
    "preferuntransformed probability properties property propertytype renderorder repeatx repeaty "
    "rotate rotation source spacing staggeraxis staggerindex strikeout target template terrain "
    "terraintypes text tile tilecount tiledversion tileheight tileid tileoffset tilerendersize "
    "tileset tilewidth tintcolor trans transformations type underline valign value version vflip "
    "visible wangcolor wangid wangset wangsets wangtile width wrap x y";

typedef struct {
    GHashTable *seen;
    GPtrArray *unknown;
} Search;

static void meet(Search *search, const char *name)
{
    if (!g_hash_table_contains(search->seen, name) && !g_str_has_prefix(name, "xmlns") &&
        !g_str_has_prefix(name, "xsi:")) {
        g_hash_table_add(search->seen, (gpointer)name);
        g_ptr_array_add(search->unknown, (gpointer)name);
    }
}

static void visit(Search *search, const chf_node *node)
{
    meet(search, chf_node_name(node));
    size_t count = 0;
    const chf_attribute *attributes = chf_node_attributes(node, &count);
    for (size_t i = 0; i < count; i++)
        meet(search, attributes[i].name);
    for (const chf_node *child = chf_node_child(node, NULL); child;
         child = chf_node_next(child, NULL))
        visit(search, child);
}

void ed_tiled_note_unknown_xml(EdExportJob *job)
{
    g_auto(GStrv) known = g_strsplit(vocabulary, " ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    for (char **name = known; *name; name++)
        g_hash_table_add(seen, *name);
    visit(&(Search){seen, unknown}, job->map->node);
    if (unknown->len == 0)
        return;

    if (unknown->len > MOST_NAMED) {
        g_ptr_array_set_size(unknown, MOST_NAMED);
        g_ptr_array_add(unknown, "…");
    }
    g_ptr_array_add(unknown, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)unknown->pdata);
    ed_export_note(job, _("XML that is no part of TMX is left out: %s."), names);
}
