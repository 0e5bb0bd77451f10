#include "app/chooser.h"

#include <glib/gi18n.h>

typedef struct {
    GWeakRef widget;
    GrChosenFunc chosen;
} Request;

static void on_response(GtkNativeDialog *dialog, int response, Request *request)
{
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&request->widget);
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog));

    if (response == GTK_RESPONSE_ACCEPT && file && widget && gtk_widget_get_root(widget))
        request->chosen(widget, file);
    g_weak_ref_clear(&request->widget);
    g_free(request);
    g_object_unref(dialog);
}

static GtkFileChooser *chooser_new(GtkWidget *widget, const char *title,
                                   GtkFileChooserAction action, GrChosenFunc chosen)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL);
    Request *request = g_new(Request, 1);

    g_weak_ref_init(&request->widget, widget);
    request->chosen = chosen;
    g_signal_connect(chooser, "response", G_CALLBACK(on_response), request);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    return GTK_FILE_CHOOSER(chooser);
}

void gr_choose_data_file(GtkWidget *widget, const char *title, GrChosenFunc chosen)
{
    static const char *const suffixes[] = {"csv", "tsv", "txt", "dat", "data", "arff", "granary"};
    GtkFileChooser *chooser = chooser_new(widget, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen);
    g_autoptr(GtkFileFilter) data = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

    gtk_file_filter_set_name(data, _("Tables and Projects"));
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        gtk_file_filter_add_suffix(data, suffixes[i]);
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, data);
    gtk_file_chooser_add_filter(chooser, all);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void gr_choose_file_to_save(GtkWidget *widget, const char *title, const char *suggested_name,
                            GrChosenFunc chosen)
{
    GtkFileChooser *chooser = chooser_new(widget, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);

    gtk_file_chooser_set_current_name(chooser, suggested_name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void gr_choose_folder(GtkWidget *widget, const char *title, GrChosenFunc chosen)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        chooser_new(widget, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, chosen)));
}
