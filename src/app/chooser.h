/* File choosers, behind functions so that GTK's changing API is met in one place. */
#pragma once

#include <gtk/gtk.h>

typedef void (*GrChosenFunc)(GtkWidget *widget, GFile *file);

/* Each calls `chosen` with the widget, unless the user cancels or the widget has gone. */
void gr_choose_data_file(GtkWidget *widget, const char *title, GrChosenFunc chosen);
void gr_choose_file_to_save(GtkWidget *widget, const char *title, const char *suggested_name,
                            GrChosenFunc chosen);
void gr_choose_folder(GtkWidget *widget, const char *title, GrChosenFunc chosen);
