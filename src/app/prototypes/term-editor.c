#include "app/prototypes/term-editor.h"

#include "analysis/prototypes/result.h"
#include "app/prototypes/term-plot.h"
#include "config.h"
#include "granule/clusters/term-edits.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWidget *box, *name, *remove;
} Row;

struct _GrTermEditor {
    AdwBin parent_instance;
    GtkToggleButton *amounts;
    GrTermPlot *plot;
    GtkBox *list;
    GtkLabel *problem;
    GtkWidget *add, *reset;
    Row rows[GR_MOST_TERMS];

    GrSession *session; /* the page's, which outlives this; NULL while the widgets are changing */
    GrRunner *runner;
    GrTerms terms; /* as shown */
    guint top;
    GrRecord *spelt; /* those terms as settings, to tell whether they have changed */
};

G_DEFINE_FINAL_TYPE(GrTermEditor, gr_term_editor, ADW_TYPE_BIN)

static void on_edited(GrTermEditor *self, const GrTerms *terms)
{
    const GrDocument *document = gr_session_document(self->session);
    const GrAnalysis *analysis = gr_runner_analysis(self->runner);
    g_autoptr(GrRecord) before = gr_document_settings(document, analysis);
    g_autoptr(GrRecord) settings = gr_record_ref(before);

    gr_terms_write(&settings, terms);
    if (!gr_record_equal(settings, before))
        gr_session_commit(self->session, gr_document_with_settings(document, analysis, settings));
}

static guint index_of(GrTermEditor *self, GtkWidget *control)
{
    guint index = 0;
    while (self->rows[index].box != gtk_widget_get_parent(control))
        index++;
    return index;
}

/* The name that is being typed stays as it is, spaces and all, while it stands for the term. */
static void show_name(GrTermEditor *self, guint index)
{
    GtkEditable *entry = GTK_EDITABLE(self->rows[index].name);
    const char *wording = gr_terms_wording(&self->terms, index);
    GrTerms typed = self->terms;

    if (!gtk_widget_get_focus_child(GTK_WIDGET(entry)) ||
        !gr_terms_rename(&typed, index, gtk_editable_get_text(entry), NULL) ||
        !g_str_equal(gr_terms_wording(&typed, index), wording))
        gtk_editable_set_text(entry, wording);
}

