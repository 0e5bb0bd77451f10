/* Walks every page and dialog with the Tab key, with all that folds unfolded. Each control must be
 * reached, in both directions, be scrolled into sight, and have a name. */

#include "app/data/table-view.h"
#include "app/plot/plot.h"
#include "support/analysis.h"
#include "support/window.h"

#define MOST_STOPS 1000

typedef void (*Visit)(GtkWidget *widget, GPtrArray *found);

static void visit_mapped(GtkWidget *widget, Visit visit, GPtrArray *found)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    visit(widget, found);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        visit_mapped(child, visit, found);
}

static void complain(GtkWidget *widget, const char *fault)
{
    g_autoptr(GString) path = g_string_new(NULL);

    for (GtkWidget *each = widget; each; each = gtk_widget_get_parent(each))
        if (!GTK_IS_BOX(each) || each == widget)
            g_string_append_printf(path, " < %s", gtk_widget_get_name(each));
    g_test_message("%s:%s", fault, path->str);
    g_test_fail();
}

static void set_painted(gboolean *painted)
{
    *painted = TRUE;
}

static void wait_for_frame(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    gboolean painted = FALSE;
    const gulong handler =
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_painted), &painted);

    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    wait_until(painted);
    g_signal_handler_disconnect(clock, handler);
}

/* A row stands for its switch or tick box, a list or switcher for its items, and the window's own
 * buttons have the desktop's shortcuts. */
static void gather_control(GtkWidget *widget, GPtrArray *controls)
{
    GtkWidget *row = gtk_widget_get_ancestor(widget, ADW_TYPE_ACTION_ROW);

    if (!gtk_widget_is_sensitive(widget) ||
        (row && adw_action_row_get_activatable_widget(ADW_ACTION_ROW(row)) == widget) ||
        gtk_widget_get_ancestor(widget, GTK_TYPE_WINDOW_CONTROLS) ||
        GTK_IS_STACK_SWITCHER(gtk_widget_get_parent(widget)) ||
        (ADW_IS_COMBO_ROW(row) && widget != row) ||
        (!GTK_IS_LIST_VIEW(widget) && gtk_widget_get_ancestor(widget, GTK_TYPE_LIST_VIEW)))
        return;
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_TEXT(widget) ||
        GTK_IS_SWITCH(widget) || GTK_IS_SCALE(widget) || GTK_IS_LIST_VIEW(widget) ||
        GTK_IS_STACK_SWITCHER(widget) || GR_IS_PLOT(widget) || GR_IS_TABLE_VIEW(widget) ||
        (ADW_IS_PREFERENCES_ROW(widget) && !ADW_IS_ENTRY_ROW(widget) &&
         gtk_list_box_row_get_activatable(GTK_LIST_BOX_ROW(widget))))
        g_ptr_array_add(controls, widget);
}

/* The widget that a screen reader speaks of: an entry for its text, a drop-down for its button. */
static GtkWidget *spoken_of(GtkWidget *focus)
{
    GtkWidget *parent = gtk_widget_get_parent(focus);

    if (GTK_IS_TEXT(focus))
        return GTK_IS_EDITABLE(parent) ? parent
                                       : gtk_widget_get_ancestor(focus, ADW_TYPE_ENTRY_ROW);
    return GTK_IS_MENU_BUTTON(parent) || GTK_IS_DROP_DOWN(parent) || GTK_IS_COLOR_BUTTON(parent)
               ? parent
               : focus;
}

static gboolean has_name(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    g_autofree char *empty =
        gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
            ? gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "")
            : NULL;

    if (GTK_IS_MENU_BUTTON(widget) && gtk_menu_button_get_label(GTK_MENU_BUTTON(widget)))
        return TRUE;
    /* The check gives the label if it is not the one asked for. */
    return empty ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static gboolean is_in_sight(GtkWidget *widget)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;

    return !scroller || (gtk_widget_compute_bounds(widget, scroller, &bounds) &&
                         bounds.origin.y + bounds.size.height >= 0 &&
                         bounds.origin.y < (float)gtk_widget_get_height(scroller));
}

/* The stops of one round. */
static GPtrArray *go_round(GtkWidget *within, GtkDirectionType direction)
{
    GtkRoot *root = gtk_widget_get_root(within);
    GPtrArray *stops = g_ptr_array_new();

    while (stops->len < MOST_STOPS) {
        g_signal_emit_by_name(root, "move-focus", direction);
        GtkWidget *focus = gtk_root_get_focus(root);
        g_assert_nonnull(focus);
        if (g_ptr_array_find(stops, focus, NULL))
            break;
        g_ptr_array_add(stops, focus);
        if (!is_in_sight(focus))
            wait_for_frame(within);
        if (!is_in_sight(focus))
            complain(focus, "Out of sight");
    }
    return stops;
}

static gboolean is_reached(GtkWidget *control, const GPtrArray *stops)
{
    for (guint i = 0; i < stops->len; i++)
        if (stops->pdata[i] == control ||
            ((GTK_IS_LIST_VIEW(control) || GTK_IS_STACK_SWITCHER(control) ||
              ADW_IS_ACTION_ROW(control)) &&
             gtk_widget_is_ancestor(stops->pdata[i], control)))
            return TRUE;
    return FALSE;
}

static void unfold(GtkWidget *widget, GPtrArray *unused)
{
    if (ADW_IS_EXPANDER_ROW(widget))
        adw_expander_row_set_expanded(ADW_EXPANDER_ROW(widget), TRUE);
}

