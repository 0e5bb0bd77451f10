/* A data file that the user chose, held whole, so that the work does not depend on it staying put.
 * A big one is shelved (base/pages.h). */
#pragma once

#include "base/job.h"

#define GR_SOURCE_LARGEST G_GUINT64_CONSTANT(4000000000)
#define GR_SOURCE_LONGEST_LINE 16000000

typedef struct {
    const char *name; /* for people: no folder */
    GBytes *bytes;
} GrSource;

extern const GrField gr_source_fields[];

/* A packed GrSource. What cannot be a table in text is refused before the rest of it is read: a
 * binary file, or one past the limits above. */
GrRecord *gr_source_load(GFile *file, const GrJob *job, GError **error);

/* Sets the error for any file that could not be opened, from GLib's. */
void gr_source_explain(const GError *cause, const char *name, GError **error);

/* Refuses, by its first bytes, a workbook, an archive or another binary file. */
gboolean gr_source_check_start(const char *name, const char *start, gsize size, GError **error);

/* Sets the error for a file that needs more memory than there is. */
gboolean gr_source_fail_memory(const char *name, GError **error);
