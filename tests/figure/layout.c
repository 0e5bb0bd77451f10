#include "base/random.h"
#include "figure/edit.h"
#include "figure/gallery.h"
#include "figure/labels.h"
#include "figure/page.h"
#include "support/support.h"

static GrScene *page_of(const GrFigure *figure, const char *width, const char *height)
{
    g_autoptr(GrRecord) settings =
        test_settings((const GrParamGroup *[]){&gr_export_params, NULL}, "width", width,
                      height ? "height" : NULL, height, NULL);
    const GrExportOptions options = gr_export_options(settings);
    return gr_page_new(figure, &options);
}

static const GrFrame *frame_at(const GrScene *scene, guint index)
{
    return &g_array_index(scene->frames, GrFrame, index);
}

static guint count_labels(const GrScene *scene, const char *text)
{
    guint n = 0;
    for (guint i = 0; i < scene->labels->len; i++)
        n += g_str_equal(pango_layout_get_text(g_array_index(scene->labels, GrLabel, i).layout),
                         text);
    return n;
}

static void test_gallery_is_legible(gconstpointer awkward)
{
    g_autoptr(GPtrArray) gallery = test_gallery(GPOINTER_TO_INT(awkward));
    for (guint i = 0; i < gallery->len; i++)
        test_assert_legible(gallery->pdata[i]);
}

static void test_legend_anywhere(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(TRUE);

    for (int place = GR_LEGEND_BELOW; place <= GR_LEGEND_NONE; place++) {
        g_autoptr(GrRecord) edits = gr_edits_with(NULL, "figure:", "legend", GR_INTEGER(place));
        for (guint i = 0; i < 3; i++) {
            g_autoptr(GrFigure) figure = gr_figure_edit(gallery->pdata[i], edits);
            g_autoptr(GrScene) page = page_of(figure, "89", NULL);
            test_assert_legible(figure);
            g_assert_cmpint(page->entries->len == 0, ==, place == GR_LEGEND_NONE);
        }
    }
}

static void test_any_width(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);
    g_autoptr(GrTypesetter) typesetter = gr_typesetter_new("Sans", 13);
    const GrStyle style = {typesetter, .em = 13, .line = 2, .hairline = 1, .pixel = 1};

    for (guint i = 0; i < gallery->len; i++) {
        for (int width = 280; width < 1600; width += 83) {
            g_autoptr(GrScene) natural = gr_scene_new(gallery->pdata[i], &style, NULL, width, 0);
            g_autoptr(GrScene) fixed =
                gr_scene_new(gallery->pdata[i], &style, NULL, width, ceil(natural->height));
            g_assert_cmpstr(gr_scene_find_clash(natural), ==, NULL);
            g_assert_cmpstr(gr_scene_find_clash(fixed), ==, NULL);
            g_assert_cmpuint(fixed->n_omitted, ==, natural->n_omitted);
        }
    }
}

static void test_clashes_are_found(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(TRUE);
    g_autoptr(GrScene) tiny = page_of(gallery->pdata[0], "30", "20");
    g_autoptr(GrScene) page = page_of(gallery->pdata[0], "183", NULL);
    GrLabel *labels = (GrLabel *)page->labels->data;

    labels[1].corner = labels[0].corner;
    g_autofree char *overlap = gr_scene_find_clash(page), *overflow = gr_scene_find_clash(tiny);
    assert_contains(overlap, "overlaps");
    g_assert_nonnull(overflow);
}

static void test_slanted_labels(void)
{
    const GrLabel one = {.width = 100, .height = 10, .angle = G_PI / 4};
    GrLabel other = one;

    other.corner.x = 15; /* 10.6 apart, measured across them */
    g_assert_false(gr_labels_overlap(&one, &other));
    other.corner.x = 13; /* 9.2 */
    g_assert_true(gr_labels_overlap(&one, &other));
}

static void test_panels_share_and_wrap(void)
{
    g_autoptr(GrFigure) figure = test_figure("curves");
    g_autoptr(GrScene) wide = page_of(figure, "183", NULL), narrow = page_of(figure, "50", NULL);

    g_assert_cmpfloat(frame_at(wide, 2)->box.top, ==, frame_at(wide, 0)->box.top);
    g_assert_cmpfloat(frame_at(wide, 2)->y.max, ==, frame_at(wide, 0)->y.max);
    g_assert_cmpfloat(frame_at(narrow, 2)->box.left, ==, frame_at(narrow, 0)->box.left);
    g_assert_cmpuint(count_labels(wide, "RMSE (MPa)"), ==, 1);
    g_assert_cmpuint(count_labels(wide, "10"), ==, 1);
    g_assert_cmpuint(count_labels(wide, "Uniform"), ==, 1);
    g_assert_cmpuint(count_labels(wide, "c"), ==, 1);
}

