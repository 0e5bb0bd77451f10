#include "base/rows.h"

guint *gr_rows_from(guint first, gsize n)
{
    guint *rows = g_new(guint, n);

    for (gsize i = 0; i < n; i++)
        rows[i] = first + i;
    return rows;
}

guint *gr_rows_join(GrIndices first, GrIndices second)
{
    guint *rows = g_new(guint, first.n + second.n);

    for (gsize i = 0; i < first.n + second.n; i++)
        rows[i] = i < first.n ? first.at[i] : second.at[i - first.n];
    return rows;
}

guint *gr_rows_gather(const guint *by_row, GrIndices rows)
{
    guint *numbers = g_new(guint, rows.n);

    for (gsize i = 0; i < rows.n; i++)
        numbers[i] = by_row[rows.at[i]];
    return numbers;
}

guint *gr_rows_sample(GrIndices rows, gsize n, GrSeed seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    guint *sample = g_new(guint, n);

    for (gsize i = 0, taken = 0; taken < n; i++)
        if (gsl_rng_uniform_int(random, rows.n - i) < n - taken)
            sample[taken++] = rows.at[i];
    return sample;
}
