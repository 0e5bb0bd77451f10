/* Controls that are typed into. A live number with a suggested range has a slider too. */

#include "app/settings/control.h"

#include <glib/gi18n.h>
#include <math.h>

#define SLIDER_STEPS 100

/* Proposes what has been typed so far, if it is valid, or else marks it. */
static void on_typed(GrControl *control)
{
    const GrParam *param = control->param;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(control->field)));
    g_autoptr(GrRecord) settings =
        gr_record_with(control->context->settings, param->key, GR_NO_VALUE);
    g_autoptr(GError) error = NULL;

    if (param->type != GR_PARAM_TEXT)
        g_strstrip(text);
    if (param->type == GR_PARAM_REAL)
        g_strdelimit(text, ",", '.');

    if (*text && !gr_settings_parse(&settings, param, text, &error)) {
        gtk_widget_add_css_class(control->field, "error");
        gtk_widget_set_tooltip_text(control->field, error->message);
    } else {
        gtk_widget_remove_css_class(control->field, "error");
        gtk_widget_set_tooltip_text(control->field, NULL);
        gr_control_propose_settings(control, settings);
    }
}

static void write_field(const GrControl *control)
{
    const GrParam *param = control->param;
    g_autofree char *chosen =
        gr_param_format(param, gr_record_get(control->context->settings, param->key));
    const char *text = chosen ? chosen : param->fallback ? param->fallback : "";

    if (g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(control->field))))
        return;
    g_signal_handlers_block_by_func(control->field, on_typed, (gpointer)control);
    gtk_editable_set_text(GTK_EDITABLE(control->field), text);
    g_signal_handlers_unblock_by_func(control->field, on_typed, (gpointer)control);
    gtk_widget_remove_css_class(control->field, "error");
}

static void on_focus_left(GrControl *control)
{
    if (!control->context->showing)
        write_field(control);
}

static double slider_position(const GrParam *param, double value)
{
    return param->flags & GR_PARAM_LOGARITHMIC ? log10(value) : value;
}

static void on_slid(GrControl *control)
{
    const GrParam *param = control->param;
    const double position = gtk_range_get_value(GTK_RANGE(control->slider));
    const double exact = param->flags & GR_PARAM_LOGARITHMIC ? pow(10, position) : position;
    const double value =
        CLAMP(g_ascii_strtod(g_ascii_formatd((char[32]){0}, 32, "%.4g", exact), NULL),
              param->range.min, param->range.max);

    if (control->context->showing)
        return;
    gr_control_propose(control, param->type == GR_PARAM_COUNT ? GR_INTEGER((int)round(value))
                                                              : GR_REAL(value));
    write_field(control);
}

static void show_field(GrControl *control, GrValue value, gboolean new_table)
{
    /* What is being typed, such as "0.", stays as it is. */
    if (!(gtk_widget_get_state_flags(control->field) & GTK_STATE_FLAG_FOCUS_WITHIN))
        write_field(control);
    if (control->slider && value.type)
        gtk_range_set_value(GTK_RANGE(control->slider),
                            slider_position(control->param, value.type == GR_VALUE_REAL
                                                                ? value.real
                                                                : value.integer));
}

/* Or scrolling the panel would change each value that passes under the pointer. */
static void ignore_the_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static GtkWidget *slider_new(const GrParam *param)
{
    const double min = slider_position(param, param->suggested.min);
    const double max = slider_position(param, param->suggested.max);
    const int digits =
        param->type == GR_PARAM_COUNT ? 0 : MAX(0, (int)ceil(log10(SLIDER_STEPS / (max - min))));
    GtkWidget *slider =
        gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, min, max, pow(10, -digits));

    ignore_the_wheel(slider);
    gtk_range_set_round_digits(GTK_RANGE(slider), digits);
    gtk_accessible_update_property(GTK_ACCESSIBLE(slider), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(param->label), -1);
    return slider;
}

void gr_control_build_field(GrControl *control)
{
    const GrParam *param = control->param;
    const gboolean is_text = param->type == GR_PARAM_TEXT;
    g_autofree char *title = param->unit
                                 ? g_strdup_printf("%s (%s)", _(param->label), _(param->unit))
                                 : g_strdup(_(param->label));
    const char *hint = param->unset ? _(param->unset) : param->fallback;
    const int letters = hint ? (int)g_utf8_strlen(hint, -1) : 0;
    const int width = CLAMP(letters + 1, is_text ? 10 : 6, 12);
    GtkEventController *focus = gtk_event_controller_focus_new();

    control->show = show_field;
    control->field = g_object_new(GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "width-chars", width,
                                  "max-width-chars", width, "xalign", is_text ? 0.0 : 1.0,
                                  "placeholder-text", hint, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   title, -1);
    gtk_widget_add_controller(control->field, focus);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), control);
    g_signal_connect_swapped(control->field, "changed", G_CALLBACK(on_typed), control);

    if (param->flags & GR_PARAM_LIVE && param->suggested.max > param->suggested.min) {
        control->slider = slider_new(param);
        g_signal_connect_swapped(control->slider, "value-changed", G_CALLBACK(on_slid), control);
        gtk_box_append(gr_control_make_tall_row(control, title, control->field), control->slider);
    } else {
        control->row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "focusable", FALSE, NULL);
        adw_action_row_add_suffix(ADW_ACTION_ROW(control->row), control->field);
    }
}
