#include "app/results-view.h"

#include "app/plot/figure-card.h"
#include "app/table-card.h"
#include "config.h"

struct _GrResultsView {
    AdwBin parent_instance;
    GtkLabel *answer, *findings, *notes;
    GtkBox *column, *figures, *tables;
    gboolean (*extra_shows_figure)(const char *id);
};

G_DEFINE_FINAL_TYPE(GrResultsView, gr_results_view, ADW_TYPE_BIN)

static guint picked_signal;

static void show_sentences(GtkLabel *label, const GrReport *report, GrSentenceKind kind,
                           const char *separator)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; report && i < report->sentences->len; i++) {
        const GrSentence *sentence = &g_array_index(report->sentences, GrSentence, i);
        if (sentence->kind == kind)
            g_string_append_printf(text, "%s%s", text->len > 0 ? separator : "", sentence->text);
    }
    if (!g_str_equal(text->str, gtk_label_get_text(label)))
        gtk_label_set_text(label, text->str);
    gtk_widget_set_visible(GTK_WIDGET(label), text->len > 0);
}

static GtkWidget *card_after(GtkBox *box, GtkWidget *previous)
{
    return previous ? gtk_widget_get_next_sibling(previous)
                    : gtk_widget_get_first_child(GTK_WIDGET(box));
}

/* Puts the card with this id after `previous`, making it if need be. */
static GtkWidget *place_card(GrResultsView *self, GtkBox *box, GtkWidget *previous, const char *id,
                             GtkWidget *(*card_new)(GrResultsView *self))
{
    GtkWidget *card = card_after(box, previous);

    while (card && !g_str_equal(gtk_widget_get_name(card), id))
        card = gtk_widget_get_next_sibling(card);
    if (!card) {
        card = card_new(self);
        gtk_widget_set_name(card, id);
        gtk_box_insert_child_after(box, card, previous);
    } else if (card != card_after(box, previous)) {
        gtk_box_reorder_child_after(box, card, previous);
    }
    return card;
}

static void remove_cards_after(GtkBox *box, GtkWidget *last)
{
    for (GtkWidget *card; (card = card_after(box, last));)
        gtk_box_remove(box, card);
}

static void on_picked(GrResultsView *self, const char *key, const char *value)
{
    g_signal_emit(self, picked_signal, 0, key, value);
}

static GtkWidget *figure_card_new(GrResultsView *self)
{
    GtkWidget *card = GTK_WIDGET(gr_figure_card_new());
    g_signal_connect_swapped(card, "picked", G_CALLBACK(on_picked), self);
    return card;
}

static GtkWidget *table_card_new(GrResultsView *self)
{
    return g_object_new(GR_TYPE_TABLE_CARD, NULL);
}

void gr_results_view_set_extra(GrResultsView *self, GtkWidget *widget,
                               gboolean (*shows_figure)(const char *id))
{
    if (widget)
        gtk_box_insert_child_after(self->column, widget, GTK_WIDGET(self->notes));
    self->extra_shows_figure = shows_figure;
}

void gr_results_view_show(GrResultsView *self, const GrReport *report)
{
    GtkWidget *card = NULL;

    show_sentences(self->answer, report, GR_SENTENCE_ANSWER, " ");
    show_sentences(self->findings, report, GR_SENTENCE_FINDING, "\n");
    show_sentences(self->notes, report, GR_SENTENCE_NOTE, " ");

    for (guint i = 0; report && i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        if (self->extra_shows_figure && self->extra_shows_figure(figure->id))
            continue;
        card = place_card(self, self->figures, card, figure->id, figure_card_new);
        gr_figure_card_set_figure(GR_FIGURE_CARD(card), figure);
    }
    remove_cards_after(self->figures, card);

    card = NULL;
    for (guint i = 0; report && i < report->tables->len; i++) {
        const GrReportTable *table = &g_array_index(report->tables, GrReportTable, i);
        card = place_card(self, self->tables, card, table->id, table_card_new);
        gr_table_card_show(GR_TABLE_CARD(card), report, table);
    }
    remove_cards_after(self->tables, card);
}

static void gr_results_view_class_init(GrResultsViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    picked_signal = g_signal_new("picked", GR_TYPE_RESULTS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/results-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, answer);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, findings);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, notes);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, column);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, figures);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, tables);
}

static void gr_results_view_init(GrResultsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
