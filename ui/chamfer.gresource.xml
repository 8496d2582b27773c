<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chamfer/Chamfer">
    <file>dialogs/export-dialog.ui</file>
    <file>dialogs/new-map-dialog.ui</file>
    <file>dialogs/resize-dialog.ui</file>
    <file>dialogs/sheet-dialog.ui</file>
    <file>dialogs/recover-dialog.ui</file>
  </gresource>
</gresources>
