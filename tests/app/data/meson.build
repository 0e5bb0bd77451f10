foreach name : ['data-page', 'table-view']
  tests += {'source': 'app/data' / name + '.c', 'layer': window_test_dep, 'suite': 'window'}
endforeach
