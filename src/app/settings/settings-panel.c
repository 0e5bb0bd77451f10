#include "app/settings/settings-panel.h"

#include "app/settings/control.h"
#include "app/settings/subject.h"
#include "config.h"

#include <glib/gi18n.h>

struct _GrSettingsPanel {
    GtkBox parent_instance;
    GtkListBox *basic;
    GtkWidget *advanced_list;
    AdwExpanderRow *advanced;

    const GrParamGroup *const *groups;
    GPtrArray *controls; /* of GrControl, which their rows own */
    GPtrArray *headings; /* the row that each stands under, or NULL */
    GrSubject *subject;  /* or NULL */
    GrControlContext context;
};

G_DEFINE_FINAL_TYPE(GrSettingsPanel, gr_settings_panel, GTK_TYPE_BOX)

static guint changed_signal;

static void propose(GtkWidget *panel, const GrRecord *settings)
{
    g_signal_emit(panel, changed_signal, 0, settings);
}

static void refresh(GtkWidget *panel)
{
    GrSettingsPanel *self = GR_SETTINGS_PANEL(panel);
    gr_settings_panel_show(self, self->context.settings, self->context.table);
}

/* It takes the focus, so that it is spoken, and because Tab leaves a list at a row that cannot. */
static GtkWidget *add_heading(GrSettingsPanel *self, const char *title)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE, NULL);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable", FALSE, NULL);

    gtk_widget_set_css_classes(label, (const char *[]){"heading", "group-heading", NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    adw_expander_row_add_row(self->advanced, row);
    return row;
}

/* Several models have settings of the same name, so each model's stand under its own. */
static void add_group(GrSettingsPanel *self, const GrParamGroup *group)
{
    GtkWidget *heading = NULL;

    for (const GrParam *param = group->params; param->key; param++) {
        const gboolean advanced = (param->flags & GR_PARAM_ADVANCED) != 0;
        const char *title = advanced && group->title && self->groups[1] ? _(group->title) : NULL;
        GrControl *control =
            param->flags & GR_PARAM_HIDDEN ? NULL : gr_control_new(param, &self->context);
        if (!control)
            continue;
        if (title && !heading)
            heading = add_heading(self, title);
        g_ptr_array_add(self->controls, control);
        g_ptr_array_add(self->headings, title ? heading : NULL);
        if (advanced)
            adw_expander_row_add_row(self->advanced, control->row);
        else
            gtk_list_box_append(self->basic, control->row);
        gtk_widget_set_visible(advanced ? self->advanced_list : GTK_WIDGET(self->basic), TRUE);
    }
}

void gr_settings_panel_set_groups(GrSettingsPanel *self, const GrParamGroup *const *groups)
{
    self->groups = groups;
    self->subject = gr_subject_new(groups, GTK_WIDGET(self), refresh);
    for (int titled = FALSE; titled <= TRUE; titled++)
        for (const GrParamGroup *const *group = groups; *group; group++)
            if (((*group)->title != NULL) == titled)
                add_group(self, *group);
}

static void show_headings(GrSettingsPanel *self)
{
    gboolean needed = FALSE;

    for (guint i = 0; i < self->headings->len; i++) {
        GtkWidget *heading = self->headings->pdata[i];
        needed |= heading && gtk_widget_get_visible(((GrControl *)self->controls->pdata[i])->row);
        if (heading && (i + 1 == self->headings->len || self->headings->pdata[i + 1] != heading)) {
            gtk_widget_set_visible(heading, needed);
            needed = FALSE;
        }
    }
}

static void context_clear(GrControlContext *context)
{
    g_clear_pointer(&context->settings, gr_record_unref);
    g_clear_pointer(&context->table, gr_table_unref);
}

void gr_settings_panel_show(GrSettingsPanel *self, const GrRecord *settings, const GrTable *table)
{
    GrControlContext before = self->context;
    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, self->groups, 0);
    const gboolean new_table = !before.settings || table != before.table;

    self->context.settings = gr_record_ref(settings);
    self->context.table = table ? gr_table_ref(table) : NULL;
    self->context.subject = self->subject ? gr_subject_find(self->subject, table, settings) : NULL;
    self->context.showing = TRUE;
    for (guint i = 0; i < self->controls->len; i++) {
        GrControl *control = self->controls->pdata[i];
        gtk_widget_set_visible(control->row, gr_settings_show(resolved, control->param));
        control->show(control, gr_record_get(resolved, control->param->key), new_table);
    }
    show_headings(self);
    self->context.showing = FALSE;
    context_clear(&before);
}

static void gr_settings_panel_dispose(GObject *object)
{
    /* Rows that lose the focus as they go must not propose anything. */
    GR_SETTINGS_PANEL(object)->context.showing = TRUE;
    g_clear_pointer(&GR_SETTINGS_PANEL(object)->subject, gr_subject_free);
    G_OBJECT_CLASS(gr_settings_panel_parent_class)->dispose(object);
}

static void gr_settings_panel_finalize(GObject *object)
{
    GrSettingsPanel *self = GR_SETTINGS_PANEL(object);

    g_ptr_array_unref(self->controls);
    g_ptr_array_unref(self->headings);
    context_clear(&self->context);
    G_OBJECT_CLASS(gr_settings_panel_parent_class)->finalize(object);
}

static void gr_settings_panel_class_init(GrSettingsPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_settings_panel_dispose;
    G_OBJECT_CLASS(class)->finalize = gr_settings_panel_finalize;
    changed_signal = g_signal_new("changed", GR_TYPE_SETTINGS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/settings/settings-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, GrSettingsPanel, basic);
    gtk_widget_class_bind_template_child(widget_class, GrSettingsPanel, advanced_list);
    gtk_widget_class_bind_template_child(widget_class, GrSettingsPanel, advanced);
}

static void gr_settings_panel_init(GrSettingsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->controls = g_ptr_array_new();
    self->headings = g_ptr_array_new();
    self->context =
        (GrControlContext){.panel = GTK_WIDGET(self), .refresh = refresh, .propose = propose};
}
