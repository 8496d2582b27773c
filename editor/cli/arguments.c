#include "cli/cli.h"

#include <glib/gi18n-lib.h>

bool cli_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
    va_end(arguments);
    return false;
}

static bool take_operands(CliCall *call, GError **error)
{
    const CliCommand *command = call->command;
    call->operands = call->words + 1;
    /* GLib leaves this in when an operand after it starts with a dash. */
    for (char **word = call->operands; *word; word++) {
        if (g_str_equal(*word, "--")) {
            g_free(*word);
            memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
            break;
        }
    }

    g_auto(GStrv) names = g_strsplit(command->operands, " ", -1);
    const guint wanted = g_strv_length(names), given = g_strv_length(call->operands);
    if (given < wanted)
        return cli_refuse(error, _("%s needs %s, but %s is missing"), command->name,
                          command->operands, names[given]);
    if (given > wanted && !g_str_has_suffix(command->operands, "..."))
        return cli_refuse(error, _("%s takes only %s, so \"%s\" is one too many"), command->name,
                          command->operands, call->operands[wanted]);
    return true;
}

bool cli_parse(CliCall *call, const GOptionEntry *options, GError **error)
{
    const GOptionEntry map_options[] = {
        {"collision-layer", 0, 0, G_OPTION_ARG_FILENAME, &call->collision_layer,
         N_("Take the walls from this tile or object layer"), N_("NAME")},
        {"cell-types", 0, 0, G_OPTION_ARG_NONE, &call->cell_types,
         N_("In a .csv of only 0 and 1, read 1 as a slope and not as solid"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const CliCommand *command = call->command;
    g_autofree char *program = g_strconcat("chamfer-cli ", command->name, NULL);
    g_set_prgname(program);

    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    if (options)
        g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
    if (command->reads_maps)
        g_option_context_add_main_entries(context, map_options, GETTEXT_PACKAGE);
    return g_option_context_parse_strv(context, &call->words, error) && take_operands(call, error);
}

bool cli_read_number(const char *option, const char *text, double least, double most, double *value,
                     GError **error)
{
    if (!text || (chf_number_parse(text, value) && *value >= least && *value <= most))
        return true;
    char low[CHF_NUMBER_SIZE], high[CHF_NUMBER_SIZE];
    return cli_refuse(error, _("%s takes a number from %s to %s, not \"%s\""), option,
                      chf_number_format(least, low), chf_number_format(most, high), text);
}

bool cli_read_size(const char *option, const char *text, int32_t *width, int32_t *height,
                   GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) sides = g_regex_split_simple("\\s*(?:[xX]|×)\\s*", text, G_REGEX_RAW, 0);
    gint64 across, down;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, 1, CHF_MAX_PIXEL, &across, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, 1, CHF_MAX_PIXEL, &down, NULL))
        return cli_refuse(error, _("%s takes WxH, two whole numbers from 1 to %d, not \"%s\""),
                          option, CHF_MAX_PIXEL, text);
    *width = (int32_t)across;
    *height = (int32_t)down;
    return true;
}

bool cli_read_choice(const char *option, const char *text, const char *const *names, int *choice,
                     GError **error)
{
    if (!text)
        return true;
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], text) == 0) {
            *choice = i;
            return true;
        }
    }
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    return cli_refuse(error, _("%s takes one of %s, not \"%s\""), option, all, text);
}
