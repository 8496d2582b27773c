#pragma once

/* Hides a window's tooltip before a key is pressed in another, such as its dialog. */
void ui_guard_tooltips(void);
