#include "granule/clusters/attributes.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/rows.h"
#include "granule/clusters/rows.h"
#include "table/prepare/dataset.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHUNK_ROWS 256
#define LEAST_HELD_ROWS 2000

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
    GrIndices held; /* rows of the table */
    guint n_with_gaps;
} Draft;

static void draft_clear(Draft *draft)
{
    g_ptr_array_unref(draft->columns);
    g_ptr_array_unref(draft->constants);
    g_ptr_array_unref(draft->identifiers);
    g_ptr_array_unref(draft->others);
    g_free((guint *)draft->held.at);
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

static GrTable *table_of(const Draft *draft)
{
    return gr_table_new((GrColumn **)draft->columns->pdata, draft->columns->len);
}

static void choose_rows(Draft *draft, GrAttributes *attributes, GrSeed seed)
{
    g_autoptr(GrTable) columns = table_of(draft);
    g_autofree guint8 *has_gap = gr_gaps_mark(columns);
    guint *rows = g_new(guint, columns->n_rows);
    gsize n = 0;

    for (guint row = 0; row < columns->n_rows; row++) {
        draft->n_with_gaps += has_gap[row];
        if (!has_gap[row] || draft->gaps != GR_GAPS_DROP)
            rows[n++] = row;
    }

    const gsize n_held = MIN(n, MAX(GR_MOST_HELD_VALUES / columns->n_columns, LEAST_HELD_ROWS));
    attributes->rows = (GrIndices){rows, n};
    attributes->held = gr_rows_choose(n, n_held, gr_seed_derive(seed, "held rows", 0));
    draft->held = (GrIndices){gr_rows_gather(rows, (GrIndices){attributes->held, n_held}), n_held};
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

/* A column may vary only in rows that were dropped, or are not held. */
static gboolean drop_constants(Draft *draft, GError **error)
{
    for (guint j = draft->columns->len; j-- > 0;) {
        if (!varies(column_at(draft, j), draft->held)) {
            g_ptr_array_add(draft->constants, column_at(draft, j)->name);
            g_ptr_array_remove_index(draft->columns, j);
        }
    }
    return draft->columns->len > 0 ||
           gr_fail(error, GR_ERROR_DATA,
                   _("Fewer than two different rows are left, so there are no clusters to find. "
                     "Fill the gaps instead of dropping their rows, or use other columns."));
}

typedef struct {
    const GrAttributes *attributes;
    GrIndices rows;
    GrFiller filler;
    double *values; /* row by row */
} Placing;

static void gather_chunk(gsize begin, gsize end, gpointer work)
{
    const Placing *placing = work;
    const GrTable *columns = placing->attributes->columns;
    const gsize n = columns->n_columns;

    for (gsize j = 0; j < n; j++)
        for (gsize i = begin; i < end; i++)
            placing->values[i * n + j] = columns->columns[j]->values[placing->rows.at[i]];
    for (gsize i = begin; i < end; i++)
        gr_filler_fill(&placing->filler, placing->values + i * n);
}

static gboolean gather(Placing *placing, const GrJob *job, GError **error)
{
    const GrAttributes *attributes = placing->attributes;

    return gr_filler_unpack(attributes->filler, attributes->columns->n_columns, &placing->filler,
                            error) &&
           gr_parallel_chunks(job, placing->rows.n, CHUNK_ROWS, gather_chunk, placing, error);
}

/* Column by column, so that a cancel need not wait for the whole table. */
static gboolean measure_attribute(gsize attribute, gpointer work, GError **error)
{
    const Placing *placing = work;
    const GrTable *columns = placing->attributes->columns;
    const gsize n = placing->rows.n;
    g_autofree double *filled = gr_gather(columns->columns[attribute]->values, placing->rows);

    for (gsize i = 0; i < n; i++)
        if (isnan(filled[i]))
            filled[i] = placing->values[i * columns->n_columns + attribute];

    g_autofree GrMoments *moments = gr_moments_new((GrPoints){filled, n, 1}, (GrIndices){NULL, n});
    placing->attributes->moments[attribute] = *moments;
    return TRUE;
}

static void standardise_chunk(gsize begin, gsize end, gpointer work)
{
    const Placing *placing = work;
    const GrMoments *moments = placing->attributes->moments;
    const gsize n = placing->attributes->columns->n_columns;

    for (double *row = placing->values + begin * n; row < placing->values + end * n; row += n)
        for (gsize j = 0; j < n; j++)
            row[j] = gr_scale_apply(gr_scale_standard(moments[j]), row[j]);
}

static gboolean hold_points(const Draft *draft, GrAttributes *attributes, const GrJob *job,
                            GError **error)
{
    const guint n = draft->columns->len;
    const GrIndices known = {draft->held.at, draft->n_with_gaps > 0 ? draft->held.n : 0};
    Placing placing = {attributes, draft->held, .values = g_new(double, (gsize)n * draft->held.n)};

    attributes->columns = table_of(draft);
    attributes->filler = gr_filler_fit(attributes->columns, known, draft->gaps);
    attributes->moments = g_new(GrMoments, n);
    attributes->points = (GrPoints){placing.values, draft->held.n, n};
    return gather(&placing, job, error) &&
           gr_parallel_for(job, n, measure_attribute, &placing, error) &&
           gr_parallel_chunks(job, draft->held.n, CHUNK_ROWS, standardise_chunk, &placing, error);
}

double *gr_attributes_place(const GrAttributes *attributes, GrIndices rows, const GrJob *job,
                            GError **error)
{
    g_autofree double *values = g_new(double, (gsize)attributes->points.dimensions *rows.n);
    Placing placing = {attributes, rows, .values = values};

    return gather(&placing, job, error) &&
                   gr_parallel_chunks(job, rows.n, CHUNK_ROWS, standardise_chunk, &placing, error)
               ? g_steal_pointer(&values)
               : NULL;
}

static gboolean repeats_another(const GrAttributes *attributes, guint attribute)
{
    GrColumn *const *columns = attributes->columns->columns;

    for (guint j = 0; j < attribute; j++)
        if (attributes->moments[j].mean == attributes->moments[attribute].mean &&
            memcmp(columns[j]->values, columns[attribute]->values,
                   columns[j]->n_rows * sizeof(double)) == 0)
            return TRUE;
    return FALSE;
}

static GrRecord *pack_facts(const Draft *draft, const GrAttributes *attributes)
{
    const gsize n = draft->columns->len;
    const gboolean dropping = draft->gaps == GR_GAPS_DROP;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autofree double *numbers = g_new(double, 4 * n);

    for (gsize j = 0; j < n; j++) {
        g_ptr_array_add(names, gr_column_title(column_at(draft, j)));
        if (repeats_another(attributes, j))
            g_ptr_array_add(copies, column_at(draft, j)->name);
        numbers[j] = attributes->moments[j].mean;
        numbers[n + j] = attributes->moments[j].deviation;
        numbers[2 * n + j] = attributes->moments[j].least;
        numbers[3 * n + j] = attributes->moments[j].most;
    }
    return gr_record_pack(facts_fields, &(GrAttributeFacts){
                                            .names = gr_texts_of(names),
                                            .means = {numbers, n},
                                            .deviations = {numbers + n, n},
                                            .mins = {numbers + 2 * n, n},
                                            .maxs = {numbers + 3 * n, n},
                                            .n_rows = attributes->rows.n,
                                            .n_dropped = dropping ? draft->n_with_gaps : 0,
                                            .n_filled = dropping ? 0 : draft->n_with_gaps,
                                            .gaps = draft->gaps,
                                            .constants = gr_texts_of(draft->constants),
                                            .identifiers = gr_texts_of(draft->identifiers),
                                            .others = gr_texts_of(draft->others),
                                            .copies = gr_texts_of(copies),
                                        });
}

GrAttributes *gr_attributes_new(const GrTable *table, const GrRecord *settings, GrSeed seed,
                                const GrJob *job, GError **error)
{
    g_auto(Draft) draft = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                           g_ptr_array_new()};
    g_autoptr(GrAttributes) attributes = g_new0(GrAttributes, 1);

    gr_settings_read(settings, &gr_gap_params, &draft.gaps);
    if (!choose_columns(&draft, table, settings, error))
        return NULL;
    choose_rows(&draft, attributes, seed);
    if (!drop_constants(&draft, error) || !hold_points(&draft, attributes, job, error))
        return NULL;

    attributes->facts = pack_facts(&draft, attributes);
    if (draft.held.n < attributes->rows.n)
        gr_record_put(&attributes->facts, "n_held", GR_INTEGER((int)draft.held.n));
    return g_steal_pointer(&attributes);
}

void gr_attributes_free(GrAttributes *attributes)
{
    g_free((guint *)attributes->rows.at);
    g_free((double *)attributes->points.at);
    g_free(attributes->held);
    gr_record_unref(attributes->facts);
    g_clear_pointer(&attributes->columns, gr_table_unref);
    gr_record_unref(attributes->filler);
    g_free(attributes->moments);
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
    const GrValue n_held = gr_record_get(record, "n_held");

    facts->n_held = n_held.type == GR_VALUE_INTEGER ? n_held.integer : 0;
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
