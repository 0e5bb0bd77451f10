#include "analysis/predict/cases.h"
#include "analysis/predict/view.h"

#include <glib/gi18n.h>

static const GrColumn *column_of(const GrTable *predicted, const char *key)
{
    return gr_table_find(predicted, key, NULL);
}

static char *say_prediction(const GrPredictView *view, const GrTable *predicted)
{
    const double prediction = column_of(predicted, "prediction")->values[0];
    const double lower = column_of(predicted, "lower")->values[0];
    const double upper = column_of(predicted, "upper")->values[0];
    const GrBandRule rule = view->options.band;
    const gboolean by_level = rule.form == GR_BAND_BY_LEVEL;

    if (isnan(lower))
        return g_strdup_printf(_("“%s” is predicted to be %s."), view->facts.target,
                               gr_text_number(prediction, 4).text);
    return g_strdup_printf(
        by_level ? _("“%s” is predicted to be %s, with a %s%% band from %s to %s.")
                 : _("“%s” is predicted to be %s, with a band at α = %s from %s to %s."),
        view->facts.target, gr_text_number_apart(prediction, upper, 4).text,
        gr_text_number(by_level ? 100 * rule.level : rule.alpha, 6).text,
        gr_text_number_apart(lower, upper, 4).text, gr_text_number_apart(upper, lower, 4).text);
}

static char *say_warning(const GrTable *predicted)
{
    g_autofree char *outside = gr_column_cell_text(column_of(predicted, "outside"), 0);

    return *outside ? g_strdup_printf(_("The prediction and its band may not hold, as training saw "
                                        "no such value of: %s."),
                                      outside)
                    : NULL;
}

static char *say_note(const GrPredictView *view, const GrPredictor *predictor,
                      const GrTable *predicted)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);

    if (!isnan(column_of(predicted, "filled")->values[0]))
        g_ptr_array_add(notes, g_strdup(_("Inputs that are not given were filled in like gaps, and "
                                          "the band does not allow for that.")));
    if (predictor->numbers.n < view->result.n_trained)
        g_ptr_array_add(notes,
                        g_strdup_printf(_("Similar rows are sought among %s of the training rows."),
                                        gr_text_count(predictor->numbers.n).text));
    return notes->len > 0 ? gr_text_join(gr_texts_of(notes), " ") : NULL;
}

GrCaseAnswer *gr_case_answer_new(const GrReport *report, GError **error)
{
    GrPredictView view;
    GrPredictor predictor;

    if (!gr_predict_view_init(&view, report, error) ||
        !gr_predictor_unpack(view.result.predictor, &predictor, error))
        return NULL;

    g_autoptr(GrTable) predicted = gr_case_predict(report, error);
    GrTable *similar = predicted ? gr_case_similar_rows(report, error) : NULL;
    if (!similar)
        return NULL;

    const GrCaseAnswer answer = {say_prediction(&view, predicted), say_warning(predicted),
                                 say_note(&view, &predictor, predicted), similar};
    return g_memdup2(&answer, sizeof answer);
}

void gr_case_answer_free(GrCaseAnswer *answer)
{
    g_free(answer->sentence);
    g_free(answer->warning);
    g_free(answer->note);
    gr_table_unref(answer->similar);
    g_free(answer);
}
