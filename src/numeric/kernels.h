/* A kernel is written once, compiled for each instruction set at that set's own vector width, and
 * chosen at run time. To add kernels to any folder:
 *
 *     thing.h          typedef struct { void (*step)(…); } ThingKernels;
 *                      GR_DECLARE_KERNELS(ThingKernels, thing_kernels)
 *     thing-kernels.c  #include "numeric/simd.h"
 *                      const ThingKernels GR_KERNELS(thing_kernels) = {step};
 *     a caller         thing_kernels()->step(…);
 *     meson.build      foreach name, args : instruction_sets
 *                        kernels += static_library('thing-' + name, 'thing-kernels.c',
 *                                                  c_args: args, dependencies: numeric_dep)
 *                      endforeach
 *
 * and give the folder's library `link_with: kernels`. */
#pragma once

#include <glib.h>

typedef enum {
    GR_ISA_BASELINE, /* portable C with 16-byte vectors */
    GR_ISA_AVX2,
    GR_ISA_AVX512,
} GrIsa;

/* The widest set that the processor has, or the limit if that is narrower. */
GrIsa gr_isa(void);

/* Lets tests reach the narrower sets. Not to be called while kernels run. */
void gr_isa_limit(GrIsa widest);

/* The floats in the widest vector: arrays padded to a multiple of this suit every set. */
#define GR_MOST_LANES 16
#define GR_WIDEST_VECTOR (GR_MOST_LANES * sizeof(float))

static inline gsize gr_round_up(gsize n, gsize multiple)
{
    return (n + multiple - 1) / multiple * multiple;
}

/* Zeroed memory that no vector straddles a cache line of. Free it with g_aligned_free. */
#define gr_vectors_new(Type, n)                                                                    \
    ((Type *)g_aligned_alloc0(MAX((n), 1), sizeof(Type), GR_WIDEST_VECTOR))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#ifdef __x86_64__
#define GR_DECLARE_KERNELS(Type, name)                                                             \
    extern const Type name##_baseline, name##_avx2, name##_avx512;                                 \
    static inline const Type *name(void)                                                           \
    {                                                                                              \
        return (const Type *[]){&name##_baseline, &name##_avx2, &name##_avx512}[gr_isa()];         \
    }
#else
#define GR_DECLARE_KERNELS(Type, name)                                                             \
    extern const Type name##_baseline;                                                             \
    static inline const Type *name(void)                                                           \
    {                                                                                              \
        return &name##_baseline;                                                                   \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)
