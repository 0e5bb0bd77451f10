#include "analysis/intervals/intervals.h"

#include "analysis/intervals/labelled.h"
#include "analysis/intervals/view.h"
#include "table/prepare/holdout.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>

const GrParamGroup gr_class_column_params = {
    .params = (const GrParam[]){
        {
            .key = "class",
            .label = N_("Classes"),
            .help = N_("The column that gives each row’s class, such as healthy or ill."),
            .type = GR_PARAM_COLUMN,
            .flags = GR_PARAM_SUBJECT,
            .unset = N_("The likeliest column"),
        },
        {0},
    }};

static const GrParam params[] = {
    {
        .key = "positive",
        .label = N_("Class of interest"),
        .help = N_("The one class to tell from the rest, as the column spells it."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrClassSettings, positive),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Each in turn"),
    },
    {
        .key = "latent",
        .label = N_("Search for latent features"),
        .help = N_("Try the product, ratio and difference of every two features, and keep those "
                   "that tell the classes apart better than both."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrClassSettings, latent),
        .fallback = "yes",
    },
    {
        .key = "min-stability",
        .label = N_("Least stability"),
        .help = N_("Features below this are left out of the sentences and figures. At 1 every "
                   "interval holds one class only; at 0.5 the classes are evenly mixed."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrClassSettings, least_stability),
        .flags = GR_PARAM_LIVE,
        .fallback = "0.5",
        .range = {0.5, 1},
        .suggested = {0.5, 1},
    },
    {
        .key = "min-membership",
        .label = N_("Least membership"),
        .help = N_("An interval is named and shaded only if a class dominates it this much. "
                   "Membership is the class’s share of the interval, were the class and the rest "
                   "equally common."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrClassSettings, least_membership),
        .flags = GR_PARAM_LIVE,
        .fallback = "0.5",
        .range = {0.5, 1},
        .suggested = {0.5, 1},
    },
    {
        .key = "apply",
        .label = N_("Classify a file"),
        .help = N_("A file of new rows with the same columns. Each is given a class by the "
                   "generalised estimate."),
        .type = GR_PARAM_FILE,
        .offset = offsetof(GrClassSettings, apply),
        .flags = GR_PARAM_LIVE,
        .unset = N_("None"),
    },
    {
        .key = "shuffles",
        .label = N_("Shuffles"),
        .help = N_("How often the classes are shuffled to learn what chance gives. Pairs get a "
                   "fifth as many."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrClassSettings, n_shuffles),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "999",
        .range = {199, 9999},
    },
    {
        .key = "paired",
        .label = N_("Features to pair"),
        .help = N_("The search for latent features pairs at most so many: the most stable."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrClassSettings, most_parents),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Up to 50"),
        .range = {2, 300},
    },
    {
        .key = "sample",
        .label = N_("Rows to test on"),
        .help = N_("Shuffles, cross-validation, the latent search and the estimate use a sample "
                   "of about so many rows. The intervals always use all."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrClassSettings, most_rows),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Up to 20,000"),
        .range = {500, 100000},
    },
    {
        .key = "show-class",
        .label = N_("Class shown"),
        .help = N_("Of three or more classes, the one in the figures and in each row’s intervals."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrClassSettings, shown_class),
        .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
    },
    {
        .key = "show-feature",
        .label = N_("Feature shown"),
        .help = N_("The feature whose intervals are drawn first."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrClassSettings, shown_feature),
        .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
    },
    {
        .key = "show-latent",
        .label = N_("Latent feature shown"),
        .help = N_("The latent feature whose parents are drawn."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrClassSettings, shown_pair),
        .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
    },
    {0},
};

const GrParamGroup gr_class_params = {.params = params};

static gboolean present(GrReport *report, GError **error)
{
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);

    if (!view)
        return FALSE;
    gr_class_add_sentences(report, view);
    gr_class_add_figures(report, view);
    gr_class_add_tables(report, view);
    gr_class_add_row_tables(report, view);
    return TRUE;
}

const GrAnalysis gr_intervals_analysis = {
    .id = "intervals",
    .title = N_("Class Intervals"),
    .question = N_("Which ranges of which measurements tell the classes apart?"),
    .method = N_("Each feature was split into dominance intervals, by taking the run of values "
                 "with the greatest difference between the shares of a class and of the rest, and "
                 "again on either side; and into two intervals by the compactness criterion. "
                 "Stability was tested by shuffling the classes, corrected for all features by "
                 "the greatest standardised score. Where latent features were searched for, a "
                 "product, ratio or difference counted if it beat chance and led both parents in "
                 "five-fold cross-validation at a false discovery rate of 5%. The search and the "
                 "generalised estimate were scored by repeating them inside each fold."),
    .citation = "Mattiev and Matlatipov, “Extracting the hidden regularities on latent features by "
                "using interval methods in pattern recognition problems”",
    .icon = "granary-intervals-symbolic",
    .groups =
        (const GrParamGroup *const[]){&gr_class_column_params, &gr_input_params, &gr_class_params,
                                      &gr_holdout_params, &gr_seed_params, NULL},
    .published = (const GrPresetValue[]){{"latent", "no"}, {0}},
    .find_subject = gr_labelled_column,
    .compute = gr_class_study,
    .present = present,
};
