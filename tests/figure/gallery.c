#include "figure/gallery.h"

#include "base/random.h"

#include <float.h>
#include <gsl/gsl_randist.h>

typedef struct {
    gboolean awkward;
    GStringChunk *names;
    gsl_rng *random;
} Maker;

static const char *name(Maker *maker, const char *plain)
{
    static const char *const troubles[] = {
        " <b>&amp; 50% of_the #1 \\ Größe (kg/m³) measured at the northern site",
        "_concentration_of_particulate_matter_in_micrograms_per_cubic_metre",
        "WithoutAnySpaceAtWhichALineCouldBeBrokenHoweverNarrowTheColumnIs",
    };
    if (!maker->awkward)
        return plain;

    g_autofree char *whole = g_strconcat(plain, troubles[strlen(plain) % 3], NULL);
    g_autofree char *cut = g_utf8_substring(whole, 0, 60);
    return g_string_chunk_insert(maker->names, cut);
}

static GrTexts numbered(Maker *maker, const char *stem, const char **names, gsize n)
{
    for (gsize i = 0; i < n; i++) {
        g_autofree char *text = g_strdup_printf("%s %zu", stem, i + 1);
        names[i] = name(maker, g_string_chunk_insert(maker->names, text));
    }
    return (GrTexts){names, n};
}

static double noise(Maker *maker, double size)
{
    return gsl_ran_gaussian(maker->random, size);
}

static GrFigure *curves(Maker *maker)
{
    static const char *const models[] = {"KNN", "SVR", "LSTM"};
    static const char *const samplers[] = {"Uniform", "Stratified", "Systematic"};
    static const char *const picks[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};
    GrFigure *figure = gr_figure_new(
        &(GrFigure){"curves", "Error", "Lower is better.", .share_x = TRUE, .share_y = TRUE});

    for (int m = 0; m < 3; m++) {
        GrPanel *panel = gr_figure_add_panel(
            figure, &(GrPanel){name(maker, models[m]),
                               .x = {name(maker, "Share of rows"), GR_SCALE_PERCENT},
                               .y = {name(maker, "RMSE (MPa)")}});
        for (int s = 0; s < 3; s++) {
            double x[10], y[10], low[10], high[10];
            for (int i = 0; i < 10; i++) {
                x[i] = (i + 1) / 10.0;
                y[i] = m == 2 && i == 6 ? NAN : 8 - m + (5.0 + s) / (i + 1) + noise(maker, 0.15);
                low[i] = y[i] - 1.0 / (i + 2);
                high[i] = y[i] + 1.0 / (i + 2);
            }
            gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, samplers[s], name(maker, samplers[s]), s,
                                           .markers = TRUE, .n = 10, x, y, low, high,
                                           .pick_key = "cell", picks});
            gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "knee", "Knee", GR_LOOK_INK, .n = 1,
                                           &x[3 + s], &y[3 + s]});
        }
    }
    return figure;
}

static GrPanel *only_panel(GrFigure **figure, const char *id, double aspect, GrAxis x, GrAxis y)
{
    *figure = gr_figure_new(&(GrFigure){id, id, .aspect = aspect});
    return gr_figure_add_panel(*figure, &(GrPanel){.x = x, .y = y});
}

static GrFigure *histogram(Maker *maker)
{
    GrFigure *figure;
    GrPanel *panel =
        only_panel(&figure, "histogram", 0, (GrAxis){.title = name(maker, "Strength (MPa)")},
                   (GrAxis){"Rows", .scale = GR_SCALE_WHOLE});
    double x[20], y[20];

    for (int i = 0; i < 20; i++) {
        x[i] = 4 * i + 2;
        y[i] = round(110 * exp(-pow(x[i] - 34, 2) / 600) + fabs(noise(maker, 6)));
    }
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_BARS, "rows", NULL, GR_LOOK_MUTED, .width = 4, .n = 20, x, y});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_SPAN_X, "interval", name(maker, "Interval at α = 2"), 0,
                                   .n = 1, .low = (double[]){21}, (double[]){48}});
    gr_panel_add(
        panel, &(GrLayer){GR_LAYER_RULE_X, "mean", "Mean", GR_LOOK_INK, .n = 1, (double[]){35.8}});
    return figure;
}

