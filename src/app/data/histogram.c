#include "app/data/histogram.h"

#include <math.h>

#define MOST_SAMPLED 50000
#define WIDEST_BAR 22

/* Steps of the golden ratio fall in with no period that the rows might have. */
static double sample(const GrColumn *column, guint index)
{
    const guint32 place = index * 0x9E3779B9U;
    return column
        ->values[column->n_rows > MOST_SAMPLED ? (guint64)place * column->n_rows >> 32 : index];
}

GrHistogram gr_histogram_of(const GrColumn *column)
{
    const GrColumnSummary summary = column->summary;
    const guint n = MIN(column->n_rows, MOST_SAMPLED);
    GrHistogram histogram = {0};
    gboolean whole = TRUE;
    float tallest = 1;

    if (summary.count == 0 || column->type == GR_COLUMN_TEXT)
        return histogram;

    /* Bars hold equally many whole numbers, hours or days, or else they would form a comb. */
    double grain = column->format == GR_FORMAT_CLOCK ? 3600
                   : column->type == GR_COLUMN_TIME  ? 86400
                                                     : 1;
    for (guint i = 0; i < n && whole; i++)
        whole = !(sample(column, i) / grain > floor(sample(column, i) / grain));

    /* In halves, since the range of two doubles need not be one. */
    const double half_range = summary.max / 2 - summary.min / 2;
    double half_bar = half_range / GR_HISTOGRAM_BARS;
    histogram.n_bars = half_bar > 0 ? GR_HISTOGRAM_BARS : 1;
    if (whole) {
        half_bar = ceil((half_range / grain + 0.5) / GR_HISTOGRAM_BARS * 2) * grain / 2;
        histogram.n_bars = MIN(GR_HISTOGRAM_BARS, (guint)(half_range / half_bar) + 1);
    }

    for (guint i = 0; i < n; i++) {
        const double value = sample(column, i);
        if (isnan(value))
            continue;
        const guint bar = half_bar > 0 ? (guint)((value / 2 - summary.min / 2) / half_bar) : 0;
        const float height = ++histogram.heights[MIN(bar, histogram.n_bars - 1)];
        tallest = MAX(tallest, height);
    }
    for (guint bar = 0; bar < histogram.n_bars; bar++)
        histogram.heights[bar] /= tallest;
    return histogram;
}

void gr_histogram_draw(const GrHistogram *histogram, GtkSnapshot *snapshot, graphene_rect_t area,
                       GdkRGBA colour)
{
    const float pitch = fminf(WIDEST_BAR, area.size.width / (float)MAX(histogram->n_bars, 1));
    const float base = area.origin.y + area.size.height;

    for (guint bar = 0; bar < histogram->n_bars; bar++) {
        const float left = roundf(area.origin.x + (float)bar * pitch);
        const float right = roundf(area.origin.x + (float)(bar + 1) * pitch) - (pitch >= 3 ? 1 : 0);
        const float height = ceilf(histogram->heights[bar] * area.size.height);
        if (height > 0)
            gtk_snapshot_append_color(
                snapshot, &colour, &GRAPHENE_RECT_INIT(left, base - height, right - left, height));
    }
}
