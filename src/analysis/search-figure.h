/* A model's grid search as a figure: a heat map over two parameters, or a curve over one. */
#pragma once

#include "analysis/report.h"
#include "model/model.h"

/* `search` is a packed GrSearch of that model. */
gboolean gr_report_add_search(GrReport *report, const char *id, const char *title,
                              const GrModel *model, const GrRecord *search, GError **error);
