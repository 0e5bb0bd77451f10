#include "support/window.h"

#include "app/data/import-view.h"
#include "app/data/table-view.h"

static GrWindow *open_text(const char *text)
{
    g_autofree char *path = test_scratch_path("data.csv");
    GrWindow *window = test_window_new();

    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    test_window_open(window, path);
    return window;
}

static const GrTable *table_of(GrWindow *window)
{
    wait_until(!gr_session_loading(gr_window_session(window)));
    return gr_document_table(gr_session_document(gr_window_session(window)));
}

/* The mapped widget with this id in its template. */
static gpointer find_part(gpointer parent, const char *id)
{
    if (!gtk_widget_get_mapped(parent))
        return NULL;
    if (g_strcmp0(gtk_buildable_get_buildable_id(parent), id) == 0)
        return parent;
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child)) {
        gpointer found = find_part(child, id);
        if (found)
            return found;
    }
    return NULL;
}

static gpointer part(GrWindow *window, const char *id)
{
    wait_until(find_part(window, id));
    return find_part(window, id);
}

static void click(gpointer button)
{
    g_assert_true(gtk_widget_is_sensitive(button));
    g_signal_emit_by_name(button, "clicked");
}

static void apply(gpointer row, const char *text)
{
    gtk_editable_set_text(row, text);
    g_signal_emit_by_name(row, "apply");
}

static gboolean shows_import_view(GrWindow *window)
{
    return test_find_widget(window, GR_TYPE_IMPORT_VIEW, NULL) != NULL;
}

#define TRIAL                                                                                      \
    "site,dose,year,yield\nNorth,1,2020,4.5\nSouth,2,2020,7\nNorth,3,2020,5.5\nSouth,2,2020,7\n"

static void test_filter_and_names(void)
{
    GrWindow *window = open_text(TRIAL);

    wait_until(test_shows_text(window, "1 row repeats"));
    g_assert_true(test_shows_text(window, "“year” has the same value"));
    g_assert_false(shows_import_view(window));

    gr_table_view_set_column(part(window, "table"), 1);
    apply(part(window, "name"), "<b>Dose</b> & more");
    g_assert_cmpstr(table_of(window)->columns[1]->name, ==, "<b>Dose</b> & more");
    apply(part(window, "unit"), "kg");
    g_assert_cmpstr(table_of(window)->columns[1]->unit, ==, "kg");

    gtk_menu_button_popup(part(window, "filter_button"));
    gtk_editable_set_text(part(window, "low"), "1,5");
    click(part(window, "add"));
    g_assert_cmpuint(table_of(window)->n_rows, ==, 3);
    g_assert_true(test_shows_text(window, "<b>Dose</b> & more ≥ 1,5"));

    gtk_menu_button_popup(part(window, "filter_button"));
    gtk_drop_down_set_selected(part(window, "columns"), 0);
    gtk_drop_down_set_selected(part(window, "levels"), 1);
    click(part(window, "add"));
    g_assert_cmpuint(table_of(window)->n_rows, ==, 2);
    g_assert_true(test_shows_text(window, "2 of 4 rows"));

    click(gtk_widget_get_last_child(part(window, "chips")));
    g_assert_cmpuint(table_of(window)->n_rows, ==, 3);
    test_window_close(window);
}

static void test_types(void)
{
    GrWindow *window = open_text(TRIAL);

    click(part(window, "import_button"));
    wait_until(test_shows_text(window, "Automatic: Comma"));
    gtk_stack_set_visible_child_name(part(window, "choices"), "columns");
    gtk_selection_model_select_range(gtk_list_view_get_model(part(window, "list")), 1, 2, TRUE);
    adw_combo_row_set_selected(part(window, "type"), GR_READ_CATEGORY);

    GrColumn *const *columns = table_of(window)->columns;
    g_assert_cmpint(columns[1]->type, ==, GR_COLUMN_CATEGORY);
    g_assert_cmpint(columns[2]->type, ==, GR_COLUMN_CATEGORY);
    g_assert_cmpint(columns[3]->type, ==, GR_COLUMN_NUMBER);

    click(part(window, "reset"));
    g_assert_cmpint(table_of(window)->columns[1]->type, ==, GR_COLUMN_NUMBER);
    click(part(window, "done"));
    wait_until(!shows_import_view(window));
    test_window_close(window);
}

static void test_doubt(void)
{
    GrWindow *window = open_text("day,x\n03/01/2024,1\n03/02/2024,2\n");

    wait_until(test_shows_text(window, "was read month first"));
    g_assert_false(test_shows_text(window, "--dates"));
    g_assert_false(gtk_widget_is_sensitive(part(window, "done")));
    click(part(window, "accept"));
    g_assert_cmpstr(gr_time_text(table_of(window)->columns[0]->values[1]).text, ==, "2024-03-02");
    g_assert_true(gtk_widget_is_sensitive(part(window, "done")));
    test_window_close(window);
}

static void test_unreadable(void)
{
    GrWindow *window = open_text("name,x\n\"a,1\nb,2\n");

    wait_until(test_shows_text(window, "A quote opens on line 2"));
    g_assert_null(table_of(window));
    adw_combo_row_set_selected(test_find_widget(window, ADW_TYPE_COMBO_ROW, "quote"),
                               GR_QUOTE_NONE);
    g_assert_cmpuint(table_of(window)->n_rows, ==, 2);
    test_window_close(window);
}

static void test_paste(void)
{
    GrWindow *window = test_window_new();

    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)),
                           "Größe\tPreis\r\n1,5\t1.200,00 €\r\n2\t7,50 €\r\n");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.paste", NULL);
    wait_until(gr_session_document(gr_window_session(window)));
    g_assert_cmpstr(table_of(window)->columns[0]->name, ==, "Größe");
    g_assert_cmpfloat(table_of(window)->columns[1]->summary.max, ==, 1200);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/data-page/filter-and-names", test_filter_and_names);
    g_test_add_func("/data-page/types", test_types);
    g_test_add_func("/data-page/doubt", test_doubt);
    g_test_add_func("/data-page/unreadable", test_unreadable);
    g_test_add_func("/data-page/paste", test_paste);
    return g_test_run();
}
