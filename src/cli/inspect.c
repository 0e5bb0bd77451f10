#include "cli/inspect.h"

#include "analysis/sheet.h"
#include "table/prepare/roles.h"
#include "table/warnings.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

static void add_value(GrSheet *sheet, const GrColumn *column, double value)
{
    if (column->type == GR_COLUMN_TIME && !isnan(value)) {
        g_autofree char *text = gr_column_value_text(column, value);
        gr_sheet_text(sheet, text);
    } else {
        gr_sheet_number(sheet, column->levels ? NAN : value);
    }
}

static GrTable *describe_columns(const GrTable *table)
{
    static const GrChoice types[] = {
        [GR_COLUMN_NUMBER] = {"number", N_("number")},
        [GR_COLUMN_CATEGORY] = {"category", N_("category")},
        [GR_COLUMN_TIME] = {"time", N_("time")},
        [GR_COLUMN_TEXT] = {"text", N_("text")},
    };
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("name", N_("Name")),     GR_TEXT_HEADING("type", N_("Type")),
        GR_EXACT_HEADING("count", N_("Values")), GR_EXACT_HEADING("missing", N_("Missing")),
        GR_MIXED_HEADING("min", N_("Least")),    GR_MIXED_HEADING("max", N_("Greatest")),
        GR_MIXED_HEADING("mean", N_("Mean")),    {0},
    };
    GrSheet *sheet = gr_sheet_new(headings);

    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        gr_sheet_text(sheet, column->name);
        gr_sheet_choice(sheet, &types[column->type]);
        gr_sheet_number(sheet, column->summary.count);
        gr_sheet_number(sheet, column->summary.missing);
        add_value(sheet, column, column->summary.min);
        add_value(sheet, column, column->summary.max);
        add_value(sheet, column, column->summary.mean);
    }
    return gr_sheet_finish(sheet);
}

gboolean gr_inspect(const GrDocument *document, GrPrintout *printout, GError **error)
{
    if (document->unreadable) {
        g_propagate_error(error, g_error_copy(document->unreadable));
        return FALSE;
    }

    const GrImport *import = document->import;
    const guint n_rows = import->table->n_rows;
    g_autofree char *size =
        g_strdup_printf(ngettext("The table has %s row.", "The table has %s rows.", n_rows),
                        gr_text_count(n_rows).text);

    g_autoptr(GPtrArray) warnings =
        gr_table_warnings(import->table, gr_roles_target(import->table, NULL, NULL), NULL, error);

    if (!warnings)
        return FALSE;
    /* CSV has no place for sentences, and a doubtful guess must not pass for a fact. */
    for (guint i = 0; printout->wanted && !printout->json && i < import->doubts->len; i++)
        fprintf(stderr, "granary-cli: %s\n", (const char *)import->doubts->pdata[i]);
    gr_printout_add_settings(printout, "", import->found, gr_recipe_groups);
    gr_printout_add_sentences(printout, (GrTexts){(const char **)&size, 1});
    gr_printout_add_sentences(printout, gr_texts_of(import->notes));
    gr_printout_add_sentences(printout, gr_texts_of(warnings));
    if (gr_printout_wants(printout, "columns", TRUE))
        gr_printout_add_table(printout, "columns", _("Columns"), describe_columns(import->table));
    if (import->skipped && gr_printout_wants(printout, "skipped", FALSE))
        gr_printout_add_table(printout, "skipped", _("Skipped lines"),
                              gr_table_ref(import->skipped));
    if (import->unread && gr_printout_wants(printout, "unread", FALSE))
        gr_printout_add_table(printout, "unread", _("Unread cells"), gr_table_ref(import->unread));
    return TRUE;
}

const GrAnalysis gr_inspect_command = {
    .id = "inspect",
    .question = N_("How were the file’s columns read?"),
    .groups = (const GrParamGroup *const[]){NULL},
};
