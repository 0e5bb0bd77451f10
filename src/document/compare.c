#include "document/compare.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean are_near(double a, double b)
{
    return fabs(a - b) <= GR_SAME_WITHIN * fmax(fabs(a), fabs(b));
}

static gboolean same_cell(const GrColumn *stored, const GrColumn *fresh, guint row)
{
    const double a = stored->values[row];
    const double b = fresh->values[row];

    if (isnan(a) || isnan(b))
        return isnan(a) && isnan(b);
    if (!stored->levels)
        return stored->type == GR_COLUMN_TIME ? a == b : are_near(a, b);

    const char *text_a = stored->levels[(guint)a];
    const char *text_b = fresh->levels[(guint)b];
    return g_str_equal(text_a, text_b) ||
           (stored->format == GR_FORMAT_ESTIMATE && gr_text_is_number(text_a) &&
            gr_text_is_number(text_b) &&
            are_near(g_ascii_strtod(text_a, NULL), g_ascii_strtod(text_b, NULL)));
}

static char *exact_text(const GrColumn *column, guint row)
{
    return column->type == GR_COLUMN_NUMBER ? g_strdup(gr_text_number(column->values[row], 9).text)
                                            : gr_column_cell_text(column, row);
}

static void compare_columns(const char *table, const GrColumn *stored, const GrColumn *fresh,
                            GPtrArray *differences)
{
    guint n_different = 0;
    guint first = 0;

    for (guint row = stored->n_rows; row-- > 0;) {
        if (!same_cell(stored, fresh, row)) {
            n_different++;
            first = row;
        }
    }
    if (n_different == 0)
        return;

    g_autofree char *was = exact_text(stored, first);
    g_autofree char *now = exact_text(fresh, first);
    g_ptr_array_add(
        differences,
        g_strdup_printf(
            ngettext("In the table “%s”, “%s” differs in %u row: row %u was %s and is now %s.",
                     "In the table “%s”, “%s” differs in %u rows: row %u was %s and is now %s.",
                     n_different),
            table, stored->id, n_different, first + 1, was, now));
}

static gboolean same_shape(const GrTable *a, const GrTable *b)
{
    gboolean same = a->n_rows == b->n_rows && a->n_columns == b->n_columns;

    for (guint i = 0; same && i < a->n_columns; i++)
        same = g_str_equal(a->columns[i]->id, b->columns[i]->id) &&
               a->columns[i]->type == b->columns[i]->type;
    return same;
}

GPtrArray *gr_reports_compare(const GrReport *stored, const GrReport *fresh, GError **error)
{
    g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < stored->tables->len; i++) {
        const GrReportTable *entry = &g_array_index(stored->tables, GrReportTable, i);
        const GrReportTable *twin = gr_report_find_table(fresh, entry->id);
        g_autoptr(GrTable) before = entry->build(stored, error);
        g_autoptr(GrTable) after = before && twin ? twin->build(fresh, error) : NULL;

        if (!before || (twin && !after))
            return NULL;
        if (!after || !same_shape(before, after)) {
            g_ptr_array_add(
                differences,
                g_strdup_printf(_("The table “%s” has other rows or columns now."), entry->id));
            continue;
        }
        for (guint j = 0; j < before->n_columns; j++)
            if (!strstr(before->columns[j]->id, "seconds"))
                compare_columns(entry->id, before->columns[j], after->columns[j], differences);
    }
    return g_steal_pointer(&differences);
}
