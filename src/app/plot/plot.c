#include "app/plot/plot-private.h"

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LEAST_WIDTH 240
#define USUAL_WIDTH 480
#define TEXT_SCALE 0.88 /* of the interface's font */

G_DEFINE_FINAL_TYPE(GrPlot, gr_plot, GTK_TYPE_WIDGET)

static guint picked_signal;

/* The paper is the colour of a card, on which tints are mixed. */
static const GrStyle *style_of(GrPlot *self)
{
    if (self->typesetter)
        return &self->style;

    AdwStyleManager *manager = adw_style_manager_get_default();
    const gboolean dark = adw_style_manager_get_dark(manager);
    const gboolean contrast = adw_style_manager_get_high_contrast(manager);
    PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
    const PangoFontDescription *font = pango_context_get_font_description(context);
    const double dpi = pango_cairo_context_get_resolution(context);
    const double size = pango_units_to_double(pango_font_description_get_size(font)) *
                        (pango_font_description_get_size_is_absolute(font) ? 1 : MAX(dpi, 96) / 72);
    const double em = round(TEXT_SCALE * size), paper = dark ? 0.21 : 1;
    const double ink = dark ? (contrast ? 1 : 0.93) : (contrast ? 0 : 0.18);

    self->typesetter = gr_typesetter_new(pango_font_description_get_family(font), em);
    self->style = (GrStyle){.typesetter = self->typesetter,
                            .em = em,
                            .line = contrast ? 2.4 : 1.8,
                            .hairline = 1,
                            .pixel = 1.0 / gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                            .paper = {paper, paper, paper},
                            .ink = {ink, ink, ink},
                            .grid = TRUE,
                            .high_contrast = contrast};
    return &self->style;
}

static void drop_scene(GrPlot *self)
{
    g_clear_pointer(&self->scene, gr_scene_free);
    g_clear_pointer(&self->drawing, gsk_render_node_unref);
}

static void drop_sizes(GrPlot *self)
{
    drop_scene(self);
    g_hash_table_remove_all(self->heights);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void restyle(GrPlot *self)
{
    g_clear_pointer(&self->typesetter, gr_typesetter_free);
    drop_sizes(self);
}

const GrScene *gr_plot_scene(GrPlot *self)
{
    const int width = gtk_widget_get_width(GTK_WIDGET(self));
    const int height = gtk_widget_get_height(GTK_WIDGET(self));

    if (self->scene && (self->scene->width != width || ceil(self->scene->height) != height))
        drop_scene(self);
    if (!self->scene && self->figure && width > 0 && height > 0)
        self->scene = gr_scene_new(self->figure, style_of(self), &self->view, width, height);
    return self->scene;
}

void gr_plot_view_changed(GrPlot *self)
{
    drop_scene(self);
    gtk_widget_set_visible(self->reset, gr_view_is_zoomed(&self->view));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static int height_for(GrPlot *self, int width)
{
    int height = GPOINTER_TO_INT(g_hash_table_lookup(self->heights, GINT_TO_POINTER(width)));
    if (height > 0 || !self->figure)
        return height;

    g_autoptr(GrScene) scene = gr_scene_new(self->figure, style_of(self), NULL, width, 0);
    height = (int)ceil(scene->height);
    /* The page would shiver under a slider if every longer tick label changed the height. */
    if (width == self->steady_width && ABS(height - self->steady_height) < self->style.em)
        height = self->steady_height;
    g_hash_table_insert(self->heights, GINT_TO_POINTER(width), GINT_TO_POINTER(height));
    return height;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* Heights go up and down with the width, which GTK's least sizes must not: only the height that is
 * asked for at a real width is firm. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = LEAST_WIDTH;
        *natural = USUAL_WIDTH;
    } else {
        const gboolean any_width = for_size < 0 || for_size > G_MAXINT16;
        *natural =
            height_for(GR_PLOT(widget), any_width ? USUAL_WIDTH : MAX(for_size, LEAST_WIDTH));
        *minimum = any_width ? 0 : *natural;
    }
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GrPlot *self = GR_PLOT(widget);

    self->steady_width = width;
    self->steady_height = height;
    if (gtk_widget_should_layout(self->reset))
        gtk_widget_allocate(self->reset, width, height, -1, NULL);
}

GrHit gr_plot_cursor(GrPlot *self)
{
    const GrScene *scene = gr_plot_scene(self);
    if (!scene || !self->cursor.shown || self->cursor.frame >= scene->frames->len)
        return (GrHit){0};

    const GrFrame *frame = &g_array_index(scene->frames, GrFrame, self->cursor.frame);
    const GrLayer *layer =
        self->cursor.layer < frame->layers->len ? frame->layers->pdata[self->cursor.layer] : NULL;
    return layer && self->cursor.index < layer->n ? (GrHit){frame, layer, self->cursor.index}
                                                  : (GrHit){0};
}

void gr_plot_set_cursor(GrPlot *self, GrHit hit)
{
    const GrHit before = gr_plot_cursor(self);
    if (hit.layer != before.layer || hit.index != before.index)
        gtk_widget_queue_draw(GTK_WIDGET(self));

    self->cursor.shown = hit.layer != NULL;
    if (hit.layer) {
        self->cursor.frame = hit.frame - (const GrFrame *)self->scene->frames->data;
        g_ptr_array_find(hit.frame->layers, hit.layer, &self->cursor.layer);
        self->cursor.index = hit.index;
    }
}

void gr_plot_pick(GrPlot *self, GrHit hit)
{
    if (hit.layer && hit.layer->pick_key && hit.layer->picks)
        g_signal_emit(self, picked_signal, 0, hit.layer->pick_key, hit.layer->picks[hit.index]);
}

static void append_values(GtkWidget *widget, GtkSnapshot *snapshot, GrHit hit, GrPoint at)
{
    const float padding = 7, distance = 12;
    const int room = gtk_widget_get_width(widget);
    g_autofree char *text = gr_hit_describe(hit);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    PangoAttrList *attributes = pango_attr_list_from_string("0 -1 scale 0.88");
    int width, height;

    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_width(layout, (room - 4 * (int)padding) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_get_pixel_size(layout, &width, &height);

    graphene_rect_t box = GRAPHENE_RECT_INIT(0, 0, width + 2 * padding, height + 2 * padding);
    const double right = at.x + distance, above = at.y - distance - box.size.height;
    box.origin.x =
        round(right + box.size.width < room ? right : MAX(at.x - distance - box.size.width, 0));
    box.origin.y = round(above > 0 ? above : at.y + distance);

    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &box, 8));
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0, 0, 0, 0.82F}, &box);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(box.origin.x + padding, box.origin.y + padding));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 1});
    gtk_snapshot_pop(snapshot);
}

