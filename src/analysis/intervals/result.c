#include "analysis/intervals/result.h"

const GrField gr_class_input_fields[] = {
    GR_FIELD(GrClassInput, id),     GR_FIELD(GrClassInput, name),
    GR_FIELD(GrClassInput, unit),   GR_FIELD(GrClassInput, formula),
    GR_FIELD(GrClassInput, type),   GR_FIELD(GrClassInput, format),
    GR_FIELD(GrClassInput, levels), GR_FIELD(GrClassInput, codes),
    GR_FIELD(GrClassInput, values), {0},
};

const GrField gr_class_finding_fields[] = {
    GR_FIELD(GrClassFinding, kind),
    GR_FIELD(GrClassFinding, first),
    GR_FIELD(GrClassFinding, second),
    GR_FIELD(GrClassFinding, shape),
    GR_FIELD(GrClassFinding, chance),

    GR_FIELD(GrClassFinding, p_value),
    GR_FIELD(GrClassFinding, accuracy),
    GR_FIELD(GrClassFinding, parent_accuracy),
    {0},
};

const GrField gr_class_contrast_fields[] = {
    GR_FIELD(GrClassContrast, positive),
    GR_FIELD(GrClassContrast, features),
    GR_FIELD(GrClassContrast, latent),
    GR_FIELD(GrClassContrast, best_feature_accuracy),
    GR_FIELD(GrClassContrast, best_pair_accuracy),
    {0},
};

const GrField gr_class_result_fields[] = {
    GR_FIELD(GrClassResult, facts),      GR_FIELD(GrClassResult, classes),
    GR_FIELD(GrClassResult, sizes),      GR_FIELD(GrClassResult, row_classes),
    GR_FIELD(GrClassResult, drawn_rows), GR_FIELD(GrClassResult, inputs),
    GR_FIELD(GrClassResult, contrasts),  GR_FIELD(GrClassResult, estimates),
    GR_FIELD(GrClassResult, multiways),  GR_FIELD(GrClassResult, estimate_accuracy),
    GR_FIELD(GrClassResult, n_sampled),  GR_FIELD(GrClassResult, n_pairs_tried),
    GR_FIELD(GrClassResult, n_unpaired), {0},
};

GrRecord *gr_class_input_pack(const GrColumn *column, GrTexts levels, GrReals values)
{
    const GrReals codes = {column->codes, G_N_ELEMENTS(column->codes)};

    return gr_record_pack(gr_class_input_fields,
                          &(GrClassInput){column->id, column->name, column->unit, column->formula,
                                          column->type, column->format, levels, codes, values});
}

GrColumn *gr_class_input_column(const GrClassInput *input)
{
    GStrv levels = input->levels.n > 0 ? g_new0(char *, input->levels.n + 1) : NULL;

    for (gsize i = 0; i < input->levels.n; i++)
        levels[i] = g_strdup(input->levels.at[i]);

    GrColumn *column = gr_column_new(input->id, input->type, 0, NULL, levels);
    g_free(column->name);
    column->name = g_strdup(input->name);
    column->unit = *input->unit ? g_strdup(input->unit) : NULL;
    column->formula = *input->formula ? g_strdup(input->formula) : NULL;
    column->format = input->format;
    for (gsize i = 0; i < MIN(input->codes.n, G_N_ELEMENTS(column->codes)); i++)
        column->codes[i] = input->codes.at[i];
    return column;
}
