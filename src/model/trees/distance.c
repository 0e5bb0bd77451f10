#include "model/trees/distance.h"

#include <math.h>

GrOverlap gr_granules_overlap(const GrGranules *granules, guint attribute, double g, double h)
{
    const guint k = granules->n_centres;
    const double low = gr_granules_scale(granules, attribute, MIN(g, h));
    const double high = gr_granules_scale(granules, attribute, MAX(g, h));

    /* Centres below the midpoint are nearer to the lower value, and the rest to the higher. */
    const guint middle = gr_granules_count_below(granules, attribute, (low + high) / 2);
    const double low_near = gr_granules_sum(granules, attribute, low, 0, middle);
    const double low_far = gr_granules_sum(granules, attribute, low, middle, k);
    const double high_far = gr_granules_sum(granules, attribute, high, 0, middle);
    const double high_near = gr_granules_sum(granules, attribute, high, middle, k);
    const double low_excess = MAX(low_far - high_near, 0);
    const double high_excess = MAX(high_far - low_near, 0);

    return (GrOverlap){
        .united = low_far + high_far,
        .intersection = low_near + high_near,
        .difference = g < h ? low_excess : high_excess,
        .symmetric_difference = low_excess + high_excess,
    };
}

/* The sum over attributes, or some value above the limit once it is past that. */
static double sum_up_to(const GrGranules *granules, const double *row, const double *other,
                        double limit)
{
    double sum = 0;

    for (guint a = 0; a < granules->n_attributes && sum <= limit; a++) {
        if (row[a] == other[a])
            continue;
        const GrOverlap overlap = gr_granules_overlap(granules, a, row[a], other[a]);
        if (overlap.united > 0)
            sum += overlap.symmetric_difference / overlap.united;
    }
    return sum;
}

double gr_granules_distance(const GrGranules *granules, const double *row, const double *other)
{
    return sum_up_to(granules, row, other, INFINITY) / granules->n_attributes;
}

void gr_granules_nearest(const GrGranules *granules, GrPoints rows, const double *row, guint k,
                         GrNeighbour *nearest)
{
    for (gsize i = 0; k > 0 && i < rows.n; i++) {
        const double limit = i < k ? INFINITY : nearest[k - 1].distance;
        const double sum = sum_up_to(granules, row, gr_point(rows, i), limit);
        gsize place = MIN(i, k - 1);

        if (sum >= limit)
            continue;
        for (; place > 0 && nearest[place - 1].distance > sum; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = (GrNeighbour){sum, i};
    }
    for (guint i = 0; i < k; i++)
        nearest[i].distance /= granules->n_attributes;
}
