#include "app/settings/subject.h"

#include "analysis/analysis.h"
#include "app/work/background.h"
#include "table/prepare/roles.h"

/* A table with fewer cells is scanned at once, so that its page opens complete. */
#define MOST_CELLS_AT_ONCE 200000

typedef struct {
    const GrColumn *(*find)(const GrTable *table, const GrRecord *settings, GError **error);
    GrTable *table;
    GrRecord *settings;
} Question;

struct GrSubject {
    const GrParamGroup *const *groups;
    const GrParam *param;
    GtkWidget *owner;
    void (*found)(GtkWidget *owner);

    Question asked;
    const GrColumn *answer; /* in its table */
    GCancellable *asking;
};

static void question_clear(Question *question)
{
    g_clear_pointer(&question->table, gr_table_unref);
    g_clear_pointer(&question->settings, gr_record_unref);
}

static void question_free(gpointer question)
{
    question_clear(question);
    g_free(question);
}

static void find_in_thread(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    const Question *question = data;
    g_task_return_pointer(task, (gpointer)question->find(question->table, question->settings, NULL),
                          NULL);
}

static void on_found(GObject *unused, GAsyncResult *result, gpointer data)
{
    if (g_task_had_error(G_TASK(result)))
        return;

    GrSubject *subject = data;
    subject->answer = g_task_propagate_pointer(G_TASK(result), NULL);
    subject->found(subject->owner);
}

static void forget(GrSubject *subject)
{
    g_cancellable_cancel(subject->asking);
    g_clear_object(&subject->asking);
    question_clear(&subject->asked);
}

static void ask(GrSubject *subject, const GrTable *table, const GrRecord *settings)
{
    if (table != subject->asked.table)
        subject->answer = NULL;
    forget(subject);
    subject->asked.table = gr_table_ref(table);
    subject->asked.settings = gr_record_ref(settings);
    subject->asking = g_cancellable_new();

    const Question question = {subject->asked.find, gr_table_ref(table), gr_record_ref(settings)};
    g_autoptr(GTask) task = g_task_new(NULL, subject->asking, on_found, subject);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), question_free);
    gr_background_hurry(task, find_in_thread);
}

const GrColumn *gr_subject_find(GrSubject *subject, const GrTable *table, const GrRecord *settings)
{
    const GrValue named = gr_record_get(settings, subject->param->key);

    if (!table || named.type == GR_VALUE_TEXT) {
        forget(subject);
        return table ? gr_table_find(table, named.text, NULL) : NULL;
    }

    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, subject->groups, GR_PARAM_LIVE);
    if ((gsize)table->n_rows * table->n_columns <= MOST_CELLS_AT_ONCE) {
        forget(subject);
        return subject->asked.find(table, resolved, NULL);
    }
    if (table != subject->asked.table || !gr_record_equal(resolved, subject->asked.settings))
        ask(subject, table, resolved);
    return subject->answer;
}

static const GrParam *find_param(const GrParamGroup *const *groups)
{
    for (; *groups; groups++)
        for (const GrParam *param = (*groups)->params; param->key; param++)
            if (param->flags & GR_PARAM_SUBJECT)
                return param;
    return NULL;
}

GrSubject *gr_subject_new(const GrParamGroup *const *groups, GtkWidget *owner,
                          void (*found)(GtkWidget *owner))
{
    /* Groups that are no analysis's are the Data page's, which is about the target. */
    GrSubject subject = {groups, find_param(groups), owner, found, .asked.find = gr_roles_target};

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        if (gr_analysis_groups(*analysis) == groups)
            subject.asked.find = (*analysis)->find_subject;
    return subject.param ? g_memdup2(&subject, sizeof subject) : NULL;
}

void gr_subject_free(GrSubject *subject)
{
    forget(subject);
    g_free(subject);
}
