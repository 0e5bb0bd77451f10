#include "app/welcome.h"

#include "app/examples.h"
#include "app/recent.h"
#include "app/work/recovery.h"
#include "config.h"

#include <glib/gi18n.h>

#define MOST_RECENT 5

struct _GrWelcome {
    AdwBin parent_instance;
    AdwPreferencesGroup *unsaved, *recent, *examples;
};

G_DEFINE_FINAL_TYPE(GrWelcome, gr_welcome, ADW_TYPE_BIN)

typedef struct {
    const char *icon, *title, *subtitle;
    const char *action, *target;
    GtkWidget *suffix; /* or NULL */
} Entry;

static GtkWidget *add_row(AdwPreferencesGroup *group, Entry entry)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GR_RESOURCE_PATH "/welcome-row.ui");
    GtkWidget *row = GTK_WIDGET(gtk_builder_get_object(builder, "row"));

    g_object_set(gtk_builder_get_object(builder, "icon"), "icon-name", entry.icon, NULL);
    g_object_set(gtk_builder_get_object(builder, "title"), "label", entry.title, NULL);
    g_object_set(gtk_builder_get_object(builder, "subtitle"), "label", entry.subtitle, "visible",
                 entry.subtitle != NULL, NULL);
    g_object_set(gtk_builder_get_object(builder, "suffix"), "child", entry.suffix, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", entry.target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), entry.action);
    adw_preferences_group_add(group, row);
    gtk_widget_set_visible(GTK_WIDGET(group), TRUE);
    return row;
}

static void on_discard_confirmed(GtkActionable *row)
{
    GrRecovery *recovery =
        gr_recovery_adopt(g_variant_get_string(gtk_actionable_get_action_target_value(row), NULL));
    GtkWidget *list = gtk_widget_get_parent(GTK_WIDGET(row));
    GtkWidget *group = gtk_widget_get_ancestor(list, ADW_TYPE_PREFERENCES_GROUP);

    g_clear_pointer(&recovery, gr_recovery_discard);
    adw_preferences_group_remove(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(row));
    gtk_widget_set_visible(group, gtk_widget_get_first_child(list) != NULL);
}

static void on_discard_clicked(GtkWidget *row)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(row)), _("Discard the Unsaved Work?"),
                               _("It cannot be brought back.")));

    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_object(dialog, "response::discard", G_CALLBACK(on_discard_confirmed), row,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void list_unsaved(GrWelcome *self)
{
    g_autoptr(GArray) list = gr_recovery_list();

    for (guint i = 0; i < list->len; i++) {
        const GrLeftBehind *left = &g_array_index(list, GrLeftBehind, i);
        g_autofree char *time = g_date_time_format(left->time, "%F %R");
        GtkWidget *discard = g_object_new(GTK_TYPE_BUTTON, "label", _("Discard"), "valign",
                                          GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
        GtkWidget *row = add_row(self->unsaved, (Entry){"document-revert-symbolic", left->title,
                                                        time, "win.recover", left->id, discard});

        g_signal_connect_swapped(discard, "clicked", G_CALLBACK(on_discard_clicked), row);
    }
}

static void list_recent(GrWelcome *self)
{
    g_autoptr(GPtrArray) projects = gr_recent_projects(MOST_RECENT);

    for (guint i = 0; i < projects->len; i++) {
        g_autofree char *name = gr_file_display_name(projects->pdata[i]);
        g_autofree char *place = gr_recent_place(projects->pdata[i]);
        g_autofree char *uri = g_file_get_uri(projects->pdata[i]);
        add_row(self->recent,
                (Entry){"document-open-recent-symbolic", name, place, "win.open-path", uri});
    }
}

static void add_example(GrWelcome *self, const GrExample *example)
{
    const GrAnalysis *analysis = gr_analysis_find(example->analysis);
    GtkWidget *page = gtk_label_new(_(analysis->title));

    gtk_widget_add_css_class(page, "dim-label");
    add_row(self->examples, (Entry){analysis->icon, _(example->title), _(example->description),
                                    "win.open-example", analysis->id, page});
}

static void gr_welcome_class_init(GrWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, GrWelcome, examples);
    gtk_widget_class_bind_template_child(widget_class, GrWelcome, unsaved);
    gtk_widget_class_bind_template_child(widget_class, GrWelcome, recent);
}

static void gr_welcome_init(GrWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    list_unsaved(self);
    list_recent(self);
    for (const GrExample *example = gr_examples; example->file; example++)
        add_example(self, example);
}
