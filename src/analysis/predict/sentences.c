#include "analysis/predict/importance.h"
#include "analysis/predict/view.h"
#include "analysis/problem-notes.h"

#include <glib/gi18n.h>

#define MOST_NAMES 8
#define MOST_INPUTS_NAMED 3
/* An input is named if it matters at least this much beside the first. */
#define LEAST_SHARE_NAMED 0.25
/* A lead over the baseline that is below this share, and could be chance, counts as none. */
#define LEAST_GAIN 0.05
#define SUSPICIOUS_R2 0.9999
/* A band falls short if it misses its level by this, and by two standard errors. */
#define SHORTFALL 0.03

static double rmse_of(const GrTrialResult *trial)
{
    return trial->pooled.at[GR_SCORE_RMSE];
}

static GrTrialResult find_baseline(GrRecords models)
{
    gsize i = 0;

    for (; i + 1 < models.n; i++) {
        const GrTrialResult trial = gr_trial_at(models, i);
        if (gr_trial_is_baseline(&trial))
            break;
    }
    return gr_trial_at(models, i);
}

static const char *answer_format(const GrPredictView *view, const GrTrialResult *baseline)
{
    const gboolean alone = view->result.models.n <= 2;
    const gboolean uncertain = gr_view_p_value(view, baseline) >= GR_SIGNIFICANCE;

    if (rmse_of(&view->best) >= (uncertain ? 1 - LEAST_GAIN : 1) * rmse_of(baseline))
        /* Translators: a model, such as "Neural network", a column and two errors. */
        return alone ? _("%1$s predicts “%2$s” no better than always guessing the mean: its "
                         "typical error (RMSE) is %3$s, against %4$s.")
                     : _("These models predict “%2$s” no better than always guessing the mean. The "
                         "best, %1$s, has a typical error (RMSE) of %3$s, against %4$s.");
    if (uncertain)
        return _("%1$s predicts “%2$s” with a typical error (RMSE) of %3$s, against %4$s for "
                 "always guessing the mean, but its lead is so uneven that it could be chance.");
    if (alone)
        return _(
            "%1$s predicts “%2$s” with a typical error (RMSE) of %3$s, against %4$s for always "
            "guessing the mean.");
    return *view->facts.test_file
               ? _("%1$s did best on the training rows. In the test file it predicts “%2$s” with a "
                   "typical error (RMSE) of %3$s, against %4$s for always guessing the mean.")
               : _("%1$s predicts “%2$s” best, with a typical error (RMSE) of %3$s, against %4$s "
                   "for always guessing the mean.");
}

static void say_answer(GrReport *report, const GrPredictView *view)
{
    const GrTrialResult baseline = find_baseline(view->result.models);
    const double rmse = rmse_of(&view->best);

    if (gr_trial_is_baseline(&view->best) && view->result.models.n == 1)
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("Always guessing the mean of “%s” gives a typical error (RMSE) of %s."),
                      view->facts.target, gr_text_number(rmse, 3).text);
    else if (gr_trial_is_baseline(&view->best))
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("These models predict “%s” no better than always guessing the mean, which "
                        "has a typical error (RMSE) of %s."),
                      view->facts.target, gr_text_number(rmse, 3).text);
    else
        gr_report_say(report, GR_SENTENCE_ANSWER, answer_format(view, &baseline),
                      gr_trial_label(&view->best), view->facts.target, gr_text_number(rmse, 3).text,
                      gr_text_number(rmse_of(&baseline), 3).text);
}

