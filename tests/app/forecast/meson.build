tests += {'source': 'app/forecast/page.c', 'layer': window_test_dep, 'suite': 'window'}
