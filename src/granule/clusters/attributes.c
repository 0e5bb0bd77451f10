#include "granule/clusters/attributes.h"

#include "base/error.h"
#include "base/parallel.h"
#include "granule/clusters/rows.h"
#include "numeric/scale.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHUNK_ROWS 256

static const GrField facts_fields[] = {
    GR_FIELD(GrAttributeFacts, names),       GR_FIELD(GrAttributeFacts, means),
    GR_FIELD(GrAttributeFacts, deviations),  GR_FIELD(GrAttributeFacts, mins),
    GR_FIELD(GrAttributeFacts, maxs),        GR_FIELD(GrAttributeFacts, n_rows),
    GR_FIELD(GrAttributeFacts, n_dropped),   GR_FIELD(GrAttributeFacts, n_filled),
    GR_FIELD(GrAttributeFacts, gaps),        GR_FIELD(GrAttributeFacts, constants),
    GR_FIELD(GrAttributeFacts, identifiers), GR_FIELD(GrAttributeFacts, others),
    GR_FIELD(GrAttributeFacts, copies),      {0},
};

typedef struct {
    GPtrArray *columns;                          /* those that are used */
    GPtrArray *constants, *identifiers, *others; /* names */
    GrGapRule gaps;
    GrIndices rows;
    guint n_with_gaps;
    GrFiller filler;
    double *values; /* row by row */
    GrMoments *moments;
} Draft;

