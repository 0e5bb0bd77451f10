/* Builds a report's table cell by cell, row by row. */
#pragma once

#include "base/param.h"
#include "table/table.h"

typedef struct {
    const char *key;   /* in CSV and JSON */
    const char *label; /* for people; marked with N_() */
    GrColumnType type;
    GrColumnFormat format;
} GrHeading;

// clang-format off
#define GR_TEXT_HEADING(key, label) {key, label, GR_COLUMN_CATEGORY, GR_FORMAT_DATA}
#define GR_TIME_HEADING(key, label) {key, label, GR_COLUMN_TIME, GR_FORMAT_DATA}
#define GR_EXACT_HEADING(key, label) {key, label, GR_COLUMN_NUMBER, GR_FORMAT_DATA}
#define GR_ESTIMATE_HEADING(key, label) {key, label, GR_COLUMN_NUMBER, GR_FORMAT_ESTIMATE}
#define GR_PERCENT_HEADING(key, label) {key, label, GR_COLUMN_NUMBER, GR_FORMAT_PERCENT}
#define GR_FLAG_HEADING(key, label) {key, label, GR_COLUMN_NUMBER, GR_FORMAT_FLAG}
/* Numbers in some rows and texts in others. */
#define GR_MIXED_HEADING(key, label) {key, label, GR_COLUMN_CATEGORY, GR_FORMAT_ESTIMATE}
// clang-format on

typedef struct GrSheet GrSheet;

/* The headings end with {0}, and outlive the sheet. */
GrSheet *gr_sheet_new(const GrHeading *headings);

/* Each fills the next cell. NAN, an infinity or NULL leaves it empty. */
void gr_sheet_number(GrSheet *sheet, double number);
void gr_sheet_text(GrSheet *sheet, const char *text);

/* These have one text in files, whatever the language, and another on screen. */
void gr_sheet_named(GrSheet *sheet, const char *text, const char *name);
void gr_sheet_choice(GrSheet *sheet, const GrChoice *choice);

/* Frees the sheet. */
GrTable *gr_sheet_finish(GrSheet *sheet);
