/* The atomic writer. GIO's replace is not used: when it cannot make a file beside the target, it
 * overwrites the target in place. */
#include "decimals.h"
#include "model.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_SIZE ((size_t)1 << 16)
#define MAX_LINKS 40

struct chf_output {
    char *path;      /* as the caller named it */
    char *target;    /* past any symlinks */
    char *temporary; /* NULL for a stream, and once it has become the target */
    int descriptor;
    int failure;     /* the first errno */
    GString *memory; /* in place of a file */
    size_t used;
    char buffer[];
};

static chf_output *output_new(void)
{
    chf_output *output = g_malloc(sizeof *output + BUFFER_SIZE);
    *output = (chf_output){.descriptor = -1};
    return output;
}

/* Where a chain of symlinks ends, even if nothing is there yet. If it names one of our own
 * descriptors, as /dev/stdout does, gives that instead and returns NULL. */
static char *follow_links(const char *path, int *descriptor)
{
    g_autofree char *descriptors = chf_tmx_folder_of("/proc/self/fd/0");
    g_autofree char *target = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = chf_tmx_folder_of(target);
        if (strcmp(folder, descriptors) == 0) {
            g_autofree char *name = g_path_get_basename(target);
            *descriptor = (int)g_ascii_strtoll(name, NULL, 10);
            return NULL;
        }
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return g_steal_pointer(&target);
}

/* Returns 0 or an errno. */
static int open_descriptor(chf_output *output)
{
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;
    if (!exists && errno != ENOENT)
        return errno;

    int inherited = -1;
    output->target = follow_links(output->path, &inherited);
    if (!output->target || (exists && !S_ISREG(old.st_mode))) {
        /* A duplicate shares its offset with whoever writes there next. */
        output->descriptor = output->target ? open(output->path, O_WRONLY | O_CLOEXEC)
                                            : fcntl(inherited, F_DUPFD_CLOEXEC, 0);
        return output->descriptor < 0 ? errno : 0;
    }
    if (exists && access(output->target, W_OK) != 0)
        return errno;
    if (exists && !(old.st_mode & 0222))
        return EACCES;

    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *temporary = g_build_filename(folder, ".chamfer-XXXXXX", NULL);
    output->descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
    if (output->descriptor < 0)
        return errno;
    output->temporary = g_steal_pointer(&temporary);

    if (exists) {
        /* Only root may give a file away, and some file systems have neither owners nor modes. */
        G_GNUC_UNUSED const bool owned = fchown(output->descriptor, old.st_uid, old.st_gid) == 0 ||
                                         fchown(output->descriptor, (uid_t)-1, old.st_gid) == 0;
        fchmod(output->descriptor, old.st_mode & 07777);
    }
    return 0;
}

chf_output *chf_output_open(const char *path, GError **error)
{
    g_autoptr(chf_output) output = output_new();
    output->path = g_strdup(path);
    const int failure = open_descriptor(output);
    if (failure == 0)
        return g_steal_pointer(&output);
    chf_tmx_fail_system(error, failure, path, "write");
    return NULL;
}

chf_output *chf_output_new_in_memory(void)
{
    chf_output *output = output_new();
    output->memory = g_string_new(NULL);
    return output;
}

bool chf_tmx_output_is_stream(const chf_output *output)
{
    return !output->temporary;
}

static void send_out(chf_output *output, const char *data, size_t size)
{
    if (output->memory) {
        g_string_append_len(output->memory, data, (gssize)size);
        return;
    }
    while (size > 0 && !output->failure) {
        const ssize_t count = write(output->descriptor, data, size);
        if (count >= 0) {
            data += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            output->failure = errno;
        }
    }
}

static void flush(chf_output *output)
{
    send_out(output, output->buffer, output->used);
    output->used = 0;
}

GBytes *chf_output_take_bytes(chf_output *output)
{
    flush(output);
    GBytes *bytes = g_string_free_to_bytes(output->memory);
    output->memory = g_string_new(NULL);
    return bytes;
}

void chf_output_write(chf_output *output, const void *data, size_t size)
{
    if (size > BUFFER_SIZE - output->used)
        flush(output);
    if (size > BUFFER_SIZE) {
        send_out(output, data, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->used, data, size);
        output->used += size;
    }
}

void chf_output_text(chf_output *output, const char *text)
{
    chf_output_write(output, text, strlen(text));
}

void chf_output_printf(chf_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    chf_output_text(output, text);
}

void chf_output_number(chf_output *output, double value)
{
    char buffer[CHF_NUMBER_SIZE];
    chf_output_text(output, chf_number_format(value, buffer));
}

void chf_output_numbers(chf_output *output, const uint32_t *values, size_t count,
                        const char *separator)
{
    const size_t gap = strlen(separator), widest = 10 + gap;
    g_return_if_fail(widest <= BUFFER_SIZE);

    for (size_t i = 0; i < count;) {
        if (BUFFER_SIZE - output->used < widest)
            flush(output);
        const size_t end = MIN(count, i + (BUFFER_SIZE - output->used) / widest);
        const char *to =
            chf_tmx_put_decimals(output->buffer + output->used, values + i, end - i, separator);
        i = end;
        output->used = (size_t)(to - output->buffer) - (i == count ? gap : 0);
    }
}

/* Makes the rename itself last. The file is in place by now, so a failure changes nothing. */
static void sync_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool chf_output_commit(chf_output *output, GError **error)
{
    flush(output);
    if (output->memory)
        return true;

    if (!output->failure && output->temporary && g_fsync(output->descriptor) != 0)
        output->failure = errno;
    if (close(output->descriptor) != 0 && !output->failure)
        output->failure = errno;
    output->descriptor = -1;
    if (!output->failure && output->temporary && rename(output->temporary, output->target) != 0)
        output->failure = errno;
    if (output->failure)
        return chf_tmx_fail_system(error, output->failure, output->path, "write");

    if (output->temporary)
        sync_folder(output->target);
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

void chf_output_free(chf_output *output)
{
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    if (output->memory)
        g_string_free(output->memory, true);
    g_free(output->path);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}

bool chf_output_save(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(chf_output) output = chf_output_open(path, error);
    if (!output)
        return false;
    chf_output_write(output, data, size);
    return chf_output_commit(output, error);
}

bool chf_tmx_file_holds(const char *path, GBytes *bytes)
{
    struct stat status;
    g_autofree char *contents = NULL;
    size_t size = 0;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (size_t)status.st_size == g_bytes_get_size(bytes) &&
           g_file_get_contents(path, &contents, &size, NULL) && size == g_bytes_get_size(bytes) &&
           (size == 0 || memcmp(contents, g_bytes_get_data(bytes, NULL), size) == 0);
}

char *chf_output_place(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    for (int number = 1;; number++) {
        g_autofree char *candidate = chf_tmx_numbered_name(name, number);
        g_autofree char *path = g_build_filename(folder, candidate, NULL);
        struct stat status;
        if (lstat(path, &status) != 0) {
            const bool saved = chf_output_save(path, g_bytes_get_data(bytes, NULL),
                                               g_bytes_get_size(bytes), error);
            return saved ? g_steal_pointer(&candidate) : NULL;
        }
        if (chf_tmx_file_holds(path, bytes))
            return g_steal_pointer(&candidate);
    }
}
