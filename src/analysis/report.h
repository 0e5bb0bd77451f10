/* What an analysis has to say: sentences, figures and tables. Immutable once presented. */
#pragma once

#include "figure/figure.h"
#include "table/table.h"

typedef enum {
    GR_SENTENCE_ANSWER,  /* to the analysis's question */
    GR_SENTENCE_FINDING, /* what else a reader should know */
    GR_SENTENCE_NOTE,    /* what was done with the data */
    GR_SENTENCE_DETAIL,  /* printed and exported; in the window, left to the page's own widgets */
} GrSentenceKind;

typedef struct {
    GrSentenceKind kind;
    char *text;
} GrSentence;

typedef struct GrReport GrReport;

typedef struct {
    const char *id;    /* static, like the title */
    const char *title; /* translated */
    gboolean main;     /* small and central enough to print unasked */

    /* Tables are built when asked for, from the report's result and settings. */
    GrTable *(*build)(const GrReport *report, GError **error);

    gboolean by_name_only; /* as long as the data, so left out of JSON unless asked for */
} GrReportTable;

struct GrReport {
    GrRecord *result;
    GrRecord *settings; /* resolved: those of the result, with the live ones as they are now */
    GArray *sentences;  /* of GrSentence, most important first */
    GPtrArray *figures; /* of GrFigure */
    GArray *tables;     /* of GrReportTable */
};

GrReport *gr_report_new(const GrRecord *result, const GrRecord *settings);
GrReport *gr_report_ref(const GrReport *report);
void gr_report_unref(GrReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrReport, gr_report_unref)

void gr_report_say(GrReport *report, GrSentenceKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A new figure, which the report owns, for the caller to fill. */
GrFigure *gr_report_add_figure(GrReport *report, const GrFigure *description);
void gr_report_add_table(GrReport *report, const GrReportTable *table);

/* NULL when there is none. */
const GrFigure *gr_report_find_figure(const GrReport *report, const char *id);
const GrReportTable *gr_report_find_table(const GrReport *report, const char *id);
