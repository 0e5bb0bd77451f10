#include "document/export/booklet.h"

#include "document/export/cells.h"
#include "figure/hit.h"
#include "figure/page.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>

/* In points. */
#define PAGE_WIDTH (210 * GR_POINTS_PER_MM)
#define PAGE_HEIGHT (297 * GR_POINTS_PER_MM)
#define MARGIN (22 * GR_POINTS_PER_MM)
#define WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define BOTTOM (PAGE_HEIGHT - MARGIN)
#define CELL_SIZE 8.0
#define CELL_GAP 9.0
#define WIDEST_CELL 130.0

#define MOST_ROWS 60

static const struct {
    double size, before, after;
    gboolean bold;
    double grey;
} roles[] = {
    [GR_PROSE_TITLE] = {20, 0, 4, TRUE, 0},    [GR_PROSE_CHAPTER] = {15, 16, 4, TRUE, 0},
    [GR_PROSE_HEADING] = {11, 12, 4, TRUE, 0}, [GR_PROSE_ANSWER] = {11, 4, 6, TRUE, 0},
    [GR_PROSE_BODY] = {10, 0, 5, FALSE, 0},    [GR_PROSE_SMALL] = {8.5, 0, 5, FALSE, 0.25},
};

struct GrBooklet {
    GByteArray *bytes;
    cairo_t *cr;
    GrTypesetter *typesetter;
    GrExportOptions options;
    double y;
    guint page, n_figures, n_tables;
};

GrBooklet *gr_booklet_new(const char *title, const GrExportOptions *options)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface = gr_page_pdf_surface(bytes, PAGE_WIDTH, PAGE_HEIGHT, title);
    GrBooklet *booklet = g_new(GrBooklet, 1);

    *booklet = (GrBooklet){bytes,
                           cairo_create(surface),
                           gr_typesetter_new(options->font, CELL_SIZE),
                           *options,
                           MARGIN,
                           .page = 1};
    cairo_surface_destroy(surface);
    return booklet;
}

void gr_booklet_free(GrBooklet *booklet)
{
    g_clear_pointer(&booklet->cr, cairo_destroy);
    g_clear_pointer(&booklet->bytes, g_byte_array_unref);
    gr_typesetter_free(booklet->typesetter);
    g_free(booklet);
}

static void show_label(const GrBooklet *booklet, GrLabel label, GrPoint anchor, double across,
                       double down)
{
    gr_label_place(&label, anchor, across, down);
    cairo_set_source_rgb(booklet->cr, 0, 0, 0);
    gr_label_draw(&label, booklet->cr, FALSE);
}

void gr_booklet_turn_page(GrBooklet *booklet)
{
    if (booklet->y == MARGIN)
        return;
    show_label(booklet,
               gr_label_set(booklet->typesetter, gr_text_count(booklet->page++).text, (GrWrap){0}),
               (GrPoint){PAGE_WIDTH / 2, BOTTOM + MARGIN / 3}, 0.5, 0);
    cairo_show_page(booklet->cr);
    booklet->y = MARGIN;
}

/* Leaves a space, or turns the page if `needed` would not fit after it. */
static void make_room(GrBooklet *booklet, double space, double needed)
{
    if (booklet->y + space + needed > BOTTOM)
        gr_booklet_turn_page(booklet);
    else if (booklet->y > MARGIN)
        booklet->y += space;
}

