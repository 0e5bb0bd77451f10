#include "app/plot/export-view.h"

#include "app/data/table-view.h"
#include "app/plot/composer.h"
#include "app/plot/delivery.h"
#include "app/plot/editor.h"
#include "app/plot/page-form.h"
#include "app/plot/preview.h"
#include "app/settings/settings-panel.h"
#include "app/toast.h"
#include "app/work/background.h"
#include "config.h"
#include "document/export/figures.h"
#include "document/export/numbers.h"
#include "figure/edit.h"

struct _GrExportView {
    AdwWindow parent;
    AdwToastOverlay *toasts;
    GtkStack *views, *tools;
    GtkStackPage *edit_page, *parts_page;
    GrPreview *preview;
    GrSettingsPanel *panel;
    GrEditor *editor;
    GrComposer *composer;
    GrTableView *numbers;

    GrSession *session;
    char *page, *id;
    GrFigure *figure; /* as edited; NULL while there is none */
    gboolean inches;
};

G_DEFINE_FINAL_TYPE(GrExportView, gr_export_view, ADW_TYPE_WINDOW)

static GrFigureName name_of(const GrExportView *self)
{
    return (GrFigureName){self->page, self->id};
}

static const GrDocument *document_of(const GrExportView *self)
{
    return gr_session_document(self->session);
}

static gboolean shows_numbers(const GrExportView *self)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->views), "numbers") == 0;
}

static GPtrArray *list_reports(const GrExportView *self)
{
    GPtrArray *reports = g_ptr_array_new();
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        g_ptr_array_add(reports,
                        (gpointer)gr_runner_report(gr_session_runner(self->session, *analysis)));
    return reports;
}

static GrFigure *find_figure(const GrExportView *self)
{
    const GrAnalysis *analysis = gr_analysis_find(self->page);
    if (!analysis) {
        g_autoptr(GPtrArray) reports = list_reports(self);
        return gr_document_compose(document_of(self), reports);
    }

    const GrReport *report = gr_runner_report(gr_session_runner(self->session, analysis));
    const GrFigure *figure = report ? gr_report_find_figure(report, self->id) : NULL;
    return figure ? gr_figure_edit(figure, gr_document_edits(document_of(self), name_of(self)))
                  : NULL;
}

static void list_in_thread(GTask *task, gpointer view, gpointer figure, GCancellable *unused)
{
    g_task_return_pointer(task, gr_figure_numbers(figure), (GDestroyNotify)gr_table_unref);
}

static void on_listed(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrExportView *self = GR_EXPORT_VIEW(object);
    g_autoptr(GrTable) table = g_task_propagate_pointer(G_TASK(result), NULL);

    if (self->session && g_task_get_task_data(G_TASK(result)) == self->figure)
        gr_table_view_set_table(self->numbers, table);
}

static void refresh(GrExportView *self)
{
    if (!self->session)
        return;

    g_autoptr(GrRecord) settings = gr_document_export_settings(document_of(self), name_of(self));
    g_autoptr(GrRecord) form = gr_page_form_fill(settings, self->inches);
    g_autoptr(GrFigure) before = self->figure;

    self->figure = find_figure(self);
    gr_settings_panel_show(self->panel, form, NULL);
    gr_preview_show(self->preview, self->figure, settings);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "view.save", self->figure != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "view.save-to", self->figure != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "view.copy", self->figure != NULL);

    if (!self->figure) {
        gr_table_view_set_table(self->numbers, NULL);
    } else if (shows_numbers(self)) {
        g_autoptr(GTask) task = g_task_new(self, NULL, on_listed, NULL);
        g_task_set_task_data(task, gr_figure_ref(self->figure), (GDestroyNotify)gr_figure_unref);
        gr_background_hurry(task, list_in_thread);
    }
}

static void on_form_changed(GrExportView *self, const GrRecord *changed)
{
    if (!self->session)
        return;

    g_autoptr(GrRecord) before = gr_document_export_settings(document_of(self), name_of(self));
    g_autoptr(GrRecord) shown = gr_page_form_fill(before, self->inches);
    g_autoptr(GrRecord) settings = gr_page_form_read(before, shown, changed, &self->inches);

    gr_session_commit(self->session,
                      gr_document_with_export_settings(document_of(self), name_of(self), settings));
}

static void on_edited(GrExportView *self, const char *key, const char *field, const GrValue *value)
{
    if (!self->session)
        return;

    g_autoptr(GrRecord) edits =
        gr_edits_with(gr_document_edits(document_of(self), name_of(self)), key, field, *value);
    gr_session_commit(self->session,
                      gr_document_with_edits(document_of(self), name_of(self), edits));
}

