#include "app/plot/figure-card.h"

#include "config.h"
#include "figure/hit.h"

#include <glib/gi18n.h>

struct _GrFigureCard {
    AdwBin parent;
    GtkLabel *title, *description;
    GtkActionable *export, *numbers;
    GrPlot *plot;
};

G_DEFINE_FINAL_TYPE(GrFigureCard, gr_figure_card, ADW_TYPE_BIN)

static guint picked_signal;

static void picked(GrFigureCard *self, const char *key, const char *value)
{
    g_signal_emit(self, picked_signal, 0, key, value);
}

static void gr_figure_card_class_init(GrFigureCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    picked_signal = g_signal_new("picked", GR_TYPE_FIGURE_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

    g_type_ensure(GR_TYPE_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/plot/figure-card.ui");
    gtk_widget_class_bind_template_child(widget_class, GrFigureCard, title);
    gtk_widget_class_bind_template_child(widget_class, GrFigureCard, description);
    gtk_widget_class_bind_template_child(widget_class, GrFigureCard, export);
    gtk_widget_class_bind_template_child(widget_class, GrFigureCard, numbers);
    gtk_widget_class_bind_template_child(widget_class, GrFigureCard, plot);
    gtk_widget_class_bind_template_callback(widget_class, picked);
}

static void gr_figure_card_init(GrFigureCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gr_figure_card_new(void)
{
    return g_object_new(GR_TYPE_FIGURE_CARD, NULL);
}

static void show_text(GtkLabel *label, const char *text)
{
    g_autofree char *plain = gr_figure_plain_text(text);

    if (!g_str_equal(plain, gtk_label_get_text(label)))
        gtk_label_set_text(label, plain);
    gtk_widget_set_visible(GTK_WIDGET(label), *plain != '\0');
}

/* A page has many such buttons, so each is named after its figure. */
static void aim(GtkActionable *button, const char *id, const char *name)
{
    gtk_actionable_set_action_target(button, "s", id);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void gr_figure_card_set_figure(GrFigureCard *self, const GrFigure *figure)
{
    const char *id = figure && figure->id ? figure->id : "";
    g_autofree char *help =
        figure ? g_strjoin(" ", figure->description ? figure->description : "", figure->hint, NULL)
               : NULL;

    show_text(self->title, figure ? figure->title : NULL);
    show_text(self->description, help);

    const char *title = gtk_label_get_text(self->title);
    g_autofree char *export = g_strdup_printf(_("Export the figure “%s”"), title);
    g_autofree char *numbers = g_strdup_printf(_("Show the numbers of “%s”"), title);
    aim(self->export, id, export);
    aim(self->numbers, id, numbers);
    gr_plot_set_figure(self->plot, figure);
}

GrPlot *gr_figure_card_get_plot(GrFigureCard *self)
{
    return self->plot;
}
