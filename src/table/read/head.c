#include "table/read/head.h"

#include "table/read/cell.h"
#include "table/read/layout.h"

static GrCellKind kind_at(const GrHead *head, guint row, guint column)
{
    return gr_cell_read(gr_head_field(head, row, column), &(GrCell){0});
}

/* From the later rows, which are surely past any titles. Gives their usual number of cells. */
static guint find_valued_columns(GrHead *head)
{
    g_autofree int *votes = g_new0(int, head->width);
    guint n_rows = 0, n_filled = 0;

    for (guint row = head->rows->n / 2; row < head->rows->n; row++) {
        if (head->rows->at[row].n_fields < MIN(head->width, 2))
            continue;
        n_rows++;
        for (guint column = 0; column < MIN(head->width, head->rows->at[row].n_fields); column++) {
            const GrCellKind kind = kind_at(head, row, column);
            votes[column] += kind == GR_CELL_VALUE ? 3 : kind == GR_CELL_WORD ? -2 : 0;
            n_filled += *gr_head_field(head, row, column) != 0;
        }
    }
    for (guint column = 0; column < head->width; column++) {
        head->valued[column] = votes[column] > 0;
        head->n_valued += head->valued[column];
    }
    return n_filled / MAX(n_rows, 1);
}

static GrRowShape shape_of(const GrHead *head, guint row, guint usual_filled)
{
    const GrRow *at = &head->rows->at[row];
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    GrRowShape shape = {.after_gap =
                            row > 0 && at->text.line > at[-1].last_line + 1 &&
                            !memchr(at[-1].text.end, '#', at->text.start - at[-1].text.end)};

    for (guint column = 0; column < MIN(at->n_fields, GR_MOST_COLUMNS); column++) {
        const GrCellKind kind = kind_at(head, row, column);
        const gboolean valued = column < head->width && head->valued[column];
        shape.filled += *gr_head_field(head, row, column) != 0;
        shape.match += valued && kind == GR_CELL_VALUE;
        shape.mismatch += valued && kind == GR_CELL_WORD;
        if (kind == GR_CELL_WORD)
            g_hash_table_add(words, (char *)gr_head_field(head, row, column));
    }
    shape.words = g_hash_table_size(words);
    /* The first column may go without a name, as row names do. */
    shape.wide = 2 * (shape.filled + !*gr_head_field(head, row, 0)) > usual_filled;
    return shape;
}

GrHead gr_head_describe(const GrRows *rows, guint width)
{
    GrHead head = {rows, width, g_new0(gboolean, width), 0, g_new0(GrRowShape, rows->n)};
    const guint usual_filled = find_valued_columns(&head);

    for (guint row = 0; row < rows->n; row++)
        head.shapes[row] = shape_of(&head, row, usual_filled);
    return head;
}

void gr_head_clear(GrHead *head)
{
    g_free(head->valued);
    g_free(head->shapes);
}

gboolean gr_head_is_data(const GrHead *head, guint row)
{
    const GrRowShape shape = head->shapes[row];
    return shape.match > shape.mismatch && shape.wide;
}

gboolean gr_head_could_be_header(const GrHead *head, guint row)
{
    const GrRowShape shape = head->shapes[row];
    const GrRow *at = &head->rows->at[row];

    /* A title of several words, where spaces separate. */
    if (at->n_fields < head->width && row + 1 < head->rows->n && head->shapes[row + 1].after_gap)
        return FALSE;
    /* R's header over row names and one column. */
    if (head->width == 2 && at->n_fields == 1 && at->quoted && head->valued[1])
        return shape.words == 1 && row == 0;
    return shape.wide && shape.mismatch > 0 && shape.mismatch >= shape.match;
}

static gboolean is_unit(const char *text)
{
    static const char *const units[] = {
        "-",   "1",    "m",    "cm",    "mm",    "km",    "nm",  "s",   "ms",  "sec", "min",
        "h",   "d",    "day",  "days",  "years", "yr",    "g",   "kg",  "mg",  "t",   "l",
        "L",   "ml",   "mL",   "K",     "C",     "degC",  "deg", "Pa",  "hPa", "kPa", "MPa",
        "bar", "mbar", "mmHg", "N",     "kN",    "J",     "kJ",  "W",   "kW",  "MW",  "kWh",
        "V",   "mV",   "A",    "mA",    "Hz",    "rpm",   "bpm", "ppm", "ppb", "mol", "m2",
        "m3",  "USD",  "EUR",  "count", "unit",  "units", NULL};
    return g_strv_contains(units, text) || strchr("([", *text) || strpbrk(text, "%/^$") ||
           strstr(text, "°") || strstr(text, "µ") || strstr(text, "μ") || strstr(text, "€") ||
           strstr(text, "²") || strstr(text, "³");
}

gboolean gr_head_holds_units(const GrHead *head, guint row)
{
    guint n_words = 0, n_units = 0, n_dashes = 0;

    for (guint column = 0; column < head->width; column++) {
        n_dashes += g_str_equal(gr_head_field(head, row, column), "-");
        if (head->valued[column] && kind_at(head, row, column) == GR_CELL_WORD) {
            n_words++;
            n_units += is_unit(gr_head_field(head, row, column));
        }
    }
    if (n_dashes > 1 && n_dashes == head->shapes[row].filled)
        return TRUE;
    return head->shapes[row].match == 0 && n_units > 0 && 2 * n_units >= n_words;
}
