#include "app/notifier.h"

#include "app/preferences.h"
#include "app/toast.h"

#include <glib/gi18n.h>

/* One for each analysis of a window. */
typedef struct {
    GrWindow *window;
    AdwToastOverlay *toasts;
    GrRunner *runner;   /* weak: it may go before the window does, or after */
    gboolean is_long;   /* whether a run is under way that has lasted long */
    char *notification; /* the id of the one that is out, or NULL */
} Watch;

static void withdraw(Watch *watch)
{
    if (watch->notification)
        g_application_withdraw_notification(g_application_get_default(), watch->notification);
    g_clear_pointer(&watch->notification, g_free);
}

static void notify(Watch *watch, const char *title, const GError *error)
{
    g_autoptr(GNotification) notification = g_notification_new(title);
    g_autofree char *work = gr_keeper_title(gr_window_keeper(watch->window));

    g_notification_set_body(notification, error ? error->message : work);
    g_notification_set_default_action_and_target(
        notification, "app.show-page", "(us)",
        gtk_application_window_get_id(GTK_APPLICATION_WINDOW(watch->window)),
        gr_runner_analysis(watch->runner)->id);
    withdraw(watch);
    watch->notification = g_uuid_string_random();
    g_application_send_notification(g_application_get_default(), watch->notification, notification);
}

static void toast(const Watch *watch, const char *title)
{
    AdwToast *toast = gr_toast_new(title);

    adw_toast_set_button_label(toast, _("_Show"));
    adw_toast_set_action_name(toast, "win.page");
    adw_toast_set_action_target(toast, "s", gr_runner_analysis(watch->runner)->id);
    gr_toast_show(watch->toasts, toast);
}

static void announce(Watch *watch, const GError *error)
{
    const char *analysis = _(gr_runner_analysis(watch->runner)->title);
    /* Translators: %s is the name of an analysis, such as Sample Size. */
    g_autofree char *title = error ? g_strdup_printf(_("“%s” could not finish"), analysis)
                                   : g_strdup_printf(_("“%s” has finished"), analysis);

    if (!gtk_window_is_active(GTK_WINDOW(watch->window)))
        notify(watch, title, error);
    else if (gr_window_runner(watch->window) != watch->runner)
        toast(watch, title);
}

static void on_computed(Watch *watch)
{
    if (watch->is_long)
        announce(watch, NULL);
    watch->is_long = FALSE;
}

/* A run that ends with neither a result nor an error was cancelled, which is no news. */
static void on_progress(Watch *watch)
{
    const GrJob *job = gr_runner_job(watch->runner);

    if (!job && watch->is_long && gr_runner_error(watch->runner))
        announce(watch, gr_runner_error(watch->runner));
    watch->is_long =
        job && gr_job_seconds(job) >= g_settings_get_uint(gr_preferences(), "notify-after");
}

static void on_active(Watch *watch)
{
    if (gtk_window_is_active(GTK_WINDOW(watch->window)))
        withdraw(watch);
}

static void on_destroy(Watch *watch)
{
    withdraw(watch);
    if (watch->runner)
        g_signal_handlers_disconnect_by_data(watch->runner, watch);
    g_signal_handlers_disconnect_by_data(watch->window, watch);
    g_clear_weak_pointer(&watch->runner);
    g_free(watch);
}

void gr_notifier_watch(GrWindow *window, AdwToastOverlay *toasts)
{
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        GrRunner *runner = gr_session_runner(gr_window_session(window), *analysis);
        Watch *watch = g_memdup2(&(Watch){window, toasts}, sizeof(Watch));

        g_set_weak_pointer(&watch->runner, runner);
        g_signal_connect_swapped(runner, "computed", G_CALLBACK(on_computed), watch);
        g_signal_connect_swapped(runner, "progress", G_CALLBACK(on_progress), watch);
        g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_active), watch);
        g_signal_connect_swapped(window, "destroy", G_CALLBACK(on_destroy), watch);
    }
}
