numeric_dep = declare_dependency(
  link_with: static_library('numeric', 'sort.c', dependencies: base_dep),
  dependencies: base_dep,
)
