#include "analysis/analysis.h"

extern const GrAnalysis gr_granule_analysis;
extern const GrAnalysis gr_sampling_analysis;
extern const GrAnalysis gr_predict_analysis;
extern const GrAnalysis gr_forecast_analysis;
extern const GrAnalysis gr_prototypes_analysis;
extern const GrAnalysis gr_stability_analysis;
extern const GrAnalysis gr_intervals_analysis;

const GrAnalysis *const gr_analyses[] = {
    &gr_granule_analysis,    &gr_sampling_analysis,  &gr_predict_analysis,   &gr_forecast_analysis,
    &gr_prototypes_analysis, &gr_stability_analysis, &gr_intervals_analysis, NULL,
};
