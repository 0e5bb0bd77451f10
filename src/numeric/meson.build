# The compiler's arguments for each instruction set; kernels.h says how a folder uses them.
kernel_args = ['-O3', '-fno-math-errno']
instruction_sets = {'baseline': kernel_args + ['-DGR_ISA=baseline']}
numeric_deps = [base_dep]

if host_machine.cpu_family() == 'x86_64'
  avx2_args = kernel_args + ['-mavx2', '-mfma']
  instruction_sets += {
    'avx2': avx2_args + ['-DGR_ISA=avx2', '-DGR_VECTOR_BYTES=32'],
    'avx512': avx2_args + ['-mavx512f', '-mavx512dq', '-DGR_ISA=avx512', '-DGR_VECTOR_BYTES=64'],
  }
  numeric_deps += cc.find_library('mvec')
endif

# Without fused multiply-add a distance has the same bits everywhere, so ties are the same too.
unfused = ['-ffp-contract=off']

numeric_kernels = []
foreach name, args : instruction_sets
  numeric_kernels += [
    static_library('numeric-' + name, 'vector-kernels.c', c_args: args, dependencies: base_dep),
    static_library('tiles-' + name, 'tiles-kernels.c', c_args: args + unfused, dependencies: base_dep),
  ]
endforeach

numeric_dep = declare_dependency(
  link_with: static_library(
    'numeric',
    'adam.c',
    'kernels.c',
    'kmeans.c',
    'neighbours.c',
    'points.c',
    'scale.c',
    'sort.c',
    'tiles.c',
    'tree.c',
    link_with: numeric_kernels,
    dependencies: numeric_deps,
  ),
  dependencies: numeric_deps,
)
