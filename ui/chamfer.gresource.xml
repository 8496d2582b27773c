<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chamfer/Chamfer">
    <file>dialogs/export-dialog.ui</file>
    <file>dialogs/new-map-dialog.ui</file>
    <file>dialogs/notice.ui</file>
    <file>dialogs/resize-dialog.ui</file>
    <file>dialogs/sheet-dialog.ui</file>
    <file>dialogs/recover-dialog.ui</file>
    <file>dialogs/work-row.ui</file>
    <file>panels/problems-panel.ui</file>
    <file>panels/layer-row.ui</file>
    <file>panels/layers-panel.ui</file>
    <file>panels/tile-grid.ui</file>
    <file>panels/tiles-panel.ui</file>
    <file>panels/field-row.ui</file>
    <file>panels/properties-panel.ui</file>
  </gresource>
  <gresource prefix="/org/chamfer/Chamfer">
    <file>views/preview.ui</file>
    <file>window/command-search.ui</file>
    <file>window/status-bar.ui</file>
    <file>window/tab.ui</file>
    <file>window/window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/chamfer/Chamfer/icons/scalable/actions">
    <file alias="chamfer-brush-symbolic.svg">icons/chamfer-brush-symbolic.svg</file>
    <file alias="chamfer-ellipse-symbolic.svg">icons/chamfer-ellipse-symbolic.svg</file>
    <file alias="chamfer-eraser-symbolic.svg">icons/chamfer-eraser-symbolic.svg</file>
    <file alias="chamfer-fill-symbolic.svg">icons/chamfer-fill-symbolic.svg</file>
    <file alias="chamfer-filled-symbolic.svg">icons/chamfer-filled-symbolic.svg</file>
    <file alias="chamfer-line-symbolic.svg">icons/chamfer-line-symbolic.svg</file>
    <file alias="chamfer-log-symbolic.svg">icons/chamfer-log-symbolic.svg</file>
    <file alias="chamfer-mirror-x-symbolic.svg">icons/chamfer-mirror-x-symbolic.svg</file>
    <file alias="chamfer-mirror-y-symbolic.svg">icons/chamfer-mirror-y-symbolic.svg</file>
    <file alias="chamfer-objects-symbolic.svg">icons/chamfer-objects-symbolic.svg</file>
    <file alias="chamfer-pin-symbolic.svg">icons/chamfer-pin-symbolic.svg</file>
    <file alias="chamfer-place-symbolic.svg">icons/chamfer-place-symbolic.svg</file>
    <file alias="chamfer-point-symbolic.svg">icons/chamfer-point-symbolic.svg</file>
    <file alias="chamfer-polygon-symbolic.svg">icons/chamfer-polygon-symbolic.svg</file>
    <file alias="chamfer-polyline-symbolic.svg">icons/chamfer-polyline-symbolic.svg</file>
    <file alias="chamfer-probe-symbolic.svg">icons/chamfer-probe-symbolic.svg</file>
    <file alias="chamfer-random-symbolic.svg">icons/chamfer-random-symbolic.svg</file>
    <file alias="chamfer-rectangle-symbolic.svg">icons/chamfer-rectangle-symbolic.svg</file>
    <file alias="chamfer-same-symbolic.svg">icons/chamfer-same-symbolic.svg</file>
    <file alias="chamfer-select-symbolic.svg">icons/chamfer-select-symbolic.svg</file>
    <file alias="chamfer-sliders-symbolic.svg">icons/chamfer-sliders-symbolic.svg</file>
    <file alias="chamfer-slow-symbolic.svg">icons/chamfer-slow-symbolic.svg</file>
    <file alias="chamfer-step-symbolic.svg">icons/chamfer-step-symbolic.svg</file>
    <file alias="chamfer-terrain-symbolic.svg">icons/chamfer-terrain-symbolic.svg</file>
    <file alias="chamfer-tile-symbolic.svg">icons/chamfer-tile-symbolic.svg</file>
    <file alias="chamfer-wand-symbolic.svg">icons/chamfer-wand-symbolic.svg</file>
    <file alias="org.chamfer.Chamfer-symbolic.svg">icons/org.chamfer.Chamfer-symbolic.svg</file>
    <file alias="org.chamfer.Chamfer.svg">icons/org.chamfer.Chamfer.svg</file>
  </gresource>
</gresources>
