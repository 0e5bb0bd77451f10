#include "base/error.h"
#include "figure/edit.h"
#include "figure/gallery.h"
#include "figure/page.h"
#include "support/support.h"

#include <png.h>
#include <tiffio.h>

#define SETTINGS(...)                                                                              \
    test_settings((const GrParamGroup *[]){&gr_export_params, NULL}, __VA_ARGS__, NULL)

static GBytes *export(const GrFigure *figure, GrRecord *taken)
{
    g_autoptr(GrRecord) settings = taken;
    g_autoptr(GError) error = NULL;
    GBytes *bytes = gr_export_figure(figure, settings, NULL, &error);

    g_assert_no_error(error);
    return bytes;
}

static gboolean holds(GBytes *bytes, const char *text)
{
    return memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), text, strlen(text)) !=
           NULL;
}

typedef struct {
    png_image header;
    guint8 pixels[];
} Picture;

/* Of settings that name PNG. */
static Picture *picture_of(const GrFigure *figure, GrRecord *taken)
{
    g_autoptr(GBytes) bytes = export(figure, taken);
    png_image header = {.version = PNG_IMAGE_VERSION};

    g_assert_true(png_image_begin_read_from_memory(&header, g_bytes_get_data(bytes, NULL),
                                                   g_bytes_get_size(bytes)));
    g_assert_cmpuint(header.format, ==, PNG_FORMAT_RGB);
    Picture *picture = g_malloc(sizeof(Picture) + (gsize)3 * header.width * header.height);
    g_assert_true(png_image_finish_read(&header, NULL, picture->pixels, 0, NULL));
    picture->header = header;
    return picture;
}

static const guint8 *pixel_at(const Picture *picture, guint x, guint y)
{
    return picture->pixels + 3 * ((gsize)y * picture->header.width + x);
}

static void test_size_and_fonts(void)
{
    g_autoptr(GrFigure) band = test_figure("band");
    g_autoptr(GBytes) pdf = export(band, SETTINGS("width", "89", "height", "60"));
    g_autoptr(GBytes) svg = export(band, SETTINGS("width", "89", "height", "60", "format", "svg"));

    g_assert_true(holds(pdf, "/MediaBox [ 0 0 252.283465 170.07874 ]"));
    g_assert_true(holds(pdf, "/FontFile"));
    g_assert_false(holds(pdf, "/Subtype /Image"));
    g_assert_true(holds(svg, "width=\"252.283465pt\" height=\"170.07874pt\""));
}

static void test_no_bitmap_in_eps(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);

    g_ptr_array_add(gallery, test_large_figure(GR_LAYER_POINTS, 2000));
    for (guint i = 0; i < gallery->len; i++) {
        g_autoptr(GBytes) eps = export(gallery->pdata[i], SETTINGS("format", "eps"));
        g_assert_true(holds(eps, "EPSF-3.0"));
        g_assert_false(holds(eps, "Fallback Image"));
        g_assert_false(holds(eps, "CreationDate"));
    }
}

static void test_same_bytes(void)
{
    g_autoptr(GrFigure) one = test_figure("composed"), other = test_figure("composed");
    g_autoptr(GBytes) first = export(one, SETTINGS("format", "pdf"));

    g_usleep(1100 * G_TIME_SPAN_MILLISECOND); /* a date in the file would now differ */
    g_autoptr(GBytes) second = export(other, SETTINGS("format", "pdf"));
    g_assert_true(g_bytes_equal(first, second));
}

#define PICTURE(format) SETTINGS("format", format, "width", "89", "height", "60", "dpi", "300")

