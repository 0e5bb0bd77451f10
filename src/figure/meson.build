figure_deps = [base_dep, dependency('pangocairo'), dependency('gdk-pixbuf-2.0')]

figure_dep = declare_dependency(
  link_with: static_library(
    'figure',
    'axes.c',
    'bars.c',
    'curve.c',
    'draw.c',
    'export.c',
    'figure.c',
    'frame.c',
    'grid.c',
    'journal.c',
    'label.c',
    'layers.c',
    'legend.c',
    'map.c',
    'page.c',
    'points.c',
    'radar.c',
    'scene.c',
    'style.c',
    'ticks.c',
    'time-ticks.c',
    dependencies: figure_deps,
  ),
  dependencies: figure_deps,
)
