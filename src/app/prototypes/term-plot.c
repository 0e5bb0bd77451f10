#include "app/prototypes/term-plot.h"

#include "analysis/prototypes/figures.h"
#include "app/plot/plot.h"
#include "config.h"
#include "granule/clusters/term-edits.h"

#include <glib/gi18n.h>

#define REACH 16 /* pixels from a point within which a press takes it */
#define SNAP 0.015
#define KEY_STEP 0.05
#define FINE_KEY_STEP 0.01

struct _GrTermPlot {
    GtkBox parent_instance;
    GrPlot *plot;
    GtkLabel *status;

    GrTerms terms;
    guint top;
    guint term, point;     /* the ringed one */
    double from_x, from_y; /* where it was when a drag began */
};

G_DEFINE_FINAL_TYPE(GrTermPlot, gr_term_plot, GTK_TYPE_BOX)

static guint edited_signal;

static GrTermPoint chosen_point(GrTermPlot *self)
{
    return self->terms.at[self->term].points[self->point];
}

static void redraw(GrTermPlot *self)
{
    const GrTermPoint point = chosen_point(self);
    const double value = gr_term_value(point.position, self->top);
    g_autofree char *status = g_strdup_printf(
        self->terms.kind == GR_DESCRIPTORS ? _("“%s” fits the label %s to the degree %s.")
                                           : _("“%s” fits a count of %s to the degree %s."),
        gr_terms_wording(&self->terms, self->term), gr_text_number(value, 3).text,
        gr_text_number(point.degree, 2).text);
    g_autoptr(GrFigure) figure = gr_figure_new(&(GrFigure){
        gr_term_params.params[self->terms.kind].key, _("Shapes of the words"), .aspect = 0.5});

    gr_panel_add(gr_figure_add_terms(figure, &self->terms, self->top),
                 &(GrLayer){GR_LAYER_RINGS, "chosen", NULL, GR_LOOK_INK, .n = 1, .x = &value,
                            .y = &point.degree});
    gr_plot_set_figure(self->plot, figure);
    gtk_label_set_label(self->status, status);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->plot), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   status, -1);
}

void gr_term_plot_show(GrTermPlot *self, const GrTerms *terms, guint top)
{
    self->terms = *terms;
    self->top = top;
    self->term = MIN(self->term, terms->n - 1);
    self->point = MIN(self->point, terms->at[self->term].n_points - 1);
    redraw(self);
}

void gr_term_plot_choose(GrTermPlot *self, guint term)
{
    self->term = MIN(term, self->terms.n - 1);
    self->point = 0;
    for (guint i = 1; i < self->terms.at[self->term].n_points; i++)
        if (self->terms.at[self->term].points[i].degree > chosen_point(self).degree)
            self->point = i;
    redraw(self);
}

/* To hundredths, or to a whole label or count that is near. */
static GrTermPoint tidy(GrTermPlot *self, GrTermPoint place, double snap)
{
    const double whole =
        gr_term_position(round(gr_term_value(place.position, self->top)), self->top);

    return (GrTermPoint){fabs(whole - place.position) < snap ? whole
                                                             : round(100 * place.position) / 100,
                         round(100 * place.degree) / 100};
}

static void move_chosen(GrTermPlot *self, GrTermPoint place)
{
    GrTerms terms = self->terms;

    gr_term_move_point(&terms.at[self->term], self->point, place);
    g_signal_emit(self, edited_signal, 0, &terms);
}

static void add_point(GrTermPlot *self, GrTermPoint place)
{
    GrTerms terms = self->terms;
    const int index = gr_term_add_point(&terms.at[self->term], place);

    if (index < 0) {
        gtk_widget_error_bell(GTK_WIDGET(self));
        return;
    }
    self->point = index;
    g_signal_emit(self, edited_signal, 0, &terms);
}

static void remove_chosen(GrTermPlot *self)
{
    GrTerms terms = self->terms;

    gr_term_remove_point(&terms.at[self->term], self->point);
    g_signal_emit(self, edited_signal, 0, &terms);
}

/* The gestures are this widget's, whose first child is the plot: both have the same origin. */
static gboolean place_at(GrTermPlot *self, double x, double y, GrTermPoint *place)
{
    double value = 0;

    if (!gr_plot_to_data(self->plot, 0, x, y, &value, &place->degree))
        return FALSE;
    *place = tidy(self, (GrTermPoint){gr_term_position(value, self->top), place->degree}, SNAP);
    return TRUE;
}

