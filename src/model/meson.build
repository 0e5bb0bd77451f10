libsvm_dep = cc.find_library('svm', has_headers: 'libsvm/svm.h')

model_sources = files(
  'ann.c',
  'knn.c',
  'linear.c',
  'lstm.c',
  'mean.c',
  'model.c',
  'neural/layer.c',
  'neural/network.c',
  'neural/neural.c',
  'neural/sequences.c',
  'neural/train.c',
  'registry.c',
  'scaling.c',
  'search.c',
  'svr/blocks.c',
  'svr/cells.c',
  'svr/libsvm.c',
  'svr/residuals.c',
  'svr/sums.c',
  'svr/svr.c',
  'svr/worker.c',
)
model_deps = [table_dep, libsvm_dep]

model_kernels = []
foreach name, args : instruction_sets
  model_kernels += static_library(
    'model-' + name,
    'neural/gates-kernels.c',
    c_args: args,
    dependencies: numeric_dep,
  )
endforeach

subdir('trees')

model_dep = declare_dependency(
  link_with: static_library(
    'model',
    model_sources,
    link_with: model_kernels,
    dependencies: model_deps,
  ),
  dependencies: model_deps,
)

worker_sources = files('svr/worker-main.c')
worker_deps = [model_dep]
