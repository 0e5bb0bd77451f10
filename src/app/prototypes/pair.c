#include "app/prototypes/pair.h"

#define SPACING 12
#define LEAST_DIGITS_BESIDE 72
#define FIRST_SHARE 0.55

struct _GrPair {
    GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(GrPair, gr_pair, GTK_TYPE_WIDGET)

static int natural_height(GtkWidget *child, int width)
{
    int height = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
    return height;
}

static int least_width(GtkWidget *child)
{
    int width = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    return width;
}

static int least_width_beside(GtkWidget *pair)
{
    PangoFontMetrics *metrics =
        pango_context_get_metrics(gtk_widget_get_pango_context(pair), NULL, NULL);
    const int digit = pango_font_metrics_get_approximate_digit_width(metrics);

    pango_font_metrics_unref(metrics);
    return PANGO_PIXELS(LEAST_DIGITS_BESIDE * digit);
}

/* Gives the height of both. */
static int arrange(GtkWidget *pair, int width, GtkAllocation *first, GtkAllocation *second)
{
    const gboolean beside = width >= least_width_beside(pair);

    *first = (GtkAllocation){.width = beside ? (int)(FIRST_SHARE * width) : width};
    first->height = natural_height(gtk_widget_get_first_child(pair), first->width);
    *second = beside ? (GtkAllocation){first->width + SPACING, 0, width - first->width - SPACING}
                     : (GtkAllocation){0, first->height + SPACING, width};
    second->height = natural_height(gtk_widget_get_last_child(pair), second->width);

    if (beside && first->height < second->height)
        first->y = (second->height - first->height) / 2;
    return MAX(first->height, second->y + second->height);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = MAX(least_width(gtk_widget_get_first_child(widget)),
                       least_width(gtk_widget_get_last_child(widget)));
        *natural = MAX(*minimum, least_width_beside(widget));
    } else {
        /* As for a plot, only the height at a given width is firm. */
        *minimum = *natural =
            for_size < 0 ? 0 : arrange(widget, for_size, &(GtkAllocation){0}, &(GtkAllocation){0});
    }
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GtkAllocation first;
    GtkAllocation second;

    arrange(widget, width, &first, &second);
    gtk_widget_size_allocate(gtk_widget_get_first_child(widget), &first, -1);
    gtk_widget_size_allocate(gtk_widget_get_last_child(widget), &second, -1);
}

static void dispose(GObject *object)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(gr_pair_parent_class)->dispose(object);
}

static void gr_pair_class_init(GrPairClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
}

static void gr_pair_init(GrPair *self)
{
}