/* Rings the point under the pointer, if there is one. Where the feet of two terms meet, it is that
 * of the ringed term, or else of the term on the pointer's side. */
static gboolean choose_at(GrTermPlot *self, double x, double y)
{
    const guint ringed = self->term;
    double least = REACH;

    for (guint i = 0; i < self->terms.n; i++) {
        const GrTerm *term = &self->terms.at[i];
        for (guint j = 0; j < term->n_points; j++) {
            const double inwards = j == 0 ? 1 : j + 1 == term->n_points ? -1 : 0;
            double at_x = NAN;
            double at_y = NAN;

            gr_plot_from_data(self->plot, 0, gr_term_value(term->points[j].position, self->top),
                              term->points[j].degree, &at_x, &at_y);
            const double distance = hypot(at_x + inwards - x, at_y - y) - (i == ringed ? 2.5 : 0);
            if (distance < least) {
                least = distance;
                self->term = i;
                self->point = j;
                self->from_x = at_x;
                self->from_y = at_y;
            }
        }
    }
    return least < REACH;
}

static void on_drag_began(GrTermPlot *self, double x, double y, GtkGesture *gesture)
{
    if (!choose_at(self, x, y)) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self->plot));
    redraw(self);
}

static void on_dragged(GrTermPlot *self, double dx, double dy)
{
    GrTermPoint place;

    if ((dx != 0 || dy != 0) && place_at(self, self->from_x + dx, self->from_y + dy, &place))
        move_chosen(self, place);
}

static void on_pressed(GrTermPlot *self, int n_presses, double x, double y)
{
    GrTermPoint place;

    if (n_presses == 2 && gr_plot_panel_at(self->plot, x, y) == 0 && place_at(self, x, y, &place))
        add_point(self, place);
}

static void choose_next(GrTermPlot *self, gboolean forwards)
{
    if (forwards && ++self->point == self->terms.at[self->term].n_points) {
        self->term = (self->term + 1) % self->terms.n;
        self->point = 0;
    } else if (!forwards && self->point-- == 0) {
        self->term = (self->term + self->terms.n - 1) % self->terms.n;
        self->point = self->terms.at[self->term].n_points - 1;
    }
    redraw(self);
}

/* Half way to the next point, or from the last to the one before. */
static void add_point_beside(GrTermPlot *self)
{
    const GrTerm *term = &self->terms.at[self->term];
    const GrTermPoint *from = &term->points[MIN(self->point, term->n_points - 2)];

    add_point(self, (GrTermPoint){(from[0].position + from[1].position) / 2,
                                  (from[0].degree + from[1].degree) / 2});
}

static gboolean on_key(GrTermPlot *self, guint key, guint code, GdkModifierType modifiers)
{
    const double step = modifiers & GDK_SHIFT_MASK ? FINE_KEY_STEP : KEY_STEP;
    const int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    const GrTermPoint point = chosen_point(self);

    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
        !gtk_widget_is_focus(GTK_WIDGET(self->plot)))
        return FALSE;
    if (across != 0 || up != 0)
        move_chosen(self,
                    tidy(self,
                         (GrTermPoint){point.position + across * step, point.degree + up * step},
                         FINE_KEY_STEP / 3));
    else if (key == GDK_KEY_space)
        choose_next(self, !(modifiers & GDK_SHIFT_MASK));
    else if (key == GDK_KEY_Insert || key == GDK_KEY_Return)
        add_point_beside(self);
    else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
        remove_chosen(self);
    else
        return FALSE;
    return TRUE;
}

static void gr_term_plot_class_init(GrTermPlotClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    edited_signal = g_signal_new("edited", GR_TYPE_TERM_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_type_ensure(GR_TYPE_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/prototypes/term-plot.ui");
    gtk_widget_class_bind_template_child(widget_class, GrTermPlot, plot);
    gtk_widget_class_bind_template_child(widget_class, GrTermPlot, status);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_began);
    gtk_widget_class_bind_template_callback(widget_class, on_dragged);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void gr_term_plot_init(GrTermPlot *self)
{
    self->terms = gr_terms_usual(GR_DESCRIPTORS);
    self->term = self->terms.n - 1;
    self->point = 1;
    gtk_widget_init_template(GTK_WIDGET(self));
}
