#include "figure/page.h"

#include "base/text.h"

#include <glib/gi18n.h>

gboolean gr_page_wants_width(const GrFigure *figure)
{
    if (figure->panels->len != 1)
        return figure->parts->len > 1 || (figure->panels->len > 1 && figure->columns != 1);
    return ((const GrPanel *)figure->panels->pdata[0])->x.scale == GR_SCALE_TIME &&
           figure->aspect > 0 && figure->aspect < 0.5;
}

static gboolean is_readable(const GrScene *scene)
{
    g_autofree char *clash = gr_scene_find_clash(scene);
    for (guint i = 0; i < scene->frames->len; i++)
        if (gr_box_height(g_array_index(scene->frames, GrFrame, i).box) < 4 * scene->style.em)
            return FALSE;
    return !clash;
}

GrScene *gr_page_new_within(const GrFigure *figure, const GrExportOptions *options,
                            double most_height)
{
    const GrJournal *journal = &gr_journals[options->journal];
    const double usual_width = gr_page_wants_width(figure) ? journal->page : journal->column;
    const double width = (isnan(options->width) ? usual_width : options->width) * GR_POINTS_PER_MM;
    const double height = isnan(options->height) ? 0 : options->height * GR_POINTS_PER_MM;
    g_autoptr(GrTypesetter) typesetter = gr_typesetter_new(options->font, options->font_size);
    const GrStyle style = {.typesetter = typesetter,
                           .em = options->font_size,
                           .line = options->line_width,
                           .hairline = options->line_width / 2,
                           .paper = {1, 1, 1},
                           .grid = options->grid,
                           .lettered = TRUE,
                           .greyscale = options->greyscale};
    g_autoptr(GrScene) page = gr_scene_new(figure, &style, NULL, width, height);

    if (height == 0 && page->height > most_height) {
        g_autoptr(GrScene) squeezed = gr_scene_new(figure, &style, NULL, width, most_height);
        if (is_readable(squeezed) && squeezed->n_omitted <= page->n_omitted)
            return g_steal_pointer(&squeezed);
    }
    return g_steal_pointer(&page);
}

GrScene *gr_page_new(const GrFigure *figure, const GrExportOptions *options)
{
    return gr_page_new_within(figure, options,
                              gr_journals[options->journal].most_height * GR_POINTS_PER_MM);
}

cairo_surface_t *gr_page_render(const GrScene *page, double scale)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)MAX(round(page->width * scale), 1),
                                   (int)MAX(round(page->height * scale), 1));
    cairo_t *cr = cairo_create(image);

    gr_colour_use(page->style.paper, cr);
    cairo_paint(cr);
    cairo_scale(cr, scale, scale);
    gr_scene_draw(page, cr);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    return image;
}

char *gr_page_font(const GrExportOptions *options)
{
    g_autoptr(GrTypesetter) typesetter = gr_typesetter_new(options->font, options->font_size);
    return gr_typesetter_family(typesetter);
}

#define NUMBER(value) (gr_text_number((value), 4).text)
#define note(notes, ...) g_ptr_array_add(notes, g_strdup_printf(__VA_ARGS__))

static void check_size(GPtrArray *notes, const GrScene *page, const GrJournal *journal)
{
    const double width = page->width / GR_POINTS_PER_MM, height = page->height / GR_POINTS_PER_MM;
    const double slack = 0.15;

    if (journal->widths.max > 0) {
        if (width < journal->widths.min - slack || width > journal->widths.max + slack)
            note(notes, _("The figure is %s mm wide, but should be from %s to %s mm."),
                 NUMBER(width), NUMBER(journal->widths.min), NUMBER(journal->widths.max));
    } else if (fabs(width - journal->column) > slack && fabs(width - journal->page) > slack &&
               fabs(width - journal->between) > slack) {
        note(notes, _("The figure is %s mm wide, so it will be rescaled. Choose %s or %s mm."),
             NUMBER(width), NUMBER(journal->column), NUMBER(journal->page));
    }
    if (height > journal->most_height + slack)
        note(notes, _("The figure is %s mm high, but the limit is %s mm."), NUMBER(height),
             NUMBER(journal->most_height));
}

