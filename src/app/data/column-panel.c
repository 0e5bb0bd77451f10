#include "app/data/column-panel.h"

#include "config.h"

#include <glib/gi18n.h>

struct _GrColumnPanel {
    GtkBox parent_instance;
    GtkEditable *name, *unit;
    GtkGrid *facts;
    GtkWidget *remove;

    GrSession *session;
    guint column;
    int n_facts;
    GString *spoken; /* the facts, while they are being added */
};

G_DEFINE_FINAL_TYPE(GrColumnPanel, gr_column_panel, GTK_TYPE_BOX)

static const GrColumn *column_of(GrColumnPanel *self)
{
    return gr_document_table(gr_session_document(self->session))->columns[self->column];
}

static GrRecord *recipe_of(GrColumnPanel *self)
{
    return gr_record_ref(gr_session_document(self->session)->parts[GR_PART_RECIPE]);
}

static void assign(GrColumnPanel *self, GrRecord **recipe, const char *key, const char *value)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(gr_document_table(gr_session_document(self->session)));
    gr_recipe_assign(recipe, key, gr_texts_of(ids), self->column, value);
}

static void on_renamed(GrColumnPanel *self)
{
    g_autoptr(GrRecord) recipe = recipe_of(self);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));

    assign(self, &recipe, "rename", *name && !g_str_equal(name, column_of(self)->id) ? name : NULL);
    gr_session_set_recipe(self->session, recipe);
}

static void on_unit_given(GrColumnPanel *self)
{
    g_autoptr(GrRecord) recipe = recipe_of(self);
    g_autofree char *unit = g_strstrip(g_strdup(gtk_editable_get_text(self->unit)));

    assign(self, &recipe, "unit", unit);
    gr_session_set_recipe(self->session, recipe);
}

static void on_remove(GrColumnPanel *self)
{
    g_autoptr(GrRecord) recipe = recipe_of(self);

    assign(self, &recipe, "rename", NULL);
    assign(self, &recipe, "unit", NULL);
    gr_settings_set_listed(&recipe, "derive", column_of(self)->formula, FALSE);
    gr_session_set_recipe(self->session, recipe);
}

static void add_fact(GrColumnPanel *self, const char *title, const char *value)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);

    gtk_widget_add_css_class(label, "dim-label");
    gtk_grid_attach(self->facts, label, 0, self->n_facts, 1, 1);
    gtk_grid_attach(self->facts,
                    g_object_new(GTK_TYPE_LABEL, "label", value, "xalign", 1.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL),
                    1, self->n_facts++, 1, 1);
    g_string_append_printf(self->spoken, "%s: %s\n", title, value);
}

static void add_value(GrColumnPanel *self, const char *title, double value)
{
    g_autofree char *text = gr_column_value_text(column_of(self), value);
    add_fact(self, title, text);
}

static void show_facts(GrColumnPanel *self, const GrColumn *column, GrRole role)
{
    const GrColumnSummary summary = column->summary;
    g_autoptr(GString) spoken = self->spoken = g_string_new(NULL);

    for (; self->n_facts > 0; self->n_facts--)
        gtk_grid_remove_row(self->facts, self->n_facts - 1);
    add_fact(self, _("Role"), gr_role_label(role));
    add_fact(self, _("Type"), gr_column_type_name(column));
    add_fact(self, _("Values"), gr_text_count(summary.count).text);
    add_fact(self, _("Gaps"), gr_text_count(summary.missing).text);
    if (column->levels) {
        add_fact(self, _("Different values"), gr_text_count(column->n_levels).text);
    } else if (summary.count > 0) {
        add_value(self, _("Least"), summary.min);
        if (column->type == GR_COLUMN_NUMBER)
            add_fact(self, _("Mean"), gr_text_number(summary.mean, 5).text);
        add_value(self, _("Greatest"), summary.max);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self->facts))),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, spoken->str, -1);
}

/* Text set while the apply button is on offer would count as the user's own. */
static void show_text(GtkEditable *row, const char *text)
{
    adw_entry_row_set_show_apply_button(ADW_ENTRY_ROW(row), FALSE);
    gtk_editable_set_text(row, text ? text : "");
    adw_entry_row_set_show_apply_button(ADW_ENTRY_ROW(row), TRUE);
}

void gr_column_panel_show(GrColumnPanel *self, GrSession *session, guint column, GrRole role)
{
    self->session = session;
    self->column = column;

    const GrColumn *shown = column_of(self);
    show_text(self->name, shown->name);
    show_text(self->unit, shown->unit);
    gtk_widget_set_visible(GTK_WIDGET(self->unit), shown->type == GR_COLUMN_NUMBER || shown->unit);
    gtk_widget_set_visible(self->remove, shown->formula != NULL);
    show_facts(self, shown, role);
}

static void gr_column_panel_class_init(GrColumnPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/column-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, GrColumnPanel, name);
    gtk_widget_class_bind_template_child(widget_class, GrColumnPanel, unit);
    gtk_widget_class_bind_template_child(widget_class, GrColumnPanel, facts);
    gtk_widget_class_bind_template_child(widget_class, GrColumnPanel, remove);
    gtk_widget_class_bind_template_callback(widget_class, on_renamed);
    gtk_widget_class_bind_template_callback(widget_class, on_unit_given);
    gtk_widget_class_bind_template_callback(widget_class, on_remove);
}

static void gr_column_panel_init(GrColumnPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
