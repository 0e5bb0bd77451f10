/* A user in a hurry, who waits for nothing. Any warning fails a test. */
#include "app/plot/plot.h"
#include "app/toast.h"
#include "document/project/project.h"
#include "support/window.h"

#define DEFAULT_SEEDS 2
#define MOVES 120

static void activate(GrWindow *window, const char *action, const char *text)
{
    gtk_widget_activate_action(GTK_WIDGET(window), action, text ? "s" : NULL, text);
}

static void pass(guint milliseconds)
{
    const gint64 end = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    wait_until(g_get_monotonic_time() >= end);
}

/* Shows the Sample Size page, set to be quick. */
static GrWindow *window_with(const char *example)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path(example));
    test_window_show_page(window, "sampling");
    test_window_set(window, "models", "knn");
    test_window_set(window, "repeats", "1");
    return window;
}

static void save(GrWindow *window, const char *path)
{
    activate(window, "win.save-to", path);
    wait_until(!gr_keeper_is_writing(gr_window_keeper(window)));
}

static const GrDocument *document_of(GrWindow *window)
{
    return gr_session_document(gr_window_session(window));
}

static double saved_alpha(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GrDocument) saved = gr_project_load(file, NULL, NULL);
    g_assert_nonnull(saved);
    g_autoptr(GrRecord) settings = gr_document_settings(saved, gr_analysis_find("sampling"));
    return gr_record_get(settings, "alpha").real;
}

static void test_each_save_is_of_its_moment(void)
{
    g_autofree char *first = test_scratch_path("first.granary");
    g_autofree char *second = test_scratch_path("second.granary");
    g_autofree char *third = test_scratch_path("third.granary");
    const char *const paths[] = {first, second, third};
    GrWindow *window = window_with("diabetes.csv");

    for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
        test_window_set(window, "alpha", gr_text_count(i + 3).text);
        activate(window, "win.save-to", paths[i]);
    }
    test_window_set(window, "alpha", "9");
    test_window_close(window);
    wait_until(g_file_test(third, G_FILE_TEST_EXISTS));
    for (guint i = 0; i < G_N_ELEMENTS(paths); i++)
        g_assert_cmpfloat(saved_alpha(paths[i]), ==, i + 3);
}

static void test_save_fails_after_closing(void)
{
    GrWindow *window = window_with("diabetes.csv");
    GrKeeper *keeper = gr_window_keeper(window);

    g_object_add_weak_pointer(G_OBJECT(keeper), (gpointer *)&keeper);
    test_window_set(window, "alpha", "5");
    activate(window, "win.save-to", "/no/such/folder/lost.granary");
    test_window_close(window);
    wait_until(!keeper);

    g_autoptr(GArray) left = gr_recovery_list();
    g_assert_cmpuint(left->len, ==, 1);
    GrRecovery *recovery = gr_recovery_adopt(g_array_index(left, GrLeftBehind, 0).id);
    g_assert_cmpfloat(saved_alpha(g_file_peek_path(gr_recovery_file(recovery))), ==, 5);
    gr_recovery_discard(recovery);
}

/* Or the next Ctrl+S would put the other work into that project. */
static void test_other_work_opens_during_a_save(void)
{
    g_autofree char *path = test_scratch_path("before.granary");
    g_autoptr(GrRecord) source = test_source("a,b\n1,2\n3,4\n");
    GrWindow *window = window_with("waves.csv");

    for (int i = 0; i < 10; i++)
        activate(window, "win.save-to", path);
    gr_session_open_source(gr_window_session(window), source, NULL);
    wait_until(!gr_keeper_is_writing(gr_window_keeper(window)) &&
               !gr_session_loading(gr_window_session(window)));
    g_assert_null(gr_keeper_file(gr_window_keeper(window)));
    test_window_close(window);
}

