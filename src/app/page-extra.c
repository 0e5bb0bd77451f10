#include "app/page-extra.h"

extern const GrPageExtra gr_predict_extra;
extern const GrPageExtra gr_prototypes_extra;
extern const GrPageExtra gr_intervals_extra;

const GrPageExtra *gr_page_extra_find(const GrAnalysis *analysis)
{
    static const GrPageExtra *const extras[] = {
        &gr_predict_extra,
        &gr_prototypes_extra,
        &gr_intervals_extra,
    };
    static const GrPageExtra none;

    for (gsize i = 0; i < G_N_ELEMENTS(extras); i++)
        if (g_str_equal(extras[i]->analysis, analysis->id))
            return extras[i];
    return &none;
}
