foreach name : ['export-view', 'plot']
  tests += {
    'source': 'app/plot' / name + '.c',
    'helpers': ['figure/gallery.c'],
    'layer': window_test_dep,
    'suite': 'window',
  }
endforeach
