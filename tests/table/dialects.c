/* Random tables, written in random dialects, must read back as they were, or else raise a doubt. */
#include "reading.h"

#include "table/read/cell.h"

#include <math.h>

#define N_TABLES 1500
#define MOST_COLUMNS 7

#define PICK(random, list) ((list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))])

typedef enum {
    WHOLE,
    DECIMAL,
    DATE,
    WORD,
    N_KINDS
} Kind;

typedef struct {
    const char *separator, *line_end, *decimal, *thousands, *minus, *gap, *date, *encoding;
    gboolean quote_all, header;
} Dialect;

static const char *const words[] = {"red",        "dark green", "a, b",   "x;y",
                                    "say \"hi\"", "two\nlines", "Zürich", "None"};

static gboolean chance(GRand *random, double share)
{
    return g_rand_double(random) < share;
}

static Dialect random_dialect(GRand *random)
{
    const char *const separators[] = {",", ", ", ";", "\t", "|", "   "};
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    const char *const gaps[] = {"", "NA", "NaN", "?", "#N/A", "null"};
    const char *const dates[] = {"%F",       "%d/%m/%Y", "%m/%d/%Y",
                                 "%d.%m.%Y", "%d-%b-%Y", "%Y/%m/%d %H:%M"};
    const char *const encodings[] = {"UTF-8", "UTF-8", "UTF-16"};
    Dialect dialect = {0};

    dialect.separator = PICK(random, separators);
    dialect.line_end = PICK(random, line_ends);
    dialect.decimal = chance(random, 0.4) ? "," : ".";
    const char *const thousands[] = {"", "", *dialect.decimal == ',' ? "." : ",", "\u00A0", "'"};
    dialect.thousands = PICK(random, thousands);
    dialect.minus = chance(random, 0.2) ? "−" : "-";
    dialect.gap = PICK(random, gaps);
    dialect.date = PICK(random, dates);
    dialect.encoding = PICK(random, encodings);
    dialect.quote_all = chance(random, 0.2);
    dialect.header = chance(random, 0.8);
    return dialect;
}

static void write_cell(GString *file, const Dialect *dialect, guint column, const char *text)
{
    const gboolean quoted = dialect->quote_all || strchr(text, *dialect->separator) ||
                            strpbrk(text, "\"\n") || (!*text && *dialect->separator == ' ');
    g_autoptr(GString) cell = g_string_new(text);

    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(file, quoted ? "%s\"%s\"" : "%s%s", column > 0 ? dialect->separator : "",
                           cell->str);
}

static char *spell_number(const Dialect *dialect, int hundredths, gboolean whole)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%d", ABS(hundredths) / 100);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert(text, at, dialect->thousands);
    if (!whole)
        g_string_append_printf(text, "%s%02d", dialect->decimal, ABS(hundredths) % 100);
    return g_string_free(g_string_prepend(text, hundredths < 0 ? dialect->minus : ""), FALSE);
}

/* The cell in the dialect, and as test_table_text gives it. */
static char *random_cell(GRand *random, const Dialect *dialect, Kind kind, GString *expected)
{
    if (kind == WORD) {
        const char *word = PICK(random, words);
        g_string_append(expected, word);
        return g_strdup(word);
    }
    if (kind == DATE) {
        const gint64 seconds = (gint64)g_rand_int_range(random, -5000, 25000) * 86400;
        g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(seconds);
        g_autofree char *iso = g_date_time_format(date, "%F");
        g_string_append(expected, iso);
        return g_date_time_format(date, dialect->date);
    }
    const int size = (int)exp10(g_rand_int_range(random, 3, 10));
    int hundredths = g_rand_int_range(random, -size / 4, size);
    hundredths -= kind == WHOLE ? hundredths % 100 : 0;
    g_string_append(expected, gr_text_exact(hundredths / 100.0).text);
    return spell_number(dialect, hundredths, kind == WHOLE);
}

/* Gives the table as test_table_text would. */
static char *write_table(GRand *random, const Dialect *dialect, GString *file)
{
    const guint n_columns = g_rand_int_range(random, 2, MOST_COLUMNS + 1);
    const guint n_rows = g_rand_int_range(random, 8, chance(random, 0.01) ? 6000 : 60);
    const guint anchor = g_rand_int_range(random, 0, (int)n_columns); /* numbers without gaps */
    g_autoptr(GPtrArray) expected = g_ptr_array_new_with_free_func(g_free);
    GString *columns[MOST_COLUMNS];
    Kind kinds[MOST_COLUMNS];

    for (guint i = 0; i < n_columns; i++) {
        g_autofree char *name = g_strdup_printf(dialect->header ? "größe_%u" : "Column %u", i + 1);
        kinds[i] = i == anchor ? DECIMAL : g_rand_int_range(random, 0, N_KINDS);
        columns[i] = g_string_new(name);
        g_string_append_printf(columns[i], ":%c", "NNTC"[kinds[i]]);
        if (dialect->header)
            write_cell(file, dialect, i, name);
    }
    for (guint row = 0; row < n_rows; row++) {
        if (row > 0 || dialect->header)
            g_string_append(file, dialect->line_end);
        if (row > 0 && chance(random, 0.02))
            g_string_append(file, dialect->line_end);
        for (guint i = 0; i < n_columns; i++) {
            g_string_append_c(columns[i], row > 0 ? '|' : '=');
            g_autofree char *cell = i != anchor && chance(random, 0.1)
                                        ? g_strdup(dialect->gap)
                                        : random_cell(random, dialect, kinds[i], columns[i]);
            write_cell(file, dialect, i, cell);
        }
    }
    for (guint i = 0; i < n_columns; i++)
        g_ptr_array_add(expected, g_string_free(columns[i], FALSE));
    return gr_text_join(gr_texts_of(expected), "\n");
}

