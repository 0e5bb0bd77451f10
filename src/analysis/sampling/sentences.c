/* The study's advice, in words. */

#include "analysis/problem-notes.h"
#include "analysis/sampling/summary.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>

/* To count as better than the baseline, a model must undercut its error by this share, and lead it
 * by so many standard errors: more than the usual two, since it was picked as the best of many. */
#define LEAST_GAIN 0.02
#define LEAST_LEAD 2.5

/* Beyond this, held-out tenths overlap too much to add evidence. */
#define MOST_DISTINCT_REPEATS 5

/* The advised model's curve, ready to quote. */
typedef struct {
    const char *model;
    GrKnee knee;
    double error, least_error, baseline;
    GrNumberText ratio, rows, tolerance;
} Advice;

static GrNumberText ratio_text(const GrStudySummary *summary, guint step)
{
    return gr_text_percent(summary->study.ratios.at[step]);
}

static Advice read_advice(const GrStudySummary *summary)
{
    const GrStudyCell cell = summary->advised;
    const GrKnee knee = gr_summary_knee(summary, cell.sampler, cell.model, GR_MEASURE_RMSE);

    return (Advice){
        .model = _(summary->models[cell.model]->choice.label),
        .knee = knee,
        .error = gr_summary_mean(summary, cell, GR_MEASURE_RMSE),
        .least_error = gr_summary_mean(summary, (GrStudyCell){cell.sampler, cell.model, knee.best},
                                       GR_MEASURE_RMSE),
        .baseline = gsl_stats_mean(summary->study.baselines.at, 1, summary->study.baselines.n),
        .ratio = ratio_text(summary, cell.step),
        .rows = gr_text_count((guint64)fmin(fmax(summary->study.rows.at[cell.step], 0), G_MAXUINT)),
        .tolerance = gr_text_percent(summary->tolerance),
    };
}

static gboolean beats_baseline(const GrStudySummary *summary, const Advice *advice)
{
    const GrStudyCell best = {summary->advised.sampler, summary->advised.model, advice->knee.best};
    const gboolean same_rows = summary->facts.split == GR_SPLIT_TIME || *summary->facts.test_file;
    const guint n_tests = same_rows ? 1 : MIN(summary->study.n_repeats, MOST_DISTINCT_REPEATS);

    return advice->least_error <= (1 - LEAST_GAIN) * advice->baseline &&
           gr_summary_mean(summary, best, GR_MEASURE_LEAD) * sqrt(n_tests) > LEAST_LEAD;
}

static void say_answer(GrReport *report, const GrStudySummary *summary, const Advice *advice)
{
    const GrNumberText error = gr_text_number_apart(advice->error, advice->least_error, 3);

    if (summary->study.ratios.n == 1)
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("With all %s training rows, %s has an error (RMSE) of %s. Choose a smaller "
                        "step to learn whether fewer would do."),
                      advice->rows.text, advice->model, error.text);
    else if (advice->knee.step + 1 == summary->study.ratios.n)
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("%s needs all %s training rows: no smaller subset comes within %s of its "
                        "error (RMSE) of %s."),
                      advice->model, advice->rows.text, advice->tolerance.text, error.text);
    else if (advice->knee.step == advice->knee.best)
        gr_report_say(
            report, GR_SENTENCE_ANSWER,
            /* Translators: a count, a percentage, a model and an error. */
            _("%s rows (%s of the training rows) are enough for %s: more did not lower its "
              "error (RMSE) of %s."),
            advice->rows.text, advice->ratio.text, advice->model, error.text);
    else
        gr_report_say(
            report, GR_SENTENCE_ANSWER,
            _("%s rows (%s of the training rows) are enough for %s: its error (RMSE) is then "
              "within %s of its best, %s against %s."),
            advice->rows.text, advice->ratio.text, advice->model, advice->tolerance.text,
            error.text, gr_text_number_apart(advice->least_error, advice->error, 3).text);
}

static void say_split(GrReport *report, const GrStudySummary *summary)
{
    const GrProblemFacts *facts = &summary->facts;
    const GrNumberText n = gr_text_count(summary->study.n_held_out);

    if (*facts->test_file)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Predictions of “%s” were tested on the %s rows of “%s”."), facts->target,
                      n.text, facts->test_file);
    else if (facts->split == GR_SPLIT_GROUP)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Predictions of “%s” were tested on unseen groups of “%s”, about %s rows "
                        "at a time."),
                      facts->target, facts->split_column, n.text);
    else if (facts->split == GR_SPLIT_TIME && *facts->split_column)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Predictions of “%s” were tested by time, on the newest %s rows by “%s”."),
                      facts->target, n.text, facts->split_column);
    else if (facts->split == GR_SPLIT_TIME)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            _("Predictions of “%s” were tested by time, on the last %s rows of the file."),
            facts->target, n.text);
    else
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Predictions of “%s” were tested on %s rows held out at random."),
                      facts->target, n.text);
}

