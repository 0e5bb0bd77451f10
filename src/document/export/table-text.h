/* Tables as text for other programs. Names from the user's file stay text in each of them. */
#pragma once

#include "base/job.h"
#include "table/table.h"

typedef enum {
    GR_TABLE_CSV,   /* keys as the header, and every digit */
    GR_TABLE_LATEX, /* this and the rest have headings and digits for people */
    GR_TABLE_MARKDOWN,
    GR_TABLE_HTML,
    GR_TABLE_TSV,
    GR_N_TABLE_FORMATS,
} GrTableFormat;

/* Without their dots, by format. */
extern const char *const gr_table_extensions[GR_N_TABLE_FORMATS];

/* The format that has this extension, or −1. */
int gr_table_format_of(const char *extension);

/* The same in every locale. The title, for LaTeX's caption, may be NULL. It fails only when
 * cancelled. */
GBytes *gr_table_write(const GrTable *table, const char *title, GrTableFormat format,
                       const GrJob *job, GError **error);

GBytes *gr_table_to_csv(const GrTable *table);
