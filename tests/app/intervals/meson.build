tests += {'source': 'app/intervals/page.c', 'layer': window_test_dep, 'suite': 'window'}
