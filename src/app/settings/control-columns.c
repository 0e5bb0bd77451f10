/* The control that ticks some of the table's columns. */

#include "app/settings/control.h"
#include "config.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>

/* Laying out more tick boxes at once would stall the window. */
#define BOXES_AT_A_TIME 40
/* Between these, a list has buttons that change all of it. */
#define FEW_COLUMNS 5
#define MOST_CHANGED_AT_ONCE 500

typedef struct {
    GtkBox *boxes;
    GtkWidget *all_at_once, *more;
    guint most_shown;
} List;

static List *list_of(const GrControl *control)
{
    return g_object_get_data(G_OBJECT(control->row), "list");
}

/* The ignored columns are shown the other way round, as the inputs that are left. */
static gboolean lists_inputs(const GrControl *control)
{
    return g_str_equal(control->param->key, "ignore");
}

static const GrColumn *column_of(GtkWidget *button)
{
    return g_object_get_data(G_OBJECT(button), "column");
}

static void on_column_toggled(GtkCheckButton *button, GrControl *control)
{
    g_autoptr(GrRecord) settings = gr_record_ref(control->context->settings);
    const GrColumn *column = column_of(GTK_WIDGET(button));

    if (control->context->showing)
        return;
    if (lists_inputs(control))
        gr_roles_set_input(&settings, column, gtk_check_button_get_active(button));
    else
        gr_settings_set_listed(&settings, control->param->key, column->id,
                               gtk_check_button_get_active(button));
    gr_control_propose_settings(control, settings);
}

static void add_column_button(GrControl *control, const GrColumn *column)
{
    GtkWidget *button = gtk_check_button_new_with_label(column->name);

    gtk_label_set_ellipsize(GTK_LABEL(gtk_widget_get_last_child(button)), PANGO_ELLIPSIZE_END);
    gtk_widget_set_tooltip_text(button, column->name);
    g_object_set_data(G_OBJECT(button), "column", (gpointer)column);
    g_signal_connect(button, "toggled", G_CALLBACK(on_column_toggled), control);
    gtk_box_append(list_of(control)->boxes, button);
    g_ptr_array_add(control->options, button);
}

static void show_columns(GrControl *control, GrValue value, gboolean new_table)
{
    const GrTable *table = control->context->table;
    const GrRecord *settings = control->context->settings;
    const gboolean expanded = adw_expander_row_get_expanded(ADW_EXPANDER_ROW(control->row));
    const GrColumn *target = lists_inputs(control) ? control->context->subject : NULL;
    g_autofree GrRole *roles =
        table && lists_inputs(control) ? gr_roles_assign(table, settings, target, NULL) : NULL;
    List *list = list_of(control);
    gboolean lists_target = FALSE;
    guint n_listed = 0;
    guint n_chosen = 0;

    if (new_table)
        list->most_shown = BOXES_AT_A_TIME;
    while (new_table && control->options->len > 0)
        gtk_box_remove(list->boxes,
                       g_ptr_array_steal_index(control->options, control->options->len - 1));

    for (guint i = 0; table && i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (!gr_control_offers(control->param, column))
            continue;
        const gboolean chosen = roles ? roles[i] == GR_ROLE_INPUT
                                      : value.type && gr_texts_contain(value.texts, column->id);
        /* Buttons wait until they can be seen, as a table may have thousands of columns. */
        if (expanded && n_listed == control->options->len && n_listed < list->most_shown)
            add_column_button(control, column);
        if (n_listed < control->options->len) {
            gtk_check_button_set_active(control->options->pdata[n_listed], chosen);
            gtk_widget_set_visible(control->options->pdata[n_listed], column != target);
        }
        n_listed++;
        n_chosen += chosen;
        lists_target |= column == target;
    }
    gtk_widget_set_visible(list->more, n_listed > list->most_shown);
    gtk_widget_set_visible(list->all_at_once,
                           roles && n_listed > FEW_COLUMNS && n_listed <= MOST_CHANGED_AT_ONCE);

    /* Translators: how many columns are chosen */
    g_autofree char *count = g_strdup_printf(_("%u of %u"), n_chosen, n_listed - lists_target);
    adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(control->row),
                                  n_chosen == 0 && control->param->unset ? _(control->param->unset)
                                                                         : count);
}

static void on_expanded(GrControl *control)
{
    control->context->refresh(control->context->panel);
}

static void on_more(GrControl *control)
{
    const guint first_new = control->options->len;

    list_of(control)->most_shown += BOXES_AT_A_TIME;
    control->context->refresh(control->context->panel);
    gtk_widget_grab_focus(control->options->pdata[first_new]);
}

/* Keeps as inputs those that are so by default, or none. */
static void propose_inputs(GrControl *control, gboolean usual)
{
    const GrTable *table = control->context->table;
    g_autofree GrRole *defaults = gr_roles_assign(table, NULL, NULL, NULL);
    g_autoptr(GrRecord) settings = gr_record_ref(control->context->settings);

    for (guint i = 0; i < table->n_columns; i++)
        if (gr_control_offers(control->param, table->columns[i]) &&
            table->columns[i] != control->context->subject)
            gr_roles_set_input(&settings, table->columns[i], usual && defaults[i] == GR_ROLE_INPUT);
    gr_control_propose_settings(control, settings);
}

static void on_none(GrControl *control)
{
    propose_inputs(control, FALSE);
}

static void on_reset(GrControl *control)
{
    propose_inputs(control, TRUE);
}

void gr_control_build_columns(GrControl *control)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GR_RESOURCE_PATH "/settings/column-list.ui");
    const List list = {GTK_BOX(gtk_builder_get_object(builder, "boxes")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "all_at_once")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "more")), BOXES_AT_A_TIME};

    control->row = adw_expander_row_new();
    control->show = show_columns;
    g_object_set_data_full(G_OBJECT(control->row), "list", g_memdup2(&list, sizeof list), g_free);
    adw_expander_row_add_row(ADW_EXPANDER_ROW(control->row),
                             GTK_WIDGET(gtk_builder_get_object(builder, "row")));
    g_signal_connect_swapped(list.more, "clicked", G_CALLBACK(on_more), control);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "none"), "clicked",
                             G_CALLBACK(on_none), control);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "reset"), "clicked",
                             G_CALLBACK(on_reset), control);
    g_signal_connect_swapped(control->row, "notify::expanded", G_CALLBACK(on_expanded), control);

    if (lists_inputs(control)) {
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(control->row), _("Inputs"));
        gtk_widget_set_tooltip_text(control->row, _("The columns that the analysis may use."));
    }
}
