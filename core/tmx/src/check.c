/* What makes a map's XML acceptable. */
#include "data.h"

chf_area chf_tmx_reach(int32_t cell_width, int32_t cell_height)
{
    const int32_t columns = CHF_MAP_MAX_PIXELS / cell_width;
    const int32_t rows = CHF_MAP_MAX_PIXELS / cell_height;
    return (chf_area){-columns, -rows, 2 * columns, 2 * rows};
}

bool chf_tmx_check_size(chf_area area, int32_t cell_width, int32_t cell_height, const char *file,
                        int line, GError **error)
{
    if (cell_width < 1 || cell_height < 1)
        return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, line,
                            "a cell of %dx%d px is too small: tilewidth and tileheight start at 1",
                            cell_width, cell_height);
    if (chf_area_is_empty(area))
        return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, line,
                            "a size of %dx%d cells is too small: width and height start at 1",
                            area.columns, area.rows);
    if (chf_tmx_area_cells(area) > CHF_MAP_MAX_CELLS)
        return chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, file, line,
                            "%dx%d cells is past the limit of %d (16384x16384)", area.columns,
                            area.rows, CHF_MAP_MAX_CELLS);

    const chf_area reach = chf_tmx_reach(cell_width, cell_height);
    if (area.column < reach.column || (int64_t)area.column + area.columns > -reach.column ||
        area.row < reach.row || (int64_t)area.row + area.rows > -reach.row)
        return chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, file, line,
                            "%dx%d cells of %dx%d px at %d, %d reach past the limit of %d px",
                            area.columns, area.rows, cell_width, cell_height, area.column, area.row,
                            CHF_MAP_MAX_PIXELS);
    return true;
}

static bool check_whole_number(const chf_node *root, const char *name, const char *file,
                               GError **error)
{
    const char *value = chf_node_string(root, name, NULL);
    if (!value)
        return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, root->line, "the map has no %s",
                            name);
    if (chf_node_int(root, name, INT32_MIN) != INT32_MIN)
        return true;
    if (chf_node_number(root, name, 0) > INT32_MAX)
        return chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, file, root->line,
                            "the map's %s of %.40s is past the limit of %d px", name, value,
                            CHF_MAP_MAX_PIXELS);
    return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, root->line,
                        "the map's %s \"%.40s\" is not a whole number", name, value);
}

bool chf_tmx_check_header(const chf_node *root, const char *file, GError **error)
{
    const char *orientation = chf_node_string(root, "orientation", "orthogonal");
    if (g_ascii_strcasecmp(orientation, "orthogonal") != 0)
        return chf_tmx_fail(error, CHF_TMX_ERROR_UNSUPPORTED, file, root->line,
                            "the map's orientation is %.40s; only orthogonal maps are supported",
                            orientation);

    const bool infinite = chf_node_bool(root, "infinite", false);
    const char *const sizes[] = {"tilewidth", "tileheight", "width", "height"};
    for (size_t i = 0; i < (infinite ? 2 : G_N_ELEMENTS(sizes)); i++) {
        if (!check_whole_number(root, sizes[i], file, error))
            return false;
    }
    const chf_area area = {0, 0, infinite ? 1 : chf_node_int(root, "width", 0),
                           infinite ? 1 : chf_node_int(root, "height", 0)};
    return chf_tmx_check_size(area, chf_node_int(root, "tilewidth", 0),
                              chf_node_int(root, "tileheight", 0), file, root->line, error);
}

/* What an attribute's value should have been, or NULL if it will do. These are the attributes that
 * would move or change something unnoticed if they fell back on a default. */
static const char *expected(const chf_node *node, const char *name, const char *value)
{
    static const char *const numbers[] = {"x",         "y",        "width",   "height",
                                          "rotation",  "opacity",  "offsetx", "offsety",
                                          "parallaxx", "parallaxy"};
    double number = 0;
    uint32_t whole = 0;
    if (chf_tmx_node_is(node, "tileset") && strcmp(name, "firstgid") == 0) {
        const bool fits = chf_tmx_parse_unsigned(value, &whole) && whole - 1 < CHF_GID_NUMBER;
        return fits ? NULL : "a number from 1 to 268435455";
    }
    if (!*value)
        return NULL;
    if (chf_tmx_node_is(node, "object") || chf_tmx_is_layer(node)) {
        if (strcmp(name, "gid") == 0 || strcmp(name, "id") == 0)
            return chf_tmx_parse_unsigned(value, &whole) ? NULL : "a number from 0 to 4294967295";
        if (chf_tmx_choice(name, numbers, G_N_ELEMENTS(numbers), -1) >= 0)
            return chf_number_parse(value, &number) ? NULL : "a number such as 12.5";
    } else if ((chf_tmx_node_is(node, "polygon") || chf_tmx_node_is(node, "polyline")) &&
               strcmp(name, "points") == 0) {
        return chf_tmx_parse_points(value, NULL) ? NULL : "a list such as \"0,0 16,8.5\"";
    }
    return NULL;
}

bool chf_tmx_attribute_is_valid(const chf_node *node, const char *name, const char *value)
{
    return !expected(node, name, value ? value : "");
}

static bool check_element(const chf_node *node, const char *file, GError **error)
{
    const Markup *markup = node->markup;
    for (uint32_t i = 0; i < markup->attribute_count; i++) {
        const chf_attribute attribute = markup->attributes[i];
        const char *wanted = expected(node, attribute.name, attribute.value);
        if (wanted)
            return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, node->line,
                                "%s=\"%.40s\" in <%s> is not %s", attribute.name, attribute.value,
                                markup->name, wanted);
    }
    if (!chf_tmx_is_layer(node) && !chf_tmx_node_is(node, "object"))
        return true;
    TMX_EACH_CHILD (child, node, NULL) {
        if (!check_element(child, file, error))
            return false;
    }
    return true;
}

/* A layer that holds no cells has had no check of its size yet. */
static bool check_layer_sizes(const chf_node *root, const chf_node *group, const char *file,
                              GError **error)
{
    TMX_EACH_CHILD (child, group, NULL) {
        if (chf_tmx_node_is(child, "group") && !check_layer_sizes(root, child, file, error))
            return false;
        if (chf_tmx_node_is(child, "layer") &&
            !chf_tmx_check_size(chf_tmx_layer_area(child, root), chf_node_int(root, "tilewidth", 1),
                                chf_node_int(root, "tileheight", 1), file, child->line, error))
            return false;
    }
    return true;
}

bool chf_tmx_check_tree(const chf_node *root, const char *file, GError **error)
{
    int tilesets = 0;
    TMX_EACH_CHILD (child, root, NULL) {
        if (chf_tmx_node_is(child, "tileset") && !chf_node_string(child, "firstgid", NULL))
            return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, file, child->line,
                                "the tileset has no firstgid");
        if (chf_tmx_node_is(child, "tileset") && ++tilesets > TMX_MAX_TILESETS)
            return chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, file, child->line,
                                "the map is past the limit of %d tilesets", TMX_MAX_TILESETS);
        if (!check_element(child, file, error))
            return false;
    }
    return !chf_tmx_node_is(root, "map") || chf_node_bool(root, "infinite", false) ||
           check_layer_sizes(root, root, file, error);
}
