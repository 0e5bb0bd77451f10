#include "figure/edit.h"
#include "figure/gallery.h"
#include "figure/page.h"
#include "support/support.h"

static void put(GrRecord **edits, const char *key, const char *field, GrValue value)
{
    g_autoptr(GrRecord) before = *edits;
    *edits = gr_edits_with(before, key, field, value);
}

static void test_edits_apply_to_a_new_figure(void)
{
    g_autoptr(GrRecord) edits = NULL;
    put(&edits, "y:RMSE (MPa)", "text", GR_TEXT("Error"));
    put(&edits, "y:RMSE (MPa)", "min", GR_REAL(2));
    put(&edits, "y:RMSE (MPa)", "log", GR_INTEGER(TRUE));
    put(&edits, "panel:SVR", "text", GR_TEXT(""));
    put(&edits, "series:Uniform", "text", GR_TEXT("Random"));
    put(&edits, "series:Uniform", "colour", GR_TEXT("#ff0000"));
    put(&edits, "series:Stratified", "hidden", GR_INTEGER(TRUE));

    g_autoptr(GrFigure) original = test_figure("curves"), edited = gr_figure_edit(original, edits);
    g_autoptr(GPtrArray) series = gr_figure_series(edited);
    const GrExportOptions options = gr_export_options(NULL);
    g_autoptr(GrScene) page = gr_page_new(edited, &options);
    const GrFrame *frame = &g_array_index(page->frames, GrFrame, 1);
    const GrLayer *first = series->pdata[0];

    g_assert_null(frame->panel->title);
    g_assert_cmpstr(frame->panel->y.title, ==, "Error");
    g_assert_cmpint(frame->y.scale, ==, GR_SCALE_LOG);
    g_assert_cmpfloat(frame->y.min, ==, 2);
    g_assert_true(frame->y.max > 14 && frame->y.max < 18);
    g_assert_cmpuint(series->len, ==, 3);
    g_assert_cmpstr(first->label, ==, "Random");
    g_assert_cmpfloat(gr_style_colour(&page->style, first).red, ==, 1);
    g_assert_true(first->y == gr_panel_find(original->panels->pdata[0], GR_LAYER_LINE)->y);
}

static void test_stale_and_damaged_edits(void)
{
    g_autoptr(GrRecord) edits = gr_record_with(NULL, "series:rows", GR_REAL(1));
    put(&edits, "x:Another column", "text", GR_TEXT("Wrong"));
    put(&edits, "x:Strength (MPa)", "text", GR_INTEGER(3));
    put(&edits, "figure:", "legend", GR_INTEGER(99));

    g_autoptr(GrFigure) original = test_figure("histogram"),
                        edited = gr_figure_edit(original, edits);
    g_autoptr(GBytes) before = gr_export_figure(original, NULL, NULL, NULL),
                      after = gr_export_figure(edited, NULL, NULL, NULL);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_every_target_can_be_renamed(void)
{
    g_autoptr(GrFigure) figure = test_figure("bars");
    g_autoptr(GArray) targets = gr_figure_targets(figure);
    g_autoptr(GBytes) before = gr_export_figure(figure, NULL, NULL, NULL);

    g_assert_cmpuint(targets->len, ==, 1 + 1 + 2 + 3 + 4);
    for (guint i = 0; i < targets->len; i++) {
        const char *key = g_array_index(targets, GrTarget, i).key;
        g_autoptr(GrRecord) edits = gr_edits_with(NULL, key, "text", GR_TEXT("New"));
        g_autoptr(GrFigure) edited = gr_figure_edit(figure, edits);
        g_autoptr(GBytes) after = gr_export_figure(edited, NULL, NULL, NULL);

        g_assert_false(g_bytes_equal(before, after));
        put(&edits, key, "text", GR_NO_VALUE);
        g_assert_cmpuint(gr_record_size(edits), ==, 0);
    }
}

static void test_parts_are_edited(void)
{
    g_autoptr(GrFigure) figure = test_figure("composed");
    g_autoptr(GrRecord) edits = gr_edits_with(NULL, "y:Rows", "text", GR_TEXT("Count"));
    g_autoptr(GrFigure) edited = gr_figure_edit(figure, edits),
                        nested = gr_figure_new(&(GrFigure){.id = "nested"});

    gr_figure_add_part(nested, edited);
    g_assert_cmpuint(nested->parts->len, ==, figure->parts->len);
    const GrFigure *histogram = nested->parts->pdata[1];
    g_assert_cmpstr(((const GrPanel *)histogram->panels->pdata[0])->y.title, ==, "Count");
}

static void test_typed_text(void)
{
    g_autofree char *text = gr_text_from_typed("\\Delta\\sigma_{\\alpha} (kg m^{-3}) a_b \\n x^{");
    g_autofree char *typed = gr_text_to_typed(text);

    g_assert_cmpstr(text, ==, "Δσ" GR_SUBSCRIPT("α") " (kg m" GR_SUPERSCRIPT("−3") ") a_b \\n x^{");
    g_assert_cmpstr(typed, ==, "Δσ_{α} (kg m^{−3}) a_b \\n x^{");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/edit/apply-to-a-new-figure", test_edits_apply_to_a_new_figure);
    g_test_add_func("/edit/stale-and-damaged", test_stale_and_damaged_edits);
    g_test_add_func("/edit/every-target-can-be-renamed", test_every_target_can_be_renamed);
    g_test_add_func("/edit/parts", test_parts_are_edited);
    g_test_add_func("/edit/typed-text", test_typed_text);
    return g_test_run();
}
