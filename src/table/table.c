#include "table/table.h"

#include "base/error.h"

#include <glib/gi18n.h>

GrTable *gr_table_new(GrColumn *const *columns, guint n_columns)
{
    GrTable *table = g_atomic_rc_box_new(GrTable);

    *table = (GrTable){columns[0]->n_rows, n_columns, g_new(GrColumn *, n_columns)};
    for (guint i = 0; i < n_columns; i++) {
        g_assert(columns[i]->n_rows == table->n_rows);
        table->columns[i] = gr_column_ref(columns[i]);
    }
    return table;
}

GrTable *gr_table_ref(const GrTable *table)
{
    return g_atomic_rc_box_acquire((GrTable *)table);
}

static void table_clear(gpointer data)
{
    GrTable *table = data;
    for (guint i = 0; i < table->n_columns; i++)
        gr_column_unref(table->columns[i]);
    g_free(table->columns);
}

void gr_table_unref(GrTable *table)
{
    g_atomic_rc_box_release_full(table, table_clear);
}

GPtrArray *gr_table_ids(const GrTable *table)
{
    GPtrArray *ids = g_ptr_array_sized_new(table->n_columns);
    for (guint i = 0; i < table->n_columns; i++)
        g_ptr_array_add(ids, table->columns[i]->id);
    return ids;
}

const GrColumn *gr_table_find(const GrTable *table, const char *name, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    guint64 number = 0;

    for (guint i = 0; i < table->n_columns; i++)
        if (g_str_equal(table->columns[i]->id, trimmed))
            return table->columns[i];
    for (guint i = 0; i < table->n_columns; i++)
        if (g_str_equal(table->columns[i]->name, trimmed))
            return table->columns[i];
    if (g_ascii_string_to_unsigned(trimmed, 10, 1, table->n_columns, &number, NULL))
        return table->columns[number - 1];

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->n_columns; i++)
        g_ptr_array_add(names, g_strdup_printf(_("“%s”"), table->columns[i]->name));
    g_autofree char *list = gr_text_list(gr_texts_of(names), 12);
    g_set_error(error, GR_ERROR, GR_ERROR_DATA, _("There is no column “%s”. The table has %s."),
                trimmed, list);
    return NULL;
}
