#include "app/results-view.h"

#include "app/plot/figure-card.h"
#include "app/table-card.h"
#include "config.h"

#define WIDEST 1200

struct _GrResultsView {
    AdwBin parent_instance;
    GtkLabel *answer, *notes;
    GtkWidget *holder;
    GtkBox *column, *findings, *figures, *tables;
    gboolean (*extra_shows_figure)(const char *id);
};

G_DEFINE_FINAL_TYPE(GrResultsView, gr_results_view, ADW_TYPE_BIN)

static guint picked_signal;

static void show_text(GtkLabel *label, const char *text)
{
    if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
    gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

static void show_paragraph(GtkLabel *label, const GrReport *report, GrSentenceKind kind)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; report && i < report->sentences->len; i++) {
        const GrSentence *sentence = &g_array_index(report->sentences, GrSentence, i);
        if (sentence->kind == kind)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", sentence->text);
    }
    show_text(label, text->str);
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

/* Without a least width, GTK finds one by setting the text a letter to a line. */
static GtkWidget *finding_new(GrResultsView *self)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "width-chars", 24, "selectable", TRUE, NULL);
}

/* A label each, so that a slider has only those that it changes set again. */
static void show_findings(GrResultsView *self, const GrReport *report)
{
    GtkWidget *label = NULL;

    for (guint i = 0; report && i < report->sentences->len; i++) {
        const GrSentence *sentence = &g_array_index(report->sentences, GrSentence, i);
        if (sentence->kind != GR_SENTENCE_FINDING)
            continue;
        label = place_card(self, self->findings, label, "finding", finding_new);
        show_text(GTK_LABEL(label), sentence->text);
    }
    remove_cards_after(self->findings, label);
    gtk_widget_set_visible(GTK_WIDGET(self->findings), label != NULL);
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

    show_paragraph(self->answer, report, GR_SENTENCE_ANSWER);
    show_findings(self, report);
    show_paragraph(self->notes, report, GR_SENTENCE_NOTE);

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

static GtkSizeRequestMode holder_request_mode(GtkWidget *holder)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The holder centres the column as an AdwClamp would. But a clamp also has every sentence and
 * figure laid out for widths that they never get, which takes most of a slider's frame. */
static void holder_measure(GtkWidget *holder, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
    GtkWidget *column = gtk_widget_get_first_child(holder);
    int least = 0;

    gtk_widget_measure(column, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? least : 0;
    if (orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0)
        gtk_widget_measure(column, orientation, MAX(MIN(for_size, WIDEST), least), minimum, NULL,
                           NULL, NULL);
    *natural = *minimum;
}

static void holder_allocate(GtkWidget *holder, int width, int height, int baseline)
{
    GtkWidget *column = gtk_widget_get_first_child(holder);
    int least = 0;

    gtk_widget_measure(column, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    const int taken = MAX(MIN(width, WIDEST), least);
    gtk_widget_size_allocate(column, &(GtkAllocation){(width - taken) / 2, 0, taken, height}, -1);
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
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, holder);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, column);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, figures);
    gtk_widget_class_bind_template_child(widget_class, GrResultsView, tables);
}

static void gr_results_view_init(GrResultsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_layout_manager(
        self->holder, gtk_custom_layout_new(holder_request_mode, holder_measure, holder_allocate));
}