/* The figure keeps its size, which belongs to the other tab. */
static void reset_edits(GtkWidget *widget, const char *action, GVariant *unused)
{
    GrExportView *self = GR_EXPORT_VIEW(widget);
    g_autoptr(GrRecord) settings = gr_document_export_settings(document_of(self), name_of(self));
    g_autoptr(GrDocument) unedited = gr_document_with_edits(document_of(self), name_of(self), NULL);

    gr_session_commit(self->session,
                      gr_document_with_export_settings(unedited, name_of(self), settings));
    if (self->figure)
        gr_editor_show(self->editor, self->figure, NULL);
}

static void deliver(GtkWidget *widget, const char *action, GVariant *path)
{
    GrExportView *self = GR_EXPORT_VIEW(widget);
    const gboolean copying = g_str_equal(action, "view.copy");
    g_autoptr(GrRecord) settings = gr_document_export_settings(document_of(self), name_of(self));
    g_autoptr(GFile) file = path ? g_file_new_for_path(g_variant_get_string(path, NULL)) : NULL;
    const GrParcel parcel = {self->figure, settings, shows_numbers(self),
                             .format = copying ? GR_TABLE_HTML : GR_TABLE_CSV};

    if (copying)
        gr_deliver_to_clipboard(widget, parcel);
    else if (file)
        gr_deliver_to_file(widget, parcel, file);
    else
        gr_deliver_to_chosen_file(widget, parcel, self->page);
}

static void show_toast(GtkWidget *widget, const char *action, GVariant *message)
{
    gr_toast_show(GR_EXPORT_VIEW(widget)->toasts,
                  gr_toast_new(g_variant_get_string(message, NULL)));
}

static void fit_within(GtkWindow *dialog, GtkWidget *parent)
{
    int width = 0, height = 0;

    gtk_window_get_default_size(dialog, &width, &height);
    gtk_window_set_default_size(dialog, MIN(width, gtk_widget_get_width(parent)),
                                MIN(height, gtk_widget_get_height(parent)));
}

GrExportView *gr_export_view_present(GtkWindow *parent, GrSession *session, const char *page_id,
                                     const char *figure_id)
{
    GrExportView *self = g_object_new(GR_TYPE_EXPORT_VIEW, "transient-for", parent, NULL);
    const gboolean composed = !gr_analysis_find(page_id);

    self->session = g_object_ref(session);
    self->page = g_strdup(page_id);
    self->id = g_strdup(figure_id);
    g_signal_connect_object(session, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        g_signal_connect_object(gr_session_runner(session, *analysis), "presented",
                                G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);

    gtk_stack_page_set_visible(self->edit_page, !composed);
    gtk_stack_page_set_visible(self->parts_page, composed);
    if (composed) {
        g_autoptr(GPtrArray) reports = list_reports(self);
        gr_composer_show(self->composer, session, reports);
        gtk_stack_set_visible_child_name(self->tools, "parts");
    } else if (self->figure) {
        gr_editor_show(self->editor, self->figure,
                       gr_document_edits(document_of(self), name_of(self)));
    }
    fit_within(GTK_WINDOW(self), GTK_WIDGET(parent));
    gtk_window_present(GTK_WINDOW(self));
    return self;
}

void gr_export_view_show_numbers(GrExportView *self)
{
    gtk_stack_set_visible_child_name(self->views, "numbers");
}

static void dispose(GObject *object)
{
    g_clear_object(&GR_EXPORT_VIEW(object)->session);
    G_OBJECT_CLASS(gr_export_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GrExportView *self = GR_EXPORT_VIEW(object);

    g_free(self->page);
    g_free(self->id);
    gr_figure_unref(self->figure);
    G_OBJECT_CLASS(gr_export_view_parent_class)->finalize(object);
}

static void gr_export_view_class_init(GrExportViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const GType used[] = {GR_TYPE_PREVIEW, GR_TYPE_SETTINGS_PANEL, GR_TYPE_EDITOR, GR_TYPE_COMPOSER,
                          GR_TYPE_TABLE_VIEW};

    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(used); i++)
        g_type_ensure(used[i]);

    gtk_widget_class_install_action(widget_class, "view.save", NULL, deliver);
    gtk_widget_class_install_action(widget_class, "view.save-to", "s", deliver);
    gtk_widget_class_install_action(widget_class, "view.copy", NULL, deliver);
    gtk_widget_class_install_action(widget_class, "view.reset-edits", NULL, reset_edits);
    gtk_widget_class_install_action(widget_class, "win.show-toast", "s", show_toast);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "view.save",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "view.copy",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/plot/export-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GrExportView, toasts);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, views);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, tools);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, edit_page);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, parts_page);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, preview);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, panel);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, editor);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, composer);
    gtk_widget_class_bind_template_child(widget_class, GrExportView, numbers);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_form_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

/* Work in the background may keep the dialog alive for longer than its parent. */
static void detach(GtkWindow *self)
{
    gtk_window_set_transient_for(self, NULL);
}

static void gr_export_view_init(GrExportView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gr_settings_panel_set_groups(self->panel, gr_page_form_groups());
    g_signal_connect(self, "unrealize", G_CALLBACK(detach), NULL);
}
