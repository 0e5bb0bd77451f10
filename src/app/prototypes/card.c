#include "app/prototypes/card.h"

#include "analysis/prototypes/figures.h"
#include "analysis/prototypes/sentences.h"
#include "app/plot/plot.h"
#include "app/prototypes/pair.h"
#include "app/tooltip.h"
#include "config.h"

#include <glib/gi18n.h>

#define MOST_NAMED 8 /* attributes in a sentence's tooltip */

#define GR_TYPE_SENTENCE_ROW (gr_sentence_row_get_type())
G_DECLARE_FINAL_TYPE(GrSentenceRow, gr_sentence_row, GR, SENTENCE_ROW, GtkListBoxRow)

struct _GrSentenceRow {
    GtkListBoxRow parent_instance;
    GtkLabel *text, *validity;
    GtkEventControllerMotion *motion;
    GtkEventControllerFocus *focus;
    GArray *support; /* of guint: the attributes that it speaks of */
};

struct _GrPrototypeCard {
    AdwBin parent_instance;
    GtkLabel *title, *share;
    GrPlot *picture, *histogram;
    GtkListBox *sentences;
    GtkWidget *none_valid;

    GrRecord *result; /* that the pictures show */
    GrRadarScale radar;
    GArray *lit; /* a row's support, or NULL */
};

G_DEFINE_FINAL_TYPE(GrSentenceRow, gr_sentence_row, GTK_TYPE_LIST_BOX_ROW)
G_DEFINE_FINAL_TYPE(GrPrototypeCard, gr_prototype_card, ADW_TYPE_BIN)

static void gr_sentence_row_finalize(GObject *object)
{
    g_clear_pointer(&GR_SENTENCE_ROW(object)->support, g_array_unref);
    G_OBJECT_CLASS(gr_sentence_row_parent_class)->finalize(object);
}

static void gr_sentence_row_class_init(GrSentenceRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_sentence_row_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/prototypes/sentence-row.ui");
    gtk_widget_class_bind_template_child(widget_class, GrSentenceRow, text);
    gtk_widget_class_bind_template_child(widget_class, GrSentenceRow, validity);
    gtk_widget_class_bind_template_child(widget_class, GrSentenceRow, motion);
    gtk_widget_class_bind_template_child(widget_class, GrSentenceRow, focus);
}

static void gr_sentence_row_init(GrSentenceRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static GrSentenceRow *row_at(GrPrototypeCard *self, guint index)
{
    return GR_SENTENCE_ROW(gtk_list_box_get_row_at_index(self->sentences, (int)index));
}

GrIndices gr_prototype_card_lit(GrPrototypeCard *self)
{
    return self->lit ? (GrIndices){(guint *)self->lit->data, self->lit->len} : (GrIndices){0};
}

/* The pointer wins over the focus. */
static void light_spokes(GrPrototypeCard *self)
{
    GArray *support = NULL;

    if (gtk_widget_in_destruction(GTK_WIDGET(self)))
        return;
    for (guint i = 0; row_at(self, i); i++) {
        GrSentenceRow *row = row_at(self, i);
        if (gtk_event_controller_motion_contains_pointer(row->motion) ||
            (!support && gtk_event_controller_focus_contains_focus(row->focus)))
            support = row->support;
    }
    if (support == self->lit)
        return;
    g_clear_pointer(&self->lit, g_array_unref);
    self->lit = support ? g_array_ref(support) : NULL;
    gr_plot_highlight_spokes(self->picture, gr_prototype_card_lit(self));
}

static char *name_support(const GrPrototypes *view, const GArray *support)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < support->len; i++)
        g_ptr_array_add(names, (char *)view->facts.names.at[g_array_index(support, guint, i)]);
    return gr_text_list(gr_texts_of(names), MOST_NAMED);
}

