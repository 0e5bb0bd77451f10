/* The control that chooses one of the table's columns. */

#include "app/settings/control.h"

#include <glib/gi18n.h>

gboolean gr_control_offers(const GrParam *param, const GrColumn *column)
{
    return param->column_types == 0 || param->column_types & GR_COLUMN_BIT(column->type);
}

static gboolean is_subject(const GrParam *param)
{
    return (param->flags & GR_PARAM_SUBJECT) != 0;
}

static void on_column_selected(GrControl *control)
{
    const guint selected = adw_combo_row_get_selected(ADW_COMBO_ROW(control->row));

    if (control->context->showing || selected >= control->options->len)
        return;
    const GrColumn *column = control->options->pdata[selected];
    gr_control_propose(control, column ? GR_TEXT(column->id) : GR_NO_VALUE);
    /* Choosing the default again changes no setting, but its column is still to be named. */
    if (!column)
        control->context->refresh(control->context->panel);
}

static void list_columns(GrControl *control)
{
    const GrParam *param = control->param;
    const GrTable *table = control->context->table;
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

    g_ptr_array_set_size(control->options, 0);
    /* A subject shows as the column that it comes to, if there is one. */
    if (!is_subject(param) || !control->context->subject) {
        gtk_string_list_append(names, param->unset ? _(param->unset) : _("None"));
        g_ptr_array_add(control->options, NULL);
    }
    for (guint i = 0; table && i < table->n_columns; i++) {
        if (gr_control_offers(param, table->columns[i])) {
            gtk_string_list_append(names, table->columns[i]->name);
            g_ptr_array_add(control->options, table->columns[i]);
        }
    }
    adw_combo_row_set_model(ADW_COMBO_ROW(control->row), G_LIST_MODEL(names));
}

static void show_column(GrControl *control, GrValue value, gboolean new_table)
{
    const GrControlContext *context = control->context;
    const GrColumn *column = is_subject(control->param) ? context->subject
                             : context->table && value.type
                                 ? gr_table_find(context->table, value.text, NULL)
                                 : NULL;
    guint position = 0;

    if (new_table || (!column && !g_ptr_array_find(control->options, NULL, NULL)))
        list_columns(control);
    if (!g_ptr_array_find(control->options, column, &position))
        position = GTK_INVALID_LIST_POSITION;
    adw_combo_row_set_selected(ADW_COMBO_ROW(control->row), position);
}

void gr_control_build_column(GrControl *control)
{
    gr_control_make_combo_row(control, G_CALLBACK(on_column_selected));
    control->show = show_column;
}
