#include "app/plot/plot.h"
#include "app/prototypes/card.h"
#include "app/prototypes/cards.h"
#include "app/prototypes/term-plot.h"
#include "support/window.h"

static GrWindow *run_on_wine(void)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path("wine.csv"));
    test_window_show_page(window, "prototypes");
    test_window_run(window);
    wait_until(test_find_widget(window, GR_TYPE_PROTOTYPE_CARD, NULL));
    wait_until(test_find_widget(window, GR_TYPE_TERM_PLOT, NULL));
    return window;
}

static gpointer find_controller(GtkWidget *widget, GType type)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

    for (guint i = 0;; i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (G_OBJECT_TYPE(controller) == type)
            return controller;
    }
}

static void press(GtkWidget *editor, guint key, guint times)
{
    gboolean handled = FALSE;

    for (guint i = 0; i < times; i++) {
        g_signal_emit_by_name(find_controller(editor, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed",
                              key, 0, 0, &handled);
        g_assert_true(handled);
    }
}

static void click(GrWindow *window, const char *name)
{
    g_signal_emit_by_name(test_find_widget(window, GTK_TYPE_BUTTON, name), "clicked");
}

/* Its first cluster has the label 1 five times, and the label 2 eight times. */
static void test_sentences_light_spokes(void)
{
    GrWindow *window = run_on_wine();
    GrPrototypeCard *card = test_find_widget(window, GR_TYPE_PROTOTYPE_CARD, NULL);
    GtkListBox *list = test_find_widget(card, GTK_TYPE_LIST_BOX, NULL);
    GtkWidget *low = GTK_WIDGET(gtk_list_box_get_row_at_index(list, 2));

    g_assert_true(
        test_shows_text(low, "Around half of the attributes of cluster 1 take low values"));
    wait_until(gtk_window_is_active(GTK_WINDOW(window)));
    gtk_widget_grab_focus(low);
    const GrIndices lit = gr_prototype_card_lit(card);
    g_assert_cmpmem(lit.at, lit.n * sizeof(guint), ((guint[]){0, 2, 4, 9, 12}), 5 * sizeof(guint));

    test_window_set(window, "threshold", "0.9");
    wait_until(test_shows_text(card, "No summary is valid enough"));
    test_window_close(window);
}

static void test_reshaping(void)
{
    GrWindow *window = run_on_wine();
    GtkWidget *card = test_find_widget(window, GR_TYPE_PROTOTYPE_CARD, NULL);
    GtkWidget *editor = test_find_widget(window, GR_TYPE_TERM_PLOT, NULL);
    GrPlot *plot = test_find_widget(editor, GR_TYPE_PLOT, NULL);
    GtkGesture *drag = find_controller(editor, GTK_TYPE_GESTURE_DRAG);
    double x[2];
    double y[2];

    /* Lifts the foot of "high" to the top, so that it fits every label. */
    wait_until(gr_plot_from_data(plot, 0, 2, 0, &x[0], &y[0]));
    gr_plot_from_data(plot, 0, 2, 1, &x[1], &y[1]);
    g_signal_emit_by_name(drag, "drag-begin", x[0], y[0]);
    g_signal_emit_by_name(drag, "drag-update", x[1] - x[0], y[1] - y[0]);
    wait_until(test_shows_text(card, "Most attributes of cluster 1 take high values"));

    press(editor, GDK_KEY_Down, 10);
    g_assert_true(test_shows_text(editor, "“high” fits the label 2 to the degree 0.5."));
    wait_until(
        test_shows_text(card, "Around half of the attributes of cluster 1 take high values"));
    press(editor, GDK_KEY_Return, 1);
    g_assert_true(test_shows_text(editor, "“high” fits the label 2.5 to the degree 0.75."));
    press(editor, GDK_KEY_Delete, 1);
    press(editor, GDK_KEY_space, 1);
    g_assert_true(test_shows_text(editor, "“low” fits the label 1 to the degree 1."));

    click(window, "reset-terms");
    wait_until(!test_shows_text(card, "take high values"));
    test_window_close(window);
}

static void test_renaming(void)
{
    GrWindow *window = run_on_wine();
    GtkWidget *card = test_find_widget(window, GR_TYPE_PROTOTYPE_CARD, NULL);
    GtkEditable *name = test_find_widget(window, GTK_TYPE_ENTRY, "term-name");

    gtk_widget_grab_focus(GTK_WIDGET(name));
    gtk_editable_set_text(name, "<small & ");
    wait_until(test_shows_text(card, "take <small & values"));
    g_assert_cmpstr(gtk_editable_get_text(name), ==, "<small & ");
    gtk_editable_set_text(name, "high");
    g_assert_true(test_shows_text(window, "Two terms are called “high”"));

    click(window, "add-term");
    wait_until(test_shows_text(window, "“term 4” fits the label"));
    click(window, "remove-term");
    wait_until(!test_shows_text(card, "<small"));
    g_assert_cmpstr(gtk_editable_get_text(name), ==, "intermediate");

    click(window, "amounts");
    g_assert_cmpstr(gtk_editable_get_text(name), ==, "a few");
    test_window_close(window);
}

static void test_many_cards(void)
{
    GrWindow *window = run_on_wine();
    GtkWidget *cards = test_find_widget(window, GR_TYPE_PROTOTYPE_CARDS, NULL);

    test_window_set(window, "clusters", "11");
    test_window_run(window);
    wait_until(test_shows_text(cards, "Cluster 10"));
    g_assert_false(test_shows_text(cards, "Cluster 11"));
    GtkMenuButton *export = test_find_widget(cards, GTK_TYPE_MENU_BUTTON, NULL);
    /* Two pages of radars, one of histograms, and the terms. */
    g_assert_cmpint(g_menu_model_get_n_items(gtk_menu_button_get_menu_model(export)), ==, 4);
    click(window, "more-clusters");
    wait_until(test_shows_text(cards, "Cluster 11"));

    test_window_set(window, "clusters", "2");
    test_window_run(window);
    g_assert_false(test_shows_text(cards, "Cluster 3"));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/prototypes-page/light-spokes", test_sentences_light_spokes);
    g_test_add_func("/prototypes-page/reshaping", test_reshaping);
    g_test_add_func("/prototypes-page/renaming", test_renaming);
    g_test_add_func("/prototypes-page/many-cards", test_many_cards);
    return g_test_run();
}