static void check_style(GPtrArray *notes, const GrStyle *style, const GrJournal *journal)
{
    if (style->em < journal->font_sizes.min)
        note(notes, _("Text of %s pt is too small. Use at least %s pt."), NUMBER(style->em),
             NUMBER(journal->font_sizes.min));
    if (style->em > journal->font_sizes.max)
        note(notes, _("Text of %s pt is too large. Use at most %s pt."), NUMBER(style->em),
             NUMBER(journal->font_sizes.max));
    if (style->hairline < journal->lines.min)
        note(notes, _("Axes of %s pt are too thin. Use a line width of at least %s pt."),
             NUMBER(style->hairline), NUMBER(journal->lines.min * style->line / style->hairline));
    if (style->line > journal->lines.max)
        note(notes, _("Lines of %s pt are too thick. Use at most %s pt."), NUMBER(style->line),
             NUMBER(journal->lines.max));
    if (style->grid && journal->no_grid)
        note(notes, "%s", _("This publisher does not want grid lines."));
}

static void check_file(GPtrArray *notes, const GrExportOptions *options, const GrJournal *journal)
{
    const gboolean picture = options->format == GR_FORMAT_PNG || options->format == GR_FORMAT_TIFF;

    if (!(journal->formats & 1U << options->format))
        note(notes, _("This publisher does not take %s files. Choose %s."),
             _(gr_format_choices[options->format].label),
             _(gr_format_choices[journal->format].label));
    if (picture &&
        (options->dpi < journal->resolutions.min || options->dpi > journal->resolutions.max))
        note(notes, _("This publisher does not take %u dpi. Choose %u dpi."), options->dpi,
             journal->dpi);
}

static void check_labels(GPtrArray *notes, const GrScene *page)
{
    g_autofree char *clash = gr_scene_find_clash(page);

    if (clash)
        note(notes, _("%s Make the figure larger or its text smaller."), clash);
    if (page->n_omitted > 0)
        note(notes, "%s", _("There is no room for some names. Make the figure larger."));
    for (guint i = 0; i < page->labels->len; i++) {
        const GrLabel *label = &g_array_index(page->labels, GrLabel, i);
        if (label->shortened) {
            note(notes, _("“%s” is cut short. Rename it, or make the figure larger."),
                 pango_layout_get_text(label->layout));
            break;
        }
    }
}

static const char *axis_fault(const GrFrame *frame, gboolean of_x)
{
    const GrAxis *axis = of_x ? &frame->panel->x : &frame->panel->y;

    if (axis->min > axis->max)
        return _("An axis begins above its end, so that range is not used.");
    for (guint i = 0; axis->scale == GR_SCALE_LOG && i < frame->layers->len; i++) {
        const GrLayer *layer = frame->layers->pdata[i];
        if ((of_x ? layer->measured.x : layer->measured.y).min <= 0)
            return _("A logarithmic axis cannot show values of zero or less, and leaves them out.");
    }
    return NULL;
}

static void check_axes(GPtrArray *notes, const GrScene *page)
{
    const char *fault = NULL;

    for (guint i = 0; !fault && i < 2 * page->frames->len; i++)
        fault = axis_fault(&g_array_index(page->frames, GrFrame, i / 2), i % 2 == 0);
    if (fault)
        note(notes, "%s", fault);
}

GStrv gr_page_check(const GrScene *page, const GrExportOptions *options)
{
    const GrJournal *journal = &gr_journals[options->journal];
    GPtrArray *notes = g_ptr_array_new();

    check_size(notes, page, journal);
    check_style(notes, &page->style, journal);
    check_file(notes, options, journal);
    check_labels(notes, page);
    check_axes(notes, page);
    g_ptr_array_add(notes, NULL);
    return (GStrv)g_ptr_array_free(notes, FALSE);
}
