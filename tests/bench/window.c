/* The waits that a user would feel in the real window, each beside its limit.
 *
 * Usage: build-aux/with-display build/tests/bench/window [start|examples|large|cancel|plot]
 *        build-aux/with-display build/tests/bench/window FILE ANALYSIS [KEY=VALUE…]
 *
 * The second form opens a file and runs one analysis to its painted result. */
#include "app/data/table-view.h"
#include "app/examples.h"
#include "app/plot/plot.h"
#include "base/process.h"
#include "base/random.h"
#include "bench/window-start.h"
#include "bench/window-watch.h"
#include "figure/gallery.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

#define LARGE_ROWS 1000000
#define LARGE_INPUTS 8
#define TURN_MS 50
#define FRAME_MS (1000.0 / 30)
#define MOVES 20
#define LINGERING_FRAMES 12

/* An analysis, with settings that let it finish on the large table within seconds. */
typedef struct {
    const char *analysis;
    const char *example; /* the analysis whose example it runs on */
    const char *quick;
} Case;

static const Case cases[] = {
    {"granule", "granule", ""},
    {"sampling", "sampling", "models=linear samplers=uniform repeats=1"},
    {"predict", "predict", "models=linear folds=2"},
    {"forecast", "forecast", "models=last"},
    {"prototypes", "prototypes", "clusters=4 starts=1"},
    {"stability", "prototypes", "max-clusters=3 subsets=3 repeats=1"},
    {"intervals", "intervals", "shuffles=199"},
};

/* A season, clustered inputs, a class and a target. */
static const char *large_file(void)
{
    static char *path;
    if (path)
        return path;

    g_autoptr(gsl_rng) random = gr_random_new(1);
    FILE *file = fopen(path = test_scratch_path("large.csv"), "we");
    g_assert_nonnull(file);
    for (int i = 0; i < LARGE_INPUTS; i++)
        fprintf(file, "x%d,", i + 1);
    fprintf(file, "kind,y\n");
    for (int row = 0; row < LARGE_ROWS; row++) {
        const int kind = (int)gsl_rng_uniform_int(random, 3);
        double y = 10 * sin(row / 500.0) + gsl_ran_gaussian_ziggurat(random, 1);
        for (int i = 0; i < LARGE_INPUTS; i++) {
            const double x = 2 * ((kind + i) % 3) + gsl_ran_gaussian_ziggurat(random, 1);
            y += i % 2 ? sin(x) : x / (i + 1);
            fprintf(file, "%.4f,", x);
        }
        fprintf(file, "%c,%.4f\n", 'a' + kind, y);
    }
    fclose(file);
    return path;
}

static void print_turn(const char *during, const char *subject)
{
    g_autofree char *what = g_strconcat("longest turn, ", during, NULL);
    watch_print_time(what, subject, watch_longest_turn(), TURN_MS);
}

static GrWindow *window_new(void)
{
    GrWindow *window = test_window_new();

    watch_frame(window);
    watch_longest_turn();
    return window;
}

static void settle(GrWindow *window)
{
    watch_until(!gr_session_loading(gr_window_session(window)));
    watch_until(!gr_window_runner(window) || gr_runner_is_idle(gr_window_runner(window)));
    watch_frame(window);
}

static void activate(GrWindow *window, const char *action, const char *text)
{
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, text ? "s" : NULL, text));
}

static GrWindow *window_with(const char *path)
{
    GrWindow *window = window_new();

    activate(window, "win.open-path", path);
    settle(window);
    if (!gr_session_document(gr_window_session(window)))
        g_error("%s could not be opened", path);
    return window;
}

/* Shows the page, and starts a run with settings such as "folds=2". */
static GrRunner *start_run(GrWindow *window, const char *analysis, char *const *settings)
{
    activate(window, "win.page", analysis);
    watch_frame(window);
    for (; settings && *settings; settings++) {
        g_auto(GStrv) pair = g_strsplit(*settings, "=", 2);
        test_window_set(window, pair[0], pair[1]);
    }
    activate(window, "win.run", NULL);
    return gr_window_runner(window);
}

/* A page may go on adding to its result, a part a frame. */
static void linger(GrWindow *window)
{
    for (guint i = 0; i < LINGERING_FRAMES; i++)
        watch_frame(window);
}

static void run(GrWindow *window, const char *analysis, char *const *settings)
{
    GrRunner *runner = start_run(window, analysis, settings);

    settle(window);
    if (gr_runner_error(runner)) {
        fprintf(stderr, "%s: %s\n", analysis, gr_runner_error(runner)->message);
        exit(EXIT_FAILURE);
    }
}

