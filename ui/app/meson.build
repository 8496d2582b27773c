ui_sources += files(
  'application.c',
  'commands.c',
  'menus.c',
  'pointer.c',
  'recent.c',
  'settings.c',
  'tooltips.c',
)
