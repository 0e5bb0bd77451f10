/* The items of a drop-down list of strings. */
#pragma once

#include <gtk/gtk.h>

/* Each is a label of plain text, shortened past so many letters. In a combo row, the chosen one has
 * a tick. */
GtkListItemFactory *gr_text_factory_new(int most_letters);
