/* Weka's ARFF and KEEL's .dat: declarations of names and types above ordinary rows. */
#include "base/error.h"
#include "table/read/layout.h"

#include <glib/gi18n.h>

static const GrDialect arff = {.comment = '%'};

/* The next line that holds anything but a comment, trimmed; or NULL. */
static char *next_statement(GrCursor *cursor, GrAccount *account)
{
    for (GrRow row; gr_cursor_next(cursor, &row);) {
        const gboolean blank = gr_row_is_blank(&row, arff);
        while (!blank && (guchar)*row.text.start <= ' ')
            row.text.start++;
        if (!blank && !gr_row_is_remark(&row, arff))
            return g_strstrip(g_strndup(row.text.start, row.text.end - row.text.start));
        if (account)
            gr_account_skip(account, &row, blank ? GR_SKIP_EMPTY : GR_SKIP_COMMENT);
    }
    return NULL;
}

static gboolean starts_with_word(const char *text, const char *word)
{
    const gsize length = strlen(word);
    return g_ascii_strncasecmp(text, word, length) == 0 && !g_ascii_isalnum(text[length]);
}

gboolean gr_arff_recognise(GrStretch text)
{
    GrCursor cursor = gr_cursor_new(text, arff);
    g_autofree char *first = next_statement(&cursor, NULL);
    return first && (starts_with_word(first, "@relation") || starts_with_word(first, "@attribute"));
}

static GrReadAs declared_type(const char *type)
{
    if (*type == '{')
        return GR_READ_CATEGORY;
    if (starts_with_word(type, "date"))
        return GR_READ_TIME;
    if (starts_with_word(type, "real") || starts_with_word(type, "numeric") ||
        starts_with_word(type, "integer"))
        return GR_READ_POINT;
    return GR_READ_AUTO;
}

static void declare(GrLayout *layout, const char *at)
{
    GString *name = g_string_new(NULL);

    at += strspn(at, " \t");
    if (*at == '\'' || *at == '"') {
        const char quote = *at++;
        for (; *at && *at != quote; at++) {
            at += *at == '\\' && at[1];
            g_string_append_c(name, *at);
        }
        at += *at != 0;
    } else {
        g_string_append_len(name, at, (gssize)strcspn(at, " \t{"));
        at += name->len;
    }

    const GrReadAs type = declared_type(at + strspn(at, " \t"));
    g_ptr_array_add(layout->names, g_string_free(name, FALSE));
    g_array_append_val(layout->declared, type);
}

gboolean gr_arff_read_header(GrLayout *layout, GrAccount *account, GError **error)
{
    GrCursor cursor = gr_cursor_new(layout->body, arff);

    layout->first_line = layout->body.line;
    while (layout->names->len <= GR_MOST_COLUMNS) {
        g_autofree char *statement = next_statement(&cursor, account);
        if (!statement || (starts_with_word(statement, "@data") && layout->names->len == 0))
            return gr_fail(error, GR_ERROR_DATA,
                           _("This ARFF file lacks its @attribute lines or the line @data. Export "
                             "it again."));
        if (starts_with_word(statement, "@data"))
            break;
        if (starts_with_word(statement, "@attribute"))
            declare(layout, statement + strlen("@attribute"));
    }
    layout->width = layout->names->len;
    layout->body = cursor.rest;
    layout->dialect.comment = arff.comment;

    g_autofree char *first = next_statement(&cursor, NULL);
    if (first && *first == '{')
        return gr_fail(error, GR_ERROR_DATA,
                       _("This ARFF file is in the sparse form. Convert it with Weka’s "
                         "SparseToNonSparse filter, or save it as CSV."));
    layout->separator = layout->width == 1            ? GR_SEPARATOR_NONE
                        : first && strchr(first, ',') ? GR_SEPARATOR_COMMA
                                                      : GR_SEPARATOR_SPACES;
    return TRUE;
}
