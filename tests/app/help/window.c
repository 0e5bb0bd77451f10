/* The Help window: every page in it, and the ways between them. */
#include "support/window.h"

#include "app/help/help.h"
#include "app/help/manual.h"

static GtkWidget *open_help(const char *page)
{
    GtkWidget *help = NULL;

    gr_help_show(NULL, page);
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *link = windows; link; link = link->next)
        if (GR_IS_HELP(link->data)) {
            g_assert_null(help);
            help = link->data;
        }
    wait_until(gtk_widget_get_width(help) > 0);
    return help;
}

static void close_help(GtkWidget *help)
{
    g_object_add_weak_pointer(G_OBJECT(help), (gpointer *)&help);
    gtk_window_destroy(GTK_WINDOW(help));
    wait_until(!help);
}

static GtkWidget *page_view(GtkWidget *help)
{
    return adw_flap_get_content(test_find_widget(help, ADW_TYPE_FLAP, NULL));
}

static GtkWidget *article(GtkWidget *help)
{
    return adw_clamp_get_child(test_find_widget(page_view(help), ADW_TYPE_CLAMP, NULL));
}

/* At the top of a page, the focus lies just above it. */
static GtkWidget *first_block(GtkWidget *help)
{
    GtkWidget *bookmark = gtk_widget_get_first_child(article(help));

    wait_until(gtk_window_get_focus(GTK_WINDOW(help)) == bookmark);
    return gtk_widget_get_next_sibling(bookmark);
}

static const char *subtitle(GtkWidget *help)
{
    return adw_window_title_get_subtitle(test_find_widget(help, ADW_TYPE_WINDOW_TITLE, NULL));
}

static gboolean heading_at_top(GtkWidget *help, const char *text)
{
    graphene_rect_t bounds;

    for (GtkWidget *view = gtk_widget_get_first_child(article(help)); view;
         view = gtk_widget_get_next_sibling(view))
        if (GTK_IS_LABEL(view) && g_str_equal(gtk_label_get_text(GTK_LABEL(view)), text))
            return gtk_widget_get_width(view) > 0 &&
                   gtk_widget_compute_bounds(view, page_view(help), &bounds) &&
                   bounds.origin.y >= 0 && bounds.origin.y < 40;
    return FALSE;
}

/* A table's box is as high as its rows. */
static void check_height(GtkWidget *view)
{
    GtkWidget *grid = test_find_widget(view, GTK_TYPE_GRID, NULL);
    int wanted;

    g_assert_cmpint(gtk_widget_get_height(view), >, 0);
    if (!grid)
        return;
    gtk_widget_measure(grid, GTK_ORIENTATION_VERTICAL, gtk_widget_get_width(grid), NULL, &wanted,
                       NULL, NULL);
    g_assert_cmpint(gtk_widget_get_height(view), ==, wanted);
}

/* Bad markup, or a picture that is not built in, is fatal. */
static void test_every_page(void)
{
    g_autoptr(GPtrArray) manual = gr_manual_load();
    GtkWidget *help = open_help(NULL);

    for (guint t = 0; t < manual->len; t++) {
        const GrTopic *topic = manual->pdata[t];
        int least_width;

        gtk_widget_activate_action(help, "help.follow", "s", topic->file);
        wait_until(heading_at_top(help, topic->title));
        GtkWidget *view = first_block(help);
        for (guint b = 0; b < topic->blocks->len; b++, view = gtk_widget_get_next_sibling(view))
            check_height(view);
        gtk_widget_measure(article(help), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL,
                           NULL);
        g_assert_cmpint(least_width, <=, 360);
    }
    close_help(help);
}

static void test_links_and_back(void)
{
    GtkWidget *help = open_help("forecast");
    GtkAdjustment *scrolled =
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(page_view(help)));
    gboolean handled = FALSE;

    g_assert_true(open_help("granule") == help);
    wait_until(heading_at_top(help, "Granule"));
    GtkWidget *label = first_block(help);
    gtk_adjustment_set_value(scrolled, 40);
    g_signal_emit_by_name(label, "activate-link", "figures.md#the-export-view", &handled);
    g_assert_true(handled);
    wait_until(heading_at_top(help, "The export view"));
    gtk_widget_activate_action(help, "help.follow", "s", "#edits");
    wait_until(heading_at_top(help, "Edits"));

    gtk_widget_activate_action(help, "help.back", NULL);
    wait_until(heading_at_top(help, "The export view"));
    gtk_widget_activate_action(help, "help.back", NULL);
    g_assert_cmpstr(subtitle(help), ==, "Granule");
    wait_until(gtk_adjustment_get_value(scrolled) == 40);
    for (int i = 0; i < 2; i++)
        gtk_widget_activate_action(help, "help.back", NULL);
    g_assert_cmpstr(subtitle(help), ==, "Forecast");
    close_help(help);
}

static void test_keyboard(void)
{
    GtkWidget *help = open_help(NULL);
    GtkWidget *focus = NULL;

    first_block(help);
    for (int i = 0; i < 4; i++) {
        g_signal_emit_by_name(help, "move-focus", GTK_DIR_TAB_FORWARD);
        focus = gtk_window_get_focus(GTK_WINDOW(help));
        if (gtk_label_get_current_uri(GTK_LABEL(focus)))
            break;
    }
    g_assert_cmpstr(gtk_label_get_current_uri(GTK_LABEL(focus)), ==, "tutorial.md");
    g_signal_emit_by_name(focus, "activate-current-link");
    g_assert_cmpstr(subtitle(help), ==, "Tutorial");
    close_help(help);
}

static void test_search(void)
{
    GtkWidget *help = open_help(NULL);
    GtkEditable *entry = test_find_widget(help, GTK_TYPE_SEARCH_ENTRY, NULL);
    GtkListBox *list = test_find_widget(help, GTK_TYPE_LIST_BOX, NULL);

    gtk_editable_set_text(entry, "(booktabs");
    g_signal_emit_by_name(entry, "activate");
    g_assert_cmpstr(subtitle(help), ==, "Figures and tables");
    gtk_editable_set_text(entry, "xylophone");
    wait_until(test_shows_text(list, "No page has these words."));
    g_signal_emit_by_name(entry, "stop-search");
    wait_until(gtk_list_box_get_selected_row(list));
    g_assert_true(test_shows_text(gtk_list_box_get_selected_row(list), "Figures and tables"));
    gtk_widget_activate(GTK_WIDGET(gtk_list_box_get_row_at_index(list, 0)));
    g_assert_cmpstr(subtitle(help), ==, "The manual");
    close_help(help);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/help/every-page", test_every_page);
    g_test_add_func("/help/links-and-back", test_links_and_back);
    g_test_add_func("/help/keyboard", test_keyboard);
    g_test_add_func("/help/search", test_search);
    return g_test_run();
}
