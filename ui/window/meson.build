ui_sources += files(
  'command-search.c',
  'curtain.c',
  'palette.c',
  'shortcuts.c',
  'status-bar.c',
  'tab.c',
  'window-actions.c',
  'window-keys.c',
  'window-open.c',
  'window-save.c',
  'window-work.c',
  'window.c',
)
