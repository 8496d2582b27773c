editor_sources += files(
  'ink.c',
  'view.c',
)
