/* Tables as text for other programs. */
#pragma once

#include "table/table.h"

/* Keys as the header, every digit, and the same in every locale. */
GBytes *gr_table_to_csv(const GrTable *table);
