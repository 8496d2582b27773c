#include "play/script.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_TICKS 1e12

EdScript *ed_script_new(void)
{
    EdScript *script = g_new0(EdScript, 1);
    script->lines = g_array_new(FALSE, FALSE, sizeof(chf_stride));
    return script;
}

EdScript *ed_script_copy(const EdScript *script)
{
    EdScript *copy = g_new(EdScript, 1);
    *copy = (EdScript){script->start, g_array_copy(script->lines)};
    return copy;
}

void ed_script_free(EdScript *script)
{
    if (!script)
        return;
    g_array_unref(script->lines);
    g_free(script);
}

void ed_script_append(EdScript *script, chf_input input, int64_t ticks)
{
    GArray *lines = script->lines;
    chf_stride *last = lines->len ? &g_array_index(lines, chf_stride, lines->len - 1) : NULL;
    const chf_stride line = {ticks, input};
    if (last && last->input.dx == input.dx && last->input.dy == input.dy && !input.jump &&
        !input.action && last->ticks + ticks <= (int64_t)MOST_TICKS)
        last->ticks += ticks;
    else if (ticks > 0)
        g_array_append_val(lines, line);
}

bool ed_script_next(const EdScript *script, EdScriptCursor *cursor, chf_input *input)
{
    if (cursor->line >= script->lines->len)
        return false;
    const chf_stride *line = &g_array_index(script->lines, chf_stride, cursor->line);
    *input = line->input;
    if (cursor->tick > 0)
        input->jump = input->action = false;
    if (++cursor->tick >= line->ticks)
        *cursor = (EdScriptCursor){cursor->line + 1, 0};
    return true;
}

/* ---- Writing ---- */

static void append_number(GString *text, double value)
{
    char buffer[CHF_NUMBER_SIZE];
    g_string_append_c(text, ' ');
    g_string_append(text, chf_number_format(value, buffer));
}

static void append_start(GString *text, const chf_start *start)
{
    if (start->has_place) {
        g_string_append_printf(text, "at %d %d", start->place.x, start->place.y);
        if (start->has_z)
            append_number(text, start->z);
        g_string_append_c(text, '\n');
    }
    if (start->width > 0 && start->height > 0)
        g_string_append_printf(text, "size %d %d\n", start->width, start->height);
    if (start->speed > 0) {
        g_string_append(text, "speed");
        append_number(text, start->speed);
        g_string_append_c(text, '\n');
    }
}

char *ed_script_to_text(const EdScript *script)
{
    GString *text = g_string_new(NULL);
    append_start(text, &script->start);
    for (guint i = 0; i < script->lines->len; i++) {
        const chf_stride *line = &g_array_index(script->lines, chf_stride, i);
        g_string_append_printf(text, "%" G_GINT64_FORMAT, line->ticks);
        append_number(text, line->input.dx);
        append_number(text, line->input.dy);
        g_string_append_printf(text, "%s%s\n", line->input.jump ? " jump" : "",
                               line->input.action ? " action" : "");
    }
    return g_string_free(text, FALSE);
}

/* ---- Reading ---- */

typedef struct {
    const char *name;
    double least, most;
    bool whole;
} Field;

G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
    va_end(arguments);
    return false;
}

static bool read_field(const Field *field, const char *word, double *value, GError **error)
{
    const bool minus = g_str_has_prefix(word, "−");
    if (chf_number_parse(minus ? word + strlen("−") : word, value)) {
        *value = minus ? -*value : *value;
        if (*value >= field->least && *value <= field->most &&
            (!field->whole || *value == floor(*value)))
            return true;
    }
    char low[CHF_NUMBER_SIZE], high[CHF_NUMBER_SIZE];
    return refuse(error,
                  field->whole ? _("%s must be a whole number from %s to %s, not \"%.40s\"")
                               : _("%s must be a number from %s to %s, not \"%.40s\""),
                  field->name, chf_number_format(field->least, low),
                  chf_number_format(field->most, high), word);
}

/* Reads the first `count` words, which must be there. */
static bool read_fields(const Field *fields, guint count, char **words, double *values,
                        const char *form, GError **error)
{
    for (guint i = 0; i < count; i++) {
        if (!words[i])
            return refuse(error, _("%s is missing: the line is \"%s\""), fields[i].name, form);
        if (!read_field(&fields[i], words[i], &values[i], error))
            return false;
    }
    return true;
}

