#include "app/data/raw-text.h"

#define MOST_LINES 200
#define LINES_IN_SIGHT 8
#define MOST_LETTERS 300

static void create_tags(GtkTextBuffer *buffer)
{
    /* These suit both light and dark. */
    const GdkRGBA grey = {0.52F, 0.52F, 0.52F, 1}, amber = {0.96F, 0.76F, 0.07F, 0.28F};

    gtk_text_buffer_create_tag(buffer, "faint", "foreground-rgba", &grey, NULL);
    gtk_text_buffer_create_tag(buffer, "skipped", "foreground-rgba", &grey, "strikethrough", TRUE,
                               NULL);
    gtk_text_buffer_create_tag(buffer, "header", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(buffer, "unread", "background-rgba", &amber, NULL);
}

/* The list's first column holds lines, in order. */
static void tag_listed(const char **tags, const GrTable *list, const char *tag)
{
    for (guint row = 0; list && row < list->n_rows && list->columns[0]->values[row] <= MOST_LINES;
         row++)
        tags[(guint)list->columns[0]->values[row]] = tag;
}

static void tag_lines(const char **tags, const GrImport *import)
{
    const int first = gr_record_get(import->found, "first-line").integer;

    if (first <= MOST_LINES && g_str_equal(gr_record_get(import->found, "header").text, "yes"))
        tags[first] = "header";
    tag_listed(tags, import->skipped, "skipped");
    tag_listed(tags, import->unread, "unread");
}

/* With its tabs made visible. */
static char *displayed(const char *line)
{
    GString *text = g_string_new(NULL);

    for (guint n = 0; *line && n < MOST_LETTERS; n++, line = g_utf8_next_char(line)) {
        const gunichar letter = g_utf8_get_char(line);
        if (letter == '\t')
            g_string_append(text, " → ");
        else
            g_string_append_unichar(text, g_unichar_iscntrl(letter) ? 0xFFFD : letter);
    }
    return g_string_free(g_string_append(text, *line ? "…\n" : "\n"), FALSE);
}

/* Once the lines have been laid out. */
static gboolean scroll_to_cursor(gpointer view)
{
    if (gtk_widget_get_mapped(view))
        gtk_text_view_scroll_to_mark(
            view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0, TRUE, 1, 0);
    return G_SOURCE_REMOVE;
}

guint gr_raw_text_show(GtkTextView *view, const GrDocument *document)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    g_auto(GStrv) lines = gr_import_first_lines(document->parts[GR_PART_SOURCE],
                                                document->parts[GR_PART_RECIPE], MOST_LINES);
    const char *tags[MOST_LINES + 1] = {0};
    GtkTextIter end;
    guint n = 0;

    if (gtk_text_tag_table_get_size(gtk_text_buffer_get_tag_table(buffer)) == 0)
        create_tags(buffer);
    if (document->import)
        tag_lines(tags, document->import);

    gtk_text_buffer_set_text(buffer, "", 0);
    gtk_text_buffer_get_end_iter(buffer, &end);
    for (; lines[n]; n++) {
        g_autofree char *number = g_strdup_printf("\u200E%3u  ", n + 1);
        g_autofree char *text = displayed(lines[n]);
        gtk_text_buffer_insert_with_tags_by_name(buffer, &end, number, -1, "faint", NULL);
        gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text, -1, tags[n + 1], NULL);
    }

    /* A long preamble must not hide where the table starts. */
    const int first =
        document->import ? gr_record_get(document->import->found, "first-line").integer : 0;
    gtk_text_buffer_get_iter_at_line(buffer, &end, first > LINES_IN_SIGHT ? first - 3 : 0);
    gtk_text_buffer_place_cursor(buffer, &end);
    g_idle_add_full(G_PRIORITY_LOW, scroll_to_cursor, g_object_ref(view), g_object_unref);
    return n;
}
