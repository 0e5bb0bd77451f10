#include "document/export/figures.h"

#include "figure/edit.h"
#include "figure/export.h"

#include <glib/gi18n.h>

#define SIZE_KEY "size" /* among a figure's edits */

static const char *const size_keys[] = {"width", "height"};

static const GrField composition_fields[] = {
    GR_FIELD(GrComposition, parts), GR_FIELD(GrComposition, columns), {0}};

static GrValue unless_empty(const GrRecord *record)
{
    return gr_record_size(record) > 0 ? GR_RECORD((GrRecord *)record) : GR_NO_VALUE;
}

const GrRecord *gr_document_edits(const GrDocument *document, GrFigureName name)
{
    return gr_record_get_record(gr_record_get_record(document->parts[GR_PART_EDITS], name.page),
                                name.id);
}

GrDocument *gr_document_with_edits(const GrDocument *document, GrFigureName name,
                                   const GrRecord *edits)
{
    const GrRecord *before = document->parts[GR_PART_EDITS];
    g_autoptr(GrRecord) page =
        gr_record_with(gr_record_get_record(before, name.page), name.id, unless_empty(edits));
    g_autoptr(GrRecord) all = gr_record_with(before, name.page, unless_empty(page));

    return gr_document_with_part(document, GR_PART_EDITS, all);
}

void gr_document_edit_report(const GrDocument *document, const GrAnalysis *analysis,
                             GrReport *report)
{
    for (guint i = 0; i < report->figures->len; i++) {
        g_autoptr(GrFigure) figure = report->figures->pdata[i];
        report->figures->pdata[i] = gr_figure_edit(
            figure, gr_document_edits(document, (GrFigureName){analysis->id, figure->id}));
    }
}

GrRecord *gr_document_export_settings(const GrDocument *document, GrFigureName name)
{
    const GrRecord *size = gr_record_get_record(gr_document_edits(document, name), SIZE_KEY);
    GrRecord *settings = gr_record_new();

    for (const GrParam *param = gr_export_params.params; param->key; param++) {
        const GrValue common = gr_record_get(document->parts[GR_PART_EXPORT], param->key);
        const GrValue value = common.type ? common : gr_record_get(size, param->key);
        if (gr_param_check(param, value, NULL))
            gr_record_put(&settings, param->key, value);
    }
    return settings;
}

GrDocument *gr_document_with_export_settings(const GrDocument *document, GrFigureName name,
                                             const GrRecord *settings)
{
    g_autoptr(GrRecord) common = gr_record_ref(settings);
    g_autoptr(GrRecord) size = gr_record_new();

    for (gsize i = 0; i < G_N_ELEMENTS(size_keys); i++) {
        gr_record_put(&size, size_keys[i], gr_record_get(settings, size_keys[i]));
        gr_record_put(&common, size_keys[i], GR_NO_VALUE);
    }

    g_autoptr(GrRecord) edits =
        gr_record_with(gr_document_edits(document, name), SIZE_KEY, unless_empty(size));
    g_autoptr(GrDocument) sized = gr_document_with_edits(document, name, edits);
    return gr_document_with_part(sized, GR_PART_EXPORT, common);
}

char *gr_composition_part(GrFigureName name)
{
    return g_strconcat(name.page, "/", name.id, NULL);
}

GrComposition gr_document_composition(const GrDocument *document)
{
    const GrRecord *record =
        gr_record_get_record(gr_document_edits(document, GR_COMPOSED), "composition");
    GrComposition composition;

    return gr_record_unpack(record, composition_fields, &composition, NULL) ? composition
                                                                            : (GrComposition){0};
}

GrDocument *gr_document_with_composition(const GrDocument *document, GrComposition composition)
{
    g_autoptr(GrRecord) packed = gr_record_pack(composition_fields, &composition);
    g_autoptr(GrRecord) edits =
        gr_record_with(gr_document_edits(document, GR_COMPOSED), "composition", GR_RECORD(packed));

    return gr_document_with_edits(document, GR_COMPOSED, edits);
}

static const GrFigure *find_part(const GPtrArray *reports, const char *part)
{
    for (guint i = 0; i < reports->len; i++) {
        g_autofree char *prefix = gr_composition_part((GrFigureName){gr_analyses[i]->id, ""});
        if (reports->pdata[i] && g_str_has_prefix(part, prefix))
            return gr_report_find_figure(reports->pdata[i], part + strlen(prefix));
    }
    return NULL;
}

GrFigure *gr_document_compose(const GrDocument *document, const GPtrArray *reports)
{
    const GrComposition composition = gr_document_composition(document);
    g_autoptr(GrFigure) figure = gr_figure_new(
        &(GrFigure){GR_COMPOSED.id, _("Composed figure"), .columns = composition.columns});

    for (gsize i = 0; i < composition.parts.n; i++) {
        const GrFigure *part = find_part(reports, composition.parts.at[i]);
        if (part)
            gr_figure_add_part(figure, part);
    }
    return figure->parts->len > 0 ? g_steal_pointer(&figure) : NULL;
}
