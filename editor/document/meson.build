editor_sources += files(
  'document.c',
  'drafts.c',
  'files.c',
  'history.c',
  'mask.c',
  'selection.c',
  'watch.c',
)
