/* The pointer on a plot. Plain scrolling is left to the page around it. */
#include "app/plot/plot-private.h"

static const GrFrame *frame_at(GrPlot *self, GrPoint point)
{
    const GrScene *scene = gr_plot_scene(self);
    return scene ? gr_scene_frame_at(scene, point) : NULL;
}

gboolean gr_plot_move(GrPlot *self, const GrFrame *frame, GrPoint about, double magnification,
                      GrPoint shift)
{
    if (!frame || frame->radar)
        return FALSE;
    gr_view_move(&self->view, self->scene, frame, about, magnification, shift);
    gr_plot_view_changed(self);
    return TRUE;
}

void gr_plot_reset_zoom(GrPlot *self)
{
    if (gtk_widget_has_focus(self->reset))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    g_array_set_size(self->view.zooms, 0);
    gr_plot_view_changed(self);
}

void gr_plot_toggle(GrPlot *self, const GrLayer *series)
{
    gr_view_toggle(&self->view, series);
    self->cursor.shown = FALSE;
    gr_plot_view_changed(self);
}

static void pointer_moved(GrPlot *self, double x, double y)
{
    const GrScene *scene = gr_plot_scene(self);
    /* GTK repeats the last motion after each change of layout, which must not undo the keys. */
    if (!scene || (x == self->pointer.x && y == self->pointer.y))
        return;

    self->pointer = (GrPoint){x, y};
    const GrHit hit = gr_scene_hit(scene, self->pointer);
    const gboolean clickable =
        (hit.layer && hit.layer->picks) || gr_scene_entry_at(scene, self->pointer);
    gr_plot_set_cursor(self, hit);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), clickable ? "pointer" : NULL);
}

static void cursor_left(GrPlot *self)
{
    gr_plot_set_cursor(self, (GrHit){0});
}

/* So that the keys go on from a click. The page must not scroll away under the pointer. */
static void take_focus(GrPlot *self)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
    const gboolean follows = viewport && gtk_viewport_get_scroll_to_focus(GTK_VIEWPORT(viewport));

    if (follows)
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(viewport), FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (follows)
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(viewport), TRUE);
}

static void released(GrPlot *self, int n_presses, double x, double y)
{
    const GrScene *scene = gr_plot_scene(self);
    if (!scene)
        return;

    const GrLegendEntry *entry = gr_scene_entry_at(scene, (GrPoint){x, y});
    const GrHit hit = gr_scene_hit(scene, (GrPoint){x, y});
    take_focus(self);
    gr_plot_set_cursor(self, hit);
    if (entry)
        gr_plot_toggle(self, entry->series);
    else if (n_presses == 2)
        gr_plot_reset_zoom(self);
    else
        gr_plot_pick(self, hit);
}

static gboolean scrolled(GrPlot *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    if (!(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller)) &
          GDK_CONTROL_MASK))
        return FALSE;

    const gboolean wheel =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    return gr_plot_move(self, frame_at(self, self->pointer), self->pointer,
                        pow(GR_PLOT_ZOOM_STEP, wheel ? -dy : -dy / 20), (GrPoint){0, 0});
}

static void drag_began(GrPlot *self)
{
    self->dragged = (GrPoint){0, 0};
}

static void dragged(GrPlot *self, double dx, double dy, GtkGestureDrag *gesture)
{
    GrPoint start;
    if (!gr_view_is_zoomed(&self->view) || (self->dragged.x == 0 && hypot(dx, dy) < 4))
        return;

    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    if (gr_plot_move(self, frame_at(self, start), start, 1,
                     (GrPoint){dx - self->dragged.x, dy - self->dragged.y}))
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    self->dragged = (GrPoint){dx, dy};
    self->cursor.shown = FALSE;
}

static void pinch_began(GrPlot *self)
{
    self->pinched = 1;
}

static void pinched(GrPlot *self, double scale, GtkGesture *gesture)
{
    GrPoint centre;
    if (gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y) &&
        gr_plot_move(self, frame_at(self, centre), centre, scale / self->pinched, (GrPoint){0, 0}))
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    self->pinched = scale;
}

void gr_plot_bind_input(GtkWidgetClass *widget_class)
{
    gtk_widget_class_bind_template_callback(widget_class, gr_plot_reset_zoom);
    gtk_widget_class_bind_template_callback(widget_class, pointer_moved);
    gtk_widget_class_bind_template_callback(widget_class, cursor_left);
    gtk_widget_class_bind_template_callback(widget_class, released);
    gtk_widget_class_bind_template_callback(widget_class, scrolled);
    gtk_widget_class_bind_template_callback(widget_class, drag_began);
    gtk_widget_class_bind_template_callback(widget_class, dragged);
    gtk_widget_class_bind_template_callback(widget_class, pinch_began);
    gtk_widget_class_bind_template_callback(widget_class, pinched);
}
