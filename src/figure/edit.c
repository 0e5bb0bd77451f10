#include "figure/edit.h"

static char *key_of(GrTargetKind kind, const char *name)
{
    static const char *const kinds[] = {"figure", "panel", "x", "y", "series", "name"};
    return g_strconcat(kinds[kind], ":", name, NULL);
}

static char *key_of_words(const GrFigure *figure, GrTargetKind kind, const char *words)
{
    const GrValue english = words ? gr_record_get(figure->english, words) : GR_NO_VALUE;
    return key_of(kind, english.type ? english.text : words);
}

static void pair_words(GrFigure *figure, const char *words, const char *english)
{
    if (words && english && !g_str_equal(words, english))
        gr_record_put(&figure->english, words, GR_TEXT(english));
}

static void pair_axes(GrFigure *figure, const GrAxis *axis, const GrAxis *english)
{
    pair_words(figure, axis->title, english->title);
    for (gsize i = 0; i < MIN(axis->categories.n, english->categories.n); i++)
        pair_words(figure, axis->categories.at[i], english->categories.at[i]);
}

void gr_figure_set_english(GrFigure *figure, const GrFigure *english)
{
    if (figure->parts->len != english->parts->len || figure->panels->len != english->panels->len)
        return;
    for (guint i = 0; i < figure->parts->len; i++)
        gr_figure_set_english(figure->parts->pdata[i], english->parts->pdata[i]);
    for (guint p = 0; p < figure->panels->len; p++) {
        const GrPanel *panel = figure->panels->pdata[p], *twin = english->panels->pdata[p];
        pair_words(figure, panel->title, twin->title);
        pair_axes(figure, &panel->x, &twin->x);
        pair_axes(figure, &panel->y, &twin->y);
    }
}

static char *panel_key(const GrFigure *figure, guint index)
{
    const GrPanel *panel = figure->panels->pdata[index];
    g_autofree char *number = g_strdup_printf("%s#%u", figure->id ? figure->id : "", index);
    return key_of_words(figure, GR_TARGET_PANEL, panel->title ? panel->title : number);
}

static void add_target(GArray *targets, GHashTable *seen, GrTarget target)
{
    if (g_hash_table_contains(seen, target.key)) {
        g_free(target.key);
        return;
    }
    g_hash_table_add(seen, target.key);
    g_array_append_val(targets, target);
}

static void add_axis_targets(GArray *targets, GHashTable *seen, const GrFigure *figure,
                             GrTargetKind kind, const GrAxis *axis)
{
    add_target(
        targets, seen,
        (GrTarget){kind, key_of_words(figure, kind, axis->title), axis->title, .axis = axis});
    for (gsize i = 0; i < axis->categories.n; i++) {
        const char *name = axis->categories.at[i];
        add_target(
            targets, seen,
            (GrTarget){GR_TARGET_NAME, key_of_words(figure, GR_TARGET_NAME, name), .text = name});
    }
}

static void add_series_target(GArray *targets, GHashTable *seen, const GrLayer *layer)
{
    add_target(targets, seen,
               (GrTarget){GR_TARGET_SERIES, key_of(GR_TARGET_SERIES, layer->id), layer->label,
                          .layer = layer});
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int)((const GrTarget *)a)->kind - (int)((const GrTarget *)b)->kind;
}

static void target_clear(gpointer target)
{
    g_free(((GrTarget *)target)->key);
}

static void add_panel_targets(GArray *targets, GHashTable *seen, const GrFigure *figure)
{
    g_autoptr(GPtrArray) series = gr_figure_series(figure);

    for (guint i = 0; i < series->len; i++)
        add_series_target(targets, seen, series->pdata[i]);
    for (guint p = 0; p < figure->panels->len; p++) {
        const GrPanel *panel = figure->panels->pdata[p];
        add_target(targets, seen,
                   (GrTarget){GR_TARGET_PANEL, panel_key(figure, p), .text = panel->title});
        add_axis_targets(targets, seen, figure, GR_TARGET_X, &panel->x);
        add_axis_targets(targets, seen, figure, GR_TARGET_Y, &panel->y);
        for (guint i = 0; i < panel->layers->len; i++)
            add_series_target(targets, seen, panel->layers->pdata[i]);
    }
}

GArray *gr_figure_targets(const GrFigure *figure)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) leaves = gr_figure_leaves(figure);
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(GrTarget));

    g_array_set_clear_func(targets, target_clear);
    add_target(targets, seen,
               (GrTarget){GR_TARGET_FIGURE, key_of(GR_TARGET_FIGURE, NULL), .text = figure->title});
    for (guint i = 0; i < leaves->len; i++)
        add_panel_targets(targets, seen, leaves->pdata[i]);
    g_array_sort(targets, compare_kinds);
    return targets;
}

