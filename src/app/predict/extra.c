#include "app/page-extra.h"

const GrPageExtra gr_predict_extra = {.analysis = "predict"};
