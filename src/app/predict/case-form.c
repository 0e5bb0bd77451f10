#include "app/predict/case-form.h"

#include "analysis/predict/cases.h"
#include "app/text-factory.h"
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_FIELDS 100
/* A category with more levels is typed rather than picked. */
#define MOST_LISTED_LEVELS 60
#define FIELD_CHARS 16

struct _GrCaseForm {
    GtkBox parent_instance;
    GtkFlowBox *fields;
    GtkWidget *too_many;

    GrTable *inputs;
    GPtrArray *editors; /* by input; not owned */
    gboolean is_empty;
    gboolean showing; /* fields are changing to show the settings, not by the user's hand */
};

G_DEFINE_FINAL_TYPE(GrCaseForm, gr_case_form, GTK_TYPE_BOX)

static guint typed_signal;

static void announce(GrCaseForm *self, gpointer editor)
{
    guint index = 0;

    if (self->showing || !g_ptr_array_find(self->editors, editor, &index))
        return;

    const GrColumn *input = self->inputs->columns[index];
    if (GTK_IS_ENTRY(editor)) {
        g_signal_emit(self, typed_signal, 0, input, gtk_editable_get_text(editor));
    } else {
        const guint level = gtk_drop_down_get_selected(editor) - 1;
        g_signal_emit(self, typed_signal, 0, input,
                      level < input->n_levels ? input->levels[level] : "");
    }
}

static void on_selected(GrCaseForm *self, GParamSpec *property, GtkDropDown *list)
{
    announce(self, list);
}

static GtkWidget *list_new(GrCaseForm *self, const GrColumn *input)
{
    GtkStringList *levels = gtk_string_list_new((const char *const *)input->levels);
    g_autoptr(GtkListItemFactory) factory = gr_text_factory_new(FIELD_CHARS);

    gtk_string_list_splice(levels, 0, 0, (const char *const[]){_("Not given"), NULL});

    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(levels), NULL);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(list), factory);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(on_selected), self);
    return list;
}

/* What training saw, which also shows how to write a value. */
static char *hint_for(const GrColumn *input)
{
    const GrColumnSummary range = input->summary;

    if (isnan(range.max))
        return NULL;
    if (input->type != GR_COLUMN_NUMBER)
        return gr_column_value_text(input, range.max);
    return g_strdup_printf(_("%s to %s"), gr_text_number_apart(range.min, range.max, 4).text,
                           gr_text_number_apart(range.max, range.min, 4).text);
}

static GtkWidget *entry_new(GrCaseForm *self, const GrColumn *input)
{
    g_autofree char *hint = input->levels ? g_strdup(input->levels[0]) : hint_for(input);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "width-chars",
                                    FIELD_CHARS, "max-width-chars", FIELD_CHARS, NULL);

    g_signal_connect_swapped(entry, "changed", G_CALLBACK(announce), self);
    return entry;
}

static void add_field(GrCaseForm *self, const GrColumn *input)
{
    g_autofree char *title = gr_column_title(input);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", FIELD_CHARS, NULL);
    GtkWidget *editor = input->levels && input->n_levels <= MOST_LISTED_LEVELS
                            ? list_new(self, input)
                            : entry_new(self, input);

    gtk_widget_add_css_class(label, "caption-heading");
    gtk_widget_set_name(editor, input->id);
    gtk_widget_set_tooltip_text(box, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(editor), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), editor);
    gtk_flow_box_append(self->fields, box);
    gtk_widget_set_focusable(gtk_widget_get_parent(box), FALSE);
    g_ptr_array_add(self->editors, editor);
}

void gr_case_form_set_inputs(GrCaseForm *self, const GrTable *inputs)
{
    g_ptr_array_set_size(self->editors, 0);
    for (GtkFlowBoxChild *field; (field = gtk_flow_box_get_child_at_index(self->fields, 0));)
        gtk_flow_box_remove(self->fields, GTK_WIDGET(field));

    g_clear_pointer(&self->inputs, gr_table_unref);
    self->inputs = gr_table_ref(inputs);
    for (guint i = 0; i < MIN(inputs->n_columns, MOST_FIELDS); i++)
        add_field(self, inputs->columns[i]);
    gtk_widget_set_visible(self->too_many, inputs->n_columns > MOST_FIELDS);
}

static void show_value(gpointer editor, const GrColumn *input, const char *text)
{
    if (GTK_IS_ENTRY(editor)) {
        if (!g_str_equal(text, gtk_editable_get_text(editor)))
            gtk_editable_set_text(editor, text);
        return;
    }

    guint place = input->n_levels;
    while (place > 0 && !g_str_equal(input->levels[place - 1], text))
        place--;
    gtk_drop_down_set_selected(editor, place);
}

void gr_case_form_show(GrCaseForm *self, const GrRecord *settings)
{
    self->showing = TRUE;
    self->is_empty = TRUE;
    for (guint i = 0; i < self->editors->len; i++) {
        const char *text = gr_case_get(settings, self->inputs->columns[i]);
        show_value(self->editors->pdata[i], self->inputs->columns[i], text ? text : "");
        self->is_empty &= !text;
    }
    self->showing = FALSE;
}

gboolean gr_case_form_is_empty(GrCaseForm *self)
{
    return self->is_empty;
}

static void gr_case_form_finalize(GObject *object)
{
    GrCaseForm *self = GR_CASE_FORM(object);

    g_clear_pointer(&self->inputs, gr_table_unref);
    g_ptr_array_unref(self->editors);
    G_OBJECT_CLASS(gr_case_form_parent_class)->finalize(object);
}

static void gr_case_form_class_init(GrCaseFormClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_case_form_finalize;
    typed_signal = g_signal_new("typed", GR_TYPE_CASE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/predict/case-form.ui");
    gtk_widget_class_bind_template_child(widget_class, GrCaseForm, fields);
    gtk_widget_class_bind_template_child(widget_class, GrCaseForm, too_many);
}

static void gr_case_form_init(GrCaseForm *self)
{
    self->editors = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
