#include "app/prototypes/cards.h"

#include "analysis/prototypes/figures.h"
#include "app/prototypes/card.h"
#include "config.h"

#include <glib/gi18n.h>

/* Laying out a hundred at once would stall the window. */
#define CARDS_AT_A_TIME 10

struct _GrPrototypeCards {
    GtkBox parent_instance;
    GtkLabel *description;
    GtkBox *cards;
    GtkButton *more;
    GMenu *numbers, *exports;
    GrRecord *listed; /* the result whose figures are in those menus */

    GrRunner *runner; /* the page's, which outlives this */
    guint most_shown;
    guint n_built;  /* it grows by a card a frame, as each takes milliseconds to lay out */
    guint building; /* the tick callback that does so, or 0 */
};

G_DEFINE_FINAL_TYPE(GrPrototypeCards, gr_prototype_cards, GTK_TYPE_BOX)

static void show_cards(GrPrototypeCards *self, const GrReport *report, const GrPrototypes *view,
                       guint n)
{
    GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->cards));

    for (guint i = 0; card || i < n; i++) {
        if (!card) {
            card = g_object_new(GR_TYPE_PROTOTYPE_CARD, NULL);
            gtk_box_append(self->cards, card);
        }
        GtkWidget *next = gtk_widget_get_next_sibling(card);
        if (i < n)
            gr_prototype_card_show(GR_PROTOTYPE_CARD(card), report, view, i);
        else
            gtk_box_remove(self->cards, card);
        card = next;
    }
}

gboolean gr_prototype_cards_export(const char *id)
{
    return g_str_has_prefix(id, GR_FIGURE_PROTOTYPES) || g_str_has_prefix(id, GR_FIGURE_LABELS) ||
           g_str_equal(id, GR_FIGURE_TERMS);
}

static void fill_menu(GMenu *menu, const GrReport *report, const char *action_name)
{
    g_menu_remove_all(menu);
    for (guint i = 0; i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        g_autofree char *action = g_strconcat(action_name, "::", figure->id, NULL);
        if (gr_prototype_cards_export(figure->id))
            g_menu_append(menu, figure->title, action);
    }
}

static void list_figures(GrPrototypeCards *self, const GrReport *report)
{
    if (self->listed == report->result)
        return;
    gr_record_unref(self->listed);
    self->listed = gr_record_ref(report->result);
    fill_menu(self->numbers, report, "win.show-numbers");
    fill_menu(self->exports, report, "win.export-figure");
}

static void show_description(GrPrototypeCards *self, const GrPrototypes *view)
{
    const gboolean has_spokes = view->labels.n_features >= GR_LEAST_SPOKES;
    g_autofree char *text =
        g_strjoin(" ", gr_prototypes_explain(view),
                  gr_prototypes_are_described(view)
                      ? _("Beside a sentence is its validity, from 0 (false) to 1 (true).")
                      : NULL,
                  has_spokes ? _("Point at it to light the spokes that support it.") : NULL, NULL);

    gtk_label_set_label(self->description, text);
}

static void on_presented(GrPrototypeCards *self);

static gboolean build_next(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GrPrototypeCards *self = GR_PROTOTYPE_CARDS(widget);

    self->building = 0;
    self->n_built++;
    on_presented(self);
    return G_SOURCE_REMOVE;
}

static void on_presented(GrPrototypeCards *self)
{
    const GrReport *report = gr_runner_report(self->runner);
    GrPrototypes view;

    if (!report || !gr_prototypes_read(report, &view, NULL)) {
        self->n_built = 0;
        show_cards(self, NULL, NULL, 0);
        return;
    }

    const guint n_shown = MIN(view.labels.n_clusters, self->most_shown);
    const guint n_more = MIN(view.labels.n_clusters - n_shown, CARDS_AT_A_TIME);
    g_autofree char *more =
        g_strdup_printf(ngettext("Show %u More Cluster", "Show %u More Clusters", n_more), n_more);

    show_description(self, &view);
    list_figures(self, report);
    gtk_button_set_label(self->more, more);
    gtk_widget_set_visible(GTK_WIDGET(self->more), n_more > 0);
    self->n_built = MIN(self->n_built, n_shown);
    show_cards(self, report, &view, self->n_built);
    if (self->n_built < n_shown && !self->building)
        self->building = gtk_widget_add_tick_callback(GTK_WIDGET(self), build_next, NULL, NULL);
}

static void on_more(GrPrototypeCards *self)
{
    self->most_shown += CARDS_AT_A_TIME;
    on_presented(self);
}

GtkWidget *gr_prototype_cards_new(GrSession *session, GrRunner *runner)
{
    GrPrototypeCards *self = g_object_new(GR_TYPE_PROTOTYPE_CARDS, NULL);

    self->runner = runner;
    g_signal_connect_object(runner, "presented", G_CALLBACK(on_presented), self, G_CONNECT_SWAPPED);
    on_presented(self);
    return GTK_WIDGET(self);
}

static void gr_prototype_cards_finalize(GObject *object)
{
    gr_record_unref(GR_PROTOTYPE_CARDS(object)->listed);
    G_OBJECT_CLASS(gr_prototype_cards_parent_class)->finalize(object);
}

static void gr_prototype_cards_class_init(GrPrototypeCardsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_prototype_cards_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/prototypes/cards.ui");
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCards, description);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCards, cards);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCards, more);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCards, numbers);
    gtk_widget_class_bind_template_child(widget_class, GrPrototypeCards, exports);
    gtk_widget_class_bind_template_callback(widget_class, on_more);
}

static void gr_prototype_cards_init(GrPrototypeCards *self)
{
    self->most_shown = CARDS_AT_A_TIME;
    gtk_widget_init_template(GTK_WIDGET(self));
}
