foreach name : ['data-page', 'table-view']
  tests += {'source': 'app/data' / name + '.c', 'layer': window_test_dep, 'suite': 'window'}
endforeach

executable(
  'bench-read-window',
  '../../bench/read-window.c',
  dependencies: [window_test_dep, support_dep],
  build_by_default: false,
)
