#include "app/table-card.h"

#include "app/data/table-view.h"
#include "app/work/background.h"
#include "config.h"

#include <glib/gi18n.h>

#define MOST_HEIGHT 420
#define SCROLLBAR_ROOM 12

struct _GrTableCard {
    AdwBin parent_instance;
    AdwExpanderRow *expander;
    GtkMenuButton *export_button;
    GtkScrolledWindow *scroller;
    GrTableView *view; /* made when first unfolded */

    GrReport *report;
    const GrReportTable *table;
    gboolean building, outdated;
};

G_DEFINE_FINAL_TYPE(GrTableCard, gr_table_card, ADW_TYPE_BIN)

typedef struct {
    GrReport *report;
    const GrReportTable *table;
} Order;

static void order_free(gpointer order)
{
    gr_report_unref(((Order *)order)->report);
    g_free(order);
}

static void build_in_thread(GTask *task, gpointer card, gpointer data, GCancellable *cancellable)
{
    const Order *order = data;
    GError *error = NULL;
    GrTable *table = order->table->build(order->report, &error);

    if (table)
        g_task_return_pointer(task, table, (GDestroyNotify)gr_table_unref);
    else
        g_task_return_error(task, error);
}

static void update(GrTableCard *self);

static void show_table(GrTableCard *self, const GrTable *table)
{
    int height = 0;

    if (!self->view) {
        self->view = GR_TABLE_VIEW(gr_table_view_new());
        gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->view));
    }
    gr_table_view_set_table(self->view, table);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   self->table->title, -1);

    /* A list gives its rows only the least height that they ask for. */
    gtk_widget_measure(GTK_WIDGET(self->view), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                       NULL);
    gtk_scrolled_window_set_min_content_height(self->scroller,
                                               MIN(height + SCROLLBAR_ROOM, MOST_HEIGHT));
}

static void on_built(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrTableCard *self = GR_TABLE_CARD(object);
    g_autoptr(GError) error = NULL;
    g_autoptr(GrTable) table = g_task_propagate_pointer(G_TASK(result), &error);

    self->building = FALSE;
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;

    adw_expander_row_set_subtitle(self->expander, error ? error->message : "");
    if (table)
        show_table(self, table);
    update(self);
}

static void update(GrTableCard *self)
{
    if (!self->outdated || self->building || !adw_expander_row_get_expanded(self->expander))
        return;

    g_autoptr(GTask) task = g_task_new(self, NULL, on_built, NULL);
    const Order order = {gr_report_ref(self->report), self->table};

    self->building = TRUE;
    self->outdated = FALSE;
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), order_free);
    gr_background_hurry(task, build_in_thread);
}

void gr_table_card_show(GrTableCard *self, const GrReport *report, const GrReportTable *table)
{
    g_autoptr(GrReport) before = self->report;
    g_autofree char *export = g_strdup_printf(_("Export the table “%s”"), table->title);

    self->report = gr_report_ref(report);
    self->table = table;
    self->outdated = TRUE;
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->expander), table->title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->export_button),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, export, -1);
    update(self);
}

static void append_section(GMenu *menu, const char *action, const char *id,
                           const char *const labels[3], const char *const extensions[3])
{
    g_autoptr(GMenu) section = g_menu_new();

    for (int i = 0; i < 3; i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(labels[i], NULL);
        g_menu_item_set_action_and_target(item, action, "(ss)", id, extensions[i]);
        g_menu_append_item(section, item);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static void fill_menu(GtkMenuButton *button, gpointer self)
{
    const char *id = GR_TABLE_CARD(self)->table->id;
    g_autoptr(GMenu) menu = g_menu_new();

    append_section(menu, "win.copy-table", id,
                   (const char *[]){_("_Copy for a Spreadsheet or Document"), _("Copy as _LaTeX"),
                                    _("Copy as _Markdown")},
                   (const char *[]){"html", "tex", "md"});
    append_section(
        menu, "win.export-table-as", id,
        (const char *[]){_("_Save as CSV…"), _("Save as La_TeX…"), _("Save as Mark_down…")},
        (const char *[]){"csv", "tex", "md"});
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void gr_table_card_finalize(GObject *object)
{
    g_clear_pointer(&GR_TABLE_CARD(object)->report, gr_report_unref);
    G_OBJECT_CLASS(gr_table_card_parent_class)->finalize(object);
}

static void gr_table_card_class_init(GrTableCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_table_card_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/table-card.ui");
    gtk_widget_class_bind_template_child(widget_class, GrTableCard, expander);
    gtk_widget_class_bind_template_child(widget_class, GrTableCard, export_button);
    gtk_widget_class_bind_template_child(widget_class, GrTableCard, scroller);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void gr_table_card_init(GrTableCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->export_button, fill_menu, self, NULL);
}
