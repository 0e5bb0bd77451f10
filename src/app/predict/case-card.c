#include "app/predict/case-card.h"

#include "analysis/predict/cases.h"
#include "app/data/table-view.h"
#include "app/predict/case-form.h"
#include "app/work/background.h"
#include "config.h"

struct _GrCaseCard {
    AdwBin parent_instance;
    AdwExpanderRow *expander;
    GrCaseForm *form;
    GtkLabel *answer, *warning, *note;
    GtkWidget *similar_row;
    GrTableView *similar;

    GrSession *session;
    GrRunner *runner;
    GrRecord *result; /* the one whose inputs the form has */

    /* One answer is worked out at a time. Changes meanwhile become one more, of the newest. */
    gboolean answering, outdated;
};

G_DEFINE_FINAL_TYPE(GrCaseCard, gr_case_card, ADW_TYPE_BIN)

static GrRecord *current_settings(GrCaseCard *self)
{
    return gr_document_settings(gr_session_document(self->session),
                                gr_runner_analysis(self->runner));
}

static void on_typed(GrCaseCard *self, const GrColumn *input, const char *text)
{
    g_autoptr(GrRecord) settings = current_settings(self);

    gr_case_set(&settings, input, text);
    gr_session_commit(self->session,
                      gr_document_with_settings(gr_session_document(self->session),
                                                gr_runner_analysis(self->runner), settings));
}

static void answer_in_thread(GTask *task, gpointer card, gpointer report, GCancellable *unused)
{
    GError *error = NULL;
    GrCaseAnswer *answer = gr_case_answer_new(report, &error);

    if (answer)
        g_task_return_pointer(task, answer, (GDestroyNotify)gr_case_answer_free);
    else
        g_task_return_error(task, error);
}

static void show_text(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

static void on_presented(GrCaseCard *self);

/* Either or both may be NULL. */
static void show_answer(GrCaseCard *self, const GrCaseAnswer *answer, const char *problem)
{
    show_text(self->answer, answer ? answer->sentence : NULL);
    show_text(self->warning, answer ? answer->warning : problem);
    show_text(self->note, answer ? answer->note : NULL);
    gtk_widget_set_visible(self->similar_row, answer != NULL);
    if (answer)
        gr_table_view_set_table(self->similar, answer->similar);
}

static void on_answered(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrCaseCard *self = GR_CASE_CARD(object);
    g_autoptr(GError) error = NULL;
    g_autoptr(GrCaseAnswer) answer = g_task_propagate_pointer(G_TASK(result), &error);

    self->answering = FALSE;
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;

    show_answer(self, answer, error ? error->message : NULL);
    if (self->outdated)
        on_presented(self);
}

static void fill_form(GrCaseCard *self, const GrReport *report)
{
    g_autoptr(GrRecord) settings = current_settings(self);
    g_autoptr(GrTable) inputs = self->result != report->result ? gr_case_inputs(report) : NULL;

    if (inputs) {
        g_clear_pointer(&self->result, gr_record_unref);
        self->result = gr_record_ref(report->result);
        gr_case_form_set_inputs(self->form, inputs);
    }
    gr_case_form_show(self->form, settings);
}

static void on_presented(GrCaseCard *self)
{
    const GrReport *report = self->runner ? gr_runner_report(self->runner) : NULL;
    const gboolean ready = report && gr_case_is_possible(report);

    gtk_widget_set_visible(GTK_WIDGET(self), ready);
    if (!ready || !adw_expander_row_get_expanded(self->expander))
        return;

    fill_form(self, report);
    self->outdated = self->answering;
    if (self->answering)
        return;
    if (gr_case_form_is_empty(self->form)) {
        show_answer(self, NULL, NULL);
        return;
    }

    g_autoptr(GTask) task = g_task_new(self, NULL, on_answered, NULL);
    self->answering = TRUE;
    g_task_set_task_data(task, gr_report_ref(report), (GDestroyNotify)gr_report_unref);
    gr_background_hurry(task, answer_in_thread);
}

GtkWidget *gr_case_card_new(GrSession *session, GrRunner *runner)
{
    GrCaseCard *self = g_object_new(GR_TYPE_CASE_CARD, NULL);

    self->session = g_object_ref(session);
    self->runner = runner;
    g_signal_connect_object(runner, "presented", G_CALLBACK(on_presented), self, G_CONNECT_SWAPPED);
    on_presented(self);
    return GTK_WIDGET(self);
}

static void gr_case_card_dispose(GObject *object)
{
    GrCaseCard *self = GR_CASE_CARD(object);

    self->runner = NULL;
    g_clear_object(&self->session);
    g_clear_pointer(&self->result, gr_record_unref);
    G_OBJECT_CLASS(gr_case_card_parent_class)->dispose(object);
}

static void gr_case_card_class_init(GrCaseCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_case_card_dispose;
    g_type_ensure(GR_TYPE_CASE_FORM);
    g_type_ensure(GR_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/predict/case-card.ui");
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, expander);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, form);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, answer);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, warning);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, note);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, similar_row);
    gtk_widget_class_bind_template_child(widget_class, GrCaseCard, similar);
    gtk_widget_class_bind_template_callback(widget_class, on_presented);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
}

static void gr_case_card_init(GrCaseCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
