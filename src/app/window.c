#include "app/window.h"

#include "app/analysis-page.h"
#include "app/data/data-page.h"
#include "app/export-actions.h"
#include "app/help/help.h"
#include "app/notifier.h"
#include "app/open-actions.h"
#include "app/preferences.h"
#include "app/project-actions.h"
#include "app/recent.h"
#include "app/shortcuts.h"
#include "app/sidebar.h"
#include "app/toast.h"
#include "app/welcome.h"
#include "config.h"

#include <glib/gi18n.h>

#define DATA_PAGE "data"

struct _GrWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkStack *views, *pages;
    GtkWidget *sidebar_button, *export_button;
    AdwFlap *flap;
    AdwBin *sidebar_bin;
    GtkRevealer *loading;
    GtkProgressBar *loading_bar;
    GMenu *examples_menu;

    GrSession *session;
    GrKeeper *keeper;
    const GrExample *example; /* to run once it is read */
};

G_DEFINE_FINAL_TYPE(GrWindow, gr_window, ADW_TYPE_APPLICATION_WINDOW)

GrWindow *gr_window_new(GtkApplication *application)
{
    GrWindow *self = g_object_new(GR_TYPE_WINDOW, "application", application, NULL);

    gr_preferences_restore_window(GTK_WINDOW(self));
    return self;
}

GrSession *gr_window_session(GrWindow *self)
{
    return self->session;
}

GrKeeper *gr_window_keeper(GrWindow *self)
{
    return self->keeper;
}

GrRunner *gr_window_runner(GrWindow *self)
{
    const char *page = gtk_stack_get_visible_child_name(self->pages);
    const GrAnalysis *analysis = page ? gr_analysis_find(page) : NULL;
    return analysis ? gr_session_runner(self->session, analysis) : NULL;
}

GrWindow *gr_window_to_open_in(GrWindow *self)
{
    self->example = NULL;
    if (!gr_keeper_has_unsaved_work(self->keeper) && !gr_keeper_is_writing(self->keeper) &&
        !gr_session_is_running(self->session))
        return self;

    GrWindow *window = gr_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

void gr_window_open(GrWindow *self, GFile *file)
{
    gr_session_open_file(gr_window_to_open_in(self)->session, file);
}

void gr_window_open_example(GrWindow *self, const GrExample *example)
{
    GrWindow *window = gr_window_to_open_in(self);
    g_autoptr(GrRecord) source = gr_example_source(example);

    window->example = example;
    gr_session_open_source(window->session, source, NULL);
}

static void show_error(GrWindow *self, const char *message)
{
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), _("That Did Not Work"), message);

    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void show_page(GrWindow *self, const char *id)
{
    g_action_group_change_action_state(G_ACTION_GROUP(self), "page", g_variant_new_string(id));
}

static void show_toast(GrWindow *self, const char *message)
{
    gr_toast_show(self->toasts, gr_toast_new(message));
}

static void show_title(GrWindow *self)
{
    const GrDocument *document = gr_session_document(self->session);

    if (!document)
        return;

    const GrTable *table = gr_document_table(document);
    g_autofree char *name = gr_keeper_title(self->keeper);
    g_autofree char *title =
        g_strconcat(gr_keeper_has_unsaved_work(self->keeper) ? "• " : "", name, NULL);
    g_autofree char *rows = table ? g_strdup_printf(ngettext("%s row", "%s rows", table->n_rows),
                                                    gr_text_count(table->n_rows).text)
                                  : NULL;
    GrRunner *runner = gr_window_runner(self);
    /* The page is named, since a narrow window hides the list. */
    const char *page = runner ? _(gr_runner_analysis(runner)->title) : _("Data");
    g_autofree char *subtitle = gr_keeper_file(self->keeper)
                                    ? g_strjoin(" · ", page, gr_document_name(document), rows, NULL)
                                    : g_strjoin(" · ", page, rows, NULL);

    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
}

/* A project opens on a result, and preferably on one that took work. */
static const char *first_page(const GrDocument *document)
{
    const char *page = DATA_PAGE;

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        if (gr_document_outcome(document, *analysis))
            page = (*analysis)->id;
        if (page == (*analysis)->id && !(*analysis)->instant)
            break;
    }
    return page;
}

static void on_opened(GrWindow *self)
{
    const GrExample *example = g_steal_pointer(&self->example);

    gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->flap));
    gtk_widget_set_visible(self->export_button, TRUE);
    gtk_widget_set_visible(self->sidebar_button, TRUE);
    if (gr_keeper_file(self->keeper))
        gr_recent_add(gr_keeper_file(self->keeper));
    if (example)
        gr_example_start(example, self->session);
    show_page(self, example ? example->analysis : first_page(gr_session_document(self->session)));
}

static void on_loading(GrWindow *self)
{
    GrJob *job = gr_session_loading(self->session);
    const double fraction = job ? gr_job_progress(job).fraction : 1;

    /* Most files are read before the first tick, and the bar would only flicker. */
    gtk_revealer_set_reveal_child(self->loading, job && gr_job_seconds(job) > 0.15);
    gtk_progress_bar_set_fraction(self->loading_bar, fraction);
}

