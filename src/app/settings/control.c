#include "app/settings/control.h"

#include "app/chooser.h"
#include "app/text-factory.h"
#include "app/tooltip.h"
#include "app/work/background.h"
#include "base/source.h"
#include "base/text.h"

#include <glib/gi18n.h>

void gr_control_propose_settings(const GrControl *control, const GrRecord *settings)
{
    if (!control->context->showing && !gr_record_equal(settings, control->context->settings))
        control->context->propose(control->context->panel, settings);
}

void gr_control_propose(const GrControl *control, GrValue value)
{
    g_autoptr(GrRecord) settings =
        gr_record_with(control->context->settings, control->param->key, value);
    gr_control_propose_settings(control, settings);
}

GtkBox *gr_control_make_tall_row(GrControl *control, const char *title, GtkWidget *beside_label)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_box_append(GTK_BOX(top), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                              "hexpand", TRUE, "wrap", TRUE, NULL));
    if (beside_label)
        gtk_box_append(GTK_BOX(top), beside_label);
    gtk_box_append(GTK_BOX(box), top);
    gtk_widget_add_css_class(box, "tall-row");
    control->row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "child", box, "activatable", FALSE,
                                "focusable", FALSE, NULL);
    return GTK_BOX(box);
}

void gr_control_make_combo_row(GrControl *control, GCallback on_selected)
{
    /* The built-in list cuts names at 20 characters. */
    g_autoptr(GtkListItemFactory) factory = gr_text_factory_new(44);

    control->row = g_object_new(ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "use-subtitle", TRUE,
                                "list-factory", factory, NULL);
    g_signal_connect_swapped(control->row, "notify::selected", on_selected, control);
}

static void on_switched(GrControl *control)
{
    gr_control_propose(control, GR_INTEGER(gtk_switch_get_active(GTK_SWITCH(control->field))));
}

static void show_flag(GrControl *control, GrValue value, gboolean new_table)
{
    gtk_switch_set_active(GTK_SWITCH(control->field), value.type && value.integer);
}

static void build_flag(GrControl *control)
{
    control->field = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    control->row = g_object_new(ADW_TYPE_ACTION_ROW, "activatable-widget", control->field, NULL);
    control->show = show_flag;
    adw_action_row_add_suffix(ADW_ACTION_ROW(control->row), control->field);
    g_signal_connect_swapped(control->field, "notify::active", G_CALLBACK(on_switched), control);
}

/* A choice without a default lists "unset" first. */
static guint first_choice(const GrParam *param)
{
    return param->fallback ? 0 : 1;
}

static void on_choice_selected(GrControl *control)
{
    const guint selected = adw_combo_row_get_selected(ADW_COMBO_ROW(control->row));
    const guint first = first_choice(control->param);

    if (selected != GTK_INVALID_LIST_POSITION && control->show)
        gr_control_propose(control,
                           selected < first
                               ? GR_NO_VALUE
                               : GR_TEXT(gr_param_choices(control->param)[selected - first].id));
}

static void show_choice(GrControl *control, GrValue value, gboolean new_table)
{
    const GrParam *param = control->param;
    const int choice = value.type ? gr_param_find_choice(param, value.text) : -1;
    const char *help = choice >= 0 ? gr_param_choices(param)[choice].help : NULL;
    g_autofree char *tooltip = g_strjoin("\n", _(param->help), help ? _(help) : NULL, NULL);

    adw_combo_row_set_selected(ADW_COMBO_ROW(control->row), first_choice(param) + choice);
    gr_set_tooltip(control->row, tooltip);
}

static void build_choice(GrControl *control)
{
    const GrParam *param = control->param;
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    if (first_choice(param) > 0)
        gtk_string_list_append(labels, param->unset ? _(param->unset) : _("Automatic"));
    for (const GrChoice *choice = gr_param_choices(param); choice->id; choice++)
        gtk_string_list_append(labels, _(choice->label));
    gr_control_make_combo_row(control, G_CALLBACK(on_choice_selected));
    adw_combo_row_set_model(ADW_COMBO_ROW(control->row), G_LIST_MODEL(labels));
    control->show = show_choice;
}

static void on_choice_toggled(GtkCheckButton *button, GrControl *control)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    for (guint i = 0; i < control->options->len; i++)
        if (gtk_check_button_get_active(control->options->pdata[i]))
            g_ptr_array_add(ids, (char *)gr_param_choices(control->param)[i].id);
    if (ids->len > 0)
        gr_control_propose(control, GR_TEXTS(ids->pdata, ids->len));
    else if (!control->context->showing)
        gtk_check_button_set_active(button, TRUE);
}

static void show_choices(GrControl *control, GrValue value, gboolean new_table)
{
    for (guint i = 0; i < control->options->len; i++)
        gtk_check_button_set_active(
            control->options->pdata[i],
            value.type && gr_texts_contain(value.texts, gr_param_choices(control->param)[i].id));
}

