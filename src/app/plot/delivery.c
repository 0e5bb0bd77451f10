#include "app/plot/delivery.h"

#include "app/chooser.h"
#include "app/work/background.h"
#include "document/export/export-all.h"
#include "document/export/numbers.h"
#include "figure/export.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define PATIENCE_MS 600

typedef struct {
    GrParcel parcel;
    GFile *file; /* NULL for the clipboard */
    GrJob *job;
    GBytes *bytes, *plain_text; /* for the clipboard */

    GWeakRef widget, dialog;
    guint timer;
} Delivery;

static Delivery *delivery_new(GtkWidget *widget, GrParcel parcel)
{
    Delivery *delivery = g_new0(Delivery, 1);

    delivery->parcel = parcel;
    delivery->parcel.figure = parcel.figure ? gr_figure_ref(parcel.figure) : NULL;
    delivery->parcel.settings = gr_record_ref(parcel.settings);
    delivery->parcel.report = parcel.report ? gr_report_ref(parcel.report) : NULL;
    delivery->parcel.document = parcel.document ? gr_document_ref(parcel.document) : NULL;
    delivery->job = gr_job_new();
    g_weak_ref_init(&delivery->widget, widget);
    g_weak_ref_init(&delivery->dialog, NULL);
    return delivery;
}

static void delivery_free(gpointer data)
{
    Delivery *delivery = data;

    gr_figure_unref((GrFigure *)delivery->parcel.figure);
    gr_record_unref((GrRecord *)delivery->parcel.settings);
    if (delivery->parcel.report)
        gr_report_unref((GrReport *)delivery->parcel.report);
    if (delivery->parcel.document)
        gr_document_unref((GrDocument *)delivery->parcel.document);
    g_clear_object(&delivery->file);
    gr_job_unref(delivery->job);
    g_bytes_unref(delivery->bytes);
    g_bytes_unref(delivery->plain_text);
    g_weak_ref_clear(&delivery->widget);
    g_weak_ref_clear(&delivery->dialog);
    g_free(delivery);
}

static gboolean deliver_table(Delivery *delivery, GError **error)
{
    const GrParcel *parcel = &delivery->parcel;
    const char *title = parcel->table ? parcel->table->title : parcel->figure->title;
    g_autoptr(GrTable) table = parcel->table ? parcel->table->build(parcel->report, error)
                                             : gr_figure_numbers(parcel->figure);
    g_autoptr(GFile) asked = g_steal_pointer(&delivery->file);

    if (table && asked)
        delivery->file = gr_save_table(table, title, parcel->format, asked, delivery->job, error);
    else if (table)
        delivery->plain_text = gr_table_write(
            table, title, parcel->format == GR_TABLE_HTML ? GR_TABLE_TSV : parcel->format,
            delivery->job, error);
    if (delivery->plain_text && parcel->format == GR_TABLE_HTML)
        delivery->bytes = gr_table_write(table, title, GR_TABLE_HTML, delivery->job, error);
    return !*error;
}

static gboolean deliver_figure(Delivery *delivery, GError **error)
{
    const GrParcel *parcel = &delivery->parcel;
    g_autoptr(GFile) asked = g_steal_pointer(&delivery->file);
    g_autoptr(GrRecord) as_png = gr_record_with(parcel->settings, "format", GR_TEXT("png"));

    if (asked)
        delivery->file =
            gr_save_figure(parcel->figure, parcel->settings, asked, delivery->job, error);
    else
        delivery->bytes = gr_export_figure(parcel->figure, as_png, delivery->job, error);
    return !*error;
}

