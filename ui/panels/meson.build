ui_sources += files(
  'problems-panel.c',
  'field-row.c',
  'layer-actions.c',
  'layer-row.c',
  'layers-panel.c',
  'panel.c',
  'properties-panel.c',
  'terrain-list.c',
  'tile-grid.c',
  'tiles-panel.c',
)
