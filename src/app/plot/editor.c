#include "app/plot/editor.h"

#include "config.h"
#include "figure/edit.h"
#include "figure/style.h"
#include "figure/ticks.h"

#include <glib/gi18n.h>

#define MOST_OF_A_KIND 60

struct _GrEditor {
    GtkBox parent;
    GtkListBox *general, *axes, *series, *names;
    GrFigure *figure; /* unedited */
    GArray *targets;  /* of GrTarget; each control is given its own */
};

G_DEFINE_FINAL_TYPE(GrEditor, gr_editor, GTK_TYPE_BOX)

static guint edited_signal;

/* A control's name is the field that it edits. */
static void edit(gpointer control, const GrTarget *target, GrValue value)
{
    GtkWidget *editor = gtk_widget_get_ancestor(control, GR_TYPE_EDITOR);
    if (editor)
        g_signal_emit(editor, edited_signal, 0, target->key, gtk_widget_get_name(control), &value);
}

static void on_text_changed(GtkEditable *entry, const GrTarget *target)
{
    g_autofree char *original = gr_text_to_typed(target->text);
    g_autofree char *text = gr_text_from_typed(gtk_editable_get_text(entry));

    edit(entry, target,
         g_str_equal(gtk_editable_get_text(entry), original) ? GR_NO_VALUE : GR_TEXT(text));
}

/* NAN if it is no number, or on a time axis no date. */
static double parse_limit(const char *text, GrAxisScale scale)
{
    g_autoptr(GString) plain = g_string_new(text);
    char *end = NULL;

    if (scale == GR_SCALE_TIME) {
        g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
        g_string_append(plain, !strchr(text, ':')                        ? " 00:00:00"
                               : strchr(text, ':') == strrchr(text, ':') ? ":00"
                                                                         : "");
        g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(plain->str, utc);
        return time ? (double)g_date_time_to_unix(time) : NAN;
    }
    g_string_replace(plain, "−", "-", 0);
    g_string_replace(plain, ",", ".", 0);
    g_string_replace(plain, "%", "", scale == GR_SCALE_PERCENT);
    const double number = g_ascii_strtod(plain->str, &end);
    return *end || end == plain->str ? NAN : scale == GR_SCALE_PERCENT ? number / 100 : number;
}

static char *limit_text(GrValue limit, GrAxisScale scale)
{
    char *time = limit.type && scale == GR_SCALE_TIME ? gr_time_format(limit.real) : NULL;
    if (time || !limit.type)
        return time ? time : g_strdup("");
    return g_strdup(
        gr_text_number(scale == GR_SCALE_PERCENT ? 100 * limit.real : limit.real, 14).text);
}

static void on_limit_changed(GtkWidget *entry, const GrTarget *target)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    const double limit = parse_limit(text, target->axis->scale);

    if (*text && !isfinite(limit))
        gtk_widget_add_css_class(entry, "error");
    else
        gtk_widget_remove_css_class(entry, "error");
    edit(entry, target, isfinite(limit) ? GR_REAL(limit) : GR_NO_VALUE);
}

static void on_log_switched(GtkSwitch *toggle, GParamSpec *property, const GrTarget *target)
{
    const gboolean on = gtk_switch_get_active(toggle);
    edit(toggle, target,
         on == (target->axis->scale == GR_SCALE_LOG) ? GR_NO_VALUE : GR_INTEGER(on));
}

static void on_shown_toggled(GtkCheckButton *button, const GrTarget *target)
{
    edit(button, target, gtk_check_button_get_active(button) ? GR_NO_VALUE : GR_INTEGER(TRUE));
}

static void on_colour_set(GtkColorChooser *button, const GrTarget *target)
{
    GdkRGBA colour;
    gtk_color_chooser_get_rgba(button, &colour);

    g_autofree char *text =
        g_strdup_printf("#%02lx%02lx%02lx", lroundf(255 * colour.red), lroundf(255 * colour.green),
                        lroundf(255 * colour.blue));
    edit(button, target, GR_TEXT(text));
}

