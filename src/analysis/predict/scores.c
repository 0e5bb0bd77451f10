/* Sums are long doubles, whose range holds the square of any double. */

#include "analysis/predict/scores.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

double gr_residual(double truth, double prediction)
{
    return CLAMP(truth - prediction, -DBL_MAX, DBL_MAX);
}

GrScores gr_scores_of(const double *truth, const double *predictions, GrIndices rows)
{
    long double sum = 0;
    long double squares = 0;
    long double sizes = 0;
    long double shares = 0;
    long double variation = 0;
    gsize n_shares = 0;

    if (rows.n == 0)
        return (GrScores){{NAN, NAN, NAN, NAN}};
    /* Counted from the first value, so that equal values have no variation at all. */
    const long double first = truth[rows.at[0]];
    for (gsize i = 0; i < rows.n; i++)
        sum += truth[rows.at[i]] - first;

    const long double mean = first + sum / rows.n;
    for (gsize i = 0; i < rows.n; i++) {
        const long double value = truth[rows.at[i]];
        const long double size = fabs(gr_residual(truth[rows.at[i]], predictions[rows.at[i]]));
        squares += size * size;
        sizes += size;
        shares += value != 0 ? size / fabsl(value) : 0;
        n_shares += value != 0;
        variation += (value - mean) * (value - mean);
    }
    return (GrScores){{
        [GR_SCORE_RMSE] = (double)sqrtl(squares / rows.n),
        [GR_SCORE_MAE] = (double)(sizes / rows.n),
        [GR_SCORE_MAPE] = n_shares > 0 ? (double)(shares / n_shares) : NAN,
        [GR_SCORE_R2] = variation > 0 ? (double)(1 - squares / variation) : NAN,
    }};
}

typedef struct {
    gsize n;
    long double mean, variance;
} Sample;

static Sample describe(GrReals values)
{
    Sample sample = {0};
    long double squares = 0;

    for (gsize i = 0; i < values.n; i++) {
        if (isnan(values.at[i]))
            continue;
        const long double step = values.at[i] - sample.mean;
        sample.mean += step / ++sample.n;
        squares += step * (values.at[i] - sample.mean);
    }
    sample.variance = sample.n > 1 ? squares / (sample.n - 1) : NAN;
    return sample;
}

double gr_spread(GrReals values)
{
    return (double)sqrtl(describe(values).variance);
}

double gr_gap_p_value(GrReals scores, GrReals others, double overlap)
{
    g_autofree double *gaps = g_new(double, scores.n);

    for (gsize i = 0; i < scores.n; i++)
        gaps[i] = scores.at[i] - others.at[i];

    const Sample sample = describe((GrReals){gaps, scores.n});
    if (sample.n < 2)
        return NAN;
    if (sample.variance == 0)
        return sample.mean == 0 ? 1 : 0;

    const double t = (double)(sample.mean / sqrtl(sample.variance * (1.0 / sample.n + overlap)));
    return 2 * gsl_cdf_tdist_Q(fabs(t), sample.n - 1.0);
}
