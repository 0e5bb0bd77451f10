/* The separator is the one that cuts the first rows into the same number of sensible cells. */
#include "table/read/cell.h"
#include "table/read/layout.h"

#include <glib/gi18n.h>

/* Of each row, so many cells are looked at. */
#define CELLS_JUDGED 64

/* How well a separator fits. The shares are of the rows, or cells, with the usual fields. */
typedef struct {
    GrSeparator separator;
    guint n_fields, n_rows;
    double rows, values, clean;
    gboolean has_header; /* one of them has no value in it */
    gboolean times;      /* the first value is one */
} Fit;

char gr_separator_letter(GrSeparator separator)
{
    static const char letters[] = {0, '\t', ';', '|', ',', ' ', 0};
    return letters[separator];
}

/* Without the remains of another separator's work. */
static gboolean is_clean(const char *word)
{
    return !strpbrk(word, "\t;|\"") && !strstr(word, "  ");
}

static Fit try_separator(GrStretch text, GrDialect dialect, GrSeparator separator)
{
    dialect.separator = gr_separator_letter(separator);
    g_autoptr(GrRows) head = gr_layout_head(text, dialect);
    Fit fit = {.separator = separator, .n_fields = gr_layout_usual_fields(head)};
    guint n_cells = 0, n_split = 0;

    for (const GrRow *row = head->at; row && row < head->at + head->n; row++) {
        n_split += row->n_fields > 1;
        if (row->n_fields != fit.n_fields)
            continue;
        guint n_values = 0;
        for (guint column = 0; column < MIN(row->n_fields, CELLS_JUDGED); column++) {
            const char *field = gr_rows_field(head, row, column);
            GrCell cell;
            const GrCellKind kind = gr_cell_read(field, &cell);
            if (kind == GR_CELL_VALUE && fit.values + n_values == 0)
                fit.times = (cell.spellings & GR_SPELLINGS_TIME) != 0;
            n_values += kind == GR_CELL_VALUE;
            n_cells += kind == GR_CELL_VALUE || kind == GR_CELL_WORD;
            fit.clean += kind == GR_CELL_VALUE || (kind == GR_CELL_WORD && is_clean(field));
        }
        fit.has_header |= n_values == 0 && fit.values == 0;
        fit.values += n_values;
        fit.n_rows++;
    }
    /* Rows that leave out their last, empty cells still speak for the separator. */
    fit.rows = (fit.n_rows + MAX(fit.n_rows, n_split)) / (2.0 * MAX(head->n, 1));
    fit.values /= MAX(n_cells, 1);
    fit.clean /= MAX(n_cells, 1);
    return fit;
}

static double score(Fit fit)
{
    const gboolean numeric =
        fit.values >= 0.3 || (fit.values > 0 && fit.rows >= (fit.has_header ? 0.9 : 1));

    if (fit.n_fields < 2 || (fit.rows < 0.4 && !(numeric && fit.n_rows > 1)))
        return 0;
    /* Any sentence has spaces in it. */
    if (fit.separator == GR_SEPARATOR_SPACES)
        return numeric ? 0.9 * fit.rows * (1 + 2 * fit.values + fit.clean) : 0;
    return fit.rows * (1 + 2 * fit.values + fit.clean);
}

/* Whether lines such as `1,5`, `Subject 7` or `2024-01-31 10:00` are better left whole. */
static gboolean is_one_column(Fit best, Fit whole, GrAccount *account)
{
    if (best.has_header)
        return FALSE;
    if (whole.values < 0.6)
        return best.separator == GR_SEPARATOR_SPACES && best.n_fields == 2 && best.values <= 0.5 &&
               best.rows < 1 && whole.clean > 0.5;
    if (best.rows < 1 || whole.times)
        return TRUE;
    if (best.separator == GR_SEPARATOR_COMMA) {
        gr_account_doubt(account, _("The commas were read as separators, but they could be decimal "
                                    "marks. Set “Separator” (--separator comma or none)."));
        gr_record_put(&account->settling, "separator", GR_TEXT("comma"));
    }
    return FALSE;
}

GrSeparator gr_separator_guess(GrStretch text, GrDialect dialect, GrAccount *account)
{
    Fit best = {0};

    for (GrSeparator separator = GR_SEPARATOR_TAB; separator < GR_SEPARATOR_NONE; separator++) {
        const Fit fit = try_separator(text, dialect, separator);
        /* A later one must be clearly better. Spaces also split titles, which is no merit. */
        if (score(fit) > 1.02 * score(best) &&
            !(separator == GR_SEPARATOR_SPACES && best.separator == GR_SEPARATOR_TAB &&
              fit.n_fields == best.n_fields && best.clean > 0.9))
            best = fit;
    }
    if (score(best) == 0)
        return GR_SEPARATOR_NONE;
    if (best.separator >= GR_SEPARATOR_COMMA && best.n_fields <= 5 &&
        is_one_column(best, try_separator(text, dialect, GR_SEPARATOR_NONE), account))
        return GR_SEPARATOR_NONE;
    return best.separator;
}
