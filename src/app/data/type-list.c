#include "app/data/type-list.h"

#include "config.h"

#include <glib/gi18n.h>

struct _GrTypeList {
    GtkBox parent_instance;
    GtkListView *list;
    GtkWidget *actions;
    AdwComboRow *type;
    GtkSwitch *keep_codes;

    GtkStringList *ids;
    GtkSelectionModel *selection;
    GPtrArray *items; /* the list items that show a column */
    GrRecord *recipe;
    GrTable *table;
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(GrTypeList, gr_type_list, GTK_TYPE_BOX)

static guint changed_signal;

static const GrParam read_as = {.choices = gr_read_as_choices};

/* The controls show the first ticked column's choices. */
static void show_choices(GrTypeList *self)
{
    g_autoptr(GtkBitset) ticked = gtk_selection_model_get_selection(self->selection);
    const gboolean any = self->table && !gtk_bitset_is_empty(ticked);
    int type = GR_READ_AUTO;
    gboolean keeps = FALSE;

    if (any) {
        g_autoptr(GPtrArray) ids = gr_table_ids(self->table);
        const guint first = gtk_bitset_get_minimum(ticked);
        const char *id = gr_recipe_lookup(self->recipe, "type", gr_texts_of(ids), first);
        type = id ? MAX(gr_param_find_choice(&read_as, id), 0) : GR_READ_AUTO;
        keeps = gr_texts_contain(gr_recipe_list(self->recipe, "keep-codes"), ids->pdata[first]);
    }
    self->showing = TRUE;
    gtk_widget_set_sensitive(self->actions, any);
    adw_combo_row_set_selected(self->type, type);
    gtk_switch_set_active(self->keep_codes, keeps);
    self->showing = FALSE;
}

/* Replaces the ticked columns' entries in a list with `ID=value`, with `ID` for "", or with none.
 */
static void propose(GrTypeList *self, const char *key, const char *value)
{
    if (self->showing || !self->table)
        return;

    const GrTexts before = gr_recipe_list(self->recipe, key);
    g_autoptr(GHashTable) ticked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->table->n_columns; i++) {
        const char *id = self->table->columns[i]->id;
        if (!gtk_selection_model_is_selected(self->selection, i))
            continue;
        g_hash_table_add(ticked, (char *)id);
        if (value)
            g_ptr_array_add(entries, g_strconcat(id, *value ? "=" : "", value, NULL));
    }
    for (gsize i = 0; i < before.n; i++) {
        const char *sign = g_str_equal(key, "type") ? strrchr(before.at[i], '=') : NULL;
        g_autofree char *id =
            sign ? g_strndup(before.at[i], sign - before.at[i]) : g_strdup(before.at[i]);
        if (!g_hash_table_contains(ticked, id))
            g_ptr_array_insert(entries, 0, g_strdup(before.at[i]));
    }

    g_autoptr(GrRecord) recipe = gr_record_with(
        self->recipe, key, entries->len > 0 ? GR_TEXTS(entries->pdata, entries->len) : GR_NO_VALUE);
    g_signal_emit(self, changed_signal, 0, recipe);
}

static void on_type_selected(GrTypeList *self)
{
    const guint type = adw_combo_row_get_selected(self->type);

    if (type != GTK_INVALID_LIST_POSITION)
        propose(self, "type", type == GR_READ_AUTO ? NULL : gr_read_as_choices[type].id);
}

static void on_keep_codes(GrTypeList *self)
{
    propose(self, "keep-codes", gtk_switch_get_active(self->keep_codes) ? "" : NULL);
}

static void on_ticked(GtkCheckButton *button, GtkListItem *item)
{
    GrTypeList *self = GR_TYPE_LIST(gtk_widget_get_ancestor(GTK_WIDGET(button), GR_TYPE_TYPE_LIST));
    const guint position = gtk_list_item_get_position(item);

    if (gtk_check_button_get_active(button) == gtk_list_item_get_selected(item))
        return;
    if (gtk_check_button_get_active(button))
        gtk_selection_model_select_item(self->selection, position, FALSE);
    else
        gtk_selection_model_unselect_item(self->selection, position);
}

static void set_up_item(GrTypeList *self, GtkListItem *item)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *tick = g_object_new(GTK_TYPE_CHECK_BUTTON, "can-focus", FALSE, NULL);
    GtkWidget *type = gtk_label_new(NULL);

    gtk_widget_add_css_class(type, "dim-label");
    gtk_box_append(GTK_BOX(line), tick);
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    gtk_box_append(GTK_BOX(line), type);
    gtk_list_item_set_child(item, line);
    g_object_bind_property(item, "selected", tick, "active", G_BINDING_SYNC_CREATE);
    g_signal_connect(tick, "toggled", G_CALLBACK(on_ticked), item);
}

