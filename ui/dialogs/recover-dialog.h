/* Offers back the drafts that a crash left. */
#pragma once

#include "document/drafts.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The callee takes a reference if it keeps `document`. */
typedef void (*UiMapRecovered)(EdDocument *document, void *data);

/* Keeps a reference to `drafts`, from ed_drafts_find(). `recovered` is called for each map that the
 * user takes back. Those left undecided stay on disk. */
void ui_recover_dialog_present(GtkWidget *parent, GPtrArray *drafts, UiMapRecovered recovered,
                               void *data);

G_END_DECLS
