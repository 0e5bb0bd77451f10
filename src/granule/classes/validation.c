#include "granule/classes/validation.h"

#include "granule/classes/criteria.h"
#include "granule/classes/estimate.h"

typedef struct {
    const GrExam *exam;
    guint8 *feature_credits, *pair_credits;         /* by contrast and row */
    double right[GR_NO_CLASS], tested[GR_NO_CLASS]; /* by class, for the estimate */
} Scores;

static gboolean score_best_features(Scores *scores, guint fold, const GrJob *job, GError **error)
{
    const GrExam *exam = scores->exam;
    const GrCases *sample = exam->sample;
    double best[GR_NO_CLASS] = {0};

    for (guint feature = 0; feature < sample->n_features; feature++) {
        if (!gr_job_check(job, error))
            return FALSE;

        const GrFormula formula = {GR_FORMULA_PLAIN, feature, feature};
        g_autoptr(GrLineup) lineup = gr_cases_lineup(sample, formula, exam->folds->at[fold].train);
        for (gsize contrast = 0; contrast < sample->positives.n; contrast++) {
            gr_lineup_count(lineup, sample->classes, sample->positives.at[contrast]);
            const GrRanges ranges = gr_dominance_intervals(lineup);
            if (!(gr_ranges_stability(&ranges) > best[contrast]))
                continue;
            best[contrast] = gr_ranges_stability(&ranges);
            gr_exam_run_fold(exam, fold, formula, lineup, sample->positives.at[contrast],
                             scores->feature_credits + contrast * sample->n_rows);
        }
    }
    return TRUE;
}

static void score_best_pair(Scores *scores, guint fold, gsize contrast, const GArray *pairs)
{
    const GrCases *sample = scores->exam->sample;
    const GrFold rows = scores->exam->folds->at[fold];
    const gsize offset = contrast * sample->n_rows;

    for (guint i = 0; i < pairs->len; i++) {
        const GrFeaturePair *pair = &g_array_index(pairs, GrFeaturePair, i);
        if (pair->contrast != contrast)
            continue;
        g_autoptr(GrLineup) lineup = gr_cases_lineup(sample, pair->formula, rows.train);
        gr_exam_run_fold(scores->exam, fold, pair->formula, lineup, sample->positives.at[contrast],
                         scores->pair_credits + offset);
        return;
    }
    for (gsize i = 0; i < rows.test.n; i++)
        scores->pair_credits[offset + rows.test.at[i]] =
            scores->feature_credits[offset + rows.test.at[i]];
}

static void score_estimates(Scores *scores, GrIndices rows, const GPtrArray *fitted)
{
    const GrCases *sample = scores->exam->sample;
    const GrIndices positives = sample->positives;
    g_autofree GrEstimate *estimates =
        gr_estimates_unpack(gr_records_of(fitted), sample->n_features, NULL);

    for (gsize i = 0; i < rows.n; i++) {
        const guint class = sample->classes[rows.at[i]];
        const int truth = positives.n == 1 ? class != positives.at[0] : (int)class;
        double score = NAN;
        const int given =
            gr_estimates_classify(estimates, positives.n, sample->features, rows.at[i], &score);

        scores->tested[truth]++;
        scores->right[truth] += given < 0 ? 1.0 / MAX(positives.n, 2) : given == truth;
    }
}

static gboolean score_fold(Scores *scores, guint fold, guint most_parents, GrSeed seed, GrJob *job,
                           GError **error)
{
    const GrCases *sample = scores->exam->sample;
    const GrFold rows = scores->exam->folds->at[fold];
    g_autoptr(GrPairs) pairs = gr_pairs_search(sample, rows.train, most_parents,
                                               gr_seed_derive(seed, "inner", fold), job, error);
    g_autoptr(GPtrArray) estimates =
        pairs ? gr_estimates_fit(sample, rows.train, pairs->found, job, error) : NULL;

    if (!estimates || !score_best_features(scores, fold, job, error))
        return FALSE;
    for (gsize contrast = 0; contrast < sample->positives.n; contrast++)
        score_best_pair(scores, fold, contrast, pairs->found);
    score_estimates(scores, rows.test, estimates);
    return TRUE;
}

gboolean gr_validate(const GrExam *exam, guint most_parents, GrSeed seed, GrValidation *validation,
                     GrJob *job, GError **error)
{
    const GrCases *sample = exam->sample;
    const gsize size = sample->positives.n * sample->n_rows;
    g_autofree guint8 *credits = memset(g_malloc(2 * size), GR_CREDIT_UNDECIDED, 2 * size);
    Scores scores = {exam, credits, credits + size};

    for (guint fold = 0; fold < exam->folds->n; fold++)
        if (!score_fold(&scores, fold, most_parents, seed, job, error))
            return FALSE;

    for (gsize contrast = 0; contrast < sample->positives.n; contrast++) {
        const guint positive = sample->positives.at[contrast];
        const gsize offset = contrast * sample->n_rows;
        validation->best_feature[contrast] =
            gr_exam_accuracy(exam, positive, scores.feature_credits + offset);
        validation->best_pair[contrast] =
            gr_exam_accuracy(exam, positive, scores.pair_credits + offset);
    }

    double sum = 0;
    guint n_tested = 0;
    for (guint class = 0; class < sample->n_classes; class ++) {
        n_tested += scores.tested[class] > 0;
        sum += scores.tested[class] > 0 ? scores.right[class] / scores.tested[class] : 0;
    }
    validation->estimate = n_tested >= 2 ? sum / n_tested : NAN;
    return TRUE;
}
