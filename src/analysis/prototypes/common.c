#include "analysis/prototypes/common.h"

#include "analysis/problem-notes.h"

#include <glib/gi18n.h>

const GrParamGroup gr_fit_params = {
    .params = (const GrParam[]){
        {
            .key = "fuzzifier",
            .label = N_("Fuzzifier"),
            .help = N_("How much clusters share their rows: near 1, each row belongs to one alone. "
                       "Left automatic, it starts at 2 and is lowered until no two prototypes "
                       "coincide."),
            .type = GR_PARAM_REAL,
            .offset = offsetof(GrFitSettings, fuzzifier),
            .flags = GR_PARAM_ADVANCED,
            .unset = N_("Automatic"),
            .range = {1.01, 10},
        },
        {
            .key = "start",
            .label = N_("Start from"),
            .help = N_("Where clustering begins."),
            .type = GR_PARAM_CHOICE,
            .offset = offsetof(GrFitSettings, start),
            .flags = GR_PARAM_ADVANCED,
            .fallback = "distant",
            .choices =
                (const GrChoice[]){
                    {"distant", N_("Distant rows"), N_("Rows that lie far from each other.")},
                    {"random", N_("Random memberships"),
                     N_("As in the paper. With many attributes it can miss clear groups.")},
                    {0},
                },
        },
        {
            .key = "max-iterations",
            .label = N_("Most iterations"),
            .help = N_("Clustering stops after so many steps, even if it has not settled."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(GrFitSettings, most_iterations),
            .flags = GR_PARAM_ADVANCED,
            .fallback = "500",
            .range = {1, 1000000},
        },
        {
            .key = "tolerance",
            .label = N_("Tolerance"),
            .help = N_("Clustering has settled when no membership moves by more than this."),
            .type = GR_PARAM_REAL,
            .offset = offsetof(GrFitSettings, tolerance),
            .flags = GR_PARAM_ADVANCED,
            .fallback = "0.00001",
            .range = {0, 0.1},
        },
        {0},
    }};

GrFitSettings gr_fit_settings(const GrRecord *settings, guint n_starts)
{
    GrFitSettings fit = {.n_starts = n_starts};
    gr_settings_read(settings, &gr_fit_params, &fit);
    return fit;
}

GrSeed gr_chosen_seed(const GrRecord *settings)
{
    guint seed = 0;
    gr_settings_read(settings, &gr_seed_params, &seed);
    return seed;
}

void gr_report_attribute_notes(GrReport *report, const GrAttributeFacts *facts)
{
    g_autofree char *others = gr_quoted_names(facts->others);
    g_autofree char *copies = gr_quoted_names(facts->copies);

    if (facts->n_held > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("To save time and memory, clusters were sought in %s of the %s rows, drawn "
                        "at random."),
                      gr_text_count(facts->n_held).text, gr_text_count(facts->n_rows).text);
    if (facts->n_filled > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      facts->gaps == GR_GAPS_NEAREST
                          ? ngettext("Gaps in %s row were filled from the nearest complete row.",
                                     "Gaps in %s rows were filled from the nearest complete row.",
                                     facts->n_filled)
                          : ngettext("Gaps in %s row were filled with their column’s mean.",
                                     "Gaps in %s rows were filled with their column’s mean.",
                                     facts->n_filled),
                      gr_text_count(facts->n_filled).text);
    gr_report_problem_notes(report, &(GrProblemFacts){.possible_group = "",
                                                      .test_file = "",
                                                      .n_dropped = facts->n_dropped,
                                                      .constants = facts->constants,
                                                      .identifiers = facts->identifiers});
    if (facts->others.n > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s was left out, as it does not hold numbers.",
                               "%s were left out, as they do not hold numbers.", facts->others.n),
                      others);
    if (facts->copies.n > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s repeats another column, which therefore counts twice.",
                               "%s repeat other columns, which therefore count more than once.",
                               facts->copies.n),
                      copies);
}
