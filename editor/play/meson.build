editor_sources += files(
  'playtest.c',
  'script.c',
)
