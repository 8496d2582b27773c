#pragma once

/* Keeps from GTK, in every window, the pointer events that it would miscount. */
void ui_guard_pointer(void);
