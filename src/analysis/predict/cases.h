/* New cases for the best model: the rows of another file, or one that is typed in. Everything here
 * takes a finished report, and may be slow. */
#pragma once

#include "analysis/report.h"

/* The columns of the `apply` file, followed by those of gr_predictor_apply. */
GrTable *gr_cases_of_file(const GrReport *report, GError **error);

/* Whether the report has a model, as a snapshot has not. */
gboolean gr_case_is_possible(const GrReport *report);

/* The inputs that a case can have, without rows; NULL for a damaged report. Quick. */
GrTable *gr_case_inputs(const GrReport *report);

/* What the setting `case` gives an input, as it was typed; or NULL. */
const char *gr_case_get(const GrRecord *settings, const GrColumn *input);

/* An empty text takes the input out of the case. */
void gr_case_set(GrRecord **settings, const GrColumn *input, const char *text);

/* The typed case: one row of gr_predictor_apply. */
GrTable *gr_case_predict(const GrReport *report, GError **error);

/* The training rows most like it: row, distance, and their own target and inputs. */
GrTable *gr_case_similar_rows(const GrReport *report, GError **error);

/* Both of those, in words for the window. */
typedef struct {
    char *sentence;
    char *warning, *note; /* or NULL */
    GrTable *similar;
} GrCaseAnswer;

GrCaseAnswer *gr_case_answer_new(const GrReport *report, GError **error);
void gr_case_answer_free(GrCaseAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrCaseAnswer, gr_case_answer_free)
