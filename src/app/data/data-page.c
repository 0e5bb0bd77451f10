#include "app/data/data-page.h"

#include "app/data/column-panel.h"
#include "app/data/filter-bar.h"
#include "app/data/import-view.h"
#include "app/data/notes-view.h"
#include "app/data/table-view.h"
#include "app/settings/settings-panel.h"
#include "app/work/background.h"
#include "config.h"
#include "table/prepare/gaps.h"
#include "table/prepare/roles.h"
#include "table/warnings.h"

struct _GrDataPage {
    AdwBin parent_instance;
    GtkStack *views;
    GtkWidget *overview;
    GrNotesView *notes;
    GrFilterBar *filter_bar;
    GrTableView *table;
    GrSettingsPanel *roles;
    GrColumnPanel *column_panel;

    GrSession *session;
    GtkWidget *import_view; /* made when first needed */
    GrDocument *shown;
    const GrColumn *target; /* in its table */
    GrJob *checking;
};

G_DEFINE_FINAL_TYPE(GrDataPage, gr_data_page, ADW_TYPE_BIN)

static void show_overview(GrDataPage *self)
{
    gtk_stack_set_visible_child(self->views, self->overview);
}

static void on_import_clicked(GrDataPage *self)
{
    if (!self->import_view) {
        self->import_view = gr_import_view_new(self->session);
        g_signal_connect_swapped(self->import_view, "done", G_CALLBACK(show_overview), self);
        gtk_stack_add_child(self->views, self->import_view);
    }
    gtk_stack_set_visible_child(self->views, self->import_view);
}

typedef struct {
    GrTable *table;
    const GrColumn *target;
    GrJob *job;
} Check;

static void check_free(gpointer data)
{
    Check *check = data;
    gr_table_unref(check->table);
    gr_job_unref(check->job);
    g_free(check);
}

static void check_in_thread(GTask *task, gpointer page, gpointer data, GCancellable *cancellable)
{
    const Check *check = data;
    GPtrArray *warnings = gr_table_warnings(check->table, check->target, check->job, NULL);
    g_task_return_pointer(task, warnings, warnings ? (GDestroyNotify)g_ptr_array_unref : NULL);
}

static void on_checked(GObject *page, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GPtrArray) warnings = g_task_propagate_pointer(G_TASK(result), NULL);
    GrDataPage *self = GR_DATA_PAGE(page);

    if (warnings)
        gr_notes_view_show(self->notes, self->shown->import, warnings);
}

static void stop_checking(GrDataPage *self)
{
    gr_job_cancel(self->checking);
    g_clear_pointer(&self->checking, gr_job_unref);
}

static void start_checking(GrDataPage *self, const GrTable *table)
{
    stop_checking(self);
    self->checking = gr_job_new();

    const Check check = {gr_table_ref(table), self->target, gr_job_ref(self->checking)};
    g_autoptr(GTask) task = g_task_new(self, gr_job_cancellable(check.job), on_checked, NULL);
    g_task_set_task_data(task, g_memdup2(&check, sizeof check), check_free);
    gr_background_run(task, check_in_thread);
}

static void on_column_changed(GrDataPage *self)
{
    const GrTable *table = self->shown ? gr_document_table(self->shown) : NULL;
    if (!table)
        return;

    const guint column = gr_table_view_get_column(self->table);
    g_autofree GrRole *roles =
        gr_roles_assign(table, self->shown->parts[GR_PART_SHARED], self->target, NULL);
    gr_column_panel_show(self->column_panel, self->session, column,
                         roles ? roles[column] : GR_ROLE_INPUT);
    gr_filter_bar_suggest(self->filter_bar, column);
}

static void show_roles(GrDataPage *self, const GrTable *table)
{
    const GrRecord *shared = self->shown->parts[GR_PART_SHARED];
    g_autofree GrRole *roles = gr_roles_assign(table, shared, self->target, NULL);
    g_autofree GrColumnMark *marks = g_new0(GrColumnMark, table->n_columns);

    for (guint i = 0; roles && i < table->n_columns; i++)
        marks[i] = roles[i] == GR_ROLE_TARGET  ? GR_MARK_TARGET
                   : roles[i] == GR_ROLE_INPUT ? GR_MARK_NONE
                                               : GR_MARK_LEFT_OUT;
    gr_table_view_set_marks(self->table, marks);
    gr_settings_panel_show(self->roles, shared, table);
}

static void on_roles_changed(GrDataPage *self, const GrRecord *shared)
{
    gr_session_commit(self->session, gr_document_with_part(gr_session_document(self->session),
                                                           GR_PART_SHARED, shared));
}

static void on_changed(GrDataPage *self)
{
    g_autoptr(GrDocument) before = self->shown;
    const GrDocument *document = self->shown = gr_document_ref(gr_session_document(self->session));
    const GrTable *table = gr_document_table(document);
    const gboolean new_table = !before || !table || before->import != document->import;

    if (!table || (new_table && document->import->doubts->len > 0))
        on_import_clicked(self);
    else if (!before || before->parts[GR_PART_SOURCE] != document->parts[GR_PART_SOURCE])
        show_overview(self);
    if (!table) {
        stop_checking(self);
        return;
    }
    if (!new_table &&
        gr_record_equal(before->parts[GR_PART_SHARED], document->parts[GR_PART_SHARED]))
        return;

    const GrColumn *target_before = self->target;
    self->target = gr_roles_target(table, document->parts[GR_PART_SHARED], NULL);
    gr_table_view_set_table(self->table, table);
    show_roles(self, table);
    on_column_changed(self);
    if (new_table) {
        gr_filter_bar_show(self->filter_bar, self->session);
        gr_notes_view_show(self->notes, document->import, NULL);
    }
    if (new_table || self->target != target_before)
        start_checking(self, table);
}

GtkWidget *gr_data_page_new(GrSession *session)
{
    GrDataPage *self = g_object_new(GR_TYPE_DATA_PAGE, NULL);

    self->session = g_object_ref(session);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    if (gr_session_document(session))
        on_changed(self);
    return GTK_WIDGET(self);
}

static void gr_data_page_dispose(GObject *object)
{
    GrDataPage *self = GR_DATA_PAGE(object);

    stop_checking(self);
    g_clear_pointer(&self->shown, gr_document_unref);
    G_OBJECT_CLASS(gr_data_page_parent_class)->dispose(object);
    g_clear_object(&self->session);
}

static void gr_data_page_class_init(GrDataPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_data_page_dispose;
    g_type_ensure(GR_TYPE_COLUMN_PANEL);
    g_type_ensure(GR_TYPE_FILTER_BAR);
    g_type_ensure(GR_TYPE_NOTES_VIEW);
    g_type_ensure(GR_TYPE_SETTINGS_PANEL);
    g_type_ensure(GR_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/data-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, views);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, overview);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, notes);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, filter_bar);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, table);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, roles);
    gtk_widget_class_bind_template_child(widget_class, GrDataPage, column_panel);
    gtk_widget_class_bind_template_callback(widget_class, on_import_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_column_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_roles_changed);
}

static void gr_data_page_init(GrDataPage *self)
{
    static const GrParamGroup *const groups[] = {&gr_target_params, &gr_input_params,
                                                 &gr_gap_params, NULL};

    gtk_widget_init_template(GTK_WIDGET(self));
    gr_table_view_set_detailed(self->table, TRUE);
    gr_settings_panel_set_groups(self->roles, groups);
}
