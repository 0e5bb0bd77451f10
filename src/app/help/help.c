#include "app/help/help.h"

#include "app/help/block-view.h"
#include "app/help/manual.h"

/* Room above a block that is scrolled to, and how far an arrow key scrolls. */
#define HEADROOM 6
#define ARROW_STEP 48

typedef struct {
    GrPlace place;
    double scrolled; /* negative until it is left */
} Visit;

struct _GrHelp {
    AdwWindow parent_instance;
    AdwWindowTitle *title;
    AdwFlap *flap;
    GtkEditable *search;
    GtkListBox *list;
    GtkScrolledWindow *scroller;
    AdwClamp *clamp;

    GPtrArray *manual;
    GArray *listed;      /* a GrPlace for each row of the list */
    GArray *history;     /* Visits, ending with the one in view */
    GtkWidget *bookmark; /* just above the block that was asked for */
    guint scroll_tick;
};

G_DEFINE_FINAL_TYPE(GrHelp, gr_help, ADW_TYPE_WINDOW)

static Visit *current_visit(GrHelp *self)
{
    return &g_array_index(self->history, Visit, self->history->len - 1);
}

static GrPlace row_place(GrHelp *self, GtkListBoxRow *row)
{
    return g_array_index(self->listed, GrPlace, gtk_list_box_row_get_index(row));
}

static gboolean is_searching(GrHelp *self)
{
    return *gtk_editable_get_text(self->search) != '\0';
}

static void select_current_row(GrHelp *self)
{
    const GrPlace here = current_visit(self)->place;
    GtkListBoxRow *row = NULL;

    for (guint i = 0; i < self->listed->len; i++) {
        const GrPlace place = g_array_index(self->listed, GrPlace, i);
        if (place.topic == here.topic && (place.block == here.block || !is_searching(self)))
            row = gtk_list_box_get_row_at_index(self->list, (int)i);
    }
    gtk_list_box_select_row(self->list, row);
}

/* Waits for the new page to be laid out. */
static gboolean on_scroll_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GrHelp *self = GR_HELP(widget);
    const Visit *visit = current_visit(self);
    graphene_rect_t bounds;

    if (gtk_widget_get_width(self->bookmark) == 0 ||
        !gtk_widget_compute_bounds(self->bookmark, GTK_WIDGET(self->clamp), &bounds))
        return G_SOURCE_CONTINUE;

    gtk_widget_grab_focus(self->bookmark);
    const double top = visit->place.block > 0 ? bounds.origin.y - HEADROOM : 0;
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                             visit->scrolled < 0 ? top : visit->scrolled);
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

/* Holds the focus, so that Tab goes on from the place; a label would select its text. */
static GtkWidget *bookmark_new(GrPlace place)
{
    GtkWidget *bookmark = g_object_new(ADW_TYPE_BIN, "focusable", TRUE, NULL);

    gtk_widget_add_css_class(bookmark, "bookmark");
    gtk_accessible_update_property(GTK_ACCESSIBLE(bookmark), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gr_place_heading(place), -1);
    return bookmark;
}

static GtkWidget *article_new(GrHelp *self, GrPlace place)
{
    GtkWidget *article = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    for (guint i = 0; i < place.topic->blocks->len; i++) {
        if (i == place.block)
            gtk_box_append(GTK_BOX(article), self->bookmark);
        gtk_box_append(GTK_BOX(article), gr_block_view_new(place.topic->blocks->pdata[i],
                                                           gtk_editable_get_text(self->search)));
    }
    gtk_widget_add_css_class(article, "article");
    return article;
}

static void show_current_visit(GrHelp *self)
{
    const GrPlace place = current_visit(self)->place;

    if (adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    self->bookmark = bookmark_new(place);
    adw_clamp_set_child(self->clamp, article_new(self, place));
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    if (!self->scroll_tick)
        self->scroll_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), on_scroll_tick, NULL, NULL);

    adw_window_title_set_subtitle(self->title, place.topic->title);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "help.back", self->history->len > 1);
    select_current_row(self);
}

static void go_to(GrHelp *self, GrPlace place)
{
    const Visit visit = {place, -1};

    if (self->history->len > 0) {
        Visit *left = current_visit(self);
        left->scrolled =
            gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(self->scroller));
        if (left->place.topic == place.topic && left->place.block == place.block)
            g_array_set_size(self->history, self->history->len - 1);
    }
    g_array_append_val(self->history, visit);
    show_current_visit(self);
}

static void on_follow(GtkWidget *widget, const char *action, GVariant *link)
{
    GrHelp *self = GR_HELP(widget);
    const GrPlace place = gr_manual_follow(self->manual, current_visit(self)->place.topic,
                                           g_variant_get_string(link, NULL));

    if (place.topic)
        go_to(self, place);
}

static void on_back(GtkWidget *widget, const char *action, GVariant *unused)
{
    GrHelp *self = GR_HELP(widget);

    g_array_set_size(self->history, self->history->len - 1);
    show_current_visit(self);
}

static void on_search(GtkWidget *widget, const char *action, GVariant *unused)
{
    adw_flap_set_reveal_flap(GR_HELP(widget)->flap, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(GR_HELP(widget)->search));
}

static GtkWidget *list_label_new(const char *text, const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 1, "css-classes",
                        (const char *[]){style, NULL}, NULL);
}

