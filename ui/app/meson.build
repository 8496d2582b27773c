ui_sources += files(
  'application.c',
  'commands.c',
  'menus.c',
  'recent.c',
  'settings.c',
)
