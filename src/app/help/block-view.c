#include "app/help/block-view.h"

#include "app/help/manual.h"

#define INDENT 28

/* A cell wraps to no fewer characters; its table scrolls instead. */
#define NARROWEST_CELL 12

static gboolean on_link(GtkWidget *label, const char *link, gpointer unused)
{
    return !g_uri_peek_scheme(link) && gtk_widget_activate_action(label, "help.follow", "s", link);
}

static void mark_range(PangoAttrList *marks, PangoAttribute *mark, int start, int end)
{
    mark->start_index = start;
    mark->end_index = end;
    pango_attr_list_insert(marks, mark);
}

static void mark_words(GtkLabel *label, const char *sought)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(sought, NULL, NULL);
    g_autofree char *choices = g_strjoinv("|", words); /* only letters and digits */
    /* At the start of a word; a single letter must be all of it. */
    g_autofree char *pattern = g_strdup_printf("\\b(%s)((?<=\\w\\w)|\\b)", choices);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(PangoAttrList) marks = pango_attr_list_new();
    g_autoptr(GMatchInfo) match = NULL;
    int start, end;

    g_regex_match(regex, gtk_label_get_text(label), G_REGEX_MATCH_NOTEMPTY, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        /* Half-clear yellow suits both light and dark. */
        mark_range(marks, pango_attr_background_new(0xf6f6, 0xd3d3, 0x2d2d), start, end);
        mark_range(marks, pango_attr_background_alpha_new(0x6000), start, end);
    }
    gtk_label_set_attributes(label, marks);
}

static GtkWidget *label_new(const char *markup, const char *sought, GtkAccessibleRole role)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "accessible-role", role, "selectable", TRUE, "wrap", TRUE,
                     "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);

    gtk_label_set_markup(GTK_LABEL(label), markup);
    if (*sought)
        mark_words(GTK_LABEL(label), sought);
    g_signal_connect(label, "activate-link", G_CALLBACK(on_link), NULL);
    return label;
}

static GtkSizeRequestMode height_for_width(GtkWidget *bin)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void fill_with_child(GtkWidget *bin, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, -1, NULL);
}

static GtkWidget *bin_new(GtkWidget *child, GtkCustomMeasureFunc measure)
{
    GtkWidget *bin = g_object_new(ADW_TYPE_BIN, "child", child, NULL);

    gtk_widget_set_layout_manager(
        bin, gtk_custom_layout_new(height_for_width, measure, fill_with_child));
    return bin;
}

static void measure_inner(GtkWidget *bin, GtkOrientation orientation, int for_size, int *least,
                          int *natural, int *least_baseline, int *natural_baseline)
{
    *least = *natural = 0;
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        gtk_widget_measure(gtk_widget_get_first_child(bin), orientation, -1, least, natural, NULL,
                           NULL);
}

static void measure_outer(GtkWidget *bin, GtkOrientation orientation, int width, int *least,
                          int *natural, int *least_baseline, int *natural_baseline)
{
    GtkWidget *scroller = gtk_widget_get_first_child(bin);
    GtkWidget *viewport = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));
    GtkWidget *content = gtk_widget_get_first_child(gtk_viewport_get_child(GTK_VIEWPORT(viewport)));
    int least_width, height;

    gtk_widget_measure(scroller, orientation, -1, least, natural, NULL, NULL);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        return;
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(content, orientation, MAX(width, least_width), NULL, &height, NULL, NULL);
    *least = *natural = MAX(*least, height);
}

/* Otherwise the page would stop scrolling whenever the pointer met a table. */
static void ignore_vertical_wheel(GtkWidget *scroller)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(scroller);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            g_object_set(controller, "flags", GTK_EVENT_CONTROLLER_SCROLL_HORIZONTAL, NULL);
    }
}

/* A box in which what is too wide scrolls. A scrolled window would be as high as its content is
 * when narrowest, so an inner bin hides the height from it, and an outer one asks for it. */