static void test_pictures(void)
{
    /* 11811 pixels to a metre, both ways */
    static const char resolution[] = "pHYs\0\0\x2e\x23\0\0\x2e\x23\1";
    g_autoptr(GrFigure) band = test_figure("band");
    g_autoptr(GBytes) png = export(band, PICTURE("png")), lzw = export(band, PICTURE("tiff"));
    g_autofree Picture *picture = picture_of(band, PICTURE("png"));
    g_autofree char *path = test_scratch_path("band.tiff");

    g_assert_cmpuint(picture->header.width, ==, 1051);
    g_assert_cmpuint(picture->header.height, ==, 709);
    g_assert_cmpmem(pixel_at(picture, 0, 0), 3, "\xff\xff\xff", 3);
    g_assert_nonnull(memmem(g_bytes_get_data(png, NULL), 100, resolution, sizeof resolution - 1));

    g_assert_true(g_file_set_contents(path, g_bytes_get_data(lzw, NULL),
                                      (gssize)g_bytes_get_size(lzw), NULL));
    TIFF *tiff = TIFFOpen(path, "r");
    guint16 compression = 0;
    float across = 0, down = 0;
    guint8 row[3 * 1051];
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down);
    g_assert_true(compression == COMPRESSION_LZW && across == 300 && down == 300);
    g_assert_cmpint(TIFFScanlineSize(tiff), ==, sizeof row);
    for (guint y = 0; y < 709; y++) {
        g_assert_cmpint(TIFFReadScanline(tiff, row, y, 0), ==, 1);
        g_assert_cmpmem(row, sizeof row, pixel_at(picture, 0, y), sizeof row);
    }
    TIFFClose(tiff);
}

static void test_greyscale(void)
{
    g_autoptr(GrFigure) figure = test_figure("composed");
    g_autofree Picture *picture =
        picture_of(figure, SETTINGS("format", "png", "dpi", "50", "greyscale", "yes"));

    for (guint y = 0; y < picture->header.height; y++)
        for (guint x = 0; x < picture->header.width; x++)
            g_assert_cmpmem(pixel_at(picture, x, y), 2, pixel_at(picture, x, y) + 1, 2);
}

static void test_thinning_keeps_the_spike(gconstpointer kind)
{
    const gsize n = 1000000, spike = n / 3;
    g_autoptr(GrFigure) figure = test_large_figure(GPOINTER_TO_INT(kind), n);
    g_autoptr(GBytes) pdf = export(figure, SETTINGS("format", "pdf"));
    g_autofree Picture *picture = picture_of(figure, SETTINGS("format", "png", "dpi", "288"));
    const GrExportOptions options = gr_export_options(NULL);
    g_autoptr(GrScene) page = gr_page_new(figure, &options);
    const GrPoint top = gr_frame_place((const GrFrame *)page->frames->data, spike, 10);

    g_assert_cmpuint(g_bytes_get_size(pdf), <, 1000000);
    g_assert_cmpint(pixel_at(picture, (int)(4 * top.x), (int)(4 * top.y))[0], <, 100);
    g_assert_cmpint(pixel_at(picture, (int)(4 * top.x) + 20, (int)(4 * top.y))[0], ==, 255);
}

static char *objections(const GrFigure *figure, GrRecord *taken)
{
    g_autoptr(GrRecord) settings = taken;
    const GrExportOptions options = gr_export_options(settings);
    g_autoptr(GrScene) page = gr_page_new(figure, &options);
    g_auto(GStrv) notes = gr_page_check(page, &options);
    return g_strjoinv(" ", notes);
}

static void test_presets_pass_their_own_check(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);

    for (const GrChoice *journal = gr_journal_choices; journal->id; journal++) {
        for (guint i = 0; i < gallery->len; i++) {
            g_autofree char *notes =
                objections(gallery->pdata[i], SETTINGS("journal", journal->id));
            g_assert_cmpstr(notes, ==, "");
        }
    }
}

static void test_check_names_faults(void)
{
    g_autoptr(GrFigure) band = test_figure("band");
    g_autofree char *notes =
        objections(band, SETTINGS("journal", "plos", "format", "png", "dpi", "100", "font-size",
                                  "6", "line-width", "0.2", "width", "200", "height", "230"));
    static const char *const expected[] = {
        "6 pt is too small", "0.1 pt are too thin", "200 mm wide", "230 mm high", "PNG", "100 dpi"};

    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(notes, expected[i]);
}

