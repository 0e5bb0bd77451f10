#include "app/export-actions.h"

#include "app/plot/delivery.h"
#include "app/plot/export-view.h"
#include "document/export/figures.h"
#include "figure/hit.h"

#include <glib/gi18n.h>

/* What an action's parameter names on the page in view. Members are NULL where there is none. */
typedef struct {
    const char *page, *id;
    const char *argument; /* a path or an extension */
    const GrReport *report;
    const GrFigure *figure;
    const GrReportTable *table;
} Subject;

static Subject subject_of(GrWindow *window, GVariant *parameter)
{
    GrRunner *runner = gr_window_runner(window);
    Subject subject = {.report = runner ? gr_runner_report(runner) : NULL};

    if (g_variant_is_container(parameter))
        g_variant_get(parameter, "(&s&s)", &subject.id, &subject.argument);
    else
        subject.id = g_variant_get_string(parameter, NULL);
    if (subject.report) {
        subject.page = gr_runner_analysis(runner)->id;
        subject.figure = gr_report_find_figure(subject.report, subject.id);
        subject.table = gr_report_find_table(subject.report, subject.id);
    }
    return subject;
}

static gboolean is_named(GSimpleAction *action, const char *name)
{
    return g_str_equal(g_action_get_name(G_ACTION(action)), name);
}

static void open_view(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Subject subject = subject_of(window, parameter);
    if (!subject.figure)
        return;

    GrExportView *view =
        gr_export_view_present(window, gr_window_session(window), subject.page, subject.id);
    if (is_named(action, "show-numbers"))
        gr_export_view_show_numbers(view);
}

static void compose_figure(GSimpleAction *action, GVariant *unused, gpointer window)
{
    if (gr_session_document(gr_window_session(window)))
        gr_export_view_present(window, gr_window_session(window), GR_COMPOSED.page, GR_COMPOSED.id);
}

static void save_figure(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Subject subject = subject_of(window, parameter);
    if (!subject.figure)
        return;

    g_autoptr(GFile) file = g_file_new_for_path(subject.argument);
    g_autoptr(GrRecord) settings = gr_document_export_settings(
        gr_session_document(gr_window_session(window)), (GrFigureName){subject.page, subject.id});
    gr_deliver_to_file(window, (GrParcel){subject.figure, .settings = settings}, file);
}

static void deliver_table(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Subject subject = subject_of(window, parameter);
    const int format = subject.argument ? gr_table_format_of(subject.argument) : -1;
    const GrParcel parcel = {.report = subject.report,
                             .table = subject.table,
                             .format = format < 0 ? GR_TABLE_CSV : format};

    if (!subject.table)
        return;
    if (is_named(action, "save-table")) {
        g_autoptr(GFile) file = g_file_new_for_path(subject.argument);
        gr_deliver_to_file(window, parcel, file);
    } else if (is_named(action, "copy-table")) {
        gr_deliver_to_clipboard(window, parcel);
    } else {
        gr_deliver_to_chosen_file(window, parcel, subject.page);
    }
}

static void deliver_all(GSimpleAction *action, GVariant *path, gpointer window)
{
    const GrParcel parcel = {.document = gr_session_document(gr_window_session(window))};
    g_autoptr(GFile) folder = path ? g_file_new_for_path(g_variant_get_string(path, NULL)) : NULL;

    if (parcel.document && folder)
        gr_deliver_to_file(window, parcel, folder);
    else if (parcel.document)
        gr_deliver_to_chosen_file(window, parcel, NULL);
}

static void append_item(GMenu *menu, const char *title, const char *action, const char *id)
{
    g_autofree char *plain = gr_figure_plain_text(title);
    g_autoptr(GString) label = g_string_new(plain);

    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", id);
    g_menu_append_item(menu, item);
}

/* It is made each time that it opens, to list what the page in view has. */
static void fill_menu(GtkMenuButton *button, gpointer window)
{
    GrRunner *runner = gr_window_runner(window);
    const GrReport *report = runner ? gr_runner_report(runner) : NULL;
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) figures = g_menu_new();
    g_autoptr(GMenu) tables = g_menu_new();
    g_autoptr(GMenu) all = g_menu_new();

    for (guint i = 0; report && i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        append_item(figures, figure->title, "win.export-figure", figure->id);
    }
    for (guint i = 0; report && i < report->tables->len; i++) {
        const GrReportTable *table = &g_array_index(report->tables, GrReportTable, i);
        append_item(tables, table->title, "win.export-table", table->id);
    }
    if (report && report->figures->len > 0)
        g_menu_append_submenu(menu, _("_Figure"), G_MENU_MODEL(figures));
    if (report && report->tables->len > 0)
        g_menu_append_submenu(menu, _("_Table"), G_MENU_MODEL(tables));
    g_menu_append(all, _("_Compose a Figure…"), "win.compose-figure");
    g_menu_append(all, _("Export _All…"), "win.export-all");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(all));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void gr_export_actions_add(GrWindow *window, GtkMenuButton *button)
{
    static const GActionEntry actions[] = {
        {"export-figure", open_view, .parameter_type = "s"},
        {"show-numbers", open_view, .parameter_type = "s"},
        {"compose-figure", compose_figure, .parameter_type = NULL},
        {"save-figure", save_figure, .parameter_type = "(ss)"},
        {"export-table", deliver_table, .parameter_type = "s"},
        {"export-table-as", deliver_table, .parameter_type = "(ss)"},
        {"copy-table", deliver_table, .parameter_type = "(ss)"},
        {"save-table", deliver_table, .parameter_type = "(ss)"},
        {"export-all", deliver_all, .parameter_type = NULL},
        {"save-all", deliver_all, .parameter_type = "s"},
    };

    gtk_menu_button_set_create_popup_func(button, fill_menu, window, NULL);
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
