#include "app/work/runner.h"

#include "app/work/background.h"

#define PROGRESS_INTERVAL_MS 150

struct _GrRunner {
    GObject parent_instance;
    const GrAnalysis *analysis;
    GrDocument *document;
    GrReport *report;
    GError *error;        /* of the last run */
    GError *report_error; /* of the last try at a report */

    GrJob *job;
    GrDocument *job_document; /* as it was when the run started */
    guint progress_timer;
    guint steps_shown;

    /* One report is made at a time. Requests meanwhile become one more, of the newest state. */
    gboolean presenting, present_again;
    gboolean forgotten; /* the one being made is of work that is no longer open */
};

G_DEFINE_FINAL_TYPE(GrRunner, gr_runner, G_TYPE_OBJECT)

enum {
    SIGNAL_PROGRESS,
    SIGNAL_COMPUTED,
    SIGNAL_PRESENTED,
    N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* All that a thread may touch. */
typedef struct {
    const GrAnalysis *analysis;
    GrDocument *document;
    GrJob *job;
    GrDocument *job_document;
} Errand;

static void errand_free(gpointer data)
{
    Errand *errand = data;

    gr_document_unref(errand->document);
    g_clear_pointer(&errand->job, gr_job_unref);
    g_clear_pointer(&errand->job_document, gr_document_unref);
    g_free(errand);
}

static GTask *errand_task(GrRunner *self, GAsyncReadyCallback done)
{
    GTask *task = g_task_new(self, NULL, done, NULL);
    Errand *errand = g_new0(Errand, 1);

    errand->analysis = self->analysis;
    errand->document = gr_document_ref(self->document);
    if (self->job) {
        errand->job = gr_job_ref(self->job);
        errand->job_document = gr_document_ref(self->job_document);
    }
    g_task_set_task_data(task, errand, errand_free);
    return task;
}

static void present_in_thread(GTask *task, gpointer runner, gpointer data, GCancellable *unused)
{
    const Errand *errand = data;
    g_autoptr(GrRecord) snapshot = errand->job ? gr_job_snapshot(errand->job) : NULL;
    g_autoptr(GrRecord) partial =
        snapshot ? gr_document_wrap_result(errand->job_document, errand->analysis, snapshot) : NULL;
    const GrRecord *outcome =
        partial ? partial : gr_document_outcome(errand->document, errand->analysis);
    GError *error = NULL;
    GrReport *report =
        outcome ? gr_document_present(errand->document, errand->analysis, outcome, &error) : NULL;

    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_pointer(task, report, report ? (GDestroyNotify)gr_report_unref : NULL);
}

static void request_report(GrRunner *self);

static void on_presented(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrRunner *self = GR_RUNNER(object);
    const Errand *errand = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GrReport) report = g_task_propagate_pointer(G_TASK(result), &error);
    /* A run withdraws its snapshots just before it ends: the old result must not flash back. */
    const gboolean overtaken =
        self->forgotten ||
        (errand->job && (errand->job != self->job || (!report && !error && self->steps_shown > 0)));

    self->presenting = self->forgotten = FALSE;
    if (self->present_again)
        request_report(self);
    if (overtaken)
        return;

    g_autoptr(GrReport) before = self->report;
    self->report = g_steal_pointer(&report);
    g_clear_error(&self->report_error);
    self->report_error = g_steal_pointer(&error);
    g_signal_emit(self, signals[SIGNAL_PRESENTED], 0);
}

static void request_report(GrRunner *self)
{
    self->present_again = self->presenting;
    if (!self->presenting) {
        g_autoptr(GTask) task = errand_task(self, on_presented);
        self->presenting = TRUE;
        gr_background_hurry(task, present_in_thread);
    }
}

static gboolean on_progress_timer(gpointer data)
{
    GrRunner *self = data;
    const guint steps_done = gr_job_progress(self->job).steps_done;

    if (steps_done != self->steps_shown) {
        self->steps_shown = steps_done;
        request_report(self);
    }
    g_signal_emit(self, signals[SIGNAL_PROGRESS], 0);
    return G_SOURCE_CONTINUE;
}

static void end_run(GrRunner *self)
{
    gr_job_cancel(self->job);
    g_clear_pointer(&self->job, gr_job_unref);
    g_clear_pointer(&self->job_document, gr_document_unref);
    g_clear_handle_id(&self->progress_timer, g_source_remove);
    self->steps_shown = 0;
}

