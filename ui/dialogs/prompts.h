/* Asking the user: for a file, an answer or a colour. The widgets behind these are deprecated in
 * later GTKs, so no other file names them.
 *
 * `parent` is any widget in a window. The prompt is modal for that window. A callback is never
 * called after `parent` has left its window; `free_data`, if not NULL, is called in every case. */
#pragma once

#include "dialogs/controls.h"

#include <adwaita.h>
#include <chamfer/tmx/node.h>

G_BEGIN_DECLS

/* A kind of file. The suffixes have no dot and are separated by spaces: "tmx csv". */
typedef struct {
    const char *name;
    const char *suffixes;
} UiFileKind;

#define UI_PICTURE_SUFFIXES "png jpg jpeg gif bmp tga webp"

typedef struct {
    const char *title;
    gboolean save;
    const char *folder;      /* where to start, or NULL */
    const char *name;        /* when saving, the name to offer */
    const UiFileKind *kinds; /* ended by one with no name; or NULL for any file */
} UiFileRequest;

/* `path` is NULL if the user cancelled. */
typedef void (*UiFileChosen)(const char *path, void *data);

void ui_choose_file(GtkWidget *parent, const UiFileRequest *request, UiFileChosen chosen,
                    void *data, GDestroyNotify free_data);

typedef struct {
    const char *id;
    const char *label; /* with a mnemonic */
    AdwResponseAppearance appearance;
} UiResponse;

typedef void (*UiAnswered)(const char *id, void *data);

/* Asks a question in plain text. `responses` ends with one that has no id. Escape gives the first,
 * and Enter the one that is ADW_RESPONSE_SUGGESTED. */
void ui_ask(GtkWidget *parent, const char *heading, const char *body, const UiResponse *responses,
            UiAnswered answered, void *data, GDestroyNotify free_data);

/* The same with `form` under the text. The answer's callback may read it. */
void ui_ask_with(GtkWidget *parent, const char *heading, const char *body, GtkWidget *form,
                 const UiResponse *responses, UiAnswered answered, void *data,
                 GDestroyNotify free_data);

/* Shows plain text, with a Close button. */
void ui_show_error(GtkWidget *parent, const char *heading, const char *body);

/* A button that shows and picks a colour with opacity. It emits "color-set" when the user has. */
GtkWidget *ui_color_button_new(const char *name);
chf_color ui_color_button_get(GtkWidget *button);
void ui_color_button_set(GtkWidget *button, chf_color color);

G_END_DECLS
