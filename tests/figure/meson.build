foreach name : ['edit', 'export', 'layout', 'ticks']
  tests += {
    'source': 'figure' / name + '.c',
    'helpers': ['figure/gallery.c', 'figure/labels.c'],
    'layer': figure_dep,
  }
endforeach
