#include "table/read/layout.h"

#include "base/error.h"
#include "base/source.h"
#include "table/read/cell.h"

#include <glib/gi18n.h>

/* The head has up to so many rows. Wide ones end it sooner. */
#define HEAD_ROWS 1000
#define HEAD_BYTES (128 << 10)
#define FEW_ROWS 12
#define FEW_ROWS_BYTES (4 << 20)

GrRows *gr_layout_head(GrStretch text, GrDialect dialect)
{
    GrRows *head = gr_rows_new(dialect);
    GrCursor cursor = gr_cursor_new(text, dialect);
    gsize size = 0;

    for (GrRow row; head->n < HEAD_ROWS && gr_cursor_next(&cursor, &row);) {
        if (row.text.end - row.text.start > GR_SOURCE_LONGEST_LINE ||
            (head->n >= 2 && size > (head->n < FEW_ROWS ? FEW_ROWS_BYTES : HEAD_BYTES)))
            break;
        if (gr_row_is_blank(&row, dialect) || gr_row_is_remark(&row, dialect))
            continue;
        size += row.text.end - row.text.start;
        if (gr_rows_width(head, gr_rows_add(head, &row)) == 0 && dialect.separator)
            gr_rows_drop_last(head);
    }
    return head;
}

guint gr_layout_usual_fields(const GrRows *head)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint usual = 1, most = 0;

    for (guint i = 0; i < head->n; i++) {
        gpointer n_fields = GUINT_TO_POINTER(head->at[i].n_fields);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, n_fields)) + 1;
        g_hash_table_insert(counts, n_fields, GUINT_TO_POINTER(count));
        if (head->at[i].n_fields > 1 && count >= most) {
            usual = head->at[i].n_fields;
            most = count;
        }
    }
    return usual;
}

/* Excel's `sep=;` */
static GrSeparator take_announced_separator(GrLayout *layout, GrAccount *account)
{
    GrCursor cursor = gr_cursor_new(layout->body, (GrDialect){0});
    GrRow row;

    if (!gr_cursor_next(&cursor, &row))
        return GR_SEPARATOR_AUTO;
    const char *at = row.text.start + (*row.text.start == '"');
    if (row.text.end - at < 5 || g_ascii_strncasecmp(at, "sep=", 4) != 0)
        return GR_SEPARATOR_AUTO;

    for (GrSeparator separator = GR_SEPARATOR_TAB; separator < GR_SEPARATOR_NONE; separator++) {
        if (gr_separator_letter(separator) == at[4]) {
            gr_account_skip(account, &row, GR_SKIP_TITLE);
            layout->body = cursor.rest;
            return separator;
        }
    }
    return GR_SEPARATOR_AUTO;
}

/* Single quotes, where they alone enclose cells. */
static char guess_quote(const GrLayout *layout)
{
    const gsize size = MIN(layout->body.end - layout->body.start, HEAD_BYTES);
    if (!memchr(layout->body.start, '\'', size))
        return '"';

    g_autoptr(GrRows) head =
        gr_layout_head(layout->body, (GrDialect){layout->dialect.separator, 0, 0});
    guint opened = 0, closed = 0;
    for (guint i = 0; i < head->n; i++) {
        for (guint column = 0; column < head->at[i].n_fields; column++) {
            const char *field = gr_rows_field(head, &head->at[i], column);
            if (*field == '"')
                return '"';
            opened += *field == '\'';
            closed += *field && field[1] && g_str_has_suffix(field, "'");
        }
    }
    return opened == closed && (opened >= 2 || layout->dialect.comment) ? '\'' : '"';
}

