editor_sources += files(
  'log.c',
  'playtest.c',
  'script.c',
)
