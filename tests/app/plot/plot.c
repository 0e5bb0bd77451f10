#include "app/plot/figure-card.h"
#include "app/plot/plot-private.h"
#include "document/export/save.h"
#include "figure/export.h"
#include "figure/gallery.h"
#include "support/window.h"

typedef struct {
    GtkWindow *window;
    GrFigureCard *card;
    GrPlot *plot;
    GString *picked;
} Fixture;

static void note_pick(GString *picked, const char *key, const char *value)
{
    g_string_printf(picked, "%s=%s", key, value);
}

static void show(Fixture *fixture, const char *id)
{
    g_autoptr(GrFigure) figure = test_figure(id);

    gr_figure_card_set_figure(fixture->card, figure);
    while (!fixture->plot->drawing)
        g_main_context_iteration(NULL, TRUE);
}

static void set_up(Fixture *fixture, gconstpointer unused)
{
    fixture->window = GTK_WINDOW(gtk_window_new());
    fixture->card = GR_FIGURE_CARD(gr_figure_card_new());
    fixture->plot = gr_figure_card_get_plot(fixture->card);
    fixture->picked = g_string_new(NULL);
    g_signal_connect_swapped(fixture->card, "picked", G_CALLBACK(note_pick), fixture->picked);
    gtk_window_set_default_size(fixture->window, 900, 400);
    gtk_window_set_child(fixture->window,
                         g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", fixture->card,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_window_present(fixture->window);
    show(fixture, "curves");
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    g_object_add_weak_pointer(G_OBJECT(fixture->plot), (gpointer *)&fixture->plot);
    gtk_window_destroy(fixture->window);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_assert_null(fixture->plot);
    g_string_free(fixture->picked, TRUE);
}

static void click(GrPlot *plot, GrPoint at)
{
    g_signal_emit_by_name(test_find_controller(plot, GTK_TYPE_GESTURE_CLICK), "released", 1, at.x,
                          at.y);
}

static const GrFrame *frame_at(GrPlot *plot, guint index)
{
    return &g_array_index(gr_plot_scene(plot)->frames, GrFrame, index);
}

static void test_panels_wrap(Fixture *fixture, gconstpointer unused)
{
    int wide, narrow;

    gtk_widget_measure(GTK_WIDGET(fixture->plot), GTK_ORIENTATION_VERTICAL, 900, NULL, &wide, NULL,
                       NULL);
    gtk_widget_measure(GTK_WIDGET(fixture->plot), GTK_ORIENTATION_VERTICAL, 300, NULL, &narrow,
                       NULL, NULL);
    g_assert_cmpint(narrow / 2, >, wide);
}

static void test_hover_and_pick(Fixture *fixture, gconstpointer unused)
{
    GrPlot *plot = fixture->plot;
    const GrLayer *line = frame_at(plot, 1)->layers->pdata[0];
    GrPoint at, data;

    g_assert_true(gr_plot_from_data(plot, 1, line->x[1], line->y[1], &at.x, &at.y));
    g_assert_true(gr_plot_to_data(plot, 1, at.x, at.y, &data.x, &data.y));
    g_assert_cmpfloat_with_epsilon(data.y, line->y[1], 1e-9);
    g_assert_cmpint(gr_plot_panel_at(plot, at.x, at.y), ==, 1);

    g_signal_emit_by_name(test_find_controller(plot, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion",
                          at.x, at.y + 2);
    g_autofree char *values = gr_hit_describe(gr_plot_cursor(plot));
    assert_contains(values, "Uniform\nShare of rows: 20%\nRMSE (MPa): 9.");
    click(plot, at);
    g_assert_cmpstr(fixture->picked->str, ==, "cell=2");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(plot)));
}

static void test_keyboard(Fixture *fixture, gconstpointer unused)
{
    static const guint keys[] = {GDK_KEY_Right, GDK_KEY_Right, GDK_KEY_Right, GDK_KEY_Down,
                                 GDK_KEY_Down};

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_true(test_press(fixture->plot, keys[i], 0));
    g_assert_cmpstr(gr_plot_cursor(fixture->plot).layer->id, ==, "Stratified");
    test_press(fixture->plot, GDK_KEY_Right, 0);
    test_press(fixture->plot, GDK_KEY_Return, 0);
    g_assert_cmpstr(fixture->picked->str, ==, "cell=2");
    g_assert_false(test_press(fixture->plot, GDK_KEY_Tab, 0));
    g_assert_false(test_press(fixture->plot, GDK_KEY_Page_Down, 0));
}

