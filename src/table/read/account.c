#include "table/read/account.h"

#include "table/read/levels.h"

#include <glib/gi18n.h>

#define EXCERPT_LETTERS 100

/* A skipped line with its reason, or an unread cell with its column. */
typedef struct {
    guint line;
    char *label, *text;
} Entry;

static void entry_clear(gpointer data)
{
    Entry *entry = data;
    g_free(entry->label);
    g_free(entry->text);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

GrAccount *gr_account_new(void)
{
    GrAccount *account = g_new0(GrAccount, 1);
    account->notes = g_ptr_array_new_with_free_func(g_free);
    account->doubts = g_ptr_array_new_with_free_func(g_free);
    account->settling = gr_record_new();
    account->settling_types = g_ptr_array_new_with_free_func(g_free);
    account->skipped = entries_new();
    account->unread = entries_new();
    return account;
}

void gr_account_free(GrAccount *account)
{
    g_ptr_array_unref(account->notes);
    g_ptr_array_unref(account->doubts);
    gr_record_unref(account->settling);
    g_ptr_array_unref(account->settling_types);
    g_array_unref(account->skipped);
    g_array_unref(account->unread);
    g_free(account);
}

void gr_account_note(GrAccount *account, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(account->notes, g_strdup_vprintf(format, values));
    va_end(values);
}

void gr_account_doubt(GrAccount *account, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(account->doubts, g_strdup_vprintf(format, values));
    va_end(values);
}

char *gr_excerpt(const char *text, gsize length)
{
    const char *end = text + length;
    GString *excerpt = g_string_new(NULL);

    for (guint n = 0; text < end && n < EXCERPT_LETTERS; n++, text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        g_string_append_unichar(excerpt, g_unichar_iscntrl(letter) ? ' ' : letter);
    }
    if (text < end)
        g_string_append(excerpt, "…");
    return g_string_free(excerpt, FALSE);
}

static void list(GArray *entries, guint line, const char *label, const char *text, gsize length)
{
    if (entries->len < GR_ACCOUNT_MOST_LISTED)
        g_array_append_vals(entries, &(Entry){line, g_strdup(label), gr_excerpt(text, length)}, 1);
}

void gr_account_skip(GrAccount *account, const GrRow *row, GrSkip reason)
{
    static const char *const labels[] = {
        [GR_SKIP_TITLE] = N_("Above the table"), [GR_SKIP_COMMENT] = N_("Comment"),
        [GR_SKIP_EMPTY] = N_("Empty"),           [GR_SKIP_HEADER] = N_("Another header"),
        [GR_SKIP_TOTAL] = N_("Totals"),          [GR_SKIP_LONG] = N_("Too many cells"),
        [GR_SKIP_SHORT] = N_("Too few cells"),   [GR_SKIP_FOOTER] = N_("Below the table"),
    };

    if (account->n_skipped[reason] == 0)
        account->first_skipped[reason] = row->text.line;
    account->n_skipped[reason] += row->last_line - row->text.line + 1;

    /* Empty lines must not crowd out those that hold something. */
    if (account->skipped->len < GR_ACCOUNT_MOST_LISTED / (reason == GR_SKIP_EMPTY ? 2 : 1))
        list(account->skipped, row->text.line, labels[reason], row->text.start,
             row->text.end - row->text.start);
}

void gr_account_skip_lines(GrAccount *account, GrStretch text, GrDialect dialect, GrSkip reason)
{
    GrCursor cursor = gr_cursor_new(text, (GrDialect){0});

    for (GrRow row; gr_cursor_next(&cursor, &row);)
        gr_account_skip(account, &row,
                        gr_row_is_blank(&row, dialect)    ? GR_SKIP_EMPTY
                        : gr_row_is_remark(&row, dialect) ? GR_SKIP_COMMENT
                                                          : reason);
}

void gr_account_unread(GrAccount *account, guint line, const char *column, const char *text)
{
    list(account->unread, line, column, text, strlen(text));
}

static const char *skip_sentence(GrSkip reason, guint n)
{
    switch (reason) {
    case GR_SKIP_TITLE:
        return ngettext("%s line above the table was skipped (line %u).",
                        "%s lines above the table were skipped (from line %u).", n);
    case GR_SKIP_COMMENT:
        return ngettext("%s comment line was skipped (line %u).",
                        "%s comment lines were skipped (from line %u).", n);
    case GR_SKIP_EMPTY:
        return ngettext("%s empty line was skipped (line %u).",
                        "%s empty lines were skipped (from line %u).", n);
    case GR_SKIP_HEADER:
        return ngettext("%s further header line was skipped (line %u).",
                        "%s further header lines were skipped (from line %u).", n);
    case GR_SKIP_TOTAL:
        return ngettext("%s line of totals was skipped (line %u).",
                        "%s lines of totals were skipped (from line %u).", n);
    case GR_SKIP_LONG:
        return ngettext("%s line with too many cells was skipped (line %u).",
                        "%s lines with too many cells were skipped (from line %u).", n);
    case GR_SKIP_SHORT:
        return ngettext("%s line with too few cells was skipped (line %u).",
                        "%s lines with too few cells were skipped (from line %u).", n);
    default:
        return ngettext("%s line below the table was skipped (line %u).",
                        "%s lines below the table were skipped (from line %u).", n);
    }
}

void gr_account_note_skips(GrAccount *account)
{
    for (GrSkip reason = 0; reason < GR_N_SKIPS; reason++) {
        const guint n = account->n_skipped[reason];
        if (n > 0)
            gr_account_note(account, skip_sentence(reason, n), gr_text_count(n).text,
                            account->first_skipped[reason]);
    }
}

static GrColumn *named(GrColumn *column, const char *name)
{
    g_free(column->name);
    column->name = g_strdup(name);
    return column;
}

static GrColumn *text_column(const char *id, guint n_rows, double *values, GrLevels *levels)
{
    GrColumn *column = gr_column_new(id, GR_COLUMN_TEXT, n_rows, values, NULL);
    GrWords words = gr_levels_steal(levels);

    gr_column_take_words(column, &words, NULL, NULL);
    return column;
}

static GrTable *entries_table(const GArray *entries, const char *label_id, const char *label_name)
{
    const guint n = entries->len;
    if (n == 0)
        return NULL;

    double *lines = g_new(double, n), *labels = g_new(double, n), *texts = g_new(double, n);
    g_autoptr(GrLevels) label_levels = gr_levels_new(n, NULL);
    g_autoptr(GrLevels) text_levels = gr_levels_new(n, NULL);
    for (guint i = 0; i < n; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        lines[i] = entry->line;
        labels[i] = gr_levels_add(label_levels, entry->label);
        texts[i] = gr_levels_add(text_levels, entry->text);
    }

    g_autoptr(GrColumn) line = gr_column_new("line", GR_COLUMN_NUMBER, n, lines, NULL);
    g_autoptr(GrColumn) label = text_column(label_id, n, labels, label_levels);
    g_autoptr(GrColumn) text = text_column("text", n, texts, text_levels);
    return gr_table_new(
        (GrColumn *[]){named(line, _("Line")), named(label, label_name), named(text, _("Text"))},
        3);
}

GrTable *gr_account_skipped_table(const GrAccount *account)
{
    GrTable *table = entries_table(account->skipped, "reason", _("Reason"));
    if (!table)
        return NULL;

    /* Files get the same reasons in every language. */
    GrColumn *reasons = table->columns[1];
    reasons->level_names = g_new0(char *, reasons->n_levels + 1);
    for (guint i = 0; i < reasons->n_levels; i++)
        reasons->level_names[i] = g_strdup(_(reasons->levels[i]));
    return table;
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    const guint first = ((const Entry *)a)->line, second = ((const Entry *)b)->line;
    return (first > second) - (first < second);
}

GrTable *gr_account_unread_table(GrAccount *account)
{
    g_array_sort(account->unread, compare_lines);
    return entries_table(account->unread, "column", _("Column"));
}
