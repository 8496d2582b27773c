ui_sources += files(
  'controls.c',
  'dialog.c',
  'export-dialog.c',
  'exporting.c',
  'new-map-dialog.c',
  'notice.c',
  'prompts.c',
  'recover-dialog.c',
  'resize-dialog.c',
  'sheet-dialog.c',
  'thumbnail.c',
  'work-row.c',
)