static void test_keys_are_spoken(Fixture *fixture, gconstpointer unused)
{
    GrPlot *plot = fixture->plot;
    g_autofree char *whole = g_strdup(plot->spoken);

    assert_contains(whole, "Vertical axis: RMSE (MPa)");
    gtk_test_accessible_assert_property(plot, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                        plot->figure->title ? plot->figure->title : "Figure");
    test_press(plot, GDK_KEY_KP_Right, 0);
    test_press(plot, GDK_KEY_End, 0);
    assert_contains(plot->spoken, "Uniform\nShare of rows: 100%");
    test_press(plot, GDK_KEY_Home, 0);
    assert_contains(plot->spoken, "Share of rows: 10%");
    test_press(plot, GDK_KEY_plus, 0);
    assert_contains(plot->spoken, "RMSE (MPa): From ");

    test_press(plot, GDK_KEY_h, 0);
    gtk_test_accessible_assert_property(plot, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                        "Uniform is hidden.");
    test_press(plot, GDK_KEY_2, 0);
    g_assert_cmpuint(g_hash_table_size(plot->view.hidden), ==, 2);
    test_press(plot, GDK_KEY_a, 0);
    g_assert_cmpuint(g_hash_table_size(plot->view.hidden), ==, 0);

    test_press(plot, GDK_KEY_Down, 0);
    g_assert_true(test_press(plot, GDK_KEY_Escape, 0));
    gtk_test_accessible_assert_property(plot, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, whole);
    g_assert_false(test_press(plot, GDK_KEY_Escape, 0));
}

static void test_keys_scroll_to_the_point(Fixture *fixture, gconstpointer unused)
{
    GtkWidget *scroller = gtk_window_get_child(fixture->window);
    GrPoint at;

    gtk_window_set_default_size(fixture->window, 300, 300);
    wait_until(gtk_widget_get_height(GTK_WIDGET(fixture->plot)) > 500 &&
               gtk_widget_get_height(scroller) <= 300);
    gtk_widget_grab_focus(GTK_WIDGET(fixture->plot));
    test_press(fixture->plot, GDK_KEY_Up, 0);
    const GrPoint place = gr_hit_place(gr_plot_cursor(fixture->plot));
    g_assert_cmpfloat(place.y, >, 300);
    wait_until(gtk_widget_translate_coordinates(GTK_WIDGET(fixture->plot), scroller, place.x,
                                                place.y, &at.x, &at.y) &&
               at.y > 0 && at.y < 300);
}

static void test_drawn_once_in_sight(Fixture *fixture, gconstpointer unused)
{
    GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(gtk_window_get_child(fixture->window));
    g_autoptr(GrFigure) figure = test_figure("band");

    gtk_widget_set_margin_top(GTK_WIDGET(fixture->card), 2000);
    gr_figure_card_set_figure(fixture->card, figure);
    wait_until(fixture->plot->passed_over);
    g_assert_null(fixture->plot->drawing);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(scroller), 1900);
    wait_until(fixture->plot->drawing);
}

static void test_large_text(Fixture *fixture, gconstpointer unused)
{
    GtkSettings *settings = gtk_settings_get_default();
    GrPlot *plot = fixture->plot;
    const double usual = plot->scene->style.em;

    g_object_set(settings, "gtk-xft-dpi", 144 * 1024, NULL);
    wait_until(plot->drawing && fabs(plot->scene->style.em - 1.5 * usual) <= 1.5);
    g_assert_null(gr_scene_find_clash(plot->scene));
    gtk_settings_reset_property(settings, "gtk-xft-dpi");
}

