#include "base/random.h"

GrSeed gr_seed_derive(GrSeed parent, const char *purpose, guint64 index)
{
    GrSeed seed = gr_scramble(parent);
    for (const char *letter = purpose; *letter; letter++)
        seed = gr_scramble(seed ^ (guchar)*letter);
    return gr_scramble(seed ^ index);
}

gsl_rng *gr_random_new(GrSeed seed)
{
    /* Tausworthe has three words of state, so a generator per cell costs nothing to seed. */
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, (guint32)gr_scramble(seed));
    return random;
}

void gr_random_shuffle(gsl_rng *random, guint *items, gsize n)
{
    /* Not gsl_ran_shuffle, which swaps byte by byte. */
    for (gsize left = n; left > 1; left--) {
        const gsize drawn = gsl_rng_uniform_int(random, left);
        const guint item = items[drawn];
        items[drawn] = items[left - 1];
        items[left - 1] = item;
    }
}

guint *gr_random_permutation(GrSeed seed, guint n)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    guint *items = g_new(guint, n);
    for (guint i = 0; i < n; i++)
        items[i] = i;
    gr_random_shuffle(random, items, n);
    return items;
}