static void append_cursor(GrPlot *self, GtkSnapshot *snapshot, GrHit hit)
{
    const GrPoint at = gr_box_clamp(hit.frame->box, gr_hit_place(hit));
    if (!isfinite(at.x + at.y))
        return;

    const GrColour ink = self->style.ink;
    const GdkRGBA colour = {ink.red, ink.green, ink.blue, 1};
    GskRoundedRect ring;
    gsk_rounded_rect_init_from_rect(&ring, &GRAPHENE_RECT_INIT(at.x - 6, at.y - 6, 12, 12), 6);
    gtk_snapshot_append_border(snapshot, &ring, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){colour, colour, colour, colour});
    gtk_snapshot_save(snapshot);
    append_values(GTK_WIDGET(self), snapshot, hit, at);
    gtk_snapshot_restore(snapshot);
}

static gboolean is_in_sight(GtkWidget *widget)
{
    GtkWidget *root = GTK_WIDGET(gtk_widget_get_root(widget));
    graphene_rect_t bounds;

    return !gtk_widget_compute_bounds(widget, root, &bounds) ||
           (bounds.origin.y + bounds.size.height > 0 &&
            bounds.origin.y < (float)gtk_widget_get_height(root));
}

static void on_laid_out(GtkWidget *widget)
{
    if (GR_PLOT(widget)->passed_over && gtk_widget_get_mapped(widget) && is_in_sight(widget))
        gtk_widget_queue_draw(widget);
}

/* A widget that only moves is told nothing, so this one looks where it is after each layout. */
static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gr_plot_parent_class)->realize(widget);
    g_signal_connect_data(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(on_laid_out),
                          widget, NULL, G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}

static void unrealize(GtkWidget *widget)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(widget), on_laid_out, widget);
    GTK_WIDGET_CLASS(gr_plot_parent_class)->unrealize(widget);
}