static void check(gpointer within)
{
    static const GtkDirectionType directions[] = {GTK_DIR_TAB_FORWARD, GTK_DIR_TAB_BACKWARD};
    g_autoptr(GPtrArray) controls = g_ptr_array_new();

    /* A flap folds or unfolds only once it has a width. */
    wait_until(gtk_widget_get_mapped(within) && gtk_widget_get_width(within) > 0);
    wait_for_frame(within);
    visit_mapped(within, unfold, NULL);
    wait_for_frame(within);
    visit_mapped(within, gather_control, controls);
    g_assert_cmpuint(controls->len, >, 0);

    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++) {
        g_autoptr(GPtrArray) stops = go_round(within, directions[i]);
        for (guint j = 0; j < controls->len; j++)
            if (!is_reached(controls->pdata[j], stops))
                complain(controls->pdata[j], i == 0 ? "Tab misses" : "Shift+Tab misses");
        for (guint j = 0; i == 0 && j < stops->len; j++)
            if (!has_name(spoken_of(stops->pdata[j])) &&
                !ADW_IS_STATUS_PAGE(gtk_widget_get_parent(stops->pdata[j])))
                complain(stops->pdata[j], "No name");
    }
    for (guint i = 0; i < controls->len; i++)
        if (GR_IS_PLOT(controls->pdata[i]) &&
            !gtk_test_accessible_has_property(controls->pdata[i],
                                              GTK_ACCESSIBLE_PROPERTY_DESCRIPTION))
            complain(controls->pdata[i], "No description");
}

static void gather_switcher(GtkWidget *widget, GPtrArray *stacks)
{
    if (GTK_IS_STACK_SWITCHER(widget))
        g_ptr_array_add(stacks, gtk_stack_switcher_get_stack(GTK_STACK_SWITCHER(widget)));
}

/* As it is, and then with each other tab that it offers. */
static void check_tabs(gpointer within)
{
    g_autoptr(GPtrArray) stacks = g_ptr_array_new();

    check(within);
    visit_mapped(within, gather_switcher, stacks);
    for (guint i = 0; i < stacks->len; i++) {
        GtkStack *stack = stacks->pdata[i];
        GtkWidget *first = gtk_stack_get_visible_child(stack);
        for (GtkWidget *tab = gtk_widget_get_first_child(GTK_WIDGET(stack)); tab;
             tab = gtk_widget_get_next_sibling(tab)) {
            if (tab == first || !gtk_stack_page_get_visible(gtk_stack_get_page(stack, tab)))
                continue;
            gtk_stack_set_visible_child(stack, tab);
            check(within);
        }
        gtk_stack_set_visible_child(stack, first);
    }
}

static void check_dialog(GrWindow *window, const char *action, const char *target)
{
    g_assert_true(
        gtk_widget_activate_action(GTK_WIDGET(window), action, target ? "s" : NULL, target));

    GtkWindow *dialog = test_find_dialog();
    check_tabs(dialog);
    gtk_window_destroy(dialog);
}

static GrWindow *open_wine(void)
{
    GrWindow *window = test_window_new();
    test_window_open(window, test_example_path("wine.csv"));
    return window;
}

static void test_welcome(void)
{
    GrWindow *window = test_window_new();

    check(window);
    test_window_close(window);
}

static void test_data(void)
{
    GrWindow *window = open_wine();
    GtkWidget *bar = test_find_widget(window, GTK_TYPE_WIDGET, "GrFilterBar");
    GtkMenuButton *filter = test_find_widget(bar, GTK_TYPE_MENU_BUTTON, NULL);

    check(window);
    gtk_menu_button_popup(filter);
    check(gtk_menu_button_get_popover(filter));
    gtk_menu_button_popdown(filter);
    g_signal_emit_by_name(gtk_widget_get_last_child(bar), "clicked");
    wait_until(test_shows_text(window, "As Read"));
    check_tabs(window);
    test_window_close(window);
}

static void test_analysis(gconstpointer data)
{
    const GrAnalysis *analysis = data;
    GrWindow *window = test_window_new();

    test_window_open(window,
                     test_example_path(g_str_equal(analysis->id, "forecast") ? "carbon-dioxide.csv"
                                                                             : "wine.csv"));
    test_window_show_page(window, analysis->id);
    if (g_str_equal(analysis->id, "sampling"))
        test_window_set(window, "repeats", "1");
    g_assert_nonnull(test_window_run(window));
    check(window);
    test_window_close(window);
}

static void test_dialogs(void)
{
    GrWindow *window = open_wine();

    test_window_show_page(window, "granule");
    const GrFigure *figure = test_window_run(window)->figures->pdata[0];
    check_dialog(window, "win.export-figure", figure->id);
    check_dialog(window, "win.compose-figure", NULL);
    test_window_close(window);
}

static GtkWindow *other_window(GrWindow *window)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (const GList *link = windows; link; link = link->next)
        if (link->data != window && gtk_widget_get_mapped(link->data))
            return link->data;
    return NULL;
}

static void test_help(void)
{
    GrWindow *window = test_window_new();

    gtk_widget_activate_action(GTK_WIDGET(window), "win.help", NULL);
    wait_until(other_window(window));
    check(other_window(window));
    gtk_window_destroy(other_window(window));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    g_test_add_func("/accessibility/welcome", test_welcome);
    g_test_add_func("/accessibility/data", test_data);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        g_autofree char *path = g_strconcat("/accessibility/", (*analysis)->id, NULL);
        g_test_add_data_func(path, *analysis, test_analysis);
    }
    g_test_add_func("/accessibility/dialogs", test_dialogs);
    g_test_add_func("/accessibility/help", test_help);
    return g_test_run();
}