static void say_split(GrReport *report, const GrPredictView *view)
{
    const GrProblemFacts *facts = &view->facts;
    const guint n_folds = view->result.n_folds;
    const GrNumberText rows = gr_text_count(view->result.n_compared);

    if (*facts->test_file)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      ngettext("That was measured on %s row of the test file “%s”.",
                               "That was measured on %s rows of the test file “%s”.",
                               facts->n_test_rows),
                      gr_text_count(facts->n_test_rows).text, facts->test_file);
    else if (facts->split == GR_SPLIT_TIME && *facts->split_column)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      ngettext("The rows were split by time (“%s”): %u later stretch was predicted "
                               "from the rows before it.",
                               "The rows were split by time (“%s”): each of %u later stretches was "
                               "predicted from the rows before it.",
                               n_folds),
                      facts->split_column, n_folds);
    else if (facts->split == GR_SPLIT_TIME)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      ngettext("The file’s order was taken as that of time: %u later stretch was "
                               "predicted from the rows before it.",
                               "The file’s order was taken as that of time: each of %u later "
                               "stretches was predicted from the rows before it.",
                               n_folds),
                      n_folds);
    else if (facts->split == GR_SPLIT_GROUP)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            _("That was measured on unseen groups of “%s”, in %u folds of %s rows in all."),
            facts->split_column, n_folds, rows.text);
    else
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("That was measured on unseen rows, in %u random folds of %s rows in all."),
                      n_folds, rows.text);
}

static void say_list(GrReport *report, const GPtrArray *names, const char *format,
                     const char *subject)
{
    g_autofree char *list = gr_text_list(gr_texts_of(names), MOST_NAMES);

    if (names->len > 0)
        gr_report_say(report, GR_SENTENCE_FINDING, format, subject, list);
}

static void say_rivals(GrReport *report, const GrPredictView *view)
{
    g_autoptr(GPtrArray) beaten = g_ptr_array_new();
    g_autoptr(GPtrArray) close = g_ptr_array_new();
    g_autoptr(GPtrArray) ahead = g_ptr_array_new();
    const char *best = gr_trial_label(&view->best);

    for (gsize i = 0; i < view->result.models.n; i++) {
        const GrTrialResult trial = gr_trial_at(view->result.models, i);
        if (i == view->result.best || gr_trial_is_baseline(&trial))
            continue;
        GPtrArray *names = rmse_of(&trial) < rmse_of(&view->best)            ? ahead
                           : gr_view_p_value(view, &trial) < GR_SIGNIFICANCE ? beaten
                                                                             : close;
        g_ptr_array_add(names, (char *)gr_trial_label(&trial));
    }
    /* Translators: in these three, a model and a list of models. */
    say_list(report, ahead, _("In the test file, %s is behind %s."), best);
    say_list(report, close, _("The lead of %s over %s could be chance."), best);
    say_list(report, beaten, _("The lead of %s over %s is too large to be chance."), best);
}

static gboolean falls_short(GrHeld held, double level)
{
    return level - held.coverage > fmax(SHORTFALL, 2 * sqrt(level * (1 - level) / held.n));
}

static void say_held(GrReport *report, const GrPredictView *view, GrHeld held)
{
    const GrBandRule rule = view->options.band;
    const gboolean by_level = rule.form == GR_BAND_BY_LEVEL;
    g_autofree char *level = g_strdup_printf(_("%s%%"), gr_text_number(100 * rule.level, 6).text);

    gr_report_say(report, GR_SENTENCE_FINDING,
                  by_level ? _("The %1$s bands of %2$s are %3$s wide on average, and held %4$s of "
                               "the values in rows that had no part in them.")
                           : _("At α = %1$s the bands of %2$s are %3$s wide on average, and held "
                               "%4$s of the values in rows that had no part in them."),
                  by_level ? level : gr_text_number(rule.alpha, 3).text,
                  gr_trial_label(&view->best), gr_text_number(held.width, 3).text,
                  gr_text_percent(held.coverage).text);
    if (by_level && falls_short(held, rule.level))
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("That is less than was asked for: the held-out rows differ from those that "
                        "the bands came from, so take the bands as too narrow."));
}

