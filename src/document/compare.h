/* Whether a result came out the same again. */
#pragma once

#include "analysis/report.h"

#define GR_SAME_WITHIN 1e-6 /* relative */

/* A sentence for each column of their tables that differs. Timings, which are the columns with
 * "seconds" in their key, do not count. */
GPtrArray *gr_reports_compare(const GrReport *stored, const GrReport *fresh, GError **error);
