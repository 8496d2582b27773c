/* The program: its command line, its one window, and the About dialog. */
#pragma once

#include <adwaita.h>

GApplication *ui_application_new(void);