static GtkWidget *sideways_new(GtkWidget *content, const char *style)
{
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, "focusable",
                     FALSE, "child", bin_new(content, measure_inner), NULL);
    GtkWidget *box = bin_new(scroller, measure_outer);

    g_object_set(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller)), "scroll-to-focus",
                 TRUE, NULL);
    ignore_vertical_wheel(scroller);
    gtk_widget_set_overflow(box, GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(box, style);
    return box;
}

static GtkWidget *table_new(const GrBlock *block, const char *sought)
{
    GtkWidget *grid = gtk_grid_new();

    for (guint i = 0; i < block->cells->len; i++) {
        const guint row = i / block->n_columns, column = i % block->n_columns;
        GtkWidget *cell = label_new(block->cells->pdata[i], sought, GTK_ACCESSIBLE_ROLE_LABEL);
        const glong length = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(cell)), -1);

        g_object_set(cell, "wrap", length > NARROWEST_CELL, "wrap-mode", PANGO_WRAP_WORD,
                     "width-chars", length > 2L * NARROWEST_CELL ? NARROWEST_CELL : -1, "hexpand",
                     TRUE, "focusable", length > 0, NULL);
        if (row == 0)
            gtk_widget_add_css_class(cell, "column-heading");
        gtk_grid_attach(GTK_GRID(grid), cell, (int)column, (int)row, 1, 1);
    }
    return sideways_new(grid, "table");
}

static GtkWidget *picture_new(const GrBlock *block)
{
    g_autofree char *path = g_strconcat(GR_HELP_PATH, block->links->pdata[0], NULL);
    g_autoptr(GdkTexture) texture = gdk_texture_new_from_resource(path);
    const int width = gdk_texture_get_width(texture);
    GtkWidget *picture = g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "alternative-text",
                                      block->text->str, NULL);

    /* It shrinks to fit, and never grows. */
    return g_object_new(ADW_TYPE_CLAMP, "child", picture, "maximum-size", width,
                        "tightening-threshold", width, NULL);
}

static GtkWidget *content_new(const GrBlock *block, const char *sought)
{
    if (block->kind == GR_BLOCK_TABLE)
        return table_new(block, sought);
    if (block->kind == GR_BLOCK_PICTURE)
        return picture_new(block);

    const gboolean is_heading = block->kind == GR_BLOCK_HEADING;
    GtkWidget *label =
        label_new(block->markup->str, sought,
                  is_heading ? GTK_ACCESSIBLE_ROLE_HEADING : GTK_ACCESSIBLE_ROLE_LABEL);
    if (block->kind == GR_BLOCK_CODE) {
        gtk_label_set_wrap(GTK_LABEL(label), FALSE);
        return sideways_new(label, "code");
    }
    if (is_heading) {
        static const char *const styles[] = {"title-1", "title-3", "heading"};
        gtk_widget_add_css_class(label, styles[MIN(block->level, G_N_ELEMENTS(styles)) - 1]);
    } else {
        gtk_widget_add_css_class(label, block->quoted ? "quote" : "paragraph");
    }
    return label;
}

GtkWidget *gr_block_view_new(const GrBlock *block, const char *sought)
{
    GtkWidget *content = content_new(block, sought);

    gtk_widget_set_margin_start(content, block->bullet ? 0 : INDENT * (int)block->depth);
    if (!block->bullet)
        return content;

    GtkWidget *item = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *bullet =
        g_object_new(GTK_TYPE_LABEL, "label", block->bullet, "xalign", 1.0, "yalign", 0.0,
                     "width-request", INDENT * (int)block->depth, NULL);
    gtk_widget_add_css_class(bullet, "bullet");
    gtk_widget_add_css_class(item, "item");
    gtk_widget_set_hexpand(content, TRUE);
    gtk_box_append(GTK_BOX(item), bullet);
    gtk_box_append(GTK_BOX(item), content);
    return item;
}
