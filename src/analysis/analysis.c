#include "analysis/analysis.h"

#include "model/model.h"

#include <glib/gi18n.h>

const GrParamGroup gr_seed_params = {
    .params = (const GrParam[]){
        {
            .key = "seed",
            .label = N_("Seed"),
            .help = N_("Starts the random draws. The same seed gives the same numbers again."),
            .type = GR_PARAM_COUNT,
            .flags = GR_PARAM_ADVANCED,
            .fallback = "1",
            .range = {0, G_MAXINT},
        },
        {0},
    }};

const GrAnalysis *gr_analysis_find(const char *id)
{
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        if (g_str_equal((*analysis)->id, id))
            return *analysis;
    return NULL;
}

static gpointer list_groups(const GrAnalysis *analysis)
{
    GPtrArray *groups = g_ptr_array_new();

    for (const GrParamGroup *const *group = analysis->groups; *group; group++)
        g_ptr_array_add(groups, (gpointer)*group);
    for (const GrModel *const *model = gr_models; analysis->uses_models && *model; model++)
        if ((*model)->params)
            g_ptr_array_add(groups, (gpointer)(*model)->params);
    g_ptr_array_add(groups, NULL);
    return g_ptr_array_free(groups, FALSE);
}

const GrParamGroup *const *gr_analysis_groups(const GrAnalysis *analysis)
{
    static GMutex lock;
    static GData *lists;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (!g_datalist_get_data(&lists, analysis->id))
        g_datalist_set_data(&lists, analysis->id, list_groups(analysis));
    return g_datalist_get_data(&lists, analysis->id);
}

GrRecord *gr_analysis_compute(const GrAnalysis *analysis, const GrTable *table,
                              const GrRecord *settings, GrJob *job, GError **error)
{
    const GrParamGroup *const *groups = gr_analysis_groups(analysis);

    if (!gr_settings_check(settings, groups, error))
        return NULL;
    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, groups, GR_PARAM_LIVE);
    return analysis->compute(table, resolved, job, error);
}

GrReport *gr_analysis_present(const GrAnalysis *analysis, const GrRecord *result,
                              const GrRecord *settings, GError **error)
{
    const GrParamGroup *const *groups = gr_analysis_groups(analysis);

    if (!gr_settings_check(settings, groups, error))
        return NULL;
    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, groups, 0);
    g_autoptr(GrReport) report = gr_report_new(result, resolved);
    return analysis->present(report, error) ? g_steal_pointer(&report) : NULL;
}
