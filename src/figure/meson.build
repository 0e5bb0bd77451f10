figure_deps = [base_dep, dependency('pangocairo'), dependency('gdk-pixbuf-2.0')]

figure_dep = declare_dependency(
  link_with: static_library(
    'figure',
    'figure.c',
    dependencies: figure_deps,
  ),
  dependencies: figure_deps,
)
