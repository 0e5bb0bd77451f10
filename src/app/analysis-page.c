#include "app/analysis-page.h"

#include "app/page-extra.h"
#include "app/results-view.h"
#include "app/settings/settings-panel.h"
#include "config.h"

#include <glib/gi18n.h>

/* In the order of the template's list. */
typedef enum {
    PRESET_RECOMMENDED,
    PRESET_PUBLISHED,
    PRESET_CUSTOM,
} Preset;

struct _GrAnalysisPage {
    GtkBox parent_instance;
    GtkRevealer *banner;
    GtkLabel *banner_label;
    GtkWidget *banner_button;
    GtkStack *states;
    AdwStatusPage *question, *failure;
    GtkWidget *question_button;
    GrResultsView *results;
    GtkBox *settings_box;
    GtkWidget *preset_list;
    AdwComboRow *preset;
    GrSettingsPanel *settings;
    GtkWidget *run_area, *run_button, *running, *cancel_button;
    GtkProgressBar *progress;

    GrSession *session;
    GrRunner *runner;
    const GrAnalysis *analysis;
    gboolean showing; /* widgets are changing to show the document, not by the user's hand */
};

G_DEFINE_FINAL_TYPE(GrAnalysisPage, gr_analysis_page, GTK_TYPE_BOX)

static GrRecord *current_settings(GrAnalysisPage *self)
{
    return gr_document_settings(gr_session_document(self->session), self->analysis);
}

static void on_settings_changed(GrAnalysisPage *self, const GrRecord *settings)
{
    gr_session_commit(self->session, gr_document_with_settings(gr_session_document(self->session),
                                                               self->analysis, settings));
}

static void on_picked(GrAnalysisPage *self, const char *key, const char *value)
{
    const GrParam *param = gr_settings_find_param(gr_analysis_groups(self->analysis), key);
    g_autoptr(GrRecord) settings = current_settings(self);

    if (param && gr_settings_parse(&settings, param, value, NULL))
        on_settings_changed(self, settings);
}

/* The current settings, with those that the published preset names set to it or to the defaults. */
static GrRecord *with_preset(GrAnalysisPage *self, Preset preset)
{
    GrRecord *settings = current_settings(self);

    for (const GrPresetValue *value = self->analysis->published; value->key; value++)
        gr_record_put(&settings, value->key, GR_NO_VALUE);
    if (preset == PRESET_PUBLISHED)
        gr_settings_apply_preset(&settings, gr_analysis_groups(self->analysis),
                                 self->analysis->published);
    return settings;
}

static Preset find_preset(GrAnalysisPage *self, const GrRecord *settings)
{
    const GrParamGroup *const *groups = gr_analysis_groups(self->analysis);
    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, groups, GR_PARAM_LIVE);

    for (Preset preset = PRESET_RECOMMENDED; preset < PRESET_CUSTOM; preset++) {
        g_autoptr(GrRecord) chosen = with_preset(self, preset);
        g_autoptr(GrRecord) candidate = gr_settings_resolve(chosen, groups, GR_PARAM_LIVE);
        if (gr_record_equal(resolved, candidate))
            return preset;
    }
    return PRESET_CUSTOM;
}

static void on_preset_selected(GrAnalysisPage *self)
{
    const Preset preset = adw_combo_row_get_selected(self->preset);

    if (self->showing || !self->session || preset >= PRESET_CUSTOM)
        return;
    g_autoptr(GrRecord) settings = with_preset(self, preset);
    on_settings_changed(self, settings);
}

static gboolean holds_focus(gpointer widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

/* Run and Cancel take each other's place, and hand the focus on. */
static void show_progress(GrAnalysisPage *self, GrJob *job)
{
    GtkWidget *coming = job ? self->running : self->run_button;
    GtkWidget *going = job ? self->run_button : self->running;

    gtk_widget_set_visible(coming, TRUE);
    if (holds_focus(going) ||
        (job && (holds_focus(self->question_button) || holds_focus(self->banner))))
        gtk_widget_grab_focus(job ? self->cancel_button : self->run_button);
    gtk_widget_set_visible(going, FALSE);
    gtk_widget_set_sensitive(self->question_button, job == NULL);
    if (job) {
        const GrProgress progress = gr_job_progress(job);
        g_autofree char *text = gr_progress_text(progress);
        gtk_progress_bar_set_fraction(self->progress, progress.fraction);
        gtk_progress_bar_set_text(self->progress, text);
    }
}

static void show_state(GrAnalysisPage *self)
{
    const GrDocument *document = gr_session_document(self->session);
    const GrReport *report = gr_runner_report(self->runner);
    const GError *error =
        document->unreadable ? document->unreadable : gr_runner_error(self->runner);
    GrJob *job = gr_runner_job(self->runner);
    const gboolean stale =
        !job && !self->analysis->instant && gr_document_is_stale(document, self->analysis);

    show_progress(self, job);
    gtk_revealer_set_reveal_child(self->banner, report && (error || stale));
    gtk_widget_set_visible(self->banner_button, !error);
    if (error || stale)
        gtk_label_set_text(self->banner_label,
                           error ? error->message
                                 : _("The data or settings have changed since this result."));
    if (error) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);
        adw_status_page_set_description(self->failure, markup);
    }
    gtk_stack_set_visible_child_name(self->states, report  ? "results"
                                                   : error ? "failure"
                                                           : "question");
}