static PangoLayout *paragraph_new(const GrBooklet *booklet, GrProse role, const char *text,
                                  gsize bold_length)
{
    PangoLayout *layout = gr_typesetter_new_layout(booklet->typesetter);
    PangoAttrList *list = pango_attr_list_new();
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    g_autofree char *plain = gr_figure_plain_text(text);

    bold->end_index = roles[role].bold ? G_MAXUINT : bold_length;
    pango_attr_list_insert(list, bold);
    pango_attr_list_insert(list,
                           pango_attr_size_new_absolute(pango_units_from_double(roles[role].size)));
    pango_attr_list_insert(list, pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(layout, list);
    pango_attr_list_unref(list);
    pango_layout_set_text(layout, plain, -1);
    pango_layout_set_width(layout, pango_units_from_double(WIDTH));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    return layout;
}

static double leading_of(GrProse role)
{
    return 1.35 * roles[role].size;
}

static void show_paragraph(GrBooklet *booklet, GrProse role, PangoLayout *layout)
{
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        make_room(booklet, 0, leading_of(role));
        cairo_set_source_rgb(booklet->cr, roles[role].grey, roles[role].grey, roles[role].grey);
        cairo_move_to(booklet->cr, MARGIN, booklet->y + roles[role].size);
        pango_cairo_show_layout_line(booklet->cr, line->data);
        cairo_new_path(booklet->cr);
        booklet->y += leading_of(role);
    }
    booklet->y += roles[role].after;
}

void gr_booklet_add_text(GrBooklet *booklet, GrProse role, const char *text)
{
    g_autoptr(PangoLayout) layout = paragraph_new(booklet, role, text, 0);

    /* A heading keeps some lines of what follows it. */
    make_room(booklet, roles[role].before, (roles[role].bold ? 5 : 2) * leading_of(role));
    if (role == GR_PROSE_CHAPTER) {
        g_autofree char *link = g_strdup_printf("page=%u", booklet->page);
        cairo_pdf_surface_add_outline(cairo_get_target(booklet->cr), CAIRO_PDF_OUTLINE_ROOT, text,
                                      link, 0);
    }
    show_paragraph(booklet, role, layout);
}

void gr_booklet_add_figure(GrBooklet *booklet, const GrFigure *figure)
{
    g_autofree char *title = gr_figure_plain_text(figure->title);
    g_autofree char *lead = g_strdup_printf(_("Figure %u. %s"), ++booklet->n_figures, title);
    g_autofree char *text =
        g_strjoin(g_str_has_suffix(lead, "?") ? " " : ". ", lead, figure->description, NULL);
    g_autoptr(PangoLayout) caption = paragraph_new(booklet, GR_PROSE_SMALL, text, strlen(lead) + 1);
    const double below = 4 + pango_layout_get_line_count(caption) * leading_of(GR_PROSE_SMALL);
    const double most_height = BOTTOM - MARGIN - below - 1;
    GrExportOptions options = booklet->options;

    options.width = WIDTH / GR_POINTS_PER_MM * (gr_page_wants_width(figure) ? 1 : 0.7);
    options.height = NAN;
    g_autoptr(GrScene) page = gr_page_new_within(figure, &options, most_height);
    const double scale = MIN(1, most_height / page->height);

    make_room(booklet, 12, scale * page->height + below);
    cairo_save(booklet->cr);
    cairo_translate(booklet->cr, (PAGE_WIDTH - scale * page->width) / 2, booklet->y);
    cairo_scale(booklet->cr, scale, scale);
    gr_scene_draw(page, booklet->cr);
    cairo_restore(booklet->cr);
    booklet->y += scale * page->height + 4;
    show_paragraph(booklet, GR_PROSE_SMALL, caption);
}

typedef struct {
    const GrColumn *column;
    int decimals;
    double width;
} Column;

/* Row −1 is the header. */
static GrLabel cell_label(const GrBooklet *booklet, const Column *column, int row, double width)
{
    g_autofree char *text = row < 0 ? gr_column_title(column->column)
                                    : gr_cells_text(column->column, column->decimals, row);
    const PangoAlignment align =
        gr_cells_are_numbers(column->column) ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT;

    return gr_label_set(booklet->typesetter, text, (GrWrap){width, 8, align, row < 0});
}

/* As wide as its cells, and its heading when wrapped. */
static Column measure_column(const GrBooklet *booklet, const GrColumn *source, int n_rows)
{
    Column column = {source, gr_cells_decimals(source), 0};

    for (int row = 0; row < n_rows; row++)
        column.width = MAX(column.width, cell_label(booklet, &column, row, WIDEST_CELL).width);

    double room = MAX(column.width, 5 * CELL_SIZE);
    while (room < WIDEST_CELL && (cell_label(booklet, &column, -1, room).broken ||
                                  cell_label(booklet, &column, -1, room).height > 4 * CELL_SIZE))
        room += CELL_SIZE;
    column.width = ceil(MAX(column.width, cell_label(booklet, &column, -1, room).width)) + 1;
    return column;
}

