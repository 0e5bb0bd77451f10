/* The tables of the Prototypes page. */
#pragma once

#include "analysis/report.h"

void gr_prototypes_add_tables(GrReport *report);
