ui_sources += files(
  'field-row.c',
  'layer-actions.c',
  'layer-row.c',
  'layers-panel.c',
  'panel.c',
  'problems-panel.c',
  'properties-panel.c',
  'swatch.c',
  'terrain-list.c',
  'tile-grid.c',
  'tiles-panel.c',
)