static void test_work_goes_on_while_a_file_opens(void)
{
    g_autofree char *path = test_scratch_path("going-on.granary");
    GrWindow *window = window_with("diabetes.csv");

    for (int runs = 0; runs < 2; runs++) {
        save(window, path);
        activate(window, "win.open-path", test_example_path("wine.csv"));
        if (runs)
            activate(window, "win.run", NULL);
        else
            test_window_set(window, "alpha", "4");
        wait_until(!gr_session_loading(gr_window_session(window)) &&
                   gr_runner_is_idle(gr_window_runner(window)));
        g_assert_cmpstr(gr_document_name(document_of(window)), ==, "diabetes.csv");
    }
    g_assert_nonnull(gr_runner_report(gr_window_runner(window)));
    wait_until(test_shows_text(window, "was not opened"));
    test_window_close(window);
}

static void test_project_names(void)
{
    g_autofree char *bare = test_scratch_path("bare"), *data = test_scratch_path("data.csv");
    GrWindow *window = window_with("diabetes.csv");

    save(window, bare);
    g_assert_true(g_str_has_suffix(g_file_peek_path(gr_keeper_file(gr_window_keeper(window))),
                                   "bare.granary"));
    save(window, data);
    g_assert_true(test_shows_text(test_find_dialog(), "cannot be saved as “.csv”"));
    g_assert_false(g_file_test(data, G_FILE_TEST_EXISTS));
    test_window_close(window);
}

static void test_restart_undo_and_replace_during_a_run(void)
{
    const GrAnalysis *sampling = gr_analysis_find("sampling");
    GrWindow *window = window_with("diabetes.csv");
    GrRunner *runner = gr_window_runner(window);

    for (guint seed = 1; seed <= 10; seed++) {
        activate(window, "win.cancel", NULL);
        test_window_set(window, "seed", gr_text_count(seed).text);
        activate(window, "win.run", NULL);
    }
    wait_until(gr_runner_is_idle(runner));
    g_assert_cmpint(gr_record_get(gr_runner_report(runner)->settings, "seed").integer, ==, 10);
    g_assert_false(gr_document_is_stale(document_of(window), sampling));

    test_window_set(window, "target", "age");
    activate(window, "win.run", NULL);
    activate(window, "win.undo", NULL);
    wait_until(gr_runner_is_idle(runner));
    g_assert_true(gr_document_is_stale(document_of(window), sampling));

    activate(window, "win.run", NULL);
    activate(window, "win.replace-data-with", test_example_path("wine.csv"));
    wait_until(gr_runner_is_idle(runner) && !gr_session_loading(gr_window_session(window)));
    g_assert_true(gr_document_is_stale(document_of(window), sampling));
    test_window_close(window);
}

static void test_close_during_an_export(void)
{
    g_autofree char *folder = test_scratch_path("closed");
    g_autofree char *last = g_build_filename(folder, "report.pdf", NULL);
    GrWindow *window = window_with("diabetes.csv");
    const GrFigure *figure = test_window_run(window)->figures->pdata[0];

    activate(window, "win.save-all", folder);
    activate(window, "win.export-figure", figure->id);
    test_window_close(window);
    wait_until(g_file_test(last, G_FILE_TEST_EXISTS));
}

static void test_opening_in_a_narrow_window(void)
{
    GrWindow *window = test_window_new();

    gtk_window_set_default_size(GTK_WINDOW(window), 820, 500);
    wait_until(gtk_widget_get_width(GTK_WIDGET(window)) <= 820);
    test_window_open(window, test_example_path("wine.csv"));
    AdwFlap *flap = test_find_widget(window, ADW_TYPE_FLAP, NULL);
    wait_until(adw_flap_get_folded(flap) && adw_flap_get_reveal_progress(flap) == 0);
    test_window_close(window);
}

