/* Notes, sources and totals under a table, told from its last rows by their shape. */
#include "table/read/body.h"
#include "table/read/cell.h"

static gboolean is_among(const char *text, const char *const *labels)
{
    if (strlen(text) > 20)
        return FALSE;
    g_autofree char *label = g_strstrip(g_strdelimit(g_utf8_strdown(text, -1), ":", ' '));
    return g_strv_contains(labels, label);
}

gboolean gr_footer_is_total(const char *text, gboolean among_values)
{
    // clang-format off
    static const char *const totals[] = {
        "total", "totals", "grand total", "subtotal", "sum", "mean", "average", "summe", "gesamt",
        "mittelwert", "somme", "moyenne", "totale", "totaal", "suma", "итого", "合计", "总计", "合計",
        "합계", NULL};
    static const char *const statistics[] = {
        "min", "max", "minimum", "maximum", "median", "avg", "sd", "std", "stdev", "sem", "count",
        "n", "all", "overall", NULL};
    // clang-format on

    return is_among(text, totals) || (among_values && is_among(text, statistics));
}

typedef struct {
    guint filled, values;
    guint first; /* the first cell that holds anything */
} Shape;

static Shape shape_of(const GrRows *tail, guint index, guint width)
{
    const GrRow *row = &tail->at[index];
    Shape shape = {0};

    for (guint column = 0; column < MIN(row->n_fields, width); column++) {
        const char *field = gr_rows_field(tail, row, column);
        if (*field && shape.filled++ == 0)
            shape.first = column;
        shape.values += gr_cell_read(field, &(GrCell){0}) == GR_CELL_VALUE;
    }
    return shape;
}

static gboolean follows_gap(const GrRows *tail, guint index)
{
    return tail->at[index].text.line > tail->at[index - 1].last_line + 1;
}

/* “Total” is a category like any other where it, or its like, comes earlier too. */
static gboolean is_total(const GrRows *tail, guint index, guint column)
{
    const char *label = gr_rows_field(tail, &tail->at[index], column);
    const char *top = gr_rows_field(tail, tail->at, column);

    if (!gr_footer_is_total(label, gr_cell_read(top, &(GrCell){0}) == GR_CELL_VALUE) ||
        gr_footer_is_total(top, TRUE))
        return FALSE;
    for (guint above = 0; above < index; above++)
        if (g_str_equal(gr_rows_field(tail, &tail->at[above], column), label))
            return FALSE;
    return TRUE;
}

static gboolean is_footer(const GrRows *tail, guint index, const GrLayout *layout, Shape usual)
{
    const GrRow *row = &tail->at[index];
    const Shape shape = shape_of(tail, index, layout->width);
    const char *first = gr_rows_field(tail, row, shape.first);

    if (shape.filled == 0)
        return layout->width > 1;
    if (gr_cell_read(first, &(GrCell){0}) != GR_CELL_WORD)
        return FALSE;
    if (usual.values > 0 && is_total(tail, index, shape.first))
        return TRUE;

    const gboolean narrow = row->n_fields < layout->width && 2 * shape.filled <= usual.filled;
    const gboolean bare = usual.values > 0 && shape.values == 0 && shape.filled <= 2;
    if (follows_gap(tail, index) &&
        (narrow || (bare && (shape.filled == 1 || usual.filled > 2 || layout->starts_with_values))))
        return TRUE;
    if ((narrow && strchr(first, ':')) || (bare && g_str_has_suffix(first, ":")))
        return TRUE;
    if (!bare || layout->width == 1)
        return FALSE;
    return (layout->starts_with_values && shape.first == 0 && shape.filled < usual.filled) ||
           (shape.filled == 1 && (row->n_fields < layout->width || strchr(first, ':')));
}

/* A block that is set off by a gap, and has no row as full as half a row of the table. */
static gboolean is_set_off(const GrRows *tail, guint from, guint end, const GrLayout *layout,
                           Shape usual)
{
    for (guint index = from; index < end; index++)
        if (2 * shape_of(tail, index, layout->width).filled > usual.filled)
            return FALSE;
    return follows_gap(tail, from) && is_footer(tail, from, layout, usual);
}

guint gr_footer_find(const GrRows *tail, const GrLayout *layout)
{
    if (tail->n < 2 || layout->declared->len > 0)
        return G_MAXUINT;

    Shape usual = {0};
    for (guint index = 0; index < MIN(tail->n / 2, 8); index++) {
        const Shape shape = shape_of(tail, index, layout->width);
        usual = (Shape){MAX(usual.filled, shape.filled), MAX(usual.values, shape.values), 0};
    }

    guint start = tail->n;
    for (guint index = tail->n - 1; index > 0; index--) {
        if ((index + 1 == start && is_footer(tail, index, layout, usual)) ||
            (follows_gap(tail, index) && is_set_off(tail, index, start, layout, usual)))
            start = index;
    }
    return start < tail->n ? tail->at[start].text.line : G_MAXUINT;
}