static void on_cancel_loading(GrWindow *self)
{
    gr_job_cancel(gr_session_loading(self->session));
}

/* Pages are built when first seen, to keep the start quick. */
static void change_page(GSimpleAction *action, GVariant *state, gpointer data)
{
    GrWindow *self = data;
    const char *id = g_variant_get_string(state, NULL);
    const GrAnalysis *analysis = gr_analysis_find(id);

    if (!gr_session_document(self->session) || (!analysis && !g_str_equal(id, DATA_PAGE)))
        return;
    if (!gtk_stack_get_child_by_name(self->pages, id))
        gtk_stack_add_named(self->pages,
                            analysis ? gr_analysis_page_new(self->session, analysis)
                                     : gr_data_page_new(self->session),
                            id);
    gtk_stack_set_visible_child_name(self->pages, id);
    g_simple_action_set_state(action, state);
    show_title(self);
    gr_sidebar_select(adw_bin_get_child(self->sidebar_bin), id);
    if (adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
}

static void step_page_action(GSimpleAction *action, GVariant *step, gpointer data)
{
    GrWindow *self = data;
    const char *current = gtk_stack_get_visible_child_name(self->pages);
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    guint index = 0;

    g_ptr_array_add(pages, DATA_PAGE);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        g_ptr_array_add(pages, (char *)(*analysis)->id);
    if (current && g_ptr_array_find_with_equal_func(pages, current, g_str_equal, &index))
        show_page(self,
                  pages->pdata[(index + pages->len + g_variant_get_int32(step)) % pages->len]);
}

/* A button that is hidden, as on the welcome page, has nothing to offer. */
static void press(GtkWidget *button)
{
    if (gtk_widget_get_visible(button))
        gtk_widget_activate(button);
}

static void toggle_sidebar_action(GSimpleAction *action, GVariant *unused, gpointer self)
{
    press(GR_WINDOW(self)->sidebar_button);
}

static void export_menu_action(GSimpleAction *action, GVariant *unused, gpointer self)
{
    press(GR_WINDOW(self)->export_button);
}

static void help_action(GSimpleAction *action, GVariant *unused, gpointer self)
{
    gr_help_show(self, gtk_stack_get_visible_child_name(GR_WINDOW(self)->pages));
}

static void run_action(GSimpleAction *action, GVariant *unused, gpointer self)
{
    GrRunner *runner = gr_window_runner(self);
    if (runner)
        gr_runner_run(runner);
}

static void cancel_action(GSimpleAction *action, GVariant *unused, gpointer self)
{
    GrRunner *runner = gr_window_runner(self);
    if (runner)
        gr_runner_cancel(runner);
}

static void show_error_action(GSimpleAction *action, GVariant *message, gpointer self)
{
    show_error(self, g_variant_get_string(message, NULL));
}

static void show_toast_action(GSimpleAction *action, GVariant *message, gpointer self)
{
    show_toast(self, g_variant_get_string(message, NULL));
}

static void gr_window_dispose(GObject *object)
{
    GrWindow *self = GR_WINDOW(object);

    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(self->keeper, self);
        gr_session_cancel(self->session);
        gr_keeper_close(self->keeper);
    }
    g_clear_object(&self->keeper);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gr_window_parent_class)->dispose(object);
}

static void gr_window_class_init(GrWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_window_dispose;
    g_type_ensure(GR_TYPE_WELCOME);
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, GrWindow, title);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, views);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, sidebar_button);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, flap);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, sidebar_bin);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, loading);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, loading_bar);
    gtk_widget_class_bind_template_child(widget_class, GrWindow, examples_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_cancel_loading);
    gr_shortcuts_bind(widget_class);
}

static void gr_window_init(GrWindow *self)
{
    static const GActionEntry actions[] = {
        {"page", NULL, "s", "'" DATA_PAGE "'", change_page},
        {"step-page", step_page_action, "i"},
        {"toggle-sidebar", toggle_sidebar_action},
        {"export-menu", export_menu_action},
        {"help", help_action},
        {"run", run_action},
        {"cancel", cancel_action},
        {"show-error", show_error_action, "s"},
        {"show-toast", show_toast_action, "s"},
    };

    self->session = gr_session_new();
    self->keeper = gr_keeper_new(self->session);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gr_open_actions_add(self, self->examples_menu);
    gr_export_actions_add(self, GTK_MENU_BUTTON(self->export_button));
    gr_project_actions_add(self);
    gr_notifier_watch(self, self->toasts);
    adw_bin_set_child(self->sidebar_bin, gr_sidebar_new(self->session));

    g_signal_connect_swapped(self->session, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(self->session, "remark", G_CALLBACK(show_toast), self);
    g_signal_connect_swapped(self->keeper, "changed", G_CALLBACK(show_title), self);
    g_signal_connect_swapped(self->keeper, "failed", G_CALLBACK(show_error), self);
    g_signal_connect_swapped(self->session, "loading", G_CALLBACK(on_loading), self);
    g_signal_connect_swapped(self->session, "failed", G_CALLBACK(show_error), self);
}