/* From the change, through the new report, to the end of its frame. */
static Cost move_slider(GrWindow *window, GtkRange *slider, double share)
{
    GtkAdjustment *range = gtk_range_get_adjustment(slider);
    const double lower = gtk_adjustment_get_lower(range);
    const Cost start = watch_now();

    gtk_range_set_value(slider, lower + share * (gtk_adjustment_get_upper(range) - lower));
    watch_until(gr_runner_is_idle(gr_window_runner(window)));
    const double presented = watch_since(start).clock, painted = watch_frame(window).clock;
    return (Cost){presented + painted, watch_since(start).processor};
}

static void measure_sliders(GrWindow *window, const char *data, double limit)
{
    const GrAnalysis *analysis = gr_runner_analysis(gr_window_runner(window));

    for (const GrParamGroup *const *group = gr_analysis_groups(analysis); *group; group++) {
        for (const GrParam *param = (*group)->params; param->key; param++) {
            GtkWidget *row = test_find_widget(window, GTK_TYPE_LIST_BOX_ROW, param->key);
            GtkRange *slider = row ? test_find_widget(row, GTK_TYPE_SCALE, NULL) : NULL;
            g_autofree char *subject = g_strjoin(" ", data, analysis->id, param->key, NULL);
            Cost times[MOVES];
            if (!slider)
                continue;
            const double before = gtk_range_get_value(slider);
            /* Hops, so that even a slider of few steps changes each time. */
            for (guint i = 0; i < MOVES; i++)
                times[i] = move_slider(window, slider, 0.2 + 0.4 * (i % 2) + 0.3 * i / MOVES);
            watch_print_time("slider to frame", subject, watch_quantile(times, MOVES, 0.5), limit);
            gtk_range_set_value(slider, before);
            settle(window);
        }
    }
    watch_longest_turn();
}

/* Scrolls the page's results from top to bottom, as a reader would. */
static void measure_reading(GrWindow *window, GtkScrollable *view, const char *subject)
{
    GtkAdjustment *down = gtk_scrollable_get_vadjustment(view);

    for (guint i = 1; i <= MOVES; i++) {
        gtk_adjustment_set_value(down, gtk_adjustment_get_upper(down) * (i % MOVES) / MOVES);
        watch_frame(window);
    }
    print_turn("scrolling", subject);
}

static void measure_analysis(GrWindow *window, const char *data, const char *analysis,
                             const char *settings, double slider_limit)
{
    g_autofree char *subject = g_strjoin(" ", data, analysis, NULL);
    g_auto(GStrv) pairs = g_strsplit(settings, " ", -1);

    watch_longest_turn();
    run(window, analysis, pairs);
    linger(window);
    print_turn("run", subject);
    measure_reading(
        window,
        test_find_widget(test_find_widget(window, g_type_from_name("GrResultsView"), NULL),
                         GTK_TYPE_VIEWPORT, NULL),
        subject);
    measure_sliders(window, data, slider_limit);
}

static void measure_examples(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GrRecord) source = gr_example_source(gr_example_find(cases[i].example));
        GrWindow *window = window_new();

        gr_session_open_source(gr_window_session(window), source, NULL);
        settle(window);
        print_turn("load", gr_example_find(cases[i].example)->file);
        measure_analysis(window, "example", cases[i].analysis, "", 16);
        test_window_close(window);
    }
}

/* Save and close, open again, and export. */
static void measure_files(GrWindow *window)
{
    g_autofree char *project = test_scratch_path("large.granary");
    g_autofree char *folder = test_scratch_path("exported");
    g_autofree char *last = g_build_filename(folder, "report.pdf", NULL);

    activate(window, "win.save-to", project);
    watch_until(!gr_keeper_has_unsaved_work(gr_window_keeper(window)) &&
                !gr_keeper_is_writing(gr_window_keeper(window)));
    watch_frame(window);
    print_turn("save", "large");
    test_window_close(window);

    window = window_with(project);
    print_turn("open", "large project");
    activate(window, "win.save-all", folder);
    watch_until(g_file_test(last, G_FILE_TEST_EXISTS));
    watch_for(200);
    print_turn("export", "large, everything");
    test_window_close(window);
}

static void measure_large(void)
{
    GrWindow *window = window_with(large_file());

    print_turn("load", "large");
    measure_reading(window, test_find_widget(window, GR_TYPE_TABLE_VIEW, NULL), "large table");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        measure_analysis(window, "large", cases[i].analysis, cases[i].quick, 100);
    measure_files(window);
}

/* Cancels runs at several moments, to meet different steps of the work. */
static void measure_cancel_of(GrWindow *window, const char *analysis, const char *settings)
{
    static const double moments[] = {20, 300, 1500, 5000};
    g_auto(GStrv) pairs = g_strsplit(settings, " ", -1);
    g_autofree char *subject = g_strjoin(" ", "large", analysis, *pairs, NULL);
    double slowest = NAN;

    watch_longest_turn();
    for (gsize i = 0; i < G_N_ELEMENTS(moments); i++) {
        GrRunner *runner = start_run(window, analysis, pairs);
        const Cost start = watch_now();
        watch_until(!gr_runner_job(runner) || watch_since(start).clock > moments[i]);
        if (!gr_runner_job(runner))
            break;
        activate(window, "win.cancel", NULL);
        slowest = fmax(slowest, watch_until_idle());
    }
    settle(window);
    watch_print("cancel to idle", subject, slowest, 1000, "ms");
    print_turn("default run", subject);
}