static void say_bands(GrReport *report, const GrPredictView *view, const GrPredictor *predictor)
{
    const GrBandRule rule = view->options.band;
    const GrHeld held = gr_trial_held(&view->best, rule);
    GrReach reach = {NAN, NAN};

    if (rule.level == 0)
        return;
    gr_band_reach(gr_band_calibration(predictor->band), rule, &reach, NULL);
    if (gr_record_size(predictor->band) == 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("This result was made without bands. Run again to get them."));
    else if (held.n > 0)
        say_held(report, view, held);
    else if (!isnan(reach.lower))
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("New cases get a band, but there are too few rows to check how much it "
                        "holds."));
    else if (rule.level == 1)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("There is no band, since none can promise to hold every value. Choose a "
                        "level below 1."));
    else
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("There is no band, since there are too few held-out rows: a level of %s "
                        "needs at least %s. Choose a lower level."),
                      gr_text_exact(rule.level).text,
                      gr_text_count(gr_band_least_rows(rule.level)).text);
}

static void say_importance(GrReport *report, const GrPredictView *view)
{
    const double *importance = view->result.importance.at;
    g_autofree guint *order = gr_view_rank_inputs(view);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const GrTrialResult baseline = find_baseline(view->result.models);

    if (view->facts.inputs.n > GR_MOST_SHUFFLED_INPUTS)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("With more than %u inputs, their importance is not measured."),
                      GR_MOST_SHUFFLED_INPUTS);
    if (!order || view->facts.inputs.n < 2 || rmse_of(&view->best) >= rmse_of(&baseline))
        return;
    for (gsize i = 0; i < MIN(view->facts.inputs.n, MOST_INPUTS_NAMED); i++)
        if (importance[order[i]] > LEAST_SHARE_NAMED * importance[order[0]])
            g_ptr_array_add(names, (char *)view->facts.inputs.at[order[i]]);

    g_autofree char *list = gr_quoted_names(gr_texts_of(names));
    if (names->len > 0)
        gr_report_say(report, GR_SENTENCE_FINDING, _("%s relies most on %s."),
                      gr_trial_label(&view->best), list);
    if (view->best.pooled.at[GR_SCORE_R2] > SUSPICIOUS_R2)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("The fit is almost perfect. Check that no input gives the target away, and "
                        "that all will be known for a new case."));
}

static void say_noise(GrReport *report, const GrPredictView *view)
{
    if (view->result.noisy.n == 0)
        return;

    const GrTrialResult noisy = gr_trial_at(view->result.noisy, view->result.best);
    const double clean = rmse_of(&view->best);
    gr_report_say(report, GR_SENTENCE_FINDING,
                  _("With noise in %s%% of the training cells, the RMSE of %s goes from %s to %s."),
                  gr_text_number(view->options.noise_percent, 3).text, gr_trial_label(&view->best),
                  gr_text_number_apart(clean, rmse_of(&noisy), 3).text,
                  gr_text_number_apart(rmse_of(&noisy), clean, 3).text);
}

static void say_sweep(GrReport *report, GrRecords sweep)
{
    for (gsize i = 0; i < sweep.n;) {
        GrTrialResult best = gr_trial_at(sweep, i);
        double worst = rmse_of(&best);

        for (; i < sweep.n && g_str_equal(gr_trial_at(sweep, i).model, best.model); i++) {
            const GrTrialResult trial = gr_trial_at(sweep, i);
            worst = fmax(worst, rmse_of(&trial));
            best = rmse_of(&trial) < rmse_of(&best) ? trial : best;
        }
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("As the number of centres varies, the RMSE of %s runs from %s, with %s of "
                        "them, to %s."),
                      gr_trial_label(&best), gr_text_number_apart(rmse_of(&best), worst, 3).text,
                      gr_text_count(best.n_centres).text,
                      gr_text_number_apart(worst, rmse_of(&best), 3).text);
    }
}

