/* The Class Intervals page's own controls: which class, feature and latent feature the figures
 * show, and a button that makes the latent feature a column of the table. */

#include "analysis/intervals/view.h"
#include "app/page-extra.h"
#include "config.h"
#include "table/derive.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define GR_TYPE_CLASS_CHOOSER (gr_class_chooser_get_type())
G_DECLARE_FINAL_TYPE(GrClassChooser, gr_class_chooser, GR, CLASS_CHOOSER, AdwBin)

struct _GrClassChooser {
    AdwBin parent_instance;
    GtkDropDown *classes, *features, *pairs; /* each is named after its parameter */
    GtkButton *add_button;

    GrSession *session;
    GrRunner *runner;
    GrReport *report;
    GrClassView *view; /* of the report, or NULL */
    gboolean showing;  /* widgets are changing to show the report, not by the user's hand */
};

G_DEFINE_FINAL_TYPE(GrClassChooser, gr_class_chooser, ADW_TYPE_BIN)

/* The recipe with the chosen latent feature; NULL when a parent is no longer in the table. */
static GrRecord *recipe_with_pair(GrClassChooser *self)
{
    static const GrOperation operations[] = {[GR_FORMULA_PRODUCT] = GR_OPERATION_PRODUCT,
                                             [GR_FORMULA_RATIO] = GR_OPERATION_RATIO,
                                             [GR_FORMULA_DIFFERENCE] = GR_OPERATION_DIFFERENCE};
    const GrDocument *document = gr_session_document(self->session);
    const GrTable *table = document ? gr_document_table(document) : NULL;
    const guint index = gtk_drop_down_get_selected(self->pairs);

    if (!table || !self->view || index >= self->view->shown->latent->len)
        return NULL;

    const GrFormula formula = ((GrFeatureView *)self->view->shown->latent->pdata[index])->formula;
    const GrColumn *first = self->view->columns->pdata[formula.first];
    const GrColumn *second = self->view->columns->pdata[formula.second];
    if (!gr_encoder_find_input(table, first->id, GR_COLUMN_NUMBER, NULL) ||
        !gr_encoder_find_input(table, second->id, GR_COLUMN_NUMBER, NULL))
        return NULL;

    GrRecord *recipe = gr_record_ref(document->parts[GR_PART_RECIPE]);
    gr_recipe_derive(&recipe, first, operations[formula.kind], second);
    return recipe;
}

static void show_button(GrClassChooser *self)
{
    g_autoptr(GrRecord) recipe = recipe_with_pair(self);
    const gboolean added =
        recipe &&
        gr_record_equal(recipe, gr_session_document(self->session)->parts[GR_PART_RECIPE]);

    gtk_button_set_label(self->add_button, added ? _("In the Table") : _("_Add to Table"));
    gtk_widget_set_sensitive(GTK_WIDGET(self->add_button), recipe && !added);
}

static void on_add(GrClassChooser *self)
{
    g_autoptr(GrRecord) recipe = recipe_with_pair(self);

    if (recipe)
        gr_session_set_recipe(self->session, recipe);
}

static void on_selected(GrClassChooser *self, GParamSpec *property, GtkDropDown *list)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);

    if (self->showing || !item)
        return;

    const GrDocument *document = gr_session_document(self->session);
    const GrAnalysis *analysis = gr_runner_analysis(self->runner);
    g_autoptr(GrRecord) settings = gr_document_settings(document, analysis);
    gr_record_put(&settings, gtk_widget_get_name(GTK_WIDGET(list)),
                  GR_TEXT(gtk_string_object_get_string(item)));
    gr_session_commit(self->session, gr_document_with_settings(document, analysis, settings));
}

/* Keeps a list that holds these names already, so that it stays open and focused. */
static void show_names(GtkDropDown *list, GPtrArray *names, guint selected, guint least)
{
    GListModel *model = gtk_drop_down_get_model(list);
    gboolean same = model && g_list_model_get_n_items(model) == names->len;

    for (guint i = 0; same && i < names->len; i++)
        same = g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(model), i), names->pdata[i]);
    gtk_widget_set_visible(GTK_WIDGET(list), names->len >= least);
    if (!same) {
        g_ptr_array_add(names, NULL);
        g_autoptr(GtkStringList) strings = gtk_string_list_new((const char *const *)names->pdata);
        gtk_drop_down_set_model(list, G_LIST_MODEL(strings));
    }
    gtk_drop_down_set_selected(list, selected);
}

static void show_features(GtkDropDown *list, GPtrArray *features, const char *chosen, guint least)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    guint selected = 0;

    for (guint i = 0; i < features->len; i++)
        g_ptr_array_add(names, ((GrFeatureView *)features->pdata[i])->name);
    g_ptr_array_find(features, gr_class_view_pick(features, chosen), &selected);
    show_names(list, names, selected, least);
}

static void on_presented(GrClassChooser *self)
{
    const GrReport *report = gr_runner_report(self->runner);

    g_clear_pointer(&self->view, gr_class_view_free);
    g_clear_pointer(&self->report, gr_report_unref);
    self->report = report ? gr_report_ref(report) : NULL;
    self->view = report ? gr_class_view_new(report, NULL) : NULL;
    if (!self->view)
        return;

    const GrClassView *view = self->view;
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (guint i = 0; i < view->n_contrasts; i++)
        g_ptr_array_add(classes,
                        (char *)view->result.classes.at[view->contrasts[i].stored.positive]);

    self->showing = TRUE;
    show_names(self->classes, classes, view->shown - view->contrasts, 2);
    show_features(self->features, view->shown->features, view->settings.shown_feature, 2);
    show_features(self->pairs, view->shown->latent, view->settings.shown_pair, 1);
    self->showing = FALSE;
    show_button(self);
}

static GtkWidget *chooser_new(GrSession *session, GrRunner *runner)
{
    GrClassChooser *self = g_object_new(GR_TYPE_CLASS_CHOOSER, NULL);

    self->session = g_object_ref(session);
    self->runner = runner;
    g_signal_connect_object(session, "changed", G_CALLBACK(show_button), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(runner, "presented", G_CALLBACK(on_presented), self, G_CONNECT_SWAPPED);
    on_presented(self);
    return GTK_WIDGET(self);
}

static void gr_class_chooser_finalize(GObject *object)
{
    GrClassChooser *self = GR_CLASS_CHOOSER(object);

    g_clear_pointer(&self->view, gr_class_view_free);
    g_clear_pointer(&self->report, gr_report_unref);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gr_class_chooser_parent_class)->finalize(object);
}

static void gr_class_chooser_class_init(GrClassChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_class_chooser_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/intervals/chooser.ui");
    gtk_widget_class_bind_template_child(widget_class, GrClassChooser, classes);
    gtk_widget_class_bind_template_child(widget_class, GrClassChooser, features);
    gtk_widget_class_bind_template_child(widget_class, GrClassChooser, pairs);
    gtk_widget_class_bind_template_child(widget_class, GrClassChooser, add_button);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void gr_class_chooser_init(GrClassChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

const GrPageExtra gr_intervals_extra = {.analysis = "intervals", .results_new = chooser_new};