static void on_legend_placed(AdwComboRow *row, GParamSpec *property, const GrTarget *target)
{
    edit(row, target, GR_INTEGER((int)adw_combo_row_get_selected(row)));
}

/* What the controls of one target are made from. */
typedef struct {
    GtkBuilder *builder;
    const GrTarget *target;
    const GrRecord *edits;
} Rows;

/* Only the objects named are built. */
static gpointer build(Rows rows, const char *id)
{
    gtk_builder_add_objects_from_resource(rows.builder, GR_RESOURCE_PATH "/plot/editor-rows.ui",
                                          (const char *[]){id, NULL}, NULL);
    return gtk_builder_get_object(rows.builder, id);
}

static GrValue stored(Rows rows, const char *field, GrValueType type)
{
    return gr_edits_get(rows.edits, rows.target->key, field, type);
}

/* Gives a control its present value, and only then listens to it. */
#define BIND(rows, id, property, value, signal, handler)                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        GObject *control = gtk_builder_get_object((rows).builder, id);                             \
        g_object_set(control, property, value, NULL);                                              \
        g_signal_connect(control, signal, G_CALLBACK(handler), (gpointer)(rows).target);           \
    }                                                                                              \
    G_STMT_END

static void bind_text(Rows rows, const char *id)
{
    const GrValue edited = stored(rows, "text", GR_VALUE_TEXT);
    g_autofree char *typed = gr_text_to_typed(edited.type ? edited.text : rows.target->text);

    BIND(rows, id, "text", typed, "changed", on_text_changed);
}

static GtkWidget *text_row(Rows rows, const char *title)
{
    GtkWidget *row = build(rows, "text");

    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), title);
    bind_text(rows, "text");
    return row;
}

static gboolean escape_markup(GBinding *binding, const GValue *text, GValue *markup,
                              gpointer unused)
{
    g_value_take_string(markup, g_markup_escape_text(g_value_get_string(text), -1));
    return TRUE;
}

static GtkWidget *axis_row(Rows rows)
{
    static const char *const ends[] = {"min", "max"};
    const GrAxisScale scale = rows.target->axis->scale;
    const char *title =
        rows.target->kind == GR_TARGET_X ? _("Horizontal axis") : _("Vertical axis");
    if (scale == GR_SCALE_CATEGORY)
        return text_row(rows, title);

    GtkWidget *row = build(rows, "axis");
    const GrValue logarithmic = stored(rows, "log", GR_VALUE_INTEGER);

    g_object_set(row, "title", title, NULL);
    g_object_bind_property_full(gtk_builder_get_object(rows.builder, "axis_text"), "text", row,
                                "subtitle", G_BINDING_DEFAULT, escape_markup, NULL, NULL, NULL);
    g_object_set(gtk_builder_get_object(rows.builder, "log_row"), "visible", scale != GR_SCALE_TIME,
                 NULL);
    bind_text(rows, "axis_text");
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *text = limit_text(stored(rows, ends[i], GR_VALUE_REAL), scale);
        BIND(rows, ends[i], "text", text, "changed", on_limit_changed);
    }
    BIND(rows, "log", "active", logarithmic.type ? logarithmic.integer != 0 : scale == GR_SCALE_LOG,
         "notify::active", on_log_switched);
    return row;
}

/* What tells the series that have no name apart. */
static const char *kind_name(GrLayerKind kind)
{
    switch (kind) {
    case GR_LAYER_POINTS:
    case GR_LAYER_RINGS:
        return _("Points");
    case GR_LAYER_BARS:
    case GR_LAYER_ROWS:
        return _("Bars");
    case GR_LAYER_BAND:
    case GR_LAYER_SPAN_X:
    case GR_LAYER_SPAN_Y:
        return _("Shading");
    default:
        return C_("in a figure", "Line");
    }
}

static void describe(Rows rows, const char *id, const char *series)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_builder_get_object(rows.builder, id)),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, series, -1);
}

