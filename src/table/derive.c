#include "table/derive.h"

#include "base/error.h"
#include "base/pages.h"
#include "table/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct {
    const char *sign, *shown;
} operations[] = {
    [GR_OPERATION_PRODUCT] = {"*", "×"},
    [GR_OPERATION_RATIO] = {"/", "/"},
    [GR_OPERATION_DIFFERENCE] = {"-", "−"},
};

void gr_recipe_derive(GrRecord **recipe, const GrColumn *a, GrOperation operation,
                      const GrColumn *b)
{
    g_autofree char *formula = g_strjoin(" ", a->id, operations[operation].sign, b->id, NULL);

    if (!gr_texts_contain(gr_recipe_list(*recipe, "derive"), formula))
        gr_settings_set_listed(recipe, "derive", formula, TRUE);
}

static char *operand_name(const GrColumn *column)
{
    return column->formula ? g_strdup_printf("(%s)", column->id) : g_strdup(column->id);
}

static GrColumn *combine(const GrColumn *a, GrOperation operation, const GrColumn *b)
{
    g_autofree char *first = operand_name(a);
    g_autofree char *second = operand_name(b);
    g_autofree char *id = g_strjoin(" ", first, operations[operation].shown, second, NULL);
    double *values = gr_pages_new(a->n_rows * sizeof(double));

    for (guint row = 0; row < a->n_rows; row++) {
        const double x = a->values[row], y = b->values[row];
        const double value = operation == GR_OPERATION_PRODUCT ? x * y
                             : operation == GR_OPERATION_RATIO ? x / y
                                                               : x - y;
        values[row] = isfinite(value) ? value : NAN;
    }
    return gr_column_new(id, GR_COLUMN_NUMBER, a->n_rows, values, NULL);
}

/* Names may hold signs too, so each is tried until there is a column on either side. */
static gboolean parse(const char *formula, GrTexts ids, int columns[2], GrOperation *operation)
{
    for (const char *at = formula; *at; at++) {
        for (*operation = 0; *operation < G_N_ELEMENTS(operations); ++*operation) {
            if (*at != *operations[*operation].sign)
                continue;
            g_autofree char *left = g_strndup(formula, at - formula);
            columns[0] = gr_recipe_find_column(left, ids);
            columns[1] = gr_recipe_find_column(at + 1, ids);
            if (columns[0] >= 0 && columns[1] >= 0)
                return TRUE;
        }
    }
    return FALSE;
}

GrColumn *gr_column_derive(const GrTable *table, const char *formula, GError **error)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(table);
    GrOperation operation = GR_OPERATION_PRODUCT;
    int columns[2];

    if (!parse(formula, gr_texts_of(ids), columns, &operation)) {
        gr_recipe_fail_unmatched("derive", formula, gr_texts_of(ids), error);
        return NULL;
    }

    const GrColumn *a = table->columns[columns[0]], *b = table->columns[columns[1]];
    if (a->type != GR_COLUMN_NUMBER || b->type != GR_COLUMN_NUMBER) {
        g_set_error(error, GR_ERROR, GR_ERROR_DATA, _("“%s” needs two columns of numbers."),
                    formula);
        return NULL;
    }
    GrColumn *column = combine(a, operation, b);
    column->formula = g_strdup(formula);
    return column;
}