/* What would leave the program, or wait for a file to be chosen. */
static gboolean is_off_limits(GtkWidget *widget)
{
    const char *action =
        GTK_IS_ACTIONABLE(widget) ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;
    const char *name = gtk_widget_get_name(widget);

    return GTK_IS_WINDOW_CONTROLS(widget) || GTK_IS_LINK_BUTTON(widget) ||
           GTK_IS_MENU_BUTTON(widget) || g_str_equal(name, "apply") || g_str_equal(name, "test") ||
           (action && g_regex_match_simple("open|save|help|export-all|replace", action, 0, 0));
}

static void list_controls(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || is_off_limits(widget))
        return;
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
        GTK_IS_RANGE(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_ENTRY(widget) ||
        ADW_IS_COMBO_ROW(widget) || ADW_IS_EXPANDER_ROW(widget) || GR_IS_PLOT(widget))
        g_ptr_array_add(controls, widget);
    if (GTK_IS_DROP_DOWN(widget))
        return;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        list_controls(child, controls);
}

#define any_of(random, array) ((array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))])

static void choose_any(GtkWidget *list, GRand *random)
{
    g_autoptr(GListModel) model = NULL;

    g_object_get(list, "model", &model, NULL);
    if (model && g_list_model_get_n_items(model) > 0)
        g_object_set(list, "selected", g_rand_int(random) % g_list_model_get_n_items(model), NULL);
}

static void use(GtkWidget *control, GRand *random)
{
    static const char *const texts[] = {"", "0", "1", "3", "0.5", "-2", "1e300", "<b>&"};
    static const guint keys[] = {GDK_KEY_Right,  GDK_KEY_Down, GDK_KEY_plus, GDK_KEY_End,
                                 GDK_KEY_Return, GDK_KEY_1,    GDK_KEY_h,    GDK_KEY_0};

    gtk_widget_grab_focus(control);
    if (GR_IS_PLOT(control)) {
        for (int i = 0; i < 6; i++)
            test_press(control, any_of(random, keys), 0);
    } else if (GTK_IS_RANGE(control)) {
        GtkAdjustment *range = gtk_range_get_adjustment(GTK_RANGE(control));
        gtk_adjustment_set_value(range, g_rand_double_range(random, gtk_adjustment_get_lower(range),
                                                            gtk_adjustment_get_upper(range)));
    } else if (GTK_IS_ENTRY(control)) {
        gtk_editable_set_text(GTK_EDITABLE(control), any_of(random, texts));
    } else if (GTK_IS_DROP_DOWN(control) || ADW_IS_COMBO_ROW(control)) {
        choose_any(control, random);
    } else if (ADW_IS_EXPANDER_ROW(control)) {
        adw_expander_row_set_expanded(ADW_EXPANDER_ROW(control), TRUE);
    } else if (GTK_IS_BUTTON(control)) {
        g_signal_emit_by_name(control, "clicked");
    } else {
        gtk_widget_activate(control);
    }
}

static GtkWindow *window_above(GtkWindow *window)
{
    g_autoptr(GList) all = gtk_window_list_toplevels();

    for (const GList *link = all; link; link = link->next)
        if (gtk_window_get_transient_for(link->data) == window &&
            gtk_widget_get_visible(link->data))
            return link->data;
    return NULL;
}

static void use_any_control(GrWindow *window, GRand *random)
{
    GtkWindow *above = window_above(GTK_WINDOW(window));
    g_autoptr(GPtrArray) controls = g_ptr_array_new();

    list_controls(above ? GTK_WIDGET(above) : GTK_WIDGET(window), controls);
    if (above && g_rand_int_range(random, 0, 8) == 0)
        gtk_window_close(above);
    else if (controls->len > 0)
        use(controls->pdata[g_rand_int(random) % controls->len], random);
}

