#include "app/work/session.h"

#include "analysis/problem-notes.h"
#include "app/work/background.h"
#include "document/project/project.h"

#include <glib/gi18n.h>

#define PROGRESS_INTERVAL_MS 100
#define LETTING_GO_MS 300

struct _GrSession {
    GObject parent_instance;
    GrDocument *document;
    GrHistory *history;
    GPtrArray *runners; /* in the order of gr_analyses */
    GrJob *loading;
    gboolean loading_other_work; /* which is to take the place of this */
    guint progress_timer;
};

G_DEFINE_FINAL_TYPE(GrSession, gr_session, G_TYPE_OBJECT)

enum {
    SIGNAL_CHANGED,
    SIGNAL_OPENED,
    SIGNAL_LOADING,
    SIGNAL_FAILED,
    SIGNAL_REMARK,
    N_SIGNALS,
};

static guint signals[N_SIGNALS];

GrSession *gr_session_new(void)
{
    return g_object_new(GR_TYPE_SESSION, NULL);
}

const GrDocument *gr_session_document(GrSession *self)
{
    return self->document;
}

static void set_document(GrSession *self, GrDocument *document)
{
    g_autoptr(GrDocument) before = self->document;

    self->document = document;
    for (guint i = 0; i < self->runners->len; i++)
        gr_runner_set_document(self->runners->pdata[i], document);
    g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

/* What is done while another file opens would be thrown away when it has. */
static void keep_this_work(GrSession *self)
{
    if (!self->loading_other_work)
        return;
    self->loading_other_work = FALSE;
    gr_job_cancel(self->loading);
    g_signal_emit(self, signals[SIGNAL_REMARK], 0,
                  _("The other file was not opened, as you went on with this work"));
}

void gr_session_commit(GrSession *self, GrDocument *document)
{
    if (self->loading_other_work && !gr_document_same_work(self->document, document))
        keep_this_work(self);
    gr_history_record(self->history, self->document, document, g_get_monotonic_time());
    set_document(self, document);
}

gboolean gr_session_can_go(GrSession *self, GrDirection direction)
{
    return gr_history_can_go(self->history, direction);
}

void gr_session_go(GrSession *self, GrDirection direction)
{
    gr_job_cancel(self->loading);
    if (gr_history_can_go(self->history, direction))
        set_document(self, gr_history_go(self->history, direction, self->document));
}

typedef struct {
    GFile *file; /* to load the source or a project from */
    GrRecord *source, *recipe;
    GrDocument *before; /* whose work is kept */
    gboolean is_project;
    GrJob *job;
} Reading;

static void reading_free(gpointer data)
{
    Reading *reading = data;

    g_clear_object(&reading->file);
    gr_record_unref(reading->source);
    gr_record_unref(reading->recipe);
    g_clear_pointer(&reading->before, gr_document_unref);
    gr_job_unref(reading->job);
    g_free(reading);
}

static GrDocument *read_document(Reading *reading, GError **error)
{
    if (reading->before && !reading->file)
        return gr_document_read_again(reading->before, reading->recipe, reading->job, error);

    reading->is_project = !reading->before && reading->file && gr_file_is_project(reading->file);
    if (reading->is_project)
        return gr_project_load(reading->file, reading->job, error);
    if (reading->file && !(reading->source = gr_source_load(reading->file, reading->job, error)))
        return NULL;
    return gr_document_new(reading->source, reading->recipe, reading->job, error);
}

static void read_in_thread(GTask *task, gpointer session, gpointer reading,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    GrDocument *document = read_document(reading, &error);

    if (document)
        g_task_return_pointer(task, document, (GDestroyNotify)gr_document_unref);
    else
        g_task_return_error(task, error);
}

static gboolean announce_loading(gpointer self)
{
    g_signal_emit(self, signals[SIGNAL_LOADING], 0);
    return G_SOURCE_CONTINUE;
}

static void stop_loading(GrSession *self)
{
    gr_job_cancel(self->loading);
    g_clear_pointer(&self->loading, gr_job_unref);
    self->loading_other_work = FALSE;
    g_clear_handle_id(&self->progress_timer, g_source_remove);
}

/* A filter that leaves no row, or new data that the recipe does not fit. A wrong import setting
 * instead stays, to be seen and mended. */
static gboolean is_refused_edit(const Reading *reading, const GrDocument *read)
{
    return read->unreadable && reading->before && reading->before->import &&
           gr_import_reads_alike(reading->before->parts[GR_PART_RECIPE], reading->recipe);
}

static void take_data(GrSession *self, const GrDocument *data)
{
    g_autoptr(GrDocument) merged = gr_document_with_data(self->document, data);
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);

    gr_session_commit(self, gr_document_bind_columns(merged, missing));
    if (missing->len > 0) {
        g_autofree char *names = gr_quoted_names(gr_texts_of(missing));
        g_autofree char *message = g_strdup_printf(
            ngettext("The column %s is gone, so settings that named it were reset",
                     "The columns %s are gone, so settings that named them were reset",
                     missing->len),
            names);
        g_signal_emit(self, signals[SIGNAL_REMARK], 0, message);
    }
}

typedef struct {
    GrDocument *document;
    GrHistory *history;
} Remains;

static gpointer free_remains(gpointer data)
{
    g_autofree Remains *remains = data;

    g_clear_pointer(&remains->document, gr_document_unref);
    gr_history_free(remains->history);
    return NULL;
}

