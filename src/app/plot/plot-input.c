/* The pointer and the keyboard on a plot. Plain scrolling is left to the page around it. */
#include "app/plot/plot-private.h"

#define ZOOM_STEP 1.25

static const GrFrame *frame_at(GrPlot *self, GrPoint point)
{
    const GrScene *scene = gr_plot_scene(self);
    return scene ? gr_scene_frame_at(scene, point) : NULL;
}

static gboolean move(GrPlot *self, const GrFrame *frame, GrPoint about, double magnification,
                     GrPoint shift)
{
    if (!frame || frame->radar)
        return FALSE;
    gr_view_move(&self->view, self->scene, frame, about, magnification, shift);
    gr_plot_view_changed(self);
    return TRUE;
}

static void reset_zoom(GrPlot *self)
{
    if (gtk_widget_has_focus(self->reset))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    g_array_set_size(self->view.zooms, 0);
    gr_plot_view_changed(self);
}

static void toggle(GrPlot *self, const GrLegendEntry *entry)
{
    gr_view_toggle(&self->view, entry->series);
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

static void released(GrPlot *self, int n_presses, double x, double y)
{
    const GrScene *scene = gr_plot_scene(self);
    if (!scene)
        return;

    const GrLegendEntry *entry = gr_scene_entry_at(scene, (GrPoint){x, y});
    const GrHit hit = gr_scene_hit(scene, (GrPoint){x, y});
    gr_plot_set_cursor(self, hit);
    if (entry)
        toggle(self, entry);
    else if (n_presses == 2)
        reset_zoom(self);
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
    return move(self, frame_at(self, self->pointer), self->pointer,
                pow(ZOOM_STEP, wheel ? -dy : -dy / 20), (GrPoint){0, 0});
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
    if (move(self, frame_at(self, start), start, 1,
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
        move(self, frame_at(self, centre), centre, scale / self->pinched, (GrPoint){0, 0}))
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    self->pinched = scale;
}

static GrPoint arrow_of(guint key)
{
    return (GrPoint){(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                     (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
}

static void step(GrPlot *self, GrHit hit, GrPoint arrow)
{
    hit = hit.layer && arrow.x != 0 ? gr_hit_step_point(hit, (int)arrow.x)
                                    : gr_hit_step_layer(self->scene, hit, arrow.y < 0 ? -1 : 1);
    gr_plot_set_cursor(self, hit);
    if (hit.layer) {
        g_autofree char *values = gr_hit_describe(hit);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       values, -1);
    }
}

static gboolean key_pressed(GrPlot *self, guint key, guint code, GdkModifierType modifiers)
{
    const GrScene *scene = gr_plot_scene(self);
    if (!scene || scene->frames->len == 0 || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
        gtk_widget_has_focus(self->reset))
        return FALSE;

    const GrHit hit = gr_plot_cursor(self);
    const GrFrame *frame = hit.layer ? hit.frame : &g_array_index(scene->frames, GrFrame, 0);
    const GrPoint place =
        hit.layer ? gr_box_clamp(frame->box, gr_hit_place(hit)) : (GrPoint){NAN, NAN};
    const GrPoint about = isfinite(place.x + place.y) ? place : gr_box_centre(frame->box);
    const GrPoint arrow = arrow_of(key);
    const gunichar letter = gdk_keyval_to_unicode(key);
    const double stride = -3 * scene->style.em;

    if ((arrow.x != 0 || arrow.y != 0) && modifiers & GDK_SHIFT_MASK)
        move(self, frame, about, 1, (GrPoint){stride * arrow.x, stride * arrow.y});
    else if (arrow.x != 0 || arrow.y != 0)
        step(self, hit, arrow);
    else if (letter == '+' || letter == '=' || letter == '-')
        move(self, frame, about, letter == '-' ? 1 / ZOOM_STEP : ZOOM_STEP, (GrPoint){0, 0});
    else if (letter == '0')
        reset_zoom(self);
    else if (letter >= '1' && letter <= '9' && letter - '1' < scene->entries->len)
        toggle(self, &g_array_index(scene->entries, GrLegendEntry, letter - '1'));
    else if (hit.layer && (letter == '\r' || letter == ' '))
        gr_plot_pick(self, hit);
    else
        return FALSE;
    return TRUE;
}

void gr_plot_bind_input(GtkWidgetClass *widget_class)
{
    gtk_widget_class_bind_template_callback(widget_class, reset_zoom);
    gtk_widget_class_bind_template_callback(widget_class, pointer_moved);
    gtk_widget_class_bind_template_callback(widget_class, cursor_left);
    gtk_widget_class_bind_template_callback(widget_class, released);
    gtk_widget_class_bind_template_callback(widget_class, scrolled);
    gtk_widget_class_bind_template_callback(widget_class, drag_began);
    gtk_widget_class_bind_template_callback(widget_class, dragged);
    gtk_widget_class_bind_template_callback(widget_class, pinch_began);
    gtk_widget_class_bind_template_callback(widget_class, pinched);
    gtk_widget_class_bind_template_callback(widget_class, key_pressed);
}
