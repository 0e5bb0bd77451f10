/* One table of a report, folded away and not even built until it is opened. */
#pragma once

#include "analysis/report.h"

#include <adwaita.h>

#define GR_TYPE_TABLE_CARD (gr_table_card_get_type())
G_DECLARE_FINAL_TYPE(GrTableCard, gr_table_card, GR, TABLE_CARD, AdwBin)

/* `table` is one of the report's. */
void gr_table_card_show(GrTableCard *self, const GrReport *report, const GrReportTable *table);