static void start_freeing(gpointer remains)
{
    g_thread_unref(g_thread_new("granary-free", free_remains, remains));
}

/* Giving gigabytes back takes a tenth of a second, so a thread does it once the pages have let go.
 */
static void let_go(GrSession *self)
{
    const Remains remains = {g_steal_pointer(&self->document), g_steal_pointer(&self->history)};
    g_timeout_add_once(LETTING_GO_MS, start_freeing, g_memdup2(&remains, sizeof remains));
}

static void start_afresh(GrSession *self, GrDocument *document, GFile *project)
{
    for (guint i = 0; i < self->runners->len; i++)
        gr_runner_forget(self->runners->pdata[i]);
    let_go(self);
    self->history = gr_history_new();
    set_document(self, document);
    g_signal_emit(self, signals[SIGNAL_OPENED], 0, project);
}

static void on_read(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrSession *self = GR_SESSION(object);
    const Reading *reading = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GrDocument) document = g_task_propagate_pointer(G_TASK(result), &error);

    if (reading->job != self->loading)
        return;
    stop_loading(self);

    if (document && is_refused_edit(reading, document)) {
        g_signal_emit(self, signals[SIGNAL_FAILED], 0, document->unreadable->message);
    } else if (document && reading->before) {
        take_data(self, document);
    } else if (document) {
        start_afresh(self, g_steal_pointer(&document), reading->is_project ? reading->file : NULL);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_signal_emit(self, signals[SIGNAL_FAILED], 0, error->message);
    }
    announce_loading(self);
}

static void start_reading(GrSession *self, Reading reading)
{
    stop_loading(self);
    self->loading = gr_job_new();
    self->loading_other_work = !reading.before;
    self->progress_timer = g_timeout_add(PROGRESS_INTERVAL_MS, announce_loading, self);
    reading.job = gr_job_ref(self->loading);

    g_autoptr(GTask) task = g_task_new(self, gr_job_cancellable(reading.job), on_read, NULL);
    g_task_set_task_data(task, g_memdup2(&reading, sizeof reading), reading_free);
    gr_background_run(task, read_in_thread);
    announce_loading(self);
}

void gr_session_open_file(GrSession *self, GFile *file)
{
    start_reading(self, (Reading){.file = g_object_ref(file)});
}

void gr_session_open_source(GrSession *self, const GrRecord *source, const GrRecord *recipe)
{
    start_reading(self,
                  (Reading){.source = gr_record_ref(source), .recipe = gr_record_ref(recipe)});
}

void gr_session_replace_data(GrSession *self, GFile *file)
{
    start_reading(self, (Reading){.file = g_object_ref(file),
                                  .before = gr_document_ref(self->document),
                                  .recipe = gr_record_ref(self->document->parts[GR_PART_RECIPE])});
}

void gr_session_set_recipe(GrSession *self, const GrRecord *recipe)
{
    start_reading(self, (Reading){.before = gr_document_ref(self->document),
                                  .recipe = gr_record_ref(recipe)});
}

GrJob *gr_session_loading(GrSession *self)
{
    return self->loading;
}

GrRunner *gr_session_runner(GrSession *self, const GrAnalysis *analysis)
{
    guint i = 0;
    while (gr_analyses[i] != analysis)
        i++;
    return self->runners->pdata[i];
}

gboolean gr_session_is_running(GrSession *self)
{
    for (guint i = 0; i < self->runners->len; i++)
        if (gr_runner_job(self->runners->pdata[i]))
            return TRUE;
    return FALSE;
}

void gr_session_cancel(GrSession *self)
{
    stop_loading(self);
    for (guint i = 0; i < self->runners->len; i++)
        gr_runner_cancel(self->runners->pdata[i]);
}

static void on_computed(GrSession *self, const GrRecord *outcome, GrRunner *runner)
{
    gr_session_commit(
        self, gr_document_with_outcome(self->document, gr_runner_analysis(runner), outcome));
}

static void on_progress(GrSession *self, GrRunner *runner)
{
    const GrJob *run = gr_runner_job(runner);

    if (run && self->loading && !gr_runner_analysis(runner)->instant &&
        gr_job_seconds(run) < gr_job_seconds(self->loading))
        keep_this_work(self);
}

static void gr_session_finalize(GObject *object)
{
    GrSession *self = GR_SESSION(object);

    gr_session_cancel(self);
    g_ptr_array_unref(self->runners);
    let_go(self);
    G_OBJECT_CLASS(gr_session_parent_class)->finalize(object);
}

static void gr_session_class_init(GrSessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gr_session_finalize;
    signals[SIGNAL_CHANGED] = g_signal_new("changed", GR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_OPENED] = g_signal_new("opened", GR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_FILE);
    signals[SIGNAL_REMARK] = g_signal_new("remark", GR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[SIGNAL_LOADING] = g_signal_new("loading", GR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_FAILED] = g_signal_new("failed", GR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gr_session_init(GrSession *self)
{
    self->history = gr_history_new();
    self->runners = g_ptr_array_new_with_free_func(g_object_unref);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        GrRunner *runner = gr_runner_new(*analysis);
        g_signal_connect_object(runner, "computed", G_CALLBACK(on_computed), self,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(runner, "progress", G_CALLBACK(on_progress), self,
                                G_CONNECT_SWAPPED);
        g_ptr_array_add(self->runners, runner);
    }
}
