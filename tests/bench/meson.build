# Benchmarks are built only when asked for: ninja -C build tests/bench/NAME
benchmarks = {
  'figure': {'helpers': '../figure/gallery.c', 'layer': figure_dep},
  'models': {'helpers': '../model/sample.c', 'layer': model_dep},
  'window': {
    'helpers': ['window-start.c', 'window-watch.c', '../figure/gallery.c'],
    'layer': [window_test_dep, dependency('x11', required: false, disabler: true)],
  },
}

foreach name, entry : benchmarks
  executable(
    name,
    name + '.c',
    entry.get('helpers', []),
    dependencies: [entry['layer'], support_dep],
    build_by_default: false,
  )
endforeach
