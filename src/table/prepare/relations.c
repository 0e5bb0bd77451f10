#include "table/prepare/relations.h"

#include "base/parallel.h"
#include "base/random.h"
#include "numeric/sort.h"

#include <math.h>

#define ROWS_PER_CHUNK 4096

guint *gr_units_by_value(GrReals values)
{
    g_autofree double *keys = g_new(double, values.n);
    guint *units = g_new(guint, values.n);

    for (gsize i = 0; i < values.n; i++)
        keys[i] = isnan(values.at[i]) ? -INFINITY : values.at[i];

    g_autofree guint *order = gr_sort_order((GrReals){keys, values.n});
    for (gsize i = 0, unit = 0; i < values.n; i++) {
        unit += i > 0 && keys[order[i]] != keys[order[i - 1]];
        units[order[i]] = unit;
    }
    return units;
}

typedef struct {
    const GrTable *inputs;
    const double *targets;
    guint64 *hashes;
} Hashing;

static void hash_rows(gsize begin, gsize end, gpointer work)
{
    const Hashing *hashing = work;
    const GrTable *inputs = hashing->inputs;

    for (guint i = 0; i <= inputs->n_columns; i++) {
        const double *values =
            i < inputs->n_columns ? inputs->columns[i]->values : hashing->targets;
        for (gsize row = begin; row < end; row++) {
            const union {
                double real;
                guint64 bits;
            } view = {isnan(values[row]) ? INFINITY : values[row] + 0.0};
            hashing->hashes[row] = gr_scramble(hashing->hashes[row] ^ view.bits);
        }
    }
}

guint *gr_units_by_duplicates(const GrTable *inputs, const double *targets, const GrJob *job,
                              GError **error)
{
    const guint n_rows = inputs->n_rows;
    g_autofree guint64 *hashes = g_new0(guint64, n_rows);

    /* Were two rows to share a hash by chance, they would only be held out together. */
    if (!gr_parallel_chunks(job, n_rows, ROWS_PER_CHUNK, hash_rows,
                            &(Hashing){inputs, targets, hashes}, error))
        return NULL;

    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    guint *units = g_new(guint, n_rows);

    for (guint row = 0; row < n_rows; row++) {
        const guint64 *first = g_hash_table_lookup(firsts, &hashes[row]);
        if (!first)
            g_hash_table_add(firsts, &hashes[row]);
        units[row] = first ? first - hashes : row;
    }
    return units;
}

guint *gr_previous_rows(const guint *moments, const guint *groups, guint n_rows)
{
    g_autofree double *keys = g_new(double, n_rows);
    guint *previous = g_new(guint, n_rows);

    for (guint row = 0; row < n_rows; row++)
        keys[row] = (groups ? (double)groups[row] * n_rows : 0) + moments[row];

    g_autofree guint *order = gr_sort_order((GrReals){keys, n_rows});
    for (guint i = 0; i < n_rows; i++) {
        const gboolean follows = i > 0 && (!groups || groups[order[i]] == groups[order[i - 1]]);
        previous[order[i]] = order[follows ? i - 1 : i];
    }
    return previous;
}
