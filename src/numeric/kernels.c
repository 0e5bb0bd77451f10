#include "numeric/kernels.h"

static GrIsa limit = GR_ISA_AVX512;

GrIsa gr_isa(void)
{
#ifdef __x86_64__
    if (limit < GR_ISA_AVX2 || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return GR_ISA_BASELINE;
    if (limit < GR_ISA_AVX512 || !__builtin_cpu_supports("avx512dq"))
        return GR_ISA_AVX2;
    return GR_ISA_AVX512;
#else
    return GR_ISA_BASELINE;
#endif
}

void gr_isa_limit(GrIsa widest)
{
    limit = widest;
}
