/* Running the forecast with settings as a command line gives them: "window=5 horizon=2". */
#pragma once

#include "support/analysis.h"

GrRecord *forecast_settings(const char *options);
GrReport *forecast(const GrTable *table, const char *options);

/* One table of the report, its sentences, or the message of the error that it must give. */
GrTable *forecast_table(const GrTable *table, const char *options, const char *id);
void assert_forecast_says(const GrTable *table, const char *options, const char *part);
void assert_forecast_refuses(const GrTable *table, const char *options, const char *part);

/* A cell of the row for this model, or of the first row for NULL. */
double score_of(const GrTable *scores, const char *model, const char *key);