/* Takes the support. The validity is NAN for a sentence that has none. */
static void show_sentence(GrPrototypeCard *self, guint index, const GrPrototypes *view,
                          const char *text, double validity, GArray *support)
{
    GrSentenceRow *row = row_at(self, index);
    const GrNumberText number = gr_validity_text(validity);
    g_autofree char *names = name_support(view, support);
    g_autofree char *detail =
        isnan(validity) ? NULL
                        : g_strdup_printf(_("Validity %s. It rests on %s."), number.text, names);

    if (!row) {
        row = g_object_new(GR_TYPE_SENTENCE_ROW, NULL);
        gtk_list_box_append(self->sentences, GTK_WIDGET(row));
        g_signal_connect_object(row->motion, "notify::contains-pointer", G_CALLBACK(light_spokes),
                                self, G_CONNECT_SWAPPED);
        g_signal_connect_object(row->focus, "notify::contains-focus", G_CALLBACK(light_spokes),
                                self, G_CONNECT_SWAPPED);
    }
    g_clear_pointer(&row->support, g_array_unref);
    row->support = support;
    gtk_label_set_label(row->text, text);
    gtk_label_set_label(row->validity, number.text);
    gtk_widget_set_visible(GTK_WIDGET(row->validity), !isnan(validity));
    gr_set_tooltip(GTK_WIDGET(row->validity), detail);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail ? detail : "", -1);
}

static void show_sentences(GrPrototypeCard *self, const GrPrototypes *view, guint cluster)
{
    const GrSummaries summaries = gr_prototypes_summarise(view, cluster);
    guint n = 0;

    if (gr_prototypes_are_described(view)) {
        g_autofree char *text = gr_traits_sentence(view, cluster);
        show_sentence(self, n++, view, text, NAN, gr_cluster_traits(view, cluster));
    }
    for (const GrSummary *summary = summaries.at; summary < summaries.at + summaries.n; summary++) {
        if (!summary->kept)
            continue;
        g_autofree char *text = gr_summary_sentence(view, cluster, summary);
        show_sentence(
            self, n++, view, text, summary->validity,
            gr_summary_support(gr_labels_of(view->labels, cluster), view->labels.n_clusters,
                               &view->rules.terms[GR_DESCRIPTORS].at[summary->descriptor]));
    }
    while (row_at(self, n))
        gtk_list_box_remove(self->sentences, GTK_WIDGET(row_at(self, n)));
    gtk_widget_set_visible(self->none_valid, n == 1);
    light_spokes(self);
}

static void show_pictures(GrPrototypeCard *self, const GrPrototypes *view, guint cluster)
{
    const guint size = view->result.sizes.at[cluster];
    g_autofree char *name = gr_cluster_name(cluster);
    g_autofree char *labels_title = g_strdup_printf(_("Labels of cluster %u"), cluster + 1);
    g_autofree char *share = g_strdup_printf(
        ngettext("%s · %s row", "%s · %s rows", size),
        gr_text_percent(gr_prototypes_share(view, cluster)).text, gr_text_count(size).text);
    g_autoptr(GrFigure) picture = gr_figure_new(&(GrFigure){GR_FIGURE_PROTOTYPES, name});
    g_autoptr(GrFigure) histogram =
        gr_figure_new(&(GrFigure){GR_FIGURE_LABELS, labels_title, .aspect = 0.2});

    gr_figure_add_prototype(picture, view, cluster, NULL);
    gr_figure_add_label_histogram(histogram, view, cluster, NULL);
    gr_plot_set_figure(self->picture, picture);
    gr_plot_set_figure(self->histogram, histogram);
    gtk_label_set_label(self->title, name);
    gtk_label_set_label(self->share, share);
}

void gr_prototype_card_show(GrPrototypeCard *self, const GrReport *report, const GrPrototypes *view,
                            guint cluster)
{
    if (self->result != report->result || self->radar != view->radar) {
        gr_record_unref(self->result);
        self->result = gr_record_ref(report->result);
        self->radar = view->radar;
        show_pictures(self, view, cluster);
    }
    show_sentences(self, view, cluster);
}

static void gr_prototype_card_finalize(GObject *object)
{
    GrPrototypeCard *self = GR_PROTOTYPE_CARD(object);

    gr_record_unref(self->result);
    g_clear_pointer(&self->lit, g_array_unref);
    G_OBJECT_CLASS(gr_prototype_card_parent_class)->finalize(object);
}

static void gr_prototype_card_class_init(GrPrototypeCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_prototype_card_finalize;
    g_type_ensure(GR_TYPE_PAIR);
    g_type_ensure(GR_TYPE_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/prototypes/card.ui");
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, title);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, share);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, picture);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, histogram);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, sentences);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCard, none_valid);
}

static void gr_prototype_card_init(GrPrototypeCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
