/* What the tests of reading share. Options are keys and values, as in "separator=tab header=no". */
#pragma once

#include "support/support.h"
#include "table/import.h"

GrRecord *test_recipe(const char *options);

/* Fails the test if the text is refused. */
GrImport *test_import(const char *text, const char *options);

/* A line for each column: `name[unit]:type=cell|cell|…`, with N, C, T or X for its type. */
char *test_table_text(const GrTable *table);

void assert_table(const GrTable *table, const char *expected);

/* The notes, on a line each. */
char *test_notes(const GrImport *import);
