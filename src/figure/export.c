#include "figure/export.h"

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "figure/page.h"
#include "figure/picture.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define MOST_PIXELS 2e8
#define LONGEST_SIDE 32767 /* Cairo's */

#define OPTION(member) offsetof(GrExportOptions, member)

const GrParamGroup gr_export_params = {
    N_("Figures"),
    (const GrParam[]){
        {"format", N_("Format"),
         N_("The kind of file. Left alone, it is one that the publisher takes."), GR_PARAM_CHOICE,
         OPTION(format), .fallback = "pdf", .choices = gr_format_choices},
        {"journal", N_("Publisher"),
         N_("Takes sizes from this publisher’s rules, and checks against them."), GR_PARAM_CHOICE,
         OPTION(journal), .fallback = "none", .choices = gr_journal_choices},
        {"width", N_("Width"),
         N_("Left alone, one panel takes a column and several take the page."), GR_PARAM_REAL,
         OPTION(width), .unset = N_("Automatic"), .unit = N_("mm"), .range = {30, 1200}},
        {"height", N_("Height"), N_("Left alone, it is what suits the width."), GR_PARAM_REAL,
         OPTION(height), .unset = N_("Automatic"), .unit = N_("mm"), .range = {20, 1200}},
        {"dpi", N_("Resolution"), N_("Dots per inch, in PNG and TIFF files."), GR_PARAM_COUNT,
         OPTION(dpi), .unset = N_("Automatic"), .unit = N_("dpi"), .range = {50, 2400}},
        {"font", N_("Font"), N_("If it is not installed, the nearest one is used."), GR_PARAM_TEXT,
         OPTION(font), .fallback = "Arial"},
        {"font-size", N_("Text size"), N_("The size of all text as printed."), GR_PARAM_REAL,
         OPTION(font_size), .unset = N_("Automatic"), .unit = N_("pt"), .range = {3, 48}},
        {"line-width", N_("Line width"), N_("The width of curves. Axes are half as wide."),
         GR_PARAM_REAL, OPTION(line_width), .unset = N_("Automatic"), .unit = N_("pt"),
         .range = {0.1, 8}},
        {"greyscale", N_("Greyscale"), N_("Series then differ by shade, dash and marker."),
         GR_PARAM_FLAG, OPTION(greyscale), .fallback = "no"},
        {"grid-lines", N_("Grid lines"), N_("Faint lines across each panel, at its ticks."),
         GR_PARAM_FLAG, OPTION(grid), .fallback = "no"},
        {0},
    },
};

GrExportOptions gr_export_options(const GrRecord *settings)
{
    GrExportOptions options;
    gr_settings_read(settings, &gr_export_params, &options);

    const GrJournal *journal = &gr_journals[options.journal];
    if (gr_record_get(settings, "format").type == GR_VALUE_NONE)
        options.format = journal->format;
    if (options.dpi == 0)
        options.dpi = journal->dpi;
    if (isnan(options.font_size))
        options.font_size = journal->font_size;
    if (isnan(options.line_width))
        options.line_width = MAX(1, options.font_size / 10);
    return options;
}

const char *gr_export_extension(const GrRecord *settings)
{
    return gr_format_choices[gr_export_options(settings).format].id;
}

int gr_export_format_of(const char *extension)
{

    for (int i = 0; gr_format_choices[i].id; i++)
        if (g_ascii_strcasecmp(extension, gr_format_choices[i].id) == 0)
            return i;
    return g_ascii_strcasecmp(extension, "tif") == 0 ? GR_FORMAT_TIFF : -1;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *gr_page_pdf_surface(GByteArray *bytes, double width, double height,
                                     const char *title)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, bytes, width, height);

    cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Granary");
    if (title)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    return surface;
}

static cairo_surface_t *vector_surface(const GrScene *page, GrFormat format, GByteArray *bytes)
{
    if (format == GR_FORMAT_PDF)
        return gr_page_pdf_surface(bytes, page->width, page->height, page->figure->title);

    cairo_surface_t *surface;
    if (format == GR_FORMAT_SVG) {
        surface = cairo_svg_surface_create_for_stream(append, bytes, page->width, page->height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    } else {
        surface = cairo_ps_surface_create_for_stream(append, bytes, page->width, page->height);
        cairo_ps_surface_set_eps(surface, TRUE);
    }
    return surface;
}

/* Cairo dates every EPS file, with no way to stop it. */
static void remove_date(GByteArray *eps)
{
    static const char comment[] = "%%CreationDate:";
    const guint8 *start = memmem(eps->data, eps->len, comment, strlen(comment));
    const guint8 *end = start ? memchr(start, '\n', eps->data + eps->len - start) : NULL;

    if (end)
        g_byte_array_remove_range(eps, start - eps->data, end + 1 - start);
}

static gboolean check_status(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           gr_fail(error, GR_ERROR_FILE, _("The figure could not be drawn: %s."),
                   cairo_status_to_string(status));
}

gboolean gr_page_finish(cairo_t *cr, GError **error)
{
    cairo_surface_finish(cairo_get_target(cr));
    const gboolean drawn = check_status(cairo_status(cr), error) &&
                           check_status(cairo_surface_status(cairo_get_target(cr)), error);
    cairo_destroy(cr);
    return drawn;
}

static GBytes *export_vector(const GrScene *page, GrFormat format, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_surface_t *surface = vector_surface(page, format, bytes);
    cairo_t *cr = cairo_create(surface);

    gr_colour_use(page->style.paper, cr);
    cairo_paint(cr);
    gr_scene_draw(page, cr);
    const gboolean drawn = gr_page_finish(cr, error) && gr_job_check(page->job, error);
    cairo_surface_destroy(surface);

    if (format == GR_FORMAT_EPS)
        remove_date(bytes);
    return drawn ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

static GBytes *export_picture(const GrScene *page, const GrExportOptions *options, GError **error)
{
    const double scale = options->dpi / 72.0;
    const double width = page->width * scale, height = page->height * scale;

    if (width * height > MOST_PIXELS || MAX(width, height) > LONGEST_SIDE) {
        g_set_error(
            error, GR_ERROR, GR_ERROR_SETTING,
            _("A picture of %s × %s pixels is too large. Lower the resolution, or choose PDF."),
            gr_text_count((guint64)width).text, gr_text_count((guint64)height).text);
        return NULL;
    }

    cairo_surface_t *image = gr_page_render(page, scale);
    const cairo_status_t status = cairo_surface_status(image);
    GBytes *bytes = status != CAIRO_STATUS_SUCCESS ? NULL
                    : options->format == GR_FORMAT_PNG
                        ? gr_picture_to_png(image, options->dpi, page->job)
                        : gr_picture_to_tiff(image, options->dpi, page->job);

    cairo_surface_destroy(image);
    if (!bytes && gr_job_check(page->job, error) && check_status(status, error))
        check_status(CAIRO_STATUS_WRITE_ERROR, error);
    return bytes;
}

GBytes *gr_export_figure(const GrFigure *figure, const GrRecord *settings, const GrJob *job,
                         GError **error)
{
    if (!gr_job_check(job, error) ||
        !gr_settings_check(settings, (const GrParamGroup *[]){&gr_export_params, NULL}, error))
        return NULL;

    const GrExportOptions options = gr_export_options(settings);
    g_autoptr(GrScene) page = gr_page_new(figure, &options);
    page->job = job;
    if (options.format == GR_FORMAT_PNG || options.format == GR_FORMAT_TIFF)
        return export_picture(page, &options, error);
    return export_vector(page, options.format, error);
}
