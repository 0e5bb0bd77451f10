/* The three forms of a printout. */
#pragma once

#include "cli/printout.h"

void gr_print_for_people(const GrPrintout *printout);

/* The tables alone, with an empty line between them. */
void gr_print_csv(const GrPrintout *printout);

void gr_print_json(const GrPrintout *printout);
