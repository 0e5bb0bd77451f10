/* Lays out two children side by side where there is room, and else one above the other. */
#pragma once

#include <gtk/gtk.h>

#define GR_TYPE_PAIR (gr_pair_get_type())
G_DECLARE_FINAL_TYPE(GrPair, gr_pair, GR, PAIR, GtkWidget)