static void test_parts_line_up(void)
{
    g_autoptr(GrFigure) figure = test_figure("composed");
    g_autoptr(GrScene) page = page_of(figure, "183", "200");

    g_assert_cmpstr(gr_scene_find_clash(page), ==, NULL);
    g_assert_cmpuint(count_labels(page, "g"), ==, 1);
    g_assert_cmpfloat_with_epsilon(frame_at(page, 3)->box.top, frame_at(page, 4)->box.top, 0.01);
    g_assert_cmpfloat_with_epsilon(frame_at(page, 3)->box.bottom, frame_at(page, 4)->box.bottom,
                                   0.01);
    g_assert_cmpfloat_with_epsilon(frame_at(page, 0)->box.left, frame_at(page, 3)->box.left, 0.01);
}

static void test_narrow_axis_keeps_a_scale(void)
{
    g_autoptr(GrFigure) figure = gr_figure_new(&(GrFigure){.id = "narrow"});

    gr_figure_add_panel(figure, &(GrPanel){.x = {.min = 0.058, .max = 0.145}});
    g_autoptr(GrScene) page = page_of(figure, "32", NULL);
    g_assert_cmpuint(count_labels(page, "0.06") + count_labels(page, "0.14"), ==, 2);
    g_assert_cmpuint(count_labels(page, "0.08"), ==, 0);
}

static void test_names_stay_text(void)
{
    const char *name = "<b>a</b> &amp; \\alpha x_{1}";
    g_autoptr(GrFigure) figure = gr_figure_new(&(GrFigure){.id = "names"});

    gr_figure_add_panel(figure, &(GrPanel){.title = "\xff\x01", .x = {name}});
    g_autoptr(GrScene) page = page_of(figure, "89", NULL);
    g_assert_cmpuint(count_labels(page, name), ==, 1);
}

/* Any numbers on any scale, in any kind of layer, can be laid out and drawn. */
static void test_any_numbers(void)
{
    static const double values[] = {0,      1,       -1,  2,        0.5,       1e300, -1e300,
                                    1e-310, 1.7e308, NAN, INFINITY, -INFINITY, 1.6e9, 1 + 1e-15};
    static const char *const names[] = {"a", "b", "c", "d"};
    g_autoptr(gsl_rng) random = gr_random_new(3);

    for (int trial = 0; trial < 600; trial++) {
        double columns[6][4];
        for (int i = 0; i < 24; i++)
            columns[i / 4][i % 4] =
                values[gsl_rng_uniform_int(random, trial % 3 ? G_N_ELEMENTS(values) : 5)];

        GrAxis axes[2];
        for (int i = 0; i < 2; i++)
            axes[i] = (GrAxis){.scale = gsl_rng_uniform_int(random, GR_SCALE_CATEGORY + 1),
                               .categories = {names, gsl_rng_uniform_int(random, 5)},
                               .min = trial % 5 ? 0 : columns[5][i],
                               .max = trial % 5 ? 0 : columns[5][i + 2]};
        g_autoptr(GrFigure) figure = gr_figure_new(&(GrFigure){.id = "any"});
        gr_panel_add(gr_figure_add_panel(figure, &(GrPanel){.x = axes[0], .y = axes[1]}),
                     &(GrLayer){trial % (GR_LAYER_RADAR + 1), "any", "Any",
                                .n = gsl_rng_uniform_int(random, 5), columns[0], columns[1],
                                columns[2], columns[3], columns[4]});

        g_autoptr(GrScene) page = page_of(figure, "89", NULL);
        cairo_surface_t *image = gr_page_render(page, 0.5);
        g_assert_cmpstr(gr_scene_find_clash(page), ==, NULL);
        g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
        cairo_surface_destroy(image);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/layout/plain", GINT_TO_POINTER(FALSE), test_gallery_is_legible);
    g_test_add_data_func("/layout/awkward", GINT_TO_POINTER(TRUE), test_gallery_is_legible);
    g_test_add_func("/layout/legend-anywhere", test_legend_anywhere);
    g_test_add_func("/layout/any-width", test_any_width);
    g_test_add_func("/layout/clashes-are-found", test_clashes_are_found);
    g_test_add_func("/layout/slanted-labels", test_slanted_labels);
    g_test_add_func("/layout/panels-share-and-wrap", test_panels_share_and_wrap);
    g_test_add_func("/layout/parts-line-up", test_parts_line_up);
    g_test_add_func("/layout/narrow-axis-keeps-a-scale", test_narrow_axis_keeps_a_scale);
    g_test_add_func("/layout/names-stay-text", test_names_stay_text);
    g_test_add_func("/layout/any-numbers", test_any_numbers);
    return g_test_run();
}
