#include "app/examples.h"

#include "config.h"

#include <glib/gi18n.h>

const GrExample gr_examples[] = {
    {"diabetes.csv", N_("Diabetes"), N_("Which range of body mass index do 442 patients justify?"),
     "granule", (const GrPresetValue[]){{"column", "body mass index"}, {0}}},
    {"waves.csv", N_("Two waves"), N_("How many of 3,000 synthetic rows does a model need?"),
     "sampling"},
    {"diabetes.csv", N_("Diabetes a year on"), N_("How far will the disease have progressed?"),
     "predict"},
    {"carbon-dioxide.csv", N_("Carbon dioxide"),
     N_("What will Mauna Loa measure in the coming months?"), "forecast"},
    {"wine.csv", N_("Wine"), N_("What kinds are there among 178 Italian wines?"), "prototypes"},
    {"wine.csv", N_("Wine again"), N_("Would another sample of wines show the same kinds?"),
     "stability"},
    {"breast-cancer.csv", N_("Breast cancer"), N_("Which measurements tell malignant from benign?"),
     "intervals"},
    {0},
};

const GrExample *gr_example_find(const char *analysis)
{
    for (const GrExample *example = gr_examples; example->file; example++)
        if (g_str_equal(example->analysis, analysis))
            return example;
    return NULL;
}

GrRecord *gr_example_source(const GrExample *example)
{
    g_autofree char *path = g_strconcat(GR_RESOURCE_PATH "/examples/", example->file, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    return gr_record_pack(gr_source_fields, &(GrSource){example->file, bytes});
}

void gr_example_start(const GrExample *example, GrSession *session)
{
    const GrAnalysis *analysis = gr_analysis_find(example->analysis);
    g_autoptr(GrRecord) settings = gr_record_new();

    if (example->settings)
        gr_settings_apply_preset(&settings, gr_analysis_groups(analysis), example->settings);
    gr_session_commit(session,
                      gr_document_with_settings(gr_session_document(session), analysis, settings));
    gr_runner_run(gr_session_runner(session, analysis));
}
