/* Saving a document as the window does, for tests that then want the result. */
#pragma once

#include "document/files.h"

static inline void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static inline gboolean save_and_wait(EdDocument *document, const char *path, EdSaveMode mode,
                                     GError **error)
{
    g_autoptr(GAsyncResult) result = NULL;
    ed_document_save_async(document, path, mode, NULL, keep_result, &result);
    while (result == NULL)
        g_main_context_iteration(NULL, TRUE);
    return ed_document_save_finish(document, result, error);
}
