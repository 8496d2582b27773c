#include "cli/cli.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#define LONGEST_LINE 65536
#define BLANKS " \t"

void cli_tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", text);
}

void cli_print_output(chf_output *output)
{
    g_autoptr(GBytes) bytes = chf_output_take_bytes(output);
    if (g_bytes_get_size(bytes))
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
}

typedef struct {
    CliLineTaker take;
    void *context;
    size_t line;
    bool after_return; /* a line feed now would only complete a CRLF */
    char *words[LONGEST_LINE / 2 + 2];
    char text[LONGEST_LINE + 1];
} Reader;

static bool fail(GError **error, const char *cause)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cause);
    return false;
}

static bool take_line(Reader *self, char *start, char *end, GError **error)
{
    if (memchr(start, '\0', (size_t)(end - start)))
        return fail(error, _("this is not UTF-8 text"));
    *end = '\0';
    if (self->line == 1 && g_str_has_prefix(start, "\xef\xbb\xbf"))
        start += 3;
    *(start + strcspn(start, "#")) = '\0';

    size_t count = 0;
    for (char *rest = NULL; (self->words[count] = strtok_r(start, BLANKS, &rest)); start = NULL)
        count++;
    return count == 0 || self->take(self->context, self->words, count, error);
}

static bool take_lines(Reader *self, GError **error)
{
    for (size_t held = 0;;) {
        if (held == LONGEST_LINE)
            return fail(error, _("the line is too long"));
        if (fflush(stdout) != 0)
            return true; /* nobody is listening, as main() will say */
        const ssize_t got = read(STDIN_FILENO, self->text + held, LONGEST_LINE - held);
        if (got < 0)
            return fail(error, g_strerror(errno));

        char *start = self->text, *const stop = self->text + held + got;
        if (got == 0)
            return take_line(self, start, stop, error);
        for (char *end = start + held; end < stop; end++) {
            const bool completes_crlf = self->after_return && *end == '\n';
            self->after_return = *end == '\r';
            if (*end != '\n' && *end != '\r')
                continue;
            if (!take_line(self, start, end, error))
                return false;
            self->line += !completes_crlf;
            start = end + 1;
        }
        held = (size_t)(stop - start);
        memmove(self->text, start, held);
    }
}

bool cli_read_lines(CliLineTaker take, void *context, GError **error)
{
    g_autofree Reader *self = g_new0(Reader, 1);
    self->take = take;
    self->context = context;
    self->line = 1;
    GError *cause = NULL;
    if (take_lines(self, &cause))
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "<stdin>:%zu: %s", self->line,
                cause->message);
    g_error_free(cause);
    return false;
}
