/* Writing one figure or table to a file whose content matches its name. */
#pragma once

#include "document/export/table-text.h"
#include "figure/figure.h"

/* Replaces the file in one step, so that a failure leaves the old one. */
gboolean gr_export_write(GFile *file, GBytes *bytes, const GrJob *job, GError **error);

/* Makes the folder, and those above it, unless it exists. */
gboolean gr_export_make_folder(GFile *folder, GError **error);

/* Without its dot, or NULL. The ends of "run.2" and "results.final" are none. */
char *gr_file_extension(GFile *file);

/* The file with this extension added, unless that would replace another or leave the sandbox. */
GFile *gr_file_completed(GFile *file, const char *extension);

/* The name's extension decides the format, and another program's is refused. A name without one
 * gets the format given, and its extension too if that replaces nothing. Gives the file written. */
GFile *gr_save_figure(const GrFigure *figure, const GrRecord *settings, GFile *file,
                      const GrJob *job, GError **error);
GFile *gr_save_table(const GrTable *table, const char *title, GrTableFormat format, GFile *file,
                     const GrJob *job, GError **error);

/* "page-id.extension", with nothing in it that a file system or a shell minds. */
char *gr_export_file_name(const char *page, const char *id, const char *extension);
