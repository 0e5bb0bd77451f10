#include "analysis/sampling/summary.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define SIGNIFICANCE 0.05
#define LEAST_SAMPLER_GAIN 0.02
#define FIRST_LARGE_RATIO 0.6

static gboolean unpack_study(GrStudySummary *summary, const GrRecord *result, GError **error)
{
    GrStudy *study = &summary->study;

    if (!gr_record_unpack(result, gr_study_fields, study, error) ||
        !gr_record_unpack(study->facts, gr_problem_facts_fields, &summary->facts, error) ||
        !gr_record_require(
            study->samplers.n <= GR_N_SAMPLERS && study->models.n <= GR_MOST_MODELS &&
                study->ratios.n <= GR_MOST_STEPS && study->rows.n == study->ratios.n &&
                study->baselines.n == study->n_repeats && study->trials.n > 0 &&
                study->trials.n ==
                    gr_study_cell(study, study->samplers.n, 0, 0) * study->n_repeats &&
                study->tuned_steps.n > 0 &&
                study->searches.n == study->models.n * study->tuned_steps.n,
            error))
        return FALSE;

    for (gsize i = 0; i < study->samplers.n; i++) {
        const int sampler =
            gr_param_find_choice(&(GrParam){.choices = gr_sampler_choices}, study->samplers.at[i]);
        if (!gr_record_require(sampler >= 0, error))
            return FALSE;
        summary->samplers[i] = &gr_sampler_choices[sampler];
    }
    for (gsize i = 0; i < study->models.n; i++) {
        summary->models[i] = gr_model_find(study->models.at[i]);
        if (!gr_record_require(summary->models[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean score_trials(GrStudySummary *summary, GError **error)
{
    const GrStudy *study = &summary->study;
    const char *notes[GR_MOST_MODELS] = {0};

    summary->complete = TRUE;
    summary->trials = g_new(GrTrialScores, study->trials.n);
    for (gsize i = 0; i < study->trials.n; i++) {
        GrStudyTrial trial;
        if (gr_record_size(study->trials.at[i]) == 0) {
            summary->complete = FALSE;
            for (GrStudyMeasure measure = 0; measure < GR_N_MEASURES; measure++)
                summary->trials[i].of[measure] = NAN;
        } else if (!gr_record_unpack(study->trials.at[i], gr_trial_fields, &trial, error) ||
                   !gr_trial_score(&trial, summary->granule.alpha,
                                   (GrRange){study->least, study->greatest}, &summary->trials[i],
                                   error)) {
            return FALSE;
        } else if (*trial.note) {
            notes[i / study->n_repeats / study->ratios.n % study->models.n] = trial.note;
        }
    }
    for (gsize model = 0; model < study->models.n; model++)
        if (notes[model])
            g_ptr_array_add(summary->notes, (char *)notes[model]);
    return TRUE;
}

static void average_repeats(GrStudySummary *summary)
{
    const guint n_repeats = summary->study.n_repeats;
    const gsize n_cells = summary->study.trials.n / n_repeats;
    g_autofree double *done = g_new(double, n_repeats);

    summary->means = g_new(GrTrialScores, n_cells);
    summary->spreads = g_new(GrTrialScores, n_cells);
    for (gsize cell = 0; cell < n_cells; cell++) {
        for (GrStudyMeasure measure = 0; measure < GR_N_MEASURES; measure++) {
            gsize n = 0;
            for (guint repeat = 0; repeat < n_repeats; repeat++) {
                done[n] = summary->trials[cell * n_repeats + repeat].of[measure];
                n += !isnan(done[n]);
            }
            summary->means[cell].of[measure] = n > 0 ? gsl_stats_mean(done, 1, n) : NAN;
            summary->spreads[cell].of[measure] = n > 1 ? gsl_stats_sd(done, 1, n) : NAN;
        }
    }
}

gsize gr_summary_index(const GrStudySummary *summary, GrStudyCell cell)
{
    return gr_study_cell(&summary->study, cell.sampler, cell.model, cell.step);
}

double gr_summary_mean(const GrStudySummary *summary, GrStudyCell cell, GrStudyMeasure measure)
{
    return summary->means[gr_summary_index(summary, cell)].of[measure];
}

static double trial_score(const GrStudySummary *summary, GrStudyCell cell, guint repeat,
                          GrStudyMeasure measure)
{
    return summary->trials[gr_summary_index(summary, cell) * summary->study.n_repeats + repeat]
        .of[measure];
}

guint gr_knee_of(GrReals scores, gboolean lower_is_better, double tolerance, guint *best)
{
    const double sign = lower_is_better ? -1 : 1;
    guint knee = 0;

    *best = 0;
    for (guint i = 1; i < scores.n; i++)
        if (sign * scores.at[i] > sign * scores.at[*best] || isnan(scores.at[*best]))
            *best = i;
    while (knee < *best &&
           !(fabs(scores.at[knee] - scores.at[*best]) <= tolerance * scores.at[*best]))
        knee++;
    return knee;
}

GrKnee gr_summary_knee(const GrStudySummary *summary, guint sampler, guint model,
                       GrStudyMeasure measure)
{
    const gboolean lower_is_better = measure == GR_MEASURE_RMSE;
    double values[GR_MOST_STEPS] = {0};
    const GrReals scores = {values, summary->study.ratios.n};
    GrKnee knee = {.least = G_MAXUINT};

    for (guint repeat = 0; repeat < summary->study.n_repeats; repeat++) {
        for (guint step = 0; step < scores.n; step++)
            values[step] =
                trial_score(summary, (GrStudyCell){sampler, model, step}, repeat, measure);
        const guint own = gr_knee_of(scores, lower_is_better, summary->tolerance, &knee.best);
        knee.least = MIN(knee.least, own);
        knee.most = MAX(knee.most, own);
    }
    for (guint step = 0; step < scores.n; step++)
        values[step] = gr_summary_mean(summary, (GrStudyCell){sampler, model, step}, measure);
    knee.step = gr_knee_of(scores, lower_is_better, summary->tolerance, &knee.best);
    return knee;
}

/* A paired t-test over the repeats, corrected for the pairs of samplers that could be compared. */
double gr_summary_sampler_gain(const GrStudySummary *summary, guint model, guint sampler,
                               guint other)
{
    const GrStudy *study = &summary->study;
    const guint n = study->n_repeats;
    const gsize n_pairs = study->samplers.n * (study->samplers.n - 1) / 2;
    g_autofree double *gains = g_new0(double, n);

    if (n < 2 || study->ratios.n < 2)
        return 0;
    for (guint repeat = 0; repeat < n; repeat++)
        for (guint step = 0; step + 1 < study->ratios.n; step++)
            gains[repeat] += log(trial_score(summary, (GrStudyCell){other, model, step}, repeat,
                                             GR_MEASURE_RMSE) /
                                 trial_score(summary, (GrStudyCell){sampler, model, step}, repeat,
                                             GR_MEASURE_RMSE)) /
                             (double)(study->ratios.n - 1);

    const double mean = gsl_stats_mean(gains, 1, n);
    const double gain = 1 - exp(-mean);
    const double t = mean / gsl_stats_sd(gains, 1, n) * sqrt(n);
    return gain >= LEAST_SAMPLER_GAIN && 2 * gsl_cdf_tdist_Q(t, n - 1) < SIGNIFICANCE / n_pairs
               ? gain
               : 0;
}

/* Learning curves are close to power laws: straight lines on logarithmic axes. */
double gr_summary_gain_from_doubling(const GrStudySummary *summary, guint model)
{
    const GrStudy *study = &summary->study;
    double log_ratios[GR_MOST_STEPS];
    double log_errors[GR_MOST_STEPS];
    double slope = 0;
    double unused[5];
    gsize n = 0;

    for (guint step = study->ratios.n;
         step-- > 0 && (n < 2 || study->ratios.at[step] >= FIRST_LARGE_RATIO); n++) {
        log_ratios[n] = log2(study->ratios.at[step]);
        log_errors[n] = 0;
        for (guint sampler = 0; sampler < study->samplers.n; sampler++)
            log_errors[n] += log2(gr_summary_mean(summary, (GrStudyCell){sampler, model, step},
                                                  GR_MEASURE_RMSE)) /
                             (double)study->samplers.n;
    }
    if (n < 2 || gsl_fit_linear(log_ratios, 1, log_errors, 1, n, &unused[0], &slope, &unused[1],
                                &unused[2], &unused[3], &unused[4]) != GSL_SUCCESS)
        return 0;
    return 1 - exp2(slope);
}

/* The first sampler stands unless another beats it by more than chance: the luckiest of three
 * noisy curves would promise too much. */
static GrStudyCell advise(const GrStudySummary *summary)
{
    const GrStudy *study = &summary->study;
    GrStudyCell advised = {0};
    double least = INFINITY;
    double most_gain = 0;

    for (guint model = 0; model < study->models.n; model++) {
        const GrStudyCell best = {0, model,
                                  gr_summary_knee(summary, 0, model, GR_MEASURE_RMSE).best};
        if (gr_summary_mean(summary, best, GR_MEASURE_RMSE) < least) {
            least = gr_summary_mean(summary, best, GR_MEASURE_RMSE);
            advised.model = model;
        }
    }
    for (guint sampler = 1; sampler < study->samplers.n; sampler++) {
        const double gain = gr_summary_sampler_gain(summary, advised.model, sampler, 0);
        if (gain > most_gain) {
            most_gain = gain;
            advised.sampler = sampler;
        }
    }
    advised.step = gr_summary_knee(summary, advised.sampler, advised.model, GR_MEASURE_RMSE).step;
    return advised;
}

char *gr_summary_cell_name(const GrStudySummary *summary, GrStudyCell cell)
{
    return g_strdup_printf("%s,%s,%s", summary->samplers[cell.sampler]->id,
                           summary->models[cell.model]->choice.id,
                           gr_text_number(100 * summary->study.ratios.at[cell.step], 6).text);
}

/* A cell chosen in an earlier run may be none of this one's. */
static GrStudyCell find_cell(const GrStudySummary *summary, const char *name)
{
    const GrStudy *study = &summary->study;

    for (GrStudyCell cell = {0}; name && cell.sampler < study->samplers.n; cell.sampler++) {
        for (cell.model = 0; cell.model < study->models.n; cell.model++) {
            for (cell.step = 0; cell.step < study->ratios.n; cell.step++) {
                g_autofree char *own = gr_summary_cell_name(summary, cell);
                if (g_str_equal(own, name))
                    return cell;
            }
        }
    }
    return summary->advised;
}

GrStudySummary *gr_summary_new(const GrReport *report, GError **error)
{
    g_autoptr(GrStudySummary) summary = g_new0(GrStudySummary, 1);
    const GrStudySettings settings = gr_study_settings(report->settings);

    gr_settings_read(report->settings, &gr_granule_params, &summary->granule);
    summary->tolerance = settings.knee_tolerance / 100;
    summary->notes = g_ptr_array_new();
    if (!unpack_study(summary, report->result, error) || !score_trials(summary, error))
        return NULL;

    average_repeats(summary);
    summary->advised = advise(summary);
    summary->chosen = find_cell(summary, settings.cell);
    return g_steal_pointer(&summary);
}

void gr_summary_free(GrStudySummary *summary)
{
    g_free(summary->trials);
    g_free(summary->means);
    g_free(summary->spreads);
    g_ptr_array_unref(summary->notes);
    g_free(summary);
}
