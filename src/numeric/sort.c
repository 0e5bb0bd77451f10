#include "numeric/sort.h"

#include <math.h>

#define KEY_BYTES 8
#define SIGN_BIT (G_GUINT64_CONSTANT(1) << 63)

/* An integer that orders as the value does. Adding zero makes −0 equal to 0. */
static guint64 sort_key(double value)
{
    const union {
        double real;
        guint64 bits;
    } view = {value + 0.0};
    return view.bits & SIGN_BIT ? ~view.bits : view.bits | SIGN_BIT;
}

static guint key_byte(double value, guint byte)
{
    return (sort_key(value) >> (8 * byte)) & 0xff;
}

/* Radix sort, least byte first: several times faster than qsort or GSL's heapsort, and stable.
 * `positions`, if given, moves with the values. */
static void radix_sort(double *values, guint *positions, gsize n)
{
    g_autofree double *spare_values = g_new(double, n);
    g_autofree guint *spare_positions = positions ? g_new(guint, n) : NULL;
    double *value_buffers[] = {values, spare_values};
    guint *position_buffers[] = {positions, spare_positions};
    gsize counts[KEY_BYTES][256] = {{0}};
    guint from = 0;

    for (gsize i = 0; i < n; i++)
        for (guint byte = 0; byte < KEY_BYTES; byte++)
            counts[byte][key_byte(values[i], byte)]++;

    for (guint byte = 0; n > 0 && byte < KEY_BYTES; byte++) {
        if (counts[byte][key_byte(values[0], byte)] == n)
            continue;

        gsize next[256] = {0};
        for (guint digit = 1; digit < 256; digit++)
            next[digit] = next[digit - 1] + counts[byte][digit - 1];
        for (gsize i = 0; i < n; i++) {
            const gsize place = next[key_byte(value_buffers[from][i], byte)]++;
            value_buffers[!from][place] = value_buffers[from][i];
            if (positions)
                position_buffers[!from][place] = position_buffers[from][i];
        }
        from = !from;
    }

    if (from == 1) {
        memcpy(values, spare_values, n * sizeof(double));
        if (positions)
            memcpy(positions, spare_positions, n * sizeof(guint));
    }
}

void gr_sort(double *values, gsize n)
{
    radix_sort(values, NULL, n);
}

guint *gr_sort_order(GrReals values)
{
    g_autofree double *copy = g_memdup2(values.at, values.n * sizeof(double));
    guint *order = g_new(guint, values.n);

    for (gsize i = 0; i < values.n; i++)
        order[i] = i;
    radix_sort(copy, order, values.n);
    return order;
}

gsize gr_sorted_count_below(GrReals sorted, double limit)
{
    gsize low = 0;
    gsize high = sorted.n;

    while (low < high) {
        const gsize middle = low + (high - low) / 2;
        if (sorted.at[middle] < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gsize gr_sorted_count_up_to(GrReals sorted, double limit)
{
    return gr_sorted_count_below(sorted, nextafter(limit, INFINITY));
}
