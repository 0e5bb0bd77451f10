/* Controls that choose among the table's columns. */

#include "app/control.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>

static gboolean is_offered(const GrParam *param, const GrColumn *column)
{
    return param->column_types == 0 || param->column_types & GR_COLUMN_BIT(column->type);
}

static void on_column_selected(GrControl *control)
{
    const guint selected = adw_combo_row_get_selected(ADW_COMBO_ROW(control->row));

    if (control->context->showing || selected >= control->options->len)
        return;
    const GrColumn *column = control->options->pdata[selected];
    gr_control_propose(control, column ? GR_TEXT(column->id) : GR_NO_VALUE);
}

static void list_columns(GrControl *control)
{
    const GrParam *param = control->param;
    const GrTable *table = control->context->table;
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

    g_ptr_array_set_size(control->options, 0);
    if (!(param->flags & GR_PARAM_LIKE_TARGET)) {
        gtk_string_list_append(names, param->unset ? _(param->unset) : _("None"));
        g_ptr_array_add(control->options, NULL);
    }
    for (guint i = 0; table && i < table->n_columns; i++) {
        if (is_offered(param, table->columns[i])) {
            gtk_string_list_append(names, table->columns[i]->name);
            g_ptr_array_add(control->options, table->columns[i]);
        }
    }
    adw_combo_row_set_model(ADW_COMBO_ROW(control->row), G_LIST_MODEL(names));
}

static void show_column(GrControl *control, GrValue value, gboolean new_table)
{
    const GrControlContext *context = control->context;
    const GrColumn *column = NULL;
    guint position = 0;

    if (new_table)
        list_columns(control);
    if (context->table && value.type)
        column = gr_table_find(context->table, value.text, NULL);
    else if (context->table && control->param->flags & GR_PARAM_LIKE_TARGET)
        column = gr_roles_target(context->table, context->settings, NULL);

    if (!g_ptr_array_find(control->options, column, &position))
        position = GTK_INVALID_LIST_POSITION;
    adw_combo_row_set_selected(ADW_COMBO_ROW(control->row), position);
}

void gr_control_build_column(GrControl *control)
{
    gr_control_make_combo_row(control, G_CALLBACK(on_column_selected));
    control->show = show_column;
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
    gtk_box_append(GTK_BOX(control->field), button);
    g_ptr_array_add(control->options, button);
}

static void show_columns(GrControl *control, GrValue value, gboolean new_table)
{
    const GrTable *table = control->context->table;
    const GrRecord *settings = control->context->settings;
    const gboolean expanded = adw_expander_row_get_expanded(ADW_EXPANDER_ROW(control->row));
    const GrColumn *target = table && control->context->has_target && lists_inputs(control)
                                 ? gr_roles_target(table, settings, NULL)
                                 : NULL;
    g_autofree GrRole *roles =
        table && lists_inputs(control) ? gr_roles_assign(table, settings, target, NULL) : NULL;
    guint n_listed = 0;
    guint n_chosen = 0;

    while (new_table && control->options->len > 0)
        gtk_box_remove(GTK_BOX(control->field),
                       g_ptr_array_steal_index(control->options, control->options->len - 1));

    for (guint i = 0; table && i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (!is_offered(control->param, column))
            continue;
        const gboolean chosen = roles ? roles[i] == GR_ROLE_INPUT
                                      : value.type && gr_texts_contain(value.texts, column->id);
        /* Buttons wait until they can be seen, as a table may have thousands of columns. */
        if (expanded && n_listed == control->options->len)
            add_column_button(control, column);
        if (n_listed < control->options->len) {
            gtk_check_button_set_active(control->options->pdata[n_listed], chosen);
            gtk_widget_set_visible(control->options->pdata[n_listed], column != target);
        }
        n_listed++;
        n_chosen += chosen;
    }

    /* Translators: how many columns are chosen */
    g_autofree char *count = g_strdup_printf(_("%u of %u"), n_chosen, n_listed - (target != NULL));
    adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(control->row),
                                  n_chosen == 0 && control->param->unset ? _(control->param->unset)
                                                                         : count);
}

static void on_expanded(GrControl *control)
{
    control->context->refresh(control->context->panel);
}

void gr_control_build_columns(GrControl *control)
{
    control->row = adw_expander_row_new();
    control->field = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    control->show = show_columns;
    gtk_widget_add_css_class(control->field, "tall-row");
    adw_expander_row_add_row(ADW_EXPANDER_ROW(control->row),
                             g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", control->field,
                                          "activatable", FALSE, "focusable", FALSE, NULL));
    g_signal_connect_swapped(control->row, "notify::expanded", G_CALLBACK(on_expanded), control);

    if (lists_inputs(control)) {
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(control->row), _("Inputs"));
        gtk_widget_set_tooltip_text(control->row, _("The columns that the analysis may use."));
    }
}
