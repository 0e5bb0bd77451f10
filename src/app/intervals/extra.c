#include "app/page-extra.h"

const GrPageExtra gr_intervals_extra = {.analysis = "intervals"};
