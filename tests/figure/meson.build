foreach name : ['edit', 'export', 'layout', 'ticks']
  tests += {
    'source': 'figure' / name + '.c',
    'helpers': ['figure/gallery.c', 'figure/labels.c'],
    'layer': figure_dep,
  }
endforeach

executable(
  'figure-bench',
  'bench.c',
  'gallery.c',
  dependencies: [figure_dep, support_dep],
  build_by_default: false,
)
