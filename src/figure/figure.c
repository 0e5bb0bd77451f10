#include "figure/figure.h"

/* Names come from users' files, and Pango takes only UTF-8. */
static const char *copy_text(const char *text)
{
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

static const char *const *copy_texts(const char *const *texts, gsize n)
{
    if (!texts)
        return NULL;

    const char **copy = g_new0(const char *, n + 1);
    for (gsize i = 0; i < n; i++)
        copy[i] = copy_text(texts[i] ? texts[i] : "");
    return copy;
}

/* Gives the layer an owner of its own, which holds a copy of each of its arrays. */
static void own_arrays(GrLayer *layer)
{
    static const char *const names[] = {"x", "y", "low", "high", "z"};
    const double **arrays[] = {&layer->x, &layer->y, &layer->low, &layer->high, &layer->z};
    GrRecord *owner = gr_record_new();

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++) {
        if (!*arrays[i])
            continue;
        gr_record_put(&owner, names[i],
                      (GrValue){.type = GR_VALUE_REALS, .reals = {*arrays[i], layer->n}});
        *arrays[i] = gr_record_get(owner, names[i]).reals.at;
    }
    layer->owner = owner;
}

void gr_extent_add(GrExtent *extent, double value)
{
    if (!isfinite(value))
        return;
    extent->min = MIN(extent->min, value);
    extent->max = MAX(extent->max, value);
    if (value > 0)
        extent->least_positive = MIN(extent->least_positive, value);
}

static GrExtent widened(GrExtent extent, const double *values, gsize n)
{
    for (gsize i = 0; values && i < n; i++)
        gr_extent_add(&extent, values[i]);
    return extent;
}

gboolean gr_layer_lies_down(const GrLayer *layer)
{
    return layer->kind == GR_LAYER_ROWS || layer->kind == GR_LAYER_SPAN_X;
}

static void measure(GrLayer *layer)
{
    const gsize n = layer->n;
    GrExtent *spread = gr_layer_lies_down(layer) ? &layer->measured.x : &layer->measured.y;

    layer->measured.x = widened(GR_NO_EXTENT, layer->x, n);
    layer->measured.y = widened(GR_NO_EXTENT, layer->y, n);
    layer->measured.z = widened(GR_NO_EXTENT, layer->z, n);
    *spread = widened(widened(*spread, layer->low, n), layer->high, n);

    double travel = 0;
    layer->measured.ascending = TRUE;
    for (gsize i = 1; layer->x && i < n; i++) {
        const double step = layer->y ? fabs(layer->y[i] - layer->y[i - 1]) : 0;
        travel += isfinite(step) ? step : 0;
        if (layer->x[i] < layer->x[i - 1])
            layer->measured.ascending = FALSE;
    }
    layer->measured.rough = n > 60 && travel > 8 * (layer->measured.y.max - layer->measured.y.min);
}

static void layer_free(gpointer data)
{
    GrLayer *layer = data;

    g_free((char *)layer->id);
    g_free((char *)layer->label);
    g_free((char *)layer->pick_key);
    g_free((char *)layer->colour);
    g_strfreev((char **)layer->picks);
    gr_record_unref((GrRecord *)layer->owner);
    g_free(layer);
}

void gr_panel_add(GrPanel *panel, const GrLayer *description)
{
    GrLayer *layer = g_memdup2(description, sizeof *description);

    layer->id = copy_text(layer->id ? layer->id : layer->label ? layer->label : "");
    layer->label = copy_text(layer->label);
    layer->pick_key = copy_text(layer->pick_key);
    layer->colour = copy_text(layer->colour);
    layer->picks = copy_texts(layer->picks, layer->n);
    if (layer->owner)
        layer->owner = gr_record_ref(layer->owner);
    else
        own_arrays(layer);
    measure(layer);
    g_ptr_array_add(panel->layers, layer);
}

