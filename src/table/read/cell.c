#include "table/read/cell.h"

#include "table/read/number.h"

/* No number or time is longer. */
#define LONGEST_VALUE 80

static gboolean is_among(const char *text, const char *const *marks)
{
    const char first = g_ascii_tolower(*text);

    for (; *marks; marks++)
        if (**marks == first && g_ascii_strcasecmp(text, *marks) == 0)
            return TRUE;
    return FALSE;
}

gboolean gr_cell_is_gap_among_words(const char *text)
{
    /* In these cases only: Na is sodium, and Nan a name. */
    static const char *const marks[] = {"",     "NA",   "N/A",  "n/a", "NaN",  "nan",    "?",
                                        "NULL", "null", "#N/A", "\\N", "<NA>", "(null)", NULL};
    return strnlen(text, 7) < 7 && g_strv_contains(marks, text);
}

static GrCellKind kind_of_word(const char *text)
{
    static const char *const gaps[] = {
        "",     "na",  "n/a",  "n.a.", "n.a", "nan",  "-nan", "nat",     "?",    "null", "(null)",
        "none", "nil", "#n/a", "#na",  "#nv", "<na>", "\\n",  "missing", ".",    "..",   "...",
        "-",    "--",  "---",  "–",    "—",   "−",    "*",    "n.d.",    "k.a.", NULL};
    static const char *const faults[] = {"inf",       "-inf", "+inf", "infinity", "-infinity",
                                         "+infinity", "∞",    "-∞",   "#name?",   NULL};

    if (is_among(text, gaps))
        return GR_CELL_GAP;
    if (is_among(text, faults) ||
        (text[0] == '#' && (g_str_has_suffix(text, "!") || g_str_has_prefix(text, "###"))))
        return GR_CELL_FAULT;
    return GR_CELL_WORD;
}

static gboolean is_invisible(gunichar letter)
{
    return g_unichar_isspace(letter) || g_unichar_iscntrl(letter) ||
           g_unichar_type(letter) == G_UNICODE_FORMAT;
}

gunichar gr_plain_letter(gunichar letter)
{
    if (letter >= 0xFF01 && letter <= 0xFF5E)
        return letter - 0xFF01 + '!';
    if (letter == 0x2212 || (letter >= 0x2010 && letter <= 0x2013))
        return '-';
    if (letter == 0x2019)
        return '\'';
    if (g_unichar_isdigit(letter))
        return '0' + g_unichar_digit_value(letter);
    return is_invisible(letter) ? ' ' : letter;
}

/* FALSE if the text is too long to be a value. */
static gboolean copy_plainly(const char *text, char *plain)
{
    gsize length = 0;

    while (*text) {
        if (length >= LONGEST_VALUE)
            return FALSE;
        if ((guchar)*text < 0x80) {
            plain[length++] = *text++;
            continue;
        }
        length += g_unichar_to_utf8(gr_plain_letter(g_utf8_get_char(text)), plain + length);
        text = g_utf8_next_char(text);
    }
    while (length > 0 && plain[length - 1] == ' ')
        length--;
    plain[length] = 0;
    return TRUE;
}

GrCellKind gr_cell_read_rare(const char *text, GrCell *cell)
{
    char plain[LONGEST_VALUE + 8 + GR_FIELD_SLACK];

    if (!*text)
        return GR_CELL_GAP;
    if (!copy_plainly(text, plain))
        return GR_CELL_WORD;

    text = plain + strspn(plain, " ");
    if ((!g_ascii_isdigit(*text) && !strpbrk(text, "0123456789")) || text[0] == '#')
        return kind_of_word(text);
    gr_cell_read_time(text, cell);
    if (!cell->spellings)
        gr_cell_read_number(text, cell);
    return cell->spellings ? GR_CELL_VALUE : GR_CELL_WORD;
}

GrCellKind gr_cell_read(const char *text, GrCell *cell)
{
    const gsize size = strlen(text) + 1;
    g_autofree char *field = memcpy(g_malloc0(size + GR_FIELD_SLACK), text, size);
    return gr_cell_read_field(field, cell);
}

char *gr_cell_tidy(const char *text)
{
    const char *end = text + strlen(text);

    while (text < end && is_invisible(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    while (end > text && is_invisible(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    /* Composing takes quadratic time on a long run of accents, which no name or label has. */
    if (g_str_is_ascii(text) || end - text > 1024)
        return g_strndup(text, end - text);
    return g_utf8_normalize(text, end - text, G_NORMALIZE_NFC);
}
