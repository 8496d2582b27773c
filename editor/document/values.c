/* Values of attributes and properties, between what people type and what TMX holds. */
#include "document/fields-private.h"

#include <chamfer/tmx/output.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* "2,5" is two and a half anywhere, but "2,500" may be thousands, so it stays unreadable. */
static void accept_decimal_comma(char *text)
{
    char *comma = strchr(text, ',');
    if (comma != NULL && strlen(comma + 1) != 3)
        *comma = '.';
}

char *ed_value_tidy(chf_property_type type, const char *text)
{
    if (type == CHF_PROPERTY_STRING || type == CHF_PROPERTY_FILE)
        return g_strdup(text);
    g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));
    if (type == CHF_PROPERTY_BOOL) {
        bool truth;
        return g_strdup(!chf_bool_parse(word, &truth) ? text : truth ? "true" : "false");
    }
    if (type == CHF_PROPERTY_COLOR) {
        chf_color color;
        if (!chf_color_parse(word, &color))
            return g_strdup(*word == '\0' ? "" : text);
        return g_strdup_printf("#%02x%02x%02x%02x", color.alpha, color.red, color.green,
                               color.blue);
    }
    accept_decimal_comma(word);
    double number;
    char digits[CHF_NUMBER_SIZE];
    return g_strdup(chf_number_parse(word, &number) ? chf_number_format(number, digits) : text);
}

static char *check_number(const char *value, gboolean whole, double minimum, double maximum)
{
    double number;
    if (chf_number_parse(value, &number) && number >= minimum && number <= maximum &&
        (!whole || number == floor(number)))
        return NULL;
    if (isinf(maximum))
        return g_strdup(_("a number"));
    char low[CHF_NUMBER_SIZE];
    char high[CHF_NUMBER_SIZE];
    return g_strdup_printf(whole ? _("a whole number from %s to %s") : _("a number from %s to %s"),
                           chf_number_format(minimum, low), chf_number_format(maximum, high));
}

static gboolean names_object(const chf_map *map, const char *value)
{
    guint64 id;
    return g_ascii_string_to_unsigned(value, 10, 0, UINT32_MAX, &id, NULL) &&
           (id == 0 || chf_map_find_object(map, (uint32_t)id) != NULL);
}

/* XML cannot hold the other control characters at all. */
static gboolean is_plain_text(const char *text)
{
    for (const char *c = text; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ' && strchr("\t\n\r", *c) == NULL)
            return FALSE;
    }
    return TRUE;
}

char *ed_value_check(const chf_map *map, chf_property_type type, const char *value, double minimum,
                     double maximum)
{
    bool truth;
    chf_color color;
    switch (type) {
    case CHF_PROPERTY_INT:
        return check_number(value, TRUE, fmax(minimum, INT32_MIN), fmin(maximum, INT32_MAX));
    case CHF_PROPERTY_FLOAT:
        return check_number(value, FALSE, minimum, maximum);
    case CHF_PROPERTY_BOOL:
        return chf_bool_parse(value, &truth) ? NULL : g_strdup(_("true or false"));
    case CHF_PROPERTY_COLOR:
        return *value == '\0' || chf_color_parse(value, &color)
                   ? NULL
                   : g_strdup(_("a colour, as #RRGGBB or #AARRGGBB"));
    case CHF_PROPERTY_OBJECT:
        return names_object(map, value) ? NULL : g_strdup(_("the ID of an object, or 0 for none"));
    default:
        return is_plain_text(value) ? NULL : g_strdup(_("text without control characters"));
    }
}

char *ed_path_shown(const chf_map *map, const char *absolute)
{
    if (map->path == NULL || !g_path_is_absolute(absolute))
        return g_strdup(absolute);
    g_autofree char *folder = g_path_get_dirname(map->path);
    return chf_path_relative(folder, absolute);
}

char *ed_path_typed(const chf_map *map, const char *text)
{
    if (*text == '\0' || g_uri_peek_scheme(text) != NULL)
        return g_strdup(text);
    g_autofree char *folder = map->path != NULL ? g_path_get_dirname(map->path) : NULL;
    return g_canonicalize_filename(text, folder);
}