/* With whatever scale, theme and contrast the environment names. */
static void export_under_this_screen(Fixture *fixture, const char *path)
{
    g_autoptr(GrRecord) settings = test_settings((const GrParamGroup *[]){&gr_export_params, NULL},
                                                 "width", "89", "height", "60", NULL);
    show(fixture, "band");
    g_autoptr(GBytes) pdf = gr_export_figure(fixture->plot->figure, settings, NULL, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    g_assert_true(gr_export_write(file, pdf, NULL, NULL));
}

static void test_another_screen(Fixture *fixture, gconstpointer unused)
{
    static const char *const screen[][2] = {{"GDK_SCALE", "2"},
                                            {"ADW_DEBUG_COLOR_SCHEME", "prefer-dark"},
                                            {"ADW_DEBUG_HIGH_CONTRAST", "1"}};

    if (g_test_subprocess()) {
        const GrStyle *style = &fixture->plot->scene->style;
        g_assert_true(style->pixel == 0.5 && style->high_contrast && style->ink.red == 1);
        export_under_this_screen(fixture, g_getenv("OTHER_EXPORT"));
        return;
    }

    g_autofree char *here = test_scratch_path("here.pdf"), *there = test_scratch_path("there.pdf");
    g_setenv("OTHER_EXPORT", there, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(screen); i++)
        g_setenv(screen[i][0], screen[i][1], TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
    for (gsize i = 0; i < G_N_ELEMENTS(screen); i++)
        g_unsetenv(screen[i][0]);

    g_autofree char *ours = NULL, *theirs = NULL;
    gsize our_size = 0, their_size = 0;
    export_under_this_screen(fixture, here);
    g_assert_true(g_file_get_contents(here, &ours, &our_size, NULL));
    g_assert_true(g_file_get_contents(there, &theirs, &their_size, NULL));
    g_assert_cmpmem(ours, our_size, theirs, their_size);
}

static void test_view_survives_the_same_figure(Fixture *fixture, gconstpointer unused)
{
    GrPlot *plot = fixture->plot;
    const double whole = frame_at(plot, 0)->x.max - frame_at(plot, 0)->x.min;

    click(plot, gr_box_centre(g_array_index(gr_plot_scene(plot)->entries, GrLegendEntry, 1).box));
    test_press(plot, GDK_KEY_plus, 0);
    for (int i = 0; i < 20; i++)
        test_press(plot, GDK_KEY_Right, GDK_SHIFT_MASK);
    show(fixture, "curves");

    const GrFrame *last = frame_at(plot, 2);
    g_assert_cmpuint(last->layers->len, ==, 5);
    g_assert_cmpfloat_with_epsilon(last->x.max - last->x.min, whole / 1.25, 1e-9);
    g_assert_cmpfloat_with_epsilon(last->x.max, last->whole.x.max, 1e-9);
    g_assert_true(gtk_widget_get_visible(plot->reset));

    show(fixture, "band");
    g_assert_false(gtk_widget_get_visible(plot->reset));
    g_assert_cmpuint(g_hash_table_size(plot->view.hidden), ==, 0);
}

static void test_scrolling_is_left_to_the_page(Fixture *fixture, gconstpointer unused)
{
    gboolean handled = TRUE;

    fixture->plot->pointer = gr_box_centre(frame_at(fixture->plot, 0)->box);
    g_signal_emit_by_name(test_find_controller(fixture->plot, GTK_TYPE_EVENT_CONTROLLER_SCROLL),
                          "scroll", 0.0, -1.0, &handled);
    g_assert_false(handled);
}

static void test_every_figure_in_the_dark(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);

    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       ADW_COLOR_SCHEME_FORCE_DARK);
    gr_plot_highlight_spokes(fixture->plot, (GrIndices){(guint[]){1, 99}, 2});
    for (guint i = 0; i < gallery->len; i++) {
        show(fixture, ((GrFigure *)gallery->pdata[i])->id);
        g_assert_cmpfloat(fixture->plot->scene->style.paper.red, <, 0.5);
        for (int step = 0; step < 4; step++) {
            test_press(fixture->plot, GDK_KEY_Down, 0);
            g_assert_nonnull(gr_plot_cursor(fixture->plot).layer);
        }
    }
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
    gr_figure_card_set_figure(fixture->card, NULL);
    g_assert_false(test_press(fixture->plot, GDK_KEY_Down, 0));
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    add("/plot/panels-wrap", test_panels_wrap);
    add("/plot/hover-and-pick", test_hover_and_pick);
    add("/plot/keyboard", test_keyboard);
    add("/plot/keys-are-spoken", test_keys_are_spoken);
    add("/plot/keys-scroll-to-the-point", test_keys_scroll_to_the_point);
    add("/plot/drawn-once-in-sight", test_drawn_once_in_sight);
    add("/plot/large-text", test_large_text);
    add("/plot/another-screen", test_another_screen);
    add("/plot/view-survives-the-same-figure", test_view_survives_the_same_figure);
    add("/plot/scrolling-is-left-to-the-page", test_scrolling_is_left_to_the_page);
    add("/plot/every-figure-in-the-dark", test_every_figure_in_the_dark);
    return g_test_run();
}
