table_sources = files(
  'column.c',
  'derive.c',
  'edit.c',
  'import.c',
  'recipe.c',
  'table.c',
  'warnings.c',
  'words.c',
)
table_deps = [numeric_dep]

subdir('read')
subdir('prepare')

table_dep = declare_dependency(
  link_with: static_library('table', table_sources, dependencies: table_deps),
  dependencies: table_deps,
)