static gboolean is_markup(GrStretch text)
{
    while (text.start < text.end && g_ascii_isspace(*text.start))
        text.start++;

    g_autofree char *start = g_strndup(text.start, MIN(text.end - text.start, 64));
    return g_regex_match_simple(
        "^(<\\?xml|<!doctype|<html|\\[?\\s*\\{\\s*\"[^\"]*\"\\s*:|\\{\\\\rtf)", start,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void choose_dialect(GrLayout *layout, const GrRecipe *recipe, GrAccount *account)
{
    static const char quotes[] = {'"', '"', '\'', 0};

    layout->dialect.quote = quotes[recipe->quote];
    if (recipe->separator != GR_SEPARATOR_AUTO)
        layout->separator = recipe->separator;
    if (layout->separator == GR_SEPARATOR_AUTO)
        layout->separator = gr_separator_guess(layout->body, layout->dialect, account);
    layout->dialect.separator = gr_separator_letter(layout->separator);
    if (recipe->quote == GR_QUOTE_AUTO)
        layout->dialect.quote = guess_quote(layout);
}

static gboolean find(GrLayout *layout, const GrRecipe *recipe, GrAccount *account, GError **error)
{
    const GrStretch text = layout->body;

    if (recipe->separator == GR_SEPARATOR_AUTO && is_markup(text))
        return gr_fail(error, GR_ERROR_DATA,
                       _("The file holds a web page, XML or JSON, not a table. Export or download "
                         "the table as CSV."));
    layout->body = gr_stretch_from_line(text, recipe->first_line);
    gr_account_skip_lines(account, (GrStretch){text.start, layout->body.start, text.line},
                          layout->dialect, GR_SKIP_TITLE);

    if (gr_arff_recognise(layout->body)) {
        if (!gr_arff_read_header(layout, account, error))
            return FALSE;
        choose_dialect(layout, recipe, account);
        return TRUE;
    }
    layout->separator = take_announced_separator(layout, account);
    choose_dialect(layout, recipe, account);

    g_autoptr(GrRows) head = gr_layout_head(layout->body, layout->dialect);
    layout->width = gr_layout_usual_fields(head);
    if (head->n > 0 && layout->width <= GR_MOST_COLUMNS)
        gr_layout_find_header(layout, head, recipe, account);
    return TRUE;
}

GrLayout *gr_layout_find(GrStretch text, const GrRecipe *recipe, GrAccount *account, GError **error)
{
    g_autoptr(GrLayout) layout = g_new0(GrLayout, 1);

    layout->body = text;
    layout->names = g_ptr_array_new_with_free_func(g_free);
    layout->units = g_ptr_array_new_with_free_func(g_free);
    layout->declared = g_array_new(FALSE, FALSE, sizeof(GrReadAs));
    if (!find(layout, recipe, account, error))
        return NULL;
    if (layout->width > GR_MOST_COLUMNS) {
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("The table has %s columns, and the limit is %s. If its cases run across the "
                      "page, transpose it."),
                    gr_text_count(layout->width).text, gr_text_count(GR_MOST_COLUMNS).text);
        return NULL;
    }
    return g_steal_pointer(&layout);
}

void gr_layout_free(GrLayout *layout)
{
    g_ptr_array_unref(layout->names);
    g_ptr_array_unref(layout->units);
    g_array_unref(layout->declared);
    g_free(layout);
}

/* On one line, and without what a terminal would obey. */
static char *tidy_name(const char *name)
{
    g_autofree char *tidy = gr_cell_tidy(name);
    GString *line = g_string_new(NULL);

    for (const char *at = tidy; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_iscntrl(letter) && !g_unichar_isspace(letter))
            g_string_append_unichar(line, letter);
        else if (!g_unichar_iscntrl(letter) || !g_str_has_suffix(line->str, " "))
            g_string_append_c(line, ' ');
    }
    return g_string_free(line, FALSE);
}

GPtrArray *gr_layout_column_ids(const GrLayout *layout, GrAccount *account)
{
    GPtrArray *ids = g_ptr_array_new_full(layout->width, g_free);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree gboolean *repeated = g_new0(gboolean, layout->width);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();

    for (guint i = 0; i < layout->width; i++) {
        char *id = tidy_name(i < layout->names->len ? layout->names->pdata[i] : "");
        if (!*id) {
            g_free(id);
            /* Not translated: settings and saved projects refer to it. */
            id = g_strdup_printf("Column %u", i + 1);
        }
        g_ptr_array_add(ids, id);
        repeated[i] = g_hash_table_contains(uses, id);
        if (!repeated[i])
            g_hash_table_insert(uses, id, GUINT_TO_POINTER(1));
    }

    for (guint i = 0; i < layout->width; i++) {
        gpointer first = NULL, last_use = NULL;
        if (!repeated[i] || !g_hash_table_lookup_extended(uses, ids->pdata[i], &first, &last_use))
            continue;
        guint use = GPOINTER_TO_UINT(last_use);
        do {
            g_free(ids->pdata[i]);
            ids->pdata[i] = g_strdup_printf("%s %u", (char *)first, ++use);
        } while (g_hash_table_contains(uses, ids->pdata[i]));
        g_hash_table_insert(uses, first, GUINT_TO_POINTER(use));
        g_hash_table_insert(uses, ids->pdata[i], GUINT_TO_POINTER(1));
        g_ptr_array_add(renamed, ids->pdata[i]);
    }
    if (renamed->len > 0) {
        g_autofree char *list = gr_text_list(gr_texts_of(renamed), 5);
        gr_account_note(account, _("Repeated names were numbered: %s."), list);
    }
    return ids;
}
