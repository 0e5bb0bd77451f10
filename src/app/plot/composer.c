#include "app/plot/composer.h"

#include "config.h"
#include "document/export/figures.h"
#include "figure/hit.h"

#include <glib/gi18n.h>

/* Each row is named as its part. */
struct _GrComposer {
    GtkBox parent;
    GtkListBox *list;
    AdwComboRow *columns;
    GrSession *session; /* NULL until the controls show the document */
    GPtrArray *parts;   /* as chosen, in order */
    GPtrArray *offered; /* in the order of the pages */
};

G_DEFINE_FINAL_TYPE(GrComposer, gr_composer, GTK_TYPE_BOX)

static gboolean find(GPtrArray *parts, gpointer row, guint *index)
{
    return g_ptr_array_find_with_equal_func(parts, gtk_widget_get_name(row), g_str_equal, index);
}

static int rank_of(GrComposer *self, GtkListBoxRow *row)
{
    guint index = 0;
    if (find(self->parts, row, &index))
        return (int)index;
    find(self->offered, row, &index);
    return (int)(self->parts->len + index);
}

static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer self)
{
    return rank_of(self, a) - rank_of(self, b);
}

static void commit(GrComposer *self)
{
    if (!self->session)
        return;

    const GrComposition composition = {gr_texts_of(self->parts),
                                       adw_combo_row_get_selected(self->columns)};
    gtk_list_box_invalidate_sort(self->list);
    gr_session_commit(self->session, gr_document_with_composition(
                                         gr_session_document(self->session), composition));
}

static void on_toggled(GtkWidget *button, GrComposer *self)
{
    GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
    guint index;

    if (find(self->parts, row, &index))
        g_ptr_array_remove_index(self->parts, index);
    else
        g_ptr_array_add(self->parts, g_strdup(gtk_widget_get_name(row)));
    commit(self);
}

static void on_raised(GtkWidget *button, GrComposer *self)
{
    guint index;

    if (find(self->parts, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW), &index) &&
        index > 0) {
        g_ptr_array_insert(self->parts, (int)index - 1,
                           g_ptr_array_steal_index(self->parts, index));
        commit(self);
    }
}

static void add_row(GrComposer *self, const GrAnalysis *analysis, const GrFigure *figure)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GR_RESOURCE_PATH "/plot/composer-row.ui");
    g_autofree char *title = gr_figure_plain_text(figure->title);
    GObject *row = gtk_builder_get_object(builder, "row"),
            *chosen = gtk_builder_get_object(builder, "chosen");
    char *part = gr_composition_part((GrFigureName){analysis->id, figure->id});

    g_ptr_array_add(self->offered, part);
    g_object_set(row, "name", part, "title", title, "subtitle", _(analysis->title), NULL);
    g_object_set(chosen, "active", find(self->parts, row, NULL), NULL);
    g_signal_connect(chosen, "toggled", G_CALLBACK(on_toggled), self);
    g_signal_connect(gtk_builder_get_object(builder, "raise"), "clicked", G_CALLBACK(on_raised),
                     self);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
}

void gr_composer_show(GrComposer *self, GrSession *session, const GPtrArray *reports)
{
    const GrComposition composition = gr_document_composition(gr_session_document(session));

    for (gsize i = 0; i < composition.parts.n; i++)
        g_ptr_array_add(self->parts, g_strdup(composition.parts.at[i]));
    for (guint i = 0; i < reports->len; i++) {
        const GrReport *report = reports->pdata[i];
        for (guint j = 0; report && j < report->figures->len; j++)
            add_row(self, gr_analyses[i], report->figures->pdata[j]);
    }
    adw_combo_row_set_selected(self->columns, composition.columns);
    self->session = g_object_ref(session);
}

static void dispose(GObject *object)
{
    g_clear_object(&GR_COMPOSER(object)->session);
    G_OBJECT_CLASS(gr_composer_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GR_COMPOSER(object)->parts);
    g_ptr_array_unref(GR_COMPOSER(object)->offered);
    G_OBJECT_CLASS(gr_composer_parent_class)->finalize(object);
}

static void gr_composer_class_init(GrComposerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/plot/composer.ui");
    gtk_widget_class_bind_template_child(widget_class, GrComposer, list);
    gtk_widget_class_bind_template_child(widget_class, GrComposer, columns);
    gtk_widget_class_bind_template_callback(widget_class, commit);
}

static void gr_composer_init(GrComposer *self)
{
    self->parts = g_ptr_array_new_with_free_func(g_free);
    self->offered = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_sort_func(self->list, compare_rows, self, NULL);
}