GrValue gr_edits_get(const GrRecord *edits, const char *key, const char *field, GrValueType type)
{
    const GrValue value = gr_record_get(gr_record_get_record(edits, key), field);
    return value.type == type ? value : GR_NO_VALUE;
}

GrRecord *gr_edits_with(const GrRecord *edits, const char *key, const char *field, GrValue value)
{
    g_autoptr(GrRecord) fields = gr_record_with(gr_record_get_record(edits, key), field, value);
    return gr_record_with(edits, key, gr_record_size(fields) > 0 ? GR_RECORD(fields) : GR_NO_VALUE);
}

static const char *edited_text(const GrRecord *edits, const char *key, const char *original)
{
    const GrValue text = gr_edits_get(edits, key, "text", GR_VALUE_TEXT);
    return !text.type ? original : *text.text ? text.text : NULL;
}

/* `names` receives the categories, which the axis then borrows. */
static GrAxis edited_axis(const GrFigure *figure, GrAxis axis, GrTargetKind kind,
                          const GrRecord *edits, const char **names)
{
    g_autofree char *key = key_of_words(figure, kind, axis.title);
    const GrValue min = gr_edits_get(edits, key, "min", GR_VALUE_REAL);
    const GrValue max = gr_edits_get(edits, key, "max", GR_VALUE_REAL);
    const GrValue logarithmic = gr_edits_get(edits, key, "log", GR_VALUE_INTEGER);

    axis.title = edited_text(edits, key, axis.title);
    for (gsize i = 0; i < axis.categories.n; i++) {
        g_autofree char *name_key = key_of_words(figure, GR_TARGET_NAME, axis.categories.at[i]);
        names[i] = edited_text(edits, name_key, axis.categories.at[i]);
    }
    axis.categories.at = names;
    if (axis.scale == GR_SCALE_CATEGORY)
        return axis;

    if (axis.min == axis.max && (min.type || max.type))
        axis.min = axis.max = NAN;
    axis.min = min.type ? min.real : axis.min;
    axis.max = max.type ? max.real : axis.max;
    if (logarithmic.type && axis.scale != GR_SCALE_TIME &&
        !logarithmic.integer == (axis.scale == GR_SCALE_LOG))
        axis.scale = logarithmic.integer ? GR_SCALE_LOG : GR_SCALE_LINEAR;
    return axis;
}

static void add_edited_layer(GrPanel *panel, GrLayer layer, const GrRecord *edits)
{
    g_autofree char *key = key_of(GR_TARGET_SERIES, layer.id);
    const GrValue colour = gr_edits_get(edits, key, "colour", GR_VALUE_TEXT);

    layer.label = edited_text(edits, key, layer.label);
    layer.colour = colour.type ? colour.text : layer.colour;
    /* Left empty, not out, so that a radar stays a radar. */
    if (gr_edits_get(edits, key, "hidden", GR_VALUE_INTEGER).integer)
        layer = (GrLayer){layer.kind, layer.id, .look = layer.look};
    gr_panel_add(panel, &layer);
}

GrFigure *gr_figure_edit(const GrFigure *figure, const GrRecord *edits)
{
    figure = figure->original ? figure->original : figure;
    if (gr_record_size(edits) == 0)
        return gr_figure_ref(figure);

    g_autofree char *key = key_of(GR_TARGET_FIGURE, NULL);
    const GrValue legend = gr_edits_get(edits, key, "legend", GR_VALUE_INTEGER);
    GrFigure description = *figure;

    description.original = (GrFigure *)figure;
    description.title = edited_text(edits, key, figure->title);
    if (legend.type && legend.integer >= 0 && legend.integer <= GR_LEGEND_NONE)
        description.legend = legend.integer;

    GrFigure *edited = gr_figure_new(&description);
    for (guint i = 0; i < figure->parts->len; i++) {
        g_autoptr(GrFigure) part = gr_figure_edit(figure->parts->pdata[i], edits);
        gr_figure_add_part(edited, part);
    }
    for (guint p = 0; p < figure->panels->len; p++) {
        const GrPanel *panel = figure->panels->pdata[p];
        g_autofree const char **x_names = g_new(const char *, panel->x.categories.n);
        g_autofree const char **y_names = g_new(const char *, panel->y.categories.n);
        g_autofree char *title_key = panel_key(figure, p);
        GrPanel *copy = gr_figure_add_panel(
            edited, &(GrPanel){edited_text(edits, title_key, panel->title),
                               edited_axis(figure, panel->x, GR_TARGET_X, edits, x_names),
                               edited_axis(figure, panel->y, GR_TARGET_Y, edits, y_names), NULL});
        for (guint i = 0; i < panel->layers->len; i++)
            add_edited_layer(copy, *(const GrLayer *)panel->layers->pdata[i], edits);
    }
    return edited;
}
