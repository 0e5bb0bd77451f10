/* `run`: computes a project's analyses again, and compares them with the stored results. */
#pragma once

#include "cli/printout.h"

/* Only its name and help. */
extern const GrAnalysis gr_rerun_command;

/* Gives the document with the new results, and adds a sentence for each difference. */
GrDocument *gr_rerun(const GrDocument *stored, GrPrintout *printout, GPtrArray *differences,
                     GError **error);