static void build_choices(GrControl *control)
{
    GtkWidget *flow = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "max-children-per-line", 3, NULL);

    for (const GrChoice *choice = gr_param_choices(control->param); choice->id; choice++) {
        GtkWidget *button = gtk_check_button_new_with_label(_(choice->label));
        gtk_widget_set_tooltip_text(button, choice->help ? _(choice->help) : NULL);
        g_signal_connect(button, "toggled", G_CALLBACK(on_choice_toggled), control);
        gtk_flow_box_append(GTK_FLOW_BOX(flow), button);
        gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
        g_ptr_array_add(control->options, button);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(flow), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(control->param->label), -1);
    gtk_box_append(gr_control_make_tall_row(control, _(control->param->label), NULL), flow);
    control->show = show_choices;
}

static GrControl *control_of(GtkWidget *row)
{
    return g_object_get_data(G_OBJECT(row), "control");
}

static void load_in_thread(GTask *task, gpointer row, gpointer file, GCancellable *cancellable)
{
    GError *error = NULL;
    GrRecord *source = gr_source_load(file, NULL, &error);

    if (source)
        g_task_return_pointer(task, source, (GDestroyNotify)gr_record_unref);
    else
        g_task_return_error(task, error);
}

static void on_file_loaded(GObject *row, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GrRecord) source = g_task_propagate_pointer(G_TASK(result), &error);

    if (!gtk_widget_get_root(GTK_WIDGET(row)))
        return;
    if (source)
        gr_control_propose(control_of(GTK_WIDGET(row)), GR_RECORD(source));
    else
        gtk_widget_activate_action(GTK_WIDGET(row), "win.show-error", "s", error->message);
}

static void on_file_chosen(GtkWidget *row, GFile *file)
{
    g_autoptr(GTask) task = g_task_new(row, NULL, on_file_loaded, NULL);

    g_task_set_task_data(task, g_object_ref(file), g_object_unref);
    gr_background_hurry(task, load_in_thread);
}

static void on_file_clicked(GrControl *control)
{
    if (gr_record_get_record(control->context->settings, control->param->key))
        gr_control_propose(control, GR_NO_VALUE);
    else
        gr_choose_data_file(control->row, _(control->param->label), on_file_chosen);
}

static void show_file(GrControl *control, GrValue value, gboolean new_table)
{
    g_autofree char *name = gr_param_format(control->param, value);
    const char *action = name ? _("Remove the File") : _("Choose a File");

    adw_action_row_set_subtitle(ADW_ACTION_ROW(control->row), name ? name : _("None"));
    gtk_button_set_icon_name(GTK_BUTTON(control->field),
                             name ? "edit-clear-symbolic" : "document-open-symbolic");
    gr_set_tooltip(control->field, action);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   action, -1);
}

static void build_file(GrControl *control)
{
    control->field =
        g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
    control->row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable-widget",
                                control->field, NULL);
    control->show = show_file;
    adw_action_row_add_suffix(ADW_ACTION_ROW(control->row), control->field);
    g_signal_connect_swapped(control->field, "clicked", G_CALLBACK(on_file_clicked), control);
}

/* A screen reader speaks of the widget in focus, not of the row's tooltip. */
static void describe(const GrControl *control, GtkWidget *widget)
{
    if (widget && control->param->help)
        gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       _(control->param->help), -1);
}

static void control_free(gpointer control)
{
    g_ptr_array_unref(((GrControl *)control)->options);
    g_free(control);
}

GrControl *gr_control_new(const GrParam *param, const GrControlContext *context)
{
    static void (*const builders[])(GrControl *) = {
        [GR_PARAM_FLAG] = build_flag,
        [GR_PARAM_COUNT] = gr_control_build_field,
        [GR_PARAM_REAL] = gr_control_build_field,
        [GR_PARAM_TEXT] = gr_control_build_field,
        [GR_PARAM_CHOICE] = build_choice,
        [GR_PARAM_CHOICES] = build_choices,
        [GR_PARAM_COLUMN] = gr_control_build_column,
        [GR_PARAM_COLUMNS] = gr_control_build_columns,
        [GR_PARAM_FILE] = build_file,
    };

    if (!builders[param->type])
        return NULL;

    GrControl *control = g_new(GrControl, 1);
    *control = (GrControl){param, context, .options = g_ptr_array_new()};
    builders[param->type](control);

    AdwPreferencesRow *row = ADW_PREFERENCES_ROW(control->row);
    if (!*adw_preferences_row_get_title(row))
        adw_preferences_row_set_title(row, _(param->label));
    gtk_widget_set_name(control->row, param->key);
    if (!gtk_widget_get_tooltip_text(control->row) && param->help)
        gtk_widget_set_tooltip_text(control->row, _(param->help));
    describe(control, control->field);
    describe(control, control->slider);
    g_object_set_data_full(G_OBJECT(row), "control", control, control_free);
    return control;
}
