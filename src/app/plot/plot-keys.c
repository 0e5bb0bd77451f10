/* The keyboard on a plot, and what screen readers are told of it. They speak a change in the
 * description of what has the focus, so each key leaves its outcome there. */
#include "app/plot/plot-private.h"

#include <glib/gi18n.h>

static void say(GrPlot *self, const char *text)
{
    if (g_strcmp0(text, self->spoken) == 0)
        return;
    g_free(self->spoken);
    self->spoken = g_strdup(text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

void gr_plot_describe(GrPlot *self)
{
    g_autofree char *shows = self->figure ? gr_figure_describe(self->figure) : NULL;
    g_autofree char *text =
        g_strjoin("\n", shows, _("The arrow keys read its points, and plus and minus zoom."), NULL);

    say(self, text);
}

static void focus_left(GrPlot *self)
{
    gr_plot_set_cursor(self, (GrHit){0});
    gr_plot_describe(self);
}

/* A figure of many panels is taller than the window. */
static void scroll_to(GrPlot *self, GrBox box)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
    double x, top;

    if (!viewport ||
        !gtk_widget_translate_coordinates(
            GTK_WIDGET(self), gtk_viewport_get_child(GTK_VIEWPORT(viewport)), 0, box.top, &x, &top))
        return;

    /* Setting the value also ends the glide that a change of focus began. */
    GtkAdjustment *down = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    gtk_adjustment_clamp_page(down, top, top + gr_box_height(box));
    gtk_adjustment_set_value(down, gtk_adjustment_get_value(down));
}

static void go_to(GrPlot *self, GrHit hit)
{
    const gboolean new_panel = hit.frame != gr_plot_cursor(self).frame;

    gr_plot_set_cursor(self, hit);
    if (!hit.layer)
        return;

    const GrPoint place = gr_box_clamp(hit.frame->box, gr_hit_place(hit));
    g_autofree char *title = gr_figure_plain_text(new_panel ? hit.frame->panel->title : NULL);
    g_autofree char *values = gr_hit_describe(hit);
    g_autofree char *text = g_strconcat(title, *title ? "\n" : "", values, NULL);
    say(self, text);
    scroll_to(self, gr_box_grow((GrBox){place.x, place.y, place.x, place.y}, 6 * self->style.em));
}

static const GrFrame *current_frame(GrPlot *self)
{
    const GrHit hit = gr_plot_cursor(self);
    return hit.layer ? hit.frame : &g_array_index(gr_plot_scene(self)->frames, GrFrame, 0);
}

static void say_ranges(GrPlot *self)
{
    g_autofree char *ranges = gr_frame_describe(current_frame(self));
    say(self, ranges);
}

/* About the point whose values are shown, or else the middle of the first panel. */
static void move(GrPlot *self, double magnification, GrPoint direction)
{
    const GrHit hit = gr_plot_cursor(self);
    const GrFrame *frame = current_frame(self);
    const GrPoint place =
        hit.layer ? gr_box_clamp(frame->box, gr_hit_place(hit)) : (GrPoint){NAN, NAN};
    const double stride = -3 * self->style.em;

    if (gr_plot_move(self, frame, isfinite(place.x + place.y) ? place : gr_box_centre(frame->box),
                     magnification, (GrPoint){stride * direction.x, stride * direction.y}))
        say_ranges(self);
}

static void toggle(GrPlot *self, const GrLayer *series)
{
    g_autofree char *name = gr_figure_plain_text(series->label);

    gr_plot_toggle(self, series);
    g_autofree char *text =
        g_strdup_printf(g_hash_table_contains(self->view.hidden, series->id) ? _("%s is hidden.")
                                                                             : _("%s is shown."),
                        name);
    say(self, text);
}

/* Only a series in the legend, where it can be seen to be hidden. */
static void hide(GrPlot *self, const GrLayer *layer)
{
    const GArray *entries = self->scene->entries;

    for (guint i = 0; i < entries->len; i++) {
        const GrLayer *series = g_array_index(entries, GrLegendEntry, i).series;
        if (g_str_equal(series->id, layer->id)) {
            toggle(self, series);
            return;
        }
    }
}

static void show_all(GrPlot *self)
{
    g_hash_table_remove_all(self->view.hidden);
    self->cursor.shown = FALSE;
    gr_plot_view_changed(self);
    say(self, _("Every series is shown."));
}

/* The keypad's keys are in the same order. */
static guint off_the_keypad(guint key)
{
    if (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_End)
        return key - GDK_KEY_KP_Home + GDK_KEY_Home;
    return key == GDK_KEY_KP_Enter ? GDK_KEY_Return : key;
}

static gboolean walk(GrPlot *self, guint key, gboolean shifted)
{
    const GrPoint arrow = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                           (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    const int end = (key == GDK_KEY_End) - (key == GDK_KEY_Home);
    const GrHit hit = gr_plot_cursor(self);

    if (arrow.x == 0 && arrow.y == 0 && (end == 0 || !hit.layer))
        return FALSE;
    if (end != 0)
        go_to(self, gr_hit_step_to_end(hit, end));
    else if (shifted)
        move(self, 1, arrow);
    else if (hit.layer && arrow.x != 0)
        go_to(self, gr_hit_step_point(hit, (int)arrow.x));
    else
        go_to(self, gr_hit_step_layer(self->scene, hit, arrow.y < 0 ? -1 : 1));
    return TRUE;
}

static gboolean obey(GrPlot *self, gunichar letter)
{
    const GArray *entries = self->scene->entries;
    const GrHit hit = gr_plot_cursor(self);

    if (letter == '+' || letter == '=' || letter == '-') {
        move(self, letter == '-' ? 1 / GR_PLOT_ZOOM_STEP : GR_PLOT_ZOOM_STEP, (GrPoint){0, 0});
    } else if (letter == '0') {
        gr_plot_reset_zoom(self);
        say_ranges(self);
    } else if (letter >= '1' && letter <= '9' && letter - '1' < entries->len) {
        toggle(self, g_array_index(entries, GrLegendEntry, letter - '1').series);
    } else if (letter == 'a') {
        show_all(self);
    } else if (hit.layer && letter == 'h') {
        hide(self, hit.layer);
    } else if (hit.layer && (letter == '\r' || letter == ' ')) {
        gr_plot_pick(self, hit);
    } else if (hit.layer && letter == '\033') {
        focus_left(self);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean key_pressed(GrPlot *self, guint key, guint code, GdkModifierType modifiers)
{
    const GrScene *scene = gr_plot_scene(self);
    if (!scene || scene->frames->len == 0 || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
        gtk_widget_has_focus(self->reset))
        return FALSE;

    key = off_the_keypad(key);
    return walk(self, key, (modifiers & GDK_SHIFT_MASK) != 0) ||
           obey(self, g_unichar_tolower(gdk_keyval_to_unicode(key)));
}

void gr_plot_bind_keys(GtkWidgetClass *widget_class)
{
    gtk_widget_class_bind_template_callback(widget_class, focus_left);
    gtk_widget_class_bind_template_callback(widget_class, key_pressed);
}
