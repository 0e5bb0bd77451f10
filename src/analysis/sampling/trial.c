#include "analysis/sampling/trial.h"

#include "numeric/sort.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

const GrField gr_trial_fields[] = {
    GR_FIELD(GrStudyTrial, seconds),        GR_FIELD(GrStudyTrial, note),
    GR_FIELD(GrStudyTrial, predictions),    GR_FIELD(GrStudyTrial, rmse),
    GR_FIELD(GrStudyTrial, npre),           GR_FIELD(GrStudyTrial, lead),
    GR_FIELD(GrStudyTrial, granule),        GR_FIELD(GrStudyTrial, all_tally),
    GR_FIELD(GrStudyTrial, held_out_tally), GR_FIELD(GrStudyTrial, bands),
    GR_FIELD(GrStudyTrial, band_tallies),   {0},
};

double gr_root_mean_square(GrReals values)
{
    long double sum = 0;

    for (gsize i = 0; i < values.n; i++)
        sum += (long double)values.at[i] * values.at[i];
    return (double)sqrtl(sum / values.n);
}

/* A paired t statistic. It goes by absolute errors, as one outlier would drown it in squared ones.
 */
static double lead_over_guess(const double *residuals, const GrYardstick *yardstick)
{
    const GrReals targets = yardstick->targets;
    g_autofree double *leads = g_new(double, targets.n);

    for (gsize i = 0; i < targets.n; i++)
        leads[i] = fabs(targets.at[i] - yardstick->guess) - fabs(residuals[i]);

    const double mean = gsl_stats_mean(leads, 1, targets.n);
    for (gsize i = 0; i < targets.n; i++)
        leads[i] -= mean;

    const double spread = gr_root_mean_square((GrReals){leads, targets.n});
    return spread > 0 ? mean / spread * sqrt((double)targets.n - 1) : 0;
}

GrRecord *gr_trial_pack(GrStudyTrial trial, const GrYardstick *yardstick, gboolean keep_predictions)
{
    const gsize n = yardstick->targets.n;
    const gsize n_first = yardstick->n_first_half;
    g_autofree double *sorted = g_memdup2(trial.predictions.at, n * sizeof(double));
    g_autofree double *residuals = g_new(double, n);
    const GrReals halves[] = {{residuals, n_first}, {residuals + n_first, n - n_first}};
    g_autoptr(GPtrArray) bands = gr_records_new(2);
    g_autoptr(GPtrArray) band_tallies = gr_records_new(2);
    gsize n_right = 0;

    for (gsize i = 0; i < n; i++) {
        residuals[i] = yardstick->targets.at[i] - trial.predictions.at[i];
        n_right += fabs(residuals[i]) <= yardstick->match_distance;
    }
    trial.lead = lead_over_guess(residuals, yardstick);
    gr_sort(sorted, n);
    gr_sort(residuals, n_first);
    gr_sort(residuals + n_first, n - n_first);
    for (guint half = 0; half < 2; half++) {
        bands->pdata[half] = gr_granule_fit(halves[half], yardstick->centre);
        band_tallies->pdata[half] = gr_granule_tally(bands->pdata[half], halves[!half]);
    }

    g_autoptr(GrRecord) granule = gr_granule_fit((GrReals){sorted, n}, yardstick->centre);
    g_autoptr(GrRecord) all_tally = gr_granule_tally(granule, yardstick->all_sorted);
    g_autoptr(GrRecord) held_out_tally = gr_granule_tally(granule, yardstick->sorted);

    trial.predictions.n = keep_predictions ? n : 0;
    trial.rmse = gr_root_mean_square((GrReals){residuals, n});
    trial.npre = (double)n_right / n;
    trial.granule = granule;
    trial.all_tally = all_tally;
    trial.held_out_tally = held_out_tally;
    trial.bands = gr_records_of(bands);
    trial.band_tallies = gr_records_of(band_tallies);
    return gr_record_pack(gr_trial_fields, &trial);
}

typedef struct {
    GrInterval interval;
    double coverage, specificity;
} Verdict;

static gboolean judge(const GrRecord *granule, const GrRecord *tally, double alpha, GrRange target,
                      Verdict *verdict, GError **error)
{
    GrGranule unpacked;

    if (!gr_granule_unpack(granule, &unpacked, error))
        return FALSE;
    verdict->interval = gr_granule_interval(&unpacked, alpha);
    verdict->specificity = gr_interval_specificity(verdict->interval, target.min, target.max);
    return gr_tally_coverage(tally, verdict->interval, &verdict->coverage, error);
}

gboolean gr_trial_score(const GrStudyTrial *trial, double alpha, GrRange target,
                        GrTrialScores *scores, GError **error)
{
    double *of = scores->of;
    Verdict verdict;

    *scores = (GrTrialScores){{0}};
    if (!gr_record_require(trial->bands.n == 2 && trial->band_tallies.n == 2, error) ||
        !judge(trial->granule, trial->all_tally, alpha, target, &verdict, error) ||
        !gr_tally_coverage(trial->held_out_tally, verdict.interval, &of[GR_MEASURE_GPRE], error))
        return FALSE;
    of[GR_MEASURE_COVERAGE] = verdict.coverage;
    of[GR_MEASURE_SPECIFICITY] = verdict.specificity;
    of[GR_MEASURE_Q] = verdict.coverage * verdict.specificity;

    for (guint half = 0; half < 2; half++) {
        if (!judge(trial->bands.at[half], trial->band_tallies.at[half], alpha, target, &verdict,
                   error))
            return FALSE;
        of[GR_MEASURE_BAND_COVERAGE] += verdict.coverage / 2;
        of[GR_MEASURE_BAND_SPECIFICITY] += verdict.specificity / 2;
        of[GR_MEASURE_BAND_Q] += verdict.coverage * verdict.specificity / 2;
    }
    of[GR_MEASURE_RMSE] = trial->rmse;
    of[GR_MEASURE_NPRE] = trial->npre;
    of[GR_MEASURE_LEAD] = trial->lead;
    of[GR_MEASURE_SECONDS] = trial->seconds;
    return TRUE;
}
