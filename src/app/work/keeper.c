#include "app/work/keeper.h"

#include "app/work/background.h"
#include "document/project/project.h"

#include <glib/gi18n.h>

#define LEAST_AUTOSAVE_DELAY_MS 2000
/* So many times as long as a save took, so that a large project is not always busy. */
#define AUTOSAVE_REST 20

typedef struct {
    GrDocument *document; /* as it was when the write was asked for */
    GFile *file;
    gboolean is_copy;
    guint work; /* the keeper's count of openings then */
    GrJob *job;
} Write;

struct _GrKeeper {
    GObject parent_instance;
    GrSession *session; /* NULL once closed */
    GFile *file;
    GrDocument *saved; /* as opened or last saved; NULL for recovered work */
    guint work;

    /* Only the first is under way, so that an older one cannot land last. */
    GQueue writes;

    GrRecovery *recovery, *recovering;
    gboolean copy_outdated, copy_failed;
    gboolean rescuing; /* a save failed after the window closed, so a copy is left behind */
    guint autosave_timer, autosave_delay_ms;
};

G_DEFINE_FINAL_TYPE(GrKeeper, gr_keeper, G_TYPE_OBJECT)

enum {
    SIGNAL_CHANGED,
    SIGNAL_SAVED,
    SIGNAL_FAILED,
    N_SIGNALS,
};

static guint signals[N_SIGNALS];

GFile *gr_keeper_file(GrKeeper *self)
{
    return self->file;
}

static const GrDocument *current_document(GrKeeper *self)
{
    return self->session ? gr_session_document(self->session) : NULL;
}

char *gr_keeper_title(GrKeeper *self)
{
    if (self->file)
        return gr_file_display_name(self->file);
    return current_document(self) ? g_strdup(gr_document_name(current_document(self))) : NULL;
}

gboolean gr_keeper_has_unsaved_work(GrKeeper *self)
{
    return current_document(self) &&
           !(self->saved && gr_document_same_work(self->saved, current_document(self)));
}

gboolean gr_keeper_is_writing(GrKeeper *self)
{
    return self->writes.length > 0;
}

static void write_free(gpointer data)
{
    Write *write = data;

    gr_document_unref(write->document);
    g_object_unref(write->file);
    gr_job_unref(write->job);
    g_free(write);
}

