/* What a document holds about figures: each one's edits and size, and the composed figure. */
#pragma once

#include "document/document.h"

/* A figure is known by its page, which is an analysis's id, and its own id. */
typedef struct {
    const char *page, *id;
} GrFigureName;

#define GR_COMPOSED ((GrFigureName){"composed", "figure"})

/* A record for gr_figure_edit, or NULL. */
const GrRecord *gr_document_edits(const GrDocument *document, GrFigureName name);
GrDocument *gr_document_with_edits(const GrDocument *document, GrFigureName name,
                                   const GrRecord *edits);

/* Replaces the figures of a report that has not yet been shared by their edited forms. */
void gr_document_edit_report(const GrDocument *document, const GrAnalysis *analysis,
                             GrReport *report);

/* Settings of gr_export_params. A width and a height are kept for each figure, and the rest for
 * all; but a size given for all, as on the command line, comes first. */
GrRecord *gr_document_export_settings(const GrDocument *document, GrFigureName name);
GrDocument *gr_document_with_export_settings(const GrDocument *document, GrFigureName name,
                                             const GrRecord *settings);

typedef struct {
    GrTexts parts; /* each from gr_composition_part */
    guint columns; /* 0 lets the width decide */
} GrComposition;

char *gr_composition_part(GrFigureName name);
GrComposition gr_document_composition(const GrDocument *document);
GrDocument *gr_document_with_composition(const GrDocument *document, GrComposition composition);

/* `reports` holds a report, or NULL, for each of gr_analyses. Parts that they lack are left out,
 * and without any there is no figure. */
GrFigure *gr_document_compose(const GrDocument *document, const GPtrArray *reports);
