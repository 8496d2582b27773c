ui_sources += files(
  'canvas-input.c',
  'canvas.c',
  'level.c',
  'minimap.c',
  'preview.c',
  'stage.c',
  'surface.c',
  'viewport.c',
)