static void show_problem(GrTermEditor *self, GtkWidget *entry, const GError *error)
{
    for (guint i = 0; i < GR_MOST_TERMS; i++)
        gtk_widget_remove_css_class(self->rows[i].name, "error");
    if (error && entry)
        gtk_widget_add_css_class(entry, "error");
    gtk_label_set_label(self->problem, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
}

static void show_terms(GrTermEditor *self)
{
    GrSession *session = g_steal_pointer(&self->session);

    gr_term_plot_show(self->plot, &self->terms, self->top);
    for (guint i = 0; i < GR_MOST_TERMS; i++) {
        gtk_widget_set_visible(self->rows[i].box, i < self->terms.n);
        gtk_widget_set_sensitive(self->rows[i].remove, self->terms.n > 1);
        if (i < self->terms.n)
            show_name(self, i);
    }
    gtk_widget_set_sensitive(self->add, self->terms.n < GR_MOST_TERMS);
    self->session = session;
}

/* The last label, or the number of attributes; 0 without a result. */
static guint find_top(GrTermEditor *self, GrTermKind kind)
{
    const GrReport *report = gr_runner_report(self->runner);
    GrPrototypes view;

    if (!report || !gr_prototypes_read(report, &view, NULL))
        return 0;
    return kind == GR_DESCRIPTORS ? view.labels.n_clusters : view.labels.n_features;
}

/* Terms that cannot be read, from a damaged project, leave it in view so that they can be reset. */
static void refresh(GrTermEditor *self)
{
    const GrDocument *document = self->session ? gr_session_document(self->session) : NULL;
    if (!document)
        return;

    const GrTermKind kind =
        gtk_toggle_button_get_active(self->amounts) ? GR_QUANTIFIERS : GR_DESCRIPTORS;
    const guint top = find_top(self, kind);
    g_autoptr(GrRecord) settings = gr_document_settings(document, gr_runner_analysis(self->runner));
    g_autoptr(GrRecord) spelt =
        gr_settings_resolve(settings, (const GrParamGroup *[]){&gr_term_params, NULL}, 0);
    g_autoptr(GError) error = NULL;

    gtk_widget_set_visible(GTK_WIDGET(self), top > 0 || gr_record_size(spelt) > 0);
    if (kind == self->terms.kind && MAX(top, 1) == self->top && gr_record_equal(spelt, self->spelt))
        return;

    if (!gr_terms_read(spelt, kind, &self->terms, &error))
        self->terms = gr_terms_usual(kind);
    gtk_widget_set_sensitive(
        self->reset, gr_record_get(spelt, gr_term_params.params[kind].key).type != GR_VALUE_NONE);
    self->top = MAX(top, 1);
    gr_record_unref(self->spelt);
    self->spelt = g_steal_pointer(&spelt);
    show_problem(self, NULL, error);
    show_terms(self);
}

static void on_renamed(GrTermEditor *self, GtkWidget *entry)
{
    GrTerms terms = self->terms;
    g_autoptr(GError) error = NULL;

    if (!self->session)
        return;
    gr_terms_rename(&terms, index_of(self, entry), gtk_editable_get_text(GTK_EDITABLE(entry)),
                    &error);
    show_problem(self, entry, error);
    if (!error)
        on_edited(self, &terms);
}

static void on_name_entered(GrTermEditor *self, GtkEventController *focus)
{
    gr_term_plot_choose(self->plot, index_of(self, gtk_event_controller_get_widget(focus)));
}

static void on_remove(GrTermEditor *self, GtkWidget *button)
{
    GrTerms terms = self->terms;

    gr_terms_remove(&terms, index_of(self, button));
    on_edited(self, &terms);
}

static void on_add(GrTermEditor *self)
{
    GrTerms terms = self->terms;

    gr_terms_add(&terms);
    on_edited(self, &terms);
    gtk_widget_grab_focus(self->rows[terms.n - 1].name);
}

static void on_reset(GrTermEditor *self)
{
    const GrTerms usual = gr_terms_usual(self->terms.kind);
    on_edited(self, &usual);
}

static Row row_new(GrTermEditor *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GR_RESOURCE_PATH "/prototypes/term-row.ui");
    const Row row = {GTK_WIDGET(gtk_builder_get_object(builder, "row")),
                     GTK_WIDGET(gtk_builder_get_object(builder, "name")),
                     GTK_WIDGET(gtk_builder_get_object(builder, "remove"))};

    gtk_entry_set_max_length(GTK_ENTRY(row.name), GR_MOST_TERM_LETTERS);
    g_signal_connect_swapped(row.name, "changed", G_CALLBACK(on_renamed), self);
    g_signal_connect_swapped(row.remove, "clicked", G_CALLBACK(on_remove), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "focus"), "enter",
                             G_CALLBACK(on_name_entered), self);
    gtk_box_append(self->list, row.box);
    return row;
}

GtkWidget *gr_term_editor_new(GrSession *session, GrRunner *runner)
{
    GrTermEditor *self = g_object_new(GR_TYPE_TERM_EDITOR, NULL);

    self->session = session;
    self->runner = runner;
    g_signal_connect_object(session, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(runner, "presented", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    GrTermEditor *self = GR_TERM_EDITOR(object);

    self->session = NULL;
    g_clear_pointer(&self->spelt, gr_record_unref);
    G_OBJECT_CLASS(gr_term_editor_parent_class)->dispose(object);
}

static void gr_term_editor_class_init(GrTermEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(GR_TYPE_TERM_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/prototypes/term-editor.ui");
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, amounts);
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, plot);
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, list);
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, problem);
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, add);
    gtk_widget_class_bind_template_child(widget_class, GrTermEditor, reset);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void gr_term_editor_init(GrTermEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < GR_MOST_TERMS; i++)
        self->rows[i] = row_new(self);
}
