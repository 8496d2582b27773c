/* What the window's source files share. */
#pragma once

#include "app/settings.h"
#include "tools/toolbox.h"
#include "views/preview.h"
#include "window/curtain.h"
#include "window/status-bar.h"
#include "window/tab.h"
#include "window/window.h"

typedef struct UiWork UiWork;

struct _UiWindow {
    AdwApplicationWindow parent;

    UiSettings *settings;
    EdToolbox *toolbox; /* NULL once the window is disposed */
    UiTab *tab;         /* the current one, or NULL */
    UiTab *welcome;     /* until it gives way to the first map that is opened */
    int opening;        /* how many maps are being read */
    gboolean quitting;  /* the user is being asked about unsaved maps, one after another */
    UiWork *work;
    guint status_update; /* an idle source */
    GtkWidget *layers, *tiles, *properties, *problems;

    GtkEventController *command_keys;
    guint8 held[256]; /* for each key code, what the key is being held for */
    gboolean tabbing; /* the focus was last moved with the keyboard */
    guint clock;      /* a tick callback, while the preview is awake */

    /* The template's */
    AdwWindowTitle *title;
    AdwTabBar *tab_bar;
    AdwTabView *tabs;
    GtkOverlay *overlay;
    UiCurtain *curtain;
    GtkStack *content, *panels;
    GtkPaned *columns, *side;
    GtkWidget *undo, *redo;
    GtkMenuButton *find_command, *main_menu, *show_menu, *open_more;
    GMenu *recent, *samples;
    AdwBin *palette;
    UiPreview *preview;
    UiStatusBar *status;
};

/* window.c */

/* Shows the document in a new tab, which becomes the current one. */
UiTab *ui_window_add(UiWindow *self, EdDocument *document);
UiTab *ui_window_tab_at(UiWindow *self, int index);

/* Shows the maps, or says that there are none. */
void ui_window_update_content(UiWindow *self);

/* Ends a stroke as if the button had been released, and enters a property that is being typed. */
void ui_window_finish_edits(UiWindow *self);

/* window-actions.c */

void ui_window_add_actions(UiWindow *self);

/* Points the actions at the current tab, and enables those that can run. */
void ui_window_retarget_actions(UiWindow *self);
void ui_window_enable_actions(UiWindow *self);

/* window-keys.c */

void ui_window_add_keys(UiWindow *self);
void ui_window_release_keys(UiWindow *self);
void ui_window_wake_clock(UiWindow *self);

/* window-work.c */

/* Between these two, the window shows the progress of any edit that takes long. */
void ui_window_follow_work(UiWindow *self);
void ui_window_forget_work(UiWindow *self);

/* If it is showing that now, has the window close afterwards, and returns true. */
gboolean ui_window_close_after_work(UiWindow *self);

/* window-open.c */

void ui_window_ask_new(UiWindow *self);
void ui_window_ask_open(UiWindow *self);

/* window-save.c */

void ui_window_save(UiWindow *self);
void ui_window_save_as(UiWindow *self);

void ui_window_ask_reload(UiWindow *self, EdDocument *document, const char *heading);

/* Answers AdwTabView::close-page, after asking about unsaved work. */
void ui_window_confirm_close(UiWindow *self, AdwTabPage *page);
