model_sources += files(
  'bagging.c',
  'bfgrt.c',
  'bins.c',
  'booster.c',
  'bundles.c',
  'centres.c',
  'distance.c',
  'ensemble.c',
  'forests.c',
  'granules.c',
  'grower.c',
  'histogram.c',
  'nodes.c',
  'small-forest.c',
)

# Without fused multiply-add a gain has the same bits everywhere, so the trees are the same too.
foreach name, args : instruction_sets
  model_kernels += static_library(
    'trees-' + name,
    'loops-kernels.c',
    c_args: args + unfused,
    dependencies: numeric_dep,
  )
endforeach