static GrFigure *band(Maker *maker)
{
    enum {
        N = 400
    };
    GrFigure *figure;
    GrPanel *panel = only_panel(&figure, "band", 0, (GrAxis){.scale = GR_SCALE_TIME},
                                (GrAxis){.title = name(maker, "CO" GR_SUBSCRIPT("2") " (ppm)")});
    double x[N], y[N], mid[N], low[N], high[N];

    for (int i = 0; i < N; i++) {
        x[i] = 1.6e9 + i * 86400.0;
        mid[i] = 410 + i / 100.0 + 3 * sin(i / 40.0);
        y[i] = i > 150 && i < 170 ? NAN : mid[i] + noise(maker, 0.7);
        low[i] = mid[i] - 1.3;
        high[i] = mid[i] + 1.3;
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "true", name(maker, "Measured"), GR_LOOK_MUTED,
                                   .n = N, x, y});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_LINE, "mid", name(maker, "Predicted"), 0, .n = N, x, mid});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BAND, "band", name(maker, "90% band, α = 0.1"), 0,
                                   .n = N, x, NULL, low, high});
    return figure;
}

static GrFigure *scatter(Maker *maker)
{
    enum {
        N = 340
    };
    GrFigure *figure;
    GrPanel *panel = only_panel(&figure, "scatter", 1, (GrAxis){.title = name(maker, "True")},
                                (GrAxis){.title = name(maker, "Predicted")});
    const char *names[3];

    numbered(maker, "Cluster", names, 3);
    for (int s = 0; s < 3; s++) {
        double x[N], y[N];
        for (int i = 0; i < N; i++) {
            x[i] = 12000 * (s - 1) + noise(maker, 5000);
            y[i] = x[i] + noise(maker, 3000);
        }
        gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, names[s], names[s], s, .n = N, x, y});
    }
    return figure;
}

static GrFigure *bars_of(Maker *maker, const char *id, GrLayerKind kind, gsize n, int n_series)
{
    const char *names[30], *series[3];
    const GrAxis places = {NULL, GR_SCALE_CATEGORY,
                           .categories = numbered(maker, "Input", names, n)};
    const GrAxis lengths = {.title = name(maker, "Importance")};
    const gboolean rows = kind == GR_LAYER_ROWS;
    GrFigure *figure;
    GrPanel *panel = only_panel(&figure, id, 0, rows ? lengths : places, rows ? places : lengths);

    numbered(maker, "Model", series, n_series);
    for (int s = 0; s < n_series; s++) {
        double at[30], length[30], low[30], high[30];
        for (gsize i = 0; i < n; i++) {
            at[i] = i;
            length[i] = (1 + 0.2 * s) / (i + 1.5) - 0.05;
            low[i] = length[i] - 0.03;
            high[i] = length[i] + 0.03;
        }
        gr_panel_add(panel, &(GrLayer){kind, series[s], n_series > 1 ? series[s] : NULL, s, .n = n,
                                       rows ? length : at, rows ? at : length, low, high});
    }
    return figure;
}

static GrFigure *heat(Maker *maker)
{
    static const char *const costs[] = {"0.25", "1", "4", "16", "64", "256", "1024"};
    static const char *const gammas[] = {"0.001", "0.01", "0.1", "1", "10"};
    GrFigure *figure;
    GrPanel *panel =
        only_panel(&figure, "heat", 0, (GrAxis){"C", GR_SCALE_CATEGORY, .categories = {costs, 7}},
                   (GrAxis){"γ", GR_SCALE_CATEGORY, .categories = {gammas, 5}});
    double x[35], y[35], z[35];

    for (int i = 0; i < 35; i++) {
        x[i] = i % 7;
        y[i] = floor(i / 7.0);
        z[i] = i == 34 ? NAN : 6 + hypot(x[i] - 4, 2 * (y[i] - 2));
    }
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_HEAT, "error", name(maker, "RMSE"), .n = 35, x, y, .z = z});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_RINGS, "best", "Best", GR_LOOK_INK, .n = 1, &x[18], &y[18]});
    return figure;
}

static GrFigure *radar(Maker *maker, const char *id, gsize n, int n_panels, int n_series)
{
    static const char *const levels[] = {"Low", "Medium", "High"};
    const char *names[30], *series[4];
    const GrAxis spokes = {NULL, GR_SCALE_CATEGORY,
                           .categories = numbered(maker, "Feature", names, n)};
    const GrAxis by_label = {NULL, GR_SCALE_CATEGORY, .categories = {levels, 3}};
    GrFigure *figure = gr_figure_new(&(GrFigure){id, id, .share_y = TRUE});

    numbered(maker, "Prototype", series, 4);
    for (int p = 0; p < n_panels; p++) {
        GrPanel *panel = gr_figure_add_panel(
            figure, &(GrPanel){n_panels > 1 ? series[p] : NULL, spokes,
                               .y = n_panels > 1 ? by_label : (GrAxis){.max = 1}});
        for (int s = 0; s < n_series; s++) {
            double y[30];
            for (gsize i = 0; i < n; i++)
                y[i] = n_panels > 1 ? (double)gsl_rng_uniform_int(maker->random, 3)
                                    : 0.3 + 0.2 * s + noise(maker, 0.08);
            gr_panel_add(panel, &(GrLayer){GR_LAYER_RADAR, series[s + p],
                                           n_series > 1 ? series[s] : NULL, s + p, .n = n, .y = y});
        }
    }
    return figure;
}

