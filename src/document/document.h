/* The user's work: the source file, the recipe that makes its table, and each page's settings,
 * result and figure edits. A document is immutable; a change makes a new one that shares the rest,
 * so keeping old ones is cheap and threads need no locks. */
#pragma once

#include "analysis/analysis.h"
#include "table/import.h"

typedef enum {
    GR_PART_SOURCE,   /* a packed GrSource */
    GR_PART_RECIPE,   /* settings of gr_recipe_groups */
    GR_PART_SHARED,   /* settings marked GR_PARAM_SHARED */
    GR_PART_SETTINGS, /* by analysis: its other settings */
    GR_PART_RESULTS,  /* by analysis: a packed GrOutcome */
    GR_PART_EXPORT,   /* settings of gr_export_params */
    GR_PART_EDITS,    /* what the user changed in figures */
    GR_N_PARTS,
} GrPart;

typedef struct {
    GrRecord *parts[GR_N_PARTS];
    guint data_version; /* changes when the source is replaced */
    GrImport *import;   /* NULL when the recipe cannot read the source … */
    GError *unreadable; /* … for this reason */
} GrDocument;

/* A result, with what it was computed from. */
typedef struct {
    GrRecord *result;
    GrRecord *settings; /* resolved, without the live ones */
    GrRecord *recipe;
    guint data_version;
} GrOutcome;

extern const GrField gr_outcome_fields[];

/* Reads the source. It fails only when cancelled: a file that cannot be read still makes a
 * document, so that the user can correct the recipe. */
GrDocument *gr_document_new(const GrRecord *source, const GrRecord *recipe, GrJob *job,
                            GError **error);
GrDocument *gr_document_ref(const GrDocument *document);
void gr_document_unref(GrDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrDocument, gr_document_unref)

/* The same source by another recipe, for gr_document_with_data. */
GrDocument *gr_document_read_again(const GrDocument *document, const GrRecord *recipe, GrJob *job,
                                   GError **error);

const char *gr_document_name(const GrDocument *document);

/* NULL when unreadable. */
const GrTable *gr_document_table(const GrDocument *document);

/* This document's work, on the source, recipe and table of `data`. */
GrDocument *gr_document_with_data(const GrDocument *document, const GrDocument *data);

/* Not for the source or recipe, which need reading: see gr_document_with_data. */
GrDocument *gr_document_with_part(const GrDocument *document, GrPart part, const GrRecord *record);

/* What the user chose for an analysis, shared settings included. */
GrRecord *gr_document_settings(const GrDocument *document, const GrAnalysis *analysis);
GrDocument *gr_document_with_settings(const GrDocument *document, const GrAnalysis *analysis,
                                      const GrRecord *settings);

/* Has the settings name their columns by id. Those that name no column of the table are unset, and
 * the names are added to `missing`. */
GrDocument *gr_document_bind_columns(const GrDocument *document, GPtrArray *missing);

/* Whether nothing that the user would miss differs. Results that take no time do not count. */
gboolean gr_document_same_work(const GrDocument *a, const GrDocument *b);

/* Slow. Gives a packed GrOutcome, to add to this document or to a later one. Refuses a table
 * whose reading is in doubt. */
GrRecord *gr_document_compute(const GrDocument *document, const GrAnalysis *analysis, GrJob *job,
                              GError **error);

/* Packs a result, or a snapshot of one, as an outcome of this document. */
GrRecord *gr_document_wrap_result(const GrDocument *document, const GrAnalysis *analysis,
                                  const GrRecord *result);

/* NULL when the analysis has not run. */
const GrRecord *gr_document_outcome(const GrDocument *document, const GrAnalysis *analysis);
GrDocument *gr_document_with_outcome(const GrDocument *document, const GrAnalysis *analysis,
                                     const GrRecord *outcome);

/* Whether the data or settings differ from those of the analysis's result. */
gboolean gr_document_is_stale(const GrDocument *document, const GrAnalysis *analysis);

/* An outcome, at the document's live settings and with its figure edits. */
GrReport *gr_document_present(const GrDocument *document, const GrAnalysis *analysis,
                              const GrRecord *outcome, GError **error);

/* The same, of the analysis's own outcome, which it must have. */
GrReport *gr_document_report(const GrDocument *document, const GrAnalysis *analysis,
                             GError **error);