static void measure_cancel(void)
{
    GrWindow *window = window_with(large_file());

    /* The safety copy that follows a change would be taken for the run. */
    g_signal_handlers_block_matched(gr_window_session(window), G_SIGNAL_MATCH_DATA, 0, 0, NULL,
                                    NULL, gr_window_keeper(window));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        measure_cancel_of(window, cases[i].analysis, "");
    measure_cancel_of(window, "predict", "models=svr svr-c=100000 svr-gamma=1 svr-epsilon=0.01");
    test_window_close(window);
}

/* The work of the slowest frame but one, among those that follow presses of a key. */
static Cost press_repeatedly(GtkWidget *plot, guint key, GdkModifierType modifiers)
{
    Cost times[MOVES];

    for (guint i = 0; i < MOVES; i++) {
        const Cost start = watch_now();
        g_assert_true(test_press(plot, key, modifiers));
        const double handled = watch_since(start).clock;
        times[i].clock = handled + watch_frame(plot).clock;
        times[i].processor = watch_since(start).processor;
    }
    return watch_quantile(times, MOVES, 0.9);
}

static void measure_plot_of(GrLayerKind kind, const char *subject)
{
    g_autoptr(GrFigure) figure = test_large_figure(kind, LARGE_ROWS);
    GtkWidget *plot = g_object_new(GR_TYPE_PLOT, NULL);
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", plot, "default-width", 1200,
                                     "default-height", 800, NULL);

    gr_plot_set_figure(GR_PLOT(plot), figure);
    gtk_window_present(window);
    watch_until(gtk_widget_get_width(plot) > 0);
    watch_frame(plot);
    watch_print_time("frame, zooming", subject, press_repeatedly(plot, GDK_KEY_plus, 0), FRAME_MS);
    test_press(plot, GDK_KEY_0, 0);
    for (int i = 0; i < 4; i++)
        test_press(plot, GDK_KEY_plus, 0);
    watch_print_time("frame, panning", subject,
                     press_repeatedly(plot, GDK_KEY_Right, GDK_SHIFT_MASK), FRAME_MS);
    gtk_window_destroy(window);
}

static void measure_plot(void)
{
    measure_plot_of(GR_LAYER_LINE, "a line of a million points");
    measure_plot_of(GR_LAYER_POINTS, "a million markers");
}

static void measure_program_start(void)
{
    g_autofree char *folder = gr_process_folder();
    g_autofree char *program = g_build_filename(folder, "..", "..", "granary", NULL);

    measure_start(program);
}

static int measure_file(const char *path, const char *analysis, char *const *settings)
{
    const Cost start = watch_now();
    GrWindow *window = window_with(path);
    const double load = watch_since(start).clock;

    run(window, analysis, settings);
    const double whole = watch_since(start).clock;
    linger(window);
    const Cost turn = watch_longest_turn();
    printf("seconds=%.2f load_seconds=%.2f turn_ms=%.0f turn_cpu_ms=%.0f peak_mb=%.0f\n",
           whole / 1e3, load / 1e3, turn.clock, turn.processor, watch_megabytes("self", "VmHWM"));
    test_window_close(window);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(void);
    } parts[] = {
        {"start", measure_program_start}, {"examples", measure_examples}, {"large", measure_large},
        {"cancel", measure_cancel},       {"plot", measure_plot},
    };
    g_autofree char *folder = gr_process_folder();
    g_autofree char *worker = g_build_filename(folder, "..", "..", "granary-worker", NULL);
    guint n_measured = 0;

    g_setenv("GRANARY_WORKER", worker, FALSE);
    test_window_start();
    watch_init();
    if (argc > 2 && gr_analysis_find(argv[2]))
        return measure_file(argv[1], argv[2], argv + 3);

    for (gsize i = 0; argc <= 2 && i < G_N_ELEMENTS(parts); i++) {
        if (argc == 1 || g_str_equal(argv[1], parts[i].name)) {
            parts[i].measure();
            n_measured++;
        }
    }
    if (n_measured == 0) {
        fprintf(stderr,
                "Give start, examples, large, cancel or plot; or a file and an analysis.\n");
        return EXIT_FAILURE;
    }
    printf("%u missed. “Large” is a million rows of ten columns. Times to a frame count the work,\n"
           "and not the wait for the frame clock; 33 ms a frame is 30 frames a second.\n"
           "Cancel is timed without autosaving.\n",
           watch_n_missed());
    return EXIT_SUCCESS;
}
