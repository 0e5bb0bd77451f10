#include "app/sidebar.h"

#include <glib/gi18n.h>

static void on_progress(GrRunner *runner, GtkSpinner *spinner)
{
    gtk_spinner_set_spinning(spinner,
                             gr_runner_job(runner) && !gr_runner_analysis(runner)->instant);
}

static GtkBox *add_row(GtkListBox *list, const char *page, const char *icon, const char *title,
                       const char *tooltip)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "name", page, "tooltip-text",
                                  tooltip, NULL);

    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(icon));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                              "hexpand", TRUE, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", page);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.page");
    gtk_list_box_append(list, row);
    return GTK_BOX(box);
}

GtkWidget *gr_sidebar_new(GrSession *session)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "hexpand", FALSE, NULL);

    gtk_widget_add_css_class(list, "navigation-sidebar");
    gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Pages"),
                                   -1);
    add_row(GTK_LIST_BOX(list), "data", "granary-data-symbolic", _("Data"),
            _("The table, and how it was read"));

    for (const GrAnalysis *const *each = gr_analyses; *each; each++) {
        const GrAnalysis *analysis = *each;
        GtkWidget *spinner = gtk_spinner_new();
        gtk_box_append(add_row(GTK_LIST_BOX(list), analysis->id, analysis->icon, _(analysis->title),
                               _(analysis->question)),
                       spinner);
        g_signal_connect_object(gr_session_runner(session, analysis), "progress",
                                G_CALLBACK(on_progress), spinner, 0);
    }
    return list;
}

void gr_sidebar_select(GtkWidget *sidebar, const char *page)
{
    for (GtkWidget *row = gtk_widget_get_first_child(sidebar); row;
         row = gtk_widget_get_next_sibling(row))
        if (g_str_equal(gtk_widget_get_name(row), page))
            gtk_list_box_select_row(GTK_LIST_BOX(sidebar), GTK_LIST_BOX_ROW(row));
}