static void note_tuning(GrReport *report, const GrPredictView *view, const GrRecord *tuned)
{
    const GrParamGroup *group = gr_trial_model(&view->best)->params;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new_with_free_func(g_free);

    for (const GrParam *param = group ? group->params : NULL; param && param->key; param++) {
        const GrValue value = gr_record_get(tuned, param->key);
        g_autofree char *text =
            gr_param_check(param, value, NULL) ? gr_param_format(param, value) : NULL;
        if (text)
            g_ptr_array_add(chosen, g_strdup_printf(_("%s = %s"), _(param->label), text));
    }

    g_autofree char *list = gr_text_list(gr_texts_of(chosen), MOST_NAMES);
    if (chosen->len > 0)
        /* Translators: a model, and a list such as "Cost (C) = 4 and Detail (γ) = 1". */
        gr_report_say(report, GR_SENTENCE_NOTE, _("For new cases, %s was tuned to %s."),
                      gr_trial_label(&view->best), list);
}

static void note_shortcuts(GrReport *report, const GrPredictView *view)
{
    const GrPredictResult *result = &view->result;
    const GrNumberText all = gr_text_count(view->facts.n_rows);

    if (result->n_compared < view->facts.n_rows)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("To save time, the models were compared on %s of the %s rows, drawn at "
                        "random. Choose a number of folds to use them all."),
                      gr_text_count(result->n_compared).text, all.text);
    if (result->n_trained < view->facts.n_rows)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("To save time, the model for new cases learnt from %s of the %s rows."),
                      gr_text_count(result->n_trained).text, all.text);
    if (result->n_folds > 0 && view->options.folds == 0 &&
        gr_record_get(report->settings, "folds").type != GR_VALUE_NONE)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("Bands come from held-out rows, so folds were needed after all. A level of "
                        "0 does without both."));
    for (gsize i = 0; i < result->models.n; i++) {
        const GrTrialResult trial = gr_trial_at(result->models, i);
        if (trial.cut_to > 0)
            gr_report_say(report, GR_SENTENCE_FINDING,
                          _("To save time, %s was scored after learning from as few as %s of its "
                            "training rows. Choose a number of folds to use them all."),
                          gr_trial_label(&trial), gr_text_count(trial.cut_to).text);
        if (*trial.note)
            gr_report_say(report, GR_SENTENCE_NOTE, _("%s: %s"), gr_trial_label(&trial),
                          _(trial.note));
    }
}

static void say_findings(GrReport *report, const GrPredictView *view, const GrPredictor *predictor)
{
    say_answer(report, view);
    say_split(report, view);
    say_rivals(report, view);
    say_bands(report, view, predictor);
    say_importance(report, view);
    say_noise(report, view);
    say_sweep(report, view->result.sweep);
    if (view->result.n_zeros > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("MAPE leaves out %s row whose true value is zero.",
                               "MAPE leaves out %s rows whose true value is zero.",
                               view->result.n_zeros),
                      gr_text_count(view->result.n_zeros).text);
}

void gr_predict_add_sentences(GrReport *report, const GrPredictView *view,
                              const GrPredictor *predictor)
{
    const GrReals granulation = view->result.granulation;

    if (!predictor) {
        gr_report_say(report, GR_SENTENCE_ANSWER, _("Training models to predict “%s”…"),
                      view->facts.target);
        return;
    }
    if (view->scored)
        say_findings(report, view, predictor);
    else
        gr_report_say(
            report, GR_SENTENCE_ANSWER,
            _("%s learnt to predict “%s” from %s rows. It was not scored, so its error is "
              "unknown."),
            gr_trial_label(&view->best), view->facts.target,
            gr_text_count(view->result.n_trained).text);
    if (granulation.n > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Granulating the rows took %s ms on one thread and %s ms on all."),
                      gr_text_number(1000 * granulation.at[0], 2).text,
                      gr_text_number(1000 * granulation.at[1], 2).text);
    note_shortcuts(report, view);
    note_tuning(report, view, predictor->tuned);
    gr_report_problem_notes(report, &view->facts);
}
