#include "analysis/predict/known.h"

#include <math.h>

typedef struct {
    const char *id, *name, *unit;
    GrColumnType type;
    GrColumnFormat format;
    GrSpelling spelling;
    GrReals codes;
    GrTexts levels;
    double least, most;
    GrReals values;
} Known;

static const GrField known_fields[] = {
    GR_FIELD(Known, id),    GR_FIELD(Known, name),   GR_FIELD(Known, unit),
    GR_FIELD(Known, type),  GR_FIELD(Known, format), GR_FIELD(Known, spelling),
    GR_FIELD(Known, codes), GR_FIELD(Known, levels), GR_FIELD(Known, least),
    GR_FIELD(Known, most),  GR_FIELD(Known, values), {0}};

GrRecord *gr_known_column_pack(const GrColumn *column, GrIndices rows, GrIndices kept)
{
    g_autofree double *values = g_new(double, kept.n);
    Known known = {column->id,
                   column->name,
                   column->unit,
                   column->type,
                   column->format,
                   column->spelling,
                   {column->codes, G_N_ELEMENTS(column->codes)},
                   {(const char **)column->levels, column->n_levels},
                   NAN,
                   NAN,
                   {values, kept.n}};

    for (gsize i = 0; i < rows.n; i++) {
        known.least = fmin(known.least, column->values[rows.at[i]]);
        known.most = fmax(known.most, column->values[rows.at[i]]);
    }
    for (gsize i = 0; i < kept.n; i++)
        values[i] = column->values[kept.at[i]];
    return gr_record_pack(known_fields, &known);
}

static gboolean has_levels(const Known *known)
{
    return known->type == GR_COLUMN_CATEGORY || known->type == GR_COLUMN_TEXT;
}

static gboolean is_sound(const Known *known, gsize n_rows)
{
    gboolean sound = known->type <= GR_COLUMN_TEXT && known->format <= GR_FORMAT_CLOCK &&
                     known->spelling < GR_N_SPELLINGS && known->codes.n == 2 &&
                     known->values.n >= n_rows;

    for (gsize row = 0; sound && row < n_rows; row++) {
        const double value = known->values.at[row];
        sound = isnan(value) ||
                (has_levels(known) ? value >= 0 && value < known->levels.n : isfinite(value));
    }
    return sound;
}

static GrColumn *restore_column(const GrRecord *record, gsize n_rows, GError **error)
{
    Known known;

    if (!gr_record_unpack(record, known_fields, &known, error) ||
        !gr_record_require(is_sound(&known, n_rows), error))
        return NULL;

    g_autoptr(GStrvBuilder) levels = g_strv_builder_new();
    for (gsize i = 0; i < known.levels.n; i++)
        g_strv_builder_add(levels, known.levels.at[i]);

    GrColumn *column = gr_column_new(known.id, known.type, n_rows,
                                     g_memdup2(known.values.at, n_rows * sizeof(double)),
                                     has_levels(&known) ? g_strv_builder_end(levels) : NULL);
    g_free(column->name);
    column->name = g_strdup(known.name);
    column->unit = *known.unit ? g_strdup(known.unit) : NULL;
    column->format = known.format;
    column->spelling = known.spelling;
    memcpy(column->codes, known.codes.at, sizeof column->codes);
    column->summary.min = known.least;
    column->summary.max = known.most;
    return column;
}

GrTable *gr_known_table(GrRecords columns, gboolean with_rows, GError **error)
{
    g_autoptr(GPtrArray) restored = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);
    Known first;

    if (!gr_record_require(columns.n > 0, error) ||
        !gr_record_unpack(columns.at[0], known_fields, &first, error))
        return NULL;
    for (gsize i = 0; i < columns.n; i++) {
        GrColumn *column = restore_column(columns.at[i], with_rows ? first.values.n : 0, error);
        if (!column)
            return NULL;
        g_ptr_array_add(restored, column);
    }
    return gr_table_new((GrColumn **)restored->pdata, restored->len);
}
