/* The figures of the Prototypes page. Their panels are also made one by one, for the window's cards
 * and its editor of terms. */
#pragma once

#include "analysis/prototypes/result.h"

/* With many clusters, the first two go on in figures with "-2", "-3" … after their ids. */
#define GR_FIGURE_PROTOTYPES "prototypes"
#define GR_FIGURE_LABELS "labels"
#define GR_FIGURE_TERMS "terms"

void gr_prototypes_add_figures(GrReport *report, const GrPrototypes *view);

/* A cluster's radar; or, with too few attributes for one, its rows among the others. The title may
 * be NULL. */
void gr_figure_add_prototype(GrFigure *figure, const GrPrototypes *view, guint cluster,
                             const char *title);
void gr_figure_add_label_histogram(GrFigure *figure, const GrPrototypes *view, guint cluster,
                                   const char *title);

/* How to read what gr_figure_add_prototype draws. */
const char *gr_prototypes_explain(const GrPrototypes *view);

/* The membership functions over the labels or counts 1 … top. */
GrPanel *gr_figure_add_terms(GrFigure *figure, const GrTerms *terms, guint top);
