/* Seeds and random numbers. Each piece of work derives its seed from what it is, never from when
 * it runs, so that the number of threads changes no result. */
#pragma once

#include <glib.h>
#include <gsl/gsl_rng.h>

typedef guint64 GrSeed;

/* SplitMix64's finaliser: every input bit reaches every output bit. */
static inline guint64 gr_scramble(guint64 bits)
{
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/* The seed of the index-th piece of the work called `purpose`. */
GrSeed gr_seed_derive(GrSeed parent, const char *purpose, guint64 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

gsl_rng *gr_random_new(GrSeed seed);

void gr_random_shuffle(gsl_rng *random, guint *items, gsize n);

/* The numbers 0 … n − 1 in random order. */
guint *gr_random_permutation(GrSeed seed, guint n);
