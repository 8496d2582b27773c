/* Errors, in the form FILE:LINE: cause. */
#include "tree.h"

#include <sys/mman.h>

GQuark chf_tmx_error_quark(void)
{
    return g_quark_from_static_string("chf-tmx-error-quark");
}

bool chf_tmx_fail(GError **error, chf_tmx_error code, const char *file, int line,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* A cause may quote part of a character, or several lines. */
    g_autofree char *text = g_strdelimit(g_utf8_make_valid(cause, -1), "\r\n", ' ');
    g_set_error_literal(error, CHF_TMX_ERROR, (int)code, g_strchomp(text));
    if (file && line > 0)
        g_prefix_error(error, "%s:%d: ", file, line);
    else if (file)
        g_prefix_error(error, "%s: ", file);
    return false;
}

bool chf_tmx_fail_system(GError **error, int number, const char *file, const char *verb)
{
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(number), "%s: could not %s: %s",
                file, verb, g_strerror(number));
    return false;
}

bool chf_tmx_fail_memory(GError **error, const char *file, int line)
{
    return chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, file, line,
                        "there is not enough memory for this map");
}

bool chf_tmx_has_memory(uint64_t size)
{
    /* Never touched, so it costs address space alone. */
    const size_t length = (size_t)MIN(size + (160 << 20), SIZE_MAX);
    void *trial = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && munmap(trial, length) == 0;
}

bool chf_tmx_check_memory(const char *file, int line, GError **error)
{
    return chf_tmx_has_memory(0) || chf_tmx_fail_memory(error, file, line);
}
