#include "app/plot/export-view.h"
#include "app/data/table-view.h"
#include "app/plot/figure-card.h"
#include "document/export/figures.h"
#include "figure/export.h"
#include "support/window.h"

typedef struct {
    GrWindow *window;

} Fixture;

static void set_up(Fixture *fixture, gconstpointer unused)
{

    fixture->window = test_window_new();
    test_window_open(fixture->window, test_example_path("diabetes.csv"));
    test_window_show_page(fixture->window, "granule");
    wait_until(gr_runner_report(gr_window_runner(fixture->window)));
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    test_window_close(fixture->window);
}

static const GrDocument *document_of(const Fixture *fixture)
{
    return gr_session_document(gr_window_session(fixture->window));
}

static GtkWidget *find_toplevel(GType type)
{
    GListModel *toplevels = gtk_window_get_toplevels();

    for (guint i = 0; i < g_list_model_get_n_items(toplevels); i++) {
        g_autoptr(GtkWidget) toplevel = g_list_model_get_item(toplevels, i);
        if (G_OBJECT_TYPE(toplevel) == type)
            return toplevel;
    }
    return NULL;
}

static GtkWidget *open_view(const Fixture *fixture, const char *action, const char *id)
{
    g_assert_true(
        gtk_widget_activate_action(GTK_WIDGET(fixture->window), action, id ? "s" : NULL, id));

    GtkWidget *view = find_toplevel(GR_TYPE_EXPORT_VIEW);
    wait_until(gtk_widget_get_width(view) > 0);
    return view;
}

static void close_view(GtkWidget *view)
{
    g_object_add_weak_pointer(G_OBJECT(view), (gpointer *)&view);
    gtk_window_destroy(GTK_WINDOW(view));
    wait_until(!view);
}

static void type(GtkWidget *view, const char *row, const char *text)
{
    gtk_editable_set_text(
        test_find_widget(test_find_widget(view, GTK_TYPE_LIST_BOX_ROW, row), GTK_TYPE_ENTRY, NULL),
        text);
}

static void choose(GtkWidget *view, const char *row, guint position)
{
    adw_combo_row_set_selected(test_find_widget(view, ADW_TYPE_COMBO_ROW, row), position);
}

/* Waits for it. */
static GBytes *read_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);

    wait_until(g_file_query_exists(file, NULL));
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static GBytes *save(GtkWidget *view, const char *name)
{
    g_autofree char *path = test_scratch_path(name);

    gtk_widget_activate_action(view, "view.save-to", "s", path);
    return read_file(path);
}

static void test_size_and_check(Fixture *fixture, gconstpointer unused)
{
    GtkWidget *view = open_view(fixture, "win.export-figure", "histogram");

    choose(view, "size", 3);
    choose(view, "journal", 2);
    wait_until(test_shows_text(view, "182 ×") && test_shows_text(view, "Meets"));
    type(view, "font-size", "6");
    wait_until(test_shows_text(view, "6 pt is too small"));
    choose(view, "unit", 1);
    type(view, "width-inches", "3.5");
    type(view, "height-inches", "2");
    wait_until(test_shows_text(view, "88.9 × 50.8 mm"));

    g_autoptr(GBytes) svg = save(view, "figure.svg");
    assert_contains((const char *)g_bytes_get_data(svg, NULL), "width=\"252pt\" height=\"144pt\"");
    g_autoptr(GrRecord) other =
        gr_document_export_settings(document_of(fixture), (GrFigureName){"granule", "bounds"});
    g_assert_true(isnan(gr_export_options(other).height));
    g_assert_cmpfloat(gr_export_options(other).font_size, ==, 6);
    close_view(view);
}

static void test_theme_does_not_reach_the_file(Fixture *fixture, gconstpointer unused)
{
    GtkWidget *view = open_view(fixture, "win.export-figure", "histogram");
    g_autoptr(GBytes) light = save(view, "light.pdf");
    int dpi;

    g_object_get(gtk_settings_get_default(), "gtk-xft-dpi", &dpi, NULL);
    g_object_set(gtk_settings_get_default(), "gtk-xft-dpi", 192 * 1024, NULL);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       ADW_COLOR_SCHEME_FORCE_DARK);
    g_autoptr(GBytes) dark = save(view, "dark.pdf");
    g_assert_true(g_bytes_equal(light, dark));

    g_object_set(gtk_settings_get_default(), "gtk-xft-dpi", dpi, NULL);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
    close_view(view);
}

static const GrFigure *shown_histogram(const Fixture *fixture)
{
    return gr_plot_get_figure(gr_figure_card_get_plot(
        test_find_widget(fixture->window, GR_TYPE_FIGURE_CARD, "histogram")));
}

static const GrAxis *shown_axis(const Fixture *fixture)
{
    return &((const GrPanel *)shown_histogram(fixture)->panels->pdata[0])->x;
}

