#include "analysis/predict/cases.h"

#include "analysis/predict/known.h"
#include "analysis/predict/options.h"
#include "analysis/predict/predictor.h"
#include "analysis/sheet.h"
#include "base/error.h"
#include "model/trees/distance.h"
#include "table/import.h"
#include "table/read/cell.h"

#include <glib/gi18n.h>
#include <math.h>

#define SIMILAR_ROWS 5

static gboolean find_predictor(const GrReport *report, GrPredictor *predictor, GError **error)
{
    return gr_predictor_unpack(gr_record_get_record(report->result, "predictor"), predictor, error);
}

static GPtrArray *columns_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);
}

static GrTable *table_of(const GPtrArray *columns)
{
    return gr_table_new((GrColumn **)columns->pdata, columns->len);
}

static void add_columns(GPtrArray *columns, const GrTable *table)
{
    for (guint i = 0; i < table->n_columns; i++)
        g_ptr_array_add(columns, gr_column_ref(table->columns[i]));
}

/* Our keys are what scripts look for, so a column of the user's that has one gives way. */
static void add_beside(GPtrArray *columns, const GrTable *theirs, const GrTable *ours)
{
    g_autoptr(GPtrArray) our_ids = gr_table_ids(ours);
    g_autoptr(GPtrArray) their_ids = gr_table_ids(theirs);

    for (guint i = 0; i < theirs->n_columns; i++) {
        const GrColumn *own = theirs->columns[i];
        GrColumn *column = gr_column_relabel(own, own->name, own->unit);
        const gboolean clashes = gr_texts_contain(gr_texts_of(our_ids), own->id);

        for (guint n = 2; clashes && gr_texts_contain(gr_texts_of(their_ids), column->id); n++) {
            g_free(column->id);
            column->id = g_strdup_printf("%s (%u)", own->id, n);
        }
        g_ptr_array_add(columns, column);
    }
}

GrTable *gr_cases_of_file(const GrReport *report, GError **error)
{
    const GrPredictOptions options = gr_predict_options(report->settings);
    GrPredictor predictor;

    if (!find_predictor(report, &predictor, error))
        return NULL;

    g_autoptr(GrTable) known = gr_known_table(predictor.inputs, FALSE, error);
    g_autoptr(GrTable) cases = known ? gr_import_like(options.apply, known, NULL, error) : NULL;
    if (!cases)
        return NULL;

    g_autoptr(GrTable) answers = gr_predictor_apply(&predictor, cases, options.band, error);
    if (!answers) {
        g_prefix_error(error, _("In “%s”: "), gr_record_get(options.apply, "name").text);
        return NULL;
    }

    g_autoptr(GPtrArray) columns = columns_new();
    add_beside(columns, cases, answers);
    add_columns(columns, answers);
    return table_of(columns);
}

gboolean gr_case_is_possible(const GrReport *report)
{
    GrPredictor predictor;
    return find_predictor(report, &predictor, NULL);
}

GrTable *gr_case_inputs(const GrReport *report)
{
    GrPredictor predictor;
    return find_predictor(report, &predictor, NULL) ? gr_known_table(predictor.inputs, FALSE, NULL)
                                                    : NULL;
}

/* The value in an entry NAME=VALUE, or NULL. A name may itself hold an equals sign. */
static const char *value_for(const char *entry, const char *name)
{
    return g_str_has_prefix(entry, name) && entry[strlen(name)] == '=' ? entry + strlen(name) + 1
                                                                       : NULL;
}

const char *gr_case_get(const GrRecord *settings, const GrColumn *input)
{
    const GrTexts typed = gr_record_get(settings, "case").texts;

    for (gsize i = typed.n; i-- > 0;) {
        const char *value = value_for(typed.at[i], input->id);
        if (value)
            return value;
    }
    return NULL;
}

void gr_case_set(GrRecord **settings, const GrColumn *input, const char *text)
{
    g_autofree char *entry = g_strconcat(input->id, "=", text, NULL);

    for (const char *before; (before = gr_case_get(*settings, input));) {
        g_autofree char *old = g_strconcat(input->id, "=", before, NULL);
        gr_settings_set_listed(settings, "case", old, FALSE);
    }
    if (*text)
        gr_settings_set_listed(settings, "case", entry, TRUE);
}

/* As in a file, a column that is no input is passed over; but a misspelt one must not be. */
static gboolean check_names(GrTexts typed, GrTexts columns, GError **error)
{
    for (gsize i = 0; i < typed.n; i++) {
        gboolean known = FALSE;
        for (gsize j = 0; !known && j < columns.n; j++)
            known = value_for(typed.at[i], columns.at[j]) != NULL;
        if (!known)
            return gr_fail(error, GR_ERROR_DATA,
                           _("“%s” names no column. Give each input of the case as COLUMN=VALUE."),
                           typed.at[i]);
    }
    return TRUE;
}