static bool read_ticks(EdScript *script, char **words, GError **error)
{
    static const Field fields[] = {
        {"TICKS", 0, MOST_TICKS, true}, {"DX", -1, 1, false}, {"DY", -1, 1, false}};
    double values[G_N_ELEMENTS(fields)] = {0};
    if (!read_fields(fields, G_N_ELEMENTS(fields), words, values, "TICKS DX DY [jump] [action]",
                     error))
        return false;

    chf_input input = {.dx = values[1], .dy = values[2]};
    for (char **word = words + G_N_ELEMENTS(fields); *word; word++) {
        if (g_ascii_strcasecmp(*word, "jump") == 0)
            input.jump = true;
        else if (g_ascii_strcasecmp(*word, "action") == 0)
            input.action = true;
        else
            return refuse(error, _("there is no button \"%.40s\"; there are jump and action"),
                          *word);
    }
    if (values[0] == 0 && (input.jump || input.action))
        return refuse(error, _("a button needs a tick to be pressed on, but TICKS is 0"));
    ed_script_append(script, input, (int64_t)values[0]);
    return true;
}

typedef enum {
    SETTING_AT,
    SETTING_SIZE,
    SETTING_SPEED,
} Setting;

static const struct {
    const char *word, *form;
    guint least, most; /* numbers after the word */
    Field fields[3];
} settings[] = {
    [SETTING_AT] = {"at",
                    "at X Y [Z]",
                    2,
                    3,
                    {{"X", -CHF_MAX_PIXEL, CHF_MAX_PIXEL, true},
                     {"Y", -CHF_MAX_PIXEL, CHF_MAX_PIXEL, true},
                     {"Z", 0, CHF_MAX_HEIGHT, false}}},
    [SETTING_SIZE] =
        {"size", "size W H", 2, 2, {{"W", 1, CHF_MAX_PIXEL, true}, {"H", 1, CHF_MAX_PIXEL, true}}},
    [SETTING_SPEED] = {"speed", "speed V", 1, 1, {{"V", CHF_MIN_SPEED, CHF_MAX_SPEED, false}}},
};

static bool read_setting(EdScript *script, Setting setting, char **words, GError **error)
{
    const char *form = settings[setting].form;
    const guint count = MAX(g_strv_length(words), settings[setting].least);
    double values[3] = {0};
    if (script->lines->len > 0)
        return refuse(error, _("\"%s\" must come before the first tick"), form);
    if (count > settings[setting].most)
        return refuse(error, _("there are too many numbers: the line is \"%s\""), form);
    if (!read_fields(settings[setting].fields, count, words, values, form, error))
        return false;

    chf_start *start = &script->start;
    if (setting == SETTING_AT) {
        start->has_place = true;
        start->place = (chf_pixel){(int32_t)values[0], (int32_t)values[1]};
        start->has_z = count == 3;
        start->z = values[2];
    } else if (setting == SETTING_SIZE) {
        start->width = (int32_t)values[0];
        start->height = (int32_t)values[1];
    } else {
        start->speed = values[0];
    }
    return true;
}

/* Commas and semicolons part values as blanks do. The exception is a comma between two digits in a
 * line that is parted by something else: that is a decimal comma, which is refused by name. */
static GStrv split_values(char **words)
{
    g_autofree char *line = g_strjoinv(" ", words);
    const bool commas_only = !words[1] && !strchr(line, ';');
    for (char *at = line; *at; at++) {
        const bool decimal =
            !commas_only && at > line && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
        if (*at == ';' || (*at == ',' && !decimal))
            *at = ' ';
    }
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    char *rest = NULL;
    for (char *value = strtok_r(line, " ", &rest); value; value = strtok_r(NULL, " ", &rest))
        g_strv_builder_add(values, value);
    return g_strv_builder_end(values);
}

bool ed_script_read_line(EdScript *script, char **words, GError **error)
{
    g_auto(GStrv) values = NULL;
    for (char **word = words; *word && !values; word++)
        if (strpbrk(*word, ",;"))
            values = split_values(words);
    words = values ? values : words;
    if (!words[0])
        return true;
    for (Setting setting = 0; setting < G_N_ELEMENTS(settings); setting++)
        if (g_ascii_strcasecmp(words[0], settings[setting].word) == 0)
            return read_setting(script, setting, words + 1, error);
    return read_ticks(script, words, error);
}