static void add_rule(GrBooklet *booklet, double width, double thickness)
{
    cairo_set_source_rgb(booklet->cr, 0, 0, 0);
    cairo_rectangle(booklet->cr, MARGIN, booklet->y, width, thickness);
    cairo_fill(booklet->cr);
    booklet->y += thickness + 3;
}

static double row_height(const GrBooklet *booklet, const Column *columns, guint n, int row)
{
    double height = 0;
    for (guint i = 0; i < n; i++)
        height = MAX(height, cell_label(booklet, &columns[i], row, columns[i].width).height);
    return height;
}

static void add_row(GrBooklet *booklet, const Column *columns, guint n, int row)
{
    const double height = row_height(booklet, columns, n, row);
    double x = MARGIN;

    for (guint i = 0; i < n; i++) {
        const double across = gr_cells_are_numbers(columns[i].column), down = row < 0;
        show_label(booklet, cell_label(booklet, &columns[i], row, columns[i].width),
                   (GrPoint){x + across * columns[i].width, booklet->y + down * height}, across,
                   down);
        x += columns[i].width + CELL_GAP;
    }
    booklet->y += height + 3;
}

/* The header is given again on each page. */
static void add_columns(GrBooklet *booklet, const Column *columns, guint n, int n_rows,
                        double width)
{
    for (int row = 0; row == 0 || row < n_rows; row++) {
        make_room(booklet, 0, row == 0 ? 10 * CELL_SIZE : row_height(booklet, columns, n, row));
        if (row == 0 || booklet->y == MARGIN) {
            add_rule(booklet, width, 0.7);
            add_row(booklet, columns, n, -1);
            add_rule(booklet, width, 0.35);
        }
        if (row < n_rows)
            add_row(booklet, columns, n, row);
    }
    add_rule(booklet, width, 0.7);
    booklet->y += 4;
}

void gr_booklet_add_table(GrBooklet *booklet, const GrTable *table, const char *title)
{
    const int n_rows = (int)MIN(table->n_rows, MOST_ROWS);
    g_autofree char *text = g_strdup_printf(_("Table %u. %s"), ++booklet->n_tables, title);
    g_autoptr(PangoLayout) caption = paragraph_new(booklet, GR_PROSE_SMALL, text, strlen(text));
    g_autofree Column *columns = g_new(Column, table->n_columns);

    gr_typesetter_tidy(booklet->typesetter);
    make_room(booklet, 12, (15 + 1.5 * MIN(n_rows, 8)) * CELL_SIZE);
    show_paragraph(booklet, GR_PROSE_SMALL, caption);

    /* What is too wide for the page goes on below, again after the first column. */
    columns[0] = measure_column(booklet, table->columns[0], n_rows);
    for (guint next = 1, blocks = 0; blocks == 0 || next < table->n_columns; blocks++) {
        double width = columns[0].width;
        guint n = 1;
        for (; next < table->n_columns; next++, n++) {
            columns[n] = measure_column(booklet, table->columns[next], n_rows);
            if (n > 1 && width + CELL_GAP + columns[n].width > WIDTH)
                break;
            width += CELL_GAP + columns[n].width;
        }
        add_columns(booklet, columns, n, n_rows, width);
    }
    if (table->n_rows > MOST_ROWS) {
        g_autofree char *note = g_strdup_printf(
            _("These are the first %d of %s rows. The table’s own file has them all."), MOST_ROWS,
            gr_text_count(table->n_rows).text);
        gr_booklet_add_text(booklet, GR_PROSE_SMALL, note);
    }
}

GBytes *gr_booklet_finish(GrBooklet *booklet, GError **error)
{
    gr_booklet_turn_page(booklet);
    if (!gr_page_finish(g_steal_pointer(&booklet->cr), error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&booklet->bytes));
}
