/* What a command prints, gathered first so that a failure prints nothing. */
#pragma once

#include "document/document.h"

typedef struct {
    char *name;
    const char *title;
    GrTable *table;
} GrNamedTable;

typedef struct {
    char *name;
    const GrParam *param;
    GrRecord *settings; /* that hold its value */
} GrNamedSetting;

typedef struct {
    gboolean json;
    const char *const *wanted; /* the names of the tables asked for, or NULL */
    GPtrArray *offered;        /* the names of all tables */
    GArray *settings;          /* of GrNamedSetting */
    GPtrArray *sentences;
    GArray *tables; /* of GrNamedTable */
} GrPrintout;

GrPrintout gr_printout_new(gboolean json, const char *const *wanted);
void gr_printout_clear(GrPrintout *printout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrPrintout, gr_printout_clear)

/* `prefix` goes before each name. */
void gr_printout_add_settings(GrPrintout *printout, const char *prefix, const GrRecord *settings,
                              const GrParamGroup *const *groups);
void gr_printout_add_sentences(GrPrintout *printout, GrTexts sentences);

/* Offers a table. Only if it is wanted need it be built and added, which takes it. */
gboolean gr_printout_wants(GrPrintout *printout, const char *name, gboolean main);
void gr_printout_add_table(GrPrintout *printout, const char *name, const char *title,
                           GrTable *table);

/* The settings, sentences and tables of an analysis that has a result. */
gboolean gr_printout_add_analysis(GrPrintout *printout, const char *prefix,
                                  const GrDocument *document, const GrAnalysis *analysis,
                                  GError **error);

/* As JSON, as CSV if tables were asked for, or else for people. */
gboolean gr_printout_print(const GrPrintout *printout, GError **error);
