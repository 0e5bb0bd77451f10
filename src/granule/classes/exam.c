#include "granule/classes/exam.h"

#include "granule/classes/criteria.h"

#define N_FOLDS 5

static GrIndices copy_rows(GrIndices rows)
{
    return (GrIndices){g_memdup2(rows.at, rows.n * sizeof(guint)), rows.n};
}

static GrFolds *single_fold(GrIndices rows, GrIndices test_rows)
{
    GrFolds *folds = g_malloc(sizeof(GrFolds) + sizeof(GrFold));

    folds->n = 1;
    folds->at[0] = (GrFold){copy_rows(rows), copy_rows(test_rows)};
    return folds;
}

GrExam *gr_exam_new(const GrCases *sample, GrIndices rows, GrIndices test_rows, GrSeed seed)
{
    GrExam *exam = g_new0(GrExam, 1);
    guint *tested = g_new(guint, rows.n + test_rows.n);

    exam->sample = sample;
    exam->folds = test_rows.n > 0 ? single_fold(rows, test_rows)
                                  : gr_split_folds(&sample->split, rows, N_FOLDS,
                                                   gr_seed_derive(seed, "folds", 0));
    exam->training = g_new(guint8 *, exam->folds->n);
    exam->tested.at = tested;
    for (guint i = 0; i < exam->folds->n; i++) {
        const GrFold fold = exam->folds->at[i];
        exam->training[i] = memset(g_malloc(sample->n_rows), GR_NO_CLASS, sample->n_rows);
        for (gsize j = 0; j < fold.train.n; j++)
            exam->training[i][fold.train.at[j]] = sample->classes[fold.train.at[j]];
        for (gsize j = 0; j < fold.test.n; j++)
            tested[exam->tested.n++] = fold.test.at[j];
    }
    return exam;
}

void gr_exam_free(GrExam *exam)
{
    for (guint i = 0; i < exam->folds->n; i++)
        g_free(exam->training[i]);
    g_free(exam->training);
    g_free((guint *)exam->tested.at);
    gr_folds_free(exam->folds);
    g_free(exam);
}

void gr_exam_run_fold(const GrExam *exam, guint fold, GrFormula formula, GrLineup *lineup,
                      guint positive, guint8 *credits)
{
    const GrIndices rows = exam->folds->at[fold].test;

    gr_lineup_count(lineup, exam->training[fold], positive);
    const GrRanges ranges = gr_dominance_intervals(lineup);
    for (gsize i = 0; i < rows.n; i++) {
        const guint row = rows.at[i];
        const double vote =
            gr_ranges_vote(&ranges, gr_formula_value(formula, exam->sample->features, row));
        const int truth = exam->sample->classes[row] == positive ? 1 : -1;
        credits[row] = GR_CREDIT_UNDECIDED + truth * ((vote > 0) - (vote < 0));
    }
}

void gr_exam_run(const GrExam *exam, GrFormula formula, GrLineup *lineup, guint positive,
                 guint8 *credits)
{
    for (guint fold = 0; fold < exam->folds->n; fold++)
        gr_exam_run_fold(exam, fold, formula, lineup, positive, credits);
}

static guint count_inside(const GrExam *exam, guint positive)
{
    guint n = 0;
    for (gsize i = 0; i < exam->tested.n; i++)
        n += exam->sample->classes[exam->tested.at[i]] == positive;
    return n;
}

double gr_exam_accuracy(const GrExam *exam, guint positive, const guint8 *credits)
{
    const double n_inside = count_inside(exam, positive);
    guint64 sums[2] = {0};

    for (gsize i = 0; i < exam->tested.n; i++) {
        const guint row = exam->tested.at[i];
        sums[exam->sample->classes[row] == positive] += credits[row];
    }
    return (sums[TRUE] / n_inside + sums[FALSE] / (exam->tested.n - n_inside)) /
           (2 * GR_CREDIT_RIGHT);
}

double gr_exam_lead(const GrExam *exam, guint positive, const guint8 *credits, const guint8 *other)
{
    const GrCases *sample = exam->sample;
    const double n_inside = count_inside(exam, positive);
    const double weights[2] = {n_inside, exam->tested.n - n_inside};
    g_autofree double *leads = g_new0(double, sample->rows.n);
    double sum = 0, squares = 0;

    for (gsize i = 0; i < exam->tested.n; i++) {
        const guint row = exam->tested.at[i];
        leads[sample->split.units[row]] +=
            weights[sample->classes[row] == positive] *
            (credits[row] - (other ? other[row] : GR_CREDIT_UNDECIDED));
    }
    for (gsize unit = 0; unit < sample->rows.n; unit++) {
        sum += leads[unit];
        squares += leads[unit] * leads[unit];
    }
    return squares > 0 ? sum / sqrt(squares) : 0;
}
