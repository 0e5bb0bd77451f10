#include "table/warnings.h"

#include "base/pages.h"
#include "base/parallel.h"

#include <glib/gi18n.h>
#include <math.h>

/* Over at least so many rows, a correlation this strong means the same quantity over again. */
#define TWIN_CORRELATION 0.999
#define TWIN_ROWS 10

#define BLOCK_ROWS 1024

/* So many columns mostly tell the rows apart. */
#define TELLING_COLUMNS 3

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

/* Rows count as equal when their 64-bit hashes are. All threads add to it, with atomic steps. */
typedef struct {
    const GrTable *table;
    guint n_columns; /* the first so many are compared; unless they are all, one repeat ends it */
    guint64 *seen;
    gsize n_slots;
    int n_duplicates;
} Register;

/* Whether the hash was there already. */
static gboolean remember(const Register *rows, guint64 hash)
{
    for (gsize slot = first_slot(hash, rows->n_slots);;
         slot = slot + 1 == rows->n_slots ? 0 : slot + 1) {
        guint64 held = 0;
        if (__atomic_compare_exchange_n(&rows->seen[slot], &held, hash, FALSE, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED) ||
            held == hash)
            return held == hash;
    }
}

static void register_rows(gsize begin, gsize end, gpointer work)
{
    Register *rows = work;
    const gsize n = end - begin;
    guint64 hashes[BLOCK_ROWS] = {0};
    int n_duplicates = 0;

    if (rows->n_columns < rows->table->n_columns && g_atomic_int_get(&rows->n_duplicates) > 0)
        return;
    for (guint column = 0; column < rows->n_columns; column++) {
        const double *values = rows->table->columns[column]->values + begin;
        for (gsize i = 0; i < n; i++)
            hashes[i] = mix(hashes[i] + 1, values[i]);
    }
    for (gsize i = 0; i < n; i++)
        __builtin_prefetch(&rows->seen[first_slot(hashes[i], rows->n_slots)], 1);
    for (gsize i = 0; i < n; i++)
        n_duplicates += remember(rows, MAX(hashes[i], 1));
    g_atomic_int_add(&rows->n_duplicates, n_duplicates);
}

/* Not with a label of its own on each row. In a single column, repeats are no news. */
static gboolean may_repeat(const GrTable *table)
{
    for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i]->n_levels + MIN(table->columns[i]->summary.missing, 1) ==
            table->n_rows)
            return FALSE;
    return table->n_columns > 1;
}

/* Without the memory for it, there seem to be none. */
static gboolean count_repeats(const GrTable *table, guint n_columns, guint *count, const GrJob *job,
                              GError **error)
{
    const gsize n_slots = (gsize)table->n_rows + table->n_rows / 3 + 1;
    Register rows = {table, n_columns, gr_pages_try_new(n_slots * sizeof(guint64)), n_slots};
    const gboolean done = !rows.seen || gr_parallel_chunks(job, table->n_rows, BLOCK_ROWS,
                                                           register_rows, &rows, error);

    gr_pages_free(rows.seen);
    *count = rows.n_duplicates;
    return done;
}

static gboolean warn_of_duplicates(const GrTable *table, GPtrArray *warnings, const GrJob *job,
                                   GError **error)
{
    guint n_suspects = may_repeat(table), n_duplicates = 0;

    if (n_suspects > 0 && table->n_columns > 2 * TELLING_COLUMNS &&
        !count_repeats(table, TELLING_COLUMNS, &n_suspects, job, error))
        return FALSE;
    if (n_suspects > 0 && !count_repeats(table, table->n_columns, &n_duplicates, job, error))
        return FALSE;
    if (n_duplicates > 0)
        g_ptr_array_add(warnings, g_strdup_printf(ngettext("%s row repeats an earlier row exactly.",
                                                           "%s rows repeat an earlier row exactly.",
                                                           n_duplicates),
                                                  gr_text_count(n_duplicates).text));
    return TRUE;
}

typedef struct {
    double n, x, y, xx, yy, xy;
} Sums;

static void add_rows(Sums *sums, const GrColumn *a, const GrColumn *b, guint begin, guint end)
{
    Sums more = *sums;

    for (guint row = begin; row < end; row++) {
        const double x = a->values[row] - a->summary.mean, y = b->values[row] - b->summary.mean;
        if (!isnan(x + y))
            more = (Sums){more.n + 1,      more.x + x,      more.y + y,
                          more.xx + x * x, more.yy + y * y, more.xy + x * y};
    }
    *sums = more;
}

/* What a straight line leaves unexplained only grows with more rows. So the first rows mostly
 * settle it: they leave more than twins could, even if `b` varied as much as its range allows. */
static gboolean are_twins(const GrColumn *a, const GrColumn *b)
{
    const double half_range = (b->summary.max - b->summary.min) / 2;
    const double most_left =
        (1 - TWIN_CORRELATION * TWIN_CORRELATION) * b->summary.count * half_range * half_range;
    double correlation = NAN;
    Sums sums = {0};

    for (guint first = 0; first < a->n_rows; first += BLOCK_ROWS) {
        add_rows(&sums, a, b, first, MIN(first + BLOCK_ROWS, a->n_rows));
        const double variation = sums.yy - sums.y * sums.y / sums.n;
        const double spread = sqrt(sums.xx - sums.x * sums.x / sums.n) * sqrt(variation);
        correlation = spread > 0 ? (sums.xy - sums.x * sums.y / sums.n) / spread : NAN;
        if ((1 - correlation * correlation) * variation > most_left)
            return FALSE;
    }
    return sums.n >= TWIN_ROWS && fabs(correlation) > TWIN_CORRELATION;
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
