/* Numbers, truth values and colours as TMX spells them, whatever the locale. */
#include <chamfer/tmx/node.h>
#include <math.h>
#include <string.h>

/* Nearly every number in a map is a short whole one, which strtod is slow at. */
static bool parse_short_integer(const char *text, double *value)
{
    const char *digits = text + (*text == '-');
    int32_t whole = 0;
    int count = 0;
    for (; count < 9 && g_ascii_isdigit(digits[count]); count++)
        whole = whole * 10 + (digits[count] - '0');
    if (count == 0 || digits[count] != '\0')
        return false;
    *value = *text == '-' ? -whole : whole;
    return true;
}

bool chf_number_parse(const char *text, double *value)
{
    if (!text)
        return false;
    if (parse_short_integer(text, value))
        return true;

    char *end = NULL;
    const double parsed = g_ascii_strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")] != '\0' || !isfinite(parsed) ||
        strpbrk(text, "xX"))
        return false;
    *value = parsed;
    return true;
}

bool chf_bool_parse(const char *text, bool *value)
{
    if (!text)
        return false;
    const bool yes = strcmp(text, "1") == 0 || g_ascii_strcasecmp(text, "true") == 0;
    if (!yes && strcmp(text, "0") != 0 && g_ascii_strcasecmp(text, "false") != 0)
        return false;
    *value = yes;
    return true;
}

bool chf_color_parse(const char *text, chf_color *value)
{
    if (!text)
        return false;
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != '\0' || (length != 6 && length != 8))
        return false;
    const guint64 argb = g_ascii_strtoull(text, NULL, 16) | (length == 6 ? 0xFF000000U : 0);
    *value = (chf_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                         (uint8_t)(argb >> 24)};
    return true;
}

const char *chf_number_format(double value, char buffer[CHF_NUMBER_SIZE])
{
    /* Printing a whole number as such is several times faster, and turns -0 into 0. */
    if (fabs(value) < 1e15 && value == trunc(value)) {
        g_snprintf(buffer, CHF_NUMBER_SIZE, "%" G_GINT64_FORMAT, (gint64)value);
        return buffer;
    }
    return g_ascii_formatd(buffer, CHF_NUMBER_SIZE, "%.15g", value);
}
