#include "granule/clusters/stability.h"

#include "base/parallel.h"
#include "granule/clusters/labels.h"
#include "granule/clusters/rows.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* The study makes hundreds of fits, so their size is bounded. */
#define MOST_SUBSET_VALUES 400000
#define LEAST_CAP 500
#define MOST_SUBSET_ROWS 20000

/* The shuffled table's curve is only a backdrop, and its fits are the slowest. */
#define MOST_SHUFFLED_REPEATS 3

#define MOST_CURVES (GR_CURVE_SWEPT + GR_N_SWEPT_RATES)

static const GrField stability_fields[] = {
    GR_FIELD(GrStability, least_clusters),
    GR_FIELD(GrStability, n_counts),
    GR_FIELD(GrStability, n_curves),
    GR_FIELD(GrStability, subset_rows),
    GR_FIELD(GrStability, capped),
    GR_FIELD(GrStability, finished),
    GR_FIELD(GrStability, means),
    GR_FIELD(GrStability, deviations),
    GR_FIELD(GrStability, coinciding),
    GR_FIELD(GrStability, fuzzifiers),
    {0},
};

/* One number of clusters on one curve. */
typedef struct {
    GrStabilityStudy *study;
    guint curve, n_clusters;
    guint n_repeats; /* 0 when a subset has too few rows */

    /* Under the study's lock. */
    double fuzzifier;
    double *stabilities; /* by repeat; NAN until done */
    guint n_coinciding;  /* fits of the repeats that are done */
} Cell;

struct GrStabilityStudy {
    GrPoints rows;
    double *shuffled;
    GrStabilityPlan plan;
    GrSeed seed;
    GrJob *job;
    guint n_counts, n_curves;
    guint subset_rows[MOST_CURVES];
    gboolean capped;
    Cell *cells; /* curve by curve */

    GMutex lock;
    gboolean finished;
};

gsize gr_stability_subset_rows(gsize n_rows, double rate)
{
    return (gsize)round(rate * n_rows);
}

static gsize count_cells(const GrStabilityStudy *study)
{
    return (gsize)study->n_curves * study->n_counts;
}

static Cell cell_new(GrStabilityStudy *study, guint curve, guint n_clusters)
{
    Cell cell = {study, curve, n_clusters, study->plan.n_repeats, NAN};

    if (curve == GR_CURVE_SHUFFLED)
        cell.n_repeats = MIN(cell.n_repeats, MOST_SHUFFLED_REPEATS);
    if (n_clusters > study->subset_rows[curve])
        cell.n_repeats = 0;
    cell.stabilities = g_new(double, cell.n_repeats);
    for (guint i = 0; i < cell.n_repeats; i++)
        cell.stabilities[i] = NAN;
    return cell;
}

GrStabilityStudy *gr_stability_study_new(GrPoints rows, const GrStabilityPlan *plan, GrSeed seed)
{
    const gsize cap = gr_rows_within(rows, MOST_SUBSET_VALUES, LEAST_CAP, MOST_SUBSET_ROWS);
    GrStabilityStudy *study = g_new(GrStabilityStudy, 1);

    *study = (GrStabilityStudy){
        .rows = rows,
        .plan = *plan,
        .seed = seed,
        .n_counts = plan->most_clusters - plan->least_clusters + 1,
        .n_curves = plan->sweep ? MOST_CURVES : GR_CURVE_SWEPT,
    };
    g_mutex_init(&study->lock);
    study->cells = g_new(Cell, count_cells(study));
    for (guint curve = 0; curve < study->n_curves; curve++) {
        const gsize wanted = gr_stability_subset_rows(
            rows.n, curve < GR_CURVE_SWEPT ? plan->rate : gr_stability_swept_rate(curve));
        study->capped |= wanted > cap;
        study->subset_rows[curve] = MIN(wanted, cap);
        for (guint i = 0; i < study->n_counts; i++)
            study->cells[curve * study->n_counts + i] =
                cell_new(study, curve, plan->least_clusters + i);
    }
    return study;
}

void gr_stability_study_free(GrStabilityStudy *study)
{
    for (gsize i = 0; i < count_cells(study); i++)
        g_free(study->cells[i].stabilities);
    g_free(study->cells);
    g_free(study->shuffled);
    g_mutex_clear(&study->lock);
    g_free(study);
}

static double effort_of_repeat(const Cell *cell)
{
    return (double)cell->study->subset_rows[cell->curve] * cell->n_clusters *
           sqrt(cell->n_clusters);
}

/* The seed tells the subset, the same for every number of clusters. */
static gboolean fit_subset(const Cell *cell, double fuzzifier, GrSeed seed, GrClusters *clusters,
                           GError **error)
{
    const GrStabilityStudy *study = cell->study;
    GrFitSettings settings = study->plan.fit;
    GrPoints rows = study->rows;

    if (cell->curve == GR_CURVE_SHUFFLED)
        rows.at = study->shuffled;
    settings.fuzzifier = fuzzifier;

    const gsize n = study->subset_rows[cell->curve];
    g_autofree double *subset = gr_rows_draw(rows, n, seed);
    return gr_clusters_fit((GrPoints){subset, n, rows.dimensions}, cell->n_clusters, &settings,
                           gr_seed_derive(seed, "clusters", cell->n_clusters), clusters, study->job,
                           error);
}