static void draft_clear(Draft *draft)
{
    g_ptr_array_unref(draft->columns);
    g_ptr_array_unref(draft->constants);
    g_ptr_array_unref(draft->identifiers);
    g_ptr_array_unref(draft->others);
    g_free((guint *)draft->rows.at);
    g_free(draft->values);
    g_free(draft->moments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static const GrColumn *column_at(const Draft *draft, guint attribute)
{
    return draft->columns->pdata[attribute];
}

static gboolean choose_columns(Draft *draft, const GrTable *table, const GrRecord *settings,
                               GError **error)
{
    g_autofree GrRole *roles = gr_roles_assign(table, settings, NULL, error);
    gboolean has_numbers = FALSE;

    if (!roles)
        return FALSE;
    for (guint i = 0; i < table->n_columns; i++) {
        GrColumn *column = table->columns[i];
        has_numbers |= column->type == GR_COLUMN_NUMBER && roles[i] != GR_ROLE_EMPTY;
        if (roles[i] == GR_ROLE_CONSTANT)
            g_ptr_array_add(draft->constants, column->name);
        else if (roles[i] == GR_ROLE_IDENTIFIER)
            g_ptr_array_add(draft->identifiers, column->name);
        else if (roles[i] == GR_ROLE_INPUT && column->type != GR_COLUMN_NUMBER)
            g_ptr_array_add(draft->others, column->name);
        else if (roles[i] == GR_ROLE_INPUT)
            g_ptr_array_add(draft->columns, column);
    }
    if (!has_numbers)
        return gr_fail(error, GR_ERROR_DATA,
                       _("The table has no column of numbers, and clusters are found from numbers. "
                         "If a column should hold numbers, set its type in the import settings."));
    if (draft->columns->len == 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("No number column is left to find clusters in: each is ignored, has one "
                         "value throughout or only numbers the rows. Use a column that varies."));
    return TRUE;
}

static void choose_rows(Draft *draft, guint n_rows)
{
    g_autofree guint8 *has_gap = g_new0(guint8, n_rows);
    guint *rows = g_new(guint, n_rows);

    for (guint j = 0; j < draft->columns->len; j++)
        for (guint row = 0; column_at(draft, j)->summary.missing > 0 && row < n_rows; row++)
            has_gap[row] |= isnan(column_at(draft, j)->values[row]) != 0;
    draft->rows.at = rows;
    for (guint row = 0; row < n_rows; row++) {
        draft->n_with_gaps += has_gap[row];
        if (!has_gap[row] || draft->gaps != GR_GAPS_DROP)
            rows[draft->rows.n++] = row;
    }
}

static gboolean varies(const GrColumn *column, GrIndices rows)
{
    double first = NAN;

    for (gsize i = 0; i < rows.n; i++) {
        if (isnan(first))
            first = column->values[rows.at[i]];
        else if (islessgreater(first, column->values[rows.at[i]]))
            return TRUE;
    }
    return FALSE;
}

/* A column may vary only in rows that were dropped. */
static gboolean drop_constants(Draft *draft, GError **error)
{
    for (guint j = draft->columns->len; j-- > 0;) {
        if (!varies(column_at(draft, j), draft->rows)) {
            g_ptr_array_add(draft->constants, column_at(draft, j)->name);
            g_ptr_array_remove_index(draft->columns, j);
        }
    }
    return draft->columns->len > 0 ||
           gr_fail(error, GR_ERROR_DATA,
                   _("Fewer than two different rows are left, so there are no clusters to find. "
                     "Fill the gaps instead of dropping their rows, or use other columns."));
}

static void gather_chunk(gsize begin, gsize end, gpointer work)
{
    const Draft *draft = work;
    const gsize n = draft->columns->len;

    for (gsize i = begin; i < end; i++) {
        for (gsize j = 0; j < n; j++)
            draft->values[i * n + j] = column_at(draft, j)->values[draft->rows.at[i]];
        gr_filler_fill(&draft->filler, draft->values + i * n);
    }
}

/* Column by column, so that a cancel need not wait for the whole table. */
static gboolean measure_attribute(gsize attribute, gpointer work, GError **error)
{
    const Draft *draft = work;
    const GrColumn *column = column_at(draft, attribute);
    const gsize n = draft->rows.n;
    g_autofree double *filled = g_new(double, n);

    for (gsize i = 0; i < n; i++) {
        const double value = column->values[draft->rows.at[i]];
        filled[i] = isnan(value) ? draft->values[i * draft->columns->len + attribute] : value;
    }
    g_autofree GrMoments *moments = gr_moments_new((GrPoints){filled, n, 1}, (GrIndices){NULL, n});
    draft->moments[attribute] = *moments;
    return TRUE;
}

static void standardise_chunk(gsize begin, gsize end, gpointer work)
{
    const Draft *draft = work;
    const gsize n = draft->columns->len;

    for (double *row = draft->values + begin * n; row < draft->values + end * n; row += n)
        for (gsize j = 0; j < n; j++)
            row[j] = gr_scale_apply(gr_scale_standard(draft->moments[j]), row[j]);
}

static gboolean standardise(Draft *draft, const GrJob *job, GError **error)
{
    const guint n = draft->columns->len;
    const GrIndices known = {draft->rows.at, draft->n_with_gaps > 0 ? draft->rows.n : 0};
    g_autoptr(GrTable) inputs = gr_table_new((GrColumn **)draft->columns->pdata, n);
    g_autoptr(GrRecord) filler = gr_filler_fit(inputs, known, draft->gaps);

    draft->values = g_new(double, draft->rows.n *n);
    draft->moments = g_new(GrMoments, n);
    return gr_filler_unpack(filler, n, &draft->filler, error) &&
           gr_parallel_chunks(job, draft->rows.n, CHUNK_ROWS, gather_chunk, draft, error) &&
           gr_parallel_for(job, n, measure_attribute, draft, error) &&
           gr_parallel_chunks(job, draft->rows.n, CHUNK_ROWS, standardise_chunk, draft, error);
}

static gboolean repeats_another(const Draft *draft, guint attribute)
{
    const GrColumn *column = column_at(draft, attribute);

    for (guint j = 0; j < attribute; j++)
        if (draft->moments[j].mean == draft->moments[attribute].mean &&
            memcmp(column_at(draft, j)->values, column->values, column->n_rows * sizeof(double)) ==
                0)
            return TRUE;
    return FALSE;
}

static GrRecord *pack_facts(const Draft *draft)
{
    const gsize n = draft->columns->len;
    const gboolean dropping = draft->gaps == GR_GAPS_DROP;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autofree double *numbers = g_new(double, 4 * n);

    for (gsize j = 0; j < n; j++) {
        g_ptr_array_add(names, gr_column_title(column_at(draft, j)));
        if (repeats_another(draft, j))
            g_ptr_array_add(copies, column_at(draft, j)->name);
        numbers[j] = draft->moments[j].mean;
        numbers[n + j] = draft->moments[j].deviation;
        numbers[2 * n + j] = draft->moments[j].least;
        numbers[3 * n + j] = draft->moments[j].most;
    }
    return gr_record_pack(facts_fields, &(GrAttributeFacts){
                                            .names = gr_texts_of(names),
                                            .means = {numbers, n},
                                            .deviations = {numbers + n, n},
                                            .mins = {numbers + 2 * n, n},
                                            .maxs = {numbers + 3 * n, n},
                                            .n_rows = draft->rows.n,
                                            .n_dropped = dropping ? draft->n_with_gaps : 0,
                                            .n_filled = dropping ? 0 : draft->n_with_gaps,
                                            .gaps = draft->gaps,
                                            .constants = gr_texts_of(draft->constants),
                                            .identifiers = gr_texts_of(draft->identifiers),
                                            .others = gr_texts_of(draft->others),
                                            .copies = gr_texts_of(copies),
                                        });
}

GrAttributes *gr_attributes_new(const GrTable *table, const GrRecord *settings, const GrJob *job,
                                GError **error)
{
    g_auto(Draft) draft = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                           g_ptr_array_new()};

    gr_settings_read(settings, &gr_gap_params, &draft.gaps);
    if (!choose_columns(&draft, table, settings, error))
        return NULL;
    choose_rows(&draft, table->n_rows);
    if (!drop_constants(&draft, error) || !standardise(&draft, job, error))
        return NULL;

    GrAttributes *attributes = g_new(GrAttributes, 1);
    attributes->facts = pack_facts(&draft);
    attributes->points =
        (GrPoints){g_steal_pointer(&draft.values), draft.rows.n, draft.columns->len};
    attributes->rows = (guint *)g_steal_pointer(&draft.rows.at);
    return attributes;
}

void gr_attributes_free(GrAttributes *attributes)
{
    g_free((double *)attributes->points.at);
    g_free(attributes->rows);
    gr_record_unref(attributes->facts);
    g_free(attributes);
}

gboolean gr_attributes_allow(const GrAttributes *attributes, guint n_clusters, GError **error)
{
    const guint n_distinct = gr_rows_count_distinct(attributes->points, n_clusters);

    return n_distinct == n_clusters ||
           gr_fail(error, GR_ERROR_DATA,
                   ngettext("The table has only %u distinct row, too few for %u clusters. Ask for "
                            "fewer clusters.",
                            "The table has only %u distinct rows, too few for %u clusters. Ask for "
                            "fewer clusters.",
                            n_distinct),
                   n_distinct, n_clusters);
}

gboolean gr_attribute_facts_unpack(const GrRecord *record, GrAttributeFacts *facts, GError **error)
{
    if (!gr_record_unpack(record, facts_fields, facts, error))
        return FALSE;

    const gsize n = facts->names.n;
    return gr_record_require(n > 0 && facts->n_rows > 0 && facts->means.n == n &&
                                 facts->deviations.n == n && facts->mins.n == n &&
                                 facts->maxs.n == n,
                             error);
}

double gr_attribute_value(const GrAttributeFacts *facts, guint attribute, double standardised)
{
    const GrMoments moments = {facts->mins.at[attribute], facts->maxs.at[attribute],
                               facts->means.at[attribute], facts->deviations.at[attribute]};
    const double value = gr_scale_undo(gr_scale_standard(moments), standardised);

    return CLAMP(value, moments.least, moments.most);
}
