#include "app/plot/preview.h"

#include "app/work/background.h"
#include "config.h"
#include "figure/page.h"

#include <glib/gi18n.h>

#define USUAL_DPI 96.0
#define MOST_PIXELS_ACROSS 4096

typedef struct {
    GrFigure *figure;
    GrRecord *settings;
    double pixels_per_point; /* the widget's pixels */
    int scale_factor;

    cairo_surface_t *image;
    double width, height; /* in points */
    char *font, *objections;
} Proof;

struct _GrPreview {
    GtkBox parent;
    GtkStack *stack;
    GtkDrawingArea *sheet;
    GtkToggleButton *enlarge;
    GtkLabel *measurements, *verdict;
    GtkImage *verdict_icon;

    GrFigure *figure;
    GrRecord *settings;
    Proof *proof;
    gboolean drawing, outdated;
};

G_DEFINE_FINAL_TYPE(GrPreview, gr_preview, GTK_TYPE_BOX)

static void proof_free(Proof *proof)
{
    gr_figure_unref(proof->figure);
    gr_record_unref(proof->settings);
    cairo_surface_destroy(proof->image);
    g_free(proof->font);
    g_free(proof->objections);
    g_free(proof);
}

static void draw_in_thread(GTask *task, gpointer preview, gpointer data, GCancellable *unused)
{
    Proof *proof = data;
    const GrExportOptions options = gr_export_options(proof->settings);
    g_autoptr(GrScene) page = gr_page_new(proof->figure, &options);
    g_auto(GStrv) objections = gr_page_check(page, &options);

    proof->width = page->width;
    proof->height = page->height;
    proof->image = gr_page_render(page, MIN(proof->pixels_per_point * proof->scale_factor,
                                            MOST_PIXELS_ACROSS / MAX(page->width, page->height)));
    proof->font = gr_page_font(&options);
    proof->objections = g_strjoinv("\n", objections);
    g_task_return_boolean(task, TRUE);
}

/* Some screens do not know their size, or report nonsense. */
static double screen_dpi(GtkWidget *widget)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));
    GdkMonitor *monitor =
        gdk_display_get_monitor_at_surface(gtk_widget_get_display(widget), surface);
    GdkRectangle area = {0};

    if (!monitor || gdk_monitor_get_width_mm(monitor) <= 0)
        return USUAL_DPI;
    gdk_monitor_get_geometry(monitor, &area);
    const double dpi = area.width * 25.4 / gdk_monitor_get_width_mm(monitor);
    return dpi > 50 && dpi < 400 ? dpi : USUAL_DPI;
}

static void show_words(GrPreview *self, const Proof *proof)
{
    const GrExportOptions options = gr_export_options(proof->settings);
    const gboolean fine = *proof->objections == '\0';
    g_autofree char *font =
        g_ascii_strcasecmp(proof->font, options.font) == 0
            ? g_strdup(proof->font)
            /* Translators: a font, and the missing one that it stands in for */
            : g_strdup_printf(_("%s in place of %s"), proof->font, options.font);
    g_autofree char *measurements = g_strdup_printf(
        _("%s × %s mm (%s × %s in) · %s pt %s"),
        gr_text_number(proof->width / GR_POINTS_PER_MM, 4).text,
        gr_text_number(proof->height / GR_POINTS_PER_MM, 3).text,
        gr_text_number(proof->width / 72, 3).text, gr_text_number(proof->height / 72, 3).text,
        gr_text_number(options.font_size, 3).text, font);

    gtk_label_set_text(self->measurements, measurements);
    gtk_label_set_text(self->verdict,
                       !fine ? proof->objections
                       : options.journal
                           ? _("Meets the publisher’s rules on size, text, lines and format.")
                           : _("Every label fits and is large enough to print."));
    gtk_image_set_from_icon_name(self->verdict_icon,
                                 fine ? "emblem-ok-symbolic" : "dialog-warning-symbolic");
    gtk_widget_set_css_classes(GTK_WIDGET(self->verdict_icon),
                               (const char *[]){fine ? "success" : "warning", NULL});
}