/* A number is read as the window shows numbers if it can be, and a date as the table has them. */
static gboolean read_value(const GrColumn *input, const char *text, double *value, GError **error)
{
    const gboolean is_number = input->type == GR_COLUMN_NUMBER;
    const GrSpelling *spellings = is_number
                                      ? (const GrSpelling[]){GR_SPELLING_POINT, GR_SPELLING_COMMA}
                                      : (const GrSpelling[]){input->spelling, GR_SPELLING_YMD};
    GrCell cell;
    const GrCellKind kind = gr_cell_read(text, &cell);

    if (kind == GR_CELL_GAP)
        return TRUE;
    for (guint i = 0; kind == GR_CELL_VALUE && i < 2; i++) {
        if (cell.spellings & GR_SPELLING_BIT(spellings[i])) {
            *value = cell.values[spellings[i]];
            return TRUE;
        }
    }
    return gr_fail(error, GR_ERROR_DATA,
                   is_number ? _("“%s” needs a number, not “%s”.")
                   : input->format == GR_FORMAT_CLOCK
                       ? _("“%s” needs a time of day such as 14:30, not “%s”.")
                       : _("“%s” needs a date such as 2024-01-31 or 2024-01-31 14:30, not “%s”."),
                   input->name, text);
}

static GrColumn *read_input(const GrColumn *input, const char *typed, GError **error)
{
    g_autofree char *text = gr_cell_tidy(typed ? typed : "");
    double value = input->levels && *text ? 0 : NAN;

    if (!input->levels && !read_value(input, text, &value, error))
        return NULL;
    return gr_column_new(input->id, input->type, 1, g_memdup2(&value, sizeof value),
                         input->levels ? g_strdupv((char *[]){text, NULL}) : NULL);
}

static GrTable *read_case(const GrReport *report, GrPredictor *predictor, GError **error)
{
    if (!find_predictor(report, predictor, error) ||
        !check_names(gr_predict_options(report->settings).typed, predictor->columns, error))
        return NULL;

    g_autoptr(GrTable) known = gr_known_table(predictor->inputs, FALSE, error);
    g_autoptr(GPtrArray) columns = columns_new();
    for (guint i = 0; known && i < known->n_columns; i++) {
        const GrColumn *input = known->columns[i];
        GrColumn *column = read_input(input, gr_case_get(report->settings, input), error);
        if (!column)
            return NULL;
        g_ptr_array_add(columns, column);
    }
    return known ? table_of(columns) : NULL;
}

GrTable *gr_case_predict(const GrReport *report, GError **error)
{
    GrPredictor predictor;
    g_autoptr(GrTable) typed = read_case(report, &predictor, error);

    return typed ? gr_predictor_apply(&predictor, typed, gr_predict_options(report->settings).band,
                                      error)
                 : NULL;
}

static gboolean find_nearest(const GrPredictor *predictor, const GrTable *kept,
                             const GrTable *typed, guint k, GrNeighbour *nearest, GError **error)
{
    g_autoptr(GrFeatures) rows = gr_encoder_apply(predictor->encoder, kept, NULL, error);
    g_autoptr(GrFeatures) row =
        rows ? gr_encoder_apply(predictor->encoder, typed, NULL, error) : NULL;
    g_autofree guint *all = g_new(guint, kept->n_rows);
    GrGranules granules;

    if (!row)
        return FALSE;
    for (guint i = 0; i < kept->n_rows; i++)
        all[i] = i;

    const GrDataset data = {rows->n_rows, rows->n_features, rows->kinds, rows->values,
                            kept->columns[0]->values};
    g_autoptr(GrRecord) learnt =
        gr_granules_learn(&(GrTraining){&data, {all, kept->n_rows}}, 0, error);
    if (!learnt || !gr_granules_unpack(learnt, data.n_features, &granules, error))
        return FALSE;
    gr_granules_nearest(&granules, (GrPoints){rows->values, rows->n_rows, rows->n_features},
                        row->values, k, nearest);
    return TRUE;
}

/* The target, and then the inputs. */
static GrTable *kept_rows(const GrPredictor *predictor, GError **error)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new();

    g_ptr_array_add(records, predictor->target);
    for (gsize i = 0; i < predictor->inputs.n; i++)
        g_ptr_array_add(records, predictor->inputs.at[i]);

    g_autoptr(GrTable) kept = gr_known_table(gr_records_of(records), TRUE, error);
    return kept && gr_record_require(kept->n_rows > 0 && kept->n_rows == predictor->numbers.n,
                                     error)
               ? g_steal_pointer(&kept)
               : NULL;
}

GrTable *gr_case_similar_rows(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_EXACT_HEADING("row", N_("Row")),
        GR_ESTIMATE_HEADING("distance", N_("Distance")),
        {0},
    };
    GrPredictor predictor;
    GrNeighbour nearest[SIMILAR_ROWS];
    guint rows[SIMILAR_ROWS];
    g_autoptr(GrTable) typed = read_case(report, &predictor, error);
    g_autoptr(GrTable) kept = typed ? kept_rows(&predictor, error) : NULL;
    const guint k = kept ? MIN(kept->n_rows, SIMILAR_ROWS) : 0;

    if (!kept || !find_nearest(&predictor, kept, typed, k, nearest, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (guint i = 0; i < k; i++) {
        rows[i] = nearest[i].point;
        gr_sheet_number(sheet, predictor.numbers.at[rows[i]]);
        gr_sheet_number(sheet, nearest[i].distance);
    }

    g_autoptr(GrTable) ours = gr_sheet_finish(sheet);
    g_autoptr(GPtrArray) selected = columns_new();
    for (guint i = 0; i < kept->n_columns; i++)
        g_ptr_array_add(selected, gr_column_select(kept->columns[i], (GrIndices){rows, k}));

    g_autoptr(GrTable) theirs = table_of(selected);
    g_autoptr(GPtrArray) columns = columns_new();
    add_columns(columns, ours);
    add_beside(columns, theirs, ours);
    return table_of(columns);
}