/* A page out of sight catches up when it is next seen. */
static void on_presented(GrAnalysisPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    gr_results_view_show(self->results, gr_runner_report(self->runner));
    show_state(self);
}

static void on_document_changed(GrAnalysisPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    const GrDocument *document = gr_session_document(self->session);
    g_autoptr(GrRecord) settings = current_settings(self);

    gr_settings_panel_show(self->settings, settings, gr_document_table(document));
    self->showing = TRUE;
    if (self->analysis->published)
        adw_combo_row_set_selected(self->preset, find_preset(self, settings));
    self->showing = FALSE;

    if (self->analysis->instant && !gr_runner_error(self->runner) &&
        (!gr_document_outcome(document, self->analysis) ||
         gr_document_is_stale(document, self->analysis)))
        gr_runner_run(self->runner);
    show_state(self);
}

/* Or a page out of sight would keep the old file's table and results in memory. */
static void on_opened(GrAnalysisPage *self)
{
    g_autoptr(GrRecord) settings = current_settings(self);

    gr_results_view_show(self->results, NULL);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        gr_settings_panel_show(self->settings, settings, NULL);
}

static void on_map(GrAnalysisPage *self)
{
    on_document_changed(self);
    on_presented(self);
}

GtkWidget *gr_analysis_page_new(GrSession *session, const GrAnalysis *analysis)
{
    GrAnalysisPage *self = g_object_new(GR_TYPE_ANALYSIS_PAGE, NULL);
    g_autofree char *question = g_markup_escape_text(_(analysis->question), -1);

    self->session = g_object_ref(session);
    self->runner = gr_session_runner(session, analysis);
    self->analysis = analysis;

    adw_status_page_set_icon_name(self->question, analysis->icon);
    adw_status_page_set_title(self->question, _(analysis->title));
    adw_status_page_set_description(self->question, question);
    gtk_widget_set_visible(self->preset_list, analysis->published != NULL);
    gtk_widget_set_visible(self->run_area, !analysis->instant);
    gtk_widget_set_visible(self->question_button, !analysis->instant);
    gr_settings_panel_set_groups(self->settings, gr_analysis_groups(analysis));

    const GrPageExtra *extra = gr_page_extra_find(analysis);
    gr_results_view_set_extra(self->results,
                              extra->results_new ? extra->results_new(session, self->runner) : NULL,
                              extra->shows_figure);
    if (extra->controls_new)
        gtk_box_append(self->settings_box, extra->controls_new(session, self->runner));

    g_signal_connect_object(session, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->runner, "progress", G_CALLBACK(show_state), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->runner, "presented", G_CALLBACK(on_presented), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void gr_analysis_page_dispose(GObject *object)
{
    g_clear_object(&GR_ANALYSIS_PAGE(object)->session);
    G_OBJECT_CLASS(gr_analysis_page_parent_class)->dispose(object);
}

static void gr_analysis_page_class_init(GrAnalysisPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_analysis_page_dispose;
    g_type_ensure(GR_TYPE_RESULTS_VIEW);
    g_type_ensure(GR_TYPE_SETTINGS_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/analysis-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, banner);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, banner_label);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, banner_button);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, states);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, question);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, question_button);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, failure);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, results);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, settings_box);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, preset_list);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, preset);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, settings);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, run_area);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, run_button);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, running);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, cancel_button);
    gtk_widget_class_bind_template_child(widget_class, GrAnalysisPage, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_settings_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_preset_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
}

static void gr_analysis_page_init(GrAnalysisPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
