#include "table/prepare/gaps.h"

#include <glib/gi18n.h>
#include <math.h>

/* Keeps the search linear in the number of rows; so many leave a near one for any row. */
#define MOST_DONORS 4000

const GrParamGroup gr_gap_params = {
    .params = (const GrParam[]){
        {
            .key = "gaps",
            .label = N_("Gaps in inputs"),
            .help = N_("What to do with a row that lacks the value of an input."),
            .type = GR_PARAM_CHOICE,
            .flags = GR_PARAM_SHARED | GR_PARAM_ADVANCED,
            .fallback = "mean",
            .choices =
                (const GrChoice[]){
                    {"mean", N_("Fill with the mean"),
                     N_("The column’s mean, or its commonest category.")},
                    {"nearest", N_("Fill from the nearest row"),
                     N_("The value of the most similar complete row.")},
                    {"drop", N_("Drop the row"), N_("Rows with a gap are left out.")},
                    {0},
                },
        },
        {0},
    }};

static const GrField filler_fields[] = {
    GR_FIELD(GrFiller, typical), GR_FIELD(GrFiller, weights), GR_FIELD(GrFiller, donors), {0}};

guint8 *gr_gaps_mark(const GrTable *inputs)
{
    guint8 *has_gap = g_new0(guint8, inputs->n_rows);

    for (guint i = 0; i < inputs->n_columns; i++) {
        const double *values = inputs->columns[i]->values;
        const guint n = inputs->columns[i]->summary.missing > 0 ? inputs->n_rows : 0;
        for (guint row = 0; row < n; row++)
            has_gap[row] |= isnan(values[row]) != 0;
    }
    return has_gap;
}

static double commonest_level(const GrColumn *column, GrIndices rows)
{
    g_autofree guint *counts = g_new0(guint, column->n_levels + 1);
    guint commonest = 0;

    for (gsize i = 0; i < rows.n; i++) {
        const double level = column->values[rows.at[i]];
        if (!isnan(level) && ++counts[(guint)level] > counts[commonest])
            commonest = (guint)level;
    }
    return commonest;
}

static double mean_of(const GrColumn *column, GrIndices rows)
{
    long double sum = 0;
    gsize count = 0;

    for (gsize i = 0; i < rows.n; i++) {
        if (!isnan(column->values[rows.at[i]])) {
            sum += column->values[rows.at[i]];
            count++;
        }
    }
    return count > 0 ? (double)(sum / count) : 0;
}

static double weight_of(const GrColumn *column, GrIndices rows, long double mean)
{
    long double squares = 0;
    gsize count = 0;

    for (gsize i = 0; i < rows.n; i++) {
        const long double deviation = column->values[rows.at[i]] - mean;
        if (!isnan(deviation)) {
            squares += deviation * deviation;
            count++;
        }
    }
    return squares > 0 ? (double)sqrtl(count / squares) : 0;
}

static GArray *collect_donors(const GrTable *inputs, GrIndices rows)
{
    g_autofree guint *complete = g_new(guint, rows.n);
    g_autofree guint8 *has_gap = rows.n > 0 ? gr_gaps_mark(inputs) : NULL;
    GArray *donors = g_array_new(FALSE, FALSE, sizeof(double));
    gsize n_complete = 0;

    for (gsize i = 0; i < rows.n; i++)
        if (!has_gap[rows.at[i]])
            complete[n_complete++] = rows.at[i];

    const gsize n_donors = MIN(n_complete, MOST_DONORS);
    for (gsize i = 0; i < n_donors; i++)
        for (guint j = 0; j < inputs->n_columns; j++)
            g_array_append_val(donors,
                               inputs->columns[j]->values[complete[i * n_complete / n_donors]]);
    return donors;
}

GrRecord *gr_filler_fit(const GrTable *inputs, GrIndices rows, GrGapRule rule)
{
    const guint n = inputs->n_columns;
    const gboolean nearest = rule == GR_GAPS_NEAREST;
    g_autofree double *typical = g_new(double, n);
    g_autofree double *weights = g_new(double, n);
    g_autoptr(GArray) donors = collect_donors(inputs, nearest ? rows : (GrIndices){0});

    for (guint i = 0; i < n; i++) {
        const GrColumn *column = inputs->columns[i];
        typical[i] = column->levels ? commonest_level(column, rows) : mean_of(column, rows);
        weights[i] = nearest && !column->levels ? weight_of(column, rows, typical[i]) : 0;
    }
    return gr_record_pack(
        filler_fields,
        &(GrFiller){{typical, n}, {weights, n}, {(const double *)donors->data, donors->len}});
}

gboolean gr_filler_unpack(const GrRecord *record, gsize n_columns, GrFiller *filler, GError **error)
{
    return gr_record_unpack(record, filler_fields, filler, error) &&
           gr_record_require(n_columns > 0 && filler->typical.n == n_columns &&
                                 filler->weights.n == n_columns &&
                                 filler->donors.n % n_columns == 0,
                             error);
}

/* The typical row stands in where there is no donor, or nothing to compare by. */
static const double *nearest_donor(const GrFiller *filler, const double *values)
{
    const gsize n = filler->typical.n;
    const double *nearest = filler->typical.at;
    double least = INFINITY;
    gboolean comparable = FALSE;

    for (gsize i = 0; i < n; i++)
        comparable |= !isnan(values[i]) && filler->weights.at[i] > 0;

    for (gsize start = 0; comparable && start < filler->donors.n; start += n) {
        const double *donor = filler->donors.at + start;
        double distance = 0;
        for (gsize i = 0; i < n && distance < least; i++) {
            const double difference = (values[i] - donor[i]) * filler->weights.at[i];
            distance += isnan(difference) ? 0 : difference * difference;
        }
        if (distance < least) {
            least = distance;
            nearest = donor;
        }
    }
    return nearest;
}

void gr_filler_fill(const GrFiller *filler, double *values)
{
    const double *donor = NULL;

    for (gsize i = 0; i < filler->typical.n; i++) {
        if (!isnan(values[i]))
            continue;
        if (!donor)
            donor = nearest_donor(filler, values);
        values[i] = donor[i];
    }
}