static void add_row(GrHelp *self, GrPlace place)
{
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", lines, NULL);
    const char *heading = gr_place_heading(place);

    gtk_box_append(GTK_BOX(lines), list_label_new(heading, NULL));
    if (heading != place.topic->title)
        gtk_box_append(GTK_BOX(lines), list_label_new(place.topic->title, "topic"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place.topic->title, -1);
    gtk_list_box_append(self->list, row);
}

static void update_header(GtkListBoxRow *row, GtkListBoxRow *before, gpointer self)
{
    const char *group = row_place(self, row).topic->group;
    const gboolean begins = before && row_place(self, before).topic->group != group;

    gtk_list_box_row_set_header(row, begins && !is_searching(self) ? list_label_new(group, "group")
                                                                   : NULL);
}

/* With the contents, or with what the search finds. */
static void fill_list(GrHelp *self)
{
    for (int i = (int)self->listed->len - 1; i >= 0; i--)
        gtk_list_box_remove(self->list, GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, i)));
    if (is_searching(self)) {
        g_array_unref(self->listed);
        self->listed = gr_manual_search(self->manual, gtk_editable_get_text(self->search));
    } else {
        g_array_set_size(self->listed, self->manual->len);
        for (guint i = 0; i < self->manual->len; i++)
            g_array_index(self->listed, GrPlace, i) = (GrPlace){self->manual->pdata[i]};
    }
    for (guint i = 0; i < self->listed->len; i++)
        add_row(self, g_array_index(self->listed, GrPlace, i));
}

static void on_search_changed(GrHelp *self)
{
    fill_list(self);
    select_current_row(self);
}

static void on_search_activated(GrHelp *self)
{
    fill_list(self); /* search-changed comes after a pause */
    if (self->listed->len > 0)
        go_to(self, g_array_index(self->listed, GrPlace, 0));
}

static void on_search_stopped(GrHelp *self)
{
    gtk_editable_set_text(self->search, "");
    gtk_widget_grab_focus(GTK_WIDGET(self->scroller));
}

static void on_row_activated(GrHelp *self, GtkListBoxRow *row)
{
    go_to(self, row_place(self, row));
}

/* Left to GTK, the arrows would move the focus from paragraph to paragraph. */
static gboolean on_key_pressed(GrHelp *self, guint key, guint code, GdkModifierType state)
{
    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(self->scroller);

    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) +
                                             (key == GDK_KEY_Up ? -ARROW_STEP : ARROW_STEP));
    return TRUE;
}

/* A label selects all its text when Tab reaches it, and Tab would then pass over its links. */
static void gr_help_move_focus(GtkWidget *widget, GtkDirectionType direction)
{
    GTK_WIDGET_CLASS(gr_help_parent_class)->move_focus(widget, direction);

    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));
    if (GTK_IS_LABEL(focus) && gtk_label_get_selection_bounds(GTK_LABEL(focus), NULL, NULL))
        gtk_label_select_region(GTK_LABEL(focus), 0, 0);
}

static void gr_help_finalize(GObject *object)
{
    GrHelp *self = GR_HELP(object);

    g_array_unref(self->history);
    g_array_unref(self->listed);
    g_ptr_array_unref(self->manual);
    G_OBJECT_CLASS(gr_help_parent_class)->finalize(object);
}

static void gr_help_class_init(GrHelpClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();

    gtk_css_provider_load_from_resource(style, GR_HELP_PATH "help.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

    G_OBJECT_CLASS(class)->finalize = gr_help_finalize;
    widget_class->move_focus = gr_help_move_focus;
    gtk_widget_class_set_template_from_resource(widget_class, GR_HELP_PATH "help.ui");
    gtk_widget_class_bind_template_child(widget_class, GrHelp, title);
    gtk_widget_class_bind_template_child(widget_class, GrHelp, flap);
    gtk_widget_class_bind_template_child(widget_class, GrHelp, search);
    gtk_widget_class_bind_template_child(widget_class, GrHelp, list);
    gtk_widget_class_bind_template_child(widget_class, GrHelp, scroller);
    gtk_widget_class_bind_template_child(widget_class, GrHelp, clamp);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);

    gtk_widget_class_install_action(widget_class, "help.follow", "s", on_follow);
    gtk_widget_class_install_action(widget_class, "help.back", NULL, on_back);
    gtk_widget_class_install_action(widget_class, "help.search", NULL, on_search);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void gr_help_init(GrHelp *self)
{
    /* In a group of its own, it can be read beside a modal dialog. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->manual = gr_manual_load();
    self->listed = g_array_new(FALSE, FALSE, sizeof(GrPlace));
    self->history = g_array_new(FALSE, FALSE, sizeof(Visit));
    gtk_list_box_set_header_func(self->list, update_header, self, NULL);
    fill_list(self);
}

void gr_help_show(GtkWindow *parent, const char *page)
{
    static GrHelp *help;

    if (!help) {
        GdkDisplay *display =
            parent ? gtk_widget_get_display(GTK_WIDGET(parent)) : gdk_display_get_default();
        help = g_object_new(GR_TYPE_HELP, "display", display, NULL);
        g_object_add_weak_pointer(G_OBJECT(help), (gpointer *)&help);
    }
    gtk_editable_set_text(help->search, "");
    go_to(help, gr_manual_follow(help->manual, NULL, gr_manual_link_for_page(page)));
    gtk_window_present(GTK_WINDOW(help));
}
