/* Vectors of the width that a kernel file is being compiled for (see kernels.h). They take C's
 * arithmetic operators, also with a scalar on one side, and [lane]. Names that end in f are for
 * floats. The baseline uses no intrinsic, so the code that aarch64 runs is tested on x86-64 too. */
#pragma once

#include "numeric/kernels.h"

#include <math.h>

#define GR_KERNELS(name) G_PASTE(name##_, GR_ISA)

#ifdef GR_VECTOR_BYTES
#include <immintrin.h>
#else
#define GR_VECTOR_BYTES 16
#endif

enum {
    GR_LANES = GR_VECTOR_BYTES / sizeof(double),
    GR_LANESF = GR_VECTOR_BYTES / sizeof(float),
};

typedef double GrVector __attribute__((vector_size(GR_VECTOR_BYTES)));
typedef float GrVectorf __attribute__((vector_size(GR_VECTOR_BYTES)));

/* For functions whose loops must unroll around their caller's constants. */
#define GR_INLINE static inline __attribute__((always_inline))

GR_INLINE GrVector gr_load(const double *from)
{
    GrVector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

GR_INLINE GrVectorf gr_loadf(const float *from)
{
    GrVectorf vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

GR_INLINE void gr_store(double *to, GrVector vector)
{
    memcpy(to, &vector, sizeof vector);
}

GR_INLINE void gr_storef(float *to, GrVectorf vector)
{
    memcpy(to, &vector, sizeof vector);
}

GR_INLINE GrVector gr_splat(double value)
{
    return value - (GrVector){0};
}

GR_INLINE GrVectorf gr_splatf(float value)
{
    return value - (GrVectorf){0};
}

GR_INLINE double gr_sum(GrVector vector)
{
    double sum = 0;
    for (guint lane = 0; lane < GR_LANES; lane++)
        sum += vector[lane];
    return sum;
}

GR_INLINE float gr_sumf(GrVectorf vector)
{
    float sum = 0;
    for (guint lane = 0; lane < GR_LANESF; lane++)
        sum += vector[lane];
    return sum;
}

/* Each operation is given as an intrinsic, or a function of glibc's libmvec, and lane by lane. */
#if GR_VECTOR_BYTES == 64
#define GR_INTRINSIC(name) _mm512_##name
#define GR_MVEC(name) _ZGVeN8v_##name
#define GR_MVECF(name) _ZGVeN16v_##name
#elif GR_VECTOR_BYTES == 32
#define GR_INTRINSIC(name) _mm256_##name
#define GR_MVEC(name) _ZGVdN4v_##name
#define GR_MVECF(name) _ZGVdN8v_##name
#endif

#ifdef GR_INTRINSIC
GrVector GR_MVEC(exp)(GrVector x), GR_MVEC(log)(GrVector x);
GrVectorf GR_MVECF(expf)(GrVectorf x);
#define GR_LANEWISE(x, whole, each) (x) = (whole)
#else
#define GR_LANEWISE(x, whole, each)                                                                \
    for (guint lane = 0; lane < sizeof(x) / sizeof((x)[0]); lane++)                                \
    (x)[lane] = (each)
#endif

GR_INLINE GrVector gr_min(GrVector a, GrVector b)
{
    GR_LANEWISE(a, GR_INTRINSIC(min_pd)(a, b), MIN(a[lane], b[lane]));
    return a;
}

GR_INLINE GrVector gr_max(GrVector a, GrVector b)
{
    GR_LANEWISE(a, GR_INTRINSIC(max_pd)(a, b), MAX(a[lane], b[lane]));
    return a;
}

GR_INLINE GrVectorf gr_minf(GrVectorf a, GrVectorf b)
{
    GR_LANEWISE(a, GR_INTRINSIC(min_ps)(a, b), MIN(a[lane], b[lane]));
    return a;
}

GR_INLINE GrVectorf gr_maxf(GrVectorf a, GrVectorf b)
{
    GR_LANEWISE(a, GR_INTRINSIC(max_ps)(a, b), MAX(a[lane], b[lane]));
    return a;
}

GR_INLINE GrVector gr_sqrt(GrVector x)
{
    GR_LANEWISE(x, GR_INTRINSIC(sqrt_pd)(x), sqrt(x[lane]));
    return x;
}

GR_INLINE GrVectorf gr_sqrtf(GrVectorf x)
{
    GR_LANEWISE(x, GR_INTRINSIC(sqrt_ps)(x), sqrtf(x[lane]));
    return x;
}

GR_INLINE GrVector gr_log(GrVector x)
{
    GR_LANEWISE(x, GR_MVEC(log)(x), log(x[lane]));
    return x;
}

/* Stops falling at e^−600: results near underflow take a path that is many times slower. */
GR_INLINE GrVector gr_exp(GrVector x)
{
    x = gr_max(x, gr_splat(-600));
    GR_LANEWISE(x, GR_MVEC(exp)(x), exp(x[lane]));
    return x;
}

/* Stops at e^±20, where a float can no longer tell 1 + e^−x from 1. */
GR_INLINE GrVectorf gr_sigmoidf(GrVectorf x)
{
    x = gr_minf(gr_maxf(-x, gr_splatf(-20)), gr_splatf(20));
    GR_LANEWISE(x, GR_MVECF(expf)(x), expf(x[lane]));
    return 1 / (1 + x);
}

GR_INLINE GrVectorf gr_tanhf(GrVectorf x)
{
    return 2 * gr_sigmoidf(2 * x) - 1;
}

/* A bit for each lane in which a ≤ b. */
GR_INLINE guint gr_at_most(GrVector a, GrVector b)
{
#if GR_VECTOR_BYTES == 64
    return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
#elif GR_VECTOR_BYTES == 32
    return _mm256_movemask_pd((GrVector)(a <= b));
#else
    return (a[0] <= b[0]) | (a[1] <= b[1]) << 1;
#endif
}

GR_INLINE guint gr_at_mostf(GrVectorf a, GrVectorf b)
{
#if GR_VECTOR_BYTES == 64
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#elif GR_VECTOR_BYTES == 32
    return _mm256_movemask_ps((GrVectorf)(a <= b));
#else
    return (a[0] <= b[0]) | (a[1] <= b[1]) << 1 | (a[2] <= b[2]) << 2 | (a[3] <= b[3]) << 3;
#endif
}
