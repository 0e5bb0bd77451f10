/* The augmented Dickey–Fuller test, with a constant: does a series return to a level? */
#pragma once

#include "base/span.h"

typedef struct {
    double statistic; /* NAN when the series is too short or has no noise */
    double critical;  /* at 5%: below it, the series is taken to be stationary */
    guint lags;       /* of the differences, chosen by AIC */
} GrUnitRoot;

/* NAN is a gap, and no regression row reaches across one. */
GrUnitRoot gr_unit_root_test(GrReals series);