static void request(GrPreview *self);

static void on_drawn(GObject *object, GAsyncResult *result, gpointer data)
{
    GrPreview *self = GR_PREVIEW(object);
    Proof *proof = data;

    self->drawing = FALSE;
    g_clear_pointer(&self->proof, proof_free);
    self->proof = proof;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    gtk_drawing_area_set_content_width(self->sheet,
                                       (int)round(proof->width * proof->pixels_per_point));
    gtk_drawing_area_set_content_height(self->sheet,
                                        (int)round(proof->height * proof->pixels_per_point));
    gtk_widget_queue_draw(GTK_WIDGET(self->sheet));
    show_words(self, proof);
    if (self->outdated)
        request(self);
}

/* One proof is drawn at a time, and of the requests meanwhile only the newest. */
static void request(GrPreview *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    self->outdated = TRUE;
    if (self->drawing || !self->figure || !gtk_widget_get_mapped(widget))
        return;

    Proof *proof = g_new0(Proof, 1);
    proof->figure = gr_figure_ref(self->figure);
    proof->settings = gr_record_ref(self->settings);
    proof->pixels_per_point =
        screen_dpi(widget) / 72 * (gtk_toggle_button_get_active(self->enlarge) ? 2 : 1);
    proof->scale_factor = gtk_widget_get_scale_factor(widget);
    self->drawing = TRUE;
    self->outdated = FALSE;

    g_autoptr(GTask) task = g_task_new(self, NULL, on_drawn, proof);
    g_task_set_task_data(task, proof, NULL);
    gr_background_hurry(task, draw_in_thread);
}

static void draw_sheet(GtkDrawingArea *sheet, cairo_t *cr, int width, int height, gpointer self)
{
    const Proof *proof = GR_PREVIEW(self)->proof;
    if (!proof || cairo_surface_status(proof->image) != CAIRO_STATUS_SUCCESS)
        return;

    cairo_scale(cr, (double)width / cairo_image_surface_get_width(proof->image),
                (double)height / cairo_image_surface_get_height(proof->image));
    cairo_set_source_surface(cr, proof->image, 0, 0);
    cairo_paint(cr);
}

void gr_preview_show(GrPreview *self, const GrFigure *figure, const GrRecord *settings)
{
    g_autoptr(GrFigure) figure_before = self->figure;
    g_autoptr(GrRecord) settings_before = self->settings;

    self->figure = figure ? gr_figure_ref(figure) : NULL;
    self->settings = gr_record_ref(settings);
    gtk_stack_set_visible_child_name(self->stack, figure ? "sheet" : "empty");
    request(self);
}

static void finalize(GObject *object)
{
    GrPreview *self = GR_PREVIEW(object);

    gr_figure_unref(self->figure);
    gr_record_unref(self->settings);
    g_clear_pointer(&self->proof, proof_free);
    G_OBJECT_CLASS(gr_preview_parent_class)->finalize(object);
}

static void gr_preview_class_init(GrPreviewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/plot/preview.ui");
    gtk_widget_class_bind_template_child(widget_class, GrPreview, stack);
    gtk_widget_class_bind_template_child(widget_class, GrPreview, sheet);
    gtk_widget_class_bind_template_child(widget_class, GrPreview, enlarge);
    gtk_widget_class_bind_template_child(widget_class, GrPreview, measurements);
    gtk_widget_class_bind_template_child(widget_class, GrPreview, verdict);
    gtk_widget_class_bind_template_child(widget_class, GrPreview, verdict_icon);
    gtk_widget_class_bind_template_callback(widget_class, request);
}

static void gr_preview_init(GrPreview *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->sheet, draw_sheet, self, NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(request), NULL);
}