static void say_standing(GrReport *report, const GrStudySummary *summary, const Advice *advice)
{
    gr_report_say(
        report, GR_SENTENCE_FINDING,
        summary->study.models.n > 1
            ? _("%s has the least error of the models; always guessing the mean gives %s.")
            : _("%s does better than always guessing the mean, which gives %s."),
        advice->model, gr_text_number(advice->baseline, 3).text);

    if (advice->knee.best + 1 == summary->study.ratios.n &&
        gr_summary_gain_from_doubling(summary, summary->advised.model) >
            fmax(summary->tolerance, LEAST_GAIN))
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("The error is still falling at 100%%, so more data would help."));
}

static void say_sampler(GrReport *report, const GrStudySummary *summary)
{
    const GrStudyCell cell = summary->advised;
    guint beaten = 0;
    double gain = 0;

    if (summary->study.samplers.n < 2 || summary->study.n_repeats < 2)
        return;
    for (; beaten < summary->study.samplers.n; beaten++)
        if ((gain = gr_summary_sampler_gain(summary, cell.model, cell.sampler, beaten)) > 0)
            break;

    if (gain > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("The sampler “%s” gives %s less error than “%s”, at equal size."),
                      _(summary->samplers[cell.sampler]->label), gr_text_percent(gain).text,
                      _(summary->samplers[beaten]->label));
    else
        gr_report_say(report, GR_SENTENCE_FINDING, _("No sampler is clearly better than “%s”."),
                      _(summary->samplers[cell.sampler]->label));
}

static void say_knees(GrReport *report, const GrStudySummary *summary, const Advice *advice)
{
    const GrStudyCell cell = summary->advised;
    const guint step = gr_summary_knee(summary, cell.sampler, cell.model, GR_MEASURE_Q).step;

    gr_report_say(
        report, GR_SENTENCE_FINDING,
        _("By the published score Q at α = %3$s, %1$s would be enough (Q = %2$s). But Q ignores "
          "whether a prediction fits its own row."),
        ratio_text(summary, step).text,
        gr_text_number(
            gr_summary_mean(summary, (GrStudyCell){cell.sampler, cell.model, step}, GR_MEASURE_Q),
            2)
            .text,
        gr_text_number(summary->granule.alpha, 3).text);
    if (advice->knee.least != advice->knee.most)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("The advice is from the mean of the repeats. Each on its own, with its ups "
                        "and downs, would advise from %s to %s."),
                      ratio_text(summary, advice->knee.least).text,
                      ratio_text(summary, advice->knee.most).text);
}

static void say_notes(GrReport *report, const GrStudySummary *summary)
{
    const GrStudy *study = &summary->study;
    const double n_used = study->rows.at[study->rows.n - 1];

    if (study->fewer_repeats)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("To save time, the study was done only once.",
                               "To save time, the study was done only %u times.", study->n_repeats),
                      study->n_repeats);
    else if (study->n_repeats > 1)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("Scores are means over %u repeat.",
                               "Scores are means over %u repeats.", study->n_repeats),
                      study->n_repeats);
    if (n_used >= 0 && n_used < study->n_available)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Here 100%% stands for %s rows, drawn at random from the %s available; the "
                        "setting “Most rows” changes that."),
                      gr_text_count((guint)n_used).text, gr_text_count(study->n_available).text);
    if (study->n_scored < study->n_held_out)
        gr_report_say(report, GR_SENTENCE_NOTE, _("Of the held-out rows, a random %s were scored."),
                      gr_text_count(study->n_scored).text);
    for (guint i = 0; i < summary->notes->len; i++)
        gr_report_say(report, GR_SENTENCE_NOTE, "%s", _(summary->notes->pdata[i]));
    gr_report_problem_notes(report, &summary->facts);
}

void gr_study_add_sentences(GrReport *report, const GrStudySummary *summary)
{
    const Advice advice = read_advice(summary);

    say_split(report, summary);
    if (!summary->complete) {
        gr_report_say(report, GR_SENTENCE_ANSWER, _("Training the models…"));
    } else if (!beats_baseline(summary, &advice)) {
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("No model does clearly better than always guessing the mean, so no sample "
                        "size can be advised: the least error (RMSE) is %s, against %s."),
                      gr_text_number(advice.least_error, 3).text,
                      gr_text_number(advice.baseline, 3).text);
    } else {
        say_answer(report, summary, &advice);
        say_standing(report, summary, &advice);
        if (summary->study.ratios.n > 1) {
            say_sampler(report, summary);
            say_knees(report, summary, &advice);
        }
    }
    say_notes(report, summary);
}
