<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chamfer/Chamfer">
    <file>dialogs/export-dialog.ui</file>
    <file>dialogs/new-map-dialog.ui</file>
    <file>dialogs/resize-dialog.ui</file>
    <file>dialogs/sheet-dialog.ui</file>
    <file>dialogs/recover-dialog.ui</file>
    <file>panels/problems-panel.ui</file>
    <file>panels/layer-row.ui</file>
    <file>panels/layers-panel.ui</file>
    <file>panels/panel.css</file>
    <file>panels/tile-grid.ui</file>
    <file>panels/tiles-panel.ui</file>
    <file>panels/field-row.ui</file>
    <file>panels/properties-panel.ui</file>
  </gresource>
</gresources>
