/* A buffered file that appears whole or not at all. It is written beside its target, synced, and
 * renamed over it, keeping the target's mode; a symlink is written through, and a read-only file is
 * refused. A device or a pipe, such as /dev/stdout, is written directly.
 *
 * Writes report nothing: the first failure is kept for chf_output_commit(). */
#pragma once

#include <chamfer/geometry.h>
#include <glib.h>

typedef struct chf_output chf_output;

CHF_BEGIN_DECLS

CHF_API chf_output *chf_output_open(const char *path, GError **error);

/* An output that goes to no file, for chf_output_take_bytes(). */
CHF_API chf_output *chf_output_new_in_memory(void);
CHF_API GBytes *chf_output_take_bytes(chf_output *output);

CHF_API void chf_output_write(chf_output *output, const void *data, size_t size);
CHF_API void chf_output_text(chf_output *output, const char *text);

/* Not for fractions, which printf writes by the locale. */
CHF_API void chf_output_printf(chf_output *output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As chf_number_format() writes it. */
CHF_API void chf_output_number(chf_output *output, double value);

/* Decimal numbers with `separator` between them, at a few ns each. */
CHF_API void chf_output_numbers(chf_output *output, const uint32_t *values, size_t count,
                                const char *separator);

/* Puts the file in place. If that or any write failed, the target is as it was. */
CHF_API bool chf_output_commit(chf_output *output, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Without a commit, nothing is left behind. */
CHF_API void chf_output_free(chf_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_output, chf_output_free)

/* Writes a whole file in one call. */
CHF_API bool chf_output_save(const char *path, const void *data, size_t size, GError **error);

/* Writes `bytes` in `folder` unless they are there already, as `name` or, if a different file has
 * that name, as "name-2.png" and so on. Returns the name that they have, as a new string. */
CHF_API char *chf_output_place(const char *folder, const char *name, GBytes *bytes, GError **error);

/* The way from `folder` to `path`, both absolute, as a new string. */
CHF_API char *chf_path_relative(const char *folder, const char *path);

CHF_END_DECLS