static void test_edits_reach_the_page(Fixture *fixture, gconstpointer unused)
{
    GtkWidget *view = open_view(fixture, "win.export-figure", "histogram");
    GtkStack *tools = GTK_STACK(gtk_widget_get_template_child(view, GR_TYPE_EXPORT_VIEW, "tools"));

    gtk_stack_set_visible_child_name(tools, "edit");
    AdwExpanderRow *axis = test_find_widget(view, ADW_TYPE_EXPANDER_ROW, NULL);
    adw_expander_row_set_expanded(axis, TRUE);
    wait_until(test_find_widget(axis, ADW_TYPE_ENTRY_ROW, "max"));
    gtk_editable_set_text(test_find_widget(axis, ADW_TYPE_ENTRY_ROW, "text"), "\\sigma_{c}");
    gtk_editable_set_text(test_find_widget(axis, ADW_TYPE_ENTRY_ROW, "max"), "250,5");
    choose(view, "legend", GR_LEGEND_BELOW);
    wait_until(shown_histogram(fixture)->legend == GR_LEGEND_BELOW);

    test_window_run(fixture->window);
    g_assert_cmpstr(shown_axis(fixture)->title, ==, "σ" GR_SUBSCRIPT("c"));
    g_assert_cmpfloat(shown_axis(fixture)->max, ==, 250.5);

    gtk_widget_activate_action(view, "view.reset-edits", NULL);
    wait_until(!shown_histogram(fixture)->original);
    g_assert_cmpuint(gr_record_size(document_of(fixture)->parts[GR_PART_EDITS]), ==, 0);
    close_view(view);
}

static void test_compose(Fixture *fixture, gconstpointer unused)
{
    static const char *const parts[] = {"granule/trade-off", "granule/histogram"};
    GtkWidget *view = open_view(fixture, "win.compose-figure", NULL), *row = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        row = test_find_widget(view, ADW_TYPE_ACTION_ROW, parts[i]);
        gtk_check_button_set_active(test_find_widget(row, GTK_TYPE_CHECK_BUTTON, NULL), TRUE);
    }
    wait_until(test_shows_text(view, "183 ×"));
    g_signal_emit_by_name(test_find_widget(row, GTK_TYPE_BUTTON, NULL), "clicked");
    g_assert_cmpstr(gr_document_composition(document_of(fixture)).parts.at[0], ==, parts[1]);
    g_assert_cmpint(gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)), ==, 0);

    g_autoptr(GBytes) eps = save(view, "composed.eps");
    assert_contains((const char *)g_bytes_get_data(eps, NULL), "EPSF");
    close_view(view);
}

static gboolean clipboard_has(const char *mime_type)
{
    GdkClipboard *clipboard = gdk_display_get_clipboard(gdk_display_get_default());
    return gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), mime_type);
}

static void test_clipboard_and_numbers(Fixture *fixture, gconstpointer unused)
{
    GtkWidget *view = open_view(fixture, "win.export-figure", "histogram");

    gtk_widget_activate_action(view, "view.copy", NULL);
    wait_until(clipboard_has("image/png"));
    close_view(view);

    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.copy-table", "(ss)", "granule",
                               "html");
    wait_until(clipboard_has("text/html") && clipboard_has("text/plain;charset=utf-8"));

    view = open_view(fixture, "win.show-numbers", "histogram");
    g_assert_nonnull(test_find_widget(view, GR_TYPE_TABLE_VIEW, NULL));
    g_autoptr(GBytes) csv = save(view, "numbers.csv");
    g_assert_true(g_str_has_prefix(g_bytes_get_data(csv, NULL), "series,"));
    close_view(view);
}

static void test_table_and_failure(Fixture *fixture, gconstpointer unused)
{
    g_autofree char *path = test_scratch_path("table.tex");
    g_autofree char *nowhere = test_scratch_path("missing/figure.pdf");

    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.save-table", "(ss)", "granule",
                               path);
    g_autoptr(GBytes) latex = read_file(path);
    assert_contains((const char *)g_bytes_get_data(latex, NULL), "\\toprule");

    GtkWidget *dialog = NULL;
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.save-figure", "(ss)", "histogram",
                               nowhere);
    wait_until((dialog = find_toplevel(ADW_TYPE_MESSAGE_DIALOG)) &&
               strstr(adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)), "no such folder"));
    gtk_window_destroy(GTK_WINDOW(dialog));
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    add("/export-view/size-and-check", test_size_and_check);
    add("/export-view/theme-does-not-reach-the-file", test_theme_does_not_reach_the_file);
    add("/export-view/compose", test_compose);
    add("/export-view/clipboard-and-numbers", test_clipboard_and_numbers);
    add("/export-view/table-and-failure", test_table_and_failure);
    add("/export-view/edits-reach-the-page", test_edits_reach_the_page);
    return g_test_run();
}
