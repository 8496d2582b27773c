editor_sources += files(
  'tree.c',
)
