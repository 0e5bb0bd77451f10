#include "table/warnings.h"

#include "base/parallel.h"

#include <glib/gi18n.h>
#include <math.h>

/* Over at least so many rows, a correlation this strong means the same quantity over again. */
#define TWIN_CORRELATION 0.999
#define TWIN_ROWS 10

#define BLOCK_ROWS 512

static void add_name(GPtrArray *names, const GrColumn *column)
{
    g_ptr_array_add(names, g_strdup_printf(_("“%s”"), column->name));
}

static void warn_of(GPtrArray *warnings, const GPtrArray *names, const char *sentence)
{
    g_autofree char *list = gr_text_list(gr_texts_of(names), 5);
    if (names->len > 0)
        g_ptr_array_add(warnings, g_strdup_printf(sentence, list));
}

static void warn_of_idle_columns(const GrTable *table, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) empty = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) constant = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumnSummary summary = table->columns[i]->summary;
        if (summary.count == 0)
            add_name(empty, table->columns[i]);
        else if (summary.min == summary.max && table->n_rows > 1)
            add_name(constant, table->columns[i]);
    }
    warn_of(warnings, empty, ngettext("%s is empty.", "%s are empty.", empty->len));
    warn_of(warnings, constant,
            ngettext("%s has the same value in every row.", "%s have the same value in every row.",
                     constant->len));
}

static guint64 mix(guint64 hash, double value)
{
    const double canonical = isnan(value) ? NAN : value + 0.0;
    guint64 bits = 0;

    memcpy(&bits, &canonical, sizeof bits);
    hash = (hash ^ bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 29);
}

static gsize first_slot(guint64 hash, gsize n_slots)
{
    return (hash >> 32) * n_slots >> 32;
}

/* Whether the hash was there already. */
static gboolean remember(guint64 *seen, gsize n_slots, guint64 hash)
{
    gsize slot = first_slot(hash, n_slots);

    while (seen[slot] != 0 && seen[slot] != hash)
        slot = slot + 1 == n_slots ? 0 : slot + 1;
    const gboolean known = seen[slot] == hash;
    seen[slot] = hash;
    return known;
}

/* Rows count as equal when their 64-bit hashes are. */
static gboolean warn_of_duplicates(const GrTable *table, GPtrArray *warnings, const GrJob *job,
                                   GError **error)
{
    const gsize n_slots = (gsize)table->n_rows + table->n_rows / 3 + 1;
    g_autofree guint64 *seen = table->n_columns > 1 ? g_try_new0(guint64, n_slots) : NULL;
    guint n_duplicates = 0;

    for (guint first = 0; seen && first < table->n_rows; first += BLOCK_ROWS) {
        const guint n = MIN(BLOCK_ROWS, table->n_rows - first);
        guint64 hashes[BLOCK_ROWS] = {0};
        if (!gr_job_check(job, error))
            return FALSE;
        for (guint column = 0; column < table->n_columns; column++)
            for (guint i = 0; i < n; i++)
                hashes[i] = mix(hashes[i] + 1, table->columns[column]->values[first + i]);
        for (guint i = 0; i < n; i++)
            __builtin_prefetch(&seen[first_slot(hashes[i], n_slots)]);
        for (guint i = 0; i < n; i++)
            n_duplicates += remember(seen, n_slots, MAX(hashes[i], 1));
    }
    if (n_duplicates > 0)
        g_ptr_array_add(warnings, g_strdup_printf(ngettext("%s row repeats an earlier row exactly.",
                                                           "%s rows repeat an earlier row exactly.",
                                                           n_duplicates),
                                                  gr_text_count(n_duplicates).text));
    return TRUE;
}

static gboolean are_twins(const GrColumn *a, const GrColumn *b)
{
    double n = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_yy = 0, sum_xy = 0;

    for (guint row = 0; row < a->n_rows; row++) {
        const double x = a->values[row] - a->summary.mean, y = b->values[row] - b->summary.mean;
        if (isnan(x + y))
            continue;
        n++;
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_yy += y * y;
        sum_xy += x * y;
    }
    const double spread = sqrt(sum_xx - sum_x * sum_x / n) * sqrt(sum_yy - sum_y * sum_y / n);
    return n >= TWIN_ROWS && spread > 0 &&
           fabs(sum_xy - sum_x * sum_y / n) > TWIN_CORRELATION * spread;
}

typedef struct {
    const GrTable *table;
    const GrColumn *target;
    gboolean *twins;
} Search;

static gboolean test_column(gsize index, gpointer work, GError **error)
{
    const Search *search = work;
    const GrColumn *column = search->table->columns[index];

    search->twins[index] = column != search->target && column->type == GR_COLUMN_NUMBER &&
                           column->summary.min < column->summary.max &&
                           are_twins(column, search->target);
    return TRUE;
}

static gboolean warn_of_twins(const GrTable *table, const GrColumn *target, GPtrArray *warnings,
                              const GrJob *job, GError **error)
{
    g_autofree gboolean *twins = g_new(gboolean, table->n_columns);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    if (!gr_parallel_for(job, table->n_columns, test_column, &(Search){table, target, twins},
                         error))
        return FALSE;
    for (guint i = 0; i < table->n_columns; i++)
        if (twins[i])
            add_name(names, table->columns[i]);
    warn_of(
        warnings, names,
        ngettext("%s nearly equals the target, apart from its scale. Leave it out of the inputs "
                 "unless it is known before the target is.",
                 "%s nearly equal the target, apart from their scale. Leave them out of the "
                 "inputs unless they are known before the target is.",
                 names->len));
    return TRUE;
}

GPtrArray *gr_table_warnings(const GrTable *table, const GrColumn *target, const GrJob *job,
                             GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);

    if (target && target->type == GR_COLUMN_NUMBER &&
        !warn_of_twins(table, target, warnings, job, error))
        return NULL;
    warn_of_idle_columns(table, warnings);
    return warn_of_duplicates(table, warnings, job, error) ? g_steal_pointer(&warnings) : NULL;
}