static GrFigure *many_series(Maker *maker)
{
    const char *names[12];
    GrFigure *figure;
    GrPanel *panel = only_panel(&figure, "many", 0, (GrAxis){"Rows", .scale = GR_SCALE_LOG},
                                (GrAxis){name(maker, "Time (s)"), .scale = GR_SCALE_LOG});

    numbered(maker, "Series", names, 12);
    for (int s = 0; s < 12; s++) {
        double x[6], y[6];
        for (int i = 0; i < 6; i++) {
            x[i] = 10 * pow(3, i);
            y[i] = 1e-6 * pow(2, s) * pow(x[i], 1 + s / 20.0);
        }
        gr_panel_add(panel, &(GrLayer){s == 11 ? GR_LAYER_STEPS : GR_LAYER_LINE, names[s], names[s],
                                       s, .markers = TRUE, .n = 6, x, y});
    }
    return figure;
}

static GrFigure *extremes(Maker *maker)
{
    static const double values[][3] = {
        {5, 5, 5},       {-1e300, 0, 1e300},          {-DBL_MAX, 0, DBL_MAX}, {1e-320, 0, 2e-320},
        {NAN, NAN, NAN}, {1.00001, 1.00002, 1.00003}, {1, INFINITY, 3},       {1e-7, 2e-7, 4e-7}};
    GrFigure *figure = gr_figure_new(&(GrFigure){"extremes", .title = "Extremes"});

    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        GrPanel *panel = gr_figure_add_panel(figure, &(GrPanel){.x = {name(maker, "x")}});
        gr_panel_add(panel,
                     &(GrLayer){GR_LAYER_LINE, .markers = TRUE, .n = 3, values[i], values[i]});
    }
    gr_figure_add_panel(figure, &(GrPanel){.title = "Waiting", .x = {name(maker, "x")}});
    return figure;
}

static GrFigure *composed(const GPtrArray *gallery)
{
    GrFigure *figure = gr_figure_new(&(GrFigure){"composed", .title = "Composed"});
    for (guint i = 0; i < 5; i++)
        gr_figure_add_part(figure, gallery->pdata[i]);
    return figure;
}

GPtrArray *test_gallery(gboolean awkward)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(gsl_rng) random = gr_random_new(1);
    Maker *maker = &(Maker){awkward, names, random};
    GPtrArray *gallery = g_ptr_array_new_with_free_func((GDestroyNotify)gr_figure_unref);

    g_ptr_array_add(gallery, curves(maker));
    g_ptr_array_add(gallery, histogram(maker));
    g_ptr_array_add(gallery, band(maker));
    g_ptr_array_add(gallery, heat(maker));
    g_ptr_array_add(gallery, bars_of(maker, "bars", GR_LAYER_BARS, 4, 3));
    g_ptr_array_add(gallery, bars_of(maker, "crowded-bars", GR_LAYER_BARS, 12, 1));
    g_ptr_array_add(gallery, bars_of(maker, "rows", GR_LAYER_ROWS, 14, 1));
    g_ptr_array_add(gallery, scatter(maker));
    g_ptr_array_add(gallery, radar(maker, "triangle", 3, 1, 1));
    g_ptr_array_add(gallery, radar(maker, "radars", 8, 4, 1));
    g_ptr_array_add(gallery, radar(maker, "wheel", 30, 1, 3));
    g_ptr_array_add(gallery, many_series(maker));
    g_ptr_array_add(gallery, extremes(maker));
    g_ptr_array_add(gallery, composed(gallery));
    return gallery;
}

GrFigure *test_figure(const char *id)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);
    for (guint i = 0; i < gallery->len; i++)
        if (g_str_equal(((GrFigure *)gallery->pdata[i])->id, id))
            return gr_figure_ref(gallery->pdata[i]);
    g_assert_not_reached();
}

GrFigure *test_large_figure(GrLayerKind kind, gsize n)
{
    g_autoptr(gsl_rng) random = gr_random_new(2);
    g_autofree double *x = g_new(double, n), *y = g_new(double, n);
    GrFigure *figure;
    GrPanel *panel =
        only_panel(&figure, "large", 0, (GrAxis){.title = "Row"}, (GrAxis){.title = "Value"});

    for (gsize i = 0; i < n; i++) {
        x[i] = i;
        y[i] = i == n / 3 ? 10 : sin(20.0 * i / n) + gsl_ran_gaussian(random, 0.4);
    }
    gr_panel_add(panel, &(GrLayer){kind, "values", .n = n, x, y});
    return figure;
}