static GtkWidget *series_row(Rows rows)
{
    GrLayer layer = *rows.target->layer;
    if (layer.kind == GR_LAYER_HEAT)
        return text_row(rows, _("Colour bar"));

    layer.colour = stored(rows, "colour", GR_VALUE_TEXT).text;
    const GrColour colour = gr_style_colour(&(GrStyle){.paper = {1, 1, 1}}, &layer);
    const GdkRGBA rgba = {colour.red, colour.green, colour.blue, 1};
    GtkWidget *row = build(rows, "series");

    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), kind_name(layer.kind));
    gtk_widget_set_tooltip_text(row,
                                _("Its name in the legend. Without one it is not listed there."));
    describe(rows, "shown", layer.label ? layer.label : kind_name(layer.kind));
    describe(rows, "colour", layer.label ? layer.label : kind_name(layer.kind));
    bind_text(rows, "series");
    BIND(rows, "shown", "active", !stored(rows, "hidden", GR_VALUE_INTEGER).integer, "toggled",
         on_shown_toggled);
    BIND(rows, "colour", "rgba", &rgba, "color-set", on_colour_set);
    return row;
}

static void add_rows(GrEditor *self, Rows rows, guint number)
{
    g_autofree char *panel = g_strdup_printf(_("Heading of panel %u"), number);
    g_autofree char *original = gr_text_to_typed(rows.target->text);
    const GrValue legend = stored(rows, "legend", GR_VALUE_INTEGER);

    switch (rows.target->kind) {
    case GR_TARGET_FIGURE:
        gtk_list_box_append(self->general,
                            text_row(rows, _("Title, in the window and the report")));
        gtk_list_box_append(self->general, build(rows, "legend"));
        BIND(rows, "legend", "selected", legend.type ? (guint)legend.integer : self->figure->legend,
             "notify::selected", on_legend_placed);
        break;
    case GR_TARGET_PANEL:
        gtk_list_box_append(self->general,
                            text_row(rows, self->figure->panels->len != 1 ? panel : _("Heading")));
        break;
    case GR_TARGET_X:
    case GR_TARGET_Y:
        gtk_list_box_append(self->axes, axis_row(rows));
        break;
    case GR_TARGET_SERIES:
        gtk_list_box_append(self->series, series_row(rows));
        break;
    case GR_TARGET_NAME:
        gtk_list_box_append(self->names, text_row(rows, original));
        break;
    }
}

static void clear(GrEditor *self)
{
    g_clear_pointer(&self->targets, g_array_unref);
    g_clear_pointer(&self->figure, gr_figure_unref);
}

void gr_editor_show(GrEditor *self, const GrFigure *figure, const GrRecord *edits)
{
    GtkListBox *lists[] = {self->general, self->axes, self->series, self->names};
    guint counts[GR_TARGET_NAME + 1] = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(lists[i], 0));)
            gtk_list_box_remove(lists[i], GTK_WIDGET(row));
    clear(self);
    self->figure = gr_figure_edit(figure, NULL);
    self->targets = gr_figure_targets(self->figure);

    for (guint i = 0; i < self->targets->len; i++) {
        const GrTarget *target = &g_array_index(self->targets, GrTarget, i);
        g_autoptr(GtkBuilder) builder = gtk_builder_new();
        if (++counts[target->kind] <= MOST_OF_A_KIND)
            add_rows(self, (Rows){builder, target, edits}, counts[target->kind]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        gtk_widget_set_visible(
            gtk_widget_get_ancestor(GTK_WIDGET(lists[i]), ADW_TYPE_PREFERENCES_GROUP),
            gtk_list_box_get_row_at_index(lists[i], 0) != NULL);
}

static void finalize(GObject *object)
{
    clear(GR_EDITOR(object));
    G_OBJECT_CLASS(gr_editor_parent_class)->finalize(object);
}

static void gr_editor_class_init(GrEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    edited_signal = g_signal_new("edited", GR_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/plot/editor.ui");
    gtk_widget_class_bind_template_child(widget_class, GrEditor, general);
    gtk_widget_class_bind_template_child(widget_class, GrEditor, axes);
    gtk_widget_class_bind_template_child(widget_class, GrEditor, series);
    gtk_widget_class_bind_template_child(widget_class, GrEditor, names);
}

static void gr_editor_init(GrEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
