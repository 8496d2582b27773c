editor_sources += files(
  'art.c',
  'garden.c',
  'layout.c',
  'sheet.c',
  'terrain.c',
)
