granule_sources += files(
  'attributes.c',
  'cmeans.c',
  'components.c',
  'fit.c',
  'labels.c',
  'rows.c',
  'stability.c',
  'suggest.c',
  'summaries.c',
  'term-edits.c',
  'terms.c',
)

foreach name, args : instruction_sets
  granule_kernels += static_library(
    'cmeans-' + name,
    'step-kernels.c',
    c_args: args,
    dependencies: numeric_dep,
  )
endforeach