static void bind_item(GrTypeList *self, GtkListItem *item)
{
    const GrColumn *column = self->table->columns[gtk_list_item_get_position(item)];
    GtkWidget *tick = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *name = gtk_widget_get_next_sibling(tick);

    gtk_accessible_update_property(GTK_ACCESSIBLE(tick), GTK_ACCESSIBLE_PROPERTY_LABEL, column->id,
                                   -1);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(gtk_widget_get_parent(gtk_list_item_get_child(item))),
        GTK_ACCESSIBLE_PROPERTY_LABEL, column->id, -1);
    gtk_label_set_text(GTK_LABEL(name), column->id);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(name)), gr_column_type_name(column));
    if (!g_ptr_array_find(self->items, item, NULL))
        g_ptr_array_add(self->items, item);
}

static void unbind_item(GrTypeList *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->items, item);
}

static gboolean have_same_ids(const GrTable *a, const GrTable *b)
{
    if (!a || !b || a->n_columns != b->n_columns)
        return FALSE;
    for (guint i = 0; i < a->n_columns; i++)
        if (!g_str_equal(a->columns[i]->id, b->columns[i]->id))
            return FALSE;
    return TRUE;
}

void gr_type_list_show(GrTypeList *self, const GrRecord *recipe, const GrTable *table)
{
    g_autoptr(GrRecord) recipe_before = self->recipe;
    g_autoptr(GrTable) before = self->table;
    const gboolean alike = have_same_ids(before, table);

    if (!alike)
        gtk_string_list_splice(self->ids, 0, g_list_model_get_n_items(G_LIST_MODEL(self->ids)),
                               NULL);
    self->recipe = gr_record_ref(recipe);
    self->table = table ? gr_table_ref(table) : NULL;

    /* The ticks and the place in the list last as long as the columns do. */
    for (guint i = 0; table && alike && i < self->items->len; i++)
        bind_item(self, self->items->pdata[i]);
    if (!alike && table) {
        g_autoptr(GPtrArray) ids = gr_table_ids(table);
        g_ptr_array_add(ids, NULL);
        gtk_string_list_splice(self->ids, 0, 0, (const char **)ids->pdata);
    }
    show_choices(self);
}

/* Tab leaves the list, which may hold thousands of columns; the arrow keys move within it. */
static gboolean gr_type_list_focus(GtkWidget *widget, GtkDirectionType direction)
{
    GrTypeList *self = GR_TYPE_LIST(widget);

    if (gtk_widget_get_focus_child(GTK_WIDGET(self->list)) && direction == GTK_DIR_TAB_FORWARD)
        return gtk_widget_child_focus(self->actions, direction);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->list)) && direction == GTK_DIR_TAB_BACKWARD)
        return FALSE;
    return GTK_WIDGET_CLASS(gr_type_list_parent_class)->focus(widget, direction);
}

static void gr_type_list_dispose(GObject *object)
{
    GrTypeList *self = GR_TYPE_LIST(object);

    self->showing = TRUE;
    g_signal_handlers_disconnect_by_data(self->selection, self);
    G_OBJECT_CLASS(gr_type_list_parent_class)->dispose(object);
}

static void gr_type_list_finalize(GObject *object)
{
    GrTypeList *self = GR_TYPE_LIST(object);

    g_object_unref(self->selection);
    g_ptr_array_unref(self->items);
    gr_record_unref(self->recipe);
    g_clear_pointer(&self->table, gr_table_unref);
    G_OBJECT_CLASS(gr_type_list_parent_class)->finalize(object);
}

static void gr_type_list_class_init(GrTypeListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = gr_type_list_dispose;
    G_OBJECT_CLASS(class)->finalize = gr_type_list_finalize;
    widget_class->focus = gr_type_list_focus;
    changed_signal = g_signal_new("changed", GR_TYPE_TYPE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/type-list.ui");
    gtk_widget_class_bind_template_child(widget_class, GrTypeList, list);
    gtk_widget_class_bind_template_child(widget_class, GrTypeList, actions);
    gtk_widget_class_bind_template_child(widget_class, GrTypeList, type);
    gtk_widget_class_bind_template_child(widget_class, GrTypeList, keep_codes);
    gtk_widget_class_bind_template_callback(widget_class, on_type_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_keep_codes);
}

static void gr_type_list_init(GrTypeList *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_autoptr(GtkStringList) types = gtk_string_list_new(NULL);

    gtk_widget_init_template(GTK_WIDGET(self));
    for (const GrChoice *choice = gr_read_as_choices; choice->id; choice++)
        gtk_string_list_append(types, _(choice->label));
    adw_combo_row_set_model(self->type, G_LIST_MODEL(types));

    self->items = g_ptr_array_new();
    self->ids = gtk_string_list_new(NULL);
    self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->ids)));
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(show_choices), self);
    g_signal_connect_object(factory, "setup", G_CALLBACK(set_up_item), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(bind_item), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_item), self, G_CONNECT_SWAPPED);
    gtk_list_view_set_factory(self->list, factory);
    gtk_list_view_set_model(self->list, self->selection);
}
