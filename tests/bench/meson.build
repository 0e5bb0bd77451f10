# Programs that tests/bench/run builds when it needs them.
benchmarks = {
  'compute': {'helpers': '../model/sample.c', 'layer': analysis_dep},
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
