/* The sentences that tell what was done with a table before models were trained on it. */
#pragma once

#include "analysis/report.h"
#include "table/prepare/problem.h"

/* Notes on the rows and columns that were left out or filled in. */
void gr_report_problem_notes(GrReport *report, const GrProblemFacts *facts);

/* Names in quotation marks, as a list. */
char *gr_quoted_names(GrTexts names);
