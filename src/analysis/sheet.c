#include "analysis/sheet.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GArray *values;
    GHashTable *codes; /* of the levels, which own the keys */
    GPtrArray *levels, *level_names;
} Cells;

struct GrSheet {
    const GrHeading *headings;
    guint n_columns, next;
    Cells columns[];
};

GrSheet *gr_sheet_new(const GrHeading *headings)
{
    guint n_columns = 0;
    while (headings[n_columns].key)
        n_columns++;

    GrSheet *sheet = g_malloc0(sizeof(GrSheet) + n_columns * sizeof(Cells));
    sheet->headings = headings;
    sheet->n_columns = n_columns;
    for (guint i = 0; i < n_columns; i++)
        sheet->columns[i] = (Cells){g_array_new(FALSE, FALSE, sizeof(double)),
                                    g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(),
                                    g_ptr_array_new()};
    return sheet;
}

static void add_value(GrSheet *sheet, double value)
{
    g_array_append_val(sheet->columns[sheet->next].values, value);
    sheet->next = (sheet->next + 1) % sheet->n_columns;
}

void gr_sheet_named(GrSheet *sheet, const char *text, const char *name)
{
    const Cells *cells = &sheet->columns[sheet->next];
    gpointer code = NULL;

    if (!g_hash_table_lookup_extended(cells->codes, text, NULL, &code)) {
        char *copy = g_strdup(text);
        code = GUINT_TO_POINTER(cells->levels->len);
        g_hash_table_insert(cells->codes, copy, code);
        g_ptr_array_add(cells->levels, copy);
        g_ptr_array_add(cells->level_names, g_strdup(name));
    }
    add_value(sheet, GPOINTER_TO_UINT(code));
}

void gr_sheet_number(GrSheet *sheet, double number)
{
    if (isfinite(number) && sheet->headings[sheet->next].type == GR_COLUMN_CATEGORY)
        gr_sheet_named(sheet, gr_text_exact(number).text, gr_text_number(number, 6).text);
    else
        add_value(sheet, isfinite(number) ? number : NAN);
}

void gr_sheet_text(GrSheet *sheet, const char *text)
{
    if (text)
        gr_sheet_named(sheet, text, text);
    else
        add_value(sheet, NAN);
}

void gr_sheet_choice(GrSheet *sheet, const GrChoice *choice)
{
    gr_sheet_named(sheet, choice->id, _(choice->label));
}

static GStrv finish_texts(GPtrArray *texts, gboolean wanted)
{
    g_ptr_array_add(texts, NULL);
    return (GStrv)g_ptr_array_free(texts, !wanted);
}

static GrColumn *finish_column(const GrHeading *heading, const Cells *cells)
{
    const gboolean has_levels = heading->type == GR_COLUMN_CATEGORY;
    const guint n_rows = cells->values->len;
    GrColumn *column = gr_column_new(heading->key, heading->type, n_rows,
                                     (double *)g_array_free(cells->values, FALSE),
                                     finish_texts(cells->levels, has_levels));

    g_hash_table_unref(cells->codes);
    g_free(column->name);
    column->name = g_strdup(_(heading->label));
    column->format = heading->format;
    column->level_names = finish_texts(cells->level_names, has_levels);
    return column;
}

GrTable *gr_sheet_finish(GrSheet *sheet)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);

    g_assert(sheet->next == 0);
    for (guint i = 0; i < sheet->n_columns; i++)
        g_ptr_array_add(columns, finish_column(&sheet->headings[i], &sheet->columns[i]));
    g_free(sheet);
    return gr_table_new((GrColumn **)columns->pdata, columns->len);
}
