/* One column of a table. Columns are immutable once made, and shared between tables. */
#pragma once

#include "base/text.h"
#include "table/spelling.h"
#include "table/words.h"

typedef enum {
    GR_COLUMN_NUMBER,
    GR_COLUMN_CATEGORY, /* values index the levels */
    GR_COLUMN_TIME,     /* values are seconds since 1970-01-01 */
    GR_COLUMN_TEXT,     /* stored like a category, but with too many levels to group rows */
} GrColumnType;

#define GR_COLUMN_BIT(type) (1U << (type))

/* How a number or time column is shown to people. */
typedef enum {
    GR_FORMAT_DATA,     /* every digit that was read */
    GR_FORMAT_ESTIMATE, /* a computed value: four significant digits */
    GR_FORMAT_PERCENT,  /* a share from 0 to 1 */
    GR_FORMAT_FLAG,     /* 0 or 1: no or yes */
    GR_FORMAT_CLOCK,    /* a time column of times of day: seconds since midnight */
} GrColumnFormat;

typedef struct {
    guint count, missing;
    double min, max, mean; /* NAN for a column without values */
} GrColumnSummary;

typedef struct GrColumn GrColumn;
struct GrColumn {
    char *id;   /* unique in its table, and the same after a renaming: the file's header */
    char *name; /* for people */
    char *unit; /* or NULL */
    GrColumnType type;
    GrColumnFormat format;
    guint n_rows;
    double *values; /* NAN is a gap; never infinite */
    GStrv levels;   /* of a category or text */
    guint n_levels;
    GStrv level_names; /* shown to people instead of levels that are ids; NULL for data */
    GrColumnSummary summary;

    GrSpelling spelling; /* in its file */
    double codes[2];     /* the low and high values that stood for gaps there, or NAN */
    char *formula;       /* of a column derived from others, or NULL */
    char *letters;       /* the one block that the levels lie in; NULL if each has its own */
    GrColumn *owner;     /* the column whose values and levels it shares, or NULL */
};

/* A new array of the values of some rows. */
double *gr_gather(const double *by_row, GrIndices rows);

GrColumnSummary gr_column_summarise(const double *values, guint n);

/* Takes the values, which may be from base/pages.h, and the levels, and summarises them. The name
 * starts as the id. */
GrColumn *gr_column_new(const char *id, GrColumnType type, guint n_rows, double *values,
                        GStrv levels);
GrColumn *gr_column_ref(const GrColumn *column);
void gr_column_unref(GrColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrColumn, gr_column_unref)

/* Makes these the levels of a new column that has none. Fails only when cancelled. */
gboolean gr_column_take_words(GrColumn *column, GrWords *words, const GrJob *job, GError **error);

/* The same values under another name and unit. */
GrColumn *gr_column_relabel(const GrColumn *column, const char *name, const char *unit);

/* These rows of a column of data, and only the levels that they have. */
GrColumn *gr_column_select(const GrColumn *column, GrIndices rows);

/* “Number”, “Category” and so on, for people. */
const char *gr_column_type_name(const GrColumn *column);

/* The name with the unit, for an axis or a sentence. */
char *gr_column_title(const GrColumn *column);

/* A cell as people read it; empty for a gap. */
char *gr_column_cell_text(const GrColumn *column, guint row);

/* Likewise any value on the column's scale, such as its least. */
char *gr_column_value_text(const GrColumn *column, double value);

/* ISO 8601, without the time of day at midnight. */
GrNumberText gr_time_text(double seconds);
