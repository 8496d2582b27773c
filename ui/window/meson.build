ui_sources += files(
  'command-search.c',
  'palette.c',
  'shortcuts.c',
  'status-bar.c',
  'tab.c',
  'window-actions.c',
  'window-keys.c',
  'window-open.c',
  'window-save.c',
  'window.c',
)
