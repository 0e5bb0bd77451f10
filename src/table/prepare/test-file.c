#include "table/prepare/test-file.h"

#include "table/import.h"
#include "table/prepare/encoder.h"

#include <glib/gi18n.h>
#include <math.h>

/* Gives the second column's values the first one's codes, and new codes to its new levels. */
static GStrv merge_levels(const GrColumn *first, const GrColumn *second, double *second_values)
{
    g_autofree guint *codes =
        gr_encoder_match_levels(second, (GrTexts){(const char **)first->levels, first->n_levels});
    g_autoptr(GStrvBuilder) levels = g_strv_builder_new();

    g_strv_builder_addv(levels, (const char **)first->levels);
    for (guint i = 0, n_levels = first->n_levels; i < second->n_levels; i++) {
        if (codes[i] == first->n_levels) {
            codes[i] = n_levels++;
            g_strv_builder_add(levels, second->levels[i]);
        }
    }
    for (guint row = 0; row < second->n_rows; row++)
        if (!isnan(second_values[row]))
            second_values[row] = codes[(guint)second_values[row]];
    return g_strv_builder_end(levels);
}

static GrColumn *join_columns(const GrColumn *first, const GrColumn *second)
{
    double *values = g_new(double, (gsize)first->n_rows + second->n_rows);

    memcpy(values, first->values, first->n_rows * sizeof(double));
    memcpy(values + first->n_rows, second->values, second->n_rows * sizeof(double));

    GStrv levels = first->levels ? merge_levels(first, second, values + first->n_rows) : NULL;
    return gr_column_new(first->id, first->type, first->n_rows + second->n_rows, values, levels);
}

GrTable *gr_test_file_append(const GrTable *table, const GrRecord *source, const GrJob *job,
                             GError **error)
{
    g_autoptr(GrTable) test = gr_import_like(source, table, job, error);
    g_autoptr(GPtrArray) joined = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);

    if (!test)
        return NULL;
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *own = table->columns[i];
        const GrColumn *other = gr_encoder_find_input(test, own->id, own->type, error);
        if (!other) {
            g_prefix_error(error, _("In the test file “%s”: "), gr_record_get(source, "name").text);
            return NULL;
        }
        g_ptr_array_add(joined, join_columns(own, other));
    }
    return gr_table_new((GrColumn **)joined->pdata, joined->len);
}