/* GTK asks for every plot of a page, though most are scrolled out of sight. */
static void snapshot_plot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GrPlot *self = GR_PLOT(widget);

    self->passed_over = !self->drawing && !is_in_sight(widget);
    const GrScene *scene = self->passed_over ? NULL : gr_plot_scene(self);
    if (!scene)
        return;

    if (!self->drawing) {
        self->drawing = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, scene->width, scene->height));
        cairo_t *cr = gsk_cairo_node_get_draw_context(self->drawing);
        gr_scene_draw(scene, cr);
        cairo_destroy(cr);
    }
    gtk_snapshot_append_node(snapshot, self->drawing);

    const GrHit cursor = gr_plot_cursor(self);
    if (cursor.layer)
        append_cursor(self, snapshot, cursor);
    gtk_widget_snapshot_child(widget, self->reset, snapshot);
}

static void system_setting_changed(GtkWidget *widget, GtkSystemSetting setting)
{
    GTK_WIDGET_CLASS(gr_plot_parent_class)->system_setting_changed(widget, setting);
    restyle(GR_PLOT(widget));
}

static void dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), GR_TYPE_PLOT);
    G_OBJECT_CLASS(gr_plot_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GrPlot *self = GR_PLOT(object);

    drop_scene(self);
    gr_figure_unref(self->figure);
    g_free(self->spoken);
    gr_view_clear(&self->view);
    g_hash_table_unref(self->heights);
    g_clear_pointer(&self->typesetter, gr_typesetter_free);
    G_OBJECT_CLASS(gr_plot_parent_class)->finalize(object);
}

static void gr_plot_class_init(GrPlotClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->realize = realize;
    widget_class->unrealize = unrealize;
    widget_class->snapshot = snapshot_plot;
    widget_class->system_setting_changed = system_setting_changed;

    picked_signal = g_signal_new("picked", GR_TYPE_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

    gtk_widget_class_set_css_name(widget_class, "plot");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/plot/plot.ui");
    gtk_widget_class_bind_template_child(widget_class, GrPlot, reset);
    gr_plot_bind_input(widget_class);
    gr_plot_bind_keys(widget_class);
}

static void gr_plot_init(GrPlot *self)
{
    AdwStyleManager *manager = adw_style_manager_get_default();

    gr_view_init(&self->view);
    self->heights = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(manager, "notify::dark", G_CALLBACK(restyle), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(manager, "notify::high-contrast", G_CALLBACK(restyle), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(restyle), NULL);
}

void gr_plot_set_figure(GrPlot *self, const GrFigure *figure)
{
    if (figure == self->figure)
        return;

    g_autoptr(GrFigure) before = self->figure;
    g_autofree char *title = gr_figure_plain_text(figure ? figure->title : NULL);

    self->figure = figure ? gr_figure_ref(figure) : NULL;
    gr_view_follow(&self->view, before, figure);
    gr_plot_view_changed(self);
    drop_sizes(self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   *title ? title : _("Figure"), -1);
    /* A click on a point brings a new figure, and what was said of the point still stands. */
    if (!self->cursor.shown || !gtk_widget_is_focus(GTK_WIDGET(self)))
        gr_plot_describe(self);
}

const GrFigure *gr_plot_get_figure(GrPlot *self)
{
    return self->figure;
}

void gr_plot_highlight_spokes(GrPlot *self, GrIndices spokes)
{
    g_array_set_size(self->view.spokes, 0);
    g_array_append_vals(self->view.spokes, spokes.at, spokes.n);
    gr_plot_view_changed(self);
}

static const GrFrame *frame_of(GrPlot *self, guint panel)
{
    const GrScene *scene = gr_plot_scene(self);
    return scene && panel < scene->frames->len ? &g_array_index(scene->frames, GrFrame, panel)
                                               : NULL;
}

gboolean gr_plot_to_data(GrPlot *self, guint panel, double x, double y, double *data_x,
                         double *data_y)
{
    const GrFrame *frame = frame_of(self, panel);
    if (!frame || frame->radar)
        return FALSE;
    *data_x = gr_map_invert(&frame->x, x);
    *data_y = gr_map_invert(&frame->y, y);
    return TRUE;
}

gboolean gr_plot_from_data(GrPlot *self, guint panel, double data_x, double data_y, double *x,
                           double *y)
{
    const GrFrame *frame = frame_of(self, panel);
    if (!frame)
        return FALSE;
    const GrPoint place = gr_frame_place(frame, data_x, data_y);
    *x = place.x;
    *y = place.y;
    return TRUE;
}

int gr_plot_panel_at(GrPlot *self, double x, double y)
{
    const GrScene *scene = gr_plot_scene(self);
    const GrFrame *frame = scene ? gr_scene_frame_at(scene, (GrPoint){x, y}) : NULL;
    return frame ? (int)(frame - (const GrFrame *)scene->frames->data) : -1;
}
