/* From a table to the result of the Prototypes page. */

#include "analysis/prototypes/result.h"
#include "base/error.h"
#include "granule/clusters/components.h"
#include "granule/clusters/rows.h"

#include <glib/gi18n.h>

/* The sample that is searched for the number of clusters, and drawn. */
#define SAMPLE_VALUES 200000
#define LEAST_SAMPLE_ROWS 300
#define MOST_SAMPLE_ROWS 2000

#define CLUSTERS_WITHOUT_GROUPS 3
#define MOST_MEMBERSHIPS 100000000
#define SLAB_VALUES 1000000

typedef struct {
    guint n_clusters, n_starts;
} Choices;

const GrParamGroup gr_cluster_params = {
    .params = (const GrParam[]){
        {
            .key = "clusters",
            .label = N_("Clusters"),
            .help = N_("How many kinds of rows to look for. Left automatic, it is the number whose "
                       "clusters stand out most from those of the shuffled table."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(Choices, n_clusters),
            .unset = N_("Automatic"),
            .range = {2, GR_MOST_CLUSTERS},
        },
        GR_STARTS_PARAM(Choices, "20"),
        {0},
    }};

typedef struct {
    const GrAttributes *attributes;
    guint *drawn; /* the points in the sample */
    GrPoints sample;
    GrRecord *suggestion;
    GrClusters clusters;
    guint *sizes;
    double *memberships;
} Work;

static void work_clear(Work *work)
{
    g_free(work->drawn);
    g_free((double *)work->sample.at);
    gr_record_unref(work->suggestion);
    gr_clusters_clear(&work->clusters);
    g_free(work->sizes);
    g_free(work->memberships);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static gboolean check_size(const GrAttributes *attributes, guint n_clusters, GError **error)
{
    if (attributes->rows.n * n_clusters > MOST_MEMBERSHIPS)
        return gr_fail(
            error, GR_ERROR_DATA,
            _("The memberships of %s rows in %u clusters would take too much memory. Ask "
              "for fewer clusters, or filter the rows."),
            gr_text_count(attributes->rows.n).text, n_clusters);
    return gr_attributes_allow(attributes, n_clusters, error);
}

static gboolean search(Work *work, GrSeed seed, const GrJob *job, GError **error)
{
    const GrPoints points = work->attributes->points;
    const gsize n = gr_rows_within(points, SAMPLE_VALUES, LEAST_SAMPLE_ROWS, MOST_SAMPLE_ROWS);

    work->drawn = gr_rows_choose(points.n, n, gr_seed_derive(seed, "sample", 0));
    work->sample =
        (GrPoints){gr_points_gather(points, (GrIndices){work->drawn, n}), n, points.dimensions};
    work->suggestion =
        gr_suggest_clusters(work->sample, gr_seed_derive(seed, "suggest", 0), job, error);
    return work->suggestion != NULL;
}

static guint suggested_clusters(const Work *work)
{
    GrSuggestion suggestion;

    if (gr_suggestion_unpack(work->suggestion, &suggestion, NULL) && suggestion.n_clusters > 0)
        return suggestion.n_clusters;
    return gr_rows_count_distinct(work->attributes->points, CLUSTERS_WITHOUT_GROUPS);
}

/* A slab at a time, as all rows together may not fit in memory. */
static gboolean assign_rows(Work *work, const GrJob *job, GError **error)
{
    const GrIndices rows = work->attributes->rows;
    const guint dimensions = work->clusters.dimensions;
    const gsize c = work->clusters.n_clusters;
    const gsize slab_rows = SLAB_VALUES / dimensions + 1;

    work->memberships = g_new(double, c *rows.n);
    for (gsize begin = 0; begin < rows.n; begin += slab_rows) {
        const GrIndices slab = {rows.at + begin, MIN(slab_rows, rows.n - begin)};
        g_autofree double *points = gr_attributes_place(work->attributes, slab, job, error);
        g_autofree double *memberships =
            points ? gr_cmeans_memberships((GrPoints){points, slab.n, dimensions}, &work->clusters,
                                           job, error)
                   : NULL;
        if (!memberships)
            return FALSE;
        memcpy(work->memberships + begin * c, memberships, slab.n * c * sizeof(double));
    }
    work->sizes = gr_clusters_order_by_size(&work->clusters, work->memberships, rows.n);
    return TRUE;
}

typedef struct {
    GrAttributeFacts facts;
    const double *components;
    GArray *x, *y;
} Plane;

static void place_point(Plane *plane, const double *point, double membership)
{
    const guint n = plane->facts.names.n;
    double place[2] = {0, membership};

    for (gsize axis = 0; axis < MIN(n, 2); axis++)
        place[axis] = n < GR_LEAST_SPOKES ? gr_attribute_value(&plane->facts, axis, point[axis])
                                          : gr_project(point, plane->components + axis * n, n);
    g_array_append_val(plane->x, place[0]);
    g_array_append_val(plane->y, place[1]);
}

static GrRecord *draw_map(const Work *work, const GrJob *job, GError **error)
{
    const guint c = work->clusters.n_clusters;
    double shares[2];
    guint counts[GR_MOST_CLUSTERS] = {0};
    g_autofree double *components = gr_principal_components(work->sample, shares, job, error);
    g_autoptr(GArray) x = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) y = g_array_new(FALSE, FALSE, sizeof(double));
    Plane plane = {.components = components, .x = x, .y = y};

    if (!components || !gr_attribute_facts_unpack(work->attributes->facts, &plane.facts, error))
        return NULL;
    for (guint i = 0; i < c; i++)
        place_point(&plane, gr_point(gr_clusters_points(&work->clusters), i), 1);
    for (guint i = 0; i < c; i++) {
        for (gsize row = 0; row < work->sample.n; row++) {
            const double *memberships =
                work->memberships + (gsize)work->attributes->held[work->drawn[row]] * c;
            if (gr_strongest_cluster(memberships, c) == i) {
                place_point(&plane, gr_point(work->sample, row), memberships[i]);
                counts[i]++;
            }
        }
    }
    return gr_record_pack(gr_cluster_map_fields, &(GrClusterMap){{(double *)x->data, x->len},
                                                                 {(double *)y->data, y->len},
                                                                 {counts, c},
                                                                 {shares, 2}});
}

/* `result` brings what the work does not know. */
static GrRecord *pack(const Work *work, GrPrototypesResult result)
{
    const GrClusters *clusters = &work->clusters;
    const GrPoints prototypes = gr_clusters_points(clusters);
    const gsize n_rows = work->attributes->rows.n;
    g_autofree guint *labels = gr_labels_rank(prototypes);

    result.facts = work->attributes->facts;
    result.suggestion = work->suggestion;
    result.fuzzifier = clusters->fuzzifier;
    result.objective = clusters->objective;
    result.crowding = gr_separation(work->sample, prototypes).crowding;
    result.iterations = clusters->iterations;
    result.converged = clusters->converged;
    result.coincide = gr_clusters_coincide(clusters);
    result.sizes = (GrIndices){work->sizes, prototypes.n};
    result.prototypes = (GrReals){prototypes.at, prototypes.n * prototypes.dimensions};
    result.labels = (GrIndices){labels, result.prototypes.n};
    result.rows = work->attributes->rows;
    result.memberships = (GrReals){work->memberships, n_rows * prototypes.n};
    return gr_record_pack(gr_prototypes_result_fields, &result);
}

GrRecord *gr_prototypes_compute(const GrTable *table, const GrRecord *settings, GrJob *job,
                                GError **error)
{
    Choices choices;
    gr_settings_read(settings, &gr_cluster_params, &choices);

    const GrFitSettings fit = gr_fit_settings(settings, choices.n_starts);
    const GrSeed seed = gr_chosen_seed(settings);
    g_autoptr(GrAttributes) attributes = gr_attributes_new(table, settings, seed, job, error);
    g_auto(Work) work = {attributes};

    if (!attributes || !check_size(attributes, MAX(choices.n_clusters, 2), error))
        return NULL;
    gr_job_plan(job, 2, 1 + (double)attributes->points.n / MOST_SAMPLE_ROWS);
    if (!search(&work, seed, job, error))
        return NULL;
    gr_job_advance(job, 1, 1);

    const guint c = choices.n_clusters > 0 ? choices.n_clusters : suggested_clusters(&work);
    if (!check_size(attributes, c, error) ||
        !gr_clusters_fit(attributes->points, c, &fit, seed, &work.clusters, job, error) ||
        !assign_rows(&work, job, error))
        return NULL;
    gr_job_advance(job, 1, (double)attributes->points.n / MOST_SAMPLE_ROWS);

    g_autoptr(GrRecord) map = draw_map(&work, job, error);
    if (!map)
        return NULL;
    return pack(&work, (GrPrototypesResult){.map = map,
                                            .count_chosen = choices.n_clusters > 0,
                                            .fuzzifier_chosen = !isnan(fit.fuzzifier),
                                            .n_table_rows = table->n_rows});
}
