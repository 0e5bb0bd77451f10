#include "app/data/filter-bar.h"

#include "app/text-factory.h"
#include "config.h"
#include "table/edit.h"

#include <glib/gi18n.h>

typedef enum {
    COMPARISON_IS,
    COMPARISON_IS_NOT,
    COMPARISON_BETWEEN,
} Comparison;

struct _GrFilterBar {
    GtkBox parent_instance;
    GtkPopover *popover;
    GtkDropDown *columns, *comparisons, *levels;
    GtkEntry *value, *low, *high;
    GtkWidget *range, *add;
    GtkBox *chips;
    GtkLabel *count;

    GrSession *session;
    guint suggested;
};

G_DEFINE_FINAL_TYPE(GrFilterBar, gr_filter_bar, GTK_TYPE_BOX)

/* Before the filter, so that values which it hides can be chosen. NULL while there is none. */
static const GrColumn *chosen_column(GrFilterBar *self)
{
    const GrImport *import = self->session ? gr_session_document(self->session)->import : NULL;
    const guint index = gtk_drop_down_get_selected(self->columns);

    if (!import || index >= import->table->n_columns)
        return NULL;
    return (index < import->whole->n_columns ? import->whole : import->table)->columns[index];
}

static gboolean is_filled(GtkEntry *entry)
{
    return gtk_entry_get_text_length(entry) > 0;
}

static void show_fields(GrFilterBar *self)
{
    const GrColumn *column = chosen_column(self);
    const gboolean between = gtk_drop_down_get_selected(self->comparisons) == COMPARISON_BETWEEN;
    const gboolean listed = column && column->type == GR_COLUMN_CATEGORY;

    gtk_widget_set_visible(GTK_WIDGET(self->levels), listed);
    gtk_widget_set_visible(GTK_WIDGET(self->value), !listed && !between);
    gtk_widget_set_visible(self->range, between);
    gtk_widget_set_sensitive(self->add, listed    ? column->n_levels > 0
                                        : between ? is_filled(self->low) || is_filled(self->high)
                                                  : is_filled(self->value));
}

static void offer(GtkDropDown *list, const char *const *texts, guint selected)
{
    g_autoptr(GtkStringList) model = gtk_string_list_new(texts);
    gtk_drop_down_set_model(list, G_LIST_MODEL(model));
    gtk_drop_down_set_selected(list, selected);
}

static void clear_entry(GtkEntry *entry, const GrColumn *column, double example)
{
    g_autofree char *text = gr_column_value_text(column, example);
    gtk_editable_set_text(GTK_EDITABLE(entry), "");
    gtk_entry_set_placeholder_text(entry, text);
}

static void on_column_selected(GrFilterBar *self)
{
    const GrColumn *column = chosen_column(self);
    if (!column)
        return;

    offer(self->comparisons,
          (const char *[]){_("is"), _("is not"), column->levels ? NULL : _("is between"), NULL},
          column->levels ? COMPARISON_IS : COMPARISON_BETWEEN);
    offer(self->levels, column->type == GR_COLUMN_CATEGORY ? (const char **)column->levels : NULL,
          0);
    clear_entry(self->value, column, column->summary.min);
    clear_entry(self->low, column, column->summary.min);
    clear_entry(self->high, column, column->summary.max);
    show_fields(self);
}

static void on_shown(GrFilterBar *self)
{
    const GrTable *table = gr_document_table(gr_session_document(self->session));
    g_autofree const char **names = g_new0(const char *, table->n_columns + 1);

    for (guint i = 0; i < table->n_columns; i++)
        names[i] = table->columns[i]->name;
    offer(self->columns, names, self->suggested);
    on_column_selected(self);
}

static void add_condition(GrRecord **recipe, const GrColumn *column, const char *sign,
                          const char *value)
{
    g_autofree char *condition = g_strconcat(column->id, sign, value, NULL);
    if (*value)
        gr_settings_set_listed(recipe, "filter", condition, TRUE);
}

