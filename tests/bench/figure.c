/* Prints the processor time, the least of several runs, to redraw and to export each figure. */
#include "figure/gallery.h"
#include "figure/page.h"

#include <stdio.h>
#include <time.h>

#define WIDTH 800
#define RUNS 7

static double milliseconds(void)
{
    return 1000.0 * clock() / CLOCKS_PER_SEC;
}

static double time_redraw(const GrFigure *figure, const GrStyle *style)
{
    const double start = milliseconds();
    g_autoptr(GrScene) scene = gr_scene_new(figure, style, NULL, WIDTH, 0);

    cairo_surface_destroy(gr_page_render(scene, 1));
    return milliseconds() - start;
}

static void report(const char *name, const GrFigure *figure, const GrStyle *style)
{
    double redraw = INFINITY, export = INFINITY;
    gsize size = 0;

    for (int run = 0; run < RUNS; run++) {
        redraw = fmin(redraw, time_redraw(figure, style));
        const double start = milliseconds();
        g_autoptr(GBytes) pdf = gr_figure_export(figure, NULL, NULL);
        export = fmin(export, milliseconds() - start);
        size = g_bytes_get_size(pdf);
    }
    printf("%-16s redraw %5.1f ms   PDF %6.1f ms %5zu kB\n", name, redraw, export, size / 1000);
}

int main(void)
{
    g_autoptr(GPtrArray) gallery = test_gallery(FALSE);
    g_autoptr(GrFigure) line = test_large_figure(GR_LAYER_LINE, 1000000);
    g_autoptr(GrFigure) points = test_large_figure(GR_LAYER_POINTS, 1000000);
    g_autoptr(GrTypesetter) typesetter = gr_typesetter_new("Sans", 13);
    const GrStyle style = {typesetter, .em = 13,           .line = 1.8, .hairline = 1,
                           .pixel = 1, .paper = {1, 1, 1}, .grid = TRUE};

    for (guint i = 0; i < gallery->len; i++)
        report(((GrFigure *)gallery->pdata[i])->id, gallery->pdata[i], &style);
    report("million-line", line, &style);
    report("million-points", points, &style);
    return 0;
}