static void compute_in_thread(GTask *task, gpointer runner, gpointer data, GCancellable *unused)
{
    const Errand *errand = data;
    GError *error = NULL;
    GrRecord *outcome =
        gr_document_compute(errand->document, errand->analysis, errand->job, &error);

    if (outcome)
        g_task_return_pointer(task, outcome, (GDestroyNotify)gr_record_unref);
    else
        g_task_return_error(task, error);
}

static void on_computed(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrRunner *self = GR_RUNNER(object);
    const Errand *errand = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GrRecord) outcome = g_task_propagate_pointer(G_TASK(result), &error);

    if (errand->job != self->job)
        return;
    end_run(self);

    if (outcome) {
        g_signal_emit(self, signals[SIGNAL_COMPUTED], 0, outcome);
    } else {
        g_clear_error(&self->error);
        self->error = g_steal_pointer(&error);
        request_report(self);
    }
    g_signal_emit(self, signals[SIGNAL_PROGRESS], 0);
}

void gr_runner_run(GrRunner *self)
{
    end_run(self);
    g_clear_error(&self->error);
    g_clear_error(&self->report_error);
    self->job = gr_job_new();
    self->job_document = gr_document_ref(self->document);
    self->progress_timer = g_timeout_add(PROGRESS_INTERVAL_MS, on_progress_timer, self);

    g_autoptr(GTask) task = errand_task(self, on_computed);
    gr_background_run(task, compute_in_thread);
    g_signal_emit(self, signals[SIGNAL_PROGRESS], 0);
}

void gr_runner_cancel(GrRunner *self)
{
    if (!self->job)
        return;
    end_run(self);
    request_report(self);
    g_signal_emit(self, signals[SIGNAL_PROGRESS], 0);
}

void gr_runner_forget(GrRunner *self)
{
    g_autoptr(GrReport) before = g_steal_pointer(&self->report);

    gr_runner_cancel(self);
    self->forgotten = self->presenting;
    if (before)
        g_signal_emit(self, signals[SIGNAL_PRESENTED], 0);
}

static gboolean present_alike(const GrDocument *a, const GrDocument *b, const GrAnalysis *analysis)
{
    g_autoptr(GrRecord) settings_a = gr_document_settings(a, analysis);
    g_autoptr(GrRecord) settings_b = gr_document_settings(b, analysis);
    return a->import == b->import && gr_record_equal(settings_a, settings_b) &&
           gr_record_equal(gr_record_get_record(a->parts[GR_PART_EDITS], analysis->id),
                           gr_record_get_record(b->parts[GR_PART_EDITS], analysis->id));
}

void gr_runner_set_document(GrRunner *self, const GrDocument *document)
{
    g_autoptr(GrDocument) before = self->document;
    const GrRecord *outcome = gr_document_outcome(document, self->analysis);

    self->document = gr_document_ref(document);
    if (before && present_alike(before, document, self->analysis) &&
        gr_document_outcome(before, self->analysis) == outcome)
        return;

    g_clear_error(&self->error);
    g_clear_error(&self->report_error);
    if (outcome || self->job || self->report || self->presenting)
        request_report(self);
}

GrRunner *gr_runner_new(const GrAnalysis *analysis)
{
    GrRunner *self = g_object_new(GR_TYPE_RUNNER, NULL);
    self->analysis = analysis;
    return self;
}

const GrAnalysis *gr_runner_analysis(GrRunner *self)
{
    return self->analysis;
}

GrJob *gr_runner_job(GrRunner *self)
{
    return self->job;
}

const GrReport *gr_runner_report(GrRunner *self)
{
    return self->report;
}

const GError *gr_runner_error(GrRunner *self)
{
    return self->error ? self->error : self->report_error;
}

gboolean gr_runner_is_idle(GrRunner *self)
{
    return !self->job && !self->presenting;
}

static void gr_runner_finalize(GObject *object)
{
    GrRunner *self = GR_RUNNER(object);

    end_run(self);
    g_clear_pointer(&self->document, gr_document_unref);
    g_clear_pointer(&self->report, gr_report_unref);
    g_clear_error(&self->error);
    g_clear_error(&self->report_error);
    G_OBJECT_CLASS(gr_runner_parent_class)->finalize(object);
}

static void gr_runner_class_init(GrRunnerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gr_runner_finalize;
    signals[SIGNAL_PROGRESS] = g_signal_new("progress", GR_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL,
                                            NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_COMPUTED] = g_signal_new("computed", GR_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL,
                                            NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[SIGNAL_PRESENTED] = g_signal_new("presented", GR_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0,
                                             NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gr_runner_init(GrRunner *self)
{
}
