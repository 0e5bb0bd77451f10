granule_sources = files('justifiable.c')

subdir('bands')
subdir('series')
subdir('clusters')
subdir('classes')

granule_dep = declare_dependency(
  link_with: static_library('granule', granule_sources, dependencies: model_dep),
  dependencies: model_dep,
)
