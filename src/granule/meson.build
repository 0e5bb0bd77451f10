granule_sources = files('justifiable.c')
granule_kernels = []

subdir('bands')
subdir('series')
subdir('clusters')
subdir('classes')

granule_dep = declare_dependency(
  link_with: static_library('granule', granule_sources, link_with: granule_kernels, dependencies: model_dep),
  dependencies: model_dep,
)
