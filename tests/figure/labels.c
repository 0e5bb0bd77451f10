#include "figure/labels.h"

#include "figure/page.h"

static char *find_label_on_data(const GrScene *scene)
{
    for (guint f = 0; f < scene->frames->len; f++) {
        const GrFrame *frame = &g_array_index(scene->frames, GrFrame, f);
        const GrLabel data = {.corner = {frame->box.left, frame->box.top},
                              .width = gr_box_width(frame->box),
                              .height = gr_box_height(frame->box)};
        if (MIN(data.width, data.height) < 3 * scene->style.em)
            return g_strdup("Labels leave no room for the data.");
        for (guint i = 0; !frame->radar && i < scene->labels->len; i++) {
            const GrLabel *label = &g_array_index(scene->labels, GrLabel, i);
            if (gr_labels_overlap(label, &data))
                return g_strdup_printf("“%s” hides data.", pango_layout_get_text(label->layout));
        }
    }
    return NULL;
}

static void check(const GrScene *scene, const char *unit, double width)
{
    g_autofree char *clash = gr_scene_find_clash(scene);
    g_autofree char *fault = clash ? g_steal_pointer(&clash) : find_label_on_data(scene);

    if (fault) {
        g_printerr("Figure “%s” at %g %s: %s\n", scene->figure->id, width, unit, fault);
        g_test_fail();
    }
}

static void keep(const GrFigure *figure, const GrRecord *settings, double width)
{
    static guint count;
    const char *folder = g_getenv("GRANARY_TEST_FIGURES");
    if (!folder)
        return;

    g_autofree char *path =
        g_strdup_printf("%s/%03u-%s-%g.pdf", folder, count++, figure->id, width);
    g_autoptr(GBytes) pdf = gr_export_figure(figure, settings, NULL, NULL);
    g_assert_true(
        g_file_set_contents(path, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), NULL));
}

void test_assert_legible(const GrFigure *figure)
{
    static const double millimetres[] = {89, 183}, pixels[] = {380, 1100};
    g_autoptr(GrTypesetter) typesetter = gr_typesetter_new("Sans", 13);
    const GrStyle screen = {typesetter, .em = 13, .line = 2, .hairline = 1, .pixel = 1};

    for (gsize i = 0; i < G_N_ELEMENTS(millimetres); i++) {
        g_autoptr(GrRecord) settings = gr_record_with(NULL, "width", GR_REAL(millimetres[i]));
        const GrExportOptions options = gr_export_options(settings);
        g_autoptr(GrScene) page = gr_page_new(figure, &options);
        g_autoptr(GrScene) window = gr_scene_new(figure, &screen, NULL, pixels[i], 0);

        check(page, "mm", millimetres[i]);
        check(window, "px", pixels[i]);
        keep(figure, settings, millimetres[i]);
    }
}
