model_sources = files('knn.c', 'model.c', 'registry.c', 'scaling.c', 'search.c')

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: table_dep),
  dependencies: table_dep,
)