static double mean_similarity(const GPtrArray *labels, guint n_clusters, guint n_features)
{
    double sum = 0;

    for (guint i = 0; i < labels->len; i++)
        for (guint j = 0; j < i; j++)
            sum += gr_labels_similarity((GrLabels){labels->pdata[i], n_clusters, n_features},
                                        (GrLabels){labels->pdata[j], n_clusters, n_features});
    return sum / (labels->len * (labels->len - 1) / 2.0);
}

static gboolean run_repeat(gsize repeat, gpointer work, GError **error)
{
    Cell *cell = work;
    GrStabilityStudy *study = cell->study;
    const GrSeed seed = gr_seed_derive(study->seed, "repeat", repeat);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    guint n_coinciding = 0;

    for (guint i = 0; i < study->plan.n_subsets; i++) {
        g_auto(GrClusters) clusters = {0};
        if (!fit_subset(cell, cell->fuzzifier, gr_seed_derive(seed, "subset", i), &clusters, error))
            return FALSE;
        n_coinciding += gr_clusters_coincide(&clusters);
        g_ptr_array_add(labels, gr_labels_rank(gr_clusters_points(&clusters)));
    }

    const double stability = mean_similarity(labels, cell->n_clusters, study->rows.dimensions);
    g_mutex_lock(&study->lock);
    cell->stabilities[repeat] = stability;
    cell->n_coinciding += n_coinciding;
    g_mutex_unlock(&study->lock);
    gr_job_advance(study->job, 1, effort_of_repeat(cell));
    return TRUE;
}

/* Count by count, so that all curves grow from the left together. */
static gboolean run_cell(gsize index, gpointer work, GError **error)
{
    GrStabilityStudy *study = work;
    Cell *cell = &study->cells[index % study->n_curves * study->n_counts + index / study->n_curves];
    g_auto(GrClusters) pilot = {.fuzzifier = study->plan.fit.fuzzifier};

    /* Subsets can only be compared at one fuzzifier, so a subset of its own settles that first. */
    if (cell->n_repeats > 0 && isnan(pilot.fuzzifier) &&
        !fit_subset(cell, NAN, gr_seed_derive(study->seed, "pilot", 0), &pilot, error))
        return FALSE;
    g_mutex_lock(&study->lock);
    cell->fuzzifier = pilot.fuzzifier;
    g_mutex_unlock(&study->lock);
    return gr_parallel_for(study->job, cell->n_repeats, run_repeat, cell, error);
}

gboolean gr_stability_study_run(GrStabilityStudy *study, GrJob *job, GError **error)
{
    study->job = job;
    for (const Cell *cell = study->cells; cell < study->cells + count_cells(study); cell++)
        gr_job_plan(job, cell->n_repeats, cell->n_repeats * effort_of_repeat(cell));

    study->shuffled =
        gr_rows_shuffle_columns(study->rows, gr_seed_derive(study->seed, "shuffle", 0), job, error);
    if (!study->shuffled || !gr_parallel_for(job, count_cells(study), run_cell, study, error))
        return FALSE;
    g_mutex_lock(&study->lock);
    study->finished = TRUE;
    g_mutex_unlock(&study->lock);
    return TRUE;
}

GrRecord *gr_stability_study_pack(GrStabilityStudy *study)
{
    const gsize n = count_cells(study);
    g_autofree double *done = g_new(double, study->plan.n_repeats);
    g_autofree double *means = g_new(double, n);
    g_autofree double *deviations = g_new(double, n);
    g_autofree double *coinciding = g_new(double, n);
    g_autofree double *fuzzifiers = g_new(double, n);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&study->lock);

    for (gsize i = 0; i < n; i++) {
        const Cell *cell = &study->cells[i];
        guint n_done = 0;

        for (guint repeat = 0; repeat < cell->n_repeats; repeat++)
            if (!isnan(cell->stabilities[repeat]))
                done[n_done++] = cell->stabilities[repeat];
        means[i] = n_done > 0 ? gsl_stats_mean(done, 1, n_done) : NAN;
        deviations[i] = n_done > 1 ? gsl_stats_sd(done, 1, n_done) : NAN;
        coinciding[i] =
            n_done > 0 ? (double)cell->n_coinciding / n_done / study->plan.n_subsets : NAN;
        fuzzifiers[i] = cell->fuzzifier;
    }
    return gr_record_pack(stability_fields, &(GrStability){study->plan.least_clusters,
                                                           study->n_counts,
                                                           study->n_curves,
                                                           {study->subset_rows, study->n_curves},
                                                           study->capped,
                                                           study->finished,
                                                           {means, n},
                                                           {deviations, n},
                                                           {coinciding, n},
                                                           {fuzzifiers, n}});
}

gboolean gr_stability_unpack(const GrRecord *record, GrStability *stability, GError **error)
{
    if (!gr_record_unpack(record, stability_fields, stability, error))
        return FALSE;

    const gsize n = (gsize)stability->n_curves * stability->n_counts;
    return gr_record_require(
        (stability->n_curves == GR_CURVE_SWEPT || stability->n_curves == MOST_CURVES) &&
            stability->n_counts > 0 && stability->n_counts < GR_MOST_CLUSTERS &&
            stability->least_clusters <= GR_MOST_CLUSTERS &&
            stability->subset_rows.n == stability->n_curves && stability->means.n == n &&
            stability->deviations.n == n && stability->coinciding.n == n &&
            stability->fuzzifiers.n == n,
        error);
}
