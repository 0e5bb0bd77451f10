#include "app/page-extra.h"

const GrPageExtra gr_prototypes_extra = {.analysis = "prototypes"};
