editor_sources += files(
  'document.c',
  'drafts.c',
  'files.c',
  'history.c',
  'layers.c',
  'levels.c',
  'mask.c',
  'selection.c',
  'tilesets.c',
  'watch.c',
)