static const char *text_of(GtkEntry *entry)
{
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static void on_add(GrFilterBar *self)
{
    const GrColumn *column = chosen_column(self);
    const Comparison comparison = gtk_drop_down_get_selected(self->comparisons);
    g_autoptr(GrRecord) recipe =
        gr_record_ref(gr_session_document(self->session)->parts[GR_PART_RECIPE]);

    if (comparison == COMPARISON_BETWEEN) {
        add_condition(&recipe, column, ">=", text_of(self->low));
        add_condition(&recipe, column, "<=", text_of(self->high));
    } else {
        add_condition(&recipe, column, comparison == COMPARISON_IS ? "=" : "!=",
                      column->type == GR_COLUMN_CATEGORY
                          ? column->levels[gtk_drop_down_get_selected(self->levels)]
                          : text_of(self->value));
    }
    gtk_popover_popdown(self->popover);
    gr_session_set_recipe(self->session, recipe);
}

static void on_chip_clicked(GtkButton *chip, GrFilterBar *self)
{
    g_autoptr(GrRecord) recipe =
        gr_record_ref(gr_session_document(self->session)->parts[GR_PART_RECIPE]);

    gr_settings_set_listed(&recipe, "filter", g_object_get_data(G_OBJECT(chip), "condition"),
                           FALSE);
    gr_session_set_recipe(self->session, recipe);
}

static void add_chip(GrFilterBar *self, const GrTable *table, const char *condition)
{
    g_autofree char *text = gr_filter_describe(table, condition);
    g_autofree char *action = g_strdup_printf(_("Remove the filter %s"), text);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *chip = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", action, NULL);

    gtk_box_append(GTK_BOX(content), gtk_label_new(text));
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("window-close-symbolic"));
    gtk_widget_add_css_class(chip, "filter-chip");
    gtk_accessible_update_property(GTK_ACCESSIBLE(chip), GTK_ACCESSIBLE_PROPERTY_LABEL, action, -1);
    g_object_set_data_full(G_OBJECT(chip), "condition", g_strdup(condition), g_free);
    g_signal_connect(chip, "clicked", G_CALLBACK(on_chip_clicked), self);
    gtk_box_append(self->chips, chip);
}

void gr_filter_bar_show(GrFilterBar *self, GrSession *session)
{
    const GrDocument *document = gr_session_document(session);
    const GrTable *table = document->import->table;
    const guint n_rows = document->import->whole->n_rows;
    const GrTexts conditions = gr_recipe_list(document->parts[GR_PART_RECIPE], "filter");
    g_autofree char *count =
        conditions.n > 0
            ? g_strdup_printf(ngettext("%s of %s row", "%s of %s rows", n_rows),
                              gr_text_count(table->n_rows).text, gr_text_count(n_rows).text)
            : g_strdup_printf(ngettext("%s column", "%s columns", table->n_columns),
                              gr_text_count(table->n_columns).text);

    self->session = session;
    gtk_popover_popdown(self->popover);
    for (GtkWidget *chip; (chip = gtk_widget_get_first_child(GTK_WIDGET(self->chips)));)
        gtk_box_remove(self->chips, chip);
    for (gsize i = 0; i < conditions.n; i++)
        add_chip(self, table, conditions.at[i]);
    gtk_label_set_text(self->count, count);
    /* Without chips, Tab would stop at the empty strip. */
    gtk_widget_set_can_focus(
        gtk_widget_get_ancestor(GTK_WIDGET(self->chips), GTK_TYPE_SCROLLED_WINDOW),
        conditions.n > 0);
}

void gr_filter_bar_suggest(GrFilterBar *self, guint column)
{
    self->suggested = column;
}

/* Searchable, and not as wide as its longest text. */
static void set_up_list(GtkDropDown *list)
{
    g_autoptr(GtkExpression) text =
        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
    g_autoptr(GtkListItemFactory) factory = gr_text_factory_new(32);

    gtk_drop_down_set_expression(list, text);
    gtk_drop_down_set_factory(list, factory);
}

static void gr_filter_bar_dispose(GObject *object)
{
    GR_FILTER_BAR(object)->session = NULL;
    G_OBJECT_CLASS(gr_filter_bar_parent_class)->dispose(object);
}

static void gr_filter_bar_class_init(GrFilterBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_filter_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/filter-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, popover);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, columns);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, comparisons);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, levels);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, value);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, low);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, high);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, range);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, add);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, chips);
    gtk_widget_class_bind_template_child(widget_class, GrFilterBar, count);
    gtk_widget_class_bind_template_callback(widget_class, on_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_column_selected);
    gtk_widget_class_bind_template_callback(widget_class, show_fields);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void gr_filter_bar_init(GrFilterBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    set_up_list(self->columns);
    set_up_list(self->levels);
}
