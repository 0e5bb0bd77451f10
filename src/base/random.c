#include "base/random.h"

/* SplitMix64's finaliser: every input bit reaches every output bit. */
static guint64 scramble(guint64 bits)
{
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

GrSeed gr_seed_derive(GrSeed parent, const char *purpose, guint64 index)
{
    GrSeed seed = scramble(parent);
    for (const char *letter = purpose; *letter; letter++)
        seed = scramble(seed ^ (guchar)*letter);
    return scramble(seed ^ index);
}

gsl_rng *gr_random_new(GrSeed seed)
{
    /* Tausworthe has three words of state, so a generator per cell costs nothing to seed. */
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, (guint32)scramble(seed));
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