static void deliver_in_thread(GTask *task, gpointer unused, gpointer data,
                              GCancellable *cancellable)
{
    Delivery *delivery = data;
    const GrParcel *parcel = &delivery->parcel;
    GError *error = NULL;

    if (parcel->document ? gr_export_all(parcel->document, delivery->file, delivery->job, &error)
        : parcel->table || parcel->numbers ? deliver_table(delivery, &error)
                                           : deliver_figure(delivery, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void copy(const Delivery *delivery)
{
    GdkContentProvider *providers[2];
    gsize n = 0;

    if (delivery->bytes)
        providers[n++] = gdk_content_provider_new_for_bytes(
            delivery->plain_text ? "text/html" : "image/png", delivery->bytes);
    if (delivery->plain_text)
        providers[n++] =
            gdk_content_provider_new_for_bytes("text/plain;charset=utf-8", delivery->plain_text);

    g_autoptr(GdkContentProvider) all = gdk_content_provider_new_union(providers, n);
    gdk_clipboard_set_content(gdk_display_get_clipboard(gdk_display_get_default()), all);
}

/* Over the widget's window, while that is there. */
static GtkWindow *present_dialog(Delivery *delivery, const char *heading, const char *body,
                                 const char *button)
{
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&delivery->widget);
    GtkRoot *root = widget && gtk_widget_get_mapped(widget) ? gtk_widget_get_root(widget) : NULL;
    GtkWindow *dialog = GTK_WINDOW(adw_message_dialog_new(GTK_WINDOW(root), heading, body));

    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", button);
    gtk_window_set_application(dialog, GTK_APPLICATION(g_application_get_default()));
    gtk_window_present(dialog);
    return dialog;
}

static void on_delivered(GObject *unused, GAsyncResult *result, gpointer data)
{
    Delivery *delivery = data;
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&delivery->widget);
    g_autoptr(GtkWindow) waiting = g_weak_ref_get(&delivery->dialog);
    g_autoptr(GError) error = NULL;

    g_clear_handle_id(&delivery->timer, g_source_remove);
    if (waiting)
        gtk_window_destroy(waiting);

    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        g_autofree char *name =
            delivery->file ? g_filename_display_basename(g_file_peek_path(delivery->file)) : NULL;
        g_autofree char *message =
            name ? g_strdup_printf(_("Saved “%s”"), name) : g_strdup(_("Copied"));
        if (!delivery->file)
            copy(delivery);
        if (widget && gtk_widget_get_mapped(widget))
            gtk_widget_activate_action(widget, "win.show-toast", "s", message);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        present_dialog(delivery, _("Export Failed"), error->message, _("_Close"));
    }
    g_application_release(g_application_get_default());
}

static void offer_to_cancel(gpointer data)
{
    Delivery *delivery = data;
    GtkWindow *dialog = present_dialog(delivery, _("Exporting…"), NULL, _("_Cancel"));

    delivery->timer = 0;
    g_weak_ref_set(&delivery->dialog, dialog);
    g_signal_connect_object(dialog, "response", G_CALLBACK(g_cancellable_cancel),
                            gr_job_cancellable(delivery->job), G_CONNECT_SWAPPED);
}

/* The application stays until the file is whole, even if its last window closes. */
static void start(Delivery *delivery, GFile *file)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_delivered, delivery);

    delivery->file = file ? g_object_ref(file) : NULL;
    delivery->timer = g_timeout_add_once(PATIENCE_MS, offer_to_cancel, delivery);
    g_application_hold(g_application_get_default());
    g_task_set_task_data(task, delivery, delivery_free);
    gr_background_run(task, deliver_in_thread);
}

void gr_deliver_to_file(GtkWidget *widget, GrParcel parcel, GFile *file)
{
    start(delivery_new(widget, parcel), file);
}

void gr_deliver_to_clipboard(GtkWidget *widget, GrParcel parcel)
{
    start(delivery_new(widget, parcel), NULL);
}

static void on_chosen(GtkWidget *widget, GFile *file)
{
    Delivery *delivery = g_object_steal_data(G_OBJECT(widget), "delivery");
    if (delivery)
        start(delivery, file);
}

void gr_deliver_to_chosen_file(GtkWidget *widget, GrParcel parcel, const char *page)
{
    const gboolean is_table = parcel.table || parcel.numbers;

    g_object_set_data_full(G_OBJECT(widget), "delivery", delivery_new(widget, parcel),
                           delivery_free);
    if (parcel.document) {
        gr_choose_folder(widget, _("Export All"), on_chosen);
        return;
    }

    g_autofree char *name = gr_export_file_name(
        page, parcel.table ? parcel.table->id : parcel.figure->id,
        is_table ? gr_table_extensions[parcel.format] : gr_export_extension(parcel.settings));
    gr_choose_file_to_save(widget, is_table ? _("Save Table") : _("Save Figure"), name, on_chosen);
}