static void test_check_tells_of_lost_values(void)
{
    g_autoptr(GrFigure) scatter = test_figure("scatter");
    g_autoptr(GrRecord) edits = gr_edits_with(NULL, "x:True", "log", GR_INTEGER(TRUE));
    g_autoptr(GrFigure) edited = gr_figure_edit(scatter, edits);
    g_autofree char *notes = objections(edited, NULL);

    assert_contains(notes, "zero or less");
}

static void test_formats(void)
{
    g_autoptr(GrRecord) plos = SETTINGS("journal", "plos");

    g_assert_cmpstr(gr_export_extension(NULL), ==, "pdf");
    g_assert_cmpstr(gr_export_extension(plos), ==, "tiff");
    g_assert_cmpint(gr_export_format_of("TIF"), ==, GR_FORMAT_TIFF);
    g_assert_cmpint(gr_export_format_of("jpg"), ==, -1);
}

static void test_missing_font_is_named(void)
{
    g_autofree char *font =
        gr_page_font(&(GrExportOptions){.font = "No Such Font", .font_size = 8});
    g_assert_cmpstr(font, !=, "No Such Font");
    g_assert_cmpstr(font, !=, "");
}

static void test_huge_picture_is_refused(void)
{
    g_autoptr(GrFigure) band = test_figure("band");
    g_autoptr(GrRecord) settings = SETTINGS("format", "png", "width", "1200", "dpi", "2400");
    g_autoptr(GError) error = NULL;

    g_assert_null(gr_export_figure(band, settings, NULL, &error));
    g_assert_error(error, GR_ERROR, GR_ERROR_SETTING);
}

static void test_cancelled_drawing_stops(void)
{
    g_autoptr(GrFigure) figure = test_large_figure(GR_LAYER_POINTS, 5000);
    const GrExportOptions options = gr_export_options(NULL);
    g_autoptr(GrScene) page = gr_page_new(figure, &options);
    g_autoptr(GrJob) job = gr_job_new();
    guint coloured[2] = {0};

    page->job = job;
    for (int pass = 0; pass < 2; pass++) {
        cairo_surface_t *image = gr_page_render(page, 1);
        const guint8 *pixels = cairo_image_surface_get_data(image);
        const int size =
            cairo_image_surface_get_height(image) * cairo_image_surface_get_stride(image);
        for (int i = 0; i < size; i += 4)
            coloured[pass] += pixels[i] != pixels[i + 2];
        cairo_surface_destroy(image);
        gr_job_cancel(job);
    }
    g_assert_cmpuint(coloured[0], >, 1000);
    g_assert_cmpuint(coloured[1], ==, 0);

    g_autoptr(GError) error = NULL;
    g_assert_null(gr_export_figure(figure, NULL, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/export/size-and-fonts", test_size_and_fonts);
    g_test_add_func("/export/no-bitmap-in-eps", test_no_bitmap_in_eps);
    g_test_add_func("/export/same-bytes", test_same_bytes);
    g_test_add_func("/export/pictures", test_pictures);
    g_test_add_func("/export/greyscale", test_greyscale);
    g_test_add_data_func("/export/thinned-line", GINT_TO_POINTER(GR_LAYER_LINE),
                         test_thinning_keeps_the_spike);
    g_test_add_data_func("/export/thinned-points", GINT_TO_POINTER(GR_LAYER_POINTS),
                         test_thinning_keeps_the_spike);
    g_test_add_func("/export/presets-pass-their-own-check", test_presets_pass_their_own_check);
    g_test_add_func("/export/check-names-faults", test_check_names_faults);
    g_test_add_func("/export/check-tells-of-lost-values", test_check_tells_of_lost_values);
    g_test_add_func("/export/formats", test_formats);
    g_test_add_func("/export/missing-font-is-named", test_missing_font_is_named);
    g_test_add_func("/export/huge-picture-is-refused", test_huge_picture_is_refused);
    g_test_add_func("/export/cancelled-drawing-stops", test_cancelled_drawing_stops);
    return g_test_run();
}
