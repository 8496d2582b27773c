/* Drafts: copies of modified maps under $XDG_STATE_HOME/chamfer/, which outlive a crash. */
#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* From now on writes a draft in a thread within three seconds of each edit, and removes it when the
 * document is no longer modified. A document that is freed while modified leaves its draft. */
void ed_document_keep_drafts(EdDocument *self);

/* The user has chosen to close without saving: removes the draft and writes no more. */
void ed_document_discard_draft(EdDocument *self);

/* A draft whose program has ended. While this is held, no other program can take the draft. */
typedef struct EdDraft EdDraft;

/* The drafts that no running program holds (EdDraft *), newest first. Freeing the array leaves them
 * on disk for the next time. */
GPtrArray *ed_drafts_find(void);

const char *ed_draft_get_title(const EdDraft *draft);

/* The file that the map came from, or NULL for an untitled one. */
const char *ed_draft_get_source(const EdDraft *draft);

/* When the draft was last written. */
GDateTime *ed_draft_get_time(const EdDraft *draft);

/* A modified document with the path that the map had. It keeps drafts already, in this one's place,
 * and `draft` is spent. Saving asks first if the map's file has changed since it was first read. */
EdDocument *ed_draft_recover(EdDraft *draft, GError **error);

/* Deletes the draft from the disk. `draft` is spent. */
void ed_draft_discard(EdDraft *draft);

G_END_DECLS