const GrLayer *gr_panel_find(const GrPanel *panel, GrLayerKind kind)
{
    for (guint i = 0; i < panel->layers->len; i++) {
        const GrLayer *layer = panel->layers->pdata[i];
        if (layer->kind == kind)
            return layer;
    }
    return NULL;
}

GPtrArray *gr_figure_series(const GrFigure *figure)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *series = g_ptr_array_new();

    /* Rings come last, as they only remark on the others. */
    for (int rings = 0; rings < 2; rings++) {
        for (guint p = 0; p < figure->panels->len; p++) {
            const GrPanel *panel = figure->panels->pdata[p];
            for (guint i = 0; i < panel->layers->len; i++) {
                GrLayer *layer = panel->layers->pdata[i];
                if (layer->label && layer->kind != GR_LAYER_HEAT &&
                    (layer->kind == GR_LAYER_RINGS) == rings &&
                    g_hash_table_add(seen, (char *)layer->id))
                    g_ptr_array_add(series, layer);
            }
        }
    }
    return series;
}

static void own_axis(GrAxis *axis)
{
    axis->title = copy_text(axis->title);
    axis->categories.at = copy_texts(axis->categories.at, axis->categories.n);
}

static void clear_axis(const GrAxis *axis)
{
    g_free((char *)axis->title);
    g_strfreev((char **)axis->categories.at);
}

static void panel_free(gpointer data)
{
    GrPanel *panel = data;

    g_free((char *)panel->title);
    clear_axis(&panel->x);
    clear_axis(&panel->y);
    g_ptr_array_unref(panel->layers);
    g_free(panel);
}

GrPanel *gr_figure_add_panel(GrFigure *figure, const GrPanel *description)
{
    GrPanel *panel = g_memdup2(description, sizeof *description);

    panel->title = copy_text(panel->title);
    own_axis(&panel->x);
    own_axis(&panel->y);
    panel->layers = g_ptr_array_new_with_free_func(layer_free);
    g_ptr_array_add(figure->panels, panel);
    return panel;
}

GPtrArray *gr_figure_leaves(const GrFigure *figure)
{
    if (figure->parts->len > 0)
        return g_ptr_array_ref(figure->parts);

    GPtrArray *alone = g_ptr_array_new();
    g_ptr_array_add(alone, (GrFigure *)figure);
    return alone;
}

void gr_figure_add_part(GrFigure *figure, const GrFigure *part)
{
    g_autoptr(GPtrArray) leaves = gr_figure_leaves(part);

    for (guint i = 0; i < leaves->len; i++)
        if (((const GrFigure *)leaves->pdata[i])->panels->len > 0)
            g_ptr_array_add(figure->parts, gr_figure_ref(leaves->pdata[i]));
}

GrFigure *gr_figure_new(const GrFigure *description)
{
    GrFigure *figure = g_atomic_rc_box_new(GrFigure);

    *figure = *description;
    figure->id = copy_text(figure->id);
    figure->title = copy_text(figure->title);
    figure->description = copy_text(figure->description);
    figure->hint = copy_text(figure->hint);
    figure->panels = g_ptr_array_new_with_free_func(panel_free);
    figure->parts = g_ptr_array_new_with_free_func((GDestroyNotify)gr_figure_unref);
    figure->original = figure->original ? gr_figure_ref(figure->original) : NULL;
    figure->english = gr_record_ref(figure->english);
    return figure;
}

GrFigure *gr_figure_ref(const GrFigure *figure)
{
    return g_atomic_rc_box_acquire((GrFigure *)figure);
}

static void figure_clear(gpointer data)
{
    const GrFigure *figure = data;

    g_free((char *)figure->id);
    g_free((char *)figure->title);
    g_free((char *)figure->description);
    g_free((char *)figure->hint);
    g_ptr_array_unref(figure->panels);
    g_ptr_array_unref(figure->parts);
    gr_figure_unref(figure->original);
    gr_record_unref(figure->english);
}

void gr_figure_unref(GrFigure *figure)
{
    if (figure)
        g_atomic_rc_box_release_full(figure, figure_clear);
}