static void write_in_thread(GTask *task, gpointer keeper, gpointer data, GCancellable *unused)
{
    const Write *write = data;
    GError *error = NULL;

    if (gr_project_save(write->document, write->file, write->job, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void set_saved(GrKeeper *self, const GrDocument *document, GFile *file)
{
    g_clear_pointer(&self->saved, gr_document_unref);
    self->saved = document ? gr_document_ref(document) : NULL;
    g_set_object(&self->file, file);
}

/* Said once, not at every try. */
static void report_copy_failure(GrKeeper *self, const GError *error)
{
    g_autofree char *message = g_strdup_printf(
        _("No safety copy of your work can be kept, so save it soon. %s"), error->message);

    if (!self->copy_failed)
        g_signal_emit(self, signals[SIGNAL_FAILED], 0, message);
    self->copy_failed = TRUE;
}

static void proceed(GrKeeper *self);
static void on_written(GObject *object, GAsyncResult *result, gpointer application);

static void start_first_write(GrKeeper *self)
{
    GApplication *application = g_application_get_default();
    g_autoptr(GTask) task = g_task_new(self, NULL, on_written, application);

    g_application_hold(application);
    g_task_set_task_data(task, g_queue_peek_head(&self->writes), write_free);
    gr_background_run(task, write_in_thread);
}

static void add_write(GrKeeper *self, const GrDocument *document, GFile *file, gboolean is_copy)
{
    const Write write = {gr_document_ref(document), g_object_ref(file), is_copy, self->work,
                         gr_job_new()};

    g_queue_push_tail(&self->writes, g_memdup2(&write, sizeof write));
    if (self->writes.length == 1)
        start_first_write(self);
}

static void add_copy(GrKeeper *self, const GrDocument *document, const char *title)
{
    g_autoptr(GError) error = NULL;

    if (self->recovery || (self->recovery = gr_recovery_new(title, &error)))
        add_write(self, document, gr_recovery_file(self->recovery), TRUE);
    else
        report_copy_failure(self, error);
}

/* That of a large project takes long, and neither a save nor the end is to wait for it. */
static void drop_copy_under_way(GrKeeper *self)
{
    const Write *write = g_queue_peek_head(&self->writes);

    if (write && write->is_copy && !self->rescuing) {
        gr_job_cancel(write->job);
        self->copy_outdated = TRUE;
    }
}

static void on_written(GObject *object, GAsyncResult *result, gpointer application)
{
    GrKeeper *self = GR_KEEPER(object);
    const Write *write = g_queue_pop_head(&self->writes);
    const gboolean still_open = self->session && write->work == self->work;
    g_autoptr(GError) error = NULL;
    const gboolean done = g_task_propagate_boolean(G_TASK(result), &error);

    if (self->writes.length > 0)
        start_first_write(self);
    if (done)
        self->autosave_delay_ms =
            MAX(LEAST_AUTOSAVE_DELAY_MS, AUTOSAVE_REST * 1000 * gr_job_seconds(write->job));
    if (done && !write->is_copy && still_open)
        set_saved(self, write->document, write->file);
    if (!done && !write->is_copy && !self->session) {
        self->rescuing = TRUE;
        add_copy(self, write->document, gr_document_name(write->document));
    }
    proceed(self);

    if (done && !write->is_copy && still_open)
        g_signal_emit(self, signals[SIGNAL_SAVED], 0);
    else if (!done && !write->is_copy)
        g_signal_emit(self, signals[SIGNAL_FAILED], 0, error->message);
    else if (!done && gr_job_check(write->job, NULL))
        report_copy_failure(self, error);
    g_application_release(application);
}

static void autosave(gpointer data)
{
    GrKeeper *self = data;
    g_autofree char *title = gr_keeper_title(self);

    self->autosave_timer = 0;
    if (gr_keeper_is_writing(self))
        return;
    self->copy_outdated = FALSE;
    add_copy(self, current_document(self), title);
}

/* Does whatever is due: a new copy, or the removal of one no longer needed. */
static void proceed(GrKeeper *self)
{
    if (!gr_keeper_has_unsaved_work(self)) {
        g_clear_handle_id(&self->autosave_timer, g_source_remove);
        drop_copy_under_way(self);
        if (!gr_keeper_is_writing(self) && self->recovery)
            (self->rescuing ? gr_recovery_release
                            : gr_recovery_discard)(g_steal_pointer(&self->recovery));
    } else if (self->copy_outdated && !self->autosave_timer) {
        self->autosave_timer = g_timeout_add_once(self->autosave_delay_ms, autosave, self);
    }
    g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

void gr_keeper_save(GrKeeper *self, GFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GFile) target = self->file && g_file_equal(file, self->file)
                                  ? g_object_ref(file)
                                  : gr_project_name_file(file, &error);

    if (error) {
        g_signal_emit(self, signals[SIGNAL_FAILED], 0, error->message);
        return;
    }
    drop_copy_under_way(self);
    add_write(self, current_document(self), target, FALSE);
    proceed(self);
}

static void on_changed(GrKeeper *self)
{
    self->copy_outdated = TRUE;
    proceed(self);
}

static void on_opened(GrKeeper *self, GFile *project)
{
    self->work++;
    if (project && self->recovering && g_file_equal(project, gr_recovery_file(self->recovering))) {
        g_clear_pointer(&self->recovery, gr_recovery_discard);
        self->recovery = g_steal_pointer(&self->recovering);
        set_saved(self, NULL, NULL);
    } else {
        set_saved(self, current_document(self), project);
    }
    proceed(self);
}

void gr_keeper_recover(GrKeeper *self, GrRecovery *recovery)
{
    g_clear_pointer(&self->recovering, gr_recovery_release);
    self->recovering = recovery;
    gr_session_open_file(self->session, gr_recovery_file(recovery));
}

void gr_keeper_close(GrKeeper *self)
{
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    g_clear_pointer(&self->recovering, gr_recovery_release);
    proceed(self);
}

GrKeeper *gr_keeper_new(GrSession *session)
{
    GrKeeper *self = g_object_new(GR_TYPE_KEEPER, NULL);

    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(session, "changed", G_CALLBACK(on_changed), self);
    return self;
}

static void gr_keeper_finalize(GObject *object)
{
    GrKeeper *self = GR_KEEPER(object);

    set_saved(self, NULL, NULL);
    G_OBJECT_CLASS(gr_keeper_parent_class)->finalize(object);
}

static void gr_keeper_class_init(GrKeeperClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gr_keeper_finalize;
    signals[SIGNAL_CHANGED] = g_signal_new("changed", GR_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_SAVED] = g_signal_new("saved", GR_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_FAILED] = g_signal_new("failed", GR_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gr_keeper_init(GrKeeper *self)
{
    self->autosave_delay_ms = LEAST_AUTOSAVE_DELAY_MS;
}
