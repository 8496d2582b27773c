#pragma once

#include "draw/view.h"

#include <gtk/gtk.h>

/* Where a raw event's position lies in a widget. An event measures from its surface, which takes
 * in the window's shadow. */
EdPoint ui_surface_to_widget(GtkWidget *widget, double x, double y);