/* Whether it was read without a doubt. */
static gboolean read_back(guint32 seed)
{
    const char *const titles[] = {"", "", "Results of the trial in the spring of last year",
                                  "# made by a script, with care"};
    GRand *random = g_rand_new_with_seed(seed);
    const Dialect dialect = random_dialect(random);
    g_autoptr(GString) file = g_string_new(PICK(random, titles));

    if (file->len > 0)
        g_string_append_printf(file, "%s%s", dialect.line_end, dialect.line_end);
    g_autofree char *expected = write_table(random, &dialect, file);
    for (int n = g_rand_int_range(random, 0, 3); n > 0; n--)
        g_string_append_printf(file, "%s%s", dialect.line_end, n == 2 ? dialect.line_end : "");
    if (g_str_has_suffix(file->str, dialect.line_end) && chance(random, 0.3))
        g_string_append(file, "Source: ourselves");
    g_rand_free(random);

    gsize size = 0;
    char *encoded = g_convert(file->str, -1, dialect.encoding, "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(encoded, size);
    g_autoptr(GrRecord) source = gr_record_pack(gr_source_fields, &(GrSource){"random", bytes});
    g_autoptr(GError) error = NULL;
    g_autoptr(GrImport) import = gr_import_new(source, NULL, NULL, &error);
    if (import && import->doubts->len > 0)
        return FALSE;

    g_autofree char *found = import ? test_table_text(import->table) : g_strdup(error->message);
    if (!g_str_equal(found, expected))
        g_printerr("Seed %u:\n%s\n", seed, file->str);
    g_assert_cmpstr(found, ==, expected);
    return TRUE;
}

static void test_dialects(void)
{
    const guint n = g_test_thorough() ? 100 * N_TABLES : N_TABLES;
    guint n_sure = 0;

    for (guint32 seed = 0; seed < n; seed++)
        n_sure += read_back(seed);
    g_test_message("%u of %u were read without a doubt", n_sure, n);
    g_assert_cmpuint(n_sure, >, n - n / 100);
}

/* The quick conversion gives the very double that the C library does. */
static void test_rounding(void)
{
    GRand *random = g_rand_new_with_seed(1);

    for (guint i = 0; i < 300000; i++) {
        char text[64] = "";
        const int n_digits = g_rand_int_range(random, 1, 24),
                  point = g_rand_int_range(random, 0, n_digits);
        const int zeros = chance(random, 0.3) ? g_rand_int_range(random, 0, 6) : 0;
        for (int at = 0; at <= n_digits; at++)
            text[at] = (char)(at == point  ? '.'
                              : at < zeros ? '0'
                                           : '0' + g_rand_int_range(random, 0, 10));
        if (chance(random, 0.3))
            g_snprintf(text + n_digits + 1, 8, "e%d", g_rand_int_range(random, -40, 40));

        GrCell cell;
        g_assert_cmpint(gr_cell_read(text, &cell), ==, GR_CELL_VALUE);
        g_assert_cmpfloat(cell.values[GR_SPELLING_POINT], ==, g_ascii_strtod(text, NULL));
    }
    g_rand_free(random);
}

/* Halfway between two doubles, and a hair to either side. */
static void test_ties(void)
{
    for (guint64 odd = 1; odd < 4000; odd += 2) {
        for (guint64 halves = 0, power = 1; halves < 4; halves++, power *= 5) {
            const guint64 tie = ((G_GUINT64_CONSTANT(1) << 53) + odd) * power;
            for (guint64 digits = tie - 1; digits <= tie + 1; digits++) {
                g_autofree char *text =
                    g_strdup_printf("%" G_GUINT64_FORMAT "e-%u", digits, (guint)halves);
                GrCell cell;
                g_assert_cmpint(gr_cell_read(text, &cell), ==, GR_CELL_VALUE);
                g_assert_cmpfloat(cell.values[GR_SPELLING_POINT], ==, g_ascii_strtod(text, NULL));
            }
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/dialects/read-back", test_dialects);
    g_test_add_func("/dialects/rounding", test_rounding);
    g_test_add_func("/dialects/ties", test_ties);
    return g_test_run();
}
