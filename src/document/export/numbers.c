#include "document/export/numbers.h"

#include "analysis/sheet.h"
#include "figure/hit.h"

#include <glib/gi18n.h>

enum {
    X,
    Y,
    LOW,
    HIGH,
    Z,
    N_FIELDS
};

/* One array of a layer, on the axis that gives it meaning. */
typedef struct {
    const double *values;
    gboolean present;
    GrAxis axis;
} Field;

typedef struct {
    char *panel_name;
    const GrLayer *layer;
    Field fields[N_FIELDS];
} Source;

static void source_clear(gpointer source)
{
    g_free(((Source *)source)->panel_name);
}

static Source source_of(const GrPanel *panel, const GrLayer *layer)
{
    const GrAxis spread = gr_layer_lies_down(layer) ? panel->x : panel->y;
    const double *arrays[] = {layer->x, layer->y, layer->low, layer->high, layer->z};
    const GrAxis axes[] = {panel->x, panel->y, spread, spread, {.title = layer->label}};
    Source source = {.layer = layer};

    for (int i = 0; i < N_FIELDS; i++)
        source.fields[i] =
            (Field){arrays[i], arrays[i] || (i == X && layer->kind == GR_LAYER_RADAR), axes[i]};
    return source;
}

static void add_sources(GArray *sources, const GrFigure *figure, gboolean is_part)
{
    const char *part_name = figure->title ? figure->title : figure->id;

    for (guint p = 0; p < figure->panels->len; p++) {
        const GrPanel *panel = figure->panels->pdata[p];
        const GrNumberText number = gr_text_count(p + 1);
        g_autofree char *untitled =
            g_strjoin(": ", number.text, figure->share_x ? NULL : panel->x.title, NULL);
        const char *own = panel->title ? panel->title : untitled;
        g_autofree char *name =
            is_part && part_name
                ? g_strjoin(": ", part_name, figure->panels->len > 1 ? own : NULL, NULL)
                : g_strdup(own);

        for (guint i = 0; i < panel->layers->len; i++) {
            Source source = source_of(panel, panel->layers->pdata[i]);
            source.panel_name = gr_figure_plain_text(name);
            g_array_append_val(sources, source);
        }
    }
}

static GrColumnType type_of(GrAxisScale scale)
{
    return scale == GR_SCALE_CATEGORY ? GR_COLUMN_CATEGORY
           : scale == GR_SCALE_TIME   ? GR_COLUMN_TIME
                                      : GR_COLUMN_NUMBER;
}

/* FALSE if no layer has the field. `title` becomes its axes' title, if they all have the same. */
static gboolean survey(const GArray *sources, int index, GrHeading *heading, const char **title)
{
    gboolean found = FALSE;

    for (guint i = 0; i < sources->len; i++) {
        const Field *field = &g_array_index(sources, Source, i).fields[index];
        const GrColumnType type = type_of(field->axis.scale);
        if (!field->present)
            continue;
        heading->type = !found || heading->type == type ? type : GR_COLUMN_CATEGORY;
        *title = !found || g_strcmp0(*title, field->axis.title) == 0 ? field->axis.title : NULL;
        found = TRUE;
    }
    return found;
}

static void add_cell(GrSheet *sheet, const GrHeading *heading, const Field *field, gsize row)
{
    const double value = field->values ? field->values[row] : field->present ? (double)row : NAN;
    const GrTexts names = field->axis.categories;

    if (field->axis.scale == GR_SCALE_CATEGORY && fabs(value - round(value)) < 0.5 &&
        value > -0.5 && value < names.n - 0.5) {
        g_autofree char *name = gr_figure_plain_text(names.at[(gsize)round(value)]);
        gr_sheet_text(sheet, name);
    } else if (field->axis.scale == GR_SCALE_TIME && heading->type != GR_COLUMN_TIME &&
               fabs(value) < 1e12) {
        gr_sheet_text(sheet, gr_time_text(value).text);
    } else {
        gr_sheet_number(sheet, value);
    }
}

static gboolean is_taken(const GrTable *table, const char *id)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(table);
    return gr_texts_contain(gr_texts_of(ids), id);
}

/* Puts an axis's title in place of "x" or "y". */
static void retitle(const GrTable *table, GrColumn *column, const char *title)
{
    g_autofree char *plain = gr_figure_plain_text(title);

    if (*plain && !is_taken(table, plain)) {
        g_free(column->id);
        g_free(column->name);
        column->id = g_strdup(plain);
        column->name = g_strdup(plain);
    }
}

GrTable *gr_figure_numbers(const GrFigure *figure)
{
    static const GrHeading usual[N_FIELDS] = {
        GR_ESTIMATE_HEADING("x", N_("x")),         GR_ESTIMATE_HEADING("y", N_("y")),
        GR_ESTIMATE_HEADING("low", N_("Low")),     GR_ESTIMATE_HEADING("high", N_("High")),
        GR_ESTIMATE_HEADING("value", N_("Value")),
    };
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    g_autoptr(GPtrArray) leaves = gr_figure_leaves(figure);
    const gboolean has_panels = figure->panels->len != 1;
    GrHeading headings[2 + N_FIELDS + 1] = {GR_TEXT_HEADING("panel", N_("Panel")),
                                            GR_TEXT_HEADING("series", N_("Series"))};
    const char *titles[N_FIELDS] = {NULL};
    int fields[N_FIELDS], n_fields = 0;

    g_array_set_clear_func(sources, source_clear);
    for (guint i = 0; i < leaves->len; i++)
        add_sources(sources, leaves->pdata[i], leaves->pdata[i] != figure);
    for (int i = 0; i < N_FIELDS; i++) {
        GrHeading heading = usual[i];
        if (survey(sources, i, &heading, &titles[i])) {
            headings[2 + n_fields] = heading;
            fields[n_fields++] = i;
        }
    }

    GrSheet *sheet = gr_sheet_new(headings + !has_panels);
    for (guint s = 0; s < sources->len; s++) {
        const Source *source = &g_array_index(sources, Source, s);
        g_autofree char *series =
            gr_figure_plain_text(source->layer->label ? source->layer->label : source->layer->id);
        for (gsize row = 0; row < source->layer->n; row++) {
            if (has_panels)
                gr_sheet_text(sheet, source->panel_name);
            gr_sheet_text(sheet, series);
            for (int i = 0; i < n_fields; i++)
                add_cell(sheet, &headings[2 + i], &source->fields[fields[i]], row);
        }
    }

    GrTable *table = gr_sheet_finish(sheet);
    for (int i = 0; i < n_fields; i++)
        if (fields[i] != LOW && fields[i] != HIGH)
            retitle(table, table->columns[1 + has_panels + i], titles[fields[i]]);
    return table;
}