static void make_any_move(GrWindow *window, GRand *random)
{
    static const char *const files[] = {"wine.csv", "diabetes.csv", "carbon-dioxide.csv"};
    static const char *const pages[] = {"data",     "granule",    "sampling",  "predict",
                                        "forecast", "prototypes", "stability", "intervals"};
    static const char *const actions[] = {"win.run", "win.run", "win.cancel", "win.undo",
                                          "win.redo"};
    g_autofree char *project = test_scratch_path("rough.granary");
    const int move = g_rand_int_range(random, 0, 40);

    if (move < 4) {
        activate(window, "win.page", any_of(random, pages));
        activate(window, "win.run", NULL);
    } else if (move < 9) {
        activate(window, any_of(random, actions), NULL);
    } else if (move == 9) {
        activate(window, "win.replace-data-with", test_example_path(any_of(random, files)));
    } else if (move == 10) {
        activate(window, "win.save-to", project);
    } else if (move == 11) {
        g_autoptr(GFile) file = g_file_new_for_path(g_file_test(project, G_FILE_TEST_EXISTS)
                                                        ? project
                                                        : test_example_path(any_of(random, files)));
        gr_session_open_file(gr_window_session(window), file);
    } else if (move < 14) {
        const int width = g_rand_int_range(random, 100, 1280);
        gtk_window_set_default_size(GTK_WINDOW(window), width, g_rand_int_range(random, 100, 900));
    } else {
        use_any_control(window, random);
    }
}

static void test_anything_at_any_time(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    GrWindow *window = window_with("wine.csv");

    test_window_run(window);
    /* Nobody can click on what has never been drawn. */
    wait_until(gtk_widget_get_width(test_find_widget(window, GR_TYPE_PLOT, NULL)) > 0);
    for (int i = 0; i < MOVES; i++) {
        make_any_move(window, random);
        pass(g_rand_boolean(random) ? 0 : g_rand_int_range(random, 1, 60));
    }
    test_window_close(window);
}

/* GRANARY_TEST_SEEDS asks for more rounds. */
/* The second slides in for longer than it takes to fade out. */
static void test_toasts_closed_at_once(void)
{
    GrWindow *window = test_window_new();
    AdwToastOverlay *overlay = test_find_widget(window, ADW_TYPE_TOAST_OVERLAY, NULL);
    AdwToast *first = gr_toast_new("First"), *second = gr_toast_new("R&D <second>");

    pass(100);
    gr_toast_show(overlay, first);
    gr_toast_show(overlay, second);
    adw_toast_dismiss(first);
    g_assert_true(test_shows_text(window, "R&D <second>"));
    adw_toast_dismiss(second);
    pass(700);
    g_assert_false(test_shows_text(window, "R&D <second>"));
    g_assert_true(adw_get_enable_animations(GTK_WIDGET(window)));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    const char *wanted = g_getenv("GRANARY_TEST_SEEDS");
    const guint n_seeds = wanted ? g_ascii_strtoull(wanted, NULL, 10) : DEFAULT_SEEDS;

    test_window_init(&argc, &argv);
    g_test_add_func("/roughness/each-save-is-of-its-moment", test_each_save_is_of_its_moment);
    g_test_add_func("/roughness/save-fails-after-closing", test_save_fails_after_closing);
    g_test_add_func("/roughness/other-work-opens-during-a-save",
                    test_other_work_opens_during_a_save);
    g_test_add_func("/roughness/work-goes-on-while-a-file-opens",
                    test_work_goes_on_while_a_file_opens);
    g_test_add_func("/roughness/toasts-closed-at-once", test_toasts_closed_at_once);
    g_test_add_func("/roughness/project-names", test_project_names);
    g_test_add_func("/roughness/restart-undo-and-replace-during-a-run",
                    test_restart_undo_and_replace_during_a_run);
    g_test_add_func("/roughness/close-during-an-export", test_close_during_an_export);
    g_test_add_func("/roughness/opening-in-a-narrow-window", test_opening_in_a_narrow_window);
    for (guint seed = 1; seed <= n_seeds; seed++) {
        g_autofree char *path = g_strdup_printf("/roughness/anything/%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_anything_at_any_time);
    }
    return g_test_run();
}
